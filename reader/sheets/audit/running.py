"""Finds a column that is a running balance, and follows it through the whole table."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

import polars as pl

from reader.language.figures import HALF_CENT, same_amount
from reader.sheets.audit.audited_table import AuditedTable
from reader.sheets.grid import row_is_in
from reader.sheets.table import ROW, Balances, of_type
from reader.sheets.thresholds import (
    BALANCE_SAMPLE_COLUMNS,
    BALANCE_SAMPLE_ROWS,
    MAX_MOVERS,
    MIN_EXPLAINED_SHARE,
    MIN_SIGNIFICANT_MOVES,
    MOVER_SAMPLE_ROWS,
)

_MIN_LEAD = 2  # of the moves that the entries explain, over those that they do not


class RunningBalance(NamedTuple):
    """A column of balances, and how far the entries explain its moves."""

    column: str  # by position, as the keys of `movers` are
    movers: Mapping[str, int]  # with their signs
    moved: float  # from balance to balance
    booked: float  # by the entries between them
    first_break: int | None  # the row
    rows: range  # those whose amounts it confirms
    last_row: int  # that has a balance
    ends: Balances | None  # if it is one unbroken chain


class _Guess(NamedTuple):
    """A column that may be a running balance, and one that moves it."""

    column: str
    oldest_first: bool
    mover: str


def follow_running_balance(table: AuditedTable) -> RunningBalance | None:
    """The table's running balance, if it has a column whose moves the entries mostly explain."""
    columns = table.figure_columns[-BALANCE_SAMPLE_COLUMNS:]
    if len(columns) < 2 or not (guessed := _guess(table, columns)):
        return None
    guess, sign = guessed
    cells = _in_order_of_time(table, columns, guess)
    movers = {guess.mover: sign}
    steps = _steps(cells, movers)
    if steps["off"].any():
        around = _rows_around(cells, steps.filter("off")[ROW][0])
        movers = _with_other_movers(around, movers, [at for at in columns if at != guess.column])
        steps = _steps(cells, movers)
    if steps["off"].any():
        steps = _within_accounts(table, steps, oldest_first=guess.oldest_first)
    broken = steps.filter("off")
    explained = steps.height - broken.height
    if explained < max(broken.height + _MIN_LEAD, MIN_EXPLAINED_SHARE * cells["balance"].count()):
        return None
    moved, booked = float(steps["moved"].sum()), float(steps["booked"].sum())
    # Breaks that cancel out are entries of one day, listed in another order than they were booked.
    first_break = None if broken.is_empty() or same_amount(moved, booked) else broken[ROW][0]
    low, high = sorted((steps[ROW][0], steps[ROW][-1]))
    ends = None if first_break else _ends(table, cells, movers, guess)
    rows = range(low, high + 1)
    last_row = cells.drop_nulls("balance")[ROW].top_k(1).item()
    return RunningBalance(guess.column, movers, moved, booked, first_break, rows, last_row, ends)


def _guess(table: AuditedTable, columns: Sequence[str]) -> tuple[_Guess, int] | None:
    """The column that another most often moves in the first rows, and the sign of that."""
    first = table.frame.head(BALANCE_SAMPLE_ROWS)
    head = first.select(*map(table.signed, columns), counted=table.is_counted).collect()
    printed = {at: head[at].to_list() for at in columns}
    booked = {at: (head[at].fill_null(0) * head["counted"]).to_list() for at in columns}
    votes: defaultdict[_Guess, list[float]] = defaultdict(list)
    pooled: defaultdict[tuple[str, bool], list[float]] = defaultdict(list)  # debits and credits
    for column, mover in permutations(columns, 2):
        for oldest_first, move in _moves(printed[column], booked[mover]):
            votes[_Guess(column, oldest_first, mover)].append(move)
            pooled[column, oldest_first].append(move)
    if not (significant := [guess for guess in votes if _are_significant(pooled[guess[:2]])]):
        return None
    best = max(significant, key=lambda guess: (len(votes[guess]), len(pooled[guess[:2]])))
    return best, Counter(1 if move > 0 else -1 for move in votes[best]).most_common(1)[0][0]


def _moves(
    balances: Sequence[float | None], amounts: Sequence[float]
) -> Iterator[tuple[bool, float]]:
    """Each change of the balance that the amounts explain: in which order, and with which sign."""
    filled = [(at, balance) for at, balance in enumerate(balances) if balance]
    for (high, upper), (low, lower) in pairwise(filled):
        orders = {
            True: (amounts[high + 1 : low + 1], lower - upper),
            False: (amounts[high:low], upper - lower),
        }
        for oldest_first, (between, change) in orders.items():
            booked = sum(between)
            if booked and same_amount(abs(change), abs(booked)):
                yield oldest_first, abs(booked) if change * booked > 0 else -abs(booked)


