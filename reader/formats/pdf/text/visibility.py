"""Whether text shows, settled by drawing the page with it and without it.

Nothing less will do: a fill may be clipped, a pattern dark, and only pdfium knows a layer's state.
"""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cached_property
from itertools import pairwise
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reader.formats.pdf.geometry import PageArea, around
from reader.formats.pdf.source.characters import Characters
from reader.formats.pdf.source.objects import PageObjects
from reader.formats.pdf.thresholds import (
    FAINT,
    FEWEST_STEMS,
    MOST_STEMS,
    NARROW_WORD_EDGE,
    PRINT_CONTRAST,
    SHADOW_OFFSET,
    WORD_EDGE,
)

SCALE, LONG_SIDE = 2, 3000  # of the drawings, in pixels a point and in pixels

_WORD = re.compile(r"\S+")


class Visibility:
    """Tells which of a page's texts show. A "text" is the index of a text object."""

    def __init__(self, page: Any, characters: Characters, objects: PageObjects) -> None:
        self._page, self._characters, self.objects = page, characters, objects
        self.page = characters.page

    @cached_property
    def _by_object(self) -> dict[int | None, list[int]]:
        found = defaultdict(list)
        for index, address in enumerate(
            self._characters.objects(range(len(self._characters.text)))
        ):
            found[address].append(index)
        return found

    def drawn_by(self, texts: set[int]) -> list[int]:
        """The indexes of the characters that these texts draw."""
        addresses = self.objects.addresses
        return [index for text in sorted(texts) for index in self._by_object[addresses[text]]]

    def shows(self, texts: list[int]) -> bool:
        """Whether any of these texts leaves a trace. Those outside the page are not judged."""
        area = around(map(self.objects.area, texts))
        return not area.meets(self.page) or self._compare(texts, area)(area)

    def unseen(self, texts: set[int]) -> list[int]:
        """The indexes of the characters in those words of these texts that leave no trace."""
        words = [(word, area) for word, area in self._words(texts) if area.meets(self.page)]
        if not words:
            return []
        shows = self._compare([*texts, *self._twins(texts)], around(area for _, area in words))
        return [index for word, area in words if not shows(area) for index in word]

    def over_print(self, texts: list[int]) -> list[int]:
        """Those of the texts in whose place a picture shows about as many letters."""
        areas = {text: self.objects.area(text) for text in texts}
        areas = {text: area for text, area in areas.items() if area.meets(self.page)}
        if not areas:
            return []
        frame, scale = self._frame(around(areas.values()))
        self.objects.show(self.objects.texts, False)
        width, pixels = self._draw(frame, scale)
        self.objects.show(self.objects.texts, True)

        def is_print(text: int, area: PageArea) -> bool:
            row = int(((area.top + area.bottom) / 2 - frame.top) * scale) * width
            start, end = (int((x - frame.left) * scale) for x in (area.left, area.right))
            greens = pixels[4 * (row + max(start, 0)) + 1 : 4 * (row + min(end, width)) : 4]
            letters = sum(not self._characters.text[at].isspace() for at in self.drawn_by({text}))
            return FEWEST_STEMS * letters < _stems(greens) < MOST_STEMS * letters

        return [text for text, area in areas.items() if is_print(text, area)]

    def _twins(self, texts: set[int]) -> Iterator[int]:
        """The texts drawn again in about the same place, as over a shadow or at a page's cut.

        pdfium may read only the first of two, while only the second shows.
        """
        by_size = defaultdict(list)
        for text in texts:
            by_size[_size(self.objects.area(text))].append(text)
        for text in self.objects.texts:
            alike = by_size.get(_size(self.objects.area(text)), ())
            if text not in texts and any(self._repeats(text, first) for first in alike):
                yield text

    def _repeats(self, text: int, first: int) -> bool:
        """Whether a text stands where the `first` does, and has its words or was not read."""
        objects = self.objects
        across, down = (abs(side[text] - side[first]) for side in (objects.lefts, objects.tops))
        if max(across, down) > SHADOW_OFFSET:
            return False
        return self._wording(text) in ("", self._wording(first))

    def _wording(self, text: int) -> str:
        return "".join([self._characters.text[index] for index in self.drawn_by({text})])

    def _words(self, texts: set[int]) -> Iterator[tuple[list[int], PageArea]]:
        """Each word of these texts: the indexes of its characters, and the area of its ink."""
        for text in texts:
            indexes = self.drawn_by({text})
            inks = self._characters.inks(indexes)
            for word in _WORD.finditer(self._wording(text)):
                yield indexes[word.start() : word.end()], around(inks[word.start() : word.end()])

    def _compare(self, texts: list[int], within: PageArea) -> Callable[[PageArea], bool]:
        """A function that tells, of an area `within` this one, whether the texts leave a trace."""
        frame, scale = self._frame(within)
        left, top = frame.left, frame.top
        # Other text is left out of both: white letters leave a trace in the black ones they cross.
        self.objects.show(self.objects.texts, False)
        width, without = self._draw(frame, scale)
        self.objects.show(texts, True)
        _, shown = self._draw(frame, scale)
        self.objects.show(self.objects.texts, True)

        def shows(area: PageArea) -> bool:
            # The middle of a word: its ends and its tails may stick out from under a cover.
            high, wide = area.bottom - area.top, area.right - area.left
            inset = min(WORD_EDGE * high, NARROW_WORD_EDGE * wide)
            x0, x1 = (int((x - left) * scale) for x in (area.left + inset, area.right - inset))
            y0, y1 = (int((y - top) * scale) for y in (area.top + inset, area.bottom - inset))
            for y in range(max(y0, 0), y1 + 1):
                row = slice(4 * (y * width + max(x0, 0)), 4 * (y * width + min(x1 + 1, width)))
                a, b = shown[row], without[row]
                if a != b and max(map(abs, map(operator.sub, a, b))) >= FAINT:
                    return True
            return False

        return shows

    def _frame(self, area: PageArea) -> tuple[PageArea, float]:
        """The part of the page to draw for this area, and at how many pixels a point."""
        page = self.page
        left, top = max(area.left, page.left) - 1, max(area.top, page.top) - 1
        right, bottom = min(area.right, page.right) + 1, min(area.bottom, page.bottom) + 1
        scale = min(SCALE, LONG_SIDE / max(right - left, bottom - top))
        return PageArea(left, top, right, bottom), scale

    def _draw(self, frame: PageArea, scale: float) -> tuple[int, bytes]:
        """An image of this frame of the page: its width, and its pixels of four bytes each."""
        page, whole = self._page, self.page
        width = int((frame.right - frame.left) * scale) + 1
        height = int((frame.bottom - frame.top) * scale) + 1
        with closing(pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRx)) as bitmap:
            raw.FPDFBitmap_FillRect(bitmap.raw, 0, 0, width, height, 0xFFFFFFFF)
            raw.FPDF_RenderPageBitmap(
                bitmap.raw,
                page,
                round((whole.left - frame.left) * scale),
                round(-frame.top * scale),
                round((whole.right - whole.left) * scale),
                round(whole.bottom * scale),
                (self._characters.turn - raw.FPDFPage_GetRotation(page)) % 4,
                raw.FPDF_ANNOT,
            )
            return width, bytes(bitmap.buffer)


def _size(area: PageArea) -> tuple[float, float]:
    return round(area.right - area.left, 1), round(area.bottom - area.top, 1)


def _stems(shades: bytes) -> int:
    """How many dark strokes a row of pixels crosses."""
    paper = max(shades, default=0)
    dark = [paper - shade > PRINT_CONTRAST for shade in shades]
    return sum(now and not before for before, now in pairwise([False, *dark]))
