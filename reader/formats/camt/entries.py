"""One booking as rows. A row is a transaction, and the rows of a booking add up to its amount."""

from decimal import Decimal
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from reader.formats.camt.elements import Money, joined, lines, money, sign_of, signed, text

# Where a transaction's amount may stand: as booked, or else as it was ordered.
_AMOUNTS = (
    *("Amt", "AmtDtls/TxAmt/Amt", "AmtDtls/CntrValAmt/Amt"),
    *("AmtDtls/PrtryAmt/Amt", "AmtDtls/InstdAmt/Amt"),
)
_REST = "Rest of the booking, which its details do not account for"

Flaw = Literal["", "rest", "unsplit"]


class Details(NamedTuple):
    party: str | None = None
    party_account: str | None = None
    reference: str | None = None
    text: str | None = None
    info: str | None = None
    original: str | None = None
    end_to_end_id: str | None = None
    bank_reference: str | None = None


def split(entry: Element, account: str | None) -> tuple[list[tuple[Decimal | None, Details]], Flaw]:
    """The booking's rows, and what is amiss with them. `account` is the statement's."""
    booked = signed(entry)
    parts = entry.findall("NtryDtls/TxDtls") or [Element("TxDtls")]
    batch = text(entry, "NtryDtls/Btch/PmtInfId")
    announced = text(entry, "NtryDtls/Btch/NbOfTxs") or "1"
    details = [_details(entry, part, booked.currency, account) for part in parts]
    if len(parts) == 1:
        sole = details[0]._replace(
            text=details[0].text or batch,
            original=details[0].original or _foreign(entry, sign_of(entry) or 1, booked.currency),
        )
        return [(booked.amount, sole)], "" if announced in ("0", "1") else "unsplit"
    amounts = _amounts(entry, parts, booked)
    if all(amount is None for amount in amounts):
        return [(booked.amount, Details(*map(joined, zip(*details, strict=True))))], "unsplit"
    rows = list(zip(amounts, details, strict=True))
    if rest := booked.amount - sum(filter(None, amounts)):
        whole = _details(entry, Element("TxDtls"), booked.currency, account)
        return [*rows, (rest, whole._replace(text=_REST, info=whole.text))], "rest"
    return rows, ""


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


def _details(entry: Element, part: Element, currency: str, account: str | None) -> Details:
    sign = _sign(entry, part)
    party, party_account, behind = _party(entry, part, sign, account)
    message = joined([lines(part, "RmtInf/Ustrd"), lines(part, "RmtInf/Strd/AddtlRmtInf")], " ")
    remarks = [text(part, "AddtlTxInf"), text(entry, "AddtlNtryInf"), text(part, "RtrInf/AddtlInf")]
    message = message or joined(remarks)
    return Details(
        party,
        party_account,
        text(part, "RmtInf/Strd/CdtrRefInf/Ref", "RmtInf/Strd/RfrdDocInf/Nb"),
        message,
        joined(
            [behind, *(remark for remark in remarks if remark and remark not in (message or ""))]
        ),
        _foreign(part, sign, currency),
        text(part, "Refs/EndToEndId"),
        text(part, "Refs/AcctSvcrRef") or text(entry, "AcctSvcrRef", "NtryRef"),
    )


def _foreign(element: Element, sign: int, currency: str) -> str | None:
    amounts = (money(element, path, sign) for path in _AMOUNTS)
    return next((str(paid) for paid in amounts if paid and paid.currency != currency), None)


def _party(
    entry: Element, part: Element, sign: int, account: str | None
) -> tuple[str | None, str | None, str | None]:
    """The other side's name and account, and whom it acts for."""
    if (parties := part.find("RltdPties")) is None:
        return None, None, None
    undoes = text(entry, "RvslInd") in ("true", "1") or part.find("RtrInf") is not None
    role = _other_side(parties, sign, account, undoes=undoes)
    name, behind = _name(parties, role), _name(parties, f"Ultmt{role}")
    return name or behind, _account(parties, role), behind if name and behind != name else None


def _other_side(parties: Element, sign: int, account: str | None, *, undoes: bool) -> str:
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
