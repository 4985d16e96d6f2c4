"""What a page draws, in the order of drawing, with the contents of its form objects in place."""

import ctypes
import math
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import compress, repeat
from typing import Any

import pypdfium2.raw as raw

from reader.formats.pdf.geometry import Matrix, PageArea, moved, then
from reader.formats.pdf.source.calls import ask, ask_each, handles, unchecked
from reader.formats.pdf.thresholds import FADED

RECTANGLE = 5  # segments in its path: a move and four lines
NOT_TEXT = -1  # in place of a text's render mode

Rgba = tuple[int, int, int, int]  # red, green, blue and opacity, up to 255
WHITE, BLACK = (255, 255, 255, 255), (0, 0, 0, 255)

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
_get_clip = unchecked(raw.FPDFPageObj_GetClipPath, ctypes.c_void_p)
_count_clips = unchecked(raw.FPDFClipPath_CountPaths)
_count_corners = unchecked(raw.FPDFClipPath_CountPathSegments)
_get_corner = unchecked(raw.FPDFClipPath_GetPathSegment, ctypes.c_void_p)
_get_point = unchecked(raw.FPDFPathSegment_GetPoint)
_set_active = unchecked(raw.FPDFPageObj_SetIsActive)
_is_transparent = unchecked(raw.FPDFPageObj_HasTransparency)

_LAYER = "OC\0".encode("utf-16-le")


class PageObjects:
    """A page's objects. Each is known by its index in these lists, which are cheap to fill."""

    def __init__(self, page: Any, upright: Matrix) -> None:
        self.addresses: list[int] = []
        self.handles: list[Any] = []
        self.modes: list[int] = []
        self.lefts: list[float] = []
        self.tops: list[float] = []
        self.rights: list[float] = []
        self.bottoms: list[float] = []
        self.paths: list[int] = []
        self.images: list[int] = []
        self.forms: list[tuple[Any, range]] = []  # each with the objects inside it
        self.cropped: dict[int, PageArea] = {}  # what `crop` left of each object that has a clip
        self._matrices: list[Matrix] = []
        count = _count(page)
        self._add(_of_page, ctypes.byref(page.contents), count, upright)
        self._is_text = [mode != NOT_TEXT for mode in self.modes]
        self.texts = list(compress(range(len(self.modes)), self._is_text))

    def _add(self, get: Any, owner: Any, count: int, matrix: Matrix) -> None:
        """Adds the objects of a page or a form, each form object followed by its contents."""
        addresses = list(map(get, repeat(owner), range(count)))
        added = handles(addresses)
        modes = list(map(_get_mode, added))
        others = [index for index, mode in enumerate(modes) if mode == NOT_TEXT]
        types = list(map(_get_type, map(added.__getitem__, others)))
        sides = _sides(ask_each(_get_bounds, None, added, "f", 4), matrix)
        lists: list[list[Any]] = [self.addresses, self.handles, self.modes]
        lists += [self.lefts, self.tops, self.rights, self.bottoms]
        start = 0  # the first of these objects that is not yet in the lists

        def take(end: int) -> None:
            for kept, new in zip(lists, (addresses, added, modes, *sides), strict=True):
                kept += new[start:end]
            self._matrices += [matrix] * (end - start)

        for index, kind in zip(others, types, strict=True):
            if kind == raw.FPDF_PAGEOBJ_PATH:
                self.paths.append(len(self.modes) + index - start)
            elif kind == raw.FPDF_PAGEOBJ_IMAGE:
                self.images.append(len(self.modes) + index - start)
            elif kind == raw.FPDF_PAGEOBJ_FORM:
                take(index + 1)
                start, first, form = index + 1, len(self.modes), added[index]
                self._add(_of_form, form, _count_inside(form), self.matrix(first - 1))
                self.forms.append((form, range(first, len(self.modes))))
        take(len(added))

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
    def _channels(self) -> list[list[int]]:
        return ask_each(_get_colour, None, self.handles, "I", 4)

    def colour(self, index: int) -> Rgba:
        """The object's fill colour. It is meaningless for an image, and for a pattern."""
        reds, greens, blues, opacities = self._channels
        return reds[index], greens[index], blues[index], opacities[index]

    def inks(self) -> set[Rgba]:
        """The colours of the texts."""
        return set(compress(zip(*self._channels, strict=True), self._is_text))

    def texts_in(self, inks: set[Rgba]) -> list[int]:
        """The texts that have one of these colours."""
        coloured = map(inks.__contains__, zip(*self._channels, strict=True))
        return self.texts_among(compress(range(len(self.modes)), coloured))

    def sizes(self, texts: list[int]) -> list[float]:
        """The type size of these texts on the page, whichever way they run."""
        asked = [self.handles[index] for index in texts]
        [nominal] = ask(_get_size, None, asked, "f", [0])
        slants, heights = ask(_get_matrix, None, asked, "f", (2, 3))
        return list(map(_size, nominal, slants, heights, map(self._matrices.__getitem__, texts)))

    def is_opaque(self, index: int) -> bool:
        return not _is_transparent(self.handles[index])

    def faded(self) -> list[int]:
        """The texts in forms that are all but transparent as a whole."""
        *_, opacities = ask_each(_get_colour, None, [form for form, _ in self.forms], "I", 4)
        faded = compress(self.forms, [opacity < FADED for opacity in opacities])
        return [text for _, inside in faded for text in self.texts_among(inside)]

    def pen_width(self, index: int) -> float:
        """How thick the object's strokes are on the page."""
        [[width]] = ask(_get_pen, None, [self.handles[index]], "f", [0])
        a, b, c, d, _, _ = self.matrix(index)
        return float(width * math.sqrt(abs(a * d - b * c)))

    @cached_property
    def clipped(self) -> set[int]:
        """The texts that lie wholly outside a rectangle that clips them."""
        return {text for text, clip in self._windows(self.texts) if not clip.meets(self.area(text))}

    def crop(self, indexes: list[int]) -> list[int]:
        """Cuts these objects' bounds to their clips, and gives those of which something is left.

        Clips are slow to read, so it does so only where they remove text, as from a pasted sheet.
        """
        if not (indexes and self.clipped):
            return indexes
        for at, clip in self._windows(indexes):
            left, top, right, bottom = self.cropped[at] = self.area(at).within(clip)
            self.lefts[at], self.tops[at], self.rights[at], self.bottoms[at] = (
                left,
                top,
                right,
                bottom,
            )
        return [at for at in indexes if at not in self.cropped or self.cropped[at].surface]

    def _windows(self, indexes: list[int]) -> Iterator[tuple[int, PageArea]]:
        """Each rectangle that clips one of these objects, or a form that holds it."""
        yield from self._clips(indexes)
        contents = {inside.start - 1: inside for _, inside in self.forms}  # by their form's index
        asked = set(indexes) if contents else set()
        for form, clip in self._clips(list(contents)):
            yield from zip(asked.intersection(contents[form]), repeat(clip))

    def _clips(self, indexes: list[int]) -> Iterator[tuple[int, PageArea]]:
        """Each rectangle that clips one of these objects. pdfium forgets one that cuts nothing."""
        clips = handles(map(_get_clip, map(self.handles.__getitem__, indexes)))
        counts = list(map(_count_clips, clips))
        clipped = list(compress(zip(indexes, clips, counts, strict=True), map((0).__lt__, counts)))
        for level in range(max((count for _, _, count in clipped), default=0)):
            paths = {
                index: (clip, level)
                for index, clip, count in clipped
                if count > level and _count_corners(clip, level) == RECTANGLE
            }
            opposite = _corners(paths.values(), 0) + _corners(paths.values(), 2)
            for index, left, top, right, bottom in zip(paths, *opposite, strict=True):
                yield index, moved(left, top, right, bottom, self._matrices[index])

    def layers(self) -> list[list[int]]:
        """The texts that lie in each layer."""
        counts = list(map(_count_marks, self.handles))
        found: dict[int, list[int]] = {}
        inside = {id(form): contents for form, contents in self.forms}
        for level in range(max(counts)):
            marked = [index for index, count in enumerate(counts) if count > level]
            marks = list(map(_get_mark, map(self.handles.__getitem__, marked), repeat(level)))
            layers = set(filter(_is_layer, set(marks)))
            for index, mark in compress(
                zip(marked, marks, strict=True), map(layers.__contains__, marks)
            ):
                contents = inside.get(id(self.handles[index]), (index,))
                found.setdefault(mark, []).extend(self.texts_among(contents))
        return list(found.values())

    def show(self, indexes: list[int], shown: bool) -> None:
        """Switches these objects on or off, for when the page is next drawn."""
        for index in indexes:
            _set_active(self.handles[index], shown)


