"""What a statement says of itself, and whether its bookings lead from one balance to the other.

How statements follow each other is checked where files meet, in `rows/query/stack`.
"""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from reader.formats.statements.bookings import Money
from reader.notes import Note
from reader.phrases import clip, counted
from reader.sheets.thresholds import NAME_LENGTH

_LISTED_DISCREPANCIES = 3


class Balance(NamedTuple):
    money: Money
    day: date | None = None
    is_interim: bool = False  # it stands between two pages


class StatementHead(NamedTuple):
    """All of a statement but its bookings."""

    name: str
    account: str
    opening: Balance | None
    closing: Balance | None
    page: int = 1
    is_last_page: bool = True
    is_copy: bool = False


def discrepancy(head: StatementHead, booked: Decimal) -> str | None:
    """What to say if the booked amounts do not lead from one balance to the other."""
    if not (head.opening and head.closing):
        return None
    opening, closing = head.opening.money, head.closing.money
    if not (gap := closing.amount - opening.amount - booked):
        return None
    return (
        f"The amounts of statement {clip(head.name, NAME_LENGTH)} add up to "
        f"{Money(booked, closing.currency)}, which does not lead from its opening balance, "
        f"{opening}, to its closing balance, {closing}: the difference is "
        f"{Money(gap, closing.currency)}."
    )


def discrepancy_doubts(discrepancies: Sequence[str]) -> list[Note]:
    """The first discrepancies as doubts, and a count of the others."""
    sentences = list(discrepancies[:_LISTED_DISCREPANCIES])
    if others := len(discrepancies) - len(sentences):
        sentences.append(f"The balances also disagree in {counted(others, 'more statement')}.")
    return [Note("doubt", says) for says in sentences]


def with_both_balances(head: StatementHead, booked: Decimal) -> StatementHead:
    """The head of a page that prints one balance, with the other worked out as an interim one."""

    def moved(balance: Balance, by: Decimal) -> Balance:
        return Balance(balance.money._replace(amount=balance.money.amount + by), is_interim=True)

    if head.opening and not head.closing and not head.is_last_page:
        return head._replace(closing=moved(head.opening, booked))
    if head.closing and not head.opening and head.page > 1:
        return head._replace(opening=moved(head.closing, -booked))
    return head
