"""The names that documents give to their parts: "Article 12", "art. 12bis", "Annexe B"."""

import re
from dataclasses import dataclass
from typing import Literal

from reader.language import Language, pattern, patterns
from reader.language.dates import MONTH
from reader.language.divisions import ANY_WORD, CLAUSES, INSERTED, WORDS, read_roman, read_word

# A clause is cited under any of its words, and its heading often shows the number alone. A part
# is cited under its own word, which is often used for other things too ("Part 11", "Title 35").
Family = Literal["clause", "part", "attachment"]

# Without a dotted number, these mean a paragraph of the clause at hand, or nothing.
RELATIVE = {word.name for word in WORDS if word.kind == "point"}
CHAPTERS = {word.name for word in WORDS if word.kind == "chapter"}
_INITIALS = "".join({case(word.name[0]) for word in WORDS for case in (str.lower, str.upper)})

NUMBER = (
    rf"(?:\d{{1,4}}(?:\.\d{{1,3}}){{0,6}}(?:er|[ -]?(?:{INSERTED})(?! \d)|[a-z]|\.?[A-Z])?"
    r"|(?:[IVX]{1,7}[ab]|[IVXL]{1,7}|[A-Z]|AA|BB|CC)(?:\.\d{1,3}){0,4}|premier)(?![\w'°%]|[/,]\d)"
)
_TAIL = re.compile(r"-\d{1,2}\b")
MENTION = re.compile(
    # The first look-ahead only saves time: few words are followed by a capital or a digit.
    rf"(?<![\w/])(?=[{_INITIALS}][\w§-]*+\.?\s{{0,3}}(?:[\dA-Z\"“]|n[°ºor. \d]|premier|(?<=\d)))"
    rf"(?P<word>(?i:{ANY_WORD}))"
    r"(?:\s{1,3}|(?<=[.§]))(?:(?i:n[°º]|nos?\.?|nr?\.)\s?)?"
    rf"[\"“]?(?P<number>{NUMBER})"
)
LEADS_IN = re.compile(rf"(?:,|'|\b{pattern('LEADS_IN')}| (?i:{ANY_WORD}))[ \t]*\n\Z")
# What follows a number that counts something, and so names no clause.
_UNITS = "|".join([*patterns("TIME_UNITS").values(), MONTH, pattern("COUNTS"), "CHF|EUR"])
COUNTED = re.compile(rf"\s{{0,2}}(?i:%|(?:{_UNITS})\b)")


@dataclass(frozen=True)
class Division:
    word: str  # in the singular and in full; empty for a number that stands alone
    family: Family
    number: str

    @property
    def key(self) -> str:
        """The same for "IV", "4" and "4.0", and for "3.02" and "3.2"."""
        first, *rest = self.number.split(".")
        # Among attachments, "I" is as likely the one after "H".
        if self.family != "attachment" and first != "C":
            first = str(read_roman(first) or first)
        parts = [part.lstrip("0").lower() or "0" for part in (first, *rest)]
        return ".".join(parts).removesuffix(".0")

    def __str__(self) -> str:
        return f"{self.word} {self.number}"


def read_division(word: str, number: re.Match[str], language: Language) -> tuple[Division, int]:
    """The division that a word and the `number` group of a match name, and where its name ends."""
    name, kind, *_ = read_word(word, language)
    family: Family = "attachment" if kind == "annex" else "clause" if kind in CLAUSES else "part"
    start, end = number.span("number")
    # "Exhibit A-1" is one name, but "articles 3-5" is a range.
    if family == "attachment" and (tail := _TAIL.match(number.string, end)):
        end = tail.end()
    written = re.sub(r"[ -](?=[a-z])", "", number.string[start:end])
    return Division(name, family, "1" if written in ("premier", "1er") else written), end
