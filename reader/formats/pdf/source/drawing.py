"""What a page shows beside its text: ruling lines, filled areas, and pictures."""

import ctypes
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise, repeat
from operator import attrgetter
from typing import NamedTuple

import pypdfium2.raw as raw

from reader.formats.pdf.geometry import PageArea, Rule, around, clusters
from reader.formats.pdf.source.calls import ask_each, handles, unchecked
from reader.formats.pdf.source.clips import RECTANGLE
from reader.formats.pdf.source.objects import WHITE, PageObjects, Rgba
from reader.formats.pdf.thresholds import (
    BACKDROP,
    CHARACTER_WIDTH,
    CHART_REACH,
    FEWEST_BARS,
    FILL_SEAM,
    LARGEST_PICTURE,
    LEAST_PICTURE,
    LETTERHEAD,
    LOOSEST_BARS,
    NARROWEST_PICTURE,
    NEARLY_WHITE,
    OUTLINED_PATHS,
    OUTLINED_SEGMENTS,
    PALE,
    PICTURE_REACH,
    PLOTTED_POINTS,
    ROUND_CORNERS,
    SNAP,
    STRAIGHT,
    TEXT_ON_LARGE_PICTURE,
    TEXT_ON_PICTURE,
    THICKEST_STRIKE,
    THICKEST_STROKE,
    THIN,
    TIGHTEST_BARS,
    TILE_REACH,
    TRANSLUCENT,
    UNEQUAL_BARS,
)
from reader.pages.draft import Line

# Limits on the work for one page.
MAX_SEGMENTS = 6_000  # that are read; paths beyond that are taken for parts of a picture
MAX_CLUSTERED = 1_500  # shapes or images that are grouped into pictures
MAX_TINTED = 400  # fills of one colour; the edges of more are not sought

STROKE = 2  # segments in the path of a single stroke: a move and a line

_get_mode = unchecked(raw.FPDFPath_GetDrawMode)
_count_segments = unchecked(raw.FPDFPath_CountSegments)
_get_segment = unchecked(raw.FPDFPath_GetPathSegment, ctypes.c_void_p)
_get_point = unchecked(raw.FPDFPathSegment_GetPoint)
_get_kind = unchecked(raw.FPDFPathSegment_GetType)
_ends = attrgetter("start", "end")

Point = tuple[float, float]
Painted = tuple[int, PageArea]  # the index of an object, and an area that it paints


class _Outline(NamedTuple):
    across: list[Rule]
    down: list[Rule]
    slanted: float  # the length of all its other lines

    @property
    def is_box(self) -> bool:
        """Whether it is straight but for round corners."""
        straight = sum(rule.end - rule.start for rule in self.across + self.down)
        return self.slanted <= ROUND_CORNERS * straight


