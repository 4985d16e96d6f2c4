"""A table's rows: as lines with a tab between cells, and as the cells of a sheet."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from reader.formats.word.blocks import Block, Place, spaced
from reader.formats.word.grid import Cell, Grid
from reader.formats.word.markup import Element, W, is_on, value, within
from reader.formats.word.merged import MergedLabels
from reader.formats.word.symbols import without_mark
from reader.pages.markers import HIDDEN, OURS
from reader.pages.parts import Paragraph

Read = Callable[[Element, Place], Iterator[Block]]


class _Row(NamedTuple):
    element: Element
    cells: list[tuple[Cell, list[Block]]]
    texts: list[str]  # by column


class Table:
    def __init__(self, grid: Grid, place: Place, read: Read) -> None:
        self.key: object = self  # shared with the table that it continues
        self.rows: list[_Row] = []
        for index, (element, cells) in enumerate(grid.rows.items()):
            row = _Row(element, [], [""] * grid.width)
            for cell in cells:
                fill, style = grid.paint(index, cell)
                label = HIDDEN if cell.covered else place.label
                inside = Place(place.part, fill or place.fill, style, label)
                # A covered cell's empty paragraph takes no number.
                empty = cell.covered and next(cell.element.iter(W + "t"), None) is None
                blocks = [] if empty else _pictures_in_place(list(read(cell.element, inside)))
                row.cells.append((cell, blocks))
                row.texts[cell.column] = spaced(line for block in blocks for line in block.lines)
            self.rows.append(row)
        self._holds_data = self._is_data(grid)

    def _is_data(self, grid: Grid) -> bool:
        """Otherwise it only arranges the page: a frame, a letterhead, tables side by side."""
        filled = [count for row in self.rows if (count := sum(map(bool, row.texts)))]
        if len(filled) < 2 or max(filled) < 2:
            return False
        contents = [blocks for row in self.rows for _, blocks in row.cells]
        if _is_header(self.rows[0]):
            return True
        holding = [row for row in self.rows if any(any(map(_is_row, b)) for _, b in row.cells)]
        if 2 * len(holding) > len(filled):
            return False
        several = sum(sum(len(block.lines) for block in blocks) > 1 for blocks in contents)
        return 2 * several < sum(filled) or grid.is_ruled()

    def blocks(self) -> Iterator[Block]:
        labels = MergedLabels()
        for index, row in enumerate(self.rows):
            framed = len(row.cells) == 1 == len(list(within(row.element, W + "tc")))
            if framed and row.cells[0][0].column == 0:  # ordinary text, headings and all
                blocks = row.cells[0][1]
            else:
                after = [line for _, inner in row.cells for block in inner for line in block.after]
                blocks = [Block(_lines(row), after, [row.element])]
            covered = {cell.column for cell, _ in row.cells if cell.covered}
            texts = list(map(without_mark, row.texts))
            cells = labels.filled(texts, covered, heads=index == 0 or _is_header(row))
            if self._holds_data and any(row.texts):
                lines = next(block.lines for block in blocks if block.lines)
                lines[0] = lines[0]._replace(rows=[(self.key, cells), *lines[0].rows])
            yield from blocks


def _is_header(row: _Row) -> bool:
    return is_on(value(row.element, "trPr", "tblHeader"))


def _is_row(block: Block) -> bool:
    return any(e.tag == W + "tr" for e in block.elements) or any(line.rows for line in block.lines)


def _pictures_in_place(blocks: list[Block]) -> list[Block]:
    """A picture alone in a cell, such as a tick or a signature, is what the cell says."""
    lines = [line for block in blocks for line in (*block.lines, *block.after)]
    if lines and all(line.text.startswith(f"{OURS}Picture") for line in lines):
        return [Block(block.lines + block.after, [], block.elements) for block in blocks]
    return blocks


def _lines(row: _Row) -> list[Paragraph]:
    """One line, unless a cell holds a table: its rows keep their own lines."""
    lines: list[Paragraph] = []
    waiting: list[list[Paragraph]] = [[] for _ in row.texts]

    def end_line() -> None:
        if (text := "\t".join(map(spaced, waiting))).strip():
            lines.append(Paragraph(text))
        for cell in waiting:
            cell.clear()

    for cell, blocks in row.cells:
        for block in blocks:
            if _is_row(block):
                end_line()
                lines += (line._replace(level=0) for line in block.lines)
            else:
                waiting[cell.column] += block.lines
    end_line()
    return lines
