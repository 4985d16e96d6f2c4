"""What a page draws, in the order of drawing, with the contents of its form objects in place.

Some programs draw each letter as an object of its own. So whatever is asked of every text is asked
for all of them at once, and nothing else is done for each.
"""

import ctypes
import math
import operator
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import compress, count, repeat
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from reader.formats.pdf.geometry import Matrix, PageArea, moved, then
from reader.formats.pdf.source.calls import Column, ask, ask_each, handles, unchecked
from reader.formats.pdf.source.clips import clip_rectangles
from reader.formats.pdf.thresholds import FADED

NOT_TEXT = -1  # in place of a text's render mode

Rgba = tuple[int, int, int, int]  # red, green, blue and opacity, up to 255
WHITE = (255, 255, 255, 255)

_count = unchecked(raw.FPDFPage_CountObjects)
_of_page = unchecked(raw.FPDFPage_GetObject, ctypes.c_void_p)
_of_form = unchecked(raw.FPDFFormObj_GetObject, ctypes.c_void_p)
_get_type = unchecked(raw.FPDFPageObj_GetType)
_get_mode = unchecked(raw.FPDFTextObj_GetTextRenderMode)
_get_bounds = unchecked(raw.FPDFPageObj_GetBounds)
_get_colour = unchecked(raw.FPDFPageObj_GetFillColor)
_get_matrix = unchecked(raw.FPDFPageObj_GetMatrix)
_get_pen = unchecked(raw.FPDFPageObj_GetStrokeWidth)
_get_size = unchecked(raw.FPDFTextObj_GetFontSize)
_count_inside = unchecked(raw.FPDFFormObj_CountObjects)
_count_marks = unchecked(raw.FPDFPageObj_CountMarks)
_get_mark = unchecked(raw.FPDFPageObj_GetMark, ctypes.c_void_p)
_get_name = unchecked(raw.FPDFPageObjMark_GetName)
_set_active = unchecked(raw.FPDFPageObj_SetIsActive)
_is_transparent = unchecked(raw.FPDFPageObj_HasTransparency)

_LAYER = "OC\0".encode("utf-16-le")


class _Siblings(NamedTuple):
    """The objects that a page or one form holds itself."""

    addresses: list[int]
    handles: list[Any]
    modes: list[int]
    matrix: Matrix  # from their coordinates to the upright page


