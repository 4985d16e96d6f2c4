"""Which rows are the sum of other rows, and how unlikely that is to be chance.

Chance is counted in bits. 1,500 among multiples of 500 could be one of three figures, and 1,523.45
among cents one of 152,345. Each further place where a run might start takes bits away, and so does
each column of the row that does not add up.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from math import gcd, log2
from operator import add, sub
from typing import NamedTuple

from reader.sheets.entries.row import Match, Row

UNITS = (24, 60, 100, 1000, 1 / 24, 1 / 60, 1 / 100, 1 / 1000)
_BITS = (1.5, 3, 6, 11)  # that the weights from 1 to 4 take
_MISS, _ROUNDNESS = 4, 5  # bits
_KEYS = 3  # columns in which a run is looked for wherever it may start
_NESTING = 4  # how many starts back a total that was rounded may reach
_SAMPLE = 300  # rows


class _Start(NamedTuple):
    """A place between two rows, with the sums and the count of all entries up to it."""

    row: int
    sums: Sequence[float]  # of each column; then, for each, how many figures it has
    entries: int
    natural: bool = True  # the table's edge, a blank row, a heading or a total
    base: Row | None = None  # that total


class Arithmetic:
    def __init__(self, rows: Sequence[Row], steps: Sequence[float]) -> None:
        """`steps` are the last decimal place of each column."""
        self._rows, self._steps = rows, steps
        columns = list(zip(*(r.figures for r in rows[:_SAMPLE] if r.count == 1), strict=True))
        self._grains = [
            step * (gcd(*(round(figure / step) for figure in own)) or 1)
            for own, step in zip(columns, steps, strict=True)
        ]
        fullest = sorted(range(len(steps)), key=lambda at: (sum(map(bool, columns[at])), at))
        self._keys = fullest[-_KEYS:]

    def bits(self, figure: float, at: int) -> float:
        """Round figures meet more often than the column's finest ones would suggest."""
        digits = f"{abs(figure):.2f}".replace(".", "").strip("0") or "1"
        return min(log2(max(abs(figure) / self._grains[at], 1)), log2(int(digits)) + _ROUNDNESS)

    def is_exact(self, figure: float, total: float, at: int) -> bool:
        return abs(figure - total) < self._steps[at] / 2

    def sweep(self, *, down: bool) -> Iterator[tuple[Row, Match | None]]:
        """Each row with the best run of entries that it closes: above it if `down`, else below.

        The caller sets `left_out` before it takes the next row.
        """
        rows = self._rows if down else self._rows[::-1]
        edge = (rows[0].number - 1 or -1) if down else rows[0].number + 1
        here = _Start(edge, [0.0] * 2 * len(self._steps), 0)
        starts, closers = [here], list[Row]()
        reached = {(at, 0): here for at in self._keys}
        alike: dict[frozenset[str], _Start] = {}  # after the last row that fills those columns
        for before, row in zip([rows[0], *rows], rows, strict=False):
            if (row if down else before).apart and here is not starts[-1]:
                starts.append(here := here._replace(natural=True))
            matches: list[Match | None] = []
            if row.count == 1 and any(row.figures):
                ends = ((at, _cents(here.sums[at] - row.figures[at])) for at in self._keys)
                tried = [reached[key] for key in ends if row.figures[key[0]] and key in reached]
                if tried or row.label or row.shape > 0 or row.stated > 0 or row is rows[-1]:
                    tried += [starts[0], *starts[-_NESTING:]]
                    if before.has != row.has and row.has in alike:
                        tried.append(alike[row.has]._replace(natural=True))
                matches += (self._run(row, start, here, starts) for start in tried)
                if down and closers:
                    matches += self._on_totals(row, starts, here, closers)
            yield row, max(filter(None, matches), key=_rank, default=None)
            if row.left_out or row.is_lone:
                base = row if any(row.figures) and row.left_out != "part" else None
                starts.append(here := _Start(row.number, here.sums, here.entries, True, base))
                closers += [row] * bool(base)
            else:
                own = (*row.figures, *(row.count * bool(figure) for figure in row.figures))
                sums = list(map(add, here.sums, own))
                alike[row.has] = here = _Start(row.number, sums, here.entries + row.count, False)
                reached |= {(at, _cents(sums[at])): here for at in self._keys if row.figures[at]}

    def _run(self, row: Row, start: _Start, here: _Start, starts: Sequence[_Start]) -> Match | None:
        sums = list(map(sub, here.sums, start.sums))
        if not (hits := self._hits(row, sums, here.entries - start.entries)):
            return None
        nearest = [own for own in (starts[-1], starts[0]) if own.entries == start.entries]
        start = nearest[0] if nearest else start
        natural = start.natural
        places = 1 if nearest else min(len(starts), 2 * _NESTING) if natural else here.entries
        counts = sums[len(self._steps) :]
        if not (several := [at for at in hits if counts[at] > 1]):
            # Equal rows are common, and so are groups of one.
            if not (natural and (row.shape == 2 or row.named)):
                return None
            sure = row.kind == "total" or (
                not row.text and len(hits) == sum(map(bool, row.figures))
            )
            return self._match(row, hits, start.row, 1 + sure, places * (1 if row.named else 8))
        count, longest = max(counts[at] for at in several), _digits(row, several)
        varied = len({row.figures[at] for at in several if abs(row.figures[at]) >= 100}) > 1
        weight = 1 + (natural or varied) + (varied or (natural and count > 2 and longest > 2))
        weight += count > 3 and natural and (varied or longest > 3)
        return self._match(row, hits, start.row, weight, places)

    def _on_totals(
        self, row: Row, starts: Sequence[_Start], here: _Start, closers: Sequence[Row]
    ) -> Iterator[Match | None]:
        """A total or balance above, with or without the entries since; or the net of two."""
        since = here.entries - starts[-1].entries
        if not since and starts[-1].row >= closers[-1].number:
            yield from self._nets(row, closers[-4:])
        if not (row.label or row.shape > 0 or row.stressed or since < 9):
            return
        for start in (*starts[:2], *starts[-_NESTING:]):
            # Under a total that heads its rows, the last is always the total less the others.
            if not start.base or _heads(start.base) or here.entries == start.entries:
                continue
            base, run = start.base.figures, list(map(sub, here.sums, start.sums))
            for way in (add, sub):
                hits = self._hits(row, list(map(way, base, run)), here.entries - start.entries + 1)
                if moved := [at for at in hits if base[at] and run[at]]:
                    weight = min(_digits(row, moved), 3)
                    yield self._match(row, hits, start.row, weight, 4, based=True)

    def _nets(self, row: Row, closers: Sequence[Row]) -> Iterator[Match | None]:
        last = closers[-1].figures
        if row.label or row.shape == 2:  # carried over
            yield self._match(row, self._hits(row, last, 1), 0, 2, 1, based=True)
        for other in () if closers[-1].match and _heads(closers[-1]) else closers[:-1]:
            first = other.figures
            for net in (map(add, first, last), map(sub, first, last), map(sub, last, first)):
                hits = self._hits(row, list(net), 2)
                if any(first[at] and last[at] for at in hits):
                    yield self._match(row, hits, 0, 4, 1, based=True)

    def _hits(self, row: Row, sums: Sequence[float], count: int) -> frozenset[int]:
        return frozenset(
            at
            for at, figure in enumerate(row.figures)
            if figure and is_near(figure, sums[at], count, self._steps[at])
        )

    def _match(
        self,
        row: Row,
        hits: frozenset[int],
        start: int,
        most: int,
        places: int,
        *,
        based: bool = False,
    ) -> Match | None:
        """`most` is the weight that this kind of match has, if chance is ruled out."""
        misses = sum(map(bool, row.figures)) - len(hits)
        bits = sum(self.bits(row.figures[at], at) for at in hits) - log2(max(places, 1))
        if row.named or row.stated > 0:  # totals have means and prices in some columns
            bits += 2 * (row.kind == "total") - min(misses, 2)
        else:
            bits -= _MISS * misses
        weight = min(most, sum(bits >= least for least in _BITS))
        return Match(weight, hits, start, based) if hits and weight else None

    def is_otherwise(self, row: Row, run: Sequence[Row]) -> bool:
        """The mean of these rows, their sum in another unit, or that of their debits or credits."""
        count = sum(other.count for other in run)
        filled = [at for at, figure in enumerate(row.figures) if figure]
        for at in filled if count > 1 and (row.named or len(filled) == 1) else ():
            signed = [other.signed(at) for other in run]
            sums = [sum(signed) * unit for unit in (*UNITS, 1 / count)]
            if min(signed) < 0 < max(signed):
                sums += [sum(own for own in signed if own * sign > 0) for sign in (1, -1)]
            if row.kind == "result":  # what came in, less what went out
                sums += [2 * part - sum(signed) for part in accumulate(signed[:_SAMPLE])]
            figure = abs(row.figures[at])
            rounding = min(self._steps[at] / 2, figure / 200) if row.named else 0
            fits = any(abs(figure - abs(own)) < max(rounding, 0.0051) for own in sums)
            if fits and self.bits(sum(map(abs, signed)), at) > 5.5:
                return True
        return False


