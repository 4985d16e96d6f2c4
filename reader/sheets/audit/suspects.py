"""The look the other way: rows that are counted, and may be totals or balances all the same."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import polars as pl

from reader.language.figures import HALF_CENT, same_amount
from reader.paging.results import STRAY
from reader.sheets.arithmetic import bits_of
from reader.sheets.audit.account import ColumnAccount
from reader.sheets.audit.subject import AuditedRow, AuditedTable
from reader.sheets.formulas import reach_of
from reader.sheets.labels import LIKELY, SURE, mentions, read_label
from reader.sheets.table import ROW
from reader.sheets.thresholds import (
    BATCH_CELLS,
    MANY_ODD_ROWS,
    MAX_BLOCK_ROWS,
    MAX_ROUNDING_SHARE,
    MIN_TELLING_RUN,
    NEAREST_BREAKS,
    ODD_BITS,
    ORDINARY_BITS,
    SHORT_TABLE_ROWS,
    STANDING_OUT_BITS,
    TOWERING_SHARE,
)


def called_totals(table: AuditedTable) -> list[AuditedRow]:
    """The counted rows whose labels call them totals or balances: of each label, the first many."""
    tests = []
    for at, texts in table.labels.items():
        column = table.columns[at]
        least = SURE if mentions(column.name, "PARTY_NAMES") else LIKELY  # Total is also a firm
        labels = [text for text in texts if (label := read_label(text)) and label.weight >= least]
        if labels and (column.strays or column.type == "text"):
            cells = pl.col(STRAY + at if column.strays else at)
            is_early = table.is_counted.cum_sum().over(cells) <= MANY_ODD_ROWS
            tests.append(cells.is_in(labels) & is_early)
    if not tests:
        return []
    rows = table.rows_where(pl.any_horizontal(tests).fill_null(False) & table.is_counted)
    uses = Counter(row.text for row in rows)
    explained = {cell.row for cell in table.total_cells}  # the label is that cell's
    return [row for row in rows if row.row not in explained and _is_suspect(row, uses[row.text])]


def _is_suspect(row: AuditedRow, uses: int) -> bool:
    """Whether the label means what it says. Many bookings may be called Opening balance."""
    if row.says("total", least=SURE):
        return True
    if row.says("total"):
        return row.is_dated or row.is_sparse or mentions(row.text, "CATEGORY_TOTALS")
    if row.is_dated:
        return uses == 1 and row.says("balance", least=SURE)
    return row.is_sparse or row.says("balance", least=SURE)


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
        figures = cells.lazy().unpivot(columns, index=ROW, variable_name="at")
        figures = figures.filter(pl.col("value") != 0)
        for at, row, count, is_sure in _sums_of_runs(figures).collect(engine="in-memory").rows():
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


def _sums_of_runs(figures: pl.LazyFrame) -> pl.LazyFrame:
    """The figures that equal those since the top or a break, or all below, or nearly all above."""
    value, place, before, height = map(pl.col, ("value", "place", "before", "height"))
    is_break = pl.col(ROW).diff() > 1
    figures = figures.with_columns(
        place=pl.int_range(pl.len()).over("at"),
        before=(value.cum_sum() - value).over("at"),
        height=pl.len().over("at"),
        whole=value.sum().over("at"),
    ).with_columns(
        start=pl.when(is_break | (place == 0)).then(place).forward_fill(),
        base=pl.when(is_break | (place == 0)).then(before).forward_fill(),
    )
    start, base = pl.col("start"), pl.col("base")
    runs = [  # each with its number of figures and their sum
        (place, before),
        (place - start, before - base),
        (place - start.shift(), before - base.shift()),  # a blank row may stand above a total
        (pl.when(place == 0, height > MIN_TELLING_RUN).then(height - 1), pl.col("whole") - value),
    ]
    exact = (
        pl.when((added - value).abs() < HALF_CENT, count > 1).then(count) for count, added in runs
    )
    is_at_foot = (place > MIN_TELLING_RUN) & (place + MAX_BLOCK_ROWS >= height)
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
    rows = table.rows_where(pl.col(ROW).is_in(list(found)) & table.is_counted, [account.at])
    return [
        row
        for row in rows
        if found[row.row].is_sure or _is_unlikely(account, row, found[row.row].terms)
    ]


def _net_of_totals(account: ColumnAccount) -> dict[int, SumLike]:
    """The last row, if it follows a total and is the net of that and an earlier one."""
    totals = account.printed[-NEAREST_BREAKS:]
    if not totals or totals[-1].place != account.count - 1:
        return {}
    last, figure = totals[-1].value, abs(account.figures[-1])
    nets = (abs(total.value + way * last) for total in totals[:-1] for way in (1, -1))
    is_net = any(same_amount(figure, net) for net in nets)
    return {account.rows[-1]: SumLike(account.count - 1)} if is_net else {}


def _is_unlikely(account: ColumnAccount, row: AuditedRow, count: int) -> bool:
    """Whether it is hardly chance that the row is the sum of `count` others."""
    bits = bits_of(row.figures[account.at], account.step)
    is_long, is_last = count >= MIN_TELLING_RUN, row.row == account.rows[-1]
    is_booking = row.is_dated and bool(row.texts)
    is_nameless = row.is_sparse and not row.texts
    if not is_booking and (row.says("total", "balance", "result") or is_nameless):
        return bits >= STANDING_OUT_BITS
    if _may_be_a_payment(account, row, count):
        return False
    if is_booking or not is_long:
        return bits >= ORDINARY_BITS and (is_long if is_booking else is_last)
    return bits >= (STANDING_OUT_BITS if is_last or row.is_sparse else ODD_BITS)


def _may_be_a_payment(account: ColumnAccount, row: AuditedRow, count: int) -> bool:
    """Whether the row is the sum of others as a journal's entries are.

    It repeats one of them, while the rest cancel out; or it settles them after other bookings.
    """
    place = account.rows.search_sorted(row.row)
    start = max(place - count, 0)
    repeats = (account.figures[start:place] == row.figures[account.at]).any()
    has_gaps = row.row - account.rows[start] > count
    return repeats or (has_gaps and place + 1 < account.count)


def towering_total(account: ColumnAccount) -> list[AuditedRow]:
    """The row of the largest figure, if it is near the sum above it and has a total's word.

    However weak that word is: `Total expenses`, or Total in a column of customers.
    """
    table = account.table
    if not table.labels or account.count <= MIN_TELLING_RUN:
        return []
    place = account.figures.abs().arg_max() or 0
    if not _is_near_sum(account, place, range(place)):
        return []
    rows = table.rows_where(pl.col(ROW) == account.rows[place], [account.at])
    return [row for row in rows if row.says("total")]


def _firms(account: ColumnAccount, rows: Sequence[AuditedRow]) -> list[AuditedRow]:
    """The dated rows called Total that are bookings with a firm of that name.

    They are so if at least half of them stand where no total could, and those near a sum never are.
    """
    called = [row for row in rows if row.is_dated and row.says("total", least=LIKELY)]
    called = [row for row in called if not row.says("total", least=SURE)]
    places = [account.rows.search_sorted(row.row) for row in called]
    runs = [range(above + 1, place) for above, place in pairwise([-1, *places])]
    placed = list(zip(called, places, runs, strict=True))
    proved = sum(total.line.is_dated and total.line.says("total") for total in account.printed)
    possible = sum(_could_close(account, place, run) for _, place, run in placed)
    if proved + possible > len(called) - possible:
        return []
    return [row for row, place, run in placed if not _is_near_sum(account, place, run)]


def _could_close(account: ColumnAccount, place: int, run: range) -> bool:
    """Whether a total that is out of date could stand here: at a list's end, or as its largest."""
    if place == 0:
        return abs(account.figures[0]) == account.most
    ends_list = place + 1 == account.count or account.rows[place + 1] in account.table.after_blank
    return len(run) > 1 and (ends_list or _is_largest(account, place, run))


