"""Terms without quote marks. Each way of defining one has a search of its own."""

import re
from collections import Counter
from collections.abc import Iterator

from reader.facts.clauses.items import opens_paragraph
from reader.facts.terms.candidate import (
    ARTICLE,
    BULLET,
    ENTRY_NUMBER,
    OffsetTest,
    TermCandidate,
    may_open_entry,
)
from reader.language import Language, by_language, pattern, phrase, spaced
from reader.language.divisions import ANY_WORD
from reader.pages.numbering import CITED_NUMBER

_CAPITALISED = rf"[A-ZÀ-Þ][\w'&/®-]{{0,40}}{pattern('OPTIONAL_PLURAL')}?"
_NAME = (  # "Date of Delivery", "Phase 2"
    rf"{_CAPITALISED}(?: (?:{phrase('TERM_JOINS')} ?){{0,2}}(?:{_CAPITALISED}|\d{{1,3}}\b)){{0,6}}"
)
_PHRASE = r"[^\W\d][\w'-]{0,40}(?: [^\W\d][\w'-]{0,40}){0,9}?"  # in any case
_LINE_OPENING = rf"(?m)^{BULLET}(?P<number>{ENTRY_NUMBER}\s{{1,9}})?\**"
_IN_THE_SENSE = spaced(pattern("IN_THE_SENSE"))
_ALTERNATIVE = re.compile(rf"(.+?)(?: {pattern('BETWEEN_TERMS')} |\Z)", re.DOTALL)
_CASE_ENDING = re.compile(rf"{pattern('CASE_ENDING')}$")
_DEEMING = "|".join(before for before, _ in by_language("DEEMED").values())

_BEFORE_MEANS = re.compile(
    rf"{_LINE_OPENING}(?:(?:{_DEEMING}) )?"
    rf"(?P<term>{_NAME}|{_PHRASE}(?=\s{_IN_THE_SENSE}))[*:\s]{{1,9}}(?={phrase('MEANS')}\b)"
)
# In a glossary, little more than a sign or a verb parts a term from its meaning. The group `faint`
# is the least: only an article, or the end of a numbered title.
_GLOSSARY_ENTRY = re.compile(
    rf"{_LINE_OPENING}{ARTICLE}?(?P<term>{_NAME}|{_PHRASE}(?=\**\s?:\** \S))\**"
    rf"(?:\s?:\**\s|\t| ?[-–—] | ?\| |\s(?=(?:{phrase('STANDS_FOR')}|{phrase('IS')})\s)"
    rf"| (?=(?:{pattern('INDEXED_AT')} )?\d+\.\d\S*$)"
    rf"|(?P<faint>,? (?=(?:{pattern('ARTICLES')}|{pattern('ANY')}) )"
    r"|(?(number)(?:\.\**\s|$)|(?!))))"
    r"(?=\s*\S)"
)
_GLOSSARY_HEADER = re.compile(rf"(?m)\W*(?:{phrase('DEFINITIONS')}|{phrase('MEANING')})\W*$")
_LINE_START = re.compile(r"(?m)^.")
_AFTER_UNDERSTOOD_BY = re.compile(rf"\b{phrase('UNDERSTOOD_BY')}\s+{ARTICLE}?\**(?P<term>{_NAME})")
_AFTER_CALLED = re.compile(
    rf"(?:\(|[,–-] ){phrase('CALLED')}[\s,:]+{ARTICLE}?\**"
    rf"(?P<term>{_NAME}(?:(?: [a-zà-ÿ']+){{1,3}}(?=\))(?<!{pattern('CALLED_AFTER')}))?)\**"
    rf"(?=\s*(?:[),;]|\.\s|\.?$|[-–]|{phrase('CALLED_AFTER')}))",
    re.MULTILINE,
)
_LOWER_CASE_AFTER_NAMED = re.compile(
    rf"[(,\n] ?(?={phrase('CALLED')})(?:\S+\s){{1,3}}{phrase('NAMED')}\s+{ARTICLE}?"
    r"(?P<term>[a-zà-ÿ]{4,})(?=[),;.]|\s*\n)"
)
_BRACKETED_WITH_ARTICLE = re.compile(
    rf"\((?:{pattern('ARTICLES')})(?:\s|(?<='))\**(?P<term>{_NAME})\**\)"
)
_BRACKETED_NAME = re.compile(rf"(?<=[a-z.)] )(?<!\d\. )(?<!\(\w\) )\(\**(?P<term>{_NAME})\**\)")
_BRACKETED_NOUN = re.compile(
    rf"(?<=[a-zäöüß\d] )\((?P<term>(?:[a-zäöü]+{pattern('ADJECTIVE_ENDINGS')} )?"
    r"[A-ZÄÖÜ][a-zäöüß]{3,}"
    rf"(?: {phrase('TERM_JOINS')} [A-ZÄÖÜ][a-zäöüß]+)?)\)"
)
# "(Annex B)" defines nothing.
_DIVISION = re.compile(rf"\b(?i:{ANY_WORD})(?:\s+(?:{CITED_NUMBER}))?$")


