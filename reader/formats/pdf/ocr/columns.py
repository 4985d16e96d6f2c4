"""Puts a scan's columns of prose one after the other, where an engine reads across them."""

from collections.abc import Sequence
from itertools import groupby

from reader.formats.pdf.cells import is_prose
from reader.formats.pdf.geometry import Piece, by_y
from reader.formats.pdf.thresholds import COLUMN_LINES, PROSE_COLUMN


def column_by_column(pieces: Sequence[Piece]) -> list[Piece]:
    """The pieces in their order; but between two that cross a gutter, the left column is first."""
    if (gutter := _gutter(pieces)) is None:
        return list(pieces)
    turn = {piece: index for index, piece in enumerate(pieces)}
    ordered: list[Piece] = []
    for _, level in groupby(sorted(pieces, key=by_y), lambda piece: _crosses(piece, gutter)):
        band = sorted(level, key=turn.__getitem__)
        left = [piece for piece in band if piece.left < gutter]
        right = [piece for piece in band if piece.left >= gutter]
        if _is_column(left) and _is_column(right):
            band = column_by_column(left) + column_by_column(right)
        ordered += band
    return ordered


def _gutter(pieces: Sequence[Piece]) -> float | None:
    """The place that has the most prose on both sides, if that is enough for two columns."""
    prose = list(filter(is_prose, pieces))

    def lines_beside(x: float) -> int:
        return min(sum(p.right <= x for p in prose), sum(p.left >= x for p in prose))

    # Just behind a line's end, and so before the numbers that hang out of the next column.
    best = max(sorted(piece.right for piece in prose), key=lines_beside, default=0)
    if lines_beside(best) < COLUMN_LINES:
        return None
    next_column = min(piece.left for piece in prose if piece.left >= best)
    ends = [piece.right for piece in prose if piece.right <= next_column]
    return max(ends)


def _crosses(piece: Piece, x: float) -> bool:
    return piece.left < x < piece.right


def _is_column(pieces: Sequence[Piece]) -> bool:
    """Whether the pieces are mostly prose, unlike one side of a table or a form."""
    return sum(map(is_prose, pieces)) >= max(COLUMN_LINES, PROSE_COLUMN * len(pieces))
