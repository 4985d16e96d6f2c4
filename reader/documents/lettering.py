"""Text in Open Sans, which has the Latin, Greek and Cyrillic letters. This runs in a worker.

A character that the font lacks is shown by its Unicode number, and never dropped.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from ttf_opensans import OPENSANS_BOLD, OPENSANS_REGULAR

from reader.language.folding import even
from reader.language.quotes import Span

LEADING = 1.35  # times the size, from one line to the next
DESCENT = 0.3  # of the size, below a line's baseline

PLAIN, BOLD = TTFont("Plain", OPENSANS_REGULAR.path), TTFont("Bold", OPENSANS_BOLD.path)
registerFont(PLAIN)
registerFont(BOLD)

_STAND_INS = {"☐": "[ ]", "☒": "[x]", "☑": "[x]", "⟦": "[", "⟧": "]", "→": "->"}
_WORD = re.compile(r"[^\S\n]*[^\s]+|[^\S\n]*\n")  # with the spaces before it; or a line's end

Ink = tuple[float, float, float]


class TypeStyle(NamedTuple):
    size: float  # points
    font: str = PLAIN.fontName
    colour: Ink = (0, 0, 0)

    @property
    def pitch(self) -> float:
        return LEADING * self.size

    def width(self, text: str) -> float:
        """The points that this text takes on a line."""
        return float(stringWidth(legible(text), self.font, self.size))

    def lines(self, text: str, room: float) -> Iterator[Span]:
        """The spans of the text's lines, broken between words if no word is too long for that."""
        start = end = 0
        taken = 0.0
        for piece_start, piece_end in self._pieces(text, room):
            piece = text[piece_start:piece_end]
            if piece.endswith("\n"):
                yield start, end
                start, taken = piece_end, 0
            elif taken and taken + self.width(piece) > room:
                yield start, end
                start, taken = piece_end - len(piece.lstrip()), self.width(piece.lstrip())
            else:
                taken += self.width(piece)
            end = piece_end
        if start < end:
            yield start, end

    def extents(self, text: str, line: Span, spans: list[Span]) -> Iterator[tuple[float, float]]:
        """From and to how many points into a line of the text each of these spans reaches."""
        start, end = line
        for first, last in spans:
            if first < end and start < last:
                yield self.width(text[start:first]), self.width(text[start : min(last, end)])

    def _pieces(self, text: str, room: float) -> Iterator[Span]:
        for word in _WORD.finditer(text):
            if self.width(word[0]) <= room:
                yield word.span()
            else:
                yield from ((at, at + 1) for at in range(*word.span()))


def legible(text: str) -> str:
    """The text in the font's own characters."""
    return "".join(map(_legible, text))


def lacks_characters(text: str) -> bool:
    """Whether some of the text's characters are shown by their numbers."""
    return any(_legible(character).startswith("<U+") for character in set(text))


@cache
def _legible(character: str) -> str:
    if character.isspace():
        return "    " if character == "\t" else " "
    if unicodedata.category(character) == "Cf":  # takes no room, like a soft hyphen
        return ""
    for form in (character, even(character)):
        if ord(form) in PLAIN.face.charToGlyph:
            return form
    return _STAND_INS.get(character, f"<U+{ord(character):04X}>")
