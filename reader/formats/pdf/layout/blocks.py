"""The order in which the blocks of a page are read."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple
from unicodedata import bidirectional

from reader.formats.pdf.thresholds import (
    BLOCK_GAP,
    CLEARLY_ABOVE,
    COLUMN_LINES,
    LEVEL,
    LONG_CLIMB,
    MAX_BLOCKS,
    PROSE_SPACES,
    SMALL_TYPE,
)
from reader.pages.draft import Line, body_size


class _TextBlock(NamedTuple):
    """Lines that follow each other down the page."""

    lines: list[Line]
    left: float
    right: float
    top: float  # the first baseline
    bottom: float  # the last baseline
    size: float
    is_column: bool  # of prose that is read from left to right


def is_drawn_out_of_order(lines: Sequence[Line], *, has_tables: bool) -> bool:
    """Whether the drawing goes back up the page in a way that reading would not."""
    climb = max((a.y - b.y for a, b in pairwise(lines)), default=0)
    if climb <= 0:
        return False
    if has_tables or climb > LONG_CLIMB:
        return True
    starts_below_the_top = min(line.y for line in lines) < lines[0].y - LEVEL
    goes_up_and_left = any(b.y < a.y - a.size and b.right <= a.left for a, b in pairwise(lines))
    return starts_below_the_top or goes_up_and_left


def order_blocks(units: Sequence[list[Line]]) -> list[Line]:
    """The lines in reading order. A unit is one line, or all the rows of a table.

    A block comes after those above it and the columns to its left; footnotes come last.
    """
    runs = _runs(units)
    lines = list(chain.from_iterable(runs))
    if len(runs) > MAX_BLOCKS:
        return lines
    blocks = list(map(_block, runs))
    small = SMALL_TYPE * body_size(lines)
    body = [block for block in blocks if block.size > small]
    blocks.sort(key=lambda block: block.size <= small and _is_footnote(block, body))
    return _after_their_predecessors(blocks)


def _runs(units: Sequence[list[Line]]) -> list[list[Line]]:
    """The lines of each block. A table is a block of its own."""
    runs = [list(units[0])]
    for above, unit in pairwise(units):
        if len(above) == len(unit) == 1 and _follows(unit[0], above[0]):
            runs[-1] += unit
        else:
            runs.append(list(unit))
    return runs


def _follows(line: Line, above: Line) -> bool:
    """Whether the line stands close below the other. Text below a line of cells starts anew."""
    if "\t" in above.text and "\t" not in line.text:
        return False
    return 0 < line.y - above.y < BLOCK_GAP * min(line.size, above.size) and _overlap(above, line)


def _block(lines: list[Line]) -> _TextBlock:
    prose = sum(line.text.count(" ") >= PROSE_SPACES and "\t" not in line.text for line in lines)
    is_column = prose >= COLUMN_LINES and bidirectional(lines[0].text[0]) not in ("R", "AL")
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    size = max(line.size for line in lines)
    return _TextBlock(lines, left, right, lines[0].y, lines[-1].y, size, is_column)


def _is_footnote(block: _TextBlock, body: Sequence[_TextBlock]) -> bool:
    """Whether a block in small type is no table, and stands below all the body text over it."""
    if "\t" in block.lines[-1].text:
        return False
    neighbours = [other for other in body if _overlap(block, other)]
    return bool(neighbours) and all(other.bottom < block.top for other in neighbours)


def _after_their_predecessors(blocks: Sequence[_TextBlock]) -> list[Line]:
    """The blocks' lines in the given order, but each block after those that must precede it."""
    ordered: list[Line] = []
    waiting = dict(enumerate(blocks))

    def place(index: int) -> None:
        block = waiting.pop(index)
        for other in [key for key, other in waiting.items() if other.top < block.bottom]:
            if other in waiting and _precedes(waiting[other], block):
                place(other)
        ordered.extend(block.lines)

    while waiting:
        place(next(iter(waiting)))
    return ordered


def _precedes(a: _TextBlock, b: _TextBlock) -> bool:
    """Whether `a` stands above `b`, or to its left as a column or a block that starts level."""
    if _overlap(a, b):
        return a.bottom < b.top - CLEARLY_ABOVE * b.lines[0].size
    to_the_left = a.top < b.bottom and b.top < a.bottom and a.right <= b.left
    level = abs(a.top - b.top) < LEVEL and a.size == b.size
    return to_the_left and (level or (a.is_column and b.is_column))


def _overlap(a: Line | _TextBlock, b: Line | _TextBlock) -> bool:
    """Whether the two share some of the page's width."""
    return a.left < b.right and b.left < a.right