class PageObjects:
    """A page's objects. Each is known by its index in these lists."""

    def __init__(self, page: Any, upright: Matrix) -> None:
        self.addresses: list[int] = []
        self.handles: list[Any] = []
        self.modes: list[int] = []
        self.lefts: list[float] = []
        self.tops: list[float] = []
        self.rights: list[float] = []
        self.bottoms: list[float] = []
        self._matrices: list[Matrix] = []
        self.paths: list[int] = []
        self.images: list[int] = []
        self.forms: dict[int, range] = {}  # the objects inside each
        self.cropped: dict[int, PageArea] = {}  # what `crop` left of each object that has a clip
        self._add_all(_siblings(_of_page, ctypes.byref(page.contents), _count(page), upright))
        self.texts = list(_places(operator.ne, self.modes, NOT_TEXT))

    def _add_all(self, siblings: _Siblings) -> None:
        """Adds the objects of a page or a form, each form object followed by its contents."""
        added = 0  # how many of the siblings are in the lists
        for place in _places(operator.eq, siblings.modes, NOT_TEXT):
            index = len(self.modes) + place - added
            kind = _get_type(siblings.handles[place])
            if kind == raw.FPDF_PAGEOBJ_PATH:
                self.paths.append(index)
            elif kind == raw.FPDF_PAGEOBJ_IMAGE:
                self.images.append(index)
            elif kind == raw.FPDF_PAGEOBJ_FORM:
                self._add(siblings, slice(added, place + 1))
                self._add_contents(index)
                added = place + 1
        self._add(siblings, slice(added, None))

    def _add(self, siblings: _Siblings, places: slice) -> None:
        added = siblings.handles[places]
        self.handles += added
        self.addresses += siblings.addresses[places]
        self.modes += siblings.modes[places]
        self._matrices += [siblings.matrix] * len(added)
        sides = _sides(ask_each(_get_bounds, None, added, "f", 4), siblings.matrix)
        for kept, new in zip(
            (self.lefts, self.tops, self.rights, self.bottoms), sides, strict=True
        ):
            kept += new

    def _add_contents(self, form: int) -> None:
        handle = self.handles[form]
        self._add_all(_siblings(_of_form, handle, _count_inside(handle), self.matrix(form)))
        self.forms[form] = range(form + 1, len(self.modes))

    def _handles_of(self, indexes: Iterable[int]) -> list[Any]:
        return list(map(self.handles.__getitem__, indexes))

    def texts_among(self, indexes: Iterable[int]) -> list[int]:
        return [index for index in indexes if self.modes[index] != NOT_TEXT]

    def area(self, index: int) -> PageArea:
        return PageArea(
            self.lefts[index], self.tops[index], self.rights[index], self.bottoms[index]
        )

    def matrix(self, index: int) -> Matrix:
        """The matrix from the object's coordinates to the upright page."""
        fields = ask(_get_matrix, None, [self.handles[index]], "f", range(6))
        return then([value for [value] in fields], self._matrices[index])

    @cached_property
    def _text_handles(self) -> list[Any]:
        return self._handles_of(self.texts)

    @cached_property
    def _text_channels(self) -> list[Column]:
        return ask_each(_get_colour, None, self._text_handles, "I", 4)

    def colours(self, indexes: Iterable[int]) -> list[Rgba]:
        """The fill colour of each object. It is meaningless for an image, and for a pattern."""
        channels = ask_each(_get_colour, None, self._handles_of(indexes), "I", 4)
        return list(zip(*channels, strict=True))

    def inks(self) -> set[Rgba]:
        """The colours of the texts."""
        channels = self._text_channels
        if all(channel[1:] == channel[:-1] for channel in channels):
            return set(self.colours(self.texts[:1]))
        return set(zip(*channels, strict=True))

    def texts_in(self, inks: set[Rgba]) -> Iterator[tuple[int, Rgba]]:
        """The texts that have one of these colours, each with its colour."""
        coloured = zip(self.texts, zip(*self._text_channels, strict=True), strict=True)
        return ((text, ink) for text, ink in coloured if ink in inks)

    def texts_lower_than(self, height: float) -> list[int]:
        """The texts whose ink is less high than this. Spaces have no ink."""
        low = _places(operator.lt, map(operator.sub, self.bottoms, self.tops), height)
        return self.texts_among(index for index in low if self.rights[index] > self.lefts[index])

    def sizes(self, texts: list[int]) -> list[float]:
        """The type size of these texts on the page, whichever way they run."""
        asked = self._handles_of(texts)
        [nominal] = ask(_get_size, None, asked, "f", [0])
        slants, heights = ask(_get_matrix, None, asked, "f", (2, 3))
        return list(map(_size, nominal, slants, heights, map(self._matrices.__getitem__, texts)))

    def is_opaque(self, index: int) -> bool:
        return not _is_transparent(self.handles[index])

    def faded(self) -> list[int]:
        """The texts in forms that are all but transparent as a whole."""
        if not self.forms:
            return []
        forms = zip(self.forms.values(), self.colours(self.forms), strict=True)
        faded = [inside for inside, (*_, opacity) in forms if opacity < FADED]
        return [text for inside in faded for text in self.texts_among(inside)]

    def pen_width(self, index: int) -> float:
        """How thick the object's strokes are on the page."""
        [[width]] = ask(_get_pen, None, [self.handles[index]], "f", [0])
        a, b, c, d, _, _ = self.matrix(index)
        return float(width * math.sqrt(abs(a * d - b * c)))

    @cached_property
    def clipped(self) -> set[int]:
        """The texts that lie wholly outside a rectangle that clips them."""
        windows = self._windows(self.texts, self._text_handles)
        return {text for text, window in windows if not window.meets(self.area(text))}

    def crop(self, indexes: list[int]) -> list[int]:
        """Cuts these objects' bounds to their clips, and gives those of which something is left.

        Clips are slow to read, so it does so only where they remove text, as from a pasted sheet.
        """
        if not (indexes and self.clipped):
            return indexes
        for at, window in self._windows(indexes, self._handles_of(indexes)):
            rest = self.cropped[at] = self.area(at).within(window)
            self.lefts[at], self.tops[at], self.rights[at], self.bottoms[at] = rest
        return [at for at in indexes if at not in self.cropped or self.cropped[at].surface]

    def _windows(self, indexes: list[int], asked: list[Any]) -> Iterator[tuple[int, PageArea]]:
        """Each rectangle that clips one of these objects, or cuts into a form that holds it."""
        yield from self._clips(indexes, asked)
        for form, window in self._clips(list(self.forms), self._handles_of(self.forms)):
            if not window.surrounds(self.area(form)):
                yield from zip(set(indexes).intersection(self.forms[form]), repeat(window))

    def _clips(self, indexes: list[int], asked: list[Any]) -> Iterator[tuple[int, PageArea]]:
        for place, corners in clip_rectangles(asked):
            yield indexes[place], moved(*corners, self._matrices[indexes[place]])

    def layers(self) -> list[list[int]]:
        """The texts that lie in each layer."""
        counts = list(map(_count_marks, self.handles))
        found: dict[int, list[int]] = {}
        for level in range(max(counts)):
            marked = [index for index, marks in enumerate(counts) if marks > level]
            marks = list(map(_get_mark, self._handles_of(marked), repeat(level)))
            layers = set(filter(_is_layer, set(marks)))
            for index, mark in zip(marked, marks, strict=True):
                if mark in layers:
                    texts = self.texts_among(self.forms.get(index, [index]))
                    found.setdefault(mark, []).extend(texts)
        return list(found.values())

    def show(self, indexes: list[int], shown: bool) -> None:
        """Switches these objects on or off, for when the page is next drawn."""
        for index in indexes:
            _set_active(self.handles[index], shown)


