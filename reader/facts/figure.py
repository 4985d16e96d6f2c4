"""A duration, an amount, a percentage or a date, and where it stands."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal

from reader.language import pattern
from reader.language.divisions import WORDS

# Some of the words are everyday ones too: "la partie 30 jours avant" holds a figure.
_CITED = "|".join(w.spelling for w in WORDS if w.kind not in ("part", "book", "title", "point"))
_LABEL = re.compile(rf"(?i)(?<!\w)(?:{_CITED}|paragraphe?s?|{pattern('NUMBERED')})\s{{0,2}}\Z")


@dataclass(frozen=True)
class Figure:
    kind: Literal["duration", "amount", "percentage", "date"]
    start: int
    end: int
    value: Decimal | None = None
    unit: str | None = None
    day: date | None = None


def is_label(text: str, start: int) -> bool:
    """Whether the number at `start` names something, as in "Article 12" or "version 3.1"."""
    return bool(_LABEL.search(text, max(0, start - 14), start))
