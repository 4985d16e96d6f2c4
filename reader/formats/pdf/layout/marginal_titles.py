"""Titles in the margin, as in Swiss laws. Left in place, they would be read as a table's cells."""

import re
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from reader.formats.pdf.cells import is_lead
from reader.formats.pdf.geometry import Piece, by_y
from reader.formats.pdf.tables.found import continued
from reader.formats.pdf.thresholds import (
    BODY_LINE,
    BODY_SLACK,
    LARGEST_MARGINAL,
    LEVEL,
    MARGIN_ENTRIES,
    MARGINAL_INDENT,
    MARGINAL_OFFSET,
    SMALL_TYPE,
    SPACED_LINES,
    WIDEST_MARGIN,
)
from reader.pages.draft import BREAK, Line
from reader.pages.numbering import BARE, read_label

_DATE_OR_PRICE_FIRST = re.compile(r"^[-(]?[\d'’ ,./-]+[.,/-]\d\d")
_WORD = re.compile(r"[^\W\d_]{4}")


class MarginalTitle(NamedTuple):
    line: Line
    beside: Piece  # the text beside which it begins


class _Body(NamedTuple):
    """The column in which a page's running text stands."""

    left: float
    right: float
    size: float


def take_marginal(pieces: list[Piece]) -> tuple[list[Piece], list[MarginalTitle]]:
    """The pieces that are no marginal titles, and those titles."""
    if (body := _find_body(pieces)) is None:
        return pieces, []
    left, right = body.left, body.right
    outside = [piece for piece in pieces if piece.right < left or piece.left > right]
    if not outside or not _is_margin(outside, body):
        return pieces, []
    titles, taken = [], set()
    for block in _blocks(outside):
        if beside := _titled_text(block, pieces, body):
            titles.append(MarginalTitle(_as_line(block), beside))
            taken.update(block)
    return [piece for piece in pieces if piece not in taken], titles


def put_marginal(lines: list[Line], titles: Sequence[MarginalTitle]) -> list[Line]:
    """The lines with each title before the text beside it, but after that text's own heading."""
    for title, beside in titles:
        level = (n for n, line in enumerate(lines) if line.left <= beside.left < line.right)
        at = min(level, key=lambda n: abs(lines[n].y - beside.y), default=len(lines))
        label = read_label(beside.text)
        is_heading = label and label.kind not in BARE
        lines.insert(at + 1 if is_heading else at, title)
    return lines


def _find_body(pieces: Sequence[Piece]) -> _Body | None:
    """The column of the page's long lines, if it has two or more."""
    long = [piece for piece in pieces if len(piece.text) > BODY_LINE]
    if len(long) <= 1:
        return None
    size = sorted([piece.size for piece in long])[-2]  # the largest may be a heading
    body = [piece for piece in long if piece.size > SMALL_TYPE * size]
    # Most lines start at the left edge; where they are ragged, only the longest reach the right.
    left = sorted([piece.left for piece in body])[(len(body) - 1) // 2]
    right = sorted([piece.right for piece in body])[-1 - len(body) // 8]
    return _Body(left - BODY_SLACK, right + BODY_SLACK, size)


def _is_margin(outside: Sequence[Piece], body: _Body) -> bool:
    """Whether what stands beside the body is neither a second column nor a table's figures."""
    widest = WIDEST_MARGIN * (body.right - body.left)
    if any(piece.right - piece.left > widest for piece in outside):
        return False
    entries = [piece for piece in outside if _DATE_OR_PRICE_FIRST.search(piece.text)]
    return len(entries) <= max(MARGIN_ENTRIES, len(outside) / 3)


def _blocks(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """The pieces in groups that stand close below each other, as the lines of one title do."""
    blocks: list[list[Piece]] = []
    for piece in sorted(pieces, key=by_y):
        if blocks and _goes_on(blocks[-1][-1], piece):
            blocks[-1].append(piece)
        else:
            blocks.append([piece])
    return blocks


def _goes_on(above: Piece, piece: Piece) -> bool:
    close = piece.y - above.y < SPACED_LINES * piece.size
    return close and abs(piece.left - above.left) < MARGINAL_INDENT


def _titled_text(block: list[Piece], pieces: list[Piece], body: _Body) -> Piece | None:
    """The piece of the body beside which the block stands as a title, if it is one."""
    if not _reads_like_a_title(block, body):
        return None
    y = block[0].y
    inside = [piece for piece in pieces if body.left <= piece.right and piece.left <= body.right]
    beside = min(inside, key=lambda piece: abs(piece.y - y - 1))  # of two, rather the lower
    if abs(beside.y - y) >= MARGINAL_OFFSET * body.size or _has_cells(beside, block, pieces):
        return None
    return beside if _is_set_apart(block, beside, pieces) else None


def _reads_like_a_title(block: Sequence[Piece], body: _Body) -> bool:
    """Whether the block has a word, is no larger than the body, and is no label of a form."""
    first = block[0]
    if first.size > LARGEST_MARGINAL * body.size or first.text.endswith(":"):
        return False
    return any(_WORD.search(piece.text) for piece in block)


def _has_cells(beside: Piece, block: Sequence[Piece], pieces: Sequence[Piece]) -> bool:
    """Whether the text beside the block shares its line with more than a number or a bullet."""
    level = [piece for piece in pieces if abs(piece.y - beside.y) < LEVEL]
    return sum(piece not in block and not is_lead(piece) for piece in level) > 1


def _is_set_apart(block: Sequence[Piece], beside: Piece, pieces: list[Piece]) -> bool:
    """Whether the block is smaller than the words beside it, or drawn apart from their clause.

    A table's first column is in the same type, and is drawn just before the rest of its row.
    """
    first = block[0]
    is_running_text = len(beside.text) > BODY_LINE or bool(read_label(beside.text))
    if first.size < SMALL_TYPE * beside.size:
        return is_running_text or bool(_WORD.search(beside.text))
    drawn_apart = abs(pieces.index(first) - pieces.index(beside)) > len(block) + 1
    return is_running_text and drawn_apart


def _as_line(block: Sequence[Piece]) -> Line:
    first, text = block[0], reduce(continued, [piece.text for piece in block])
    return Line(text.replace(BREAK, "-"), first.y, first.size, first.bold, first.left, first.right)
