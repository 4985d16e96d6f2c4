"""Picks the rows that may be a later table's header, so that a big sheet need not be read whole."""

import re
from collections.abc import Collection

import polars as pl

from reader.language.figures import PERIOD
from reader.sheets.grid import positions
from reader.sheets.layout.lines import SheetLine, read_lines
from reader.sheets.table import ROW
from reader.sheets.thresholds import (
    CANDIDATE_ROWS_AFTER_BLANK,
    LINES_AROUND_CANDIDATE,
    MAX_CANDIDATE_ROWS,
    SEARCHED_LINES,
    SMALL_SHEET_CELLS,
)

# Digits without words, but for a currency or a unit. It is rough, and quick on millions of cells.
_VALUE = r"^(?:[A-Z]{3}|Fr\.)?[^A-Za-z]*[0-9][^A-Za-z]*(?:[A-Z]{1,3})?$"


def find_candidates(piece: pl.DataFrame) -> set[int]:
    """The rows of words under a row with values, and in a small sheet those after a blank row."""
    candidates = set(_later_rows_of_words(piece))
    if is_small(piece):
        after_blanks = piece[ROW].filter(piece[ROW].diff() > 1)
        candidates |= {
            row + step for row in after_blanks for step in range(CANDIDATE_ROWS_AFTER_BLANK)
        }
    return candidates


def lines_around(piece: pl.DataFrame, rows: Collection[int]) -> list[SheetLine]:
    """All lines of a small sheet. Of a big one, those at its ends and near these rows."""
    if is_small(piece):
        return read_lines(piece)
    reach = LINES_AROUND_CANDIDATE
    places = piece[ROW].search_sorted(pl.Series(list(rows)))
    near = {at + step for at in places for step in range(-reach, reach + 1)}
    near |= {*range(SEARCHED_LINES), *range(piece.height - reach, piece.height)}
    return read_lines(piece[sorted(at for at in near if 0 <= at < piece.height)])


def is_small(piece: pl.DataFrame) -> bool:
    return piece.height * piece.width <= SMALL_SHEET_CELLS


def _later_rows_of_words(piece: pl.DataFrame) -> list[int]:
    """The rows with several cells and no value, but for those that open the sheet."""
    worded = _rows_without_values(piece)
    opening = int((worded[ROW] == piece[ROW].head(worded.height)).sum())
    if opening == worded.height:
        return []
    width = pl.sum_horizontal(pl.exclude(ROW).is_not_null())
    worded = worded.slice(opening).filter(width > 1)
    if worded.height <= MAX_CANDIDATE_ROWS:
        return worded[ROW].to_list()
    # So many are mostly lines that go on with the text of the row above.
    after_blanks = piece[ROW].filter(piece[ROW].diff() > 1)
    near = pl.concat([after_blanks + step for step in range(CANDIDATE_ROWS_AFTER_BLANK)])
    widest = worded.filter(width == width.max())[ROW].head(MAX_CANDIDATE_ROWS)
    return [*widest, *worded[ROW].filter(worded[ROW].is_in(near.implode()))]


def _rows_without_values(piece: pl.DataFrame) -> pl.DataFrame:
    """The rows that hold only words and years."""
    worded = piece
    # The last row mostly shows which columns hold values, and each of those leaves few rows.
    for at in sorted(positions(piece), key=lambda at: not re.match(_VALUE, piece[at][-1] or "")):
        value = worded[at].str.contains(_VALUE)
        if value.any():
            year = worded[at].str.contains(f"^{PERIOD}$")
            worded = worded.filter((~value | year).fill_null(True))
    return worded
