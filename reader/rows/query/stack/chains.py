"""Whether an account's periods follow each other without a gap, and without counting twice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import polars as pl

from reader.notes import Note
from reader.phrases import counted, listed, some
from reader.rows.query.stack.periods import StatementPeriod, money
from reader.rows.thresholds import EXAMPLES


class BalanceChain(NamedTuple):
    """Periods of which each opens on the closing balance of the one before it."""

    first: StatementPeriod
    last: StatementPeriod

    @property
    def opening(self) -> int:
        return self.first.opening or 0

    @property
    def closing(self) -> int:
        return self.last.closing or 0


_Break = tuple[BalanceChain, BalanceChain]  # the earlier and the later


def find_chains(periods: Sequence[StatementPeriod]) -> list[BalanceChain]:
    """The fewest chains that hold the periods with balances of one account, oldest first."""
    chains: list[BalanceChain] = []
    for period in sorted(_informative(periods), key=lambda period: (period.start, period.end)):
        chain = BalanceChain(period, period)
        if before := next((c for c in reversed(chains) if _leads_to(c, chain)), None):
            chains.remove(before)
            chain = BalanceChain(before.first, chain.last)
        if after := next((c for c in chains if _leads_to(chain, c)), None):  # of the same day
            chains.remove(after)
            chain = BalanceChain(chain.first, after.last)
        chains.append(chain)
    return sorted(chains, key=lambda chain: chain.first.start)


def _leads_to(earlier: BalanceChain, later: BalanceChain) -> bool:
    return earlier.closing == later.opening and earlier.last.start <= later.first.start


def _informative(periods: Sequence[StatementPeriod]) -> list[StatementPeriod]:
    """The periods with balances, less the empty ones whose day or balance another has."""
    balanced = [period for period in periods if period.opening is not None]
    moving = [p for p in balanced if not p.is_empty or p.opening != p.closing]
    known = {balance for period in moving for balance in (period.opening, period.closing)}
    still = {p.closing: p for p in balanced if p.is_empty and p.closing not in known}
    return moving + [
        period
        for period in still.values()
        if not any(other.start <= period.end <= other.end for other in moving)
    ]


def chain_doubts(chains: Sequence[BalanceChain]) -> Iterator[Note]:
    """The doubts on where one account's chains break."""
    gaps, overlaps = _breaks(chains)
    booked = sum(chain.closing - chain.opening for chain in chains)
    if gaps:
        missing = sum(later.opening - earlier.closing for earlier, later in gaps)
        yield Note(
            "doubt",
            f"A statement seems to be missing: {_between(gaps)}. The balance moves by "
            f"{money(booked + missing)} and the rows by {money(booked)}, so entries of "
            f"{money(missing)} are lacking. Add their file.",
        )
    if overlaps:
        second = sum(later.closing - later.opening for _, later in overlaps)
        yield Note(
            "doubt",
            f"Entries may be missing or repeated, since statements of one account cover the same "
            f"days with balances that do not meet: {_between(overlaps)}. The rows add up to "
            f"{money(booked)}, and without the later statements to {money(booked - second)}; "
            "where on _file or _row picks one.",
        )


def _breaks(chains: Sequence[BalanceChain]) -> tuple[list[_Break], list[_Break]]:
    """The pairs of chains with a gap between them, and those that cover the same days.

    Exports need not name their account, so there the second kind are of two accounts. So is one
    that starts from nothing, or it is a running total that each table begins anew.
    """
    gaps: list[_Break] = []
    overlaps: list[_Break] = []
    unfollowed: list[BalanceChain] = []
    for chain in chains:
        is_known = bool(chain.first.statement or chain.first.account[0])
        ended = [c for c in unfollowed if c.last.end < chain.first.start]
        if ended and (is_known or chain.opening):
            earlier = max(ended, key=lambda c: c.last.end)
            gaps.append((earlier, chain))
            unfollowed.remove(earlier)
        elif unfollowed and is_known:
            earlier = unfollowed.pop()
            meets = earlier.last.end == chain.first.start and earlier.opening != chain.opening
            (gaps if meets else overlaps).append((earlier, chain))
        unfollowed.append(chain)
    return gaps, overlaps


