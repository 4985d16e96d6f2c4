"""The order in which the blocks of a page are read."""

from itertools import pairwise
from typing import NamedTuple
from unicodedata import bidirectional

from reader.pages.draft import Line, body_size

MAX_BLOCKS = 60  # more are a drawing or a formula, which have no order to restore


class _Block(NamedTuple):
    lines: list[Line]
    left: float
    right: float
    top: float
    bottom: float
    size: float
    column: bool  # of prose that is read from left to right


def _overlap(a: Line | _Block, b: Line | _Block) -> bool:
    return a.left < b.right and b.left < a.right


def order_blocks(units: list[list[Line]]) -> list[Line]:
    """A block comes after those above it and the columns to its left; footnotes come last.

    A unit is a line, or the rows of a table.
    """
    runs = [list(units[0])]
    for above, unit in pairwise(units):
        before, line = above[-1], unit[0]
        alike = len(above) == len(unit) == 1 and ("\t" in before.text) <= ("\t" in line.text)
        if (
            alike
            and 0 < line.y - before.y < 3 * min(line.size, before.size)
            and _overlap(before, line)
        ):
            runs[-1] += unit
        else:
            runs.append(list(unit))
    lines = [line for run in runs for line in run]
    if len(runs) > MAX_BLOCKS:
        return lines
    blocks = [_block(run) for run in runs]
    size = body_size(lines)
    text = [block for block in blocks if block.size > 0.93 * size]

    def is_footnote(block: _Block) -> bool:
        if block.size > 0.93 * size or "\t" in block.lines[-1].text:
            return False
        neighbours = [other for other in text if _overlap(block, other)]
        return bool(neighbours) and all(other.bottom < block.top for other in neighbours)

    ordered: list[Line] = []
    waiting = dict(enumerate(sorted(blocks, key=is_footnote)))

    def place(index: int) -> None:
        block = waiting.pop(index)
        for other in [key for key, other in waiting.items() if other.top < block.bottom]:
            if other in waiting and _precedes(waiting[other], block):
                place(other)
        ordered.extend(block.lines)

    while waiting:
        place(next(iter(waiting)))
    return ordered


def _block(lines: list[Line]) -> _Block:
    prose = sum(line.text.count(" ") >= 3 and "\t" not in line.text for line in lines)
    column = prose >= 4 and bidirectional(lines[0].text[0]) not in ("R", "AL")
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    return _Block(
        lines, left, right, lines[0].y, lines[-1].y, max(line.size for line in lines), column
    )


def _precedes(a: _Block, b: _Block) -> bool:
    if _overlap(a, b):
        return a.bottom < b.top - 0.6 * b.lines[0].size
    beside = a.top < b.bottom and b.top < a.bottom
    level = abs(a.top - b.top) < 2 and a.size == b.size and beside
    return (level or (a.column and b.column and beside)) and a.right <= b.left
