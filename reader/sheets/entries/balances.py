"""A column that is a running balance, and whether the entries account for its moves."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import polars as pl

from reader.language.numbers import figure
from reader.notes import Note
from reader.phrases import clip
from reader.sheets.entries.row import Row
from reader.sheets.entries.rows import Rows
from reader.sheets.table import ROW

_SAMPLE, _MAX_COLUMNS, _MAX_TERMS = 30, 16, 3
_TRIED = 1_000  # rows on which other columns are tried
_MOVES, _STATES = 3, 4  # weights
_TELLING = 30  # smaller moves fit by chance
_CENT = 0.0051


class Running(NamedTuple):
    column: int  # as a place in `figures`, like the keys of `terms`
    down: bool  # the oldest entry comes first
    terms: dict[int, int]  # the columns that move it, with their signs


def find_running(rows: Sequence[Row]) -> Running | None:
    """From the first rows, with the one column that most often moves it."""
    sample = [row for row in rows[:_SAMPLE] if row.count == 1 and row.kind != "total"]
    width = min(len(rows[0].cells), _MAX_COLUMNS)
    votes: defaultdict[tuple[int, bool, int], list[float]] = defaultdict(list)
    for column in range(width):
        places = [at for at, row in enumerate(sample) if row.cells[column] is not None]
        for high, low in pairwise(places):
            change = sample[low].figures[column] - sample[high].figures[column]
            for down in (True, False) if change else ():
                between = sample[high + down : low + down]
                for other in {*range(width)} - {column}:
                    booked = sum(row.signed(other) for row in between)
                    if booked and abs(abs(change) - abs(booked)) < _CENT:
                        ahead = (change * booked > 0) == down
                        votes[column, down, other].append(abs(booked) * (1 if ahead else -1))
    # Row numbers move by a quantity that is always 1.
    varied = {key: own for key, own in votes.items() if len({round(abs(n), 2) for n in own}) > 1}
    varied = {key: own for key, own in varied.items() if sum(map(abs, own)) > _TELLING}
    if not varied:
        return None
    column, down, other = best = max(varied, key=lambda key: len(varied[key]))
    sign = Counter(1 if own > 0 else -1 for own in varied[best]).most_common(1)[0][0]
    return Running(column, down, {other: sign})


def add_evidence(rows: Sequence[Row], running: Running) -> None:
    """A row that moves the balance is an entry. One at the end with nothing else states it."""
    at = running.column
    for before, row in pairwise(rows if running.down else rows[::-1]):
        if before.count == row.count == 1 and before.cells[at] is not None and not row.stated:
            moved = abs(row.figures[at] - before.figures[at])
            amounts = (abs(figure) for n, figure in enumerate(row.figures) if n != at)
            if moved > _CENT and row.shape < 0 and any(abs(moved - own) < _CENT for own in amounts):
                row.stated = -_MOVES
    for row in (rows[0], rows[-1]):
        if row.cells[at] is not None and row.cells.count(None) == len(row.cells) - 1:
            row.stated += _STATES * (not row.label)


def check_running(table: Rows, running: Running, left_out: Sequence[Row]) -> list[Note]:
    """Over the whole table. Nothing if most moves are not accounted for: it is no balance."""
    cells = _in_order_of_time(table, running, left_out)
    terms = running.terms
    steps = _steps(cells, terms)
    if steps["off"].any():
        first = cells[ROW].index_of(steps.filter("off")[ROW][0]) or 0
        terms = _more_terms(cells.slice(max(first - _TRIED // 2, 0), _TRIED), running)
        steps = _steps(cells, terms)
    if steps["off"].any():
        steps = _within_accounts(table, steps, running)
    broken = steps.filter("off")
    if steps.height - broken.height < 2 + broken.height:
        return []
    balance, *moving = (table.columns[table.numeric[at]].name for at in (running.column, *terms))
    name = clip(balance, 40)
    says = f"{name} is a running balance, whose sum means nothing; see last({name})."
    itself = Note("hint", says, columns=(balance,))
    moved, booked = float(steps["moved"].sum()), float(steps["booked"].sum())
    # Breaks that cancel out are entries of one day, listed in another order than they were booked.
    if broken.is_empty() or abs(moved - booked) < _CENT:
        return [itself, Note("check", "the running balance", columns=tuple(moving))]
    says = (
        f"From balance to balance the rows add up to {figure(booked)}, but {name} moves by "
        f"{figure(moved)} (first at row {broken[ROW][0]}): entries may be missing, doubled or "
        "misread."
    )
    return [itself, Note("doubt", says, columns=tuple(moving))]


def _more_terms(cells: pl.DataFrame, running: Running) -> dict[int, int]:
    """With the other columns that mend breaks: credits beside debits, or fees."""

    def breaks(terms: dict[int, int]) -> int:
        return int(_steps(cells, terms)["off"].sum())

    others = {int(name) for name in cells.columns if name.isdecimal()} - {running.column}
    terms = running.terms
    for _ in range(_MAX_TERMS):
        trials = (terms | {at: sign} for at in sorted(others) for sign in (1, -1))
        if (best := min([terms, *trials], key=breaks)) == terms:
            break
        terms = best
    return terms


def _in_order_of_time(table: Rows, running: Running, left_out: Sequence[Row]) -> pl.DataFrame:
    """A total ends an account, so the balance may start anew after it."""
    balances = [row.number for row in left_out if row.left_out == "balance"]
    totals = [row.number for row in left_out if row.left_out == "total"]
    entry = ~pl.col(ROW).is_in([row.number for row in left_out])
    amounts = {
        str(turn): pl.when(entry).then(table.signed(at)).fill_null(0)
        for turn, at in enumerate(table.numeric[:_MAX_COLUMNS])
    }
    balance = table.figure(table.numeric[running.column])
    cells = table.frame.select(
        ROW,
        balance=pl.when(entry | pl.col(ROW).is_in(balances)).then(balance),
        anew=pl.col(ROW).is_in(totals),
        entry=entry,
        **amounts,
    ).collect()
    return cells if running.down else cells.reverse()


def _steps(cells: pl.DataFrame, terms: dict[int, int]) -> pl.DataFrame:
    """One row for each move from a balance to the next."""
    amount = pl.sum_horizontal(pl.col(str(at)) * sign for at, sign in terms.items())
    steps = cells.select(
        ROW, "balance", "entry", booked=amount.cum_sum(), anew=pl.col("anew").cum_sum()
    )
    steps = steps.drop_nulls("balance").with_columns(
        pl.col("booked", "anew").diff(), moved=pl.col("balance").diff()
    )
    off = (pl.col("moved") - pl.col("booked")).abs() > 2 * _CENT
    restarts = (pl.col("anew") > 0) | ((pl.col("balance") - pl.col("booked")).abs() < _CENT)
    opens = ~pl.col("entry") & ~pl.col("entry").shift()
    return steps.with_columns(off=off).filter(~(off & (restarts | opens.fill_null(False))))


def _within_accounts(table: Rows, steps: pl.DataFrame, running: Running) -> pl.DataFrame:
    """Without the moves from one account or article to the next, if a column tells those."""
    others = [at for at in table.columns if table.columns[at].type in ("text", "integer")]
    cells = table.frame.select(ROW, *others[:_MAX_COLUMNS]).collect()
    cells = cells if running.down else cells.reverse()
    for column in cells.drop(ROW):
        filled = column.fill_null(strategy="forward")
        changes = cells[ROW].filter((filled != filled.shift()).fill_null(False))
        crossing = steps[ROW].is_in(changes.implode())
        if crossing.any() and steps["off"].filter(crossing).all():
            return steps.filter(~crossing)
    return steps
