"""The values of a form's fields, once they are page text: on their blanks, after their labels."""

import re
from collections.abc import Collection, Sequence

from reader.formats.pdf.geometry import PageArea, Piece, around
from reader.formats.pdf.source.characters import Characters
from reader.formats.pdf.text.corrected import CorrectedText
from reader.formats.pdf.thresholds import FILL_SLACK, LETTER_MIDDLE, NEXT_LINE
from reader.pages.markers import HIDDEN

_BLANK = re.compile(r"[_.…]{4,}")


def leave_out_blanks(
    characters: Characters, fields: Collection[PageArea], corrected: CorrectedText
) -> None:
    """Hides the rows of dots or underscores on which the values of these fields are written."""
    for blank in _BLANK.finditer(characters.text):
        indexes = range(*blank.span())
        ink = around(characters.inks(indexes))
        if any(area.meets(ink, FILL_SLACK) for area in fields):
            corrected.label(indexes, HIDDEN)


def after_their_labels(pieces: Sequence[Piece], fields: Collection[PageArea]) -> list[Piece]:
    """The pieces as if each value were drawn after its label, and not after the whole page."""
    values = [piece for piece in pieces if any(_is_inside(piece, area) for area in fields)]
    ordered = [piece for piece in pieces if piece not in values]
    for value in sorted(values, key=lambda piece: (round(piece.y), piece.left)):
        label = _label_of(value, ordered)
        ordered.insert(ordered.index(label) + 1 if label else 0, value)
    return ordered


def _is_inside(piece: Piece, field: PageArea) -> bool:
    return field.holds(piece.left + FILL_SLACK, piece.y - LETTER_MIDDLE * piece.size)


def _label_of(value: Piece, others: Sequence[Piece]) -> Piece | None:
    """The piece to the value's left; or else the end of the row above it."""
    reach = NEXT_LINE * value.size
    level = [piece for piece in others if abs(piece.y - value.y) < reach]
    if before := [piece for piece in level if piece.left < value.left]:
        return max(before, key=lambda piece: piece.left)
    above = [piece for piece in others if piece.y <= value.y - reach]
    return max(above, key=lambda piece: (round(piece.y), piece.left), default=None)