def _are_significant(moves: Sequence[float]) -> bool:
    """Whether the moves vary and are not tiny. Row numbers move by a quantity that is always 1."""
    sizes = [round(abs(move), 2) for move in moves]
    return len(set(sizes)) > 1 and sum(sizes) > MIN_SIGNIFICANT_MOVES


def _in_order_of_time(table: AuditedTable, columns: Sequence[str], guess: _Guess) -> pl.DataFrame:
    """Each row's balance and counted amounts. A total ends an account, which may start anew."""
    totals = [
        line.row
        for line in table.uncounted
        if line.has_label("total")
        or (line.is_sparse and len(line.figures) > 1 and not line.has_label("balance"))
    ]
    is_total = row_is_in(totals)
    cells = table.frame.select(
        ROW,
        *(
            pl.when(table.is_counted).then(table.signed(at)).fill_null(0).alias(at)
            for at in columns
        ),
        balance=pl.when(~is_total).then(table.signed(guess.column)),
        anew=is_total,
        entry=table.is_counted,
    ).collect()
    return cells if guess.oldest_first else cells.reverse()


def _booked(movers: Mapping[str, int]) -> pl.Expr:
    """The running sum of the amounts, each with its column's sign."""
    return pl.sum_horizontal(pl.col(at) * sign for at, sign in movers.items()).cum_sum()


def _steps(cells: pl.DataFrame, movers: Mapping[str, int]) -> pl.DataFrame:
    """One row for each move from a balance to the next, but for those that start an account."""
    steps = cells.select(
        ROW, "balance", "entry", booked=_booked(movers), anew=pl.col("anew").cum_sum()
    )
    steps = steps.drop_nulls("balance").with_columns(
        pl.col("booked", "anew").diff(), moved=pl.col("balance").diff()
    )
    off = (pl.col("moved") - pl.col("booked")).abs() > 2 * HALF_CENT
    restarts = (pl.col("anew") > 0) | ((pl.col("balance") - pl.col("booked")).abs() < HALF_CENT)
    opens = ~pl.col("entry") & ~pl.col("entry").shift()
    return steps.with_columns(off=off).filter(~(off & (restarts | opens.fill_null(False))))


def _rows_around(cells: pl.DataFrame, row: int) -> pl.DataFrame:
    place = cells[ROW].index_of(row) or 0
    return cells.slice(max(place - MOVER_SAMPLE_ROWS // 2, 0), MOVER_SAMPLE_ROWS)


def _with_other_movers(
    cells: pl.DataFrame, movers: dict[str, int], columns: Sequence[str]
) -> dict[str, int]:
    """The movers, with the other columns that mend breaks: credits beside debits, or fees."""
    for _ in range(MAX_MOVERS):
        trials = [movers, *(movers | {at: sign} for at in columns for sign in (1, -1))]
        best = min(trials, key=lambda trial: _steps(cells, trial)["off"].sum())
        if best == movers:
            break
        movers = best
    return movers


def _within_accounts(
    table: AuditedTable, steps: pl.DataFrame, *, oldest_first: bool
) -> pl.DataFrame:
    """The steps without those from one account or currency to the next, if a column tells them."""
    for at in of_type(table.columns, "text", "integer"):
        cells = table.frame.select(ROW, pl.col(at).fill_null(strategy="forward")).collect()
        cells = cells if oldest_first else cells.reverse()
        changes = cells[ROW].filter((cells[at] != cells[at].shift()).fill_null(False))
        crossing = steps[ROW].is_in(changes.implode())
        if 0 < crossing.sum() <= steps.height / 2 and steps["off"].filter(crossing).all():
            return steps.filter(~crossing)
    return steps


def _ends(
    table: AuditedTable, cells: pl.DataFrame, movers: Mapping[str, int], guess: _Guess
) -> Balances | None:
    """The balances before and after all entries, unless the chain starts anew on the way."""
    booked = cells.select(_booked(movers)).to_series()
    openings = (cells["balance"] - booked).drop_nulls()
    if not same_amount(openings[0], openings[-1]):
        return None
    opening, closing = round(openings[0], 6), round(openings[0] + booked[-1], 6)
    named = {table.columns[at].name: sign for at, sign in movers.items()}
    return Balances(opening, closing, named, table.columns[guess.column].name, guess.oldest_first)
