"""Finds the counted rows that add up others, and drops the suspects that a total confirms."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from reader.language.figures import HALF_CENT, same_amount
from reader.sheets.arithmetic import bits_of
from reader.sheets.audit.account import ColumnAccount, UncountedFigure
from reader.sheets.audit.audited_table import AuditedRow, AuditedTable
from reader.sheets.audit.labelled import firms_among
from reader.sheets.formulas import reach_of
from reader.sheets.grid import row_is_in
from reader.sheets.table import ROW
from reader.sheets.thresholds import (
    BATCH_CELLS,
    MAX_BLOCK_ROWS,
    MAX_ROUNDING_SHARE,
    MIN_SIGNIFICANT_RUN,
    NEAREST_BREAKS,
    ODD_BITS,
    ORDINARY_BITS,
    SHORT_TABLE_ROWS,
    STANDING_OUT_BITS,
)


class SumLike(NamedTuple):
    """A counted figure that is the sum of others."""

    terms: int  # how many those are
    is_sure: bool = False  # to be suspect, whatever its row looks like


def find_sum_like(table: AuditedTable) -> dict[str, dict[int, SumLike]]:
    """By column and row, the counted figures that add up others by arithmetic or by a formula."""
    found: defaultdict[str, dict[int, SumLike]] = defaultdict(dict)
    counted = table.frame.filter(table.is_counted)
    height = table.frame.select(pl.len()).collect().item()
    size = max(BATCH_CELLS // max(height, 1), 1)  # columns
    for start in range(0, len(table.figure_columns), size):
        batch = table.figure_columns[start : start + size]
        cells = counted.select(ROW, *map(table.signed, batch)).collect()
        if not (columns := _worth_searching(cells)):
            continue
        sums = _sums_of_runs(_running_sums(cells, columns))
        for at, row, count, is_sure in sums.collect(engine="streaming").rows():
            found[at][row] = SumLike(count, is_sure)
    for at, row in _summing_formulas(table):
        found[at][row] = SumLike(0, is_sure=True)
    return found


def _worth_searching(cells: pl.DataFrame) -> list[str]:
    """The columns that have a break, or a figure near the sum of all above or below it."""
    value = pl.exclude(ROW)
    has_break = (value.fill_null(0) == 0).any() | (pl.col(ROW).diff() > 1).any()
    slack = value.abs() * MAX_ROUNDING_SHARE + HALF_CENT
    is_near = ((value.cum_sum() - 2 * value).abs() <= slack).any()
    heads_all = (value.sum() - 2 * value.first()).abs() < HALF_CENT
    return [tested.name for tested in cells.select(has_break | is_near | heads_all) if tested.any()]


def _running_sums(cells: pl.DataFrame, columns: Sequence[str]) -> pl.LazyFrame:
    """The figures of these columns, each with its place, the sum before it, and its column's."""
    value = pl.col("value")
    running = {
        "place": pl.int_range(pl.len(), dtype=pl.Int32),
        "before": value.cum_sum() - value,
        "height": pl.len(),
        "whole": value.sum(),
    }
    if len(columns) > 1:  # a long column comes alone, and a window would triple its memory
        running = {name: figure.over("at") for name, figure in running.items()}
    figures = cells.lazy().unpivot(columns, index=ROW, variable_name="at")
    return figures.filter(value != 0).with_columns(**running)


def _sums_of_runs(figures: pl.LazyFrame) -> pl.LazyFrame:
    """The figures that equal those since the top or a break, or all below, or nearly all above."""
    value, place, before, height = map(pl.col, ("value", "place", "before", "height"))
    is_break = pl.col(ROW).diff() > 1
    figures = figures.with_columns(
        start=pl.when(is_break | (place == 0)).then(place).forward_fill(),
        base=pl.when(is_break | (place == 0)).then(before).forward_fill(),
    )
    start, base = pl.col("start"), pl.col("base")
    runs = [  # each with its number of figures and their sum
        (place, before),
        (place - start, before - base),
        (place - start.shift(), before - base.shift()),  # a blank row may stand above a total
        (
            pl.when(place == 0, height > MIN_SIGNIFICANT_RUN).then(height - 1),
            pl.col("whole") - value,
        ),
    ]
    exact = (
        pl.when((added - value).abs() < HALF_CENT, count > 1).then(count) for count, added in runs
    )
    is_at_foot = (place > MIN_SIGNIFICANT_RUN) & (place + MAX_BLOCK_ROWS >= height)
    is_near = is_at_foot & (value - before).abs().is_between(
        HALF_CENT, value.abs() * MAX_ROUNDING_SHARE
    )
    found = figures.select("at", ROW, count=pl.coalesce(*exact, 0), is_sure=is_near)
    return found.filter((pl.col("count") > 0) | pl.col("is_sure"))


