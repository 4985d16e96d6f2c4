"""How well a heading matches what a caller asks for."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from reader.documents.thresholds import LONGEST_HEADING, LONGEST_LABEL
from reader.language import by_language, pattern
from reader.language.folding import fold
from reader.pages.document import Section
from reader.pages.numbering import BARE, Label, read_label

CLAUSES = ("decimal", "article", "section", "paragraph")  # the kinds of label that head a clause

_WORD = re.compile(r"\d+(?:\.\d+)*\w*|\w+|§")
_CONSOLIDATED = re.compile(
    # A firm's name may come first, but "Analysis of the" makes it another text.
    rf"^(?:(?!{pattern('ARTICLES')} {pattern('CONSOLIDATED')}|{pattern('SUBSIDIARY')})\w+ ){{0,4}}?"
    rf"(?:{pattern('CONSOLIDATED')}\b ?)+(?=\w)| {pattern('CONSOLIDATED')}$"
)
_DATED = re.compile(rf" {pattern('AS_OF')} .*\d{{4}}.*| \d{{4}}$")
_SUBSIDIARY = re.compile(rf"{pattern('SUBSIDIARY')}\b")
_INSERTED_NUMBER = re.compile(r"\d+ ?[a-zA-Z]+")  # "12bis", "7A"


class HeadingFit(IntEnum):
    """How well a heading matches a request, from the best."""

    WHOLE = 1
    ALIKE = 2  # but for its number, a plural, or a statement's qualifiers
    OPENING = 3
    NUMBER_ALONE = 4  # "Section 3" for "Article 3"


class ParsedHeading(NamedTuple):
    """A heading, folded for matching."""

    label: Label | None
    words: str
    title: str  # the words after the label
    name: str  # of a statement: "balance sheet" for "ACME Consolidated Balance Sheets (Unaudited)"
    consolidated: bool  # it has such a word, as the statements themselves do
    subsidiary: bool  # it opens notes or transitional provisions


def matching(
    sections: Sequence[Section], among: Sequence[int], wanted: str
) -> dict[int, HeadingFit]:
    """The fit of each of these sections that matches, by its index."""
    words, asked = _words(wanted), label_alone(wanted)
    if not words:
        return {}
    fits = ((index, _fit(read_heading(sections[index].heading), words, asked)) for index in among)
    return {index: fit for index, fit in fits if fit}


def same_statement(sections: Sequence[Section], wanted: str) -> list[int]:
    """The sections that are the financial statement asked for, under any of its names."""
    kinds = _statement_kinds()
    kind = kinds.get(read_heading(wanted).name)
    names = (read_heading(section.heading).name for section in sections)
    return [index for index, name in enumerate(names) if kinds.get(name) == kind] if kind else []


@cache
def _statement_kinds() -> dict[str, str]:
    """The English name of a financial statement, by each of its names in the glossaries."""
    glossaries = "\n".join(by_language("GLOSSARY").values())
    return {
        _statement_name(_words(name)): kind
        for kind in by_language("STATEMENTS")["en"]
        for names in re.findall(rf"(?m)^ *{kind}: ((?:.*,\n)*.*)", glossaries)
        for name in names.split(",")
    }


def label_alone(wanted: str) -> Label | None:
    """The label, if a request is nothing else: "article 4", "4.2", "iv" or "12bis"."""
    text = " ".join(wanted.split()).strip(".:")[:LONGEST_LABEL]
    as_heading = f"{text.upper()}.".replace("..", ".") + " "  # "IV. "
    for spelling in (text, text.upper(), as_heading):
        if (label := read_label(spelling)) and label.end >= len(text):
            return label
    if _INSERTED_NUMBER.fullmatch(text):
        label = read_label(f"Article {text}")
        return label._replace(kind="decimal") if label and label.inserted else None
    return None


def same_number(one: Label, other: Label) -> bool:
    """Whether two labels have the same number, whatever their words."""
    return one.number == other.number and one.inserted == other.inserted


def _fit(heading: ParsedHeading, words: str, asked: Label | None) -> HeadingFit | None:
    if asked and heading.label:
        same_word = heading.words.partition(" ")[0] == words.partition(" ")[0]
        return _fit_of_label(heading.label, asked, same_word)
    if words == heading.words:
        return HeadingFit.WHOLE
    if _is_its_title(heading, words):
        return HeadingFit.ALIKE
    opens = any(f"{form} ".startswith(f"{words} ") for form in (heading.words, heading.title))
    return HeadingFit.OPENING if opens else None


def _fit_of_label(label: Label, asked: Label, same_word: bool) -> HeadingFit | None:
    if not same_number(asked, label):
        return None
    if asked.kind == label.kind:
        if same_word or asked.kind == "decimal":
            return HeadingFit.WHOLE
        # "Art. 1" is "Article 1", but "Schedule 1" is not "Exhibit 1", if there is a choice.
        return HeadingFit.ALIKE if asked.kind in CLAUSES else HeadingFit.OPENING
    if asked.kind in BARE:  # "3" may be Article 3 or, less likely, Annex 3
        return HeadingFit.WHOLE if label.kind in CLAUSES else HeadingFit.OPENING
    return HeadingFit.NUMBER_ALONE if asked.kind in CLAUSES and label.kind in CLAUSES else None


def _is_its_title(heading: ParsedHeading, words: str) -> bool:
    """Whether the words are the title, but for plurals, a firm's name, a date or "consolidated"."""
    singular, title = _singular(words), _singular(heading.title)
    if singular in (heading.name, title):
        return True
    return _statement_name(words) == heading.name and singular in title


@lru_cache(maxsize=2**14)
def read_heading(heading: str) -> ParsedHeading:
    label = read_label(heading)
    after_label = heading[label.end :] if label else heading
    words, title = _words(heading), _words(after_label)
    unbracketed = _words(re.sub(r"\(.*\)", "", after_label))
    return ParsedHeading(
        label=label,
        words=words,
        title=title,
        name=_statement_name(unbracketed),
        consolidated=bool(_CONSOLIDATED.search(_DATED.sub("", unbracketed))),
        subsidiary=bool(_SUBSIDIARY.match(words) or _SUBSIDIARY.match(title)),
    )


@lru_cache(maxsize=64)
def _statement_name(words: str) -> str:
    return _singular(_CONSOLIDATED.sub("", _DATED.sub("", words)))


def _singular(words: str) -> str:
    """The words without a final "s". That is crude, but the same on both sides of a match."""
    return f"{words} ".replace("s ", " ").rstrip()


def _words(text: str) -> str:
    return " ".join(_WORD.findall(fold(text[:LONGEST_HEADING])))
