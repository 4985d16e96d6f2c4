"""What the balances of each account say across tables: what is repeated, and what is missing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from reader.notes import Note, doubts_in
from reader.phrases import counted, listed, some
from reader.rows.query.stack.chains import (
    BalanceChain,
    break_doubts,
    chain_doubts,
    find_chains,
    notification_doubts,
    page_doubts,
)
from reader.rows.query.stack.exports import export_periods
from reader.rows.query.stack.periods import StatementPeriod, money, statement_periods
from reader.rows.query.stack.repeats import Repeat, find_repeats
from reader.rows.thresholds import EXAMPLES
from reader.sheets.statement import AMOUNT
from reader.sheets.table import LeftOut, Table


class AccountFindings(NamedTuple):
    """What `follow_accounts` found."""

    repeated: dict[int, list[LeftOut]]  # the rows that count in another place, by their table
    notes: list[Note]
    followed: frozenset[int]  # the tables that have balances or statements

    def applied_to(self, table: Table, index: int) -> Table:
        """The table with its repeated rows left out."""
        if index not in self.repeated:
            return table
        return replace(table, left_out=sorted([*table.left_out, *self.repeated[index]]))


def follow_accounts(
    tables: Sequence[Table], labels: Sequence[str], one_file: bool
) -> AccountFindings:
    """Follows each account's balances through these tables, which `labels` name."""
    periods = list(statement_periods(tables, labels))
    if len(tables) > 1:
        periods += export_periods(tables, labels, one_file)
    kept: list[StatementPeriod] = []
    repeats: list[Repeat] = []
    chains: list[BalanceChain] = []
    doubts: list[Note] = []
    accounts = _by_account(periods)
    for (name, *_), of_account in accounts.items():
        distinct, repeated = find_repeats(of_account)
        linked = find_chains(distinct)
        found = [*_chain_doubts(linked, repeated), *notification_doubts(distinct)]
        doubts += [note.about(name) if name and len(accounts) > 1 else note for note in found]
        kept += distinct
        repeats += repeated
        chains += linked
    doubts += [*break_doubts(periods), *page_doubts(kept, chains), *_unproved(repeats)]
    notes = [*doubts, *_counted_once(repeats), *_several_accounts(kept)]
    if not doubts_in(notes):
        notes += _agreement(tables, kept, chains)
    return AccountFindings(_left_out(repeats), notes, frozenset(period.part for period in periods))


def _by_account(periods: Sequence[StatementPeriod]) -> dict[tuple[str, ...], list[StatementPeriod]]:
    accounts = defaultdict(list)
    for period in periods:
        accounts[period.account].append(period)
    return accounts


def _chain_doubts(chains: Sequence[BalanceChain], repeats: Sequence[Repeat]) -> Iterator[Note]:
    """The breaks between chains, but for those that an unproved repeat explains better."""
    explained = {repeat.period for repeat in repeats if not repeat.is_proved}
    return chain_doubts([chain for chain in chains if chain.first not in explained])


def _left_out(repeats: Sequence[Repeat]) -> dict[int, list[LeftOut]]:
    """The rows that are proved to be repeated, by their table."""
    rows: defaultdict[int, dict[int, LeftOut]] = defaultdict(dict)
    for repeat in repeats:
        if repeat.is_proved:
            label = f"repeats {repeat.original.label}"
            rows[repeat.period.part] |= {row: LeftOut(row, "other", label) for row in repeat.rows}
    return {part: list(by_row.values()) for part, by_row in rows.items()}


def _counted_once(repeats: Sequence[Repeat]) -> Iterator[Note]:
    if proved := [_described(repeat) for repeat in repeats if repeat.is_proved]:
        yield Note("caution", f"Counted once: {some(proved, EXAMPLES)}.")


def _unproved(repeats: Sequence[Repeat]) -> Iterator[Note]:
    """A doubt on the bookings that look repeated, where the files tell them apart too."""
    if alike := [repeat for repeat in repeats if not repeat.is_proved]:
        amount = sum(int(repeat.bookings["amount"].sum()) for repeat in alike)
        yield Note(
            "doubt",
            f"It seems that {some([_described(repeat) for repeat in alike], EXAMPLES)}, "
            f"but the files differ in other ways. Both are counted; once, the entries add up to "
            f"{money(amount)} less. where on _file, _sheet or _row leaves them out.",
        )


def _described(repeat: Repeat) -> str:
    size = counted(int(repeat.bookings["rows"].list.len().sum()), "row")
    return f"{repeat.period.label} repeats {size} of {repeat.original.label}"


def _several_accounts(periods: Sequence[StatementPeriod]) -> Iterator[Note]:
    names = dict.fromkeys(p.account[0] for p in periods if p.account[0] and not p.is_empty)
    if len(names) > 1:
        yield Note("caution", f"The rows are of several accounts: {listed([*names], EXAMPLES)}.")


def _agreement(
    tables: Sequence[Table], periods: Sequence[StatementPeriod], chains: Sequence[BalanceChain]
) -> Iterator[Note]:
    """The reassurance, if every row is of a statement whose balances it meets."""
    is_proved = all(p.statement and (p.statement.proved or _is_blank(p)) for p in periods)
    if not (chains and is_proved and all(table.statements for table in tables)):
        return
    what = f"the balances of {counted(len(chains), 'account')}"
    if len(chains) == 1:
        (chain,), currency = chains, chains[0].first.account[1]
        what = (
            f"the opening balance, {currency} {money(chain.opening)}, and the closing balance, "
            f"{currency} {money(chain.closing)}"
        )
    yield Note("check", f"The amounts agree with {what}.", columns=(AMOUNT,))


def _is_blank(period: StatementPeriod) -> bool:
    return period.is_empty and period.opening is None
