"""A small file as its lines, and whether it has another's title, header, totals and footer."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from reader.errors import ReaderError
from reader.formats import table_format_of
from reader.language.dates import MONTHS, WEEKDAYS
from reader.language.folding import fold
from reader.sheets.grid import STORED, Grid
from reader.sheets.labels import is_label
from reader.sheets.table import ROW, Table
from reader.workspace.source import Source

MOST_CELLS = 20_000  # of a file, since all are held at once

_FIGURE = re.compile(r"[-+(]?\d(?:[\d'’ .,:/-]*\d)?[-)]?")  # a number, a date or a time
_DECIMAL = re.compile(r"-?[\d'’ ]+(?:[.,]\d{3})*([.,])\d{1,2}")  # shows its decimal mark
_AMBIGUOUS = re.compile(r"-?\d{1,3}[.,]\d{3}")  # may be thousands
_WORD = re.compile(r"[^\W\d]+")


class Line(NamedTuple):
    """A row that has a cell."""

    row: int
    cells: Mapping[str, str]  # by position
    looks: tuple[Hashable, ...]  # what a workbook says of it, without any row's number

    @property
    def texts(self) -> list[str]:
        return [cell.removesuffix(STORED).strip() for cell in self.cells.values()]

    @property
    def text(self) -> str:
        return " | ".join(self.texts)


class SmallFile(NamedTuple):
    number: int  # among the files that are read together
    sheet: str | None
    grid: Grid
    lines: Sequence[Line]


class SplitFile(NamedTuple):
    """A file's lines in three runs."""

    file: SmallFile
    top: Sequence[Line]  # titles, the header, an opening balance
    entries: Sequence[Line]
    foot: Sequence[Line]  # totals, a closing balance, footnotes

    @property
    def margins(self) -> list[Line]:
        return [*self.top, *self.foot]


def load_small_file(number: int, source: Source) -> SmallFile | None:
    """The file's one visible sheet; None if only reading it alone can say all there is to say."""
    format = table_format_of(source)
    assert format.grid
    try:
        sheets = format.sheets(source.path) if format.sheets else []
        visible = [sheet.name for sheet in sheets if not sheet.hidden]
        if sheets and len(visible) != 1:
            return None
        sheet = visible[0] if sheets else None
        grid = format.grid(source.path, sheet)
        pieces = list(grid.pieces())
    except ReaderError:
        return None
    if grid.names is not None or grid.notes or len(pieces) != 1:
        return None
    if pieces[0].height * pieces[0].width > MOST_CELLS:
        return None
    looks, lines = _looks_by_row(grid), []
    for cells in pieces[0].iter_rows(named=True):
        row = cells.pop(ROW)
        if filled := {at: cell for at, cell in cells.items() if cell is not None}:
            lines.append(Line(row, filled, tuple(looks[row])))
    return SmallFile(number, sheet, grid, lines) if lines else None


def _looks_by_row(grid: Grid) -> defaultdict[int, list[Hashable]]:
    markup = grid.markup
    looks: defaultdict[int, list[Hashable]] = defaultdict(list)
    for cell in markup.cells.iter_rows(named=True):
        row, formula = cell.pop(ROW), cell.pop("formula") or ""
        looks[row].append((re.sub(r"\d+", "#", formula), *cell.values()))
    for merge in grid.merges:
        looks[merge.top].append(("merged", merge.left, merge.right, merge.bottom - merge.top))
    for row in markup.hidden_rows:
        looks[row].append("hidden")
    for row, level in markup.levels.items():
        looks[row].append(("level", level))
    for row, position in markup.uncomputed:
        looks[row].append(("uncomputed", position))
    if cut := grid.cut_row():
        looks[cut].append("cut")
    return looks


