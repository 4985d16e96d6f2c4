"""The statements of one file as one table, with a row for each transaction."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

import polars as pl

from reader.formats.statements.balances import (
    StatementHead,
    discrepancy,
    discrepancy_doubts,
    with_both_balances,
)
from reader.formats.statements.bookings import Booking, Flaw, Transaction
from reader.language.numbers import figure
from reader.notes import Note
from reader.phrases import some
from reader.sheets.grid import FIRST_RECORD_ROW, Grid, numbered
from reader.sheets.statement import AMOUNT, BOOKING, BOOKING_DATE, Statement

_TEXTS = ("party", "party_account", "reference", "text", "info", "original")
_IDENTIFIERS = ("end_to_end_id", "bank_reference")
# These columns are there only in a file that has a value for them.
_OCCASIONAL = {
    "pending_amount": pl.Float64,
    "other_reference": pl.String,
    "return_reason": pl.String,
    "charges": pl.Float64,
}
_SCHEMA = {
    **{BOOKING_DATE: pl.Date, "value_date": pl.Date, AMOUNT: pl.Float64},
    **dict.fromkeys(("currency", *_TEXTS, *_IDENTIFIERS), pl.String),
    **{BOOKING: pl.Int64, "account": pl.String},
    **_OCCASIONAL,
}
_FLAWS: dict[Flaw, str] = {
    "rest": "Batch bookings whose details do not add up have one more row, for the rest (_row {}).",
    "unsplit": "Batch bookings are one row each where the file lacks their amounts (_row {}).",
    "pending": "Entries that are not booked have a pending_amount and no amount (_row {}).",
}


class StatementTable:
    """The rows and the statements of a file, gathered in its order."""

    def __init__(self) -> None:
        self._rows: list[tuple[object, ...]] = []  # as in _SCHEMA
        self._statements: list[Statement] = []
        self._discrepancies: list[str] = []
        self._flawed: defaultdict[Flaw, list[int]] = defaultdict(list)  # row numbers
        self._unknown = Decimal(0)  # the sum of the bookings that have the flaw "unknown"
        self._bookings = 0

    def add(self, head: StatementHead, bookings: Sequence[Booking]) -> None:
        """Appends one statement."""
        booked = sum((one.money.amount for one in bookings if one.is_booked), Decimal(0))
        if says := discrepancy(head, booked):
            self._discrepancies.append(says)
        proved = bool(head.opening and head.closing and not says)
        first_row = self._next_row
        for booking in bookings:
            self._add_rows(booking, head.account)
            # Balances that agree without it show that it is not booked.
            flaw = "pending" if proved and not booking.is_booked else booking.flaw
            self._record_flaw(booking, flaw)
        rows = range(first_row, self._next_row)
        head = with_both_balances(head, booked)
        self._statements.append(_described(head, bookings, rows, proved))

    def grid(self) -> Grid:
        frame = pl.DataFrame(self._rows, _SCHEMA, orient="row")
        frame = frame.drop(name for name in _OCCASIONAL if not frame[name].count())
        names, frame.columns = frame.columns, [str(at) for at in range(frame.width)]
        return Grid(
            lambda: numbered([frame], FIRST_RECORD_ROW),
            names,
            keeps_text=True,
            all_entries=True,
            notes=list(self._notes()),
            statements=self._statements,
        )

    @property
    def _next_row(self) -> int:
        return FIRST_RECORD_ROW + len(self._rows)

    def _add_rows(self, booking: Booking, account: str) -> None:
        self._bookings += 1
        for transaction in booking.transactions:
            self._rows.append(_cells(transaction, booking, self._bookings, account))

    def _record_flaw(self, booking: Booking, flaw: Flaw) -> None:
        self._flawed[flaw].append(self._next_row - 1)
        if flaw == "unknown":
            self._unknown += booking.money.amount

    def _notes(self) -> Iterator[Note]:
        yield from discrepancy_doubts(self._discrepancies)
        if unknown := self._flawed["unknown"]:
            says = (
                f"Entries with a status of the bank's own are not counted as booked (_row "
                f"{some(unknown)}). If they are, add sum(pending_amount): they make "
                f"{figure(float(self._unknown))}."
            )
            yield Note("doubt", says, columns=(AMOUNT,))
        for flaw, wording in _FLAWS.items():
            if rows := self._flawed[flaw]:
                yield Note("caution", wording.format(some(rows)))


def _cells(
    transaction: Transaction, booking: Booking, number: int, account: str
) -> tuple[object, ...]:
    """One row, in the order of _SCHEMA."""
    amount = _as_float(transaction.amount)
    cells = transaction._asdict() | {
        BOOKING_DATE: booking.booking_date,
        "value_date": booking.value_date,
        AMOUNT: amount if booking.is_booked else None,
        "currency": booking.money.currency or None,
        BOOKING: number,
        "account": account or None,
        "pending_amount": None if booking.is_booked else amount,
        "charges": _as_float(transaction.charges),
    }
    return tuple(cells[name] for name in _SCHEMA)


def _as_float(amount: Decimal | None) -> float | None:
    return None if amount is None else float(amount)


def _described(
    head: StatementHead, bookings: Sequence[Booking], rows: range, proved: bool
) -> Statement:
    """The statement as its table keeps it. One balance without the other is of no use."""
    ends = [head.opening, head.closing] if head.opening and head.closing else []
    days = [day for one in bookings if one.is_booked and (day := one.booking_date)]
    days = days or [end.day for end in ends[1:] if end.day]
    opening, closing = [float(end.money.amount) for end in ends] or (None, None)
    opens_midway, ends_midway = [end.is_interim for end in ends] or (False, False)
    currencies = [end.money.currency for end in ends] + [one.money.currency for one in bookings[:1]]
    return Statement(
        name=head.name,
        account=head.account,
        currency=next(filter(None, currencies), ""),
        first_row=rows.start,
        last_row=rows.stop - 1,
        start=str(min(days, default="")),
        end=str(max(days, default="")),
        opening=opening,
        closing=closing,
        proved=proved,
        opens_midway=opens_midway,
        ends_midway=ends_midway,
        page=head.page,
        is_last_page=head.is_last_page,
        is_copy=head.is_copy,
    )
