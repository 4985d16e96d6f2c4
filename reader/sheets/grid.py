"""What a loader hands over: cells at their true places, before any header or type is chosen."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import polars as pl

from reader.notes import Note
from reader.sheets.areas import Area
from reader.sheets.markup import Markup
from reader.sheets.statement import Statement
from reader.sheets.table import ROW

DecimalMark = Literal["point", "comma"]

Merge = Area  # of merged cells

FIRST_RECORD_ROW = 2  # where the format names its columns: under them, as in a spreadsheet

STORED = "\x1e"
"""Ends a number that a workbook stores as one, if as text it could be thousands (`1.234`)."""


@dataclass(frozen=True)
class Grid:
    """The cells of one sheet, and what its format says about them."""

    # Runs of rows: `_row`, then columns named by position ("0" is A). A column is text, unless
    # the format declares its type. Calling it again starts over.
    pieces: Callable[[], Iterator[pl.DataFrame]]
    names: Sequence[str | None] | None = None  # by position, if the format names its columns
    keeps_text: bool = False  # the format has a type for everything, so its text is just text
    all_entries: bool = False  # the format has no total rows, so none is looked for
    usual_mark: DecimalMark = "point"  # what files of this kind mostly use
    merges: Sequence[Merge] = ()
    notes: Sequence[Note] = ()
    markup: Markup = field(default_factory=Markup)
    statements: Sequence[Statement] = ()  # of a bank's file; they hold all its rows
    first_width: int | None = None  # the cells of a text file's first line, empty ones too
    # The last row, if it has fewer cells than all the others. It is known once `pieces` has ended.
    cut_row: Callable[[], int | None] = lambda: None


def positions(piece: pl.DataFrame) -> list[str]:
    """The names of the piece's columns of cells."""
    return [name for name in piece.columns if name != ROW]


def filled_positions(piece: pl.DataFrame) -> list[int]:
    """The positions of the columns that have a cell, from the left."""
    return sorted(int(at) for at in positions(piece) if piece[at].null_count() < piece.height)


def row_is_in(rows: Collection[int] | pl.Series) -> pl.Expr:
    """Whether each row has one of these numbers."""
    numbers = rows if isinstance(rows, pl.Series) else pl.Series(list(rows), dtype=pl.Int64)
    return pl.col(ROW).is_in(numbers.implode())


def numbered(pieces: Iterable[pl.DataFrame], row: int) -> Iterator[pl.DataFrame]:
    """The pieces with `_row`, counting from `row`."""
    for piece in pieces:
        yield piece.with_columns(pl.int_range(row, row + piece.height).alias(ROW))
        row += piece.height


def without_blank_rows(piece: pl.DataFrame) -> pl.DataFrame:
    """The rows that have a cell."""
    if piece.width == 1:
        return piece.clear()
    if any(column.name != ROW and not column.has_nulls() for column in piece):
        return piece
    return piece.filter(pl.any_horizontal(pl.exclude(ROW).is_not_null()))


def cropped(grid: Grid, area: Area) -> Grid:
    """The grid with only these cells, at their true places."""

    def pieces() -> Iterator[pl.DataFrame]:
        for piece in grid.pieces():
            yield within(piece, area)
            if piece.height and piece[ROW][-1] >= area.bottom:
                return

    inside = [merge for merge in grid.merges if area.holds(merge.top, merge.left)]
    named = grid.names and [
        name if area.left <= at <= area.right else None for at, name in enumerate(grid.names)
    ]
    return replace(grid, pieces=pieces, merges=inside, names=named, statements=())


def within(piece: pl.DataFrame, area: Area) -> pl.DataFrame:
    """The piece's cells in this area."""
    start, end = piece[ROW].search_sorted(pl.Series([area.top, area.bottom + 1]))
    kept = [at for at in positions(piece) if area.left <= int(at) <= area.right]
    return piece[start:end, [ROW, *kept]]
