"""From the pieces of text that a page draws to its lines in reading order.

The order of drawing is usually the order of reading, so it is changed only on clear signs.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple
from unicodedata import bidirectional

from reader.formats.pdf.cells import is_prose, join_pieces
from reader.formats.pdf.geometry import Piece, Row, by_baseline, by_left
from reader.formats.pdf.tables import Found
from reader.pages.draft import Line, PageTable, body_size, lines_of

LONG_CLIMB = 60  # points that the drawing goes back up the page, for more than a formula
MAX_BLOCKS = 60  # more are a drawing or a formula, which have no order to restore

_FIGURE = re.compile(r"\D{0,4}\d[\d\W]*(?:[A-Za-z]{2,3}\.?)?")


def is_one_column(pieces: Sequence[Piece]) -> bool:
    """Whether each is drawn below the one before, so that there is nothing to arrange."""
    return all(b.y - a.y > 0.8 * a.size for a, b in pairwise(pieces))


def arrange(pieces: Sequence[Piece], found: Sequence[Found]) -> tuple[list[Line], list[PageTable]]:
    """A table's rows stand together, where its first piece was drawn."""
    owners = {piece: number for number, table in enumerate(found) for piece in table.pieces}
    rows = _rows([piece for piece in pieces if piece not in owners] if owners else pieces)
    rows = _split_columns(rows) if len(rows) < len(pieces) - len(owners) else rows
    if any(b[0].y < a[0].y + 1 for a, b in pairwise(rows)):
        rows = _gather(rows)
    lines = lines_of([row[0][:6] if len(row) == 1 else _join(row) for row in rows])
    tables, laid = zip(*[table.lay() for table in found], strict=True) if found else ((), ())
    units = [[line] for line in lines]
    if found:
        turns = {piece: turn for turn, piece in enumerate(pieces)}
        for table, own in sorted(zip(found, laid, strict=True), key=lambda both: both[1][0].y):
            turn = min(turns[piece] for piece in table.pieces)
            at = next((n for n, row in enumerate(rows) if turns[row[0]] > turn), len(rows))
            rows.insert(at, [pieces[turn]])
            units.insert(at, own)
        lines = [line for unit in units for line in unit]
    climb = max((a.y - b.y for a, b in pairwise(lines)), default=0)
    back = any(b.y < a.y - a.size and b.right <= a.left for a, b in pairwise(lines))
    if (
        back
        or climb > (0 if found else LONG_CLIMB)
        or (climb > 0 and min(line.y for line in lines) < lines[0].y - 2)
    ):
        lines = _order_blocks(units)
    return lines, sorted(tables)


def _rows(pieces: Sequence[Piece]) -> list[Row]:
    rows: list[Row] = []
    last = None
    for piece in pieces:
        if (
            last
            and piece.left > last.right - last.size
            and abs(piece.y - last.y) < 0.55 * max(piece.size, last.size)
        ):
            rows[-1].append(piece)
        else:
            rows.append([piece])
        last = piece
    return rows


def _join(row: Row) -> Line:
    like = max(row, key=lambda piece: len(piece.text))
    return Line(join_pieces(row), like.y, like.size, like.bold, row[0].left, row[-1].right)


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


def _gather(rows: list[Row]) -> list[Row]:
    """What was drawn apart from the rest of its line: a letter, a form's labels, its figures."""
    levels = [level for level in by_baseline([p for row in rows for p in row]) if len(level) > 1]
    homes = {piece: index for index, row in enumerate(rows) for piece in row}
    pairs = [(a, b) for level in levels for a, b in pairwise(level) if homes[a] != homes[b]]
    pairs = [(a, b) for a, b in pairs if b.left > a.right - 0.3 * a.size]
    if not pairs:
        return rows
    stacks = _stacks(rows)
    beside: dict[tuple[int, int], list[tuple[Piece, Piece]]] = {}
    for a, b in pairs:
        beside.setdefault((stacks[homes[a]].start, stacks[homes[b]].start), []).append((a, b))
    for (first, second), own in beside.items():
        left, right = ([rows[index] for index in stacks[at]] for at in (first, second))
        paired = _is_form(own, left, right, drawn_late=first > second)
        for a, b in own:
            touch = b.left - a.right < 0.6 * a.size and not (is_prose(a) and is_prose(b))
            if (paired or touch) and homes[a] != homes[b]:
                # The row stays where the longer of its parts was drawn.
                keep, drop = homes[a], homes[b]
                if len(left) < len(right) or (not paired and len(a.text) < len(b.text)):
                    keep, drop = drop, keep
                homes |= {piece: keep for piece, home in homes.items() if home == drop}
    gathered: dict[int, Row] = {}
    for piece, home in homes.items():
        gathered.setdefault(home, []).append(piece)
    return [
        row if len(row := gathered[home]) == len(rows[home]) else sorted(row, key=by_left)
        for home in sorted(gathered)
    ]


def _stacks(rows: list[Row]) -> list[range]:
    """For each row, the run of rows that were drawn one below the other."""
    starts = [
        index
        for index, (a, b) in enumerate(pairwise(rows), 1)
        if b[0].y < a[0].y + 0.8 * b[0].size or b[0].left > a[-1].right or a[0].left > b[-1].right
    ]
    return [
        run for ends in pairwise([0, *starts, len(rows)]) for run in [range(*ends)] for _ in run
    ]


def _is_form(
    pairs: list[tuple[Piece, Piece]], left: list[Row], right: list[Row], *, drawn_late: bool
) -> bool:
    """Labels and their values, as against two addresses or two columns of text."""
    labels, values = zip(*pairs, strict=True)
    if sum(bool(_FIGURE.fullmatch(value.text)) for value in values) >= 0.6 * len(right):
        numbers = [value.text for value in values]
        return len(numbers) < 3 or numbers != [str(n + 1) for n in range(len(numbers))]
    if sum(label.text.count(" ") > 4 for label in labels) * 3 > len(labels):
        return False
    columns = all(sum(is_prose(row[0]) for row in stack) > 3 for stack in (left, right))
    if sum(label.text.endswith(":") for label in labels) * 2 > len(labels):
        return len(labels) > 1 or not columns
    if len(pairs) < 2 or any(sign.isdigit() for label in labels for sign in label.text):
        return False
    if sum(is_prose(value) and value.text[0].islower() for value in values) * 2 >= len(values):
        return False  # a term beside its definition
    airy = all(b.y - a.y > 1.6 * a.size for a, b in pairwise(labels))
    return drawn_late or airy or all(a.bold != b.bold for a, b in pairs)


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


def _order_blocks(units: list[list[Line]]) -> list[Line]:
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
