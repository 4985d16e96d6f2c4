"""The words for a document's parts, and the numbers that follow them."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from reader.language import Language, by_language

DivisionKind = Literal[
    "annex", "amendment", "part", "book", "title", "chapter", "item", "note",
    "section", "subsection", "article", "paragraph", "point",
]  # fmt: skip
CLAUSES = ("section", "subsection", "article", "paragraph", "point")
INSERTED = "bis|ter|quater|quinquies|sexies"  # mark a clause that was added later: "12bis"

_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_ROMAN_FORM = re.compile(r"(?=.)C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})")


class DivisionWord(NamedTuple):
    name: str  # in the singular and in full
    kind: DivisionKind
    spelling: str
    language: Language


WORDS = [
    DivisionWord(name, kind, spelling, language)
    for language, divisions in by_language("DIVISIONS").items()
    for name, (kind, spelling) in divisions.items()
]
ANY_WORD = "|".join(dict.fromkeys(word.spelling for word in WORDS))
HEADING_KINDS = {word.name.lower().rstrip("."): word.kind for word in WORDS}


@lru_cache(maxsize=1024)
def read_word(written: str, language: Language) -> DivisionWord:
    """The word that ANY_WORD matched. "Annexes" and "Art." are taken in the document's language."""
    native = [word for word in WORDS if word.language == language]
    word = next(one for one in (*native, *WORDS) if re.fullmatch(one.spelling, written, re.I))
    if not word.name.endswith("."):
        return word
    return next((in_full for in_full in native if in_full.kind == word.kind), word)


def read_roman(text: str) -> int | None:
    """The value of a Roman number in capitals, up to CCCXCIX; None for any other text."""
    if not _ROMAN_FORM.fullmatch(text):
        return None
    values = [_ROMAN[letter] for letter in text]
    return sum(-value if value < after else value for value, after in pairwise([*values, 0]))
