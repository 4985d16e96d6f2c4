"""An entry of a camt message as a booking, with the transactions that its details give."""

from decimal import Decimal
from xml.etree.ElementTree import Element

from reader.formats.camt.elements import day, lines, money, sign_of, signed, text
from reader.formats.statements.bookings import Booking, Flaw, Money, Transaction, joined

# Where a transaction's amount may stand: as booked, or else as it was ordered.
_AMOUNTS = (
    *("Amt", "AmtDtls/TxAmt/Amt", "AmtDtls/CntrValAmt/Amt"),
    *("AmtDtls/PrtryAmt/Amt", "AmtDtls/InstdAmt/Amt"),
)
_REST = "Rest of the booking, which its details do not account for"
_NO_DETAILS = Element("TxDtls")


def read_booking(entry: Element, account: str) -> Booking:
    """The booking that an `Ntry` holds. `account` is the statement's."""
    booked = signed(entry)
    transactions, flaw = _split(entry, booked, account)
    if all(one.charges is None for one in transactions):  # those of a whole batch count once
        transactions[-1] = _with_charges(transactions[-1], entry, booked.currency)
    dates = day(entry, "BookgDt"), day(entry, "ValDt")
    return Booking(*dates, booked, transactions, _unbooked(entry) or flaw)


def _unbooked(entry: Element) -> Flaw:
    """Why the entry's status keeps it out of sums, if it does."""
    status = (text(entry, "Sts/Cd", "Sts/Prtry", "Sts") or "BOOK").upper()
    if status in ("BOOK", "BOOKED"):
        return ""
    return "pending" if status in ("PDNG", "INFO", "FUTR") else "unknown"


def _split(entry: Element, booked: Money, account: str) -> tuple[list[Transaction], Flaw]:
    """The booking's transactions, which add up to it, and what is amiss with them."""
    parts = entry.findall("NtryDtls/TxDtls") or [_NO_DETAILS]
    batch = text(entry, "NtryDtls/Btch/PmtInfId") if len(parts) == 1 else None
    found = [_transaction(entry, part, booked.currency, account, batch) for part in parts]
    if len(parts) == 1:
        announced = text(entry, "NtryDtls/Btch/NbOfTxs") or "1"
        original = found[0].original or _foreign(entry, sign_of(entry) or 1, booked.currency)
        sole = found[0]._replace(amount=booked.amount, original=original)
        return [sole], "" if announced in ("0", "1") else "unsplit"
    amounts = _amounts(entry, parts, booked)
    if all(amount is None for amount in amounts):
        return [_merged(found)._replace(amount=booked.amount)], "unsplit"
    rows = [one._replace(amount=amount) for one, amount in zip(found, amounts, strict=True)]
    if rest := booked.amount - sum(filter(None, amounts)):
        whole = _transaction(entry, _NO_DETAILS, booked.currency, account)
        return [*rows, whole._replace(amount=rest, text=_REST, info=whole.text)], "rest"
    return rows, ""


def _merged(transactions: list[Transaction]) -> Transaction:
    """One row with the texts and the charges of all."""
    _, *texts, charges = zip(*transactions, strict=True)
    merged = Transaction._make([None, *map(joined, texts), None])
    return merged._replace(charges=sum(filter(None, charges), Decimal(0)) or None)


def _sign(entry: Element, part: Element) -> int:
    return sign_of(part) or sign_of(entry) or 1


def _amounts(entry: Element, parts: list[Element], booked: Money) -> list[Decimal | None]:
    """The parts' amounts in the account's currency, if possible from where they add up."""

    def first(part: Element, paths: tuple[str, ...]) -> Decimal | None:
        found = (money(part, path, _sign(entry, part)) for path in paths)
        return next(
            (paid.amount for paid in found if paid and paid.currency == booked.currency), None
        )

    for path in _AMOUNTS:
        amounts = [first(part, (path, *_AMOUNTS)) for part in parts]
        if sum(filter(None, amounts)) == booked.amount:
            return amounts
    return [first(part, _AMOUNTS) for part in parts]


