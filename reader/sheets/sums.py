"""Which rows are the sum of other rows: the arithmetic evidence for a total."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import polars as pl

from reader.sheets.table import ROW, Column

INDEX = "index"  # a row's place in the frame, from 0
TELLING = 100  # smaller numbers add up by chance
CHECKED_ROWS = 5_000  # a longer table is a ledger, with no unlabelled subtotals

Row = Mapping[str, Any]

_CHECKED_COLUMNS = 12
_NESTING = 12  # how many subtotals back a total may reach


def adding_up(
    frame: pl.LazyFrame, numeric: Mapping[str, Column], candidates: Sequence[Row]
) -> set[int]:
    """The candidates in which about half the numbers are the sum of a run of rows beside them."""
    checked = list(numeric)[:_CHECKED_COLUMNS]
    hits: Counter[int] = Counter()
    for at in checked:
        numbers = frame.select(pl.col(at).cast(pl.Float64).fill_null(0)).collect().to_series()
        places = [row[INDEX] for row in candidates]
        step = 10.0 ** -(numeric[at].decimals or 0)
        hits.update(candidates[turn][ROW] for turn in _sums_in(numbers, places, step))
    return {
        row[ROW]
        for row in candidates
        if hits[row[ROW]] and 2 * hits[row[ROW]] >= sum(bool(row[at]) for at in checked) - 1
    }


def sum_of_the_rest(
    frame: pl.LazyFrame, height: int, numeric: Sequence[str], known: Sequence[int]
) -> list[tuple[Row, bool]]:
    """A first or last row that is the sum of all others, and whether that cannot be chance."""
    others = height - len(known) - 1
    if others < 2:
        return []
    rest = frame.filter(~pl.col(ROW).is_in(known)) if known else frame
    sums = rest.select(pl.col(numeric).cast(pl.Float64).sum()).collect().row(0, named=True)
    found: list[tuple[Row, bool]] = []
    for place in (0, height - 1):
        row = frame.slice(place, 1).collect().row(0, named=True)
        figures = [at for at in numeric if row[at]]
        adding = [at for at in figures if _is_sum(row[at], sums[at] - row[at], others, 0)]
        if adding and 2 * len(adding) >= len(figures) and row[ROW] not in known:
            big = {row[at] for at in adding if abs(row[at]) >= TELLING}
            found.append((row, others >= 4 and len(big) >= 2))
    return found


def subtotals(counts: pl.DataFrame) -> dict[int, bool]:
    """Rows that are the sum of the next or last few, and whether that cannot be chance.

    `counts` has `_row` and columns of integers. Two columns suggest it, and a third settles it.
    """
    figures = [at for at in counts.columns[1:] if (counts[at] >= TELLING).any()]
    figures = sorted(figures, key=lambda at: counts[at].null_count(), reverse=True)
    if len(figures) < 2:
        return {}
    counts = counts.select(ROW, *figures[-_CHECKED_COLUMNS:]).drop_nulls(figures[-2:]).fill_null(0)
    cells = counts.drop(ROW).rows()
    before = [(0,) * (counts.width - 1), *counts.drop(ROW).select(pl.all().cum_sum()).rows()]
    reached = {running[-2:]: place for place, running in enumerate(before)}
    found = {}
    for place, (row, own) in enumerate(zip(counts[ROW], cells, strict=True)):
        a, b = own[-2:]
        if a == b or min(a, b) < TELLING:
            continue
        sum_a, sum_b = before[place][-2:]
        after = (place + 1, reached.get((sum_a + 2 * a, sum_b + 2 * b), 0))
        for start, end in (after, (reached.get((sum_a - a, sum_b - b), place), place)):
            if end - start > 1:
                run = zip(own, cells[start], before[start], before[end], strict=True)
                # Columns that are multiples of each other have equal shares, and count as one.
                shares = {one / n for n, one, low, high in run if n == high - low >= TELLING}
                found[row] = len(shares) > 2
    return found


def nets(rows: Sequence[Row], numeric: Sequence[str], totals: Collection[int]) -> list[Row]:
    """Rows that follow a total, and are its sum with or its difference from the total before."""
    found: list[Row] = []
    seen: list[Row] = []  # totals and nets
    above = None
    for row in rows:
        if row[ROW] in totals:
            seen.append(row)
        elif len(seen) > 1 and above is seen[-1] and _nets(row, seen[-2], seen[-1], numeric):
            seen.append(row)
            found.append(row)
        above = row
    return found


def exceeded(total: Row, rest: pl.LazyFrame, numeric: Mapping[str, Column]) -> str | None:
    """A column that adds up to more than its total, if most do. A mean or a rate is no total."""
    checked = [at for at in numeric if total[at]][:_CHECKED_COLUMNS]
    cells = rest.select(pl.col(checked).cast(pl.Float64))
    ends = pl.collect_all([cells.sum(), cells.max(), cells.count()])
    over = []
    for at in checked:
        added, most, count = (end[at].item() for end in ends)
        slack = count * 10.0 ** -(numeric[at].decimals or 0)
        if count and most < total[at] < added - max(slack, added * 0.002):
            over.append(at)
    return over[0] if 2 * len(over) > len(checked) else None


def _nets(row: Row, first: Row, second: Row, numeric: Sequence[str]) -> bool:
    figures = [(row[at], first[at] or 0, second[at] or 0) for at in numeric if row[at]]
    if sum(abs(own) for own, a, b in figures if a and b) < TELLING:
        return False
    fits = (
        sum(_is_sum(own, one * a + other * b, 2, 0) for own, a, b in figures)
        for one, other in ((1, 1), (1, -1), (-1, 1))
    )
    return 2 * max(fits) > len(figures)


def _sums_in(numbers: pl.Series, places: Sequence[int], step: float) -> list[int]:
    """Which of the numbers at `places` (as indexes into it) are the sum of a run of the others."""
    height = len(numbers)
    values = numbers.gather(places).to_list()
    before = pl.concat([pl.Series([0.0]), numbers.cum_sum()]).gather([*places, height]).to_list()
    ends = [*places, height]
    ordinary = (before[-1] - sum(values), height - len(places))
    counted = [0.0]  # the sum of the totals so far, which no wider total counts again
    found = []
    for turn, (place, value) in enumerate(zip(places, values, strict=True)):
        upto = before[turn] - counted[turn]
        runs = [ordinary, (upto, place), (before[-1] - counted[turn] - value, height - 1)]
        runs.append((before[turn + 1] - before[turn] - value, ends[turn + 1] - place - 1))
        runs += [
            (upto - before[back] - values[back] + counted[back + 1], place - places[back] - 1)
            for back in range(max(0, turn - _NESTING), turn)
        ]
        adds = bool(value) and any(_is_sum(value, total, count, step) for total, count in runs)
        counted.append(counted[-1] + value * adds)
        found += [turn] * adds
    return found


def _is_sum(value: float, total: float, count: int, step: float) -> bool:
    """Published figures are rounded one by one, so their total may be off by a little."""
    slack = min(step * count / 2, abs(value) * 0.002)
    return count > 1 and abs(value - total) <= max(slack, abs(value) * 1e-9)
