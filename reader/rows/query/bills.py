"""The sheet `invoices` in a query: when it is meant, and which of its rows make a sum doubtful."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import polars as pl

from reader.call import Call, Several
from reader.errors import ReaderError
from reader.language.folding import fold
from reader.language.numbers import figure
from reader.notes import Note
from reader.phrases import counted, quoted, some
from reader.reading.invoices import SHEET, read_invoices
from reader.rows.query.selection import POSITION, Selection, from_table
from reader.rows.thresholds import EXAMPLES, LISTED_ROWS
from reader.sheets.table import RowMark
from reader.workspace.roots import File
from reader.workspace.source import Source

_AMOUNTS = ("net", "vat", "gross")


def names_bills(sheets: Sequence[str]) -> bool:
    return [fold(sheet).strip() for sheet in sheets] == [SHEET]


def bills_of(call: Call, target: Source | Several) -> Selection:
    """A row for each bill in one file or several."""
    if isinstance(target, Several):
        if not target.files:
            raise ReaderError(f"No file matches {quoted(target.name)}. list_files shows the files.")
        table, ref = read_invoices(call, target.files), None
    else:
        table = read_invoices(call, [File(target.name, str(target.path))])
        ref = target.ref(sheet=SHEET)
    return from_table(table, "the sheet", ref)


def notes_on_bills(marks: Sequence[RowMark], found: pl.DataFrame) -> Iterator[Note]:
    """Notes on the bills that are there twice or state no amount.

    `found` has the marked rows that a query meets, with the columns that it adds up.
    """
    added = [name for name in found.columns if name in _AMOUNTS]
    cells = {row[POSITION]: row for row in found.iter_rows(named=True)}
    met = [mark for mark in marks if mark.row in cells]
    if repeats := _repeats(met):
        names = some(list(dict.fromkeys(mark.text for mark in repeats)), EXAMPLES)
        says = f"The same bill is there twice: {names}"
        if added:
            excess = sum(cells[mark.row][added[0]] or 0 for mark in repeats)
            says += f". Counted once, {added[0]} is {figure(excess)} less"
        yield Note("doubt" if added else "caution", says, "where", "on _file leaves a copy out")
    for name in added:
        if files := [m.text for m in met if m.kind == "unstated" and cells[m.row][name] is None]:
            says = f"The sum lacks {counted(len(files), 'bill')} with no {name} for machines"
            yield Note(
                "doubt", f"{says}: {some(files, LISTED_ROWS)}", "sheet", "has their text", '"lines"'
            )


def _repeats(marks: Sequence[RowMark]) -> list[RowMark]:
    """The rows that repeat an earlier one among these."""
    copies: dict[str, list[RowMark]] = defaultdict(list)
    for mark in marks:
        if mark.kind == "twice":
            copies[mark.text].append(mark)
    return [mark for same in copies.values() for mark in same[1:]]
