"""How well a heading matches what a caller asks for."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from reader.language import by_language, pattern
from reader.language.folding import fold
from reader.pages.document import Section
from reader.pages.numbering import BARE, Label, read_label

CLAUSES = ("decimal", "article", "section", "paragraph")

_WORD = re.compile(r"\d+(?:\.\d+)*\w*|\w+|§")
_QUALIFIER = re.compile(
    # A firm's name may come first, but "Analysis of the" makes it another text.
    rf"^(?:(?!{pattern('ARTICLES')} {pattern('CONSOLIDATED')}|{pattern('SUBSIDIARY')})\w+ ){{0,4}}?"
    rf"(?:{pattern('CONSOLIDATED')}\b ?)+(?=\w)| {pattern('CONSOLIDATED')}$"
)
_DATED = re.compile(rf" {pattern('AS_OF')} .*\d{{4}}.*| \d{{4}}$")
_SUBSIDIARY = re.compile(rf"{pattern('SUBSIDIARY')}\b")

# How well a heading matches, from the best.
WHOLE, ALIKE, OPENING, NUMBER_ALONE = 1, 2, 3, 4


def matching(sections: Sequence[Section], among: Sequence[int], wanted: str) -> dict[int, int]:
    """The rank of each of these sections that matches, by its index."""
    words, asked = _words(wanted), label_alone(wanted)
    ranks = ((index, _rank(read_heading(sections[index].heading), words, asked)) for index in among)
    return {index: rank for index, rank in ranks if rank} if words else {}


def same_statement(sections: Sequence[Section], wanted: str) -> list[int]:
    """Those that are the financial statement asked for, under any of its names."""
    kinds = _statements()
    kind = kinds.get(read_heading(wanted).name)
    names = (read_heading(one.heading).name for one in sections)
    return [index for index, name in enumerate(names) if kinds.get(name) == kind] if kind else []


@cache
def _statements() -> dict[str, str]:
    glossaries = "\n".join(by_language("GLOSSARY").values())
    return {
        _name(_words(name)): kind
        for kind in by_language("STATEMENTS")["en"]
        for names in re.findall(rf"(?m)^ *{kind}: ((?:.*,\n)*.*)", glossaries)
        for name in names.split(",")
    }


def label_alone(wanted: str) -> Label | None:
    text = " ".join(wanted.split()).strip(".:")[:60]
    for form in (text, text.upper(), f"{text.upper()}.".replace("..", ".") + " "):
        if (label := read_label(form)) and label.end >= len(text):
            return label
    if inserted := re.fullmatch(r"\d+ ?[a-zA-Z]+", text):  # "12bis", "7A"
        label = read_label(f"Article {inserted[0]}")
        return label._replace(kind="decimal") if label and label.inserted else None
    return None


class Heading(NamedTuple):
    label: Label | None
    words: str
    title: str  # the words after the label
    name: str  # of a statement: "balance sheet" for "ACME Consolidated Balance Sheets (Unaudited)"
    qualified: bool
    subsidiary: bool


def _rank(heading: Heading, words: str, asked: Label | None) -> int:
    """0 if it does not match at all."""
    if asked and (label := heading.label):
        if (asked.number, asked.inserted) != (label.number, label.inserted):
            return 0
        if asked.kind == label.kind:
            same_word = asked.kind == "decimal" or heading.words.split()[0] == words.split()[0]
            # "Art. 1" is "Article 1", but "Schedule 1" is not "Exhibit 1", if there is a choice.
            return WHOLE if same_word else ALIKE if asked.kind in CLAUSES else OPENING
        if asked.kind in BARE:  # "3" may be either of two
            return WHOLE if label.kind in CLAUSES else OPENING
        return NUMBER_ALONE if asked.kind in CLAUSES and label.kind in CLAUSES else 0
    if words == heading.words:
        return WHOLE
    if words == heading.title or _singular(words) in (heading.name, _singular(heading.title)):
        return ALIKE
    if _name(words) == heading.name and _singular(words) in _singular(heading.title):
        return ALIKE
    opens = (f"{form} ".startswith(f"{words} ") for form in (heading.words, heading.title))
    return OPENING if any(opens) else 0


@lru_cache(maxsize=2**14)
def read_heading(heading: str) -> Heading:
    label = read_label(heading)
    after = heading[label.end if label else 0 :]
    words, title, bare = _words(heading), _words(after), _words(re.sub(r"\(.*\)", "", after))
    subsidiary = _SUBSIDIARY.match(words) or _SUBSIDIARY.match(title)
    qualified = _QUALIFIER.search(_DATED.sub("", bare))
    return Heading(label, words, title, _name(bare), bool(qualified), bool(subsidiary))


@lru_cache(maxsize=64)
def _name(words: str) -> str:
    return _singular(_QUALIFIER.sub("", _DATED.sub("", words)))


def _singular(words: str) -> str:
    return f"{words} ".replace("s ", " ").rstrip()


def _words(text: str) -> str:
    return " ".join(_WORD.findall(fold(text[:400])))
