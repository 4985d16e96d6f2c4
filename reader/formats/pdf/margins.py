"""Titles in the margin, as in Swiss laws."""

import re
from collections.abc import Sequence

from reader.formats.pdf.cells import is_lead
from reader.formats.pdf.geometry import Piece, by_y
from reader.formats.pdf.tables.found import continued
from reader.pages.draft import BREAK, Line
from reader.pages.numbering import BARE, read_label

PROSE = 45  # characters in a line

_ENTRY = re.compile(r"^[-(]?[\d'’ ,./-]+[.,/-]\d\d")  # a date or a price
_WORD = re.compile(r"[^\W\d_]{4}")


def take_marginal(pieces: list[Piece]) -> tuple[list[Piece], list[tuple[Line, Piece]]]:
    """The other pieces, and each marginal title with the piece beside which it begins."""
    prose = [piece for piece in pieces if len(piece.text) > PROSE]
    if len(prose) < 2:
        return pieces, []
    size = sorted([piece.size for piece in prose])[-2]
    body = [piece for piece in prose if piece.size > 0.93 * size]
    left = sorted([piece.left for piece in body])[(len(body) - 1) // 2] - 3
    right = sorted([piece.right for piece in body])[-1 - len(body) // 8] + 3
    outside = [piece for piece in pieces if piece.right < left or piece.left > right]
    if not outside or any(piece.right - piece.left > 0.45 * (right - left) for piece in outside):
        return pieces, []
    if sum(bool(_ENTRY.search(piece.text)) for piece in outside) > max(2, len(outside) / 3):
        return pieces, []  # the other columns of a table with long texts
    inside = [piece for piece in pieces if left <= piece.right and piece.left <= right]
    titles, taken = [], set()
    for block in _blocks(outside):
        first = block[0]
        if not any(_WORD.search(piece.text) for piece in block) or first.size > 1.05 * size:
            continue
        beside = min(inside, key=lambda piece: abs(piece.y - first.y - 1))
        level = [p for p in pieces if abs(p.y - beside.y) < 2 and p not in block and not is_lead(p)]
        apart = abs(pieces.index(first) - pieces.index(beside)) > len(block) + 1
        text = len(beside.text) > PROSE or read_label(beside.text)
        smaller = first.size < 0.93 * beside.size and (text or _WORD.search(beside.text))
        marginal = (smaller or (apart and text)) and not first.text.endswith(":")
        if marginal and len(level) < 2 and abs(beside.y - first.y) < 1.2 * size:
            titles.append((_as_line(block), beside))
            taken.update(block)
    return [piece for piece in pieces if piece not in taken], titles


def _blocks(pieces: Sequence[Piece]) -> list[list[Piece]]:
    blocks: list[list[Piece]] = []
    for piece in sorted(pieces, key=by_y):
        last = blocks[-1][-1] if blocks else None
        if last and piece.y - last.y < 1.6 * piece.size and abs(piece.left - last.left) < 100:
            blocks[-1].append(piece)
        else:
            blocks.append([piece])
    return blocks


def _as_line(block: list[Piece]) -> Line:
    text = block[0].text
    for piece in block[1:]:
        text = continued(text, piece.text)
    return Line(text.replace(BREAK, "-"), *block[0][1:6])


def put_marginal(lines: list[Line], titles: Sequence[tuple[Line, Piece]]) -> list[Line]:
    """Before the text that it stands beside, but after that text's own heading."""
    for title, beside in titles:
        level = (n for n, line in enumerate(lines) if line.left <= beside.left < line.right)
        at = min(level, key=lambda n: abs(lines[n].y - beside.y), default=len(lines))
        label = read_label(beside.text)
        lines.insert(at + bool(label and label.kind not in BARE), title)
    return lines
