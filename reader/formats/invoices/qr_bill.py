"""The text in a Swiss QR code: one field to a line, as SIX's guidelines for the QR-bill have it."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal

from reader.formats.invoices.record import Invoice

# The lines of the fields, from 0.
_IBAN, _CREDITOR, _AMOUNT, _CURRENCY, _REFERENCE, _BILLING = 3, 5, 18, 19, 28, 31

# The tags of the billing information, in Swico's syntax S1.
_NUMBER, _DATE, _VAT_DETAILS, _TERMS = "10", "11", "32", "40"

_FIGURE = r"[0-9]{0,12}\.[0-9]{1,2}|[0-9]{1,12}"
_TAGGED = re.compile(r"/([0-9]{2})/((?:\\.|[^/\\])*)")  # a backslash escapes a slash


def read_qr_bill(code: str) -> Invoice | None:
    """The bill in a QR code's text; None if the code is something else, such as a link."""
    fields = dict(enumerate(line.strip() for line in re.split(r"\r\n|\r|\n", code)))
    if fields[0].lstrip("\ufeff") != "SPC" or _CURRENCY not in fields:
        return None
    billing = _billing_information(fields.get(_BILLING, ""))
    issued = _day(billing.get(_DATE, ""))
    amount = fields[_AMOUNT]
    return Invoice(
        number=billing.get(_NUMBER),
        date=issued,
        due=_due(issued, billing.get(_TERMS, "")),
        supplier=fields[_CREDITOR] or None,
        currency=fields[_CURRENCY] or None,
        net=_net(billing.get(_VAT_DETAILS, "")),
        # A notice that is not to be paid states 0.00, and says so in its message.
        gross=float(amount) if re.fullmatch(_FIGURE, amount) else None,
        iban=fields[_IBAN].replace(" ", "") or None,
        reference=fields.get(_REFERENCE, "").replace(" ", "") or None,
        source="qr",
    )


def _billing_information(field: str) -> dict[str, str]:
    """The values of `//S1/10/4711/11/260331`, by tag."""
    if not field.startswith("//S1/"):
        return {}
    tagged = _TAGGED.findall(field.removeprefix("//S1"))
    return {tag: re.sub(r"\\(.)", r"\1", value) for tag, value in tagged if value}


def _day(written: str) -> date | None:
    if re.fullmatch("[0-9]{6}", written):
        with suppress(ValueError):
            return datetime.strptime(written, "%y%m%d").date()
    return None


def _due(issued: date | None, terms: str) -> date | None:
    """The day on which all is due. `2:10;0:30` is 2% off within 10 days, or all within 30."""
    in_full = re.search(r"(?:^|;)0(?:\.0+)?:([0-9]{1,4})(?:;|$)", terms)
    return issued + timedelta(int(in_full[1])) if issued and in_full else None


def _net(vat_details: str) -> float | None:
    """The net amount, which details like `8.1:500;2.6:40.50` state, and a lone rate does not."""
    amounts = [part.partition(":")[2] for part in vat_details.split(";")]
    if not all(re.fullmatch(f"-?(?:{_FIGURE})", amount) for amount in amounts):
        return None
    return float(sum(map(Decimal, amounts)))
