"""Whether a column holds both sides of an account, whose sum means nothing.

A balance sheet's sides are equal. Those of an income statement are netted against each other,
or else only named.
"""

import re
from itertools import pairwise
from math import log2
from typing import NamedTuple

from reader.language.figures import HALF_CENT, same_amount
from reader.language.numbers import figure
from reader.sheets.arithmetic import bits_of
from reader.sheets.audit.account import ColumnAccount
from reader.sheets.audit.audited_table import AuditedRow
from reader.sheets.labels import mentions
from reader.sheets.thresholds import MAX_OPEN_FIGURES, NEAREST_BREAKS, STANDING_OUT_BITS

_AFTER_THE_NAME = re.compile(r"(?i)(?:[\W\d]|\btotal\w*+)++$")  # "Income total", "Costs 2026:"


class TwoSides(NamedTuple):
    """Two parts of a column that must not be added up."""

    evidence: str  # as a doubt words it
    second_starts: int  # the row of the second side's first figure


class _NamedPart(NamedTuple):
    """Figures that a heading or a total calls income or expenses."""

    start: int  # the place of the first
    topic: str  # of the vocabulary
    line: AuditedRow


def two_sides(account: ColumnAccount) -> TwoSides | None:
    """The column's two sides, unless a total adds them up."""
    if account.grand_total:
        return None
    return _equal_sides(account) or _netted_sides(account) or _named_sides(account)


def _equal_sides(account: ColumnAccount) -> TwoSides | None:
    """Two equal totals that share all figures, unless the second side only repeats the first."""
    totals = {total.run: total for total in account.uncounted if total.is_sum}
    for run, first in totals.items():
        if not run or run.start > 0 or not (second := totals.get(range(run.stop, account.count))):
            continue
        figures = account.figures.to_list()
        are_alike = sorted(figures[: run.stop]) == sorted(figures[run.stop :])
        if same_amount(abs(account.sum), 2 * abs(first.value)) and not are_alike:
            evidence = (
                f"{first.line.name} and {second.line.name} are both {figure(first.value)}, "
                "like the two sides of a balance sheet: a sum of both counts that twice"
            )
            return TwoSides(evidence, account.rows[run.stop])
    return None


def _netted_sides(account: ColumnAccount) -> TwoSides | None:
    """The sides of the first row that is some figures above it less the following ones."""
    nets = [other.line for other in account.uncounted if not other.is_sum]
    for net in [*nets[:MAX_OPEN_FIGURES], *counted_nets(account)]:
        if runs := _netted_runs(account, net):
            upper, lower = runs
            evidence = (
                f"{net.name} is the difference of {account.name_of(upper)} and "
                f"{account.name_of(lower)}, {figure(account.sum_of(upper))} and "
                f"{figure(account.sum_of(lower))}: a sum of both mixes the likes of income and "
                "expenses"
            )
            return TwoSides(evidence, account.rows[lower.start])
    return None


def _named_sides(account: ColumnAccount) -> TwoSides | None:
    """Income and expenses that have one sign, so that their sum is not their difference."""
    for upper, lower in pairwise(_named_parts(account)):
        if upper.topic == lower.topic or not upper.start < lower.start < account.count:
            continue
        above = account.sum_of(range(lower.start))
        if above * (below := account.sum - above) > 0:
            evidence = (
                f"{upper.line.name} and {lower.line.name} name income and expenses, "
                f"{figure(above)} and {figure(below)}: a sum of both mixes them"
            )
            return TwoSides(evidence, account.rows[lower.start])
    return None


def _named_parts(account: ColumnAccount) -> list[_NamedPart]:
    """The parts that a heading opens or a total adds up, from the top."""
    totals = [total for total in account.uncounted if total.is_sum]
    starts = [(total.run.start, total.line) for total in totals if total.run]
    starts += [(account.rows.search_sorted(line.row), line) for line in account.table.headings]
    parts = [
        _NamedPart(start, topic, line)
        for start, line in starts
        for topic in ("INCOME", "EXPENSES")
        if mentions(_AFTER_THE_NAME.sub("", line.text), topic)
    ]
    return sorted(parts, key=lambda part: part.start)


def counted_nets(account: ColumnAccount) -> list[AuditedRow]:
    """The counted rows that are called a result, and are the difference of figures above them."""
    results = [line for line in account.table.counted_results if line.figures.get(account.at)]
    return [line for line in results[:MAX_OPEN_FIGURES] if _netted_runs(account, line)]


def _netted_runs(account: ColumnAccount, net: AuditedRow) -> tuple[range, range] | None:
    """The two runs above the row that differ by its figure, from the top or a section's start."""
    starts = {0, *(total.run.start for total in account.uncounted if total.run and total.is_sum)}
    end = account.rows.search_sorted(net.row)
    for start in sorted(starts)[:NEAREST_BREAKS]:
        if place := _turning_place(account, net, range(start, end)):
            return range(start, place), range(place, end)
    return None


def _turning_place(account: ColumnAccount, net: AuditedRow, run: range) -> int | None:
    """The place that cuts the run into two sums of one sign, which differ by the net.

    A total must stand there, or else the net must be called one and be too exact for chance.
    """
    if len(run) < 2:
        return None
    value, whole = abs(net.figures[account.at]), account.sum_of(run)
    uppers = account.sums[run.start + 1 : run.stop] - account.sums[run.start]
    lowers = whole - uppers
    fits = (((uppers - lowers).abs() - value).abs() < HALF_CENT) & (uppers * lowers > 0)
    places = [run.start + 1 + offset for offset in fits.arg_true()]
    bits, is_called = bits_of(value, account.step), net.has_label("result", "total", "balance")
    if not is_called or bits < STANDING_OUT_BITS + log2(len(uppers)):
        marked = {total.place for total in account.uncounted if total.is_sum}
        places = [place for place in places if place in marked and bits >= STANDING_OUT_BITS]
    return next(iter(places), None)
