"""The bills in an e-invoice's XML, whatever its syntax."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path

from lxml import etree  # type: ignore[import-untyped]

from reader.errors import ReaderError
from reader.formats.invoices.record import Invoice
from reader.formats.invoices.syntaxes import SYNTAXES, Syntax
from reader.formats.word.markup import Element, local_name
from reader.phrases import quoted

_DECIMAL = re.compile(r"[+-]?([0-9]{1,18}(\.[0-9]*)?|\.[0-9]+)")
_DAY = re.compile(r"([0-9]{4})-?([0-9]{2})-?([0-9]{2})")


@dataclass(frozen=True)
class XmlBill:
    """One bill's element, with the paths that lead from it."""

    element: Element
    syntax: Syntax

    def as_invoice(self) -> Invoice:
        element, paths = self.element, self.syntax
        iban = text_at(element, paths.iban)
        return Invoice(
            number=text_at(element, paths.number),
            date=_day(text_at(element, paths.date)),
            due=_day(text_at(element, paths.due)),
            supplier=self._supplier(),
            currency=text_at(element, paths.currency),
            net=self.signed(self.amount_at(paths.net)),
            vat=self.signed(self.amount_at(paths.vat)),
            gross=self.signed(self.amount_at(paths.gross)),
            iban=iban and iban.replace(" ", ""),
            reference=text_at(element, paths.reference),
            source="xml",
        )

    def amount_at(self, paths: str) -> Decimal | None:
        """The amount in the bill's currency. Tax may be stated again in that of the books."""
        currency = text_at(self.element, self.syntax.currency)
        stated = elements_at(self.element, paths)
        in_currency = [found for found in stated if found.get("currencyID", currency) == currency]
        if not (counted := in_currency or stated[:1]):
            return None
        if self.syntax.bills == ".":  # these syntaxes state each total once, if in two ways
            counted = counted[:1]
        return sum((decimal(found.text or "") for found in counted), Decimal(0))

    def signed(self, amount: Decimal | None) -> float | None:
        """One of the bill's amounts, negative if the bill is a credit note."""
        if amount is None:
            return None
        return float(-amount if self._is_unsigned_credit_note() else amount)

    def _is_unsigned_credit_note(self) -> bool:
        """Whether this is a credit note that leaves the sign to its type, as most do."""
        names = {text_at(self.element, self.syntax.type), self.element.tag}
        if names.isdisjoint(self.syntax.credit_types):
            return False
        return (self.amount_at(self.syntax.gross) or self.amount_at(self.syntax.net) or 0) > 0

    def _supplier(self) -> str | None:
        """A firm's name, or a person's first and last names, which FatturaPA keeps apart."""
        if not (names := elements_at(self.element, self.syntax.supplier)):
            return None
        first_name = text_at(names[0], "../Nome") if names[0].tag == "Cognome" else None
        return " ".join(filter(None, [first_name, text_at(names[0], ".")]))


def read_bills(path: Path) -> list[XmlBill]:
    """The bills of an XML file. The invoice may lie inside an envelope, as Peppol's."""
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, huge_tree=True)
    try:
        tree = etree.fromstring(path.read_bytes().lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise _damaged(f"its XML is broken or cut short ({error.msg})") from None
    for element in tree.iter(etree.Element):
        element.tag = local_name(element)
    if (root := next(tree.iter(*SYNTAXES), None)) is None:
        raise _damaged("it holds no invoice")
    syntax = SYNTAXES[str(root.tag)]
    return [XmlBill(element, syntax) for element in root.findall(syntax.bills)]


def elements_at(element: Element, paths: str) -> list[Element]:
    """The elements that are not empty, at the first of these paths that has any."""
    for path in paths.split():
        if found := [e for e in element.findall(path) if len(e) or (e.text or "").strip()]:
            return found
    return []


def text_at(element: Element, paths: str) -> str | None:
    texts = (" ".join((found.text or "").split()) for found in elements_at(element, paths))
    return next(filter(None, texts), None)


def decimal(written: str) -> Decimal:
    if not _DECIMAL.fullmatch(written.strip()):
        raise _damaged(f"{quoted(written)} is no amount")
    return Decimal(written)


def _day(written: str | None) -> date | None:
    """The day of `20260331` or `2026-03-31`. One that does not exist is as good as not stated."""
    try:
        return date(*map(int, day.groups())) if (day := _DAY.match(written or "")) else None
    except ValueError:
        return None


def _damaged(cause: str) -> ReaderError:
    return ReaderError(f"is a damaged e-invoice: {cause}. Ask its sender for it again.")
