"""Whether the entries lead from the opening balance to the closing one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from reader.language.folding import fold
from reader.language.numbers import figure
from reader.notes import Note
from reader.sheets.entries.row import Row
from reader.sheets.entries.rows import Rows
from reader.sheets.labels import mentions
from reader.sheets.layout.lines import SheetLine, labelled_figures
from reader.sheets.sides import sides
from reader.sheets.table import ROW


class _Balance(NamedTuple):
    row: int
    opens: bool
    amount: float


def check_balances(table: Rows, rows: Sequence[Row], around: Sequence[SheetLine]) -> Note | None:
    """The balances may be rows of the table, or stand in the lines around it."""
    printed = _printed(rows, around)
    moving = _moving(table)
    if len(printed) < 2 or not moving:
        return None
    entries = table.frame.filter(~pl.col(ROW).is_in([row.number for row in rows if row.left_out]))
    sums = entries.select(table.signed(at).sum().alias(at) for at in moving).collect().row(0)
    booked = sum(
        own if len(moving) == 1 else abs(own) * sign
        for own, sign in zip(sums, moving.values(), strict=True)
    )
    names = tuple(table.columns[at].name for at in moving)
    inner = [row.number for row in rows if not row.left_out] or [0]
    outer = [own for own in printed if not inner[0] < own.row < inner[-1]][:20]
    # A debit balance is often printed without its sign, in another column.
    changes = (a.amount + s * b.amount for a in outer for b in outer for s in (1, -1) if a != b)
    if any(abs(abs(booked) - abs(change)) < 0.006 for change in changes):
        return Note("check", "the opening and closing balances", columns=names)
    starts, ends = ([own for own in outer if own.opens == first] for first in (True, False))
    if len(starts) != 1 or not ends or len(outer) < len(printed):
        return None
    start, end = starts[0], ends[0]
    says = (
        f"The rows add up to {figure(booked)}{' net' * (len(moving) > 1)}, but the balance goes "
        f"from {figure(start.amount)} to {figure(end.amount)}, by "
        f"{figure(end.amount - start.amount)} (rows {start.row} and {end.row}): entries may be "
        "missing, doubled or misread."
    )
    return Note("doubt", says, columns=names)


def _printed(rows: Sequence[Row], around: Sequence[SheetLine]) -> list[_Balance]:
    found = [
        (row.number, row.text, [cell * (row.side or 1) for cell in row.figures if cell] or [0.0])
        for row in rows
        if row.left_out == "balance" and not row.is_lone
    ]
    lines = labelled_figures(around, "balance")
    found += [(line.row, text, list(numbers.values())) for line, text, numbers in lines]
    return sorted(
        _Balance(row, mentions(text, "OPENINGS"), amounts[0])
        for row, text, amounts in found
        if len(set(amounts)) == 1
    )


def _moving(table: Rows) -> dict[str, int]:
    """By position, with their signs: a debit and a credit column, or the one of amounts."""
    names = {at: table.columns[at].name for at in table.numeric}
    words = {at: re.findall(r"\w{4,}", fold(name)) for at, name in names.items()}
    sided = {at: sides()[word] for at, own in words.items() for word in own if word in sides()}
    if sorted(sided.values()) == [-1, 1]:
        return sided
    named = [at for at, name in names.items() if len(names) == 1 or mentions(name, "AMOUNT_NAMES")]
    return {named[0]: 1} if len(named) == 1 else {}
