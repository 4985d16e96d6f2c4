"""A duration, an amount, a percentage or a date, and where it stands."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal

_LABEL = re.compile(
    r"(?i)(?:\b(?:sections?|articles?|artikel|articol[oi]|artt?\.?|clauses?|paragraphe?s?|abs\.?"
    r"|absatz|abschnitt|al\.|alinéa|ziff\.|ziffer|chiffre|ch\.|exhibit|schedule|annexe?|appendix"
    r"|item|note|version|versione|release|phase|page|no\.|nr\.|n°)|§)\s{0,2}\Z"
)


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
