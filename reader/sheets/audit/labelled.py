"""Finds the counted rows that their labels call totals or balances."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import polars as pl

from reader.paging.results import STRAY
from reader.sheets.audit.account import ColumnAccount
from reader.sheets.audit.audited_table import AuditedRow, AuditedTable
from reader.sheets.labels import LIKELY, SURE, is_label, mentions, read_label
from reader.sheets.table import ROW
from reader.sheets.thresholds import (
    FIRM_SAMPLE_ROWS,
    MANY_ODD_ROWS,
    MIN_SIGNIFICANT_RUN,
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
    if row.has_label("total", least=SURE):
        return True
    if row.has_label("total"):
        return row.is_dated or row.is_sparse or mentions(row.text, "CATEGORY_TOTALS")
    if row.is_dated:
        return uses == 1 and row.has_label("balance", least=SURE)
    return row.is_sparse or row.has_label("balance", least=SURE)


def totals_like_others(table: AuditedTable) -> list[AuditedRow]:
    """The undated rows like `Total expenses` that are counted, where `Total income` is not."""
    totals = [line for line in table.uncounted if line.has_label("total")]
    openings = {_first_word(line.text) for line in totals}
    openings = {word for word in openings if is_label(word, "total")}
    tests = [
        pl.col(at).is_in(alike)
        for at, texts in table.labels.items()
        if table.columns[at].type == "text"
        if (alike := [text for text in texts if _first_word(text) in openings])
    ]
    if not tests:
        return []
    rows = table.rows_where(pl.any_horizontal(tests).fill_null(False) & table.is_counted)
    return [row for row in rows if not row.is_dated]


def _first_word(text: str) -> str:
    return text.strip().lower().partition(" ")[0]


def towering_total(account: ColumnAccount) -> list[AuditedRow]:
    """The row of the largest figure, if it is near the sum above it and has a total's word.

    However weak that word is: `Total expenses`, or Total in a column of customers.
    """
    table = account.table
    if not table.labels or account.count <= MIN_SIGNIFICANT_RUN:
        return []
    place = account.figures.abs().arg_max() or 0
    if not _is_near_sum(account, place, range(place)):
        return []
    rows = table.rows_where(pl.col(ROW) == account.rows[place], [account.at])
    return [row for row in rows if row.has_label("total")]


def firms_among(account: ColumnAccount, rows: Sequence[AuditedRow]) -> list[AuditedRow]:
    """The dated rows called Total that are bookings with a firm of that name.

    At least half of them must stand where no total could. One that is near a sum is never taken.
    """
    called = [row for row in rows if row.is_dated and row.has_label("total", least=LIKELY)]
    called = [row for row in called if not row.has_label("total", least=SURE)]
    places = [account.rows.search_sorted(row.row) for row in called]
    runs = [range(above + 1, place) for above, place in pairwise([-1, *places])]
    placed = list(zip(called, places, runs, strict=True))
    proved = sum(
        total.line.is_dated and total.line.has_label("total") for total in account.uncounted
    )
    possible = [_could_close(account, place, run) for _, place, run in placed[:FIRM_SAMPLE_ROWS]]
    if proved + possible.count(True) > possible.count(False):
        return []
    return [row for row, place, run in placed if not _is_near_sum(account, place, run)]


def _could_close(account: ColumnAccount, place: int, run: range) -> bool:
    """Whether a total that is out of date could stand here: at a list's end, or as its largest."""
    if place == 0:
        return _is_largest(account, 0, range(account.count))
    ends_list = place + 1 == account.count or account.rows[place + 1] in account.table.after_blank
    return len(run) > 1 and (ends_list or _is_largest(account, place, run))


def _is_largest(account: ColumnAccount, place: int, run: range) -> bool:
    size: float = abs(account.figures[place])
    return (account.figures[run.start : run.stop].abs() <= size).all()


def _is_near_sum(account: ColumnAccount, place: int, run: range) -> bool:
    """Whether the figure at `place` towers over those of the run, and is roughly their sum."""
    figure: float = account.figures[place]
    is_near = abs(figure - account.sum_of(run)) < TOWERING_SHARE * abs(figure)
    return is_near and len(run) >= MIN_SIGNIFICANT_RUN and _is_largest(account, place, run)