@lru_cache(maxsize=256)
def _size(nominal: float, slant: float, height: float, by: Matrix) -> float:
    """The size of type whose upright stroke has this slant and height, once it is transformed."""
    a, b, c, d, _, _ = by
    return abs(nominal * complex(slant * a + height * c, slant * b + height * d))


def _corners(paths: Iterable[tuple[Any, int]], corner: int) -> list[list[float]]:
    """The xs and the ys of one corner of each path, given as a clip and its place in that."""
    segments = handles([_get_corner(clip, path, corner) for clip, path in paths])
    return ask_each(_get_point, None, segments, "f", 2)


def _is_layer(mark: int) -> bool:
    name, length = (ctypes.c_char * len(_LAYER))(), ctypes.c_ulong()
    _get_name(ctypes.c_void_p(mark), name, ctypes.c_ulong(len(name)), ctypes.byref(length))
    return name.raw == _LAYER


def _sides(bounds: list[list[float]], matrix: Matrix) -> list[list[float]]:
    """Lefts, tops, rights and bottoms, from pdfium's lefts, bottoms, rights and tops."""
    a, b, c, d, e, f = matrix
    lefts, lows, rights, highs = bounds
    if b or c or a <= 0:  # turned or mirrored, which is rare
        areas = list(map(moved, lefts, lows, rights, highs, repeat(matrix)))
        return [[area[side] for area in areas] for side in range(4)]
    if (a, e) != (1, 0):
        lefts, rights = [a * x + e for x in lefts], [a * x + e for x in rights]
    tops, bottoms = (highs, lows) if d < 0 else (lows, highs)
    return [lefts, [d * y + f for y in tops], rights, [d * y + f for y in bottoms]]
