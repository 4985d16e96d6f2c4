"""Where a table without lines begins and ends: its header, and the last lines of its last cells."""

from collections.abc import Sequence
from itertools import pairwise

from reader.formats.pdf.geometry import Piece, Row, Rule
from reader.formats.pdf.tables.columns import Columns
from reader.formats.pdf.tables.found import (
    Lines,
    is_aside,
    kind_of,
)
from reader.formats.pdf.tables.growth import (
    HEADER_GAP,
    MOST_BETWEEN,
    SENTENCE,
    TABLE_GAP,
    gap_between,
    interrupts,
    is_title,
)
from reader.formats.pdf.tables.rows import FARTHEST, OVERLAPPING, is_full, runs_on

MOST_HEADER = 9  # lines


def find_header(lines: Lines, rows: list[Row], columns: Columns, first: int) -> tuple[int, int]:
    """Where the header begins, and where the body does: labels may stand between them."""
    start = first
    while start and first - start < MOST_HEADER and _is_label(lines, rows, start - 1, columns):
        start -= 1
    top = start
    while top and start - top < MOST_HEADER and rows[top - 1]:
        wordy = any(len(piece.text) > 2 * SENTENCE for piece in rows[top - 1])
        row = rows[top - 1] if wordy else columns.recut(rows[top - 1])
        if not _names(lines, row, rows[top], columns, lowest=top == start):
            break
        rows[top := top - 1] = row
    while top < start and len(rows[top]) == 1 and _is_overline(rows, top, start, columns):
        top += 1
    if top < start and all(_is_cell(row, rows[first], columns) for row in rows[top:start]):
        return top, top
    if top < start:
        return top, _past_names(lines, rows, columns, start)
    label = rows[first][0]
    while first > start and gap_between(rows[first - 1], rows[first]) < (
        FARTHEST if runs_on(label) else OVERLAPPING
    ):
        label = rows[first := first - 1][0]
    return first, first


def _past_names(lines: Lines, rows: list[Row], columns: Columns, start: int) -> int:
    """A name's last lines may look like a label or a figure, as "(1996)" does."""
    for at in range(start, min(start + 3, len(rows) - 1)):
        above, row, below = rows[at - 1 : at + 2]
        if not (row and below) or _is_closed(lines, above[0].y, row[0].y, columns):
            break
        named = not columns.under(row[0]).start
        if gap_between(above, row) > 1.3 or row[0][2:4] != above[-1][2:4]:
            break
        if named and (columns.figures(row)[0] or len(above) == 1 == len(row)):
            break
        closed = _is_closed(lines, row[0].y, below[0].y, columns)
        if closed or (row[0].bold > below[0].bold and not named):
            return at + 1
    return start


def _is_cell(row: Row, first: Row, columns: Columns) -> bool:
    """A further line of a text cell, at the head of a page that repeats no header."""
    like = [p for p in first[1:] if abs(p.left - row[0].left) < 1 and p[2:4] == row[0][2:4]]
    return len(row) == 1 and any(columns.figured) and any(kind_of(p.text) == "word" for p in like)


def _is_label(lines: Lines, rows: list[Row], index: int, columns: Columns) -> bool:
    row = rows[index]
    if not row or is_title(row) or gap_between(row, rows[index + 1]) > TABLE_GAP:
        return False
    if len(row) > 1:  # the first line of a row whose figures stand on its last
        return kind_of(row[0].text) == "date" and not any(columns.figures(row))
    if gap_between(row, rows[index + 1]) < OVERLAPPING and not any(columns.figures(row)):
        return True
    if is_aside(row[0]) and columns.under(row[0]).start:
        return True
    if _wraps_down(row[0], rows[index + 1], columns):
        return True
    under = columns.under(row[0])
    above = next((own for own in rows[:index][::-1][:MOST_HEADER] if len(own) != 1), [])
    # It may be the end of a cell from the page before, under the header.
    worded = len(under) == 1 and above and not columns.figured[under.start]
    if worded and (above[0].bold > row[0].bold or _is_closed(lines, above[0].y, row[0].y, columns)):
        return True
    return under.stop <= 1 and not interrupts(row[0], columns)


def _wraps_down(piece: Piece, below: Row, columns: Columns) -> bool:
    """A cell's first line, where the row's figures stand on a later one."""
    under = columns.under(piece)
    if len(under) != 1 or not under.start or columns.figured[under.start]:
        return False
    flush = (p for p in below if abs(p.left - piece.left) < 1 and p[2:4] == piece[2:4])
    full = any(is_full(piece, own, columns.rights[under.start]) for own in flush)
    return full and any(columns.figured) and gap_between([piece], below) < FARTHEST


