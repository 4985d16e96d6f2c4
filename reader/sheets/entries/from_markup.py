"""What a workbook states about its rows: by formulas, Excel tables, bold and outlines."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

import polars as pl

from reader.sheets.areas import Area
from reader.sheets.entries.row import Row
from reader.sheets.formulas import FormulaReach, reach_of
from reader.sheets.markup import Markup
from reader.sheets.table import ROW
from reader.sheets.thresholds import MAX_TOTALS_SHARE, MIN_SIGNIFICANT_RUN

_ROW_NUMBER = re.compile(r"(?<=[A-Z$])[0-9]+")
_CONSTANT = re.compile(r"(?:^|[-+])\s*[0-9]")


class _Operation(Enum):
    """What a formula does with other cells of its column."""

    ADDS = auto()
    GATHERS = auto()  # a mean, a conditional sum, a sum times a rate
    COPIES = auto()
    USES = auto()  # any other arithmetic


class _Formula(NamedTuple):
    """A formula that takes other rows of its column."""

    row: int
    column: int  # as a place in a row's `figures`
    operation: _Operation
    spans: Sequence[range]  # the rows that it takes from its column

    @property
    def top(self) -> int:
        return min(span.start for span in self.spans)

    def takes(self, row: int) -> bool:
        return any(row in span for span in self.spans)


class MarkupEvidence:
    """What the markup says of the table in `area`, whose amounts are in these columns."""

    def __init__(self, markup: Markup, area: Area, amounts: Sequence[str]) -> None:
        inside = pl.col(ROW).is_between(area.top, area.bottom)
        cells = markup.cells.filter(inside, pl.col("position").is_between(area.left, area.right))
        height = area.bottom - area.top + 1
        self._formulas = _read_formulas(cells, amounts, area)
        self._emphasized = _emphasized_rows(cells, height) | _outline_totals(markup.levels)
        self._declared = {
            table.area.bottom
            for table in markup.tables
            if table.has_totals and area.left <= table.area.left <= area.right
        }

    @property
    def marked(self) -> set[int]:
        """The rows that something is stated about."""
        summing = {
            formula.row for formula in self._formulas if formula.operation is not _Operation.USES
        }
        return summing | self._emphasized | self._declared

    @property
    def sums(self) -> set[tuple[int, int]]:
        """The rows and columns of the formulas that add up other rows."""
        return {
            (formula.row, formula.column)
            for formula in self._formulas
            if formula.operation is _Operation.ADDS
        }

    def apply(self, rows: Sequence[Row]) -> None:
        """Settles the rows that are totals by their formulas, and the entries that those add."""
        for row in rows:
            row.emphasized = row.number in self._emphasized
            if row.number in self._declared:
                row.kind, row.settled = "total", True
        if self._formulas:
            _Formulas(self._formulas, rows).settle()


class _Formulas:
    """The formulas of one table, with the sums that take each row."""

    def __init__(self, formulas: Sequence[_Formula], rows: Sequence[Row]) -> None:
        self._formulas, self._rows = formulas, rows
        self._numbers = [row.number for row in rows]
        self._by_number = {row.number: row for row in rows if row.count == 1}
        self._cells = {(formula.row, formula.column) for formula in formulas}
        self._first_sums: dict[tuple[int, int], _Formula] = {}  # the first sum of each cell
        reached: dict[tuple[int, int], int] = {}  # spares running sums the rows that were seen
        for formula in (each for each in formulas if each.operation is _Operation.ADDS):
            for span in formula.spans:
                start = reached.get((formula.column, span.start), span.start)
                reached[formula.column, span.start] = max(start, span.stop)
                for row in self._within(range(start, span.stop)):
                    self._first_sums.setdefault((row.number, formula.column), formula)

    def settle(self) -> None:
        """Leaves out the sums and what restates them, and settles the rows that they add."""
        with_formula = [
            (self._by_number[f.row], f) for f in self._formulas if f.row in self._by_number
        ]
        for row, formula in with_formula:
            if formula.operation is _Operation.ADDS and not self._is_entry_elsewhere(row, formula):
                row.leave_out()
                row.settled = True
        for row, formula in with_formula:
            if formula.operation is _Operation.USES:
                row.derived |= self._uses_total(formula) and not self._sums_of(row)
            elif not row.left_out and self._is_worked_out(row, formula):
                row.leave_out(None if formula.operation is _Operation.COPIES else "other")
                row.settled = True
        for (number, column), adding in self._first_sums.items():
            entry = self._by_number.get(number)
            if entry and entry.figures[column] and _is_plainly_added(entry, adding):
                entry.settled = True

    def _within(self, span: range) -> Sequence[Row]:
        first = bisect_left(self._numbers, span.start)
        return self._rows[first : bisect_right(self._numbers, span.stop - 1)]

    def _is_entry_elsewhere(self, row: Row, formula: _Formula) -> bool:
        """Whether another column's sum takes the row along with the rows that its formula adds.

        Then the formula works out a quantity, or is the total of a small table at the side.
        """
        for column, figure in enumerate(row.figures):
            adding = self._first_sums.get((row.number, column))
            if figure and adding and (row.number, column) not in self._cells:
                parts = [part for span in formula.spans for part in self._within(span)]
                added = [part.figures[column] for part in parts if adding.takes(part.number)]
                if any(added) and round(sum(added) - figure, 2):
                    return True
        return False

    def _is_worked_out(self, row: Row, formula: _Formula) -> bool:
        """Whether the row only restates others: as their mean, or as a group of one."""
        if formula.operation is _Operation.COPIES:
            adding = self._first_sums.get((row.number, formula.column))
            return self._stands_for_source(row, formula.top, adding)
        # A surcharge is an entry to a total that takes it along with the rows that it is on.
        is_surcharge = any(
            adding.top <= formula.spans[-1].stop + 1 for adding in self._sums_of(row)
        )
        is_entry = is_surcharge or self._is_entry_elsewhere(row, formula)
        return formula.operation is _Operation.GATHERS and not is_entry

    def _uses_total(self, formula: _Formula) -> bool:
        sources = (self._by_number.get(span.start) for span in formula.spans if len(span) == 1)
        return any(
            source and source.number < formula.row and (source.left_out or source.derived)
            for source in sources
        )

    def _sums_of(self, row: Row) -> list[_Formula]:
        """The sums that take one of the row's figures."""
        cells = ((row.number, at) for at, figure in enumerate(row.figures) if figure)
        return [self._first_sums[cell] for cell in cells if cell in self._first_sums]

    def _stands_for_source(self, row: Row, number: int, adding: _Formula | None) -> bool:
        """Whether a row that copies another repeats a total, or is the subtotal of that one row."""
        if (source := self._by_number.get(number)) is None:
            return False
        if source.left_out:
            return not (adding and adding.takes(number))
        if abs(row.number - number) > 1:
            return False
        return (row.emphasized and not source.emphasized) or bool(
            adding and not adding.takes(number)
        )


