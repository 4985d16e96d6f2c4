"""A page's characters in pdfium's order, and where they stand once the text is upright."""

import ctypes
import math
import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

import pypdfium2.raw as raw
from pypdfium2 import PdfiumError

from reader.formats.pdf.geometry import Matrix, PageArea, moved
from reader.formats.pdf.source.calls import Column, ask, ask_each, ask_names, unchecked
from reader.formats.pdf.thresholds import HUGE_TYPE, LEAST_INK, SLANT
from reader.pages.draft import BREAK

SAMPLES = 7  # characters that tell which way up a page's text is, and whether its fonts have maps
BUFFER_STEP = 2**14  # bytes; ctypes makes a new type for each size of buffer

_BOLD = re.compile(rb"bold|black|heavy|demi|-medi(?!um)|[-,]bd|cmbx|sfbx|sfsx|ssbx", re.IGNORECASE)
_LONE_LINE_END = re.compile(r"(?<!\r)\n|\r(?!\n)")  # pdfium ends its own lines with both
# macOS writes a glyph as all the characters that share it: four for a space, three for a hyphen.
_SHARED_GLYPH = re.compile(r"\t\n?\r(?!\n) ?\xa0?|-\xad\u2010")
_INK = re.compile(r"\S")

_open = unchecked(raw.FPDFText_LoadPage, raw.FPDF_TEXTPAGE)
_close = unchecked(raw.FPDFText_ClosePage, None)
_count = unchecked(raw.FPDFText_CountChars)
_get_text = unchecked(raw.FPDFText_GetText)
_get_rotation = unchecked(raw.FPDFPage_GetRotation)
_get_page_box = unchecked(raw.FPDF_GetPageBoundingBox)
_get_box = unchecked(raw.FPDFText_GetLooseCharBox)
_get_ink = unchecked(raw.FPDFText_GetCharBox)
_get_matrix = unchecked(raw.FPDFText_GetMatrix)
_get_origin = unchecked(raw.FPDFText_GetCharOrigin)
_get_size = unchecked(raw.FPDFText_GetFontSize, ctypes.c_double)
_get_font = unchecked(raw.FPDFText_GetFontInfo)
_get_code = unchecked(raw.FPDFText_GetUnicode, ctypes.c_uint)
_get_object = unchecked(raw.FPDFText_GetTextObject, ctypes.c_void_p)
_is_generated = unchecked(raw.FPDFText_IsGenerated)
_lacks_map = unchecked(raw.FPDFText_HasUnicodeMapError)


class Sides(NamedTuple):
    along: Sequence[float]  # where each character begins or ends along its line
    feet: Sequence[float]  # how far down each reaches; only their differences have a meaning


