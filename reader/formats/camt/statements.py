"""A camt message as one table, whatever its version and however many statements it holds."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

import polars as pl

from reader.formats.camt.balances import Statement, balance_notes, read_statement
from reader.formats.camt.elements import damaged, day, signed, text
from reader.formats.camt.entries import Details, split
from reader.notes import Note
from reader.phrases import some
from reader.sheets.grid import Grid, numbered
from reader.workspace.worker import advance

_STATEMENTS = ("Stmt", "Ntfctn", "Rpt")
_BOOKINGS_PER_STEP = 1000  # between two reports of progress
_SCHEMA = {
    **{"booking_date": pl.Date, "value_date": pl.Date, "amount": pl.Float64},
    **dict.fromkeys(("currency", *Details._fields), pl.String),
    **{"booking": pl.Int64, "account": pl.String, "pending_amount": pl.Float64},
}
_FLAWS = {
    "rest": "Batch bookings whose details do not add up have one more row, for the rest (_row {}).",
    "unsplit": "Batch bookings are one row each where the file lacks their amounts (_row {}).",
    "pending": "Entries that are not booked have a pending_amount and no amount (_row {}).",
}


def load(path: Path) -> Grid:
    message = _Message()
    for element in _elements(path):
        if element.tag == "Acct":
            message.open_account(element)
        elif element.tag == "Ntry":
            message.add_booking(element)
        else:
            message.close_statement(element)
    frame = pl.DataFrame(message.rows, _SCHEMA, orient="row")
    if "pending" not in message.flawed:
        frame = frame.drop("pending_amount")
    names, frame.columns = frame.columns, [str(at) for at in range(frame.width)]
    notes = message.notes()
    return Grid(lambda: numbered([frame], 2), names, keeps_text=True, all_entries=True, notes=notes)


class _Message:
    """The rows and statements of a message, gathered as its elements come."""

    def __init__(self) -> None:
        self.rows: list[tuple[object, ...]] = []  # as in _SCHEMA
        self.flawed: dict[str, list[int]] = defaultdict(list)  # row numbers, by key of _FLAWS
        self._statements: list[Statement] = []
        self._accounts: dict[str | None, None] = {}  # those with rows, in order
        self._bookings = 0
        # Of the statement that is being read.
        self._account: str | None = None
        self._booked = Decimal(0)

    def open_account(self, account: Element) -> None:
        self._account = text(account, "Id/IBAN", "Id/Othr/Id", "Id/BBAN", "Id/PrtryAcct/Id")

    def add_booking(self, entry: Element) -> None:
        self._bookings += 1
        if self._bookings % _BOOKINGS_PER_STEP == 0:
            advance()
        self._accounts[self._account] = None
        money = signed(entry)
        is_booked = text(entry, "Sts/Cd", "Sts") not in ("PDNG", "INFO", "FUTR")
        if is_booked:
            self._booked += money.amount
        dates = day(entry, "BookgDt"), day(entry, "ValDt")
        parts, flaw = split(entry, self._account)
        for amount, details in parts:
            figure = None if amount is None else float(amount)
            booked, pending = (figure, None) if is_booked else (None, figure)
            self.rows.append(
                (*dates, booked, money.currency, *details, self._bookings, self._account, pending)
            )
        self.flawed[flaw if is_booked else "pending"].append(len(self.rows) + 1)

    def close_statement(self, element: Element) -> None:
        if statement := read_statement(element, self._account, self._booked):
            self._statements.append(statement)
        self._account, self._booked = None, Decimal(0)

    def notes(self) -> list[Note]:
        notes = balance_notes(self._statements)
        for flaw, rows in self.flawed.items():
            if flaw:
                notes.append(Note("doubt", _FLAWS[flaw].format(some(rows))))
        if len(accounts := list(self._accounts)) > 1:
            notes.append(Note("doubt", f"The rows are of several accounts: {some(accounts)}."))
        return notes


def _elements(path: Path) -> Iterator[Element]:
    """A statement's account, its entries, then the statement with its balances."""
    above = [""]
    try:
        with path.open("rb") as file:
            start = file.read(200)  # XML allows no blank line before its declaration
            file.seek(0 if b"\0" in start else len(start) - len(start.lstrip()))
            for event, element in iterparse(file, ("start", "end")):
                if event == "start":
                    element.tag = element.tag.rpartition("}")[2]
                    above.append(element.tag)
                    continue
                above.pop()
                is_part = above[-1] in _STATEMENTS and element.tag in ("Acct", "Ntry")
                if is_part or (element.tag in _STATEMENTS and above[-1].startswith("BkToCstmr")):
                    yield element
                    element.clear()
    except (ParseError, LookupError) as error:
        raise damaged(f"its XML is broken or cut short ({error})") from None