class Drawing:
    """A page's paths and images, sorted into lines, fills, images and other shapes."""

    def __init__(
        self, objects: PageObjects, page: PageArea, frames: Sequence[PageArea] = ()
    ) -> None:
        """The lines around `frames`, which are a form's single fields, are left out."""
        self._objects, self._page, self._frames = objects, page, frames
        self.strokes: list[Rule] = []  # across the page, as they are drawn
        self._heavy: list[Rule] = []  # those that are too thick to strike text
        self._down: list[Rule] = []
        self.fills: list[Painted] = []
        self.colours: dict[int, Rgba] = {}  # with which each path is filled, by its index
        self.images: list[Painted] = []
        self._shapes: list[PageArea] = []  # curved or slanted
        self.segments = 0
        self._straight: dict[float, bool] = {}
        for index in objects.crop(objects.images):
            if not self._add_if_thin(*(area := objects.area(index))):
                self.images.append((index, area))
        if objects.paths:
            self._add_paths()

    def _add_paths(self) -> None:
        objects = self._objects
        lefts, tops, rights, bottoms = objects.lefts, objects.tops, objects.rights, objects.bottoms
        paths = objects.crop(objects.paths)
        self.colours = dict(zip(paths, objects.colours(paths), strict=True))
        modes = ask_each(_get_mode, None, [objects.handles[i] for i in paths], "I", 2)
        thin = []
        for index, filled, stroked in zip(paths, *modes, strict=True):
            thickness = min(bottoms[index] - tops[index], rights[index] - lefts[index])
            # pdfium's bounds of a stroke with a sharp corner may reach far off the page.
            overshoots = stroked and (tops[index] < 0 or bottoms[index] > self._page.bottom)
            if thickness <= THIN and not overshoots:
                thin.append((index, stroked))
            else:
                self._add_path(index, filled, stroked)
        backgrounds = self._backgrounds()
        for index, stroked in thin:
            if stroked or self.colours[index] not in backgrounds:
                self._add_if_thin(lefts[index], tops[index], rights[index], bottoms[index])

    def _backgrounds(self) -> set[Rgba]:
        """The colours of the page and of shaded rows: a sliver in one is a cell, and no line.

        Beside a dark fill, white does draw lines.
        """
        tints = {self.colours[index] for index, _ in self.fills}
        pale = {tint for tint in tints if _darkest(tint) > PALE}
        return pale | {WHITE} if pale == tints else pale - {WHITE}

    def _add_if_thin(self, left: float, top: float, right: float, bottom: float) -> bool:
        """Takes a thin area for a line, unless it is a dot, and tells whether it was thin."""
        if bottom - top <= THIN:
            if right - left > bottom - top:
                self.strokes.append(Rule((top + bottom) / 2, left, right))
        elif right - left <= THIN:
            self._down.append(Rule((left + right) / 2, top, bottom))
        else:
            return False
        return True

    def _add_path(self, index: int, filled: int, stroked: int) -> None:
        """Adds a path whose bounds are not thin. Its points are read only if they must be."""
        area, count = self._objects.area(index), _count_segments(self._objects.handles[index])
        if count == RECTANGLE and not stroked:  # as good as always one
            self.fills.append((index, area))
            return
        left, top, right, bottom = area
        thickness = min(right - left, bottom - top)
        if count == STROKE and self._is_straight(index, thickness):
            inset = (thickness - 1) / 2  # which leaves its middle, one point thick
            self._add_if_thin(left + inset, top + inset, right - inset, bottom - inset)
            return
        self.segments += count
        if self.segments > MAX_SEGMENTS:
            self._shapes.append(area)
            return
        for points in self._outlines(index, count, closed=bool(filled)):
            self._add_outline(index, points, filled, stroked)

    def _add_outline(self, index: int, points: list[Point], filled: int, stroked: int) -> None:
        xs, ys = zip(*points, strict=True)
        area = PageArea(min(xs), min(ys), max(xs), max(ys))
        pen = self._objects.pen_width(index) if stroked else 0
        if min(area.right - area.left, area.bottom - area.top) <= THIN:
            self._add_stroke(area, pen)
            return
        outline = _outline(points)
        if not outline.is_box:
            if not stroked and _is_faint_ink(self.colours[index]):
                return  # a letter of a watermark, which would pass for a chart over the page
            self._shapes.append(area)
            if len(points) >= PLOTTED_POINTS and points[0] != points[-1]:
                self._shapes.append(area)  # a chart takes two shapes, but one open line will do
            return
        if filled:
            self.fills.append((index, area))
        if stroked:
            self.strokes += outline.across
            self._down += outline.down

    def _add_stroke(self, area: PageArea, pen: float) -> None:
        """Adds a straight stroke by a pen of this width. A very thick one paints a box."""
        if pen >= THICKEST_STROKE:
            return
        if pen > THICKEST_STRIKE and area.bottom - area.top <= THIN:
            self._heavy.append(Rule((area.top + area.bottom) / 2, area.left, area.right))
        else:
            self._add_if_thin(*area)

    def _is_straight(self, index: int, thickness: float) -> bool:
        """Whether a single stroke is a ruling line. One is measured for all of its thickness."""
        if (key := round(thickness, 2)) not in self._straight:
            outlines = map(_outline, self._outlines(index, STROKE, closed=False))
            self._straight[key] = not any(outline.slanted for outline in outlines)
        return self._straight[key] and thickness < THICKEST_STROKE

    def _outlines(self, index: int, count: int, *, closed: bool) -> Iterator[list[Point]]:
        """The points of each unbroken part of a path that has `count` segments."""
        path = self._objects.handles[index]
        segments = list(handles(map(_get_segment, repeat(path), range(count))))
        a, b, c, d, e, f = self._objects.matrix(index)
        places = zip(*ask_each(_get_point, None, segments, "f", 2), strict=True)
        points = [(a * x + c * y + e, b * x + d * y + f) for x, y in places]
        if window := self._objects.cropped.get(index):
            points = [window.nearest(*point) for point in points]
        kinds = enumerate(map(_get_kind, segments))
        starts = [at for at, kind in kinds if kind == raw.FPDF_SEGMENT_MOVETO]
        for start, end in pairwise([*starts, count]):
            yield [*points[start:end], points[start]] if closed else points[start:end]

    @cached_property
    def across(self) -> list[Rule]:
        """The lines across the page, from the top."""
        return self._unframed(_joined(self.strokes + self._heavy))

    @property
    def strikes(self) -> list[Rule]:
        """Those of the lines across the page that may strike text."""
        return _joined(self.strokes) if self._heavy else self.across

    @cached_property
    def down(self) -> list[Rule]:
        """The lines down the page, from the left."""
        return self._unframed(_joined(self._down), down=True)

    @cached_property
    def edges(self) -> list[Rule]:
        """The lines across the page, and where its background changes colour."""
        tints = defaultdict(list)
        for index, area in self.fills:
            tints[self.colours[index]].append(area)
        edges = list(self.across)
        for colour, areas in tints.items():
            if _darkest(colour) < NEARLY_WHITE and len(areas) < MAX_TINTED:
                edges += _outer_edges(areas)
        return self._unframed(_joined(edges))

    def _unframed(self, rules: list[Rule], *, down: bool = False) -> list[Rule]:
        """The rules without those that only frame one field. A table's run along several."""
        for left, top, right, bottom in self._frames:
            if down:
                left, top, right, bottom = top, left, bottom, right
            near = PageArea(left - THIN, top - THIN, right + THIN, bottom + THIN)
            rules = [
                r for r in rules if not (near.holds(r.start, r.at) and near.holds(r.end, r.at))
            ]
        return rules

    def covered(self) -> float:
        """The share of the page that pictures take; all of it if letters may be drawn as shapes."""
        if self.segments > OUTLINED_SEGMENTS or len(self._objects.paths) > OUTLINED_PATHS:
            return 1
        return sum(self._objects.area(i).surface for i in self._objects.images) / self._page.surface

    @cached_property
    def charts(self) -> list[PageArea]:
        """The large areas in which several shapes or bars stand close together."""
        page = self._page
        shapes = [a for a in self._shapes[:MAX_CLUSTERED] if a.surface < BACKDROP * page.surface]
        for bars in _bar_charts([area for _, area in self.fills]):
            shapes += [bars, bars]  # they are several shapes
        found = clusters(shapes, CHART_REACH)
        return [area for area, members in found if members > 1 and _is_large(area, page)]

    def pictures(self, lines: Sequence[Line]) -> list[PageArea]:
        """The images and charts, but for letterheads, and the backgrounds and frames of text."""
        page = self._page
        images = clusters([area for _, area in self.images[:MAX_CLUSTERED]], TILE_REACH)
        large = [image.area for image in images if _is_large(image.area, page)]
        shown = [area for area in large + self.charts if not _is_behind_text(area, lines, page)]
        joined = [picture.area for picture in clusters(shown, PICTURE_REACH)]
        return [area for area in joined if area.surface < LARGEST_PICTURE * page.surface]


