"""Values in a message's elements, whose tags have lost their namespace."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import NamedTuple
from xml.etree.ElementTree import Element

from reader.errors import ReaderError
from reader.phrases import quoted

# What banks write for "nothing"; the last two say that a Swiss payment slip had no fault.
_ABSENT = ("", "NOTPROVIDED", "NOT PROVIDED", "NONREF", "?REJECT?0", "?ERROR?000")
_FULL_LINES = (35, 70, 140)  # characters, in the fields of a message
_SIGNS = {"CRDT": 1, "DBIT": -1}


class Money(NamedTuple):
    amount: Decimal
    currency: str

    def __str__(self) -> str:
        return f"{self.currency} {self.amount:,.{max(-int(self.amount.as_tuple().exponent), 2)}f}"


def joined(texts: Iterable[str | None], separator: str = "; ") -> str | None:
    return separator.join(dict.fromkeys(filter(None, texts))) or None


def text(element: Element, *paths: str, separator: str = "; ") -> str | None:
    """The text at the first path that has any. Versions of the schema differ in their paths."""
    for path in paths:
        # Most paths are absent, and a single tag is found far sooner than a path.
        if element.find(path.partition("/")[0]) is not None:
            texts = (" ".join((found.text or "").split()) for found in element.iterfind(path))
            if whole := separator.join(part for part in texts if part not in _ABSENT):
                return whole
    return None


def lines(element: Element, path: str) -> str | None:
    """A message that is cut into lines: a full one may end inside a word or a number."""
    found = [line.text for line in element.iterfind(path) if line.text and line.text not in _ABSENT]
    whole = "".join(line if len(line) in _FULL_LINES else f"{line} " for line in found)
    return " ".join(whole.split()) or None


def day(element: Element, tag: str) -> date | None:
    """A time's zone is the bank's own, so its date stands as written."""
    written = text(element, f"{tag}/Dt", f"{tag}/DtTm")
    try:
        return date.fromisoformat(written[:10]) if written else None
    except ValueError:
        raise damaged(f"{quoted(written)} is no date") from None


def money(element: Element, path: str, sign: int) -> Money | None:
    found = element.find(path)
    if found is None or not (written := (found.text or "").strip()):
        return None
    if not re.fullmatch(r"[+-]?([0-9]{1,18}(\.[0-9]*)?|\.[0-9]+)", written):
        raise damaged(f"{quoted(written)} is no amount")
    # The sign is the indicator's, even where a bank also writes a minus.
    return Money(abs(Decimal(written)).normalize() * sign + 0, found.get("Ccy", ""))


def sign_of(element: Element) -> int | None:
    return _SIGNS.get((element.findtext("CdtDbtInd") or "").strip().upper())


def signed(element: Element) -> Money:
    """The amount of an entry or a balance, negative for a debit."""
    if not (sign := sign_of(element)) or not (found := money(element, "Amt", sign)):
        raise damaged(f"one {element.tag} lacks its amount, or whether it is a credit")
    return found


def damaged(cause: str) -> ReaderError:
    return ReaderError(f"is a damaged bank statement: {cause}. Download it from the bank again.")
