"""What a loader hands over: cells at their true places, before any header or type is chosen."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import polars as pl

from reader.notes import Note
from reader.sheets.table import ROW

DecimalMark = Literal["point", "comma"]

STORED = "\x1e"
"""Ends a number that a workbook stores as one, if as text it could be thousands (`1.234`)."""


class Merge(NamedTuple):
    """Merged cells. Rows count from 1 and columns from 0; both ends are included."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass(frozen=True)
class Grid:
    # Runs of rows: `_row`, then columns named by position ("0" is A). A column is text, unless
    # the format declares its type. Calling it again starts over.
    pieces: Callable[[], Iterator[pl.DataFrame]]
    names: Sequence[str] | None = None  # given by a format that names its columns itself
    keeps_text: bool = False  # the format has a type for everything, so its text is just text
    usual_mark: DecimalMark = "point"  # what files of this kind mostly use
    merges: Sequence[Merge] = ()
    notes: Sequence[Note] = ()


def positions(piece: pl.DataFrame) -> list[str]:
    return [name for name in piece.columns if name != ROW]


def numbered(pieces: Iterable[pl.DataFrame], row: int) -> Iterator[pl.DataFrame]:
    """With `_row`, counting from `row`."""
    for piece in pieces:
        yield piece.with_columns(pl.int_range(row, row + piece.height).alias(ROW))
        row += piece.height


def without_blank_rows(piece: pl.DataFrame) -> pl.DataFrame:
    if piece.width == 1:
        return piece.clear()
    if any(column.name != ROW and not column.has_nulls() for column in piece):
        return piece
    return piece.filter(pl.any_horizontal(pl.exclude(ROW).is_not_null()))


def letters(position: int) -> str:
    """A column as a spreadsheet names it: 0 is A, 26 is AA."""
    return (letters(position // 26 - 1) if position >= 26 else "") + chr(65 + position % 26)


def position_of(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(letters[::-1])) - 1
