"""Text in Helvetica, which every PDF viewer has, so that no font need be shipped or embedded.

It has the letters of western Europe. Any other is shown by its Unicode number, and never dropped.
"""

import ctypes
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reader.language.folding import even
from reader.language.quotes import Span

FONTS = {"/Plain": "Helvetica", "/Bold": "Helvetica-Bold"}
ENCODING = "cp1252"  # a PDF calls it WinAnsiEncoding
LEADING = 1.35  # times the size, from one line to the next

_LIGATURES = "ﬀﬁﬂﬃﬄ"
_WORD = re.compile(r"[^\S\n]*[^\s]+|[^\S\n]*\n")  # with the spaces before it; or a line's end

Colour = tuple[float, float, float]


class TypeStyle(NamedTuple):
    size: float  # points
    font: str = "/Plain"
    colour: Colour = (0, 0, 0)

    @property
    def pitch(self) -> float:
        return LEADING * self.size

    def width(self, text: str) -> float:
        """The points that this text takes on a line."""
        widths = _widths(self.font)
        return self.size * sum(widths[letter] for letter in legible(text))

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

    def _pieces(self, text: str, room: float) -> Iterator[Span]:
        for word in _WORD.finditer(text):
            if self.width(word[0]) <= room:
                yield word.span()
            else:
                yield from ((at, at + 1) for at in range(*word.span()))


def legible(text: str) -> str:
    """The text in the font's own letters."""
    return "".join(map(_legible, text))


def lacks_letters(text: str) -> bool:
    """Whether some of the text's letters are shown by their numbers."""
    return any(_legible(letter).startswith("<U+") for letter in set(text))


@cache
def _legible(letter: str) -> str:
    if letter.isspace():
        return "    " if letter == "\t" else " "
    if letter in _LIGATURES:
        return unicodedata.normalize("NFKC", letter)
    return next(
        (one for one in (letter, even(letter)) if one in _LETTERS), f"<U+{ord(letter):04X}>"
    )


_LETTERS = frozenset(filter(str.isprintable, bytes(range(256)).decode(ENCODING, "ignore")))


@cache
def _widths(font: str) -> dict[str, float]:
    """The width of each of the font's letters at a size of one point."""
    width = ctypes.c_float()
    widths = {}
    with closing(pdfium.PdfDocument.new()) as pdf:
        loaded = raw.FPDFText_LoadStandardFont(pdf.raw, FONTS[font].encode())
        for letter in _LETTERS:
            raw.FPDFFont_GetGlyphWidth(loaded, ord(letter), 1, width)
            widths[letter] = width.value
        raw.FPDFFont_Close(loaded)
    return widths