def find_unquoted_terms(
    text: str, language: Language, in_glossary: OffsetTest, in_law_article: OffsetTest
) -> Iterator[TermCandidate]:
    """The unquoted words that the text seems to define, the surer ways first."""
    yield from _before_means(text, in_glossary)
    yield from _glossary_entries(text, in_glossary)
    yield from _after_defining_words(text)
    if language in by_language("CAPITAL_NOUNS"):
        yield from _nouns_of_a_statute(text, in_law_article)
    else:
        yield from _parties_in_brackets(text)
    yield from _deemed(text, language)


def _before_means(text: str, in_glossary: OffsetTest) -> Iterator[TermCandidate]:
    """The terms in "Business Day means …", where that opens a paragraph."""
    for match in _BEFORE_MEANS.finditer(text):
        if match["number"] or opens_paragraph(text, match.start()) or in_glossary(match.start()):
            yield from _alternatives(match)


def _glossary_entries(text: str, in_glossary: OffsetTest) -> Iterator[TermCandidate]:
    """The terms in "Rent: the sum …". One such line may be a remark; a run of them is a list."""
    lines = (line.start() for line in _LINE_START.finditer(text) if in_glossary(line.start()))
    entries = [entry for line in lines if (entry := _glossary_entry(text, line))]
    for at, entry in enumerate(entries):
        neighbours = [*entries[max(at - 1, 0) : at], *entries[at + 1 : at + 2]]
        is_in_a_run = _layout(entry) in map(_layout, neighbours)
        weak = not is_in_a_run or entry["term"].islower() or entry["faint"] is not None
        yield from _alternatives(entry, weak=weak)


def _glossary_entry(text: str, line_start: int) -> re.Match[str] | None:
    """The entry that a line opens, unless the line is a table's header: "Term | Meaning"."""
    entry = _GLOSSARY_ENTRY.match(text, line_start)
    if not entry or _GLOSSARY_HEADER.match(text, entry.end()):
        return None
    return entry if entry["number"] or may_open_entry(text, line_start) else None


def _layout(entry: re.Match[str]) -> tuple[bool, str]:
    """Whether an entry is numbered, and the sign that parts its term from its meaning."""
    return bool(entry["number"]), entry.string[entry.end("term") : entry.end()].strip("* \n")


def _alternatives(match: re.Match[str], *, weak: bool = False) -> Iterator[TermCandidate]:
    """The match's term, or both of "Party or Parties"."""
    for term in _ALTERNATIVE.finditer(match.string, *match.span("term")):
        yield TermCandidate(*term.span(1), match.start(), match.end(), weak)


def _after_defining_words(text: str) -> Iterator[TermCandidate]:
    """The terms in "on entend par Loyer", "(hereinafter Buyer)" and, less surely, "(the Buyer)"."""
    for match in _AFTER_UNDERSTOOD_BY.finditer(text):
        yield TermCandidate(*match.span("term"), lead=match.start(), meaning=match.end())
    for match in _AFTER_CALLED.finditer(text):
        yield TermCandidate(*match.span("term"))
    for match in (*_BRACKETED_WITH_ARTICLE.finditer(text), *_LOWER_CASE_AFTER_NAMED.finditer(text)):
        if not _DIVISION.fullmatch(match["term"]):
            yield TermCandidate(*match.span("term"), weak=True)


def _nouns_of_a_statute(text: str, in_law_article: OffsetTest) -> Iterator[TermCandidate]:
    """The nouns that a German statute defines, by putting each in brackets after its meaning.

    A term is defined once. A noun that stands in brackets again and again is only a gloss.
    """
    nouns = [noun for noun in _BRACKETED_NOUN.finditer(text) if not _DIVISION.search(noun["term"])]
    stems = [_CASE_ENDING.sub("", noun["term"]) for noun in nouns]
    times = Counter(stems)
    for noun, stem in zip(nouns, stems, strict=True):
        if times[stem] == 1 and in_law_article(noun.start()):
            yield TermCandidate(*noun.span("term"))


def _parties_in_brackets(text: str) -> Iterator[TermCandidate]:
    """The name in "Anvil Ltd (Supplier)", if the text also speaks of "the Supplier"."""
    for match in _BRACKETED_NAME.finditer(text):
        is_used = re.search(rf"\b{ARTICLE}{re.escape(match['term'])}\b(?! [A-Z])", text)
        if is_used and not _DIVISION.search(match["term"]):
            yield TermCandidate(*match.span("term"), weak=True)


def _deemed(text: str, language: Language) -> Iterator[TermCandidate]:
    """The terms that stand between two words: "Als Mangel gilt", "Par loyer, on entend"."""
    if language not in by_language("DEEMED"):
        return
    before, after = by_language("DEEMED")[language]
    if language in by_language("CAPITAL_NOUNS"):
        words = rf"(?:[a-zäöü]+ )?{_CAPITALISED}"
    else:
        words = r"\w+(?: \w+){0,3}?"
    term = rf"[„«\"]?(?P<term>(?<=[„«\"])[^“»\"]{{1,60}}|{words})[“»\"]?"
    term += rf"(?: {_IN_THE_SENSE} \w+ \w+)?,?"
    for match in re.finditer(rf"\b{before} {term}\s(?:{after})\s", text):
        yield TermCandidate(*match.span("term"), lead=match.start(), meaning=match.end())