def _darkest(colour: Rgba) -> int:
    red, green, blue, _ = colour
    return min(red, green, blue)


def _is_faint_ink(colour: Rgba) -> bool:
    """Whether the colour is a pale grey, or lets what lies under it show through."""
    red, green, blue, opacity = colour
    return opacity < TRANSLUCENT or (red == green == blue and red > PALE)


def _outline(points: Sequence[Point]) -> _Outline:
    across, down, slanted = [], [], 0.0
    for (x0, y0), (x1, y1) in pairwise(points):
        if abs(y1 - y0) < STRAIGHT:
            across.append(Rule(y0, min(x0, x1), max(x0, x1)))
        elif abs(x1 - x0) < STRAIGHT:
            down.append(Rule(x0, min(y0, y1), max(y0, y1)))
        else:
            slanted += math.hypot(x1 - x0, y1 - y0)
    return _Outline(across, down, slanted)


def _outer_edges(areas: Sequence[PageArea]) -> Iterator[Rule]:
    """The tops and bottoms of fills that no other goes on from: Word fills a cell line by line."""

    @cache  # the cells of a row all ask for the same heights
    def fills_at(y: float) -> list[PageArea]:
        return [other for other in areas if other.top <= y <= other.bottom]

    for area in areas:
        x = (area.left + area.right) / 2
        for y, beyond in ((area.top, area.top - FILL_SEAM), (area.bottom, area.bottom + FILL_SEAM)):
            if not any(other.left <= x <= other.right for other in fills_at(beyond)):
                yield Rule(y, area.left, area.right)


