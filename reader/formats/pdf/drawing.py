"""What a page shows beside its text: ruling lines, filled areas, and pictures."""

import ctypes
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise, repeat

import pypdfium2.raw as raw

from reader.formats.pdf.geometry import Area, Rule, around, clusters
from reader.formats.pdf.native import ask_each, handles, unchecked
from reader.formats.pdf.objects import WHITE, Objects
from reader.pages.draft import Line

THIN = 3.2  # points: an area that is no thicker is a line
PALE = 150  # of 255, in each of red, green and blue
SNAP = 1.6  # lines that lie no further apart are one
MAX_SEGMENTS = 6_000  # read on one page; paths beyond that are taken for parts of a picture
LEAST_PICTURE = 0.02  # of the page
MARGIN = 0.16  # of the page's height: a picture within it is a letterhead

_get_mode = unchecked(raw.FPDFPath_GetDrawMode)
_count_segments = unchecked(raw.FPDFPath_CountSegments)
_get_segment = unchecked(raw.FPDFPath_GetPathSegment, ctypes.c_void_p)
_get_point = unchecked(raw.FPDFPathSegment_GetPoint)
_get_kind = unchecked(raw.FPDFPathSegment_GetType)

Point = tuple[float, float]


class Drawing:
    def __init__(self, objects: Objects, page: Area) -> None:
        self._objects, self._page = objects, page
        self.strokes: list[Rule] = []  # across the page, as they are drawn
        self._down: list[Rule] = []
        self.fills: list[tuple[int, Area]] = []  # with the index of the object
        self.images: list[tuple[int, Area]] = []
        self.shapes: list[tuple[int, Area]] = []  # curved or slanted
        self.segments = 0
        self._straight: dict[float, bool] = {}
        for index in objects.images:
            if not self._add_thin(*(area := objects.area(index))):
                self.images.append((index, area))
        if not objects.paths:
            return
        lefts, tops, rights, bottoms = objects.lefts, objects.tops, objects.rights, objects.bottoms
        own = [objects.handles[index] for index in objects.paths]
        thin = []
        for index, filled, stroked in zip(
            objects.paths, *ask_each(_get_mode, None, own, "I", 2), strict=True
        ):
            thickness = min(bottoms[index] - tops[index], rights[index] - lefts[index])
            # pdfium's bounds of a stroke with a sharp corner may reach far off the page.
            if thickness <= THIN and not (
                stroked and (tops[index] < 0 or bottoms[index] > page.bottom)
            ):
                thin.append((index, stroked))
            else:
                self._add_path(index, filled, stroked)
        # A sliver in the colour of the page or of a shaded row is a narrow cell, not a line.
        colours = objects.colours
        tints = {colours[index] for index, _ in self.fills}
        pale = {tint for tint in tints if min(tint[:3]) > PALE}
        pale = pale | {WHITE} if pale == tints else pale - {WHITE}
        for index, stroked in thin:
            if stroked or colours[index] not in pale:
                self._add_thin(lefts[index], tops[index], rights[index], bottoms[index])

    def _add_thin(self, left: float, top: float, right: float, bottom: float) -> bool:
        if bottom - top <= THIN:
            if right - left > bottom - top:
                self.strokes.append(Rule((top + bottom) / 2, left, right))
        elif right - left <= THIN:
            self._down.append(Rule((left + right) / 2, top, bottom))
        else:
            return False
        return True

    def _add_path(self, index: int, filled: int, stroked: int) -> None:
        area, count = self._objects.area(index), _count_segments(self._objects.handles[index])
        if count == 5 and not stroked:  # as good as always a rectangle
            self.fills.append((index, area))
            return
        width, height = area.right - area.left, area.bottom - area.top
        if count == 2 and self._is_straight(index, min(width, height)):
            inset = min(width, height) / 2 - 0.5
            self._add_thin(area[0] + inset, area[1] + inset, area[2] - inset, area[3] - inset)
            return
        self.segments += count
        if self.segments > MAX_SEGMENTS:
            self.shapes.append((index, area))
            return
        for points in self._outlines(index, count, closed=bool(filled)):
            across, down, slanted = _straight(points)
            xs, ys = zip(*points, strict=True)
            area = Area(min(xs), min(ys), max(xs), max(ys))
            if self._add_thin(*area):
                continue
            # A box may have round corners.
            if slanted > 0.3 * sum(rule.end - rule.start for rule in across + down):
                # A chart has several shapes, or one open line.
                self.shapes += [(index, area)] * (1 + (len(points) > 4 and points[0] != points[-1]))
                continue
            if filled:
                self.fills.append((index, area))
            if stroked:
                self.strokes += across
                self._down += down

    def _is_straight(self, index: int, thickness: float) -> bool:
        """Of a single stroke. Those that are as thick as one that was measured are like it."""
        if (key := round(thickness, 2)) not in self._straight:
            self._straight[key] = not any(
                _straight(p)[2] for p in self._outlines(index, 2, closed=False)
            )
        return self._straight[key] and thickness < 8

    def _outlines(self, index: int, count: int, *, closed: bool) -> Iterator[list[Point]]:
        segments = handles(map(_get_segment, repeat(self._objects.handles[index]), range(count)))
        a, b, c, d, e, f = self._objects.matrix(index)
        places = zip(*ask_each(_get_point, None, segments, "f", 2), strict=True)
        points = [(a * x + c * y + e, b * x + d * y + f) for x, y in places]
        kinds = enumerate(map(_get_kind, segments))
        starts = [at for at, kind in kinds if kind == raw.FPDF_SEGMENT_MOVETO]
        for start, end in pairwise([*starts, count]):
            yield points[start:end] + [points[start]] * closed

    @cached_property
    def across(self) -> list[Rule]:
        return joined(self.strokes)

    @cached_property
    def down(self) -> list[Rule]:
        return joined(self._down)

    @cached_property
    def edges(self) -> list[Rule]:
        """The lines across the page, and where its background changes colour."""
        tints = defaultdict(list)
        for index, area in self.fills:
            tints[self._objects.colours[index]].append(area)
        edges = list(self.across)
        for colour, areas in tints.items():
            if min(colour[:3]) < 253:
                edges += _outer_edges(areas)
        return joined(edges)

    def covered(self) -> float:
        """The share of the page that pictures take; all of it if letters may be drawn as shapes."""
        if self.segments > 1000 or len(self._objects.paths) > 100:
            return 1
        return sum(self._objects.area(i).surface for i in self._objects.images) / self._page.surface

    @cached_property
    def charts(self) -> list[Area]:
        page = self._page
        shapes = [area for _, area in self.shapes[:1500] if area.surface < 0.6 * page.surface]
        found = clusters([*shapes, *self._bars()], 45)
        return [area for area, count in found if count > 1 and _is_large(area, page)]

    def _bars(self) -> Iterator[Area]:
        """Rectangles of one thickness that start level and end apart, with space between them."""
        alike = defaultdict(list)
        areas = [area for _, area in self.fills] if len(self.fills) > 2 else []
        level = Counter([(round(area.top), round(area.bottom)) for area in areas])
        for area in areas:
            alike[0, round(area.bottom), round(area.right - area.left)].append(area)
            if level[round(area.top), round(area.bottom)] == 1:  # else a cell of a shaded row
                alike[1, round(area.left), round(area.bottom - area.top)].append(area)
        for (lying, _, thickness), bars in alike.items():
            if len(bars) > 2:
                ends = {round(bar.right if lying else bar.top) for bar in bars}
                whole = around(bars)
                room = whole.bottom - whole.top if lying else whole.right - whole.left
                if len(ends) > max(2, 0.6 * len(bars)) and 1.1 < room / (thickness * len(bars)) < 8:
                    yield from (whole, whole)

    def pictures(self, lines: Sequence[Line]) -> list[Area]:
        """Without letterheads, and without the backgrounds and frames of text."""
        page, images = self._page, clusters([area for _, area in self.images[:1500]], 2)
        large = [area for area, _ in images if _is_large(area, page)]
        shown = [
            area
            for area in large + self.charts
            if _written(area, lines) < (0.2 if area.surface < page.surface / 2 else 0.02)
        ]
        return [area for area, _ in clusters(shown, 10) if area.surface < 0.85 * page.surface]


