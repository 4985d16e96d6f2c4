"""A duration, an amount, a percentage or a date, and where it stands."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal

from reader.facts.context import LookBehind
from reader.language import pattern
from reader.language.divisions import WORDS

# These kinds of division have everyday words too: "la partie 30 jours avant" holds a figure.
_EVERYDAY = ("part", "book", "title", "point")
_DIVISION = "|".join(word.spelling for word in WORDS if word.kind not in _EVERYDAY)
_LABELLING_WORD = LookBehind(
    rf"(?<!\w)(?:{_DIVISION}|{pattern('NUMBERED')})\s{{0,2}}", reach=14, any_case=True
)


@dataclass(frozen=True)
class Figure:
    kind: Literal["duration", "amount", "percentage", "date"]
    start: int
    end: int
    value: Decimal | None = None  # None for a date, and where the number was redacted
    unit: str | None = None
    day: date | None = None


def is_label(text: str, start: int) -> bool:
    """Whether the number at `start` names something, as in "Article 12" or "version 3.1"."""
    return bool(_LABELLING_WORD.before(text, start))
