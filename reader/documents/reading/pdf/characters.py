"""A page's characters as pdfium numbers them, and where they stand once the text is upright."""

import ctypes
import math
import re
from functools import lru_cache
from typing import Any

import pypdfium2.raw as raw

from reader.documents.reading.draft import BREAK

_BOLD = re.compile(rb"bold|black|heavy|demi|-medi(?!um)|[-,]bd|cmbx|sfbx|sfsx|ssbx", re.IGNORECASE)
_FORCE_BOLD = 1 << 18
_INK = re.compile(r"\S")


class Characters:
    """Each question costs a call into pdfium, so callers ask about a few characters of a line."""

    def __init__(self, page: Any) -> None:
        self._matrix, self._box = raw.FS_MATRIX(), raw.FS_RECTF()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._font, self._flags = ctypes.create_string_buffer(128), ctypes.c_int()
        self._load(page)
        turns = [self._turn_of(index) for index in self._sample()]
        self.turn = max(range(4), key=turns.count)
        if (rotation := page.get_rotation()) != self.turn * 90:
            # pdfium orders text as the page is displayed, and scrambles what is not upright.
            self.layer.close()
            page.set_rotation(self.turn * 90)
            self._load(page)
            page.set_rotation(rotation)
        left, bottom, right, top = page.get_bbox()
        self._top = (-top, left, bottom, -right)[self.turn]
        self.height: float = right - left if self.turn % 2 else top - bottom

    def _load(self, page: Any) -> None:
        self.layer = page.get_textpage()
        self._raw = self.layer.raw
        count = self.layer.count_chars()
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        written = raw.FPDFText_GetText(self._raw, 0, count, buffer) if count > 0 else 1
        self.text: str = bytes(buffer)[: 2 * written - 2].decode("utf-16-le", "replace")
        if len(self.text) != count:
            # The text leaves some characters out, so its offsets would drift from the indexes.
            codes = (raw.FPDFText_GetUnicode(self._raw, index) for index in range(count))
            self.text = "".join(chr(min(code, 0x10FFFF)) for code in codes).replace("\x02", BREAK)

    def _sample(self) -> list[int]:
        starts = range(0, len(self.text), len(self.text) // 7 + 1)
        return [match.start() for start in starts if (match := _INK.search(self.text, start))]

    def _turn_of(self, index: int) -> int:
        """The quarter turns, anticlockwise, of a character's baseline."""
        matrix = self._matrix
        raw.FPDFText_GetMatrix(self._raw, index, matrix)
        a, b = matrix.a, matrix.b
        return (0 if a >= 0 else 2) if abs(a) > abs(b) * 0.5 or not b else (1 if b > 0 else 3)

    def unmapped(self) -> bool:
        """Whether the fonts fail to say which letters their glyphs are."""
        errors = [raw.FPDFText_HasUnicodeMapError(self._raw, i) == 1 for i in self._sample()]
        return sum(errors) * 2 > len(errors)

    def size(self, index: int) -> float:
        """0 for a character that runs across the rest, as stamps and watermarks do."""
        if self._turn_of(index) != self.turn:
            return 0
        matrix = self._matrix
        if min(abs(matrix.a), abs(matrix.b)) > 0.3 * max(abs(matrix.a), abs(matrix.b)):
            return 0
        scale = math.fabs(matrix.c if self.turn % 2 else matrix.d)
        size: float = abs(raw.FPDFText_GetFontSize(self._raw, index)) * scale
        return max(round(size, 1), 1) if size < 1e4 else 0

    def bold(self, index: int) -> bool:
        if not 0 < raw.FPDFText_GetFontInfo(self._raw, index, self._font, 128, self._flags) <= 128:
            return False
        return _is_bold(self._font.value) or bool(self._flags.value & _FORCE_BOLD)

    def baseline(self, index: int) -> float:
        raw.FPDFText_GetCharOrigin(self._raw, index, self._x, self._y)
        return self.depth(self._x.value, self._y.value)

    def depth(self, x: float, y: float) -> float:
        """How far a point lies below the top of the upright page."""
        return (-y, x, y, -x)[self.turn] - self._top

    def left(self, index: int) -> float:
        box = self.box(index)
        turn = self.turn
        return float(box.left if not turn else (0, box.bottom, -box.right, -box.top)[turn])

    def right(self, index: int) -> float:
        box = self.box(index)
        turn = self.turn
        return float(box.right if not turn else (0, box.top, -box.left, -box.bottom)[turn])

    def box(self, index: int) -> Any:
        """In the page's own coordinates; valid until the next question."""
        raw.FPDFText_GetLooseCharBox(self._raw, index, self._box)
        return self._box


@lru_cache(maxsize=256)
def _is_bold(font: bytes) -> bool:
    """By the name: the weight that pdfium reports is a guess from the stem width."""
    return bool(_BOLD.search(font))
