"""A page's characters as pdfium numbers them, and where they stand once the text is upright.

A checked call into pdfium costs several times the work behind it, and a page needs hundreds. So
each question is put for many characters at once, to unchecked functions that fill one buffer.
"""

import ctypes
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any

import pypdfium2.raw as raw

from reader.pages.draft import BREAK

AT_ONCE = 512
SLOT = 96  # bytes for one answer; the longest is a font's name

_BOLD = re.compile(rb"bold|black|heavy|demi|-medi(?!um)|[-,]bd|cmbx|sfbx|sfsx|ssbx", re.IGNORECASE)
_INK = re.compile(r"\S")


def _unchecked(function: Any, result: Any = ctypes.c_int) -> Any:
    bare: Any = ctypes.cast(function, ctypes.PYFUNCTYPE(result))
    bare.argtypes = None
    return bare


_get_box = _unchecked(raw.FPDFText_GetLooseCharBox)
_get_matrix = _unchecked(raw.FPDFText_GetMatrix)
_get_origin = _unchecked(raw.FPDFText_GetCharOrigin)
_get_size = _unchecked(raw.FPDFText_GetFontSize, ctypes.c_double)
_get_font = _unchecked(raw.FPDFText_GetFontInfo)
_get_code = _unchecked(raw.FPDFText_GetUnicode, ctypes.c_uint)

# A worker runs one task at a time, so one buffer serves.
_answers = ctypes.create_string_buffer(AT_ONCE * SLOT)
_bytes = memoryview(_answers).cast("B")
_floats, _doubles = _bytes.cast("f"), _bytes.cast("d")
_slots = [ctypes.byref(_answers, SLOT * n) for n in range(AT_ONCE)]
_second_slots = [ctypes.byref(_answers, SLOT * n + 8) for n in range(AT_ONCE)]


class Characters:
    def __init__(self, page: Any) -> None:
        self._load(page)
        turns = [_turn(a, b) for a, b in zip(*self._matrices(self._sample(), 0, 1), strict=True)]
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
        self._handle = repeat(ctypes.byref(self.layer.raw.contents))
        count = self.layer.count_chars()
        buffer = ctypes.create_string_buffer(-(-(4 * count + 2) // 2**14) * 2**14)
        target = ctypes.cast(buffer, ctypes.POINTER(ctypes.c_ushort))
        written = raw.FPDFText_GetText(self.layer.raw, 0, count, target) if count > 0 else 0
        self.text: str = buffer.raw[: 2 * max(written - 1, 0)].decode("utf-16-le", "replace")
        if len(self.text) != count:
            # The text leaves some characters out, so its offsets would drift from the indexes.
            codes = map(min, map(_get_code, self._handle, range(count)), repeat(0x10FFFF))
            self.text = "".join(map(chr, codes)).replace("\x02", BREAK)

    def _sample(self) -> list[int]:
        starts = range(0, len(self.text), len(self.text) // 7 + 1)
        return [match.start() for start in starts if (match := _INK.search(self.text, start))]

    def _ask(
        self, function: Any, indexes: Sequence[int], fields: Sequence[int], *, point: bool = False
    ) -> list[list[float]]:
        """For each field of the answer, its value for each character."""
        view: Any = _doubles if point else _floats
        step = SLOT // view.itemsize
        slots = (_slots, _second_slots) if point else (_slots,)
        end = len(list(map(function, self._handle, indexes, *slots))) * step
        columns = [view[field:end:step].tolist() for field in fields]
        for start in range(AT_ONCE, len(indexes), AT_ONCE):
            more = self._ask(function, indexes[start : start + AT_ONCE], fields, point=point)
            for column, values in zip(columns, more, strict=True):
                column += values
        return columns

    def _matrices(self, indexes: Sequence[int], *fields: int) -> list[list[float]]:
        return self._ask(_get_matrix, indexes, fields)

    def unmapped(self) -> bool:
        """Whether the fonts fail to say which letters their glyphs are."""
        errors = [raw.FPDFText_HasUnicodeMapError(self.layer.raw, i) == 1 for i in self._sample()]
        return sum(errors) * 2 > len(errors)

    def sizes(self, indexes: Sequence[int]) -> list[float]:
        """0 for a character that runs across the rest, as stamps and watermarks do."""
        nominal = map(_get_size, self._handle, indexes)
        return list(map(_size, repeat(self.turn), nominal, *self._matrices(indexes, 0, 1, 2, 3)))

    def bold(self, indexes: Sequence[int]) -> list[bool]:
        found = []
        for start in range(0, len(indexes), AT_ONCE):
            some = indexes[start : start + AT_ONCE]
            lengths = list(map(_get_font, self._handle, some, _slots, repeat(SLOT), repeat(None)))
            names = bytes(_bytes[: len(some) * SLOT])
            found += [
                length <= SLOT and _is_bold(names[at : at + length])
                for at, length in zip(range(0, len(names), SLOT), lengths, strict=True)
            ]
        return found

    def baselines(self, indexes: Sequence[int]) -> list[float]:
        [values] = self._ask(_get_origin, indexes, [1 - self.turn % 2], point=True)
        sign, top = (-1, 1, 1, -1)[self.turn], self._top
        return [sign * value - top for value in values]

    def depth(self, x: float, y: float) -> float:
        """How far a point lies below the top of the upright page."""
        return float((-y, x, y, -x)[self.turn] - self._top)

    def sides(self, indexes: Sequence[int], *, right: bool) -> tuple[list[float], list[float]]:
        """Where each character begins or ends along its line, and its place across the lines."""
        # The fields of a box are its left, top, right and bottom.
        field = ((2, 1, 0, 3) if right else (0, 3, 2, 1))[self.turn]
        along, across = self._ask(_get_box, indexes, (field, (3, 2, 1, 0)[self.turn]))
        return along if self.turn < 2 else [-value for value in along], across


def _turn(a: float, b: float) -> int:
    """The quarter turns, anticlockwise, of a baseline that runs in this direction."""
    return (0 if a >= 0 else 2) if abs(a) >= abs(b) else (1 if b > 0 else 3)


@lru_cache(maxsize=1024)
def _size(turn: int, nominal: float, a: float, b: float, c: float, d: float) -> float:
    slanted = min(abs(a), abs(b)) > 0.3 * max(abs(a), abs(b))
    size = abs(nominal * (c if turn % 2 else d))
    return max(round(size, 1), 1) if _turn(a, b) == turn and not slanted and size < 1e4 else 0


@lru_cache(maxsize=256)
def _is_bold(font: bytes) -> bool:
    """By the name: the weight that pdfium reports is a guess from the stem width."""
    return bool(_BOLD.search(font))
