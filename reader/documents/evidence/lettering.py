"""Text in Helvetica, which every PDF viewer has, so that no font need be shipped or embedded.

It has the letters of western Europe, and loose accents from which most other Latin letters are put
together. Any other is shown by its Unicode number, and never dropped.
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

# Glyphs that the font has and the encoding lacks, by name. They take the codes from 1.
EXTRA_GLYPHS = {
    **{"ł": "lslash", "Ł": "Lslash", "ı": "dotlessi", "\u0301": "acute", "\u0304": "macron"},
    **{"\u0306": "breve", "\u0307": "dotaccent", "\u030a": "ring", "\u030b": "hungarumlaut"},
    **{"\u030c": "caron", "\u0326": "cedilla", "\u0327": "cedilla", "\u0328": "ogonek"},
}
ACCENT_WIDTH = 0.333  # of the size
ACCENT_LIFT = 0.2  # of the size, over a capital or a tall letter

_CODES = {glyph: code for code, glyph in enumerate(EXTRA_GLYPHS, 1)}
_AS_WIDE_AS = str.maketrans("łŁı", "lLI")
_BELOW = "\u0326\u0327\u0328"
_ACCENTED = re.compile("(.)([\u0300-\u036f])")
_LIGATURES = "ﬀﬁﬂﬃﬄ"
_WORD = re.compile(r"[^\S\n]*[^\s]+|[^\S\n]*\n")  # with the spaces before it; or a line's end

Ink = tuple[float, float, float]


class TypeStyle(NamedTuple):
    size: float  # points
    font: str = "/Plain"
    colour: Ink = (0, 0, 0)

    @property
    def pitch(self) -> float:
        return LEADING * self.size

    def width(self, text: str) -> float:
        """The points that this text takes on a line."""
        widths = _widths(self.font)
        letters = legible(text).translate(_AS_WIDE_AS)
        return self.size * sum(widths.get(letter, 0) for letter in letters)  # an accent has none

    def drawn(self, text: str) -> str:
        """The operators that show a text. In hexadecimal, no user's text can pass for a command."""
        letters, operators, start = legible(text), [], 0
        for accented in _ACCENTED.finditer(letters):
            operators += [f"{_hex(letters[start : accented.end(1)])} Tj", self._accent(accented)]
            start = accented.end()
        return " ".join([*operators, f"{_hex(letters[start:])} Tj"])

    def _accent(self, accented: re.Match[str]) -> str:
        """The operators that go back, centre an accent on its letter, and go on."""
        letter, accent = accented.groups()
        width = self.width(letter) / self.size
        is_tall = (letter.isupper() or letter in "dhklt") and accent not in _BELOW
        back, on = (1000 * (ACCENT_WIDTH + side * width) / 2 for side in (1, -1))
        lift = ACCENT_LIFT * self.size if is_tall else 0
        return f"{lift:.2f} Ts [{back:.0f} {_hex(accent)} {on:.0f}] TJ 0 Ts"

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


def _hex(letters: str) -> str:
    return f"<{bytes(_CODES.get(one) or one.encode(ENCODING)[0] for one in letters).hex()}>"


def unicode_map() -> bytes:
    """The CMap by which a viewer copies and searches the font's codes as their letters."""
    pairs = [f"{_hex(one)} <{ord(one):04x}>" for one in sorted({*_LETTERS, *_CODES})]
    blocks = (f"1 beginbfchar\n{pair}\nendbfchar" for pair in pairs)
    start = "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Letters def"
    end = "endcmap CMapName currentdict /CMap defineresource pop end end"
    return "\n".join(
        [start, "1 begincodespacerange <00> <ff> endcodespacerange", *blocks, end]
    ).encode()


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
    parts = unicodedata.normalize("NFD", letter)
    is_composed = parts[0] in _LETTERS and parts[1:] in _CODES
    if letter not in _LETTERS and (is_composed or (letter in _CODES and letter.isalpha())):
        return parts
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
