"""A place that seems to define a term, and what the rules for quoted and unquoted terms share."""

from collections.abc import Callable
from typing import NamedTuple

from reader.facts.clauses.items import opens_paragraph
from reader.facts.context import line_above
from reader.facts.thresholds import FULL_GLOSSARY_LINE
from reader.language import pattern, phrase

ARTICLE = rf"(?:{phrase('ARTICLES')}(?:\s+|(?<=')))"  # "the " or "l'"
# What may stand on a line before the term that opens it.
BULLET = r"[ \t*•·>|#—–-]{0,12}"
ENTRY_NUMBER = (
    rf"(?:(?:{pattern('INDEXED_AT')} )?[\dA-Z]{{1,3}}(?:\.\d{{1,3}})+\.?"
    r"|\(?\w{1,5}[.)]|\d\d?)"
)

OffsetTest = Callable[[int], bool]


class TermCandidate(NamedTuple):
    """Words that seem to be a term at the place where it is defined.

    A term either comes before its meaning, as in `"Rent" means …`, or names what was just
    described, as in `… Anvil Ltd (the "Supplier")`. Only the first sort has a `lead`.
    """

    start: int
    end: int
    lead: int | None = None  # where the definition's wording opens
    meaning: int = 0  # with a lead: where the meaning starts
    weak: bool = False  # it is a term only if the text goes on to use it


def may_open_entry(text: str, line_start: int) -> bool:
    """Whether a line of a glossary may be a new entry: the one above has ended, or is a row."""
    above = line_above(text, line_start, 2 * FULL_GLOSSARY_LINE)
    is_row = "\t" in above or "|" in above
    return is_row or len(above) < FULL_GLOSSARY_LINE or opens_paragraph(text, line_start)
