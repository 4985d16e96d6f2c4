"""From a typed table to the rows that are no entries, and what its own figures say of the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import polars as pl

from reader.notes import Note
from reader.phrases import clip, some
from reader.sheets.entries.balances import check_running, find_running
from reader.sheets.entries.checks import Checks
from reader.sheets.entries.openings import check_balances
from reader.sheets.entries.row import Row
from reader.sheets.entries.rows import Rows
from reader.sheets.entries.statements import read_statements
from reader.sheets.entries.weighing import DOUBTFUL, ENOUGH, weigh
from reader.sheets.labels import mentions
from reader.sheets.lines import Line
from reader.sheets.markup import Markup
from reader.sheets.table import ROW, Column

_IF_SO = "If they are {}, leave them out with where."


@dataclass(frozen=True)
class Found:
    left_out: Mapping[int, str] = field(default_factory=dict)  # each row with its label
    notes: Sequence[Note] = ()
    checks: Sequence[Note] = ()


def find_entries(
    frame: pl.LazyFrame,
    height: int,
    columns: Mapping[str, Column],
    labels: Mapping[str, set[str]],
    markup: Markup,
    around: Sequence[Line],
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
    for row in (rows[0], rows[-1]) if running else ():
        filled = [at for at, cell in enumerate(row.cells) if cell is not None]
        if running and filled == [running.column] and not row.label:
            row.stated += ENOUGH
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
        *([] if balanced else _doubts(table, rows)),
        *amiss,
        *filter(None, [checks.of_parts()]),
    ]
    return Found({row.number: _name(row) for row in left_out}, notes, results)


def _name(row: Row) -> str:
    text = " ".join(row.text.split())
    return clip(f"the heading {text}" if row.left_out == "heading" else text or "no label")


def _doubts(table: Rows, rows: Sequence[Row]) -> list[Note]:
    """Rows that count as entries though something speaks against it, unless a total counts them."""
    spans = [
        sorted((row.number, row.match.start))
        for row in rows
        if row.left_out == "total" and row.match and not row.match.based
    ]
    doubted = [
        row
        for row in rows
        if not row.left_out
        and any(row.figures)
        and (row.weight >= DOUBTFUL or row.named > 2 or _is_category(table, row))
        and (
            (row is rows[0] and row.shape == 2)
            or not any(low < row.number < high for low, high in spans[-200:])
        )
    ]
    notes = []
    if named := next((row for row in doubted if _is_category(table, row)), None):
        column = clip(table.columns[named.place].name, 40)
        says = f'Rows where {column} is "{named.text}" (first: row {named.number}) count as data. '
        notes.append(Note("doubt", says + _IF_SO.format("totals"), "where"))
        doubted = [row for row in doubted if row.text != named.text]
    if sums := [row.number for row in doubted if row.match]:
        says = f"Rows that are the sum of the rows beside them, yet count as data: {some(sums)}. "
        notes.append(Note("doubt", says + _IF_SO.format("subtotals"), "where"))
    if odd := [f"{row.number} ({clip(_name(row), 40)})" for row in doubted if not row.match]:
        says = f"Rows that are unlike the others, yet count as data: {some(odd)}. "
        notes.append(Note("doubt", says + _IF_SO.format("totals or balances"), "where"))
    return notes


def _is_category(table: Rows, row: Row) -> bool:
    """`Total` among `Men` and `Women`; in a booking's text it is mostly the firm."""
    if row.kind != "total" or not row.label or row.label.weight < 2:
        return False
    plain = mentions(row.text, "CATEGORY_TOTALS")
    return row.named > 2 or (plain and not mentions(table.columns[row.place].name, "TEXT_NAMES"))
