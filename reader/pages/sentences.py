"""Where punctuation ends a sentence.

Lines, headings and table rows end some too. Callers add those, since what suits an excerpt is too
short for the context of a figure.
"""

import re
from collections.abc import Iterator

from reader.language import pattern
from reader.language.dates import MONTH
from reader.language.divisions import ANY_WORD
from reader.language.small_words import ABBREVIATIONS
from reader.pages.numbering import CITED_NUMBER, DOTTED_NUMBER, PLAIN_NUMBER, ROMAN_NUMBER

_LOOK_BACK = 24  # characters before a dot that tell whether it ends a sentence

# Most sentences end in a word too long for an abbreviation, which spares them every other test.
# After any other, a digit must open a clause: in "Fig. 3" and "Fr. 20" the sentence goes on.
_STOP = re.compile(
    r"[.!?。](?P<after_long_word>(?<=[a-zà-ÿ]{5}.))?[\"”’»)\]]*(?P<space>\s+)"
    r"(?=[(\[\"“«„§•A-ZÀ-Þ]|\d+[.)]|\d+\s[A-ZÀ-Þ]|(?(after_long_word)\d|(?!)))"
)
_ABBREVIATION = re.compile(rf"(?i)(?:[a-z]{{1,5}}['’])?(?:{ABBREVIATIONS}|pp)|(?:[a-z]\.)*[a-z]")
_ENDS_WORD = re.compile(r"(?<=[a-zà-ÿ]{2})(?<!\dbis)(?<!\dter)")
_CITATION = re.compile(rf"[^\W\d_][ ,'’] ?(?i:{ANY_WORD})\s{CITED_NUMBER}\Z")
_WORDED_NUMBER = rf"(?=[A-Z§])(?i:{ANY_WORD}) ?{CITED_NUMBER}"
# It opens a line. One with levels may also follow the sentence before it.
_CLAUSE_NUMBER = re.compile(
    rf"(?:\A|\n)[\s#*]*(?:{_WORDED_NUMBER}|\(?{PLAIN_NUMBER}[a-z]?|{ROMAN_NUMBER})\.\Z"
    rf"|(?:\A|\n|[.:;] )[\s#*]*{DOTTED_NUMBER}\.\Z"
)
_SMALL_NUMBER = re.compile(r"(?<![\w.,'’])\d\d?\Z")
_BEFORE_ORDINAL = re.compile(rf" {pattern('BEFORE_ORDINAL')}\s\d\d?\Z")
_AFTER_ORDINAL = re.compile(rf"\s+(?:(?i:{MONTH})\b|{pattern('AFTER_ORDINAL')})")


def sentence_breaks(text: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, int]]:
    """The white space between two sentences, in `text[start:end]`: one's end, the next's start."""
    for stop in _STOP.finditer(text, start, len(text) if end is None else end):
        sign = stop.start()
        if stop["after_long_word"] is not None or text[sign] != "." or _is_full_stop(text, sign):
            yield stop.span("space")


def _is_full_stop(text: str, dot: int) -> bool:
    start = max(dot - _LOOK_BACK, 0)
    if _ends_abbreviation(text[start:dot]):
        return bool(_CITATION.search(text, start, dot))  # "as in Exhibit A. The"
    if _ENDS_WORD.match(text, dot):
        return True
    return not (_ends_clause_number(text, start, dot) or _ends_ordinal(text, start, dot))


def _ends_abbreviation(before: str) -> bool:
    """Whether the last word is an abbreviation or an initial: "l'art", "U.S", "J"."""
    words = before.split()
    return bool(words and _ABBREVIATION.fullmatch(words[-1].lstrip("(")))


def _ends_clause_number(text: str, start: int, dot: int) -> bool:
    """Whether the dot belongs to the number that opens a clause: "12. Term", "Art. 3. Rent"."""
    return bool(_CLAUSE_NUMBER.search(text, start, dot + 1))


def _ends_ordinal(text: str, start: int, dot: int) -> bool:
    """Whether the dot makes an ordinal, as German does: "am 1. Werktag", "31. Dezember"."""
    if not _SMALL_NUMBER.search(text, start, dot):
        return False
    return bool(_AFTER_ORDINAL.match(text, dot + 1) or _BEFORE_ORDINAL.search(text, start, dot))
