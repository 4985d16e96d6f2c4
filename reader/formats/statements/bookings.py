"""A booking as any format of bank statements hands it over."""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple

from reader.errors import ReaderError

# What banks write for "nothing"; the last two say that a Swiss payment slip had no fault.
ABSENT = ("", "NOTPROVIDED", "NOT PROVIDED", "NONREF", "?REJECT?0", "?ERROR?000")

Flaw = Literal[
    "",
    "rest",  # a batch whose details do not add up, so that a last row holds the rest
    "unsplit",  # a batch without the amounts of its transactions
    "pending",  # not booked
    "unknown",  # of a status that only its bank knows, so not counted as booked
]


class Money(NamedTuple):
    amount: Decimal
    currency: str

    def __str__(self) -> str:
        decimals = max(-int(self.amount.as_tuple().exponent), 2)
        return f"{self.currency} {self.amount:,.{decimals}f}"


class Transaction(NamedTuple):
    """One row. Its fields are named as its columns."""

    amount: Decimal | None = None
    party: str | None = None
    party_account: str | None = None
    reference: str | None = None
    text: str | None = None
    info: str | None = None
    original: str | None = None
    end_to_end_id: str | None = None
    bank_reference: str | None = None
    other_reference: str | None = None
    return_reason: str | None = None
    charges: Decimal | None = None


class Booking(NamedTuple):
    """One move of the account. The amounts of its transactions add up to its own."""

    booking_date: date | None
    value_date: date | None
    money: Money
    transactions: Sequence[Transaction]
    flaw: Flaw = ""

    @property
    def is_booked(self) -> bool:
        return self.flaw not in ("pending", "unknown")


def joined(texts: Iterable[str | None], separator: str = "; ") -> str | None:
    """The texts that are not empty, each once."""
    return separator.join(dict.fromkeys(filter(None, texts))) or None


def damaged(cause: str) -> ReaderError:
    """The error that refuses a statement's file."""
    return ReaderError(f"is a damaged bank statement: {cause}. Download it from the bank again.")
