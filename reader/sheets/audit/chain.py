"""Whether the entries lead from each printed balance to the next: opening, carried and closing."""

from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import polars as pl

from reader.language.figures import same_amount
from reader.sheets.audit.audited_table import AuditedTable
from reader.sheets.labels import LIKELY, mentions
from reader.sheets.layout.lines import labelled_figures
from reader.sheets.sides import sign_in_name
from reader.sheets.table import ROW, Balances
from reader.sheets.thresholds import MAX_BLOCK_ROWS


class PrintedBalance(NamedTuple):
    """A balance that the sheet states, in the table or around it."""

    row: int
    opens: bool
    amount: float
    entries: int = 0  # above it
    booked: float = 0  # by those


class Link(NamedTuple):
    """Two balances, and what the entries between them add up to."""

    start: PrintedBalance
    end: PrintedBalance
    booked: float

    @property
    def holds(self) -> bool:
        """Whether the entries fit. A debit balance is often printed without its sign."""
        changes = (self.end.amount - self.start.amount, self.end.amount + self.start.amount)
        return any(same_amount(abs(self.booked), abs(change)) for change in changes)


class Chain(NamedTuple):
    """What the printed balances say of the entries."""

    movers: Mapping[str, int]  # by position, with their signs
    broken: Link | None = None
    whole: Link | None = None  # from before all entries to after them, if nothing is broken
    is_inside: bool = False  # the balances are rows of the table


def follow_balances(table: AuditedTable, movers: Mapping[str, int] | None) -> Chain:
    """The table's chain of balances. `movers` are known if it has a running balance."""
    inside, around = _inside(table), _around(table)
    if len(inside) + len(around) < 2 or not (movers := movers or _named_movers(table)):
        return Chain({})
    amount = pl.sum_horizontal(table.signed(at) * sign for at, sign in movers.items())
    entries = table.frame.filter(table.is_counted).select(ROW, amount=amount).collect()
    entries = entries.filter(pl.col("amount") != 0)
    booked = float(entries["amount"].sum())
    if len(inside) > 1:
        return _through_rows(_placed(inside, entries), entries.height, booked, movers)
    balances = _placed(sorted([*inside, *around])[:MAX_BLOCK_ROWS], entries)
    outer = [balance for balance in balances if balance.entries in (0, entries.height)]
    return _between_ends(outer, booked, movers)


def _between_ends(
    outer: Sequence[PrintedBalance], booked: float, movers: Mapping[str, int]
) -> Chain:
    """The chain of balances that stand above or below all entries. Some may be of other days."""
    links = [_in_order(one, other, booked) for one, other in combinations(outer, 2)]
    if whole := next((link for link in links if link.holds and booked), None):
        return Chain(movers, whole=whole)
    claimed = [link for link in links if link.start.opens and not link.end.opens]
    has_one_opening = sum(balance.opens for balance in outer) == 1
    is_clear = has_one_opening and not any(link.holds for link in links)
    return Chain(movers, broken=claimed[0] if claimed and is_clear else None)


def _through_rows(
    balances: Sequence[PrintedBalance], count: int, booked: float, movers: Mapping[str, int]
) -> Chain:
    """The chain of balances that are rows of the table, among its `count` entries."""
    is_unbroken = balances[0].entries == 0 and balances[-1].entries == count
    for upper, lower in pairwise(balances):
        link = _in_order(upper, lower, lower.booked - upper.booked)
        if link.holds:
            continue
        is_unbroken = False
        starts_from_zero = same_amount(abs(link.booked), abs(lower.amount))
        starts_anew = starts_from_zero or (lower.opens and len(balances) > 2)
        if (lower.entries > upper.entries or not count) and not starts_anew:
            return Chain(movers, broken=link, is_inside=True)
    whole = _in_order(balances[0], balances[-1], booked)
    return Chain(movers, whole=whole if is_unbroken and booked and whole.holds else None)


def _in_order(upper: PrintedBalance, lower: PrintedBalance, booked: float) -> Link:
    """The link from the older balance to the newer."""
    is_reversed = lower.opens and not upper.opens
    return Link(lower, upper, booked) if is_reversed else Link(upper, lower, booked)


def ends_of(table: AuditedTable, chain: Chain) -> Balances | None:
    """The opening and closing balances, if they are printed with their signs."""
    if chain.whole is None:
        return None
    start, end, booked = chain.whole
    for direction in (1, -1):
        if same_amount(start.amount + direction * booked, end.amount):
            movers = {table.columns[at].name: direction * sign for at, sign in chain.movers.items()}
            return Balances(start.amount, end.amount, movers, oldest_first=start.row < end.row)
    return None


def _inside(table: AuditedTable) -> list[PrintedBalance]:
    """The balances among the table's rows, and under it."""
    found = []
    for line in table.uncounted:
        amounts = {figure for figure in line.figures.values() if figure} or {0.0}
        if len(amounts) == 1 and line.has_label("balance", least=LIKELY):
            found.append(PrintedBalance(line.row, mentions(line.text, "OPENINGS"), amounts.pop()))
    return found


def _around(table: AuditedTable) -> list[PrintedBalance]:
    """The balances over the table, and those in a footnote's text."""
    known = {line.row for line in table.uncounted}
    return [
        PrintedBalance(line.row, mentions(text, "OPENINGS"), next(iter(numbers.values())))
        for line, text, numbers in labelled_figures([*table.above, *table.below], "balance")
        if len(set(numbers.values())) == 1 and line.row not in known
    ]


def _placed(balances: Sequence[PrintedBalance], entries: pl.DataFrame) -> list[PrintedBalance]:
    """The balances, each with the number and the sum of the entries above it."""
    rows = pl.Series([balance.row for balance in balances], dtype=pl.Int64)
    places = entries[ROW].search_sorted(rows)
    sums = pl.concat([pl.Series([0.0]), entries["amount"].cum_sum()]).gather(places)
    placed = zip(balances, places, sums, strict=True)
    return [balance._replace(entries=place, booked=booked) for balance, place, booked in placed]


def _named_movers(table: AuditedTable) -> dict[str, int]:
    """A debit and a credit column with their signs, or else the one column of amounts."""
    names = {at: table.columns[at].name for at in table.figure_columns}
    sided = {at: sign for at, name in names.items() if (sign := sign_in_name(name))}
    if sorted(sided.values()) == [-1, 1]:
        # Debits may have their minus already.
        return {at: 1 if float(table.sample[at].sum()) < 0 else sign for at, sign in sided.items()}
    named = [at for at, name in names.items() if len(names) == 1 or mentions(name, "AMOUNT_NAMES")]
    return {named[0]: 1} if len(named) == 1 else {}