def _siblings(get: Any, owner: Any, how_many: int, matrix: Matrix) -> _Siblings:
    addresses = list(map(get, repeat(owner), range(how_many)))
    objects = list(handles(addresses))
    return _Siblings(addresses, objects, list(map(_get_mode, objects)), matrix)


def _places(compare: Callable[[Any, Any], Any], values: Iterable[Any], to: float) -> Iterator[int]:
    """The places of the values for which the comparison holds, faster than a loop finds them."""
    return compress(count(), map(compare, values, repeat(to)))


@lru_cache(maxsize=256)
def _size(nominal: float, slant: float, height: float, by: Matrix) -> float:
    """The size of type whose upright stroke has this slant and height, once it is transformed."""
    a, b, c, d, _, _ = by
    return abs(nominal * complex(slant * a + height * c, slant * b + height * d))


def _is_layer(mark: int) -> bool:
    name, length = (ctypes.c_char * len(_LAYER))(), ctypes.c_ulong()
    _get_name(ctypes.c_void_p(mark), name, ctypes.c_ulong(len(name)), ctypes.byref(length))
    return name.raw == _LAYER


def _sides(bounds: list[Column], matrix: Matrix) -> list[Column]:
    """Lefts, tops, rights and bottoms, from pdfium's lefts, bottoms, rights and tops."""
    a, b, c, d, e, f = matrix
    lefts, lows, rights, highs = bounds
    if b or c or a <= 0:  # turned or mirrored, which is rare
        areas = list(map(moved, lefts, lows, rights, highs, repeat(matrix)))
        return [[area[side] for area in areas] for side in range(4)]
    tops, bottoms = (highs, lows) if d < 0 else (lows, highs)
    return [_along(lefts, a, e), _along(tops, d, f), _along(rights, a, e), _along(bottoms, d, f)]


def _along(values: Column, scale: float, shift: float) -> Column:
    """The values of one axis, transformed. A page's own objects are mostly just flipped."""
    if (scale, shift) == (1, 0):
        return values
    if scale == -1:
        return [shift - value for value in values]
    return [scale * value + shift for value in values]
