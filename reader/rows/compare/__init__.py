"""`compare_files` on tables: the rows that came or went, and the cells that changed.

`columns` pairs the columns and finds the key; `changes` lists the differences.
"""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from reader.call import Call, Earlier, Target
from reader.notes import Note, doubts_in
from reader.paging.results import Rows
from reader.phrases import counted
from reader.reading.sheets import list_sheets
from reader.rows.compare.changes import find_changes
from reader.rows.compare.columns import NEW, OLD, ColumnPair, guess_key, named_key, pair_columns
from reader.rows.query.cautions import concerns, marks_in
from reader.rows.query.inputs import Input, read_input
from reader.rows.query.kinds import TOTAL, names_kind
from reader.rows.query.selection import Selection
from reader.sheets.dtypes import rows_of
from reader.workspace.source import Source


def compare_tables(
    call: Call, first: Target, second: Target, sheet: str | None, key: Sequence[str]
) -> Rows:
    old, new = _read_both(call, first, second, sheet, key)
    with_totals = old, new
    old, new = _entries(old, first), _entries(new, second)
    pairs, remarks = pair_columns(old, new)
    keys, guesses = (named_key(old, new, pairs, key), []) if key else guess_key(old, new, pairs)
    values = [pair for pair in pairs if pair not in keys]
    heavier = old if old.heavy else new
    changes = heavier.run(find_changes, old, new, keys, values)
    summary = (
        f"from comparing with {new.ref or second.name} ({counted(changes.added, 'row')} added, "
        f"{changes.removed:,} removed, {changes.changed:,} changed, {changes.same:,} the same)"
    )
    notes = [*_notes(old, new, [*pairs, *keys]), *remarks, *guesses, *changes.table.notes]
    if not changes.table.height:
        notes += _unseen_changes(*with_totals, pairs)
    return rows_of(replace(changes.table, notes=notes), old.ref, summary)


def _read_both(
    call: Call, first: Target, second: Target, sheet: str | None, key: Sequence[str]
) -> tuple[Selection, Selection]:
    """The two tables. If only one file can take `sheet`, it is meant for that one.

    A workbook is often compared with its export, or with another of its own sheets.
    """
    first_takes, second_takes = _takes_sheet(call, first), _takes_sheet(call, second)
    first_sheet = None if second_takes and not first_takes else sheet
    second_sheet = None if first_takes and not second_takes else sheet
    asked = Input(first, first_sheet, needs=tuple(key), every_row=names_kind(key))
    other = replace(asked, target=second, sheet=second_sheet)
    return read_input(call, asked).rows, read_input(call, other).rows


def _entries(rows: Selection, target: Target) -> Selection:
    """The rows without their totals, under the name that errors give them."""
    return replace(rows.entries(), whole=target.name)


def _takes_sheet(call: Call, target: Target) -> bool:
    """Whether the target may have sheets, and its reference names none."""
    if isinstance(target, Source):
        return target.place.sheet is None and bool(list_sheets(call, target))
    return not isinstance(target, Earlier)


def _notes(old: Selection, new: Selection, pairs: Sequence[ColumnPair]) -> list[Note]:
    """What was doubted, guessed or left out in reading. What holds for both is said once."""
    before = _of_reading(old, {pair.old.name for pair in pairs})
    after = _of_reading(new, {pair.new.name for pair in pairs})
    return [
        *(note if note in after else note.about("file") for note in before),
        *(note.about("other") for note in after if note not in before),
    ]


def _of_reading(rows: Selection, compared: set[str]) -> dict[Note, None]:
    """One table's notes on the compared columns, each once and in their order."""
    notes = [
        note._replace(columns=(), rows=())
        for note in (*rows.unconfirmed().notes, *doubts_in(rows.checks))
        if concerns(note, compared)
    ]
    if rows.left_out.height:
        notes.append(Note("omission", f"{rows.left_out.subject} were not compared."))
    return dict.fromkeys([*notes, *marks_in(rows, rows.frame)])


def _unseen_changes(old: Selection, new: Selection, pairs: Sequence[ColumnPair]) -> list[Note]:
    """A doubt if both tables have rows that are no entries, and these differ."""
    if not (old.has_totals and new.has_totals) or old.every_row:
        return []
    if _non_entries(old, OLD, pairs) == _non_entries(new, NEW, pairs):
        return []
    says = "The entries are the same, but the totals or other rows that are no entries differ"
    return [Note("doubt", says, "key", "with _kind added compares them too")]


def _non_entries(rows: Selection, side: int, pairs: Sequence[ColumnPair]) -> list[int]:
    """A hash of each row that is no entry, sorted."""
    cells = (pair.values()[side].alias(str(n)) for n, pair in enumerate(pairs))
    others = rows.frame.filter(pl.col(TOTAL).is_not_null())
    return rows.collect(others.select(pl.struct(cells).hash().sort())).to_series().to_list()
