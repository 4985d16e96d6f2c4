"""A page's columns of prose. Tables are looked for in each apart, so none takes in its neighbour.

The order of drawing tells such columns from a table's: it finishes one before it starts the next.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise

from reader.formats.pdf.cells import is_prose
from reader.formats.pdf.geometry import Piece
from reader.formats.pdf.tables.thresholds import (
    BESIDE_COLUMN,
    COLUMN_LINE,
    COLUMN_RUN_ON,
    PAGE_COLUMN_LINES,
)

_LEFT, _ACROSS, _RIGHT = -1, 0, 1


def split_at_gutters(pieces: list[Piece]) -> list[list[Piece]]:
    """The pieces of each column. What runs across the page stays with the first."""
    if (gutter := _find_gutter(pieces)) is None:
        return [pieces]
    runs = [(side, list(run)) for side, run in groupby(pieces, lambda p: _side(p, gutter))]
    left = [run for side, run in runs if side == _LEFT]
    left_prose = list(filter(_is_column_of_prose, left))
    right: list[Piece] = []
    for run in (run for side, run in runs if side == _RIGHT):
        # One of two columns must be prose.
        neighbours = left if _is_column_of_prose(run) else left_prose
        if any(_are_side_by_side(other, run) for other in neighbours):
            right += run
    if not right:
        return [pieces]
    taken = set(right)
    return [*split_at_gutters([p for p in pieces if p not in taken]), *split_at_gutters(right)]


def _prose(pieces: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in pieces if len(piece.text) > COLUMN_LINE and is_prose(piece)]


def _find_gutter(pieces: Sequence[Piece]) -> float | None:
    """The x between two bodies of prose that the drawing crosses least often, if there are two."""
    prose = _prose(pieces)
    if len(prose) < 2 * PAGE_COLUMN_LINES:
        return None
    start = sorted([line.right for line in prose])[PAGE_COLUMN_LINES - 1]
    beyond = sorted([line.left for line in prose if line.left > start])
    if len(beyond) < PAGE_COLUMN_LINES:
        return None

    def crossings(x: float) -> int:
        return sum(a != b for a, b in pairwise([_side(piece, x) for piece in pieces]))

    end = beyond[PAGE_COLUMN_LINES - 1]
    return min(sorted({int(p.left) for p in pieces if start < p.left <= end}), key=crossings)


def _side(piece: Piece, gutter: float) -> int:
    if piece.left >= gutter:
        return _RIGHT
    return _LEFT if piece.right <= gutter else _ACROSS


def _are_side_by_side(left: Sequence[Piece], right: Sequence[Piece]) -> bool:
    """Whether two runs of the drawing share enough of their height to be columns."""
    left_ys, right_ys = [piece.y for piece in left], [piece.y for piece in right]
    top, bottom = max(min(left_ys), min(right_ys)), min(max(left_ys), max(right_ys))
    return bottom - top > BESIDE_COLUMN * right[0].size


def _is_column_of_prose(run: Sequence[Piece]) -> bool:
    """Whether the run has enough long lines, some of which open in lower case."""
    prose = _prose(run)
    running_on = sum(line.text[0].islower() for line in prose)
    return len(prose) >= PAGE_COLUMN_LINES and running_on >= COLUMN_RUN_ON * len(prose)
