"""A table's grid: which column each cell is in, and how it is painted (17.4)."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from reader.formats.word.colours import Colour, shading
from reader.formats.word.markup import Element, W, child, is_on, points, value, whole, within
from reader.formats.word.styles import Styles

MOST_COLUMNS = 100  # that one cell spans or one row skips; Word itself allows 63
SLIVER = 12  # points: cells whose left edges are closer than this are of one column

# The bits that older files set in place of these attributes.
_LOOKS = {"firstRow": 0x20, "lastRow": 0x40, "firstColumn": 0x80, "lastColumn": 0x100}
_LOOKS |= {"noHBand": 0x200, "noVBand": 0x400}


class Cell(NamedTuple):
    element: Element
    column: int
    covered: bool  # by the cell above, with which it is merged


class Grid:
    def __init__(self, table: Element, styles: Styles) -> None:
        self._table = table
        self.rows = {row: list(_cells(row)) for row in within(table, W + "tr")}
        columns = _columns(table, [[c.column for c in cells] for cells in self.rows.values()])
        for cells in self.rows.values():
            cells[:] = [cell._replace(column=columns[cell.column]) for cell in cells]
        self.width = max(columns.values(), default=0) + 1
        self._styles = styles.lineage(value(table, "tblPr", "tblStyle"))[::-1]
        look = child(table, "tblPr", "tblLook")
        look = {} if look is None else look.attrib
        digits = look.get(W + "val", "04A0")
        bits = int(digits, 16) if digits and not digits.strip("0123456789abcdefABCDEF") else 0
        self._look = {
            name: is_on(look[W + name]) if W + name in look else bool(bits & bit)
            for name, bit in _LOOKS.items()
        }
        self._paints: dict[object, tuple[Colour | None, tuple[Element, ...]]] = {}

    def paint(self, row: int, cell: Cell) -> tuple[Colour | None, tuple[Element, ...]]:
        """A cell's fill, and the properties that the table's style gives its text (17.7.6)."""
        look, column = self._look, cell.column
        regions = (
            not look["noVBand"] and f"band{(column - look['firstColumn']) % 2 + 1}Vert",
            not look["noHBand"] and f"band{(row - look['firstRow']) % 2 + 1}Horz",
            look["firstColumn"] and column == 0 and "firstCol",
            look["lastColumn"] and column == self.width - 1 and "lastCol",
            look["firstRow"] and row == 0 and "firstRow",
            look["lastRow"] and row == len(self.rows) - 1 and "lastRow",
        )
        if regions not in self._paints:
            layers = self._styles + [
                layer
                for region in ("wholeTable", *regions)
                for style in self._styles
                for layer in style.iterchildren(W + "tblStylePr")
                if layer.get(W + "type") == region
            ]
            groups = [(layer, group) for layer in layers for group in ("tblPr", "tcPr")]
            fills = (shading(child(*place, "shd")) for place in [*groups, (self._table, "tblPr")])
            texts = (child(layer, "rPr") for layer in layers)
            fill = [None, *filter(None, fills)][-1]
            self._paints[regions] = fill, tuple(text for text in texts if text is not None)
        fill, text = self._paints[regions]
        return shading(child(cell.element, "tcPr", "shd")) or fill, text

    def is_ruled(self) -> bool:
        frames = [child(owner, "tblPr", "tblBorders") for owner in (*self._styles, self._table)]
        frames = [frame for frame in frames if frame is not None][-1:]
        sides = (side for f in (*frames, *self._table.iter(W + "tcBorders")) for side in f)
        return any(value(side) not in ("nil", "none") for side in sides)


def _cells(row: Element) -> Iterator[Cell]:
    if child(row, "trPr", "del") is not None:
        return
    column = _span(value(row, "trPr", "gridBefore"), 0)
    for cell in within(row, W + "tc"):
        settings = child(cell, "tcPr")
        if child(settings, "cellDel") is None:
            yield Cell(cell, column, value(settings, "vMerge") in ("true", "continue"))
            column += _span(value(settings, "gridSpan"), 1)


def _span(text: str | None, least: int) -> int:
    return min(max(whole(text), least), MOST_COLUMNS)


def _columns(table: Element, starts: list[list[int]]) -> dict[int, int]:
    """From lines of the grid to columns. Dragging one cell's edge leaves a sliver in the grid."""
    lines = table.iterfind(f"{W}tblGrid/{W}gridCol")
    widths = (points(line.get(W + "w"), 20) or SLIVER for line in lines)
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