class Outline:
    """Where a model has its entries, and what stands around them."""

    def __init__(self, model: SmallFile, table: Table, entry_rows: Sequence[int]) -> None:
        """`table` is the model as it is read alone, and `entry_rows` has at least one."""
        self._header_rows = table.header_rows
        self._titles = {row for row, _ in table.above}
        self._first_row = entry_rows[0]
        self._top = sum(line.row < entry_rows[0] for line in model.lines)
        self._foot = sum(line.row > entry_rows[-1] for line in model.lines)
        self.model = self._split(model)
        self._shape = self._shape_of(self.model)
        self._marks = _decimal_marks(self.model.entries)
        filled = {at for line in self.model.entries for at in line.cells}
        self._of_figures = filled - _worded_positions(self.model.entries)
        self._looks = {line.looks for line in self.model.entries}
        self._positions = {at for line in model.lines for at in line.cells}

    def split(self, file: SmallFile) -> SplitFile | None:
        """The file's lines as the model's are split, if it has the same outline."""
        if len(file.lines) < self._top + self._foot:
            return None
        parts = self._split(file)
        fits = self._are_like_the_entries(parts.entries) and self._shape_of(parts) == self._shape
        return parts if fits else None

    def _are_like_the_entries(self, lines: Sequence[Line]) -> bool:
        """Whether the lines run without a gap, and have no look or cell that the model's lack."""
        if any(line.row != row for row, line in enumerate(lines, self._first_row)):
            return False
        if any(line.looks not in self._looks for line in lines):
            return False
        if any(line.cells.keys() - self._positions for line in lines):
            return False
        has_its_figures = _worded_positions(lines).isdisjoint(self._of_figures)
        return has_its_figures and self._has_the_decimal_marks(lines)

    def _has_the_decimal_marks(self, entries: Sequence[Line]) -> bool:
        """Whether the lines have only the model's marks, and show them if `1.250` needs it."""
        marks = _decimal_marks(entries)
        if any(_AMBIGUOUS.fullmatch(cell) for line in entries for cell in line.cells.values()):
            return marks == self._marks
        return marks <= self._marks

    def _split(self, file: SmallFile) -> SplitFile:
        lines, end = file.lines, len(file.lines) - self._foot
        return SplitFile(file, lines[: self._top], lines[self._top : end], lines[end:])

    def _shape_of(self, parts: SplitFile) -> list[object]:
        """All that files of one outline have in common. Rows below count from the last entry."""
        grid, last = parts.file.grid, self._first_row + len(parts.entries) - 1
        declared = [
            table._replace(name="", area=table.area._replace(bottom=table.area.bottom - last))
            for table in grid.markup.tables
        ]
        return [
            (grid.usual_mark, grid.first_width, grid.markup.hidden_columns, declared),
            [(line.row, line.looks, self._wording(line)) for line in parts.top],
            [(line.row - last, line.looks, _without_figures(line)) for line in parts.foot],
        ]

    def _wording(self, line: Line) -> object:
        """What must be the same in a line at the top. A title may name a cashier or a branch."""
        if line.row in self._header_rows:
            return line.cells
        if line.row in self._titles and not has_label(line.texts):
            return list(line.cells)
        return _without_figures(line)


def _worded_positions(lines: Sequence[Line]) -> set[str]:
    """The positions at which one of the lines has a cell without a digit."""
    return {at for line in lines for at, cell in line.cells.items() if not _FIGURE.search(cell)}


def _decimal_marks(lines: Sequence[Line]) -> set[str]:
    return {
        found[1] for line in lines for text in line.texts if (found := _DECIMAL.fullmatch(text))
    }


def has_label(texts: Sequence[str]) -> bool:
    """Whether one of the texts is that of a total or a balance."""
    return any(is_label(text, "total", "balance") for text in texts)


def _without_figures(line: Line) -> dict[str, str]:
    """The line's cells with a mark in place of each number, date, month and weekday."""

    def masked(word: re.Match[str]) -> str:
        return "#" if word[0] in MONTHS or word[0] in WEEKDAYS else word[0]

    cells = zip(line.cells, line.texts, strict=True)
    return {at: _WORD.sub(masked, _FIGURE.sub("#", fold(text))) for at, text in cells}
