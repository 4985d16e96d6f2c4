"""How clauses are numbered: "Article 12bis", "§ 4", "3.2.1", "Titre II", "Annexe B".

This is the one grammar, for headings, cross-references and search. To add a numbering:
- a new word before the number ("Regel 4") goes in `DIVISIONS`, in its language's vocabulary;
- a new spelling of the number itself goes in the patterns below, from which all others are built;
- a new shape of heading gets a function of its own, listed in `_LABEL_READERS`.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from reader.language import by_language, words
from reader.language.divisions import HEADING_KINDS, INSERTED, read_roman
from reader.language.folding import fold
from reader.language.number_words import ORDINALS

BARE = ("decimal", "roman", "letter", "bracket")  # the kinds of number that no word names
FIRST_LETTER = 1001  # what "A" counts as, so that annex B is not annex 2

# == Spellings of a number. They hold no capturing group, and need no brackets around them.

# A further level: ".2", the ". 2" of a careless typist, or the ".A" of "3.A."
_LEVEL = r"(?:\.[^\S\n]\d{1,2}(?=\.|\s[A-Z])|\.\d{1,3}|\.[A-Z](?=\.))"
PLAIN_NUMBER = r"\d{1,3}"
"""A clause's number without a word or a level: "12"."""
LETTERED_NUMBER = r"(?:[A-Z][1-9]\d?(?:\.\d{1,2})*)"
"""A number that opens with the letter of its part: "C3", "C10.2.2"."""
DOTTED_NUMBER = rf"(?:{PLAIN_NUMBER}{_LEVEL}+|[A-Z](?:\.\d{{1,2}})+|{LETTERED_NUMBER})"
"""A number with levels: "3.2.1", "A.1", "A4.3"."""
DECIMAL_NUMBER = rf"(?:{DOTTED_NUMBER}|{PLAIN_NUMBER})"
ROMAN_NUMBER = r"[IVX]{1,6}"
CITED_NUMBER = (
    rf"(?:\d{{1,4}}(?:\.\d{{1,3}}){{0,6}}(?:er|[ -]?(?:{INSERTED})(?! \d)|[a-z]|\.?[A-Z])?"
    rf"|{LETTERED_NUMBER}"
    r"|(?:[IVX]{1,7}[ab]|[IVXL]{1,7}|[A-Z]|AA|BB|CC)(?:\.\d{1,3}){0,4}|premier)(?![\w'°%]|[/,]\d)"
)
"""What follows a word such as "Article" in a sentence: "12bis", "7A", "3.2", "IV", "B"."""
# A heading may also spell its number out ("TWO"), or use what in a sentence is a range ("3-1").
_HEADING_NUMBER = (
    r"(?:(?:[A-Z]\.?\s?(?=\d{3}))?\d{1,4}(?:[.-]\d{1,4})*"
    r"|(?:[IVXLC]{1,8}|[A-Z])(?:[.-]?\d{1,3})*|[^\W\d_]{3,10}\b)"
)

# == Shapes of a heading

_WORD_FIRST = re.compile(
    rf"""(?:[A-ZÄÖÜ][A-Za-z]{{0,4}}[A-Z]\ (?=Art|§))?  # a statute's initials: "GG Art 1"
    (?P<word>§|[^\W\d_]{{3,14}}(?:-[sS]\w{{6}})?)(?:\.\s?|\s|(?<=§))(?:(?i:n[°º]|no\.|nr\.)\s?)?
    (?P<number>{_HEADING_NUMBER})(?:(?i:er|re|ère)\b)?
    (?P<inserted>[ -]?(?i:{INSERTED})\b|[a-zA-Z]\b)?(?![\w’'])""",
    re.VERBOSE,
)
_ORDINAL_FIRST = re.compile(r"(?P<number>\d{1,2}\.|[^\W\d_]{5,10}) (?P<word>[^\W\d_]{4,14})\b")
_DECIMAL = re.compile(rf"(?P<number>{DECIMAL_NUMBER})(?:[.)]?(?=\s|$)|\.(?=[A-Z“\"]))")
_LETTERED = re.compile(
    rf"(?:(?P<roman>{ROMAN_NUMBER}) ?(?P<inserted>[a-z]?)|(?P<letter>[A-Z]))(?:[.)]|\s[-–—])(?=\s)"
)
_BRACKETED = re.compile(r"[(§]?(?P<number>\d{1,2})\)")
_PART = re.compile(r"\d+|[^\W\d_]+")

