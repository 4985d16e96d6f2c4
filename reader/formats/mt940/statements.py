"""The statements of an MT940 file, through the mt-940 library, in the table of all statements."""

import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from mt940 import Options, models, processors, tags

from reader.errors import ReaderError
from reader.formats.format import decoded
from reader.formats.mt940.details import read_transaction
from reader.formats.statements.balances import Balance, StatementHead
from reader.formats.statements.bookings import Booking, Money, damaged
from reader.formats.statements.table import StatementTable
from reader.phrases import quoted
from reader.sheets.grid import Grid
from reader.workspace.worker import advance

MAX_BYTES = 50_000_000  # the file is parsed whole

# SWIFT's envelope, and the control characters that frame a transmission.
_FRAMING = re.compile(r"(?m)^.*\{4:|^-[}\x03].*|[\x00-\x08\x0b\x0c\x0e-\x1f\ufeff]")
# A statement ends with the line of its closing balance: a :86: after that is of no entry.
_STATEMENT = re.compile(r"(?ms)^:(?:20|25|60[FM]?|61):.*?(?:^:62[FM]?:[^\n]*|(?=^:20:)|\Z)")
_UNUSED = re.compile(r"(?m)^:(?:13D?|28C?|34F|90[CD]):.*\n")  # and often not as SWIFT has them
_DECIMAL_POINT = re.compile(r"(?m)^(:6[012][FM]?:[CD]?\d{6}[\d ]{0,4}[A-Z]{1,3} ?\d+)\.")
_REPAIRS: models.Processors = {"pre_entry": [processors.date_fixup_pre_processor]}  # 30 February


class _Entry(tags.StatementGLS):
    """The tag :61: with a reference of any length, further lines, and no transaction code."""

    pattern = tags.StatementGLS.pattern.replace("<extra_details>.*", r"<extra_details>[\s\S]*")

    def __call__(self, transactions: models.Transactions, value: dict[str, Any]) -> dict[str, Any]:
        # The library would merge an entry without a code with the next one.
        return super().__call__(transactions, value) | {"id": value["id"] or " "}


def load(path: Path) -> Grid:
    table = StatementTable()
    head = None
    for statement in _statements(path):
        head = _head(statement, head)
        table.add(head, [_booking(entry.data, statement.currency or "") for entry in statement])
        advance()
    if head is None:
        raise ReaderError("holds no MT940 statement: no line of it opens with :20:, :60F: or :61:.")
    return table.grid()


def _statements(path: Path) -> Iterator[models.Transactions]:
    """Each statement, or page of one, parsed by itself: the library would merge their balances."""
    if path.stat().st_size > MAX_BYTES:
        raise ReaderError(f"is over the limit of {MAX_BYTES // 10**6} MB for MT940. Split it.")
    data = path.read_bytes()
    text = str(decoded(data) or data.decode("latin-1"))
    text = _FRAMING.sub("", re.sub(r"\r\n?|@@(?=:\d\d[A-Z]?:)", "\n", text))
    for block in _STATEMENT.findall(_DECIMAL_POINT.sub(r"\1,", _UNUSED.sub("", text))):
        statement = models.Transactions(_REPAIRS, {_Entry.id: _Entry()}, options=Options.all())
        try:
            statement.parse(block)
        except RuntimeError as error:  # its last argument is the field
            raise damaged(f"the field {quoted(error.args[-1])} cannot be read") from None
        except (ValueError, ArithmeticError) as error:
            raise damaged(f"a date or an amount cannot be read ({error})") from None
        yield statement


def _head(statement: models.Transactions, before: StatementHead | None) -> StatementHead:
    """A statement's head. A later page may omit the name and account of the one `before` it."""
    name, account = (before.name, before.account) if before else ("", "")
    opening, closing = _balance(statement, "opening"), _balance(statement, "closing")
    return StatementHead(
        statement.data.get("transaction_reference", name).strip(),
        statement.data.get("account_identification", account).strip(),
        opening,
        closing,
        is_last_page=bool(closing or not opening),  # else the file is cut short
    )


def _balance(statement: models.Transactions, end: str) -> Balance | None:
    for kind in ("final_", "", "intermediate_"):
        if found := statement.data.get(f"{kind}{end}_balance"):
            money = Money(found.amount.amount, found.amount.currency)
            return Balance(money, _plain(found.date), is_interim=kind == "intermediate_")
    return None


def _booking(entry: dict[str, Any], currency: str) -> Booking:
    amount = entry["amount"].amount
    transaction = read_transaction(entry)._replace(amount=amount)
    dates = _plain(entry.get("entry_date") or entry["date"]), _plain(entry["date"])
    return Booking(*dates, Money(amount, currency), [transaction])


def _plain(day: date) -> date:
    """The library's kind of date as Python's own, which polars asks for."""
    return date(day.year, day.month, day.day)