def _is_plainly_added(row: Row, adding: _Formula) -> bool:
    """Whether a sum takes the row within a range, and no label speaks against it.

    A cell that a sum names by itself may be a subtotal that was typed in.
    """
    in_range = any(row.number in span and len(span) > 1 for span in adding.spans)
    return in_range and not row.has_label("total", "balance")


def _read_formulas(cells: pl.DataFrame, amounts: Sequence[str], area: Area) -> list[_Formula]:
    """The formulas that take other rows of their column, unless that is how entries are made."""
    by_column: defaultdict[tuple[int, _Operation], list[_Formula]] = defaultdict(list)
    for formula in _formulas_on_other_rows(cells, amounts, area):
        by_column[formula.column, formula.operation].append(formula)
    most = max(MIN_SIGNIFICANT_RUN, MAX_TOTALS_SHARE * (area.bottom - area.top + 1))
    kept = [formula for alike in by_column.values() if len(alike) <= most for formula in alike]
    return sorted(kept, key=lambda formula: formula.row)


def _formulas_on_other_rows(
    cells: pl.DataFrame, amounts: Sequence[str], area: Area
) -> Iterator[_Formula]:
    places = {int(at): place for place, at in enumerate(amounts)}
    for row, position, text in cells.select(ROW, "position", "formula").drop_nulls().iter_rows():
        stays_in_row = "[" not in text and {*_ROW_NUMBER.findall(text)} <= {str(row)}
        if position in places and not stays_in_row:
            operation, spans = _read_formula(text, row, position, area)
            if spans:
                yield _Formula(row, places[position], operation, spans)


def _read_formula(
    text: str, row: int, position: int, table: Area
) -> tuple[_Operation, list[range]]:
    """What a formula does, and with which rows of its column in the table."""
    reach = reach_of(text, row, position)
    areas = [area for area in reach.areas if area.bottom >= table.top and area.top <= table.bottom]
    in_column = [area for area in areas if area.left <= position <= area.right]
    spans = [range(area.top, area.bottom + 1) for area in in_column]
    if any(area.top <= row <= area.bottom and area.top < area.bottom for area in areas):
        return _Operation.USES, []  # a running sum
    is_remainder = "-" in text and any(span.start > row for span in spans)  # of a later total
    takes_own_row = any(area.top == row for area in areas)
    may_add = not (is_remainder or takes_own_row or _CONSTANT.search(text))
    return _operation_of(reach, spans, may_add=may_add), spans


def _operation_of(reach: FormulaReach, spans: Sequence[range], *, may_add: bool) -> _Operation:
    count = sum(map(len, spans))
    if reach.adds and may_add:
        return _Operation.ADDS if count > 1 or reach.gathers else _Operation.COPIES
    return _Operation.GATHERS if reach.gathers and count > len(spans) else _Operation.USES


def _emphasized_rows(cells: pl.DataFrame, height: int) -> set[int]:
    """The rows with a cell that is bold or under a rule, in a column where most are not."""
    emphasized = cells.filter("emphasized")
    uses = Counter(emphasized["position"].to_list())
    rare = [at for at, count in uses.items() if count <= (height + 1) / 2]
    return set(emphasized.filter(pl.col("position").is_in(rare))[ROW])


def _outline_totals(levels: Mapping[int, int]) -> set[int]:
    """The rows that stand just outside a group of an outline, where its total would."""
    beside = ((row + step, level) for row, level in levels.items() for step in (-1, 1))
    return {row for row, level in beside if levels.get(row, 0) < level}
