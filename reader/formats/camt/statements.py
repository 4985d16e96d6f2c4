"""A camt message as one table, whatever its version and however many statements it holds."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

import polars as pl

from reader.formats.camt.balances import balance_notes, read_statement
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
    rows: list[tuple[object, ...]] = []
    flawed: dict[str, list[int]] = defaultdict(list)
    statements = []
    accounts: dict[str | None, None] = {}
    account, bookings, booked = None, 0, Decimal(0)
    for element in _elements(path):
        if element.tag == "Acct":
            account = text(element, "Id/IBAN", "Id/Othr/Id", "Id/BBAN", "Id/PrtryAcct/Id")
        elif element.tag == "Ntry":
            if (bookings := bookings + 1) % _BOOKINGS_PER_STEP == 0:
                advance()
            accounts[account], money = None, signed(element)
            stands = text(element, "Sts/Cd", "Sts") not in ("PDNG", "INFO", "FUTR")
            if stands:
                booked += money.amount
            dates = day(element, "BookgDt"), day(element, "ValDt")
            parts, flaw = split(element, account)
            for amount, details in parts:
                figure = None if amount is None else float(amount)
                settled, pending = (figure, None) if stands else (None, figure)
                rows.append((*dates, settled, money.currency, *details, bookings, account, pending))
            flawed[flaw if stands else "pending"].append(len(rows) + 1)
        else:
            statements.append(read_statement(element, account, booked))
            account, booked = None, Decimal(0)
    notes = balance_notes([statement for statement in statements if statement])
    notes += [Note("doubt", _FLAWS[flaw].format(some(at))) for flaw, at in flawed.items() if flaw]
    if len(accounts) > 1:
        notes.append(Note("doubt", f"The rows are of several accounts: {some(list(accounts))}."))
    frame = pl.DataFrame(rows, _SCHEMA, orient="row")
    frame = frame if "pending" in flawed else frame.drop("pending_amount")
    names, frame.columns = frame.columns, [str(at) for at in range(frame.width)]
    return Grid(lambda: numbered([frame], 2), names, keeps_text=True, all_entries=True, notes=notes)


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