def _is_large(area: Area, page: Area) -> bool:
    inner = area.bottom > MARGIN * page.bottom and area.top < (1 - MARGIN / 2) * page.bottom
    narrow = min(area.right - area.left, area.bottom - area.top) < 30
    return inner and not narrow and area.meets(page) and area.surface > LEAST_PICTURE * page.surface


def _written(area: Area, lines: Sequence[Line]) -> float:
    """Roughly the share of an area that text takes."""
    taken = (
        line.size * min(min(line.right, area.right) - max(line.left, area.left), width)
        for line in lines
        if area.top < line.y < area.bottom and line.left < area.right and area.left < line.right
        for width in [0.5 * line.size * len(line.text)]
    )
    return sum(taken) / area.surface


def _straight(points: Sequence[Point]) -> tuple[list[Rule], list[Rule], float]:
    """The lines across and down, and the length of all the others."""
    across, down, slanted = [], [], 0.0
    for (x0, y0), (x1, y1) in pairwise(points):
        if abs(y1 - y0) < 0.3:
            across.append(Rule(y0, min(x0, x1), max(x0, x1)))
        elif abs(x1 - x0) < 0.3:
            down.append(Rule(x0, min(y0, y1), max(y0, y1)))
        else:
            slanted += abs(complex(x1 - x0, y1 - y0))
    return across, down, slanted


def _outer_edges(areas: Sequence[Area]) -> Iterator[Rule]:
    """Word fills a cell line by line, and only the whole shows."""
    for area in areas if len(areas) < 400 else ():
        x = (area.left + area.right) / 2
        stacked = [other for other in areas if other.left <= x <= other.right]
        for y, beyond in ((area.top, area.top - 0.3), (area.bottom, area.bottom + 0.3)):
            if not any(other.top <= beyond <= other.bottom for other in stacked):
                yield Rule(y, area.left, area.right)


def joined(rules: Sequence[Rule]) -> list[Rule]:
    """In order, with those that continue each other as one."""
    levels: list[list[Rule]] = []
    for rule in sorted(rules):
        if levels and rule.at - levels[-1][0].at <= SNAP:
            levels[-1].append(rule)
        else:
            levels.append([rule])
    whole = []
    for level in levels:
        (start, end), *rest = sorted([rule[1:] for rule in level])
        for begins, ends in rest:
            if begins > end + THIN:
                whole.append(Rule(level[0].at, start, end))
                start = begins
            end = max(end, ends)
        whole.append(Rule(level[0].at, start, end))
    return whole
