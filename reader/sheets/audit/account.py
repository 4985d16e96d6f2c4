"""One column's figures, counted and not, and which of the latter add up runs of the former."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from reader.sheets.arithmetic import bits_of, is_exact, is_near, step_of
from reader.sheets.audit.audited_table import AuditedRow, AuditedTable
from reader.sheets.table import ROW
from reader.sheets.thresholds import NEAREST_BREAKS, ORDINARY_BITS, STANDING_OUT_BITS


@dataclass(eq=False)
class UncountedFigure:
    """A figure that is not counted. Places are between the counted figures: 0 is above them all."""

    line: AuditedRow
    value: float
    place: int
    before: float  # the sum of the counted figures above it
    run: range | None = None  # the counted figures that it adds up, or leads through as a balance
    is_sum: bool = False  # of that run alone
    is_bridged: bool = False  # a total further down adds it to the entries
    proved: bool = False


class ColumnAccount:
    """One column's counted figures, and the others with what proves them."""

    def __init__(self, table: AuditedTable, at: str) -> None:
        self.table, self.at, self.step = table, at, step_of(table.columns[at])
        self.uncounted = self._place([line for line in table.uncounted if line.figures.get(at)])
        if self.uncounted:
            self._find_runs()

    @cached_property
    def _cells(self) -> pl.DataFrame:
        """The counted cells. Most columns of a clean table never need them."""
        cells = self.table.frame.filter(self.table.is_counted)
        return cells.select(ROW, self.table.signed(self.at)).drop_nulls().collect()

    @cached_property
    def with_zeros(self) -> pl.Series:
        return self._cells[self.at]

    @cached_property
    def figures(self) -> pl.Series:
        """The counted figures, but for zeros."""
        return self.with_zeros.filter(self.with_zeros != 0)

    @cached_property
    def rows(self) -> pl.Series:
        return self._cells[ROW].filter(self.with_zeros != 0)

    @cached_property
    def sums(self) -> pl.Series:
        """The sum of the figures above each place."""
        return pl.concat([pl.Series([0.0]), self.figures.cum_sum()])

    @cached_property
    def sum(self) -> float:
        return float(self.figures.sum())

    @property
    def count(self) -> int:
        return len(self.figures)

    @cached_property
    def smallest(self) -> float:
        """The size of the smallest counted figure."""
        return float(self.figures.abs().bottom_k(1).sum())

    @cached_property
    def largest(self) -> float:
        return float(self.figures.abs().top_k(1).sum())

    def _place(self, lines: Sequence[AuditedRow]) -> list[UncountedFigure]:
        """The lines' figures in this column, each at its place among the counted ones."""
        if not lines:
            return []
        places = self.rows.search_sorted(pl.Series([line.row for line in lines], dtype=pl.Int64))
        found = zip(lines, places, self.sums.gather(places), strict=True)
        return [UncountedFigure(line, line.figures[self.at], *where) for line, *where in found]

    @cached_property
    def grand_total(self) -> UncountedFigure | None:
        """The first total that is the sum of all counted figures."""
        totals = (figure for figure in self.uncounted if figure.is_sum)
        return next((figure for figure in totals if figure.run == range(self.count)), None)

    def sum_of(self, run: range) -> float:
        """The sum of the counted figures at these places."""
        return float(self.sums[run.stop] - self.sums[run.start])

    def name_of(self, run: range) -> str:
        """The rows of the counted figures at these places, as a note names them."""
        first, last = self.rows[run[0]], self.rows[run[-1]]
        return f"row {first}" if first == last else f"rows {first}-{last}"

    def fits(self, value: float, added: float, count: int = 2) -> bool:
        """Whether a figure is a sum, to within a rounding that could not hide an entry."""
        value, added = abs(value), abs(added)
        if is_exact(value, added, self.step):
            return True
        return is_near(value, added, count, self.step) and abs(value - added) < self.smallest / 2

    def _find_runs(self) -> None:
        """Proves the figures that add up a run of counted ones, above or below them."""
        edges = [(0, 0.0), (self.count, self.sum)]
        for at, figure in enumerate(self.uncounted):
            above = self.uncounted[max(at - NEAREST_BREAKS, 0) : at]
            below = self.uncounted[at + 1 : at + 1 + NEAREST_BREAKS]
            marks = [(mark.place, mark.before) for mark in (*reversed(above), *below)]
            self._try_runs(figure, [edges[0], *marks, edges[1]])
        self._find_far_runs([figure for figure in self.uncounted if not figure.proved])

    def _find_far_runs(self, unproved: Sequence[UncountedFigure]) -> None:
        """Proves the figures whose run starts or ends just anywhere, unless that may be chance."""
        unproved = [one for one in unproved if bits_of(one.value, self.step) >= STANDING_OUT_BITS]
        if not unproved:
            return
        starts = pl.Series([figure.before - figure.value for figure in unproved]).round(2)
        ends = pl.Series([figure.before + figure.value for figure in unproved]).round(2)
        sums = self.sums.round(2)
        places = sums.is_in(pl.concat([starts, ends]).implode()).arg_true()
        place_of = dict(zip(sums.gather(places), places, strict=True))
        for figure, *wanted in zip(unproved, starts, ends, strict=True):
            found = [place_of[added] for added in wanted if added in place_of]
            far = [place for place in found if abs(place - figure.place) > 1]
            self._try_runs(figure, [(place, self.sums[place]) for place in far])

    def _try_runs(self, figure: UncountedFigure, marks: Iterable[tuple[int, float]]) -> None:
        """Proves the figure by the first run that fits. A mark is a place with the sum above it."""
        for place, before in marks:
            run = range(*sorted((place, figure.place)))
            if run and self.fits(figure.value, figure.before - before, len(run)):
                figure.run, figure.is_sum, figure.proved = run, True, True
                is_significant = bits_of(figure.value, self.step) >= ORDINARY_BITS
                figure.line.adds_up |= is_significant or figure.line.is_odd
                return
