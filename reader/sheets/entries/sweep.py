"""Finds, in one pass over the rows, the sum that each of them could be."""

from collections.abc import Iterable, Iterator, Sequence
from math import gcd, isfinite, log2
from operator import add, sub
from typing import NamedTuple

from reader.sheets.arithmetic import bits_of, is_exact, is_near
from reader.sheets.entries.row import Proof, Row, RowShape
from reader.sheets.thresholds import (
    INDEXED_COLUMNS,
    MAX_ROUNDED_BITS,
    MISS_BITS,
    NEAREST_BREAKS,
    SHORT_TABLE_ROWS,
    TOLERATED_MISS_BITS,
)

_SHARE_DECIMALS = 3  # to which two columns must agree to be multiples of each other


def _grain(figures: Sequence[float], step: float) -> float:
    """The largest multiple of `step` that divides all the figures."""
    return step * (
        gcd(*(round(figure / step) for figure in figures if isfinite(figure / step))) or 1
    )


class Scale:
    """How fine the figures of each column of amounts are."""

    def __init__(self, rows: Sequence[Row], steps: Sequence[float]) -> None:
        self.steps, self.width = steps, len(steps)
        sample = (row.figures for row in rows[:SHORT_TABLE_ROWS] if row.count == 1)
        columns = list(zip(*sample, strict=True))
        self._grains = list(map(_grain, columns, steps))
        by_use = sorted(range(self.width), key=lambda at: sum(map(bool, columns[at])))
        self.fullest = by_use[-INDEXED_COLUMNS:]

    def bits(self, figure: float, at: int) -> float:
        """How unlikely it is that a sum in this column meets the figure by chance."""
        return bits_of(figure, self._grains[at])

    def exact_columns(self, figures: Sequence[float], sums: Sequence[float]) -> set[int]:
        """The columns in which the figure is exactly the sum."""
        pairs = enumerate(zip(figures, sums, strict=True))
        return {
            at
            for at, (figure, added) in pairs
            if figure and is_exact(figure, added, self.steps[at])
        }

    def exact_bits(self, figures: Sequence[float], sums: Sequence[float]) -> float:
        """The bits of the least likely figure that is exactly its sum; 0 if there is none."""
        exact = self.exact_columns(figures, sums)
        return max((self.bits(figures[at], at) for at in exact), default=0)


class _Boundary(NamedTuple):
    """A place between two rows, with what the entries before it add up to."""

    entries: int
    sums: Sequence[float]
    counts: Sequence[int]  # of the figures in each column
    is_break: bool = False


def sweep(rows: Sequence[Row], scale: Scale, *, down: bool) -> Iterator[tuple[Row, Proof | None]]:
    """Each row with the best proof that it is a total: of rows above it if `down`, else below.

    The caller may leave the row out before it takes the next.
    """
    running = _RunningSums(scale, len(rows), down=down)
    previous = None
    for row in rows if down else reversed(rows):
        lower = row if down else previous
        if lower and lower.after_blank:
            running.mark_break()
        yield row, running.prove(row) if _is_open(row) else None
        running.take(row)
        previous = row


def _is_open(row: Row) -> bool:
    """Whether a proof is still looked for. One whose run starts just anywhere may be bettered."""
    if row.proof and row.proof.run and row.proof.from_break:
        return False
    return row.has_amount and (row.left_out or not row.settled)


