"""From a typed table to the rows that are no entries, and what its own figures say of the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import polars as pl

from reader.notes import Note
from reader.sheets.entries.balances import add_evidence, check_running, find_running
from reader.sheets.entries.checks import Checks
from reader.sheets.entries.doubts import find_doubts
from reader.sheets.entries.openings import check_balances
from reader.sheets.entries.rows import Rows
from reader.sheets.entries.statements import read_statements
from reader.sheets.entries.weighing import weigh
from reader.sheets.layout.lines import SheetLine
from reader.sheets.markup import Markup
from reader.sheets.table import ROW, Column, LeftOut, RowKind

_KINDS: dict[str, RowKind] = {"total": "total", "balance": "balance", "heading": "heading"}


@dataclass(frozen=True)
class Found:
    left_out: Mapping[int, LeftOut] = field(default_factory=dict)  # by row
    notes: Sequence[Note] = ()
    checks: Sequence[Note] = ()


def find_entries(
    frame: pl.LazyFrame,
    height: int,
    columns: Mapping[str, Column],
    labels: Mapping[str, set[str]],
    markup: Markup,
    around: Sequence[SheetLine],
) -> Found:
    """The frame's columns are named by position. `around` are the lines above and below it."""
    table = Rows(frame, columns, labels)
    if not table.numeric or not height:
        return Found()
    span = frame.select(first=pl.first(ROW), last=pl.last(ROW)).collect().row(0)
    stated = read_statements(markup, list(columns), *span)
    rows = table.read(height, {*stated.weights, *stated.stress})
    stated.add_to(rows)
    running = find_running(rows)
    if running:
        add_evidence(rows, running)
    if height > 1:
        weigh(rows, table.steps)
    left_out = [row for row in rows if row.left_out]
    checks = Checks(table, rows, around)
    moves = check_running(table, running, left_out) if running else []
    balance = running.column if running and moves else None
    totals = [checks.of_totals(at) for at in range(len(table.numeric)) if at != balance]
    ends = None if moves else check_balances(table, rows, around)
    results = [note for note in (*totals, *moves, ends) if note]
    balanced = ends and ends.kind == "check"
    amiss = [note for note in results if note.kind == "doubt"][:1]  # enough where nothing is summed
    notes = [
        *([] if balanced else find_doubts(table, rows)),
        *amiss,
        *filter(None, [checks.of_parts()]),
    ]
    kinds = [LeftOut(row.number, _KINDS.get(row.left_out, "other"), row.name) for row in left_out]
    return Found({own.row: own for own in kinds}, notes, results)
