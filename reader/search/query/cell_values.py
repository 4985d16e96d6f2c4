"""How a figure that was typed may stand in a cell of text."""

import re

from reader.language.numbers import read_number
from reader.search import thresholds

_REFERENCE = re.compile(r"[a-z0-9]+")
_LONG_DIGITS = re.compile(rf"[0-9]{{{thresholds.SHORTEST_REFERENCE},}}")
_AMOUNT = re.compile(r"[0-9][0-9.,' ]*[.,][0-9]{2}")


def reference_digits(word: str) -> str:
    """The longest run of digits in a folded word that is a reference; empty for any other."""
    closed = word.replace(" ", "")
    runs: list[str] = _LONG_DIGITS.findall(closed) if _REFERENCE.fullmatch(closed) else []
    return max(runs, key=len, default="")


def figure_pattern(word: str) -> str | None:
    """A pattern for a reference in any groups, or an amount with any marks; None for a word."""
    if digits := reference_digits(word):
        gap = "[ ./-]?" if len(digits) >= thresholds.SURE_REFERENCE else "[ /-]?"
        return gap.join(word.replace(" ", ""))
    if _AMOUNT.fullmatch(word) and (number := read_number(word)) is not None:
        whole, _, cents = f"{number:,.2f}".partition(".")
        spelled = whole.replace(",", "[ ',.]?")
        return rf"{re.escape(word)}|(?:^|[^0-9]){spelled}[.,]{cents}"
    return None