class _RunningSums:
    """The running sums of the entries so far, and the places where a run of them may start."""

    def __init__(self, scale: Scale, height: int, *, down: bool) -> None:
        self._scale, self._down = scale, down
        self._anywhere_bits = log2(height)  # what it costs that a run may start at any row
        self._here = _Boundary(0, [0.0] * scale.width, [0] * scale.width, is_break=True)
        self._breaks = [self._here]
        self._by_sum: dict[tuple[int, float], _Boundary] = {}  # by a column and its running sum
        self._totals: list[tuple[Row, _Boundary]] = []  # and balances
        self._last_entry: Row | None = None
        self._move_to(self._here)

    def mark_break(self) -> None:
        """Records that a run may well start here."""
        if not self._here.is_break:
            self._move_to(self._here._replace(is_break=True))
            self._breaks.append(self._here)

    def take(self, row: Row) -> None:
        """Moves past the row: an entry is added, and any other row is a break."""
        if row.left_out or not row.figure_cells:
            self.mark_break()
            if row.kind in ("total", "balance") and row.has_amount:
                self._totals.append((row, self._here))
        elif row.has_amount:
            here, self._last_entry = self._here, row
            counts = [row.count if figure else 0 for figure in row.figures]
            sums = list(map(add, here.sums, row.figures))
            self._move_to(_Boundary(here.entries + 1, sums, list(map(add, here.counts, counts))))

    def prove(self, row: Row) -> Proof | None:
        """The best proof by a run of entries, or else by earlier totals."""
        runs = (self._by_run(row, start) for start in self._starts_for(row))
        best = max(filter(None, runs), key=_rank, default=None)
        if best is None and self._down and self._totals:
            return max(filter(None, self._by_totals(row)), key=_rank, default=None)
        return best

    def _move_to(self, place: _Boundary) -> None:
        self._here = place
        for at in self._scale.fullest:
            key = (at, round(place.sums[at], 2))
            if place.is_break or key not in self._by_sum:
                self._by_sum[key] = place

    def _starts_for(self, row: Row) -> Iterable[_Boundary]:
        """The places that may leave just this row's figures: exactly, or but for rounding."""
        here = self._here
        filled = [at for at in self._scale.fullest if row.figures[at]]
        keys = [(at, round(here.sums[at] - row.figures[at], 2)) for at in filled]
        starts = [self._by_sum[key] for key in keys if key in self._by_sum]
        if starts or row.is_odd or row.emphasized or not row.dated:  # a booking must fit exactly
            starts += [self._breaks[0], *self._breaks[-NEAREST_BREAKS:]]
        return {start.entries: start for start in starts if start.entries < here.entries}.values()

    def _by_run(self, row: Row, start: _Boundary) -> Proof | None:
        """The proof that the row is the sum of the entries since `start`, if it is in a column."""
        here = self._here
        sums = list(map(sub, here.sums, start.sums))
        counts = list(map(sub, here.counts, start.counts))
        if not (hits := self._hits(row, sums, counts)):
            return None
        # A column with one figure in the run only repeats it, which entries do too.
        significant = [at for at in hits if counts[at] > 1] or hits
        columns = self._independent(row, significant)
        bits = sum(self._bits(row, at, sums[at]) for at in columns)
        misses = self._misses(row, hits, sums, counts)
        bits -= _miss_bits(row, misses)
        if not start.is_break:
            bits -= self._anywhere_bits
        terms = 1 if self._may_be_booked(row, hits) else max(counts[at] for at in hits)
        run = (start.entries, here.entries)
        return Proof(bits, terms, hits, len(columns), misses, run, start.is_break, self._down)

    def _may_be_booked(self, row: Row, hits: Sequence[int]) -> bool:
        """Whether an unmarked row adds up as a journal's entries do, which proves nothing.

        It repeats the last entry while others cancel out, or settles debits after their credit.
        """
        last = self._last_entry
        if last is None or row.left_out or row.label or row.shape is RowShape.BARE:
            return False
        repeats = all(last.figures[at] == row.figures[at] for at in hits)
        other_side = [
            at for at, figure in enumerate(last.figures) if figure and not row.figures[at]
        ]
        return repeats or (bool(other_side) and not any(last.figures[at] for at in hits))

    def _by_totals(self, row: Row) -> Iterator[Proof | None]:
        """Proofs by an earlier total or balance and the entries since, or by two totals."""
        nearest = self._totals[-NEAREST_BREAKS:]
        last, place = nearest[-1]
        if place.entries == self._here.entries:
            yield self._by_figures(row, last.figures, count=1)
            if row.has_label("result"):  # the net of a section that has only expenses
                yield self._by_figures(row, [-figure for figure in last.figures], count=1)
            for other, _ in nearest[:-1]:
                for sums in _sum_and_differences(other.figures, last.figures):
                    yield self._by_figures(row, sums, count=2)
        if row.label or row.is_nameless:
            for base, place in (self._totals[0], *nearest):
                since = list(map(sub, self._here.sums, place.sums))
                for sums in _sum_and_differences(base.figures, since) if any(since) else ():
                    yield self._by_figures(row, sums, count=2)

    def _by_figures(self, row: Row, sums: Sequence[float], count: int) -> Proof | None:
        """The proof that the row has these sums of `count` other totals, if it has in a column."""
        if not (hits := self._hits(row, sums, [count] * len(sums))):
            return None
        misses = sum(map(bool, row.figures)) - len(hits)
        bits = max(self._bits(row, at, sums[at]) for at in hits) + len(hits) - 1
        return Proof(bits - _miss_bits(row, misses), count, hits, 1, misses)

    def _hits(self, row: Row, sums: Sequence[float], counts: Sequence[int]) -> list[int]:
        """The columns in which the row has the sum."""
        steps = self._scale.steps
        return [
            at
            for at, figure in enumerate(row.figures)
            if figure and is_near(figure, sums[at], counts[at], steps[at])
        ]

    def _misses(
        self, row: Row, hits: Sequence[int], sums: Sequence[float], counts: Sequence[int]
    ) -> int:
        """How many of the row's figures are neither the sum nor the mean of their column."""
        others = {at for at, figure in enumerate(row.figures) if figure and counts[at]} - {*hits}
        steps = self._scale.steps
        return sum(abs(row.figures[at] - sums[at] / counts[at]) > steps[at] / 2 for at in others)

    def _bits(self, row: Row, at: int, added: float) -> float:
        bits = self._scale.bits(row.figures[at], at)
        exact = is_exact(row.figures[at], added, self._scale.steps[at])
        return bits if exact else min(bits, MAX_ROUNDED_BITS)

    def _independent(self, row: Row, columns: Sequence[int]) -> list[int]:
        """One of each set of columns that add up together or not at all, as net and tax do."""
        entry = self._last_entry or row
        shares = {round(entry.figures[at] / row.figures[at], _SHARE_DECIMALS): at for at in columns}
        return list(shares.values())


def _miss_bits(row: Row, misses: int) -> float:
    """What figures that do not add up take away. Totals have rates and prices in some columns."""
    if row.left_out or row.is_announced or row.has_label("result"):
        return min(misses, TOLERATED_MISS_BITS)
    return MISS_BITS * log2(1 + misses)


def _sum_and_differences(one: Sequence[float], other: Sequence[float]) -> list[list[float]]:
    return [list(map(add, one, other)), list(map(sub, one, other)), list(map(sub, other, one))]


def _rank(proof: Proof) -> tuple[float, int]:
    return proof.bits, proof.terms