def _names(lines: Lines, row: Row, below: Row, columns: Columns, *, lowest: bool) -> bool:
    size = row[0].size
    start, stop = columns.under(row[0]).start, columns.under(row[-1]).stop
    spanning = (start, stop) == (0, len(columns.lefts))
    worded = len(row) > 2 and all(kind_of(piece.text) == "word" for piece in row)
    reach = (1.5 if spanning and worded else 1) * TABLE_GAP if lowest else HEADER_GAP
    if is_title(row) or gap_between(row, below) > reach:
        return False
    if size > 1.3 * below[0].size or (columns.figures(row)[0] and lowest and len(row) < 2):
        return False
    if any(len(piece.text) > SENTENCE and len(columns.under(piece)) > 1 for piece in row):
        return False
    if row[0].right < columns.lefts[0] - 6 * size or row[-1].left > columns.rights[-1] + 9 * size:
        return False
    if lowest and gap_between(row, below) > HEADER_GAP and len(row) * 2 < len(columns.lefts):
        return False
    if lowest:
        return len(row) > 1 or columns.under(row[0]).start > 0
    if len(row) == 1 and not _is_name(lines, row[0], below, columns):
        return False
    # The line over a header closes it.
    return not _is_closed(lines, row[0].y, below[0].y, columns) and not columns.figures(row)[0]


def _is_name(lines: Lines, piece: Piece, below: Row, columns: Columns) -> bool:
    under = columns.under(piece)
    if piece.text.endswith(":") or (not under.start and len(under) > 1):
        return False
    ruled = any(piece.y < rule.at < below[0].y - 2 for rule in lines.across)
    return gap_between([piece], below) < (FARTHEST if under.start else 1.4) or (
        ruled and under.start > 0
    )


def _is_closed(lines: Lines, top: float, bottom: float, columns: Columns) -> bool:
    left, right = columns.rights[0] - 5, columns.lefts[-1] + 5
    edges: Sequence[Rule] = lines.edges
    return any(top < e.at < bottom - 2 and e.start < left and e.end > right for e in edges)


def _is_overline(rows: list[Row], top: int, start: int, columns: Columns) -> bool:
    """A lone text above the names, which is not the first line of one of them."""
    piece, under = rows[top][0], columns.under(rows[top][0])
    if under.start == 0:
        below = rows[top + 1][0]
        tight = top + 1 < start and gap_between(rows[top], rows[top + 1]) < 1.3
        level = len(under) == 1 and abs(piece.left - below.left) < 2 * piece.size
        return not (tight and level and piece[2:4] == below[2:4] and len(piece.text) < 30)
    middle = (piece.left + piece.right - columns.lefts[0] - columns.rights[-1]) / 2
    centred = abs(middle) < 3 * piece.size and len(piece.text) > 25 and len(under) != 1
    larger = piece.size > 1.1 * rows[top + 1][0].size
    return centred or larger or (piece.text[0] in "([" and len(under) != 1)


def find_end(lines: Lines, rows: list[Row], columns: Columns, last: int) -> int:
    """Past the further lines of the last row's cells."""
    # Where cells are centred, the last row begins half a line above its figures.
    centred = rows[last - 1] and last and gap_between(rows[last - 1], rows[last]) < OVERLAPPING
    own = rows[last - 1] + rows[last] if centred else rows[last]
    above = {columns.under(piece).start: piece for piece in own}
    pairs = pairwise(rows[max(last - 8, 0) : last + 1])
    pitch = min(
        (gap_between(a, b) for a, b in pairs if a and b and gap_between(a, b) > 0.8), default=1.3
    )
    end = last + 1
    while end < len(rows) and len(rows[end]) == 1 and end - last < MOST_BETWEEN:
        piece, under = rows[end][0], columns.under(rows[end][0])
        before = above.get(under.start)
        if not before or gap_between(rows[end - 1], rows[end]) > min(1.15 * pitch, FARTHEST):
            break
        if len(under) != 1 or piece.left < before.left - 2:
            break
        if kind_of(before.text) == "amount" and before in own:  # not a reference inside a text
            break
        if _is_closed(lines, before.y, piece.y, columns) or piece.size < 0.75 * before.size:
            break
        ends = runs_on(piece) or is_full(before, piece, columns.rights[0])
        if not under.start and not (ends and piece.size == before.size):
            break
        above[under.start], end = piece, end + 1
    return end
