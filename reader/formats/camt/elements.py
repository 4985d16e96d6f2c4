"""Values in a message's elements, whose tags have lost their namespace."""

import re
from datetime import date
from decimal import Decimal
from xml.etree.ElementTree import Element

from reader.formats.statements.bookings import ABSENT, Money, damaged
from reader.phrases import quoted

_FULL_LINES = (35, 70, 140)  # characters, in the fields of a message
_SIGNS = {"CRDT": 1, "DBIT": -1}


def text(element: Element, *paths: str, separator: str = "; ") -> str | None:
    """The text at the first path that has any. Versions of the schema differ in their paths."""
    for path in paths:
        # Most paths are absent, and a single tag is found far sooner than a path.
        if element.find(path.partition("/")[0]) is not None:
            texts = (" ".join((found.text or "").split()) for found in element.iterfind(path))
            if whole := separator.join(part for part in texts if part not in ABSENT):
                return whole
    return None


def lines(element: Element, path: str) -> str | None:
    """A message that is cut into lines.

    A full line may end inside a word, but as well after one, and to join two figures would invent
    a third. So only a full line that ends on a hyphen or a slash runs on without a space.
    """
    found = [line.text for line in element.iterfind(path) if line.text and line.text not in ABSENT]
    whole = "".join(line if _runs_on(line) else f"{line} " for line in found)
    return " ".join(whole.split()) or None


def _runs_on(line: str) -> bool:
    return len(line) in _FULL_LINES and bool(re.search(r"\w[-/]$", line))


def day(element: Element, tag: str) -> date | None:
    """The date under this tag, as written: a time's zone is that of the bank."""
    written = text(element, f"{tag}/Dt", f"{tag}/DtTm")
    try:
        return date.fromisoformat(written[: len("2026-03-31")]) if written else None
    except ValueError:
        raise damaged(f"{quoted(written)} is no date") from None


def money(element: Element, path: str, sign: int) -> Money | None:
    """The amount at this path, with this sign."""
    found = element.find(path)
    if found is None or not (written := (found.text or "").strip()):
        return None
    if not re.fullmatch(r"[+-]?([0-9]{1,18}(\.[0-9]*)?|\.[0-9]+)", written):
        raise damaged(f"{quoted(written)} is no amount")
    # The sign is the indicator's, even where a bank also writes a minus.
    return Money(abs(Decimal(written)).normalize() * sign + 0, found.get("Ccy", ""))


def sign_of(element: Element) -> int | None:
    """1 if the element says that it is a credit, and -1 if a debit."""
    return _SIGNS.get((element.findtext("CdtDbtInd") or "").strip().upper())


def signed(element: Element) -> Money:
    """The amount of an entry or a balance, negative for a debit."""
    if not (sign := sign_of(element)) or not (found := money(element, "Amt", sign)):
        raise damaged(f"one {element.tag} lacks its amount, or whether it is a credit")
    return found
