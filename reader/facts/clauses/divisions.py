"""The names that documents give to their parts: "Article 12", "art. 12bis", "Annexe B"."""

import re
from dataclasses import dataclass
from typing import Literal

from reader.facts.context import LookBehind
from reader.language import Language, pattern, patterns
from reader.language.dates import MONTH
from reader.language.divisions import ANY_WORD, CLAUSES, WORDS, read_roman, read_word
from reader.pages.numbering import CITED_NUMBER, LETTERED_NUMBER

# A clause is cited under any of its words, and its heading often shows the number alone. A part
# is cited under its own word, which is often used for other things too ("Part 11", "Title 35").
Family = Literal["clause", "part", "attachment"]

# Without a dotted number, these mean a paragraph of the clause at hand, or nothing.
RELATIVE = {word.name for word in WORDS if word.kind == "point"}
CHAPTERS = {word.name for word in WORDS if word.kind == "chapter"}

_INITIALS = "".join({case(word.name[0]) for word in WORDS for case in (str.lower, str.upper)})
_NUMBER_SIGN, _FIRST = f"(?i:{pattern('BEFORE_DIVISION_NUMBER')})", pattern("FIRST_DIVISION")
DIVISION_NAME = re.compile(
    # The first look-ahead only saves time: few words are followed by a capital or a digit.
    rf"(?<![\w/])(?=[{_INITIALS}][\w§-]*+\.?\s{{0,3}}"
    rf"(?:[\dA-Z\"“]|{_NUMBER_SIGN}|{_FIRST}|(?<=\d)))"
    rf"(?P<word>(?i:{ANY_WORD}))"
    rf"(?:\s{{1,3}}|(?<=[.§]))(?:{_NUMBER_SIGN}\s?)?"
    rf"[\"“]?(?P<number>{CITED_NUMBER})"
)
_LETTERED = re.compile(LETTERED_NUMBER)
_SUB_ATTACHMENT = re.compile(r"-\d{1,2}\b")
_BEFORE_INSERTED = re.compile(r"[ -](?=[a-z])")  # "12 bis"

# The end of a line whose sentence goes on, so that the next line is no heading: "as set out in".
UNFINISHED_LINE = LookBehind(rf"(?:,|'|\b{pattern('LEADS_IN')}| (?i:{ANY_WORD}))[ \t]*\n", reach=14)
# What follows a number that counts something, and so names no clause.
_UNITS = "|".join([*patterns("TIME_UNITS").values(), MONTH, pattern("COUNTS"), "CHF|EUR"])
COUNTED = re.compile(rf"\s{{0,2}}(?i:%|(?:{_UNITS})\b)")


@dataclass(frozen=True)
class Division:
    """A part of a document, as a heading or a mention names it."""

    word: str  # in the singular and in full; empty for a number that stands alone
    family: Family
    number: str

    @property
    def key(self) -> str:
        """The number in one spelling: the same for "IV", "4" and "4.0", or "3.02" and "3.2"."""
        first, *rest = self.number.split(".")
        # Among attachments, "I" is as likely the one after "H".
        if self.family != "attachment" and first != "C":
            first = str(read_roman(first) or first)
        levels = [level.lstrip("0").lower() or "0" for level in (first, *rest)]
        return ".".join(levels).removesuffix(".0")

    @property
    def is_dotted(self) -> bool:
        """Whether the number has levels, as "3.2" has."""
        return "." in self.key

    @property
    def is_lettered(self) -> bool:
        """Whether this is a clause that has the letter of its part, as "C3" and "A4.3" have."""
        return self.family == "clause" and bool(_LETTERED.fullmatch(self.number))

    @property
    def parent_key(self) -> str:
        """The key of the clause one level up: "3" for "3.2". Empty if there is none."""
        return self.key.rpartition(".")[0]

    def __str__(self) -> str:
        return f"{self.word} {self.number}".lstrip()


def read_division(word: str, number: re.Match[str], language: Language) -> tuple[Division, int]:
    """The division that a word and the `number` group of a match name, and where its name ends."""
    known = read_word(word, language)
    family = _family(known.kind)
    start, end = number.span("number")
    # "Exhibit A-1" is one name, but "articles 3-5" is a range.
    if family == "attachment" and (tail := _SUB_ATTACHMENT.match(number.string, end)):
        end = tail.end()
    written = _BEFORE_INSERTED.sub("", number.string[start:end])
    return Division(known.name, family, "1" if re.fullmatch(_FIRST, written) else written), end


def _family(kind: str) -> Family:
    if kind == "annex":
        return "attachment"
    return "clause" if kind in CLAUSES else "part"
