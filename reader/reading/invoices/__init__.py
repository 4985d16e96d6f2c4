"""The sheet `invoices`: a row for each bill in some files and their members.

stated      reads what each file states for machines, and guesses nothing from its print
printed     joins a PDF to its own XML, so that the two are one bill
twice       finds the bills that are there twice
"""

from collections.abc import Sequence
from dataclasses import replace

from reader.call import Call
from reader.formats.invoices.record import Invoice
from reader.notes import Note
from reader.phrases import clip, counted, some
from reader.reading.invoices.printed import joined_to_their_xml
from reader.reading.invoices.stated import BillFile, read_bill_files
from reader.reading.invoices.twice import repeated_bills
from reader.sheets.table import Column, RowMark, Table
from reader.workspace.roots import File

SHEET = "invoices"
FIRST_ROW = 2  # as under a header
LISTED_FAULTS = 3
LONGEST_FAULT = 160  # characters

_COLUMNS = (
    Column("number", "text"),
    Column("date", "date"),
    Column("due", "date"),
    Column("supplier", "text"),
    Column("currency", "text"),
    *(Column(name, "number", decimals=2) for name in ("net", "vat", "gross")),
    *(Column(name, "text") for name in ("iban", "reference", "source", "_file")),
)


def read_invoices(call: Call, given: Sequence[File]) -> Table:
    """The bills in these files. Its marks say which rows make a sum doubtful."""
    from reader.sheets.dtypes import table_of

    files = joined_to_their_xml(call, read_bill_files(call, given))
    found = [(bill, file) for file in files for bill in file.rows]
    table = table_of([(*bill, file.name) for bill, file in found], _COLUMNS)
    marks = _marks(found)
    return replace(table, sheet=SHEET, marks=marks, notes=[*_unread(files), *_instalments(files)])


def _marks(found: Sequence[tuple[Invoice, BillFile]]) -> list[RowMark]:
    marks = [
        RowMark(FIRST_ROW + at, "unstated", file.name)
        for at, (bill, file) in enumerate(found)
        if None in (bill.net, bill.vat, bill.gross)
    ]
    for places in repeated_bills([bill for bill, _ in found], [file.digest for _, file in found]):
        names = " = ".join(found[at][1].name for at in places)
        marks += [RowMark(FIRST_ROW + at, "twice", names) for at in places]
    return marks


def _unread(files: Sequence[BillFile]) -> list[Note]:
    """A doubt on the files that may hold a bill, and could not be looked at."""
    if not (faults := [clip(file.fault, LONGEST_FAULT) for file in files if file.fault]):
        return []
    says = f"Bills may be missing: {counted(len(faults), 'file')} could not be read."
    return [Note("doubt", f"{says} {some(faults, LISTED_FAULTS)}")]


def _instalments(files: Sequence[BillFile]) -> list[Note]:
    """A doubt on files with several payment parts for one account: bills, or ways to pay one."""
    names = [file.name for file in files if _repeats_an_account(file.bills)]
    if not names:
        return []
    says = f"Each payment part is a row, but those of one file may be instalments: {some(names)}"
    return [Note("doubt", says, "where", "on _row leaves some out", columns=("gross",))]


def _repeats_an_account(bills: Sequence[Invoice]) -> bool:
    """Whether two payment parts go to one account, and no number shows them to be two bills."""
    parts = [(bill.iban, bill.number) for bill in bills if bill.source == "qr"]
    return len(set(parts)) < len(parts)
