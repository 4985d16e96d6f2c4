"""A table's rows: as lines with a tab between cells, and as the cells of a sheet."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from reader.formats.word.blocks import Block, Surroundings, spaced
from reader.formats.word.markup import Element, W, is_on, value, within
from reader.formats.word.merged import MergedLabels
from reader.formats.word.symbols import without_mark
from reader.formats.word.table_grid import GridCell, TableGrid
from reader.formats.word.thresholds import LEAST_DATA
from reader.pages.markers import HIDDEN, OURS
from reader.pages.parts import Paragraph

Read = Callable[[Element, Surroundings], Iterator[Block]]


class _TableRow(NamedTuple):
    element: Element
    cells: list[tuple[GridCell, list[Block]]]
    texts: list[str]  # by column


class WordTable:
    """A table whose cells have been read. `read` reads what stands in one cell."""

    def __init__(self, grid: TableGrid, place: Surroundings, read: Read) -> None:
        self.key: object = self  # shared with the table that it continues
        self.rows: list[_TableRow] = []
        for index, (element, cells) in enumerate(grid.rows.items()):
            row = _TableRow(element, [], [""] * grid.width)
            for cell in cells:
                fill, style = grid.paint(index, cell)
                label = HIDDEN if cell.covered else place.label
                inside = Surroundings(place.part, fill or place.fill, style, label)
                # A covered cell's empty paragraph takes no number.
                empty = cell.covered and next(cell.element.iter(W + "t"), None) is None
                blocks = [] if empty else _pictures_in_place(list(read(cell.element, inside)))
                row.cells.append((cell, blocks))
                row.texts[cell.column] = spaced(line for block in blocks for line in block.lines)
            self.rows.append(row)
        self._holds_data = self._is_data(grid)

    def _is_data(self, grid: TableGrid) -> bool:
        """Whether the table holds data, unlike a frame or a letterhead, which arrange the page."""
        filled = [count for row in self.rows if (count := sum(map(bool, row.texts)))]
        if len(filled) < LEAST_DATA or max(filled) < LEAST_DATA:
            return False
        if _is_header(self.rows[0]):
            return True
        sets_tables_side_by_side = sum(map(_holds_table, self.rows)) > len(filled) / 2
        if sets_tables_side_by_side:
            return False
        mostly_one_line = sum(map(_cells_of_several_lines, self.rows)) < sum(filled) / 2
        return mostly_one_line or grid.is_ruled()

    def blocks(self) -> Iterator[Block]:
        """The table's text. In a table of data, each row's first line also carries its cells."""
        labels = MergedLabels()
        for index, row in enumerate(self.rows):
            blocks = _blocks(row)
            covered = {cell.column for cell, _ in row.cells if cell.covered}
            texts = list(map(without_mark, row.texts))
            cells = labels.filled(texts, covered, is_header=index == 0 or _is_header(row))
            if self._holds_data and any(row.texts):
                lines = next(block.lines for block in blocks if block.lines)
                lines[0] = lines[0]._replace(rows=[(self.key, cells), *lines[0].rows])
            yield from blocks


def _blocks(row: _TableRow) -> list[Block]:
    """The row's text. One cell across the whole row only frames text, which keeps its headings."""
    if len(row.cells) == 1 == len(list(within(row.element, W + "tc"))):
        [(cell, framed)] = row.cells
        if cell.column == 0:
            return framed
    after = [line for _, blocks in row.cells for block in blocks for line in block.after]
    return [Block(_lines(row), after, [row.element])]


def _holds_table(row: _TableRow) -> bool:
    return any(_is_row(block) for _, blocks in row.cells for block in blocks)


def _cells_of_several_lines(row: _TableRow) -> int:
    return sum(sum(len(block.lines) for block in blocks) > 1 for _, blocks in row.cells)


def _is_header(row: _TableRow) -> bool:
    return is_on(value(row.element, "trPr", "tblHeader"))


def _is_row(block: Block) -> bool:
    """Whether the block is a row of a table inside a cell."""
    return any(e.tag == W + "tr" for e in block.elements) or any(line.rows for line in block.lines)


def _pictures_in_place(blocks: list[Block]) -> list[Block]:
    """A cell's blocks. A picture alone in it, such as a tick, is what the cell says."""
    lines = [line for block in blocks for line in block.all_lines]
    if lines and all(line.text.startswith(f"{OURS}Picture") for line in lines):
        return [Block(block.all_lines, [], block.elements) for block in blocks]
    return blocks


def _lines(row: _TableRow) -> list[Paragraph]:
    """The row as one line, unless a cell holds a table, whose rows keep their own lines."""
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
