"""A camt message as one table, whatever its version and however many statements it holds."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

from reader.formats.camt.elements import day, signed, text
from reader.formats.camt.entries import read_booking
from reader.formats.statements.balances import Balance, StatementHead
from reader.formats.statements.bookings import Booking, damaged
from reader.formats.statements.table import StatementTable
from reader.sheets.grid import Grid
from reader.workspace.worker import advance

_STATEMENTS = ("Stmt", "Ntfctn", "Rpt")
_PAGINATIONS = ("MsgPgntn", "StmtPgntn", "NtfctnPgntn", "RptPgntn")
_PROLOGUE_BYTES = 200
_BOOKINGS_PER_STEP = 1000  # between two reports of progress


def load(path: Path) -> Grid:
    table = StatementTable()
    header, account = Element("GrpHdr"), ""
    bookings: list[Booking] = []
    for element in _elements(path):
        if element.tag == "GrpHdr":
            header = element
        elif element.tag == "Acct":
            account = text(element, "Id/IBAN", "Id/Othr/Id", "Id/BBAN", "Id/PrtryAcct/Id") or ""
        elif element.tag == "Ntry":
            bookings.append(read_booking(element, account))
            element.clear()
            if len(bookings) % _BOOKINGS_PER_STEP == 0:
                advance()
        else:
            table.add(_head(element, header, account), bookings)
            account, bookings = "", []
            element.clear()
    return table.grid()


def _head(statement: Element, header: Element, account: str) -> StatementHead:
    """What a statement and the header of its message say about it."""
    opening, closing = _balances(statement)
    paginations = (holder.find(tag) for holder in (statement, header) for tag in _PAGINATIONS)
    pagination = next((found for found in paginations if found is not None), Element("none"))
    page = text(pagination, "PgNb") or ""
    return StatementHead(
        text(statement, "Id") or "",
        account,
        opening,
        closing,
        page=max(int(page), 1) if page.isdecimal() else 1,
        is_last_page=(text(pagination, "LastPgInd") or "").lower() not in ("false", "0", "no"),
        is_copy=statement.find("CpyDplctInd") is not None,
    )


def _balances(statement: Element) -> tuple[Balance | None, Balance | None]:
    """The booked balances at both ends. The pages of a long statement have interim ones."""
    by_code: defaultdict[str | None, list[Element]] = defaultdict(list)
    for balance in statement.iterfind("Bal"):
        by_code[text(balance, "Tp/CdOrPrtry/Cd", "Tp/Cd")].append(balance)
    interim = by_code["ITBD"]
    closing = by_code["CLBD"][-1:] or interim[-1:]
    opening = (by_code["OPBD"] or by_code["PRCD"] or interim)[:1]

    def read(balance: Element) -> Balance:
        # A report (camt.052) is of a day that has not ended, so there an interim balance is whole.
        between_pages = balance in interim and statement.tag == "Stmt"
        is_interim = between_pages or text(balance, "Tp/SubTp/Cd") == "INTM"
        return Balance(signed(balance), day(balance, "Dt"), is_interim)

    if opening == closing:  # a lone interim balance may stand at either end
        return None, None
    return next(map(read, opening), None), next(map(read, closing), None)


def _elements(path: Path) -> Iterator[Element]:
    """The message's header; then each statement's account, its entries, and the statement."""
    above = [""]
    try:
        with path.open("rb") as file:
            start = file.read(_PROLOGUE_BYTES)  # XML allows no blank line before its declaration
            file.seek(0 if b"\0" in start else len(start) - len(start.lstrip()))
            for event, element in iterparse(file, ("start", "end")):
                if event == "start":
                    element.tag = element.tag.rpartition("}")[2]
                    above.append(element.tag)
                    continue
                above.pop()
                if _is_wanted(element.tag, above[-1]):
                    yield element
    except (ParseError, LookupError) as error:
        raise damaged(f"its XML is broken or cut short ({error})") from None


def _is_wanted(tag: str, parent: str) -> bool:
    if parent in _STATEMENTS:
        return tag in ("Acct", "Ntry")
    return parent.startswith("BkToCstmr") and tag in ("GrpHdr", *_STATEMENTS)
