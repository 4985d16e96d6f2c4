"""What a bill states for machines: an e-invoice's XML, or the code of a Swiss QR-bill.

As a format, an invoice's XML is the table of its lines. `reading/invoices/` makes the sheet
`invoices` from the records that `e_invoice` and `qr_bill` give.
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats import picture
from reader.formats.format import Format, xml_opening
from reader.formats.invoices.record import Invoice

if TYPE_CHECKING:
    from reader.sheets.grid import Grid

_ROOT = re.compile(rb"<(\w+:)?(CrossIndustry(Invoice|Document)|FatturaElettronica\w*)[\s>]")
_UBL = re.compile(rb"urn:oasis:names:specification:ubl:schema:xsd:(Invoice|CreditNote)-2")


def is_e_invoice(path: Path) -> bool:
    """Whether an XML file is an invoice in one of the syntaxes that are read."""
    start = xml_opening(path)
    return bool(_ROOT.search(start) or _UBL.search(start))


def bill_finder(name: str, path: Path) -> Callable[[Path], list[Invoice]] | None:
    """The task for a worker that finds this file's bills; None if it is no kind of bill."""
    suffix = Path(name).suffix.lower()
    if suffix == ".xml":
        return _in_xml if is_e_invoice(path) else None
    if suffix == ".pdf":
        return _in_pdf
    if suffix in picture.SUFFIXES:
        return _in_picture
    return _in_word_file if suffix in (".docx", ".doc", ".odt") else None


def _in_xml(path: Path) -> list[Invoice]:
    from reader.formats.invoices.e_invoice import read_bills

    return [bill.as_invoice() for bill in read_bills(path)]


def _in_pdf(path: Path) -> list[Invoice]:
    from reader.formats.invoices.codes import bills_in, drawn_pages

    return bills_in(drawn_pages(path))


def _in_picture(path: Path) -> list[Invoice]:
    from reader.formats.invoices.codes import bills_in, frames

    return bills_in(frames(path))


def _in_word_file(path: Path) -> list[Invoice]:
    from reader.formats.invoices.codes import bills_in, packed_pictures

    return bills_in(packed_pictures(path))


def _grid(path: Path, sheet: str | None) -> "Grid":
    from reader.formats.invoices.lines import load

    return load(path)


DECLARED = Format(
    (".xml",), _grid, is_table=is_e_invoice, only="an e-invoice", stacks_unasked=False
)
