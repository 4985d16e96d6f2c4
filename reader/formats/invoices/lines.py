"""An e-invoice as the table of its lines."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

import polars as pl

from reader.formats.invoices.e_invoice import (
    XmlBill,
    decimal,
    elements_at,
    read_bills,
    text_at,
)
from reader.formats.word.markup import Element
from reader.language.figures import same_amount
from reader.language.numbers import figure
from reader.notes import Note
from reader.sheets.grid import Grid, numbered

_TEXTS = ("invoice", "line", "article", "description", "currency")
_FIGURES = ("quantity", "unit_price", "vat_rate", "net")
_SCHEMA = dict.fromkeys(_TEXTS, pl.String) | dict.fromkeys(_FIGURES, pl.Float64)
_HINT = Note("hint", "These are an e-invoice's lines", "sheet", "gives its totals", '"invoices"')


def load(path: Path) -> Grid:
    bills = read_bills(path)
    rows = [_row(bill, line) for bill in bills for line in _lines_of(bill)]
    frame = pl.DataFrame(rows, _SCHEMA, orient="row")
    names, frame.columns = frame.columns, [str(at) for at in range(frame.width)]
    notes = [_HINT, *filter(None, map(_difference_from_total, bills))]
    return Grid(lambda: numbered([frame], 2), names, keeps_text=True, all_entries=True, notes=notes)


def _lines_of(bill: XmlBill) -> Sequence[Element]:
    return elements_at(bill.element, bill.syntax.lines)


def _row(bill: XmlBill, line: Element) -> tuple[str | float | None, ...]:
    paths = bill.syntax.line
    figures = (_figure(line, path) for path in (paths.quantity, paths.unit_price, paths.vat_rate))
    return (
        text_at(bill.element, bill.syntax.number),
        *(text_at(line, path) for path in (paths.line, paths.article, paths.description)),
        text_at(bill.element, bill.syntax.currency),
        *(None if number is None else float(number) for number in figures),
        bill.signed(_figure(line, paths.net)),
    )


def _figure(line: Element, paths: str) -> Decimal | None:
    written = text_at(line, paths)
    return None if written is None else decimal(written)


def _difference_from_total(bill: XmlBill) -> Note | None:
    """A doubt where the lines do not add up to the total that the invoice states for them."""
    paths = bill.syntax
    amounts = (_figure(line, paths.line.net) for line in _lines_of(bill))
    added = bill.signed(sum(filter(None, amounts), Decimal(0))) or 0
    stated = bill.signed(bill.amount_at(paths.lines_total) or bill.amount_at(paths.net))
    if stated is None or same_amount(added, stated):
        return None
    says = (
        f"The lines of invoice {text_at(bill.element, paths.number)} add up to {figure(added)}, "
        f"but it states {figure(stated)}"
    )
    return Note("doubt", says, "sheet", "gives its totals", '"invoices"', columns=("net",))
