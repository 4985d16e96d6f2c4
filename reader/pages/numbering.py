"""The number that opens a heading: "Article 12bis", "§ 4", "3.2.1", "Titre II", "Annexe B"."""

import re
from functools import lru_cache
from typing import NamedTuple

from reader.language import by_language
from reader.language.divisions import HEADING_KINDS, INSERTED, read_roman
from reader.language.folding import fold
from reader.language.number_words import ORDINALS

BARE = ("decimal", "roman", "letter", "bracket")  # the kinds of number that no word names
FIRST_LETTER = 1001  # so that annex B is not annex 2

_RANKED_AS = {"amendment": "annex", "point": "article"}
_KINDS = {word: _RANKED_AS.get(kind, kind) for word, kind in HEADING_KINDS.items()}

_SPELLED = {w: int(n) for w, n in by_language("NUMBERS")["en"].items() if n <= 20} | ORDINALS

_INSERTED = rf"(?:[ -]?(?i:{INSERTED})\b|[a-zA-Z]\b)"
_LABELLED = re.compile(
    rf"""(?:[A-ZÄÖÜ][A-Za-z]{{0,4}}[A-Z]\ (?=Art|§))?  # a statute's initials: "GG Art 1"
    (?P<word>§|[^\W\d_]{{3,14}}(?:-[sS]\w{{6}})?)(?:\.\s?|\s|(?<=§))(?:(?i:n[°º]|no\.|nr\.)\s?)?
    (?P<number>(?:[A-Z]\.?\s?(?=\d{{3}}))?\d{{1,4}}(?:[.-]\d{{1,4}})*
        |(?:[IVXLC]{{1,8}}|[A-Z])(?:[.-]?\d{{1,3}})*|[^\W\d_]{{3,10}}\b)
    (?:(?i:er|re|ère)\b)?(?P<inserted>{_INSERTED})?(?![\w’'])""",
    re.VERBOSE,
)
_ORDINAL_FIRST = re.compile(r"(\d{1,2}\.|[^\W\d_]{5,10}) ([^\W\d_]{4,14})\b")
_DECIMAL = re.compile(
    r"(\d{1,3}(?:\.\s\d{1,2}(?=\.|\s[A-Z])|\.\d{1,3}|\.[A-Z](?=\.))*|[A-Z](?:\.\d{1,2})+)"
    r"(?:[.)]?(?=\s|$)|\.(?=[A-Z“\"]))"
)
_LETTERED = re.compile(r"(?:([IVX]{1,6}) ?([a-z]?)|([A-Z]))(?:[.)]|\s[-–—])(?=\s)")
_BRACKETED = re.compile(r"[(§]?(\d{1,2})\)")


class Label(NamedTuple):
    kind: str  # a kind of division, or one of BARE
    number: tuple[int, ...]
    inserted: str  # "bis", or the "a" of "Item 7A"
    end: int  # where it ends in the line


def read_label(text: str) -> Label | None:
    if match := _BRACKETED.match(text):
        return Label("bracket", (int(match[1]),), "", match.end())
    if (match := _LABELLED.match(text)) and (kind := _KINDS.get(match["word"].lower())):
        number = _number(match["number"], lettered=kind == "annex")
        inserted = (match["inserted"] or "").strip(" -").lower()
        return Label(kind, number, inserted, match.end()) if number else None
    if (match := _ORDINAL_FIRST.match(text)) and (kind := _KINDS.get(match[2].lower())):
        # "Erster Abschnitt", "2. Kapitel"; but "2. Title and Risk" is a numbered clause.
        divides = match[2].lower() in ("teil", "kapitel", "abschnitt", "titel", "buch", "partie")
        if divides and (number := _number(match[1].rstrip("."))):
            return Label(kind, number, "", match.end())
    if match := _DECIMAL.match(text):
        return Label("decimal", _number(match[1], lettered=True), "", match.end())
    if match := _LETTERED.match(text):
        if match[3]:
            return Label("letter", _number(match[3], lettered=True), "", match.end())
        if number := _number(match[1]):
            return Label("roman", number, match[2], match.end())
    return None


@lru_cache(maxsize=2048)
def _number(text: str, *, lettered: bool = False) -> tuple[int, ...]:
    """Empty if it is no number."""
    if spelled := _SPELLED.get(fold(text)):
        return (spelled,)
    values = []
    for part in re.findall(r"\d+|[^\W\d_]+", text):
        if part.isdecimal():
            values.append(int(part))
        elif not (lettered and len(part) == 1) and (roman := read_roman(part)):
            values.append(roman)
        elif len(part) == 1:
            values.append(FIRST_LETTER + ord(part) - ord("A"))
        else:
            return ()
    return tuple(values[:1] if values[1:] == [0] else values)  # "3.0" heads 3.1