def counted_sums(account: ColumnAccount, sum_like: Mapping[int, SumLike]) -> list[AuditedRow]:
    """The counted rows that add up others: by their formula, or too exactly for chance."""
    if not (found := {**sum_like, **_net_of_totals(account)}):
        return []
    table = account.table
    rows = table.rows_where(row_is_in(found) & table.is_counted, [account.at])
    return [
        row
        for row in rows
        if found[row.row].is_sure or _is_unlikely(account, row, found[row.row].terms)
    ]


def _net_of_totals(account: ColumnAccount) -> dict[int, SumLike]:
    """The last row, if it follows a total and is the net of that and an earlier one."""
    totals = account.uncounted[-NEAREST_BREAKS:]
    if not totals or totals[-1].place != account.count - 1:
        return {}
    last, figure = totals[-1].value, abs(account.figures[-1])
    nets = (abs(total.value + sign * last) for total in totals[:-1] for sign in (1, -1))
    is_net = any(same_amount(figure, net) for net in nets)
    return {account.rows[-1]: SumLike(account.count - 1)} if is_net else {}


def _is_unlikely(account: ColumnAccount, row: AuditedRow, count: int) -> bool:
    """Whether it is hardly chance that the row is the sum of `count` others."""
    if (bits := bits_of(row.figures[account.at], account.step)) < STANDING_OUT_BITS:
        return False
    is_long, is_last = count >= MIN_SIGNIFICANT_RUN, row.row == account.rows[-1]
    is_booking = row.is_dated and bool(row.texts)
    is_nameless = row.is_sparse and not row.texts
    if not is_booking and (row.has_label("total", "balance", "result") or is_nameless):
        return True
    if _may_be_a_payment(account, row, count):
        return False
    if is_booking or not is_long:
        return bits >= ORDINARY_BITS and (is_long if is_booking else is_last)
    return is_last or row.is_sparse or bits >= ODD_BITS


def _may_be_a_payment(account: ColumnAccount, row: AuditedRow, count: int) -> bool:
    """Whether the row is the sum of others as a journal's entries are.

    It repeats one of them, while the rest cancel out; or it settles them after other bookings.
    """
    place = account.rows.search_sorted(row.row)
    start = max(place - count, 0)
    repeats = (account.figures[start:place] == row.figures[account.at]).any()
    has_gaps = row.row - account.rows[start] > count
    return repeats or (has_gaps and place + 1 < account.count)


def summary_rows(account: ColumnAccount) -> list[AuditedRow]:
    """The first rows, if a gap parts them from the others and both add up to the same."""
    table = account.table
    early = table.after_blank.filter(table.after_blank <= table.top + SHORT_TABLE_ROWS)
    for first_below in early[:NEAREST_BREAKS]:
        place = account.rows.search_sorted(first_below)
        upper, lower = account.sums[place], account.sum - account.sums[place]
        are_lists = 1 < place < account.count - 1
        if are_lists and same_amount(upper, lower) and bits_of(upper, account.step) >= ODD_BITS:
            return table.rows_where((pl.col(ROW) < first_below) & table.is_counted, [account.at])
    return []


def _summing_formulas(table: AuditedTable) -> Iterator[tuple[str, int]]:
    """The columns and rows of the formulas that are a SUM of a range in their own column."""
    sums = table.markup.cells.filter(pl.col("formula").str.contains(r"^(?:SUM|SUBTOTAL)\("))
    for row, position, formula in sums.select(ROW, "position", "formula").iter_rows():
        reach = reach_of(formula, row, position)
        in_column = [area for area in reach.areas if area.left == area.right == position]
        if reach.adds and any(table.top < area.bottom != area.top for area in in_column):
            yield str(position), row


def unconfirmed(
    account: ColumnAccount, rows: Sequence[AuditedRow], chained: range
) -> list[AuditedRow]:
    """The rows that no total or balance needs. `chained` are those that move a running balance."""
    rows = [row for row in rows if row.figures.get(account.at) and not _is_chained(row, chained)]
    if not rows:
        return []
    firms = set(firms_among(account, rows))
    rows = [row for row in rows if row not in firms]
    needed = bytearray(account.count)
    for run in filter(None, map(_confirmed_run, account.uncounted)):
        needed[run.start : run.stop] = b"\1" * len(run)
    places = account.rows.search_sorted(pl.Series([row.row for row in rows], dtype=pl.Int64))
    return [row for row, place in zip(rows, places, strict=True) if not needed[place]]


def _is_chained(row: AuditedRow, chained: range) -> bool:
    """Whether the running balance shows that the row is an entry."""
    # An account may start anew with a balance that is brought forward, so that proves nothing.
    may_be_brought_forward = row.is_sparse and row.has_label("balance")
    return row.row in chained and not may_be_brought_forward


def _confirmed_run(figure: UncountedFigure) -> range | None:
    """The places of the counted figures that this total or balance shows to be entries."""
    if not (run := figure.run):
        return None
    # The rows under a result lead to the next one, and so add up to it even if they are totals.
    if run.start == figure.place and figure.line.has_label("result"):
        return None
    # A run may start with an opening balance, or with the sum of the rows before it.
    may_open = figure.is_sum and (run.start > 0 or figure.line.has_label("balance"))
    return run[1:] if may_open else run
