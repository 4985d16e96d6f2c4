"""A table's grid: which column each cell is in, and how it is painted (17.4)."""

from collections.abc import Iterator
from itertools import accumulate
from string import hexdigits
from typing import NamedTuple

from reader.formats.word.colours import Colour, shading
from reader.formats.word.markup import (
    TWIPS,
    Element,
    W,
    child,
    integer,
    is_on,
    points,
    value,
    within,
)
from reader.formats.word.styles import Styles
from reader.formats.word.thresholds import SLIVER

MOST_COLUMNS = 100  # that one cell spans or one row skips; Word itself allows 63


# The bits that older files set in place of these attributes.
_LOOKS = {"firstRow": 0x20, "lastRow": 0x40, "firstColumn": 0x80, "lastColumn": 0x100}
_LOOKS |= {"noHBand": 0x200, "noVBand": 0x400}
_DEFAULT_LOOK = "04A0"


class GridCell(NamedTuple):
    element: Element
    column: int
    covered: bool  # by the cell above, with which it is merged


class Paint(NamedTuple):
    fill: Colour | None
    text: tuple[Element, ...]  # the properties that the table's style gives a cell's text


class TableGrid:
    def __init__(self, table: Element, styles: Styles) -> None:
        self._table = table
        self.rows = {row: list(_cells(row)) for row in within(table, W + "tr")}
        columns = _columns(table, [[c.column for c in cells] for cells in self.rows.values()])
        for cells in self.rows.values():
            cells[:] = [cell._replace(column=columns[cell.column]) for cell in cells]
        self.width = max(columns.values(), default=0) + 1
        self._styles = styles.lineage(value(table, "tblPr", "tblStyle"))[::-1]
        self._look = _look(table)
        self._paints: dict[tuple[str, ...], Paint] = {}

    def paint(self, row: int, cell: GridCell) -> Paint:
        """How a cell is painted, by the table's style and by its own shading (17.7.6)."""
        regions = (*self._bands(row, cell.column), *self._edges(row, cell.column))
        if regions not in self._paints:
            self._paints[regions] = self._paint_of_style(regions)
        paint, fill = self._paints[regions], shading(child(cell.element, "tcPr", "shd"))
        return Paint(fill, paint.text) if fill else paint

    def _bands(self, row: int, column: int) -> Iterator[str]:
        """The style's names for the stripes that a cell lies in."""
        look = self._look
        if not look["noVBand"]:
            yield f"band{_band(column, after_header=look['firstColumn'])}Vert"
        if not look["noHBand"]:
            yield f"band{_band(row, after_header=look['firstRow'])}Horz"

    def _edges(self, row: int, column: int) -> Iterator[str]:
        """The style's names for the outer rows and columns that a cell lies in, if they differ."""
        look = self._look
        if look["firstColumn"] and column == 0:
            yield "firstCol"
        if look["lastColumn"] and column == self.width - 1:
            yield "lastCol"
        if look["firstRow"] and row == 0:
            yield "firstRow"
        if look["lastRow"] and row == len(self.rows) - 1:
            yield "lastRow"

    def _paint_of_style(self, regions: tuple[str, ...]) -> Paint:
        """The paint of a cell in these regions, of which a later one lies over an earlier."""
        layers = self._styles + [
            layer
            for region in ("wholeTable", *regions)
            for style in self._styles
            for layer in style.iterchildren(W + "tblStylePr")
            if layer.get(W + "type") == region
        ]
        shadings = [child(layer, group, "shd") for layer in layers for group in ("tblPr", "tcPr")]
        shadings.append(child(self._table, "tblPr", "shd"))
        fill = next(filter(None, map(shading, reversed(shadings))), None)
        texts = (child(layer, "rPr") for layer in layers)
        return Paint(fill, tuple(text for text in texts if text is not None))

    def is_ruled(self) -> bool:
        """Whether the table, or one of its cells, has a border."""
        frames = [child(owner, "tblPr", "tblBorders") for owner in (*self._styles, self._table)]
        frames = [frame for frame in frames if frame is not None][-1:]
        sides = (side for f in (*frames, *self._table.iter(W + "tcBorders")) for side in f)
        return any(value(side) not in ("nil", "none") for side in sides)


def _look(table: Element) -> dict[str, bool]:
    """Which of its style's regions the table turns on."""
    look = child(table, "tblPr", "tblLook")
    stated = {} if look is None else look.attrib
    digits = stated.get(W + "val", _DEFAULT_LOOK)
    bits = int(digits, 16) if digits and not digits.strip(hexdigits) else 0
    return {
        name: is_on(stated[W + name]) if W + name in stated else bool(bits & bit)
        for name, bit in _LOOKS.items()
    }


def _band(place: int, *, after_header: bool) -> int:
    """Which of the two stripes a row or column is in. The first starts after the header."""
    return (place - 1 if after_header else place) % 2 + 1


def _cells(row: Element) -> Iterator[GridCell]:
    """The row's cells that are not deleted, each with the line of the grid at which it starts."""
    if child(row, "trPr", "del") is not None:
        return
    column = _span(value(row, "trPr", "gridBefore"), 0)
    for cell in within(row, W + "tc"):
        settings = child(cell, "tcPr")
        if child(settings, "cellDel") is None:
            yield GridCell(cell, column, value(settings, "vMerge") in ("true", "continue"))
            column += _span(value(settings, "gridSpan"), 1)


def _span(text: str | None, least: int) -> int:
    return min(max(integer(text), least), MOST_COLUMNS)


def _columns(table: Element, starts: list[list[int]]) -> dict[int, int]:
    """The column of each grid line at which a cell starts. `starts` has those lines, row by row.

    Dragging one cell's edge leaves a sliver in the grid, which is no column.
    """
    lines = table.iterfind(f"{W}tblGrid/{W}gridCol")
    widths = (points(line.get(W + "w"), TWIPS) or SLIVER for line in lines)
    edges = dict(enumerate(accumulate(widths, initial=0.0)))
    rows_at: dict[int, set[int]] = {0: set()}
    for index, row in enumerate(starts):
        for start in row:
            rows_at.setdefault(start, set()).add(index)
    columns, column, first, taken = {}, 0, 0, set[int]()
    for start in sorted(rows_at):
        near = start in edges and edges[start] - edges[first] < SLIVER
        if start and (not near or taken & rows_at[start]):
            column, first, taken = column + 1, start, set()
        columns[start] = column
        taken |= rows_at[start]
    return columns
