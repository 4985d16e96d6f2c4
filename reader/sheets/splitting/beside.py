"""Finds where two tables stand side by side, and not one table with a spacer column in it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

import polars as pl

from reader.language.folding import fold
from reader.sheets.areas import LAST_COLUMN
from reader.sheets.grid import Merge, filled_positions, without_blank_rows
from reader.sheets.labels import is_label, may_be_label, read_label
from reader.sheets.layout.header import find_header
from reader.sheets.layout.lines import CellKind, SheetLine, column_kinds, read_lines
from reader.sheets.splitting.candidates import is_small
from reader.sheets.table import ROW
from reader.sheets.thresholds import (
    MAX_MISSING_ROWS,
    MAX_SIDE_CUTS,
    MIN_COLUMNS_WITHOUT_SPACER,
    MIN_OVERHANG_LINES,
    OPENING_LINES,
    SIDE_SEARCHED_LINES,
)


@dataclass(frozen=True)
class _Side:
    """The columns on one side of a possible cut, read as a table."""

    header: Sequence[SheetLine]
    body: Sequence[SheetLine]  # its first and last lines
    rows: pl.Series  # the numbers of all rows of its body
    kinds: Sequence[CellKind]  # of its columns, from the left

    @property
    def stands_alone(self) -> bool:
        """Whether the side has both figures and something that says what they are."""
        return "number" in self.kinds and ("word" in self.kinds or "date" in self.kinds)

    @property
    def has_total(self) -> bool:
        valued = [line for line in self.body if line.has_values]
        return any(is_label(line.label, "total") for line in valued[1:])

    @property
    def names(self) -> set[str]:
        """The folded names in the header's last row."""
        return {fold(text) for text in self.header[-1].texts} if self.header else set()


def find_cut(piece: pl.DataFrame, merges: Sequence[Merge], declared: Collection[int]) -> int | None:
    """The first column of the second table. `declared` are those of the workbook's tables."""
    filled = filled_positions(piece)
    after_spacer = [right for left, right in pairwise(filled) if right > left + 1]
    possible = {*after_spacer, *_later_label_columns(piece, filled), *declared}
    cuts = sorted(possible.intersection(filled[1:]))[:MAX_SIDE_CUTS]
    for cut, end in pairwise([*cuts, LAST_COLUMN + 1]):
        left = _read_side(piece, [at for at in filled if at < cut], merges)
        right = _read_side(piece, [at for at in filled if cut <= at < end], merges)
        if not left or not right or not _share_rows(left, right):
            continue
        if cut in declared or _are_two_tables(left, right, spaced=cut in after_spacer):
            return cut
    return None


def _later_label_columns(piece: pl.DataFrame, filled: Sequence[int]) -> list[int]:
    """The columns with labels of totals, after the first, as in a balance sheet with no spacer."""
    if len(filled) < MIN_COLUMNS_WITHOUT_SPACER or not is_small(piece):
        return []
    cells = [pl.col(str(at)) for at in filled]
    # Over figures, Total is the name of their column.
    tests = (
        may_be_label(cell).any() & (cell.str.contains("^[-(]?[0-9]").mean() < 1 / 2)
        for cell in cells
    )
    labelled = piece.slice(1).select(tests).row(0)
    return [at for at, has_labels in zip(filled, labelled, strict=True) if has_labels][1:]


def _read_side(
    piece: pl.DataFrame, columns: Sequence[int], merges: Sequence[Merge]
) -> _Side | None:
    """These columns as a table, or None if they have no body."""
    cells = without_blank_rows(piece.select(ROW, *map(str, columns)))
    ending = cells.slice(SIDE_SEARCHED_LINES).tail(SIDE_SEARCHED_LINES)
    lines = read_lines(pl.concat([cells.head(SIDE_SEARCHED_LINES), ending]))
    if len(lines) <= 1:
        return None
    header = find_header(lines, merges)
    first_row = header.lines[-1].row + 1 if header.lines else header.first_row
    if not (body := [line for line in lines if line.row >= first_row]):
        return None
    opening = [line for line in body if line.has_values][:OPENING_LINES] or body
    rows = cells[ROW].filter(cells[ROW] >= first_row)
    return _Side(header.lines, body, rows, list(column_kinds(opening).values()))


def _share_rows(left: _Side, right: _Side) -> bool:
    """Whether each side starts before the other ends."""
    tops = [(side.header or side.body)[0].row for side in (left, right)]
    return bool(max(tops) <= min(left.rows[-1], right.rows[-1]))


def _are_two_tables(left: _Side, right: _Side, *, spaced: bool) -> bool:
    """Whether the sides are two tables. `spaced` says that an empty column parts them.

    The two halves of one table have the same rows, but for its totals and its sparse columns.
    """
    if not (left.stands_alone and right.stands_alone):
        return spaced and _is_list_beside_table(right, left)
    if left.has_total and right.has_total:
        return True
    return spaced and (
        _is_out_of_step(left, right) or _is_out_of_step(right, left) or _repeats_names(left, right)
    )


def _is_list_beside_table(side: _Side, table: _Side) -> bool:
    """Whether the side is a list of texts with a header, which goes on below the table's end."""
    is_list = bool(side.header) and "number" not in side.kinds
    return is_list and table.stands_alone and len(_overhang(side, table)) >= MIN_OVERHANG_LINES


def _is_out_of_step(side: _Side, other: _Side) -> bool:
    """Whether the side's header stands beside the other's entries, or its entries outrun them."""
    header_row = side.header[-1].row if side.header else None
    if any(line.row == header_row and line.has_values for line in other.body):
        return True
    return any(line.width > 1 and line.has_values for line in _overhang(side, other))


def _overhang(side: _Side, other: _Side) -> list[SheetLine]:
    """The side's lines below the other's end, but for totals.

    There are none if the other has gaps: sparse columns may end anywhere.
    """
    end = other.rows[-1]
    if other.rows.len() < side.rows.filter(side.rows <= end).len() - MAX_MISSING_ROWS:
        return []
    return [line for line in side.body if line.row > end and not read_label(line.label)]


def _repeats_names(left: _Side, right: _Side) -> bool:
    """Whether the right side has labels of its own, and a name that the left has too."""
    return right.kinds[0] != "number" and not left.names.isdisjoint(right.names)