class Characters:
    """A page's text, and the measures of its characters by their index in it.

    It must be closed. Raises PdfiumError.
    """

    def __init__(self, page: Any) -> None:
        """`page` is a raw handle."""
        self._load(page)
        self._sampled = self._sample()
        turns = list(map(_turn, *self._matrices(self._sampled, 0, 1)))
        self.turn = max(range(4), key=turns.count)
        if (rotation := _get_rotation(page)) != self.turn:
            # pdfium orders text as the page is displayed, and scrambles what is not upright.
            self.close()
            raw.FPDFPage_SetRotation(page, self.turn)
            self._load(page)
            raw.FPDFPage_SetRotation(page, rotation)
            self._sampled = self._sample()
        [left], [top], [right], [bottom] = ask(_get_page_box, None, [page], "f", range(4))
        # Here and below, a tuple of four holds a value for each number of quarter turns.
        self._top = (-top, left, bottom, -right)[self.turn]
        a, b = ((1, 0), (0, 1), (-1, 0), (0, -1))[self.turn]
        self.upright: Matrix = (a, b, b, -a, 0, -self._top)
        self.page = moved(left, bottom, right, top, self.upright)
        self.height = self.page.bottom
        if "\xad" in self.text:
            self._harden_printed_hyphens()

    def close(self) -> None:
        _close(self._handle)

    def _load(self, page: Any) -> None:
        self._text_page = _open(page)
        if not self._text_page:
            raise PdfiumError("Failed to load the text.")
        self._handle = ctypes.byref(self._text_page.contents)
        self._numbers: list[int] | None = None  # pdfium's for each character, where they differ
        count = _count(self._handle)
        buffer = ctypes.create_string_buffer(math.ceil((4 * count + 2) / BUFFER_STEP) * BUFFER_STEP)
        written = _get_text(self._handle, 0, count, buffer) if count > 0 else 0
        self.text = str(memoryview(buffer)[: 2 * max(written - 1, 0)], "utf-16-le", "replace")
        if len(self.text) != count:
            # The text leaves some characters out, so its offsets would drift from the indexes.
            codes = map(min, self._each(_get_code, range(count)), repeat(0x10FFFF))
            self.text = "".join(map(chr, codes)).replace("\x02", BREAK)
        if "\t" in self.text or "\xad" in self.text:
            self._merge_shared_glyphs()
        if self.text.count("\n") != self.text.count("\r"):  # some fonts map their space to one
            self.text = _LONE_LINE_END.sub(" ", self.text)
        self.text = self.text.replace("\u2010", "-")  # the hyphen with which browsers break words

    def _merge_shared_glyphs(self) -> None:
        """Keeps one character of each glyph that is written as several."""
        shared = list(_SHARED_GLYPH.finditer(self.text))
        if surplus := {at for glyph in shared for at in range(glyph.start() + 1, glyph.end())}:
            self._numbers = [at for at in range(len(self.text) + 1) if at not in surplus]
            self.text = _SHARED_GLYPH.sub(lambda glyph: "-" if "-" in glyph[0] else " ", self.text)

    def _harden_printed_hyphens(self) -> None:
        """Makes a hyphen of each soft one that shows: some fonts map their minus to it too."""
        soft = [at for at, letter in enumerate(self.text) if letter == "\xad"]
        inks = zip(soft, self.inks(soft), strict=True)
        self.respell({at: "-" for at, ink in inks if ink.surface > LEAST_INK})

    def _numbered(self, indexes: Sequence[int]) -> Sequence[int]:
        """The numbers by which pdfium knows these characters."""
        return [self._numbers[index] for index in indexes] if self._numbers else indexes

    def _sample(self) -> list[int]:
        """A few characters that are no spaces, from all over the page."""
        starts = range(0, len(self.text), len(self.text) // SAMPLES + 1)
        return [match.start() for start in starts if (match := _INK.search(self.text, start))]

    def _each(self, function: Any, indexes: Sequence[int]) -> list[Any]:
        return list(map(function, repeat(self._handle), self._numbered(indexes)))

    def _matrices(self, indexes: Sequence[int], *fields: int) -> list[Column]:
        return ask(_get_matrix, self._handle, self._numbered(indexes), "f", fields)

    def unmapped(self) -> bool:
        """Whether the fonts fail to say which letters their glyphs are."""
        return len(self.lacking_a_map(self._sampled)) * 2 > len(self._sampled)

    def lacking_a_map(self, indexes: Sequence[int]) -> list[int]:
        """Those of the characters that are the code of their glyph, for want of a letter."""
        errors = zip(indexes, self._each(_lacks_map, indexes), strict=True)
        return [index for index, error in errors if error == 1]

    def respell(self, letters: Mapping[int, str]) -> None:
        """Puts one letter in the place of each of these characters."""
        self.text = "".join(map(letters.get, range(len(self.text)), self.text))

    def objects(self, indexes: Sequence[int]) -> list[int | None]:
        """The address of the page object that draws each character."""
        return self._each(_get_object, indexes)

    def is_guessed(self, index: int) -> bool:
        """Whether this is a space that the file lacks, which pdfium took a gap for."""
        return self._each(_is_generated, [index]) == [1]

    def inks(self, indexes: Sequence[int]) -> list[PageArea]:
        """The area that each character's glyph takes."""
        boxes = zip(*ask_each(_get_ink, self._handle, self._numbered(indexes), "d", 4), strict=True)
        return [moved(left, low, right, high, self.upright) for left, right, low, high in boxes]

    def at(self, x: float, y: float, reach: float) -> int:
        """The index of a character whose glyph is there; below 0 if there is none."""
        a, b, *_ = self.upright
        y += self._top
        point = a * x + b * y, b * x - a * y
        number = int(raw.FPDFText_GetCharIndexAtPos(self._text_page, *point, reach, reach))
        return bisect_right(self._numbers, number) - 1 if self._numbers else number

    def rectangles(self, start: int, end: int) -> Iterator[list[float]]:
        """The left, top, right and bottom of each run in this span, as the file measures them."""
        first, last = self._numbered([start, end - 1])
        for index in range(raw.FPDFText_CountRects(self._text_page, first, last + 1 - first)):
            sides = [ctypes.c_double() for _ in range(4)]
            raw.FPDFText_GetRect(self._text_page, index, *sides)
            yield [side.value for side in sides]

    def sizes(self, indexes: Sequence[int]) -> list[float]:
        """Each character's type size; 0 for one that runs across the rest, as in a stamp."""
        nominal = self._each(_get_size, indexes)
        return list(map(_size, repeat(self.turn), nominal, *self._matrices(indexes, 0, 1, 2, 3)))

    def bold(self, indexes: Sequence[int]) -> list[bool]:
        return list(map(_is_bold, self.fonts(indexes)))

    def fonts(self, indexes: Sequence[int]) -> list[bytes]:
        """The name of each character's font."""
        return ask_names(_get_font, self._handle, self._numbered(indexes))

    def baselines(self, indexes: Sequence[int]) -> list[float]:
        xs, ys = ask_each(_get_origin, self._handle, self._numbered(indexes), "d", 2)
        values = xs if self.turn % 2 else ys
        sign, top = (-1, 1, 1, -1)[self.turn], self._top
        return [sign * value - top for value in values]

    def lefts(self, indexes: Sequence[int]) -> Sequence[float]:
        """Where each character begins along its line."""
        return self.sides(indexes, right=False).along

    def rights(self, indexes: Sequence[int]) -> Sequence[float]:
        """Where each character ends along its line."""
        return self.sides(indexes, right=True).along

    def sides(self, indexes: Sequence[int], *, right: bool) -> Sides:
        """The left or the right side of each character."""
        # The fields of a box are its left, top, right and bottom.
        field = ((2, 1, 0, 3) if right else (0, 3, 2, 1))[self.turn]
        along, feet = ask(
            _get_box, self._handle, self._numbered(indexes), "f", (field, 3 - self.turn)
        )
        return Sides(along if self.turn < 2 else [-value for value in along], feet)


def _turn(a: float, b: float) -> int:
    """The quarter turns, anticlockwise, of a baseline that runs in this direction."""
    return (0 if a >= 0 else 2) if abs(a) >= abs(b) else (1 if b > 0 else 3)


@lru_cache(maxsize=1024)
def _size(turn: int, nominal: float, a: float, b: float, c: float, d: float) -> float:
    """The size of type that this matrix has scaled; 0 unless it runs like the page's text."""
    slanted = min(abs(a), abs(b)) > SLANT * max(abs(a), abs(b))
    size = abs(nominal * (c if turn % 2 else d))
    in_flow = _turn(a, b) == turn and not slanted and size < HUGE_TYPE
    return max(round(size, 1), 1) if in_flow else 0


@lru_cache(maxsize=256)
def _is_bold(font: bytes) -> bool:
    """Whether the font's name says bold. The weight that pdfium reports is only a guess."""
    return bool(_BOLD.search(font))