def _is_largest(account: ColumnAccount, place: int, run: range) -> bool:
    return (account.figures[run.start : run.stop].abs() <= abs(account.figures[place])).all()


def _is_near_sum(account: ColumnAccount, place: int, run: range) -> bool:
    """Whether the figure at `place` towers over those of the run, and is roughly their sum."""
    figure = account.figures[place]
    is_near = abs(figure - account.sum_of(run)) < TOWERING_SHARE * abs(figure)
    return is_near and len(run) >= MIN_TELLING_RUN and _is_largest(account, place, run)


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


def unvouched(
    account: ColumnAccount, rows: Sequence[AuditedRow], chained: range
) -> list[AuditedRow]:
    """The rows that no total or balance needs. `chained` are those that move a running balance."""
    # An account may start anew with a balance that is brought forward, so that proves nothing.
    rows = [
        row for row in rows if row.row not in chained or (row.is_sparse and row.says("balance"))
    ]
    if not (rows := [row for row in rows if row.figures.get(account.at)]):
        return []
    firms = set(_firms(account, rows))
    rows = [row for row in rows if row not in firms]
    needed = bytearray(account.count)
    for figure in account.printed:
        if run := figure.run:
            # A run may start with an opening balance, or with the sum of the rows before it.
            start = run.start + (figure.is_sum and (run.start > 0 or figure.line.says("balance")))
            needed[start : run.stop] = b"\1" * (run.stop - start)
    places = account.rows.search_sorted(pl.Series([row.row for row in rows], dtype=pl.Int64))
    return [row for row, place in zip(rows, places, strict=True) if not needed[place]]
