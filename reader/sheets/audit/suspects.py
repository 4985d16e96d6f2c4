"""The look the other way: rows that are counted, and may be totals or balances all the same."""

from collections import Counter
from collections.abc import Sequence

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
    MANY_ODD_ROWS,
    MAX_BLOCK_ROWS,
    MAX_ROUNDING_SHARE,
    MIN_TELLING_RUN,
    NEAREST_BREAKS,
    ORDINARY_BITS,
    STANDING_OUT_BITS,
)


def called_totals(table: AuditedTable) -> list[AuditedRow]:
    """The counted rows whose labels call them totals or balances: of each label, the first many."""
    tests = []
    for at, texts in table.labels.items():
        column = table.columns[at]
        least = SURE if mentions(column.name, "PARTY_NAMES") else LIKELY  # Total is also a firm
        labels = [text for text in texts if (own := read_label(text)) and own.weight >= least]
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
    """Whether the label means what it says. A booking may be called Total, and many, Opening."""
    if row.says("total", least=SURE):
        return True
    if row.says("total"):
        return not row.is_dated and (row.is_sparse or mentions(row.text, "CATEGORY_TOTALS"))
    if row.is_dated:
        return uses == 1 and row.says("balance", least=SURE)
    return row.is_sparse or row.says("balance", least=SURE)


def counted_sums(account: ColumnAccount) -> list[AuditedRow]:
    """The counted rows that add up others: by their formula, or too exactly for chance."""
    runs = _sums_of_runs(account) | _net_of_totals(account)
    stated = _summing_formulas(account) | _nearly_sums_of_all(account)
    if not (runs or stated):
        return []
    table, last = account.table, account.rows[-1]
    return [
        row
        for row in table.rows_where(pl.col(ROW).is_in([*runs, *stated]) & table.is_counted)
        if row.row in stated or _is_unlikely(account, row, runs[row.row], is_last=row.row == last)
    ]


def _sums_of_runs(account: ColumnAccount) -> dict[int, int]:
    """The rows that equal the figures since the top or the last break, each with their number.

    The first row is among them if it equals all the others.
    """
    if account.count < MIN_TELLING_RUN:
        return {}
    figures, before = account.figures, account.sums.head(account.count)
    place = pl.int_range(account.count, eager=True)
    found: dict[int, int] = {}
    if abs(2 * figures[0] - account.sum) < HALF_CENT and account.count > MIN_TELLING_RUN:
        found[account.rows[0]] = account.count - 1
    starts = [place * 0]
    is_break = (account.rows.diff() > 1).fill_null(False)
    if is_break.any():
        latest = (place * is_break).cum_max()
        starts += [latest, latest.shift(fill_value=0)]  # a blank row may stand above a total
    for start in starts:
        hits = ((before - before.gather(start) - figures).abs() < HALF_CENT) & (place - start > 1)
        if hits.any():
            found |= dict(zip(account.rows.filter(hits), (place - start).filter(hits), strict=True))
    return found


def _net_of_totals(account: ColumnAccount) -> dict[int, int]:
    """The last row, if it follows a total and is the net of that and an earlier one."""
    totals = account.printed[-NEAREST_BREAKS:]
    if not totals or totals[-1].place != account.count - 1:
        return {}
    last, figure = totals[-1].value, abs(account.figures[-1])
    nets = (abs(own.value + way * last) for own in totals[:-1] for way in (1, -1))
    is_net = any(same_amount(figure, net) for net in nets)
    return {account.rows[-1]: account.count - 1} if is_net else {}


def _nearly_sums_of_all(account: ColumnAccount) -> set[int]:
    """The last rows that miss the sum of many figures above them by a hair."""
    first = max(account.count - MAX_BLOCK_ROWS, MIN_TELLING_RUN + 1)
    last = zip(account.rows[first:], account.figures[first:], account.sums[first:], strict=False)
    return {
        row
        for row, figure, before in last
        if HALF_CENT < abs(figure - before) <= abs(figure) * MAX_ROUNDING_SHARE
    }


def _is_unlikely(account: ColumnAccount, row: AuditedRow, count: int, *, is_last: bool) -> bool:
    """Whether it is hardly chance that the row is the sum of `count` others."""
    bits = bits_of(row.figures[account.at], account.step)
    is_long = count >= MIN_TELLING_RUN
    if row.is_dated and row.texts:
        return is_long and is_last and bits >= ORDINARY_BITS
    if row.says("total", "balance", "result") or (row.is_sparse and (is_long or not row.texts)):
        return bits >= STANDING_OUT_BITS
    if is_long:
        return bits >= STANDING_OUT_BITS if is_last else bits > 2 * STANDING_OUT_BITS
    return is_last and bits >= ORDINARY_BITS


def _summing_formulas(account: ColumnAccount) -> set[int]:
    """The counted rows whose formula is a SUM of a range in their own column."""
    position, cells = int(account.at), account.table.markup.cells
    if not cells.height:
        return set()
    formulas = cells.filter(
        pl.col("position") == position,
        pl.col("formula").str.contains(r"^(?:SUM|SUBTOTAL)\("),
        pl.col(ROW).is_in(account.rows.implode()),
    )
    found = set()
    for row, formula in formulas.select(ROW, "formula").iter_rows():
        reach = reach_of(formula, row, position)
        own = [area for area in reach.areas if area.left == area.right == position]
        if reach.adds and any(account.rows[0] <= area.bottom != area.top for area in own):
            found.add(row)
    return found


def unvouched(
    account: ColumnAccount, rows: Sequence[AuditedRow], chained: range
) -> list[AuditedRow]:
    """The rows that no total or balance needs. `chained` are those that move a running balance."""
    # An account may start anew with a balance that is brought forward, so that proves nothing.
    rows = [
        row for row in rows if row.row not in chained or (row.is_sparse and row.says("balance"))
    ]
    rows = [row for row in rows if row.figures.get(account.at)]
    if not rows:
        return []
    needed = bytearray(account.count)
    for figure in account.printed:
        if run := figure.run:
            # A run may start with an opening balance, or with the sum of the rows before it.
            start = run.start + (figure.is_sum and (run.start > 0 or figure.line.says("balance")))
            needed[start : run.stop] = b"\1" * (run.stop - start)
    places = account.rows.search_sorted(pl.Series([row.row for row in rows]))
    return [row for row, place in zip(rows, places, strict=True) if not needed[place]]
