"""The rows that pieces outside tables make: each is read as one line."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby, pairwise

from reader.formats.pdf.cells import is_prose
from reader.formats.pdf.geometry import Piece, PieceRow
from reader.formats.pdf.layout.gathering import gather
from reader.formats.pdf.thresholds import (
    COLUMN_LINES,
    COLUMN_PITCH,
    GUTTER_SLACK,
    LEAST_DESCENT,
    RUNNING_ON,
    SAME_ROW,
)


def read_rows(pieces: Sequence[Piece]) -> list[PieceRow]:
    """The pieces as rows, in the order of drawing."""
    rows = _as_drawn(pieces)
    if len(rows) < len(pieces):
        rows = _split_columns(rows)
    if any(below[0].y < above[0].y + LEAST_DESCENT for above, below in pairwise(rows)):
        rows = gather(rows)
    return rows


def _as_drawn(pieces: Sequence[Piece]) -> list[PieceRow]:
    """Rows of the pieces that are drawn in turn, from left to right on one baseline."""
    rows: list[PieceRow] = []
    last = None
    for piece in pieces:
        if (
            last
            and piece.left > last.right - last.size
            and abs(piece.y - last.y) < SAME_ROW * max(piece.size, last.size)
        ):
            rows[-1].append(piece)
        else:
            rows.append([piece])
        last = piece
    return rows


def _split_columns(rows: list[PieceRow]) -> list[PieceRow]:
    """Puts columns of prose one after the other, where a line of each was drawn in turn."""
    across = [i for i, row in enumerate(rows) if len(row) > 1 and all(map(is_prose, row))]
    if len(across) < COLUMN_LINES or len(across) * 2 < across[-1] - across[0]:
        return rows
    gutters = _gutters([rows[index] for index in across])
    if not gutters:
        return rows

    def in_columns(index: int) -> bool:
        """Whether a row leaves the gutters free, and is among or close to the rows across them."""
        nearest = min(max(index, across[0]), across[-1])
        reach = COLUMN_PITCH * rows[nearest][0].size * abs(index - nearest)
        close = abs(rows[index][0].y - rows[nearest][0].y) <= reach
        return close and not _crosses(rows[index], gutters)

    split: list[PieceRow] = []
    for inside, indexes in groupby(range(len(rows)), in_columns):
        stretch = list(map(rows.__getitem__, indexes))
        split += _column_by_column(stretch, gutters) if inside else stretch
    return split


def _gutters(rows: Sequence[PieceRow]) -> list[int]:
    """Where most of the rows start another column of prose. There are none in a table."""
    pieces = list(chain.from_iterable(rows))
    # The cells of a table each start afresh; the lines of a paragraph run on.
    if sum(piece.text[0].islower() for piece in pieces) < RUNNING_ON * len(pieces):
        return []
    starts = Counter(round(piece.left) for row in rows for piece in row[1:])
    return sorted(x - GUTTER_SLACK for x, count in starts.items() if count * 2 > len(rows))


def _crosses(row: PieceRow, gutters: Sequence[int]) -> bool:
    return any(piece.left < x < piece.right for piece in row for x in gutters)


def _column_by_column(rows: Sequence[PieceRow], gutters: Sequence[int]) -> list[PieceRow]:
    pieces = chain.from_iterable(rows)
    return _as_drawn(sorted(pieces, key=lambda piece: bisect_left(gutters, piece.left)))
