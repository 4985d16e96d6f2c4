"""From the pieces of text that a page draws to its lines in reading order.

The order of drawing is usually the order of reading, so it is changed only on clear signs.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple
from unicodedata import bidirectional

from reader.formats.pdf.cells import join_pieces, keep_empty_cells
from reader.pages.draft import Line, body_size

Row = list[Line]  # pieces on one baseline, from left to right

# How far, in points, the drawing goes back up the page: for a table's next column, and for more
# than a wrapped cell or a formula.
SHORT_CLIMB, LONG_CLIMB = 18, 60
MAX_BLOCKS = 60  # more are a drawing or a formula, which have no order to restore

_FIGURE = re.compile(r"\D{0,4}\d[\d\W]*(?:[A-Z]{3})?")


def arrange(pieces: Sequence[Line]) -> list[Line]:
    rows = _split_columns(_rows([piece for piece in pieces if piece.size]))
    climb = max((a[0].y - b[0].y for a, b in pairwise(rows)), default=0)
    if climb > SHORT_CLIMB:
        rows = _gather_tables(rows)
    lines = [row[0] if len(row) == 1 else _join(row) for row in rows]
    if climb > LONG_CLIMB or (climb > 0 and min(line.y for line in lines) < lines[0].y - 2):
        lines = _order_blocks(lines)
    return keep_empty_cells(lines) + [piece for piece in pieces if not piece.size]


def _rows(pieces: Sequence[Line]) -> list[Row]:
    rows: list[Row] = []
    for piece in pieces:
        last = rows[-1][-1] if rows else None
        if (
            last
            and abs(piece.y - last.y) < 0.55 * max(piece.size, last.size)
            and piece.left > last.right - last.size
        ):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return rows


def _join(row: Row) -> Line:
    return join_pieces(row, max(row, key=lambda piece: len(piece.text)))


def is_prose(piece: Line) -> bool:
    return piece.text.count(" ") >= 3 and "\t" not in piece.text


def _split_columns(rows: list[Row]) -> list[Row]:
    """Columns of prose that were drawn across the page, a line of each in turn."""
    across = [i for i, row in enumerate(rows) if len(row) > 1 and all(map(is_prose, row))]
    if len(across) < 4 or len(across) * 2 < across[-1] - across[0]:
        return rows
    starts = Counter(round(piece.left) for i in across for piece in rows[i][1:])
    gutters = sorted(x - 2 for x, count in starts.items() if count * 2 > len(across))
    pieces = [piece for i in across for piece in rows[i]]
    # The cells of a table each start afresh; the lines of a paragraph run on.
    if not gutters or sum(piece.text[0].islower() for piece in pieces) * 4 < len(pieces):
        return rows

    def in_columns(index: int) -> bool:
        row = rows[index]
        if any(piece.left < x < piece.right for piece in row for x in gutters):
            return False
        nearest = rows[min(max(index, across[0]), across[-1])][0]
        return abs(row[0].y - nearest.y) <= 2 * nearest.size * (
            max(across[0] - index, index - across[-1], 0)
        )

    split: list[Row] = []
    for inside, indexes in groupby(range(len(rows)), in_columns):
        stretch = [rows[index] for index in indexes]
        if inside:
            flat = [piece for row in stretch for piece in row]
            stretch = _rows(sorted(flat, key=lambda p: sum(p.left > x for x in gutters)))
        split += stretch
    return split


def _gather_tables(rows: list[Row]) -> list[Row]:
    """Tables that were drawn a column at a time get their rows back."""
    if not (stacks := _stacks(rows)):
        return rows
    baselines = Counter(round(row[0].y) for row in rows)
    stacks = [
        stack
        for stack in stacks
        if sum(sum(baselines[round(c.y) + d] for d in (-1, 0, 1)) > 1 for c in stack)
        >= 0.7 * len(stack)
    ]
    # Without figures, it takes three terse columns of one height to tell a table from prose.
    heights = Counter(
        (round(stack[0].y), round(stack[-1].y))
        for stack in stacks
        if sum(cell.text.count(" ") for cell in stack) < len(stack)
    )
    for stack in stacks:
        figures = sum(bool(_FIGURE.fullmatch(cell.text)) for cell in stack) >= 0.6 * len(stack)
        line_numbers = [cell.text for cell in stack] == [str(n + 1) for n in range(len(stack))]
        if (figures and not line_numbers) or heights[round(stack[0].y), round(stack[-1].y)] >= 3:
            rows = _by_baseline(rows, stack[0].y - 2, stack[-1].y + 2)
    return rows


def _stacks(rows: list[Row]) -> list[list[Line]]:
    """Runs of short pieces drawn one below the other."""
    runs: list[list[Line]] = [[]]
    for row in rows:
        cell, run = row[0], runs[-1]
        if len(row) > 1 or "\t" in cell.text or is_prose(cell):
            runs.append([])
        elif run and cell.y > run[-1].y + 0.8 * cell.size and _overlap(cell, run[-1]):
            run.append(cell)
        else:
            runs.append([cell])
    return [run for run in runs if len(run) >= 3]


def _by_baseline(rows: list[Row], top: float, bottom: float) -> list[Row]:
    inside = [index for index, row in enumerate(rows) if top <= row[0].y <= bottom]
    table: list[Row] = []
    for row in sorted((rows[index] for index in inside), key=lambda row: row[0].y):
        if table and row[0].y - table[-1][0].y < 0.4 * row[0].size:
            table[-1] = sorted(table[-1] + row, key=lambda piece: piece.left)
        else:
            table.append(row)
    if not inside:
        return rows
    after = [row for row in rows[inside[0] :] if not top <= row[0].y <= bottom]
    return rows[: inside[0]] + table + after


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


def _order_blocks(lines: list[Line]) -> list[Line]:
    """A block comes after those above it and the columns to its left; footnotes come last."""
    runs = [[lines[0]]]
    for before, line in pairwise(lines):
        if 0 < line.y - before.y < 3 * line.size and _overlap(before, line):
            runs[-1].append(line)
        else:
            runs.append([line])
    if len(runs) > MAX_BLOCKS:
        return lines
    blocks = [_block(run) for run in runs]
    size = body_size(lines)
    text = [block for block in blocks if block.size > 0.93 * size]

    def is_footnote(block: _Block) -> bool:
        if block.size > 0.93 * size:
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
    prose = sum(map(is_prose, lines))
    column = prose >= 4 and bidirectional(lines[0].text[0]) not in ("R", "AL")
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    return _Block(
        lines, left, right, lines[0].y, lines[-1].y, max(line.size for line in lines), column
    )


def _precedes(a: _Block, b: _Block) -> bool:
    if _overlap(a, b):
        return a.bottom < b.top - 0.6 * b.lines[0].size
    beside = a.top < b.bottom and b.top < a.bottom
    return a.column and b.column and beside and a.right <= b.left
