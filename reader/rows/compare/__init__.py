"""`compare_files` on tables: the rows that came or went, and the cells that changed.

`columns` pairs the columns and finds the key; `changes` lists the differences.
"""

from collections.abc import Sequence
from dataclasses import replace

from reader.call import Call, Earlier, Target
from reader.notes import Note
from reader.paging.results import Rows
from reader.phrases import counted
from reader.reading.sheets import list_sheets
from reader.rows.compare.changes import find_changes
from reader.rows.compare.columns import guess_key, named_key, pair_columns
from reader.rows.query.cautions import marks_in
from reader.rows.query.inputs import Input, read_input
from reader.rows.query.selection import Selection
from reader.sheets.dtypes import rows_of
from reader.workspace.source import Source


def compare_tables(
    call: Call, first: Target, second: Target, sheet: str | None, key: Sequence[str]
) -> Rows:
    old, new = _read_both(call, first, second, sheet, key)
    notes = _notes(old, new)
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
    notes += [*remarks, *guesses, *changes.table.notes]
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
    return (
        read_input(call, Input(first, first_sheet, needs=tuple(key))).rows,
        read_input(call, Input(second, second_sheet, needs=tuple(key))).rows,
    )


def _entries(rows: Selection, target: Target) -> Selection:
    """The rows without their totals, under the name that errors give them."""
    entries, _ = rows.without_totals()
    return replace(entries, whole=target.name)


def _takes_sheet(call: Call, target: Target) -> bool:
    """Whether the target may have sheets, and its reference names none."""
    if isinstance(target, Source):
        return target.place.sheet is None and bool(list_sheets(call, target))
    return not isinstance(target, Earlier)


def _notes(old: Selection, new: Selection) -> list[Note]:
    """What was guessed or left out in reading. What holds for both is said once."""
    before, after = (
        [*rows.notes, *_totals(rows), *marks_in(rows, rows.frame)] for rows in (old, new)
    )
    return [
        *(note if note in after else note.about("file") for note in before),
        *(note.about("other") for note in after if note not in before),
    ]


def _totals(rows: Selection) -> list[Note]:
    return [Note("omission", "Total rows were not compared.")] if rows.totals() else []
