"""Doubts about a table as it was read: mixed currencies, shifted rows, missing values and the like.

Frames and columns are named by position here.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

import polars as pl

from reader.notes import Note
from reader.paging.results import STRAY
from reader.phrases import clip, some
from reader.sheets.areas import letters
from reader.sheets.columns.conversion import ColumnTyper
from reader.sheets.grid import row_is_in
from reader.sheets.marks import format_currencies
from reader.sheets.markup import Markup
from reader.sheets.table import ROW, Column, of_type
from reader.sheets.thresholds import MAX_SHIFTED_SHARE, MIN_SECOND_HEADER_NAMES, NAME_LENGTH


def mixed_currencies(
    markup: Markup, frame: pl.LazyFrame, typer: ColumnTyper, left_out: Collection[int]
) -> Iterator[Note]:
    """Doubts about columns whose entries differ in currency only by their cells' formats."""
    entries = frame.filter(~row_is_in(left_out))
    formatted = markup.cells.drop_nulls("format")["position"].unique().sort()
    for at in map(str, formatted):
        if at in typer.tallies and len(written := typer.tallies[at].units) <= 1:
            units = sorted({*written, *format_currencies(markup, entries, at)} - {"%"})
            if len(units) > 1:
                name, cause = typer.names[at], f"units differ ({some(units)})"
                says = f"{clip(name, NAME_LENGTH)}: {cause}, in the cells' formats"
                yield Note("doubt", says, "sheet", "shows each cell's", '"_cells"', (name,))


def shared_names(labels: Mapping[int, str], columns: Mapping[str, Column]) -> Iterator[Note]:
    """A note on the sum of a column that has the same header as other columns of figures."""
    named = defaultdict(list)
    for at in of_type(columns, "integer", "number"):
        named[labels.get(int(at), "").strip()].append(columns[at].name)
    for label, (first, *others) in named.items():
        if others and first == label:
            also = some([clip(name, NAME_LENGTH) for name in others])
            says = f"{clip(label, NAME_LENGTH)} is the first column of that name; see also {also}."
            yield Note("guess", says, columns=(first,))


def shifted_rows(
    frame: pl.LazyFrame, typer: ColumnTyper, named: Collection[int], first_width: int | None
) -> Iterator[Note]:
    """A doubt about a few cells past the last named column: often an unquoted separator.

    A file whose first line is padded to that width was saved from a sheet with cells there.
    """
    if not named or first_width is None or first_width > max(named) + 1:
        return
    past = str(max(named) + 1)
    filled = typer.tallies[past].filled if past in typer.tallies else 0
    if not 0 < filled <= MAX_SHIFTED_SHARE * typer.height:
        return
    if rows := frame.drop_nulls(past).select(ROW).collect()[ROW].to_list():
        says = f"Rows with more cells than the header, which may be shifted: {some(rows)}."
        yield Note("doubt", says, rows=tuple(rows))


def second_table(
    frame: pl.LazyFrame,
    columns: Mapping[str, Column],
    left_out: Collection[int],
    checks: Sequence[Note],
) -> Iterator[Note]:
    """A doubt about a row of words across the columns of values, which may be another header.

    The row follows a blank row or a title, or repeats the name of such a column. It is no doubt for
    a column whose total takes in the rows on both sides.
    """
    typed = [at for at, column in columns.items() if column.type != "text"]
    if not (strays := {at: pl.col(STRAY + at) for at in typed if columns[at].strays}):
        return
    word_count = pl.sum_horizontal(cell.str.contains(r"^\p{L}{3}") for cell in strays.values())
    repeats_name = pl.any_horizontal(cell == columns[at].name for at, cell in strays.items())
    no_values = pl.all_horizontal(pl.col(typed).is_null())
    after_blank = pl.col(ROW).diff() > 1
    after_title = no_values.shift() & after_blank.shift()
    has_names = word_count >= min(MIN_SECOND_HEADER_NAMES, len(typed))
    is_entry = ~row_is_in(left_out)
    headers = frame.filter(
        no_values & is_entry & (repeats_name | (has_names & (after_blank | after_title)))
    )
    agreed = {name for note in checks if note.kind == "check" for name in note.columns}
    others = tuple(
        column.name for column in columns.values() if agreed and column.name not in agreed
    )
    for row in headers.select(ROW).head(1).collect()[ROW]:
        yield Note(
            "doubt",
            f"Row {row} looks like the header of a second table, whose rows are included; "
            f"header_row={row} reads it, and where on _row keeps it out.",
            "header_row",
            columns=others,
        )


def uncomputed_formulas(
    markup: Markup, frame: pl.LazyFrame, columns: Mapping[str, Column], left_out: Collection[int]
) -> Iterator[Note]:
    """Doubts about the columns in which an entry's formula has no stored value."""
    if not markup.uncomputed:
        return
    entries = set(frame.select(ROW).collect()[ROW]).difference(left_out)
    cells = defaultdict(list)
    for row, position in markup.uncomputed:
        if row in entries and str(position) in columns:
            cells[position].append(row)
    for position, rows in cells.items():
        name, places = columns[str(position)].name, [f"{letters(position)}{row}" for row in rows]
        says = (
            f"In {clip(name, NAME_LENGTH)}, formulas with no stored value are read as empty: "
            f"{some(places)}. Open the file in a spreadsheet and save it."
        )
        yield Note("doubt", says, columns=(name,), rows=tuple(rows))


def cut_line(row: int | None, frame: pl.LazyFrame, left_out: Collection[int]) -> Iterator[Note]:
    """A doubt if the table's last entry is a line that lacks its last cells."""
    if row and row not in left_out and frame.select(pl.last(ROW)).collect().item() == row:
        says = (
            f"The last line, row {row}, has fewer cells than the others: the file may be cut "
            "short, with that row misread and later ones missing. Get it again."
        )
        yield Note("doubt", says)
