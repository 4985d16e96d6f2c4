"""What a bank's file says about each of its statements, beside their rows."""

from typing import NamedTuple

BOOKING_DATE, AMOUNT, BOOKING = "booking_date", "amount", "booking"  # columns of such a file


class Statement(NamedTuple):
    """A statement, one page of it, or a notification, which has no balances."""

    name: str
    account: str
    currency: str
    first_row: int
    last_row: int  # before `first_row` if it has no entries
    start: str  # the ISO day of its first booking, or else of its closing balance; "" if unknown
    end: str  # the same of its last booking
    opening: float | None
    closing: float | None
    proved: bool  # it prints both balances, and its entries lead from one to the other
    opens_midway: bool  # its opening balance is an interim one
    ends_midway: bool  # its closing balance is an interim one
    page: int  # from 1
    is_last_page: bool
    is_copy: bool  # the bank marks it as a duplicate
