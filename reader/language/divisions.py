"""The words for a document's parts, and the numbers that follow them."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from reader.language import Language, by_language

DivisionKind = Literal[
    "annex", "amendment", "part", "book", "title", "chapter", "item", "note",
    "section", "subsection", "article", "paragraph", "point",
]  # fmt: skip
CLAUSES = ("section", "subsection", "article", "paragraph", "point")
INSERTED = "bis|ter|quater|quinquies|sexies"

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
    word = next(w for w in (*native, *WORDS) if re.fullmatch(w.spelling, written, re.IGNORECASE))
    return next((w for w in native if w.kind == word.kind), word) if word.name[-1] == "." else word


def read_roman(text: str) -> int | None:
    if not _ROMAN_FORM.fullmatch(text):
        return None
    values = [_ROMAN[letter] for letter in text]
    return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))
