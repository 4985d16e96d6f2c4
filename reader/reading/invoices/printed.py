"""A PDF and its own XML, embedded or beside it, are one bill: the XML's, under the PDF's name."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from reader.call import Call
from reader.errors import Pending, ReaderError
from reader.formats.invoices.record import Invoice
from reader.reading.documents import read_document
from reader.reading.invoices.stated import BillFile, read_bill_file
from reader.reading.invoices.twice import is_same_bill
from reader.workspace.references import MEMBER

IsItsXml = Callable[[BillFile, BillFile], bool]


def joined_to_their_xml(call: Call, files: Sequence[BillFile]) -> list[BillFile]:
    """The files, where each PDF has the bills of its XML, and that XML is gone."""
    by_name = {file.name: file for file in _with_embedded_xml(files)}
    _add_namesakes(call, by_name)

    def prints_it(pdf: BillFile, xml: BillFile) -> bool:
        return _may_be(pdf.bills, xml.bills[0]) and _prints(call, pdf, xml.bills[0])

    # The surest sign goes first, so that a copy of a PDF does not take the original's XML.
    for is_its_xml in (_are_namesakes, _state_the_same, prints_it):
        _join_neighbours(by_name, is_its_xml)
    return list(by_name.values())


def _is_pdf(file: BillFile) -> bool:
    return file.name.lower().endswith(".pdf")


def _is_xml(file: BillFile) -> bool:
    return bool(file.bills) and not file.is_printed


def _with_embedded_xml(files: Sequence[BillFile]) -> list[BillFile]:
    """Gives each PDF the bills of its XML. What else a bill has attached only supports it."""
    attached: dict[str, list[BillFile]] = defaultdict(list)
    for file in files:
        attached[file.name.rpartition(MEMBER)[0]].append(file)
    joined, taken = [], set()
    for file in files:
        if file.name in taken:
            continue
        members = attached[file.name]
        if _is_pdf(file) and (xml := list(filter(_is_xml, members))):
            # One bill may be attached in two syntaxes.
            bills = {(bill.number, bill.gross): bill for member in xml for bill in member.bills}
            file = replace(file, bills=list(bills.values()), fault="")
            taken |= {member.name for member in members if _is_xml(member) or not member.bills}
        joined.append(file)
    return joined


def _add_namesakes(call: Call, by_name: dict[str, BillFile]) -> None:
    """Adds `bill.xml` for `bill.pdf`, where the call named the PDF alone, as `*.pdf` does."""
    stems = {_stem(file) for file in by_name.values() if not _is_pdf(file)}
    for pdf in [file for file in by_name.values() if _is_pdf(file) and _stem(file) not in stems]:
        if any(bill.source == "xml" for bill in pdf.bills):
            continue
        try:
            xml = read_bill_file(call, call.open_unnamed(f"{pdf.name[:-4]}.xml"))
        except Pending:
            raise
        except ReaderError:
            continue
        if xml.bills and _are_namesakes(pdf, xml):
            by_name[xml.name] = xml


def _join_neighbours(by_name: dict[str, BillFile], is_its_xml: IsItsXml) -> None:
    """Gives each XML to one PDF in its place that `is_its_xml`, if there is one."""
    pdfs: dict[str, list[str]] = defaultdict(list)
    for file in by_name.values():
        if _is_pdf(file) and not file.fault:
            pdfs[file.place].append(file.name)
    for xml in list(filter(_is_xml, by_name.values())):
        for pdf in map(by_name.__getitem__, pdfs[xml.place]):
            if is_its_xml(pdf, xml):
                by_name[pdf.name] = replace(pdf, bills=by_name.pop(xml.name).bills)
                pdfs[xml.place].remove(pdf.name)
                break


def _stem(file: BillFile) -> str:
    return file.name.rpartition(".")[0].lower()


def _are_namesakes(pdf: BillFile, xml: BillFile) -> bool:
    """Whether they differ only by their extension, and the PDF states no other bill."""
    if _stem(pdf) != _stem(xml):
        return False
    numbers = {bill.number for bill in xml.bills}
    return all(bill.number in (None, *numbers) for bill in pdf.bills)


def _state_the_same(pdf: BillFile, xml: BillFile) -> bool:
    return len(pdf.bills) == len(xml.bills) == 1 and is_same_bill(pdf.bills[0], xml.bills[0])


def _may_be(stated: Sequence[Invoice], bill: Invoice) -> bool:
    """Whether a PDF states nothing against being this bill: at most a code for its amount."""
    return all(code.number is None and code.gross in (None, bill.gross) for code in stated)


def _prints(call: Call, pdf: BillFile, bill: Invoice) -> bool:
    """Whether the PDF shows the bill's number and its total, however that is grouped."""
    if not bill.number or bill.gross is None:
        return False
    text = ""
    with suppress(ReaderError):
        pages = read_document(call.aside(), call.open(pdf.name)).pages
        text = "\n".join(page.text for page in pages)
    digits = r"[.,'’\s]?".join(f"{abs(bill.gross):.2f}".replace(".", ""))
    number = re.search(rf"(?<!\w){re.escape(bill.number)}(?!\w)", text)
    return bool(number and re.search(rf"(?<!\d){digits}(?!\d)", text))