def is_near(value: float, total: float, count: int, step: float) -> bool:
    """Figures are rounded one by one, and Swiss totals to five cents."""
    rounding = min(max(step * count / 2, 0.026 * (step < 0.1)), abs(value) * 0.002)
    return abs(value - total) <= max(rounding, abs(value) * 1e-9, 1e-9)


def is_towering(row: Row, run: Iterable[Row]) -> bool:
    """A total that is wrong still towers over its rows, and is not far from their sum."""
    own = max(row.figures, key=abs)
    at, added, count = row.figures.index(own), 0.0, 0
    for turn, other in enumerate(run):
        larger = other.count == 1 and abs(other.figures[at]) >= abs(own)
        if larger or turn > _SAMPLE or abs(added) > 2 * abs(own):
            return False
        added, count = added + other.figures[at], count + other.count
    return count > 2 and abs(own - added) < 0.25 * abs(own)


def _digits(row: Row, columns: Sequence[int]) -> int:
    """The most that are significant: 1500 has two."""
    return max(len(f"{abs(row.figures[at]):.2f}".replace(".", "").strip("0")) for at in columns)


def _cents(figure: float) -> int:
    return round(100 * figure)


def _rank(match: Match) -> tuple[int, int, bool]:
    return match.weight, len(match.columns), not match.based


def _heads(total: Row) -> bool:
    return total.left_out == "total" and not (total.match and total.match.start < total.number)
