"""What a workbook states about its rows: by formulas, Excel tables, bold, rules and outlines."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import polars as pl

from reader.sheets.entries.row import Row
from reader.sheets.formulas import reach_of
from reader.sheets.markup import Markup
from reader.sheets.table import ROW

SURE = 5
_DERIVED = 4  # from the entries, but not as their sum
_ROW_NUMBER = re.compile(r"[A-Z]\$?([0-9]+)")
_MAX_FORMULAS, _MAX_COPIES = 50_000, 300
_MAX_USED = 30  # rows of a range that are remembered, from its end


@dataclass
class Statements:
    weights: Counter[int] = field(default_factory=Counter)  # all by row
    uses: defaultdict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    stress: Counter[int] = field(default_factory=Counter)

    def add_to(self, rows: Sequence[Row]) -> None:
        for row in rows:
            if row.count == 1:
                row.stated, row.stressed = self.weights[row.number], self.stress[row.number]
                row.uses = self.uses.get(row.number, row.uses)


def read_statements(markup: Markup, columns: Sequence[str], first: int, last: int) -> Statements:
    """For the table whose rows run from `first` to `last`; `columns` are its positions."""
    found = Statements()
    left, right, height = int(columns[0]), int(columns[-1]), last - first + 1
    cells = markup.cells
    if cells.height:
        inside = pl.col(ROW).is_between(first, last) & pl.col("position").is_between(left, right)
        cells = cells.filter(inside)
        stressed = Counter(cells.filter("stressed")["position"].to_list())
        rare = [at for at, count in stressed.items() if 2 * count <= height + 1]
        found.stress.update(set(cells.filter("stressed", pl.col("position").is_in(rare))[ROW]))
        _add_formulas(found, cells, first, last)
    for table in markup.tables:
        if table.has_totals and left <= table.area.left <= right:
            found.weights[table.area.bottom] = 2 * SURE
    # The row that sums up a group stands just outside it, one level higher.
    levels = markup.levels
    beside = {row + step for row in levels for step in (-1, 1)}
    for row in beside:
        if levels.get(row, 0) < max(levels.get(row - 1, 0), levels.get(row + 1, 0)):
            found.stress[row] += 1
    return found


def _add_formulas(found: Statements, cells: pl.DataFrame, first: int, last: int) -> None:
    formulas = cells.select(ROW, "position", "formula").drop_nulls().head(_MAX_FORMULAS)
    weights: defaultdict[int, dict[int, int]] = defaultdict(dict)  # by position, then row
    copies: dict[int, int] = {}  # rows, each with the one that it repeats
    for row, at, formula in formulas.iter_rows():
        if "[" not in formula and {*_ROW_NUMBER.findall(formula)} <= {str(row)}:
            continue
        reach = reach_of(formula, row, at)
        areas = [area for area in reach.areas if area.bottom >= first and area.top <= last]
        if any(area.top <= row <= area.bottom and area.top < area.bottom for area in areas):
            continue  # a running sum, or one in a column at the side
        others = [area for area in areas if area.top != row]
        own = [area for area in others if area.left <= at <= area.right]
        used = {n for a in own for n in range(max(a.top, a.bottom - _MAX_USED), a.bottom + 1)}
        found.uses[row] |= used
        alone = len(others) == len(areas)
        if alone and reach.adds and (len(used) > 1 or (used and reach.gathers)):
            weights[at][row] = SURE
        elif reach.gathers and any(area.top < area.bottom for area in own):
            weights[at][row] = _DERIVED
        elif alone and reach.gathers and any(area.top < area.bottom for area in others):
            weights[at][row] = 3
        elif alone and reach.adds and len(others) == 1:
            copies[row] = others[0].top
    for own_weights in weights.values():
        if len(own_weights) <= max(3, 0.7 * (last - first + 1)):  # else it is how entries are made
            for row, weight in own_weights.items():
                found.weights[row] = max(found.weights[row], weight)
    totals = {row for row, weight in found.weights.items() if weight == SURE}
    for row in [row for row, weight in found.weights.items() if weight == _DERIVED][:_MAX_USED]:
        # A surcharge on the rows above is an entry to a total that takes it along with them.
        if any(row in found.uses[own] and found.uses[own] & found.uses[row] for own in totals):
            found.weights[row] = 2
    for row, source in list(copies.items())[:_MAX_COPIES]:
        # Last month's closing balance opens this month, and a group of one has a subtotal too.
        takers = [found.uses[own] for own in totals if row in found.uses[own]]
        stands_for = abs(row - source) == 1 and takers and all(source not in own for own in takers)
        heads = found.stress[row] > found.stress[source] and any(found.stress[n] for n in totals)
        if source in totals or stands_for or (heads and abs(row - source) == 1):
            found.weights[row] = max(found.weights[row], _DERIVED)
