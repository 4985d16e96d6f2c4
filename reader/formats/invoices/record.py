"""One bill, as a row of the sheet `invoices`."""

import datetime
from typing import Literal, NamedTuple


class Invoice(NamedTuple):
    """What the source does not state is None. A credit note's amounts are negative."""

    number: str | None = None
    date: datetime.date | None = None
    due: datetime.date | None = None
    supplier: str | None = None
    currency: str | None = None
    net: float | None = None
    vat: float | None = None
    gross: float | None = None  # with tax, before any prepayment
    iban: str | None = None
    reference: str | None = None  # for the payment
    source: Literal["xml", "qr", "none"] = "none"