def _between(breaks: Sequence[_Break]) -> str:
    def day(word: str, iso: str) -> str:
        return f" {word} {iso}" if iso else ""

    sentences = [
        f"{earlier.last.label} closes at {money(earlier.closing)}{day('after', earlier.last.end)} "
        f"and {later.first.label} opens at {money(later.opening)}{day('before', later.first.start)}"
        for earlier, later in breaks
    ]
    return some(sentences, EXAMPLES)


def break_doubts(periods: Sequence[StatementPeriod]) -> Iterator[Note]:
    """A doubt on the exports whose balances their own rows do not explain."""
    if broken := [period for period in periods if period.unexplained]:
        names = listed([period.label for period in broken], EXAMPLES)
        amount = money(sum(period.unexplained for period in broken))
        yield Note(
            "doubt",
            f"In {names}, the balance moves by {amount} more than the rows add up to: entries may "
            "be missing, doubled or misread.",
        )


def page_doubts(
    periods: Sequence[StatementPeriod], chains: Sequence[BalanceChain]
) -> Iterator[Note]:
    """Doubts on the statements that lack a later or an earlier page, of any account."""
    unfinished, unbegun = _loose_pages(periods)
    unfinished += [c.last for c in chains if c.last.statement and c.last.statement.ends_midway]
    unbegun += [c.first for c in chains if c.first.statement and c.first.statement.opens_midway]
    for pages, where in ((unfinished, "goes on in a later"), (unbegun, "begins on an earlier")):
        if pages := list(dict.fromkeys(pages)):
            names = listed([page.label for page in pages], EXAMPLES)
            booked = pl.concat(page.bookings for page in pages)
            yield Note(
                "doubt",
                f"Only a part of a statement is here: {names} {where} page, which is missing. The "
                f"part has {counted(booked.height, 'booking')}, of "
                f"{money(int(booked['amount'].sum()))}. Stack all its pages with a glob.",
            )


def _loose_pages(
    periods: Sequence[StatementPeriod],
) -> tuple[list[StatementPeriod], list[StatementPeriod]]:
    """The pages that, by their numbers, no next page follows, and those that follow none."""
    # The statements of one message share its page.
    pages: dict[tuple[int, int, bool], StatementPeriod] = {}
    for period in periods:
        if statement := period.statement:
            pages.setdefault((statement.page, period.part, statement.is_last_page), period)
    # The pages that are not the last, by the number of the page that they await.
    waiting: defaultdict[int, list[StatementPeriod]] = defaultdict(list)
    unbegun = []
    for (number, _, is_last), page in sorted(pages.items()):
        if before := waiting[number]:
            before.remove(max(before, key=lambda other: _fit(other, page)))
        elif number > 1:
            unbegun.append(page)
        if not is_last:
            waiting[number + 1].append(page)
    return [page for pages in waiting.values() for page in pages], unbegun


def _fit(earlier: StatementPeriod, page: StatementPeriod) -> tuple[bool, bool, str]:
    """How well a page suits as the one before another."""
    return earlier.account == page.account, earlier.start <= page.start, earlier.start


def notification_doubts(periods: Sequence[StatementPeriod]) -> Iterator[Note]:
    """A doubt if one account has a camt.054 of days that its statements have too."""
    notifications = [p for p in periods if p.opening is None and not p.is_empty]
    statements = [p for p in periods if p.opening is not None and not p.is_empty]
    if not (notifications and statements):
        return
    stated = pl.concat(period.bookings for period in statements)
    twice = {
        period: amounts
        for period in notifications
        if len(amounts := _also_stated(period.bookings, stated)["amount"])
    }
    if twice:
        doubled = pl.concat(twice.values())
        whole = sum(int(p.bookings["amount"].sum()) for p in (*statements, *notifications))
        names = listed([period.label for period in twice], EXAMPLES)
        yield Note(
            "doubt",
            f"A notification (camt.054) repeats bookings of its statement, which then count twice: "
            f"{counted(len(doubled), 'booking')} in {names}. The account's rows add up to "
            f"{money(whole)} with them and {money(whole - int(doubled.sum()))} without; where on "
            "_file leaves them out.",
        )


def _also_stated(notified: pl.DataFrame, stated: pl.DataFrame) -> pl.DataFrame:
    """The notified bookings that a statement must hold, singly or within a batch."""
    return notified.filter(pl.col("day").is_in(stated["day"].implode()))