def _joined(rules: Sequence[Rule]) -> list[Rule]:
    """The rules in order, with those that continue each other as one."""
    levels: list[list[Rule]] = []
    for rule in sorted(rules):
        if levels and rule.at - levels[-1][0].at <= SNAP:
            levels[-1].append(rule)
        else:
            levels.append([rule])
    whole = []
    for level in levels:
        (start, end), *rest = sorted(map(_ends, level))
        for begins, ends in rest:
            if begins > end + THIN:
                whole.append(Rule(level[0].at, start, end))
                start = begins
            end = max(end, ends)
        whole.append(Rule(level[0].at, start, end))
    return whole


def _bar_charts(fills: Sequence[PageArea]) -> Iterator[PageArea]:
    """The area of each set of rectangles that are of one thickness, start level and end apart."""
    alike = defaultdict(list)
    in_row = Counter([(round(area.top), round(area.bottom)) for area in fills])
    for area in fills:
        alike["standing", round(area.bottom), round(area.right - area.left)].append(area)
        if in_row[round(area.top), round(area.bottom)] == 1:  # else a cell of a shaded row
            alike["lying", round(area.left), round(area.bottom - area.top)].append(area)
    for (way, _, thickness), bars in alike.items():
        if len(bars) >= FEWEST_BARS and _are_bars(bars, thickness, lying=way == "lying"):
            yield around(bars)


def _are_bars(bars: Sequence[PageArea], thickness: int, *, lying: bool) -> bool:
    """Whether the rectangles differ in length and have space between them, unlike shaded cells."""
    ends = {round(bar.right if lying else bar.top) for bar in bars}
    if len(ends) < FEWEST_BARS or len(ends) <= UNEQUAL_BARS * len(bars):
        return False
    whole = around(bars)
    room = whole.bottom - whole.top if lying else whole.right - whole.left
    return TIGHTEST_BARS < room / (thickness * len(bars)) < LOOSEST_BARS


def _is_large(area: PageArea, page: PageArea) -> bool:
    """Whether the area is large enough for a picture, and reaches beyond the letterhead or foot."""
    inner = area.bottom > LETTERHEAD * page.bottom and area.top < (1 - LETTERHEAD / 2) * page.bottom
    narrow = min(area.right - area.left, area.bottom - area.top) < NARROWEST_PICTURE
    return inner and not narrow and area.meets(page) and area.surface > LEAST_PICTURE * page.surface


def _is_behind_text(area: PageArea, lines: Sequence[Line], page: PageArea) -> bool:
    """Whether text takes so much of the area that it is a frame or a background."""
    written = 0.0
    for line in lines:
        if area.top < line.y < area.bottom and line.left < area.right and area.left < line.right:
            width = min(line.right, area.right) - max(line.left, area.left)
            written += line.size * min(width, CHARACTER_WIDTH * line.size * len(line.text))
    most = TEXT_ON_PICTURE if area.surface < page.surface / 2 else TEXT_ON_LARGE_PICTURE
    return written / area.surface >= most
