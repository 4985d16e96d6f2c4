"""A stretch of one account's history: a bank's statement, or an export that has balances."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import polars as pl

from reader.sheets.statement import AMOUNT, BOOKING, BOOKING_DATE, Statement
from reader.sheets.table import ROW, Table

UNITS = 10_000  # in one franc or euro: amounts are compared as whole numbers of these


@dataclass(frozen=True, eq=False)
class StatementPeriod:
    """The bookings of an account between two days. Amounts are whole numbers of UNITS."""

    part: int  # the index of its table in the stack
    label: str
    account: tuple[str, ...]  # equal in periods that may be of one account
    start: str  # ISO days, or "" if there are no dates
    end: str
    opening: int | None  # None in a notification
    closing: int | None
    read_bookings: Callable[[], pl.DataFrame]
    is_empty: bool = False
    unexplained: int = 0  # by so much more than its bookings does the printed balance move
    statement: Statement | None = None  # None for an export
    title: frozenset[str] = frozenset()  # the words over an export, dates aside

    @cached_property
    def bookings(self) -> pl.DataFrame:
        """One row for each booking, oldest first. Few periods are ever asked for them.

        The columns: `day`, `amount`, the printed `balance`, `text`, the bank's `reference`, and
        the booking's `rows` in its table.
        """
        return self.read_bookings()

    @cached_property
    def balances(self) -> set[int]:
        """Each balance that the account has had in this period."""
        opening = self.opening or 0
        return {opening, *(self.bookings["amount"].cum_sum() + opening)}

    def reduced(
        self, rest: pl.DataFrame, opening: int | None, closing: int | None
    ) -> "StatementPeriod":
        """This period with only some of its bookings, which lie between these balances."""
        start, end = rest.select(start=pl.min("day"), end=pl.max("day")).fill_null("").row(0)
        return replace(
            self,
            start=start,
            end=end,
            opening=opening,
            closing=closing,
            read_bookings=lambda: rest,
            is_empty=rest.is_empty(),
        )


def in_units(amounts: pl.Expr) -> pl.Expr:
    return (amounts * UNITS).round().cast(pl.Int64, strict=False)


def money(units: int) -> str:
    """An amount for a note: `1,250.00`."""
    return f"{units / UNITS:,.4f}".removesuffix("0").removesuffix("0")


def statement_periods(tables: Sequence[Table], labels: Sequence[str]) -> Iterator[StatementPeriod]:
    """A period for each statement in these tables."""
    for part, (table, label) in enumerate(zip(tables, labels, strict=True)):
        for statement in table.statements:
            name = f"statement {statement.name}".strip()
            if label and len(table.statements) > 1:
                name += f" of {label}"
            opening, closing = (
                None if balance is None else round(balance * UNITS)
                for balance in (statement.opening, statement.closing)
            )
            yield StatementPeriod(
                part=part,
                label=label if label and len(table.statements) == 1 else name,
                account=(statement.account, statement.currency),
                start=statement.start,
                end=statement.end,
                opening=opening,
                closing=closing,
                read_bookings=partial(_bookings_of, table, statement),
                is_empty=statement.last_row < statement.first_row,
                statement=statement,
            )


def _bookings_of(table: Table, statement: Statement) -> pl.DataFrame:
    """The statement's bookings. The rows of a batch are one, since another file may lack them."""
    rows = table.frame.slice(statement.first_row - table.statements[0].first_row)
    rows = rows.head(statement.last_row - statement.first_row + 1).drop_nulls(AMOUNT)
    wording = pl.concat_str("party", "reference", "text", "end_to_end_id", ignore_nulls=True)
    bookings = rows.group_by(BOOKING, maintain_order=True).agg(
        day=pl.col(BOOKING_DATE).first().cast(pl.String).fill_null(""),
        amount=in_units(pl.col(AMOUNT).sum()),
        text=wording.str.join(),
        reference=pl.col("bank_reference").first().cast(pl.String),
        rows=ROW,
    )
    return bookings.drop(BOOKING).with_columns(balance=pl.lit(None, pl.Int64)).collect()