def _transaction(
    entry: Element, part: Element, currency: str, account: str, batch: str | None = None
) -> Transaction:
    """All that a `TxDtls` and its entry say but the amount. `batch` stands for a missing text."""
    sign = _sign(entry, part)
    party, party_account, behind = _party(entry, part, sign, account)
    message = joined([lines(part, "RmtInf/Ustrd"), lines(part, "RmtInf/Strd/AddtlRmtInf")], " ")
    remarks = [text(part, "AddtlTxInf"), text(entry, "AddtlNtryInf"), text(part, "RtrInf/AddtlInf")]
    message = message or joined(remarks) or batch or _code(entry, part)
    further = [remark for remark in remarks if remark and remark not in (message or "")]
    creditors = text(part, "RmtInf/Strd/CdtrRefInf/Ref")
    documents = text(part, "RmtInf/Strd/RfrdDocInf/Nb")
    found = Transaction(
        party=party,
        party_account=party_account,
        reference=creditors or documents,
        text=message,
        info=joined([behind, *further]),
        original=_foreign(part, sign, currency),
        end_to_end_id=text(part, "Refs/EndToEndId"),
        bank_reference=text(part, "Refs/AcctSvcrRef") or text(entry, "AcctSvcrRef", "NtryRef"),
        other_reference=documents if creditors and creditors != documents else None,
        return_reason=text(part, "RtrInf/Rsn/Cd", "RtrInf/Rsn/Prtry"),
    )
    return _with_charges(found, part, currency)


def _code(entry: Element, part: Element) -> str | None:
    """The kind of transaction, like `PMNT/RCDT/VCOM`, or else the bank's own code for it."""
    for code in (*part.findall("BkTxCd"), *entry.findall("BkTxCd")):
        levels = (text(code, path) for path in ("Domn/Cd", "Domn/Fmly/Cd", "Domn/Fmly/SubFmlyCd"))
        if found := "/".join(filter(None, levels)) or text(code, "Prtry/Cd"):
            return found
    return None


def _with_charges(transaction: Transaction, element: Element, currency: str) -> Transaction:
    """The transaction with the element's charges. Those in another currency go into `info`."""
    if not (charges := _charges(element)):
        return transaction
    local = [charge.amount for charge in charges if charge.currency in (currency, "")]
    foreign = [f"Charges {charge}" for charge in charges if charge.currency not in (currency, "")]
    return transaction._replace(
        charges=sum(local, Decimal(0)) or None, info=joined([transaction.info, *foreign])
    )


def _charges(element: Element) -> list[Money]:
    """What the banks charged, negative if they gave it back. Records go before their total."""
    found: list[Money | None] = []
    for charges in element.findall("Chrgs"):
        records = charges.findall("Rcrd") or [charges]  # version 2 has no records
        each = [money(record, "Amt", -(sign_of(record) or -1)) for record in records]
        found += each if any(each) else [money(charges, "TtlChrgsAndTaxAmt", 1)]
    return [charge for charge in found if charge and charge.amount]


def _foreign(element: Element, sign: int, currency: str) -> str | None:
    amounts = (money(element, path, sign) for path in _AMOUNTS)
    return next((str(paid) for paid in amounts if paid and paid.currency != currency), None)


def _party(
    entry: Element, part: Element, sign: int, account: str
) -> tuple[str | None, str | None, str | None]:
    """The other side's name and account, and whom it acts for."""
    if (parties := part.find("RltdPties")) is None:
        return None, None, None
    undoes = text(entry, "RvslInd") in ("true", "1") or part.find("RtrInf") is not None
    role = _other_side(parties, sign, account, undoes=undoes)
    name, behind = _name(parties, role), _name(parties, f"Ultmt{role}")
    return name or behind, _account(parties, role), behind if name and behind != name else None


def _other_side(parties: Element, sign: int, account: str, *, undoes: bool) -> str:
    """The role, debtor or creditor, of the party that does not hold the statement's account.

    A reversal or a return mostly keeps the roles of the payment that it undoes.
    """
    usual, opposite = ("Dbtr", "Cdtr") if (sign > 0) != undoes else ("Cdtr", "Dbtr")
    if account and account == _account(parties, opposite):
        return usual
    usual_account = _account(parties, usual)
    if account and account == usual_account:
        return opposite
    absent = usual_account is None and parties.find(usual) is None
    return opposite if undoes and absent else usual


def _account(parties: Element, role: str) -> str | None:
    return text(parties, f"{role}Acct/Id/IBAN", f"{role}Acct/Id/Othr/Id")


def _name(parties: Element, role: str) -> str | None:
    """Some banks give the name only as the first line of an address."""
    paths = ("Nm", "Pty/Nm", "Agt/FinInstnId/Nm", "PstlAdr/AdrLine", "Pty/PstlAdr/AdrLine")
    party = parties.find(role)
    return None if party is None else text(party, *paths, separator=", ")
