"""Text that is drawn where other text stands: again, to look bold, or late, into a gap."""

from collections.abc import Sequence

from reader.formats.pdf.characters import Characters
from reader.formats.pdf.geometry import Piece, Row
from reader.formats.pdf.wording import Wording
from reader.pages.markers import HIDDEN

OFFSET = 0.15  # in type sizes: how far a copy lies from its original


def settle_overlaps(
    characters: Characters, wording: Wording, pieces: list[Piece], rows: Sequence[Row]
) -> list[Piece]:
    """The same list if no two pieces overlap."""
    changed: dict[Piece, Piece | None] = {}
    for row in rows:
        host = row[0]
        for piece in row[1:]:
            slack = OFFSET * host.size
            if piece.left < host.right - slack and abs(piece.y - host.y) < 2 * slack:
                if piece.left < host.left + slack and len(piece.text) > len(host.text):
                    host, piece = piece, host
                inside = piece.right < host.right + slack
                if inside and (whole := _absorb(characters, wording, host, piece)):
                    changed |= {host: whole, piece: None}
                    continue
            host = max(host, piece, key=lambda each: each.right)
    if not changed:
        return pieces
    return [kept for piece in pieces if (kept := changed.get(piece, piece))]


def _absorb(characters: Characters, wording: Wording, host: Piece, piece: Piece) -> Piece | None:
    slack = OFFSET * host.size
    seen = [
        index
        for index in range(*host.span)
        if not wording.text[index].isspace() and wording.labels.get(index) != HIDDEN
    ]
    lefts, rights = (characters.sides(seen, right=right)[0] for right in (False, True))
    middles = [(left + right) / 2 for left, right in zip(lefts, rights, strict=True)]
    under = [i for i, x in zip(seen, middles, strict=True) if piece.left < x < piece.right]
    if under:
        same = wording.read(under[0], under[-1] + 1).split() == piece.text.split()
        bold = host.bold or len(under) == len(seen)
        return host._replace(text=wording.read(*host.span), bold=bold) if same else None
    after = sum(x < piece.left for x in middles)
    if not 0 < after < len(seen):
        return None
    first, last = seen[after - 1], seen[after]
    opening = " " * (piece.left - rights[after - 1] > slack)
    closing = " " * (lefts[after] - piece.right > slack)
    if not wording.text[first + 1 : last].strip():
        wording.edits |= dict.fromkeys(range(first + 1, last), "")
    wording.edits[last] = opening + piece.text + closing + wording.at(last)
    return host._replace(text=wording.read(*host.span))
