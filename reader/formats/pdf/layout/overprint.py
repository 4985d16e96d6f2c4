"""Text that is drawn where other text stands: again, to look bold, or late, into a gap."""

from collections.abc import Sequence

from reader.formats.pdf.cutter import PlacedCharacters
from reader.formats.pdf.geometry import Piece, PieceRow
from reader.formats.pdf.text.corrected import CorrectedText
from reader.formats.pdf.thresholds import OVERPRINT_OFFSET
from reader.pages.markers import HIDDEN


def settle_overlaps(
    characters: PlacedCharacters,
    corrected: CorrectedText,
    pieces: list[Piece],
    rows: Sequence[PieceRow],
) -> list[Piece]:
    """The pieces, with each that lies inside another merged into it; the same list if none does."""
    changed: dict[Piece, Piece | None] = {}
    for row in rows:
        if len(row) > 1:
            changed |= _settle_row(characters, corrected, row)
    if not changed:
        return pieces
    return [kept for piece in pieces if (kept := changed.get(piece, piece))]


def _settle_row(
    characters: PlacedCharacters, corrected: CorrectedText, row: PieceRow
) -> dict[Piece, Piece | None]:
    """What becomes of the row's overlapping pieces: a host is replaced, and its guest is None."""
    changed: dict[Piece, Piece | None] = {}
    host = row[0]  # of the pieces so far, the one that reaches furthest
    for piece in row[1:]:
        slack = OVERPRINT_OFFSET * host.size
        if piece.left < host.right - slack and abs(piece.y - host.y) < 2 * slack:
            if piece.left < host.left + slack and len(piece.text) > len(host.text):
                host, piece = piece, host
            inside = piece.right < host.right + slack
            if inside and (whole := _absorb(characters, corrected, host, piece)):
                changed |= {host: whole, piece: None}
                continue
        if piece.right > host.right:
            host = piece
    return changed


def _absorb(
    characters: PlacedCharacters, corrected: CorrectedText, host: Piece, guest: Piece
) -> Piece | None:
    """The host with a piece that lies inside it; None if that is other text printed over it."""
    seen = _seen_characters(corrected, host)
    sides = zip(characters.lefts(seen), characters.rights(seen), strict=True)
    middles = [(left + right) / 2 for left, right in sides]
    under = [i for i, x in zip(seen, middles, strict=True) if guest.left < x < guest.right]
    if under:
        if corrected.read(under[0], under[-1] + 1).split() != guest.text.split():
            return None
        all_doubled = len(under) == len(seen)
        return host._replace(text=corrected.read(*host.span), bold=host.bold or all_doubled)
    before = sum(x < guest.left for x in middles)
    if not 0 < before < len(seen):
        return None
    slack = OVERPRINT_OFFSET * host.size
    _insert(characters, corrected, guest, seen[before - 1], seen[before], slack)
    return host._replace(text=corrected.read(*host.span))


def _seen_characters(corrected: CorrectedText, piece: Piece) -> list[int]:
    return [
        index
        for index in range(*piece.span)
        if not corrected.text[index].isspace() and corrected.labels.get(index) != HIDDEN
    ]


def _insert(
    characters: PlacedCharacters,
    corrected: CorrectedText,
    guest: Piece,
    before: int,
    after: int,
    slack: float,
) -> None:
    """Puts the guest's text between two characters, with a space where it leaves over `slack`."""
    [right], [left] = characters.rights([before]), characters.lefts([after])
    opening = " " if guest.left - right > slack else ""
    closing = " " if left - guest.right > slack else ""
    if not corrected.text[before + 1 : after].strip():
        corrected.edits |= dict.fromkeys(range(before + 1, after), "")
    corrected.edits[after] = opening + guest.text + closing + corrected.at(after)