_RANKED_AS = {"amendment": "annex", "point": "article"}
_KINDS = {word: _RANKED_AS.get(kind, kind) for word, kind in HEADING_KINDS.items()}
_AFTER_ORDINAL = set(words("ORDINAL_DIVISIONS"))
_HIGHEST_SPELLED = 20
_SPELLED = ORDINALS | {
    word: int(value)
    for word, value in by_language("NUMBERS")["en"].items()
    if value <= _HIGHEST_SPELLED and word not in ORDINALS
}


class Label(NamedTuple):
    """The number that opens a heading, with its word if it has one."""

    kind: str  # a kind of division, or one of BARE
    number: tuple[int, ...]  # a count for each level
    inserted: str  # "bis", or the "a" of "Item 7A"
    end: int  # where it ends in the line

    @property
    def has_levels(self) -> bool:
        return len(self.number) > 1


def read_label(text: str) -> Label | None:
    """The label that a line opens with."""
    for read in _LABEL_READERS:
        if label := read(text):
            return label
    return None


def _bracketed(text: str) -> Label | None:
    """A number before a closing bracket: "(3)", "3)"."""
    match = _BRACKETED.match(text)
    return Label("bracket", (int(match["number"]),), "", match.end()) if match else None


def _word_first(text: str) -> Label | None:
    """A word and its number: "Article 12bis", "§ 4", "Annexe B", "CHAPTER TWO"."""
    match = _WORD_FIRST.match(text)
    if not match or not (kind := _KINDS.get(match["word"].lower())):
        return None
    lettered = kind == "annex" or bool(re.fullmatch(LETTERED_NUMBER, match["number"]))
    number = read_number(match["number"], lettered=lettered)
    inserted = (match["inserted"] or "").strip(" -").lower()
    return Label(kind, number, inserted, match.end()) if number else None


def _ordinal_first(text: str) -> Label | None:
    """An ordinal and its word: "Erster Abschnitt", "2. Kapitel", but not "2. Title and Risk"."""
    match = _ORDINAL_FIRST.match(text)
    if not match or (word := match["word"].lower()) not in _AFTER_ORDINAL:
        return None
    number = read_number(match["number"].rstrip("."))
    return Label(_KINDS[word], number, "", match.end()) if number else None


def _decimal(text: str) -> Label | None:
    """A number alone: "12.", "3.2.1", "A.1", "A4.3"."""
    if not (match := _DECIMAL.match(text)):
        return None
    return Label("decimal", read_number(match["number"], lettered=True), "", match.end())


def _lettered(text: str) -> Label | None:
    """A Roman number or a capital, and a sign after it: "IV.", "IIa.", "B)", "C –"."""
    if not (match := _LETTERED.match(text)):
        return None
    if match["letter"]:
        return Label("letter", read_number(match["letter"], lettered=True), "", match.end())
    number = read_number(match["roman"])
    return Label("roman", number, match["inserted"], match.end()) if number else None


_LABEL_READERS: tuple[Callable[[str], Label | None], ...] = (
    _bracketed,
    _word_first,
    _ordinal_first,
    _decimal,
    _lettered,
)


@lru_cache(maxsize=2048)
def read_number(text: str, *, lettered: bool = False) -> tuple[int, ...]:
    """A count for each level of "3.2", "IV" or "two"; empty if the text is no number.

    Where it is `lettered`, a single "I" or "C" is a letter and no Roman number.
    """
    if spelled := _SPELLED.get(fold(text)):
        return (spelled,)
    counts = []
    for part in _PART.findall(text):
        count = _count(part, lettered)
        if count is None:
            return ()
        counts.append(count)
    first_of_its_level = counts[1:] == [0]  # "3.0" heads 3.1
    return tuple(counts[:1] if first_of_its_level else counts)


def _count(part: str, lettered: bool) -> int | None:
    """The value of one level: digits, a Roman number or a letter."""
    if part.isdecimal():
        return int(part)
    if len(part) > 1:
        return read_roman(part)
    roman = None if lettered else read_roman(part)
    return roman or letter_count(part)


def letter_count(letter: str) -> int:
    """What a capital counts as in a label's number."""
    return FIRST_LETTER + ord(letter) - ord("A")
