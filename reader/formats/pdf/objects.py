"""What a page draws, in the order of drawing, with the contents of its form objects in place."""

import ctypes
from functools import cached_property
from itertools import compress, repeat
from typing import Any

import pypdfium2.raw as raw

from reader.formats.pdf.geometry import Area, Matrix, moved, then
from reader.formats.pdf.native import ask, ask_each, handles, unchecked

MAX_OBJECTS = 200_000  # the rest of a page is taken to be in sight
FADED = 40  # of 255
NOT_TEXT = -1  # in place of a text's render mode

Colour = tuple[int, int, int, int]  # red, green, blue and opacity, up to 255
WHITE, BLACK = (255, 255, 255, 255), (0, 0, 0, 255)

_count = unchecked(raw.FPDFPage_CountObjects)
_of_page = unchecked(raw.FPDFPage_GetObject, ctypes.c_void_p)
_of_form = unchecked(raw.FPDFFormObj_GetObject, ctypes.c_void_p)
_get_type = unchecked(raw.FPDFPageObj_GetType)
_get_mode = unchecked(raw.FPDFTextObj_GetTextRenderMode)
_get_bounds = unchecked(raw.FPDFPageObj_GetBounds)
_get_colour = unchecked(raw.FPDFPageObj_GetFillColor)
_get_matrix = unchecked(raw.FPDFPageObj_GetMatrix)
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


class Objects:
    """An object is known by its index in these lists, which a page fills at little cost."""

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
        self._matrices: list[Matrix] = []
        count = _count(page)
        self._add(_of_page, ctypes.byref(page.contents), count, upright)
        self.texts = list(compress(range(len(self.modes)), map(NOT_TEXT.__ne__, self.modes)))

    def _add(self, get: Any, owner: Any, count: int, matrix: Matrix) -> None:
        addresses = list(map(get, repeat(owner), range(min(count, MAX_OBJECTS - len(self.modes)))))
        own = handles(addresses)
        modes = list(map(_get_mode, own))
        others = list(compress(range(len(own)), map(NOT_TEXT.__eq__, modes)))
        types = list(map(_get_type, map(own.__getitem__, others)))
        sides = _sides(ask_each(_get_bounds, None, own, "f", 4), matrix)
        lists: list[list[Any]] = [self.addresses, self.handles, self.modes]
        lists += [self.lefts, self.tops, self.rights, self.bottoms]
        start = 0

        def take(end: int) -> None:
            for kept, new in zip(lists, (addresses, own, modes, *sides), strict=True):
                kept += new[start:end]
            self._matrices += [matrix] * (end - start)

        for index, kind in zip(others, types, strict=True):
            if kind == raw.FPDF_PAGEOBJ_PATH:
                self.paths.append(len(self.modes) + index - start)
            elif kind == raw.FPDF_PAGEOBJ_IMAGE:
                self.images.append(len(self.modes) + index - start)
            elif kind == raw.FPDF_PAGEOBJ_FORM:
                take(index + 1)
                start, first, form = index + 1, len(self.modes), own[index]
                self._add(_of_form, form, _count_inside(form), self.matrix(first - 1))
                self.forms.append((form, range(first, len(self.modes))))
        take(len(own))

    def area(self, index: int) -> Area:
        return Area(self.lefts[index], self.tops[index], self.rights[index], self.bottoms[index])

    def matrix(self, index: int) -> Matrix:
        """From the object's own coordinates to the upright page."""
        own = ask(_get_matrix, None, [self.handles[index]], "f", range(6))
        return then([value for [value] in own], self._matrices[index])

    @cached_property
    def colours(self) -> list[Colour]:
        """Meaningless for an image, and for what is filled with a pattern."""
        return list(zip(*ask_each(_get_colour, None, self.handles, "I", 4), strict=True))

    def sizes(self, texts: list[int]) -> list[float]:
        own = [self.handles[index] for index in texts]
        [nominal] = ask(_get_size, None, own, "f", [0])
        slants, heights = ask(_get_matrix, None, own, "f", (2, 3))
        return [
            abs(size * complex(c * m[0] + d * m[2], c * m[1] + d * m[3]))
            for size, c, d, m in zip(
                nominal, slants, heights, map(self._matrices.__getitem__, texts), strict=True
            )
        ]

    def is_opaque(self, index: int) -> bool:
        return not _is_transparent(self.handles[index])

    def faded(self) -> list[int]:
        """The texts in forms that are all but transparent as a whole."""
        opacities = ask_each(_get_colour, None, [form for form, _ in self.forms], "I", 4)[3]
        faded = compress(self.forms, [opacity < FADED for opacity in opacities])
        return [index for _, inside in faded for index in inside if self.modes[index] != NOT_TEXT]

    def clipped(self) -> list[int]:
        """The texts that lie wholly outside the last rectangle that clips them."""
        clips = handles(map(_get_clip, map(self.handles.__getitem__, self.texts)))
        counts = list(map(_count_clips, clips))
        if max(counts) < 1:  # pdfium forgets a clip that cuts nothing off
            return []
        own = [
            (text, clip, count - 1)
            for text, clip, count in zip(self.texts, clips, counts, strict=True)
            if count > 0 and _count_corners(clip, count - 1) == 5
        ]
        corners = (handles([_get_corner(*each[1:], at) for each in own]) for at in (0, 2))
        sides = [side for corner in corners for side in ask_each(_get_point, None, corner, "f", 2)]
        return [
            text
            for (text, _, _), left, top, right, bottom in zip(own, *sides, strict=True)
            if not moved(left, top, right, bottom, self._matrices[text]).meets(self.area(text))
        ]

    def layers(self) -> list[list[int]]:
        """The texts that lie in each layer."""
        counts = list(map(_count_marks, self.handles))
        found: dict[int, list[int]] = {}
        inside = {id(form): own for form, own in self.forms}
        for level in range(max(counts)):
            marked = [index for index, count in enumerate(counts) if count > level]
            marks = list(map(_get_mark, map(self.handles.__getitem__, marked), repeat(level)))
            layers = set(filter(_is_layer, set(marks)))
            for index, mark in compress(
                zip(marked, marks, strict=True), map(layers.__contains__, marks)
            ):
                own = inside.get(id(self.handles[index]), (index,))
                found.setdefault(mark, []).extend(i for i in own if self.modes[i] != NOT_TEXT)
        return list(found.values())

    def show(self, indexes: list[int], shown: bool) -> None:
        for index in indexes:
            _set_active(self.handles[index], shown)


def _is_layer(mark: int) -> bool:
    name, length = (ctypes.c_char * len(_LAYER))(), ctypes.c_ulong()
    _get_name(ctypes.c_void_p(mark), name, ctypes.c_ulong(len(name)), ctypes.byref(length))
    return name.raw == _LAYER


def _sides(bounds: list[list[float]], matrix: Matrix) -> list[list[float]]:
    """Lefts, tops, rights and bottoms, from pdfium's lefts, bottoms, rights and tops."""
    a, b, c, d, e, f = matrix
    lefts, lows, rights, highs = bounds
    if b == c == 0 and a > 0:
        xs = [side if (a, e) == (1, 0) else [a * x + e for x in side] for side in (lefts, rights)]
        tops, bottoms = ([d * y + f for y in side] for side in (highs, lows)[:: 1 if d < 0 else -1])
        return [xs[0], tops, xs[1], bottoms]
    areas = list(map(moved, lefts, lows, rights, highs, repeat(matrix)))
    return [[area[side] for area in areas] for side in range(4)]
