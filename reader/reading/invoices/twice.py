"""Which rows are one bill: mailed and also saved, or scanned from its own print."""

from collections import defaultdict
from collections.abc import Sequence

from reader.formats.invoices.record import Invoice
from reader.language.folding import fold


def is_same_bill(one: Invoice, other: Invoice) -> bool:
    """Whether two records are of one bill, by its number or else by the payment that it asks for.

    A rent has the same reference and amount each month, so two numbers or dates tell bills apart.
    """
    if one.gross != other.gross or one.source == "none" or other.source == "none":
        return False
    same_account = one.iban is not None and one.iban == other.iban
    if one.number and other.number:
        same_name = fold(one.supplier or "") == fold(other.supplier or "")
        return one.number == other.number and (same_name or same_account)
    if one.date and other.date and one.date != other.date:
        return False
    return same_account and _reference(one) == _reference(other)


def repeated_bills(bills: Sequence[Invoice], digests: Sequence[str]) -> list[list[int]]:
    """The places of each bill that is there more than once. `digests` are those of their files."""
    by_amount: dict[object, list[list[int]]] = defaultdict(list)
    for at, bill in enumerate(bills):
        if bill.source == "none":  # only its bytes tell
            groups = by_amount[digests[at]]
            group = groups[0] if groups else None
        else:
            groups = by_amount[bill.gross]
            group = next((group for group in groups if is_same_bill(bills[group[0]], bill)), None)
        if group is None:
            groups.append([at])
        else:
            group.append(at)
    return [group for groups in by_amount.values() for group in groups if len(group) > 1]


def _reference(bill: Invoice) -> str:
    return (bill.reference or "").replace(" ", "").upper()
