"""The bank's own balances check the rows."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from xml.etree.ElementTree import Element

from reader.formats.camt.elements import Money, signed, text
from reader.notes import Note
from reader.phrases import clip, counted

MAX_NOTES = 4

_AMOUNT = ("amount",)


@dataclass(frozen=True)
class Statement:
    name: str
    account: str
    opening: Money
    closing: Money
    booked: Decimal  # the sum of its rows


def read_statement(element: Element, account: str | None, booked: Decimal) -> Statement | None:
    """The statement, or None without two booked balances. A long one's pages have interim ones."""
    by_code: defaultdict[str | None, list[Element]] = defaultdict(list)
    for balance in element.iterfind("Bal"):
        by_code[text(balance, "Tp/CdOrPrtry/Cd", "Tp/Cd")].append(balance)
    opening, closing, interim = by_code["OPBD"] or by_code["PRCD"], by_code["CLBD"], by_code["ITBD"]
    ends = [*(opening[:1] or interim[:1]), *(closing[-1:] or interim[-1:])]
    if len(ends) < 2 or ends[0] is ends[1]:
        return None
    name = clip(text(element, "Id") or "", 40)
    return Statement(name, account or "", signed(ends[0]), signed(ends[1]), booked)


def balance_notes(statements: Sequence[Statement]) -> list[Note]:
    accounts: dict[tuple[str, str], list[Statement]] = {}
    for statement in statements:
        accounts.setdefault((statement.account, statement.closing.currency), []).append(statement)
    notes = [
        note.about(account) if len(accounts) > 1 else note
        for (account, _), of_account in accounts.items()
        for note in _doubts(of_account) or [_agreement(of_account)]
    ]
    notes.sort(key=lambda note: note.kind != "doubt")
    if len(rest := notes[MAX_NOTES:]) > 1:
        doubts = sum(note.kind == "doubt" for note in rest)
        says = f"Of {counted(len(rest), 'more check')} against the balances, {doubts:,} failed."
        notes[MAX_NOTES:] = [rest[0]._replace(says=says, of="")]
    return notes


def _agreement(statements: Sequence[Statement]) -> Note:
    opening, closing = _ends(statements)
    return Note(
        "check",
        f"The amounts agree with the opening balance, {opening[0]}, and the closing balance, "
        f"{closing[0]}.",
        columns=_AMOUNT,
    )


def _ends(statements: Sequence[Statement]) -> tuple[list[Money], list[Money]]:
    """The opening balances that follow no statement, and the closing ones that none follows."""
    openings = Counter(statement.opening for statement in statements)
    closings = Counter(statement.closing for statement in statements)
    same = [statements[0].opening]  # where the account ends as it began
    return [*(openings - closings).elements()] or same, [*(closings - openings).elements()] or same


def _discrepancy(statement: Statement) -> str | None:
    """What to say if the statement's amounts do not lead from one balance to the other."""
    opening, closing = statement.opening, statement.closing
    if not (gap := closing.amount - opening.amount - statement.booked):
        return None
    booked, difference = Money(statement.booked, closing.currency), Money(gap, closing.currency)
    return (
        f"The amounts of statement {statement.name} add up to {booked}, "
        f"which does not lead from its opening balance, {opening}, to its closing balance, "
        f"{closing}: the difference is {difference}."
    )


def _doubts(statements: Sequence[Statement]) -> list[Note]:
    doubts = [says for statement in statements if (says := _discrepancy(statement))]
    openings, closings = _ends(statements)
    if len(openings) > 1:
        doubts.append(
            f"A statement seems to be missing or repeated: none leads from the closing balance "
            f"{closings[0]} to the opening balance {openings[-1]}."
        )
    return [Note("doubt", says) for says in doubts]
