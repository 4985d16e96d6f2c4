"""Which candidates are defined terms, with the text of each definition and the count of uses."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reader.facts.clauses.numbering import find_marks
from reader.facts.context import LookBehind
from reader.facts.prose import Prose, one_line
from reader.facts.records import ClauseMark
from reader.facts.terms.candidate import TermCandidate
from reader.facts.terms.extents import DefinitionExtents
from reader.facts.terms.quoted import find_quoted_terms
from reader.facts.terms.unquoted import find_unquoted_terms
from reader.facts.terms.uses import Use, find_uses
from reader.facts.thresholds import LONGEST_GLOSSARY_TITLE, LONGEST_TERM
from reader.language import pattern, phrase
from reader.language.quotes import Span
from reader.language.small_words import ABBREVIATIONS, STOP_WORDS
from reader.pages.numbering import read_label

_GLOSSARY = re.compile(rf"(?<!\w){phrase('DEFINITIONS')}(?!\w)")
_GLOSSARY_LINE = re.compile(
    rf"(?m)^[\W\dIVX]{{0,12}}(?:\w+ [\dIVX.]+\W+)?{phrase('DEFINITIONS')}[\s.:*]*$"
)
_SEE_ELSEWHERE = re.compile(
    rf"[^.]{{0,40}}?{phrase('SEE')}|\s*(?:(?:\w+ )?\d+\.\d\S*|{phrase('PREAMBLE')})\s*$"
)
_LEADING_ARTICLE = re.compile(
    rf"(?:{pattern('ARTICLES')}|{pattern('CAPITAL_ARTICLES')})(?:\s|(?<='))(?=\w)"
)
_ABBREVIATED = re.compile(rf"(?i)(?:\b(?:{ABBREVIATIONS})|\.\w)\.$")
_OPTIONAL_PLURAL = re.compile(rf"(?<=\w\w){pattern('OPTIONAL_PLURAL')}")  # "Product(s)"
_INSIDE_A_SENTENCE = LookBehind(r"(?:[a-zà-ÿ,]\s(?:\(?\d+\)?\s)?|['(])[^\w\n]?", reach=9)


class Definition(NamedTuple):
    term: str
    candidate: TermCandidate
    start: int  # of all its wording
    end: int
    refers: bool  # it only says where the meaning is given
    uses: int


def find_definitions(prose: Prose) -> list[Definition]:
    """The definitions in order. A term that is defined again on another page is there again."""
    marks = find_marks(prose)
    terms = {one: term for one in _candidates(prose, marks) if (term := _term(prose, one))}
    uses = _uses_outside_candidates(prose, terms)
    proven = _used_as_terms(prose.text, uses)
    terms = {one: term for one, term in terms.items() if term in proven or not one.weak}
    extents = DefinitionExtents(prose, marks, terms)
    counts = Counter(use.term for use in uses)
    definitions = []
    for candidate, term in terms.items():
        start, end = extents.of(candidate)
        refers = _only_refers(prose.text, candidate, end)
        definitions.append(Definition(term, candidate, start, end, refers, counts[term]))
    return _one_a_page(prose, definitions)


def _candidates(prose: Prose, marks: Sequence[ClauseMark]) -> list[TermCandidate]:
    """The candidates in order. Of two at one place, the one that the surer rule found."""
    glossaries = list(_glossaries(prose, marks))

    def in_glossary(offset: int) -> bool:
        return any(start < offset < end for start, end in glossaries)

    def in_law_article(offset: int) -> bool:
        label = read_label(prose.section(offset) or "")
        return label is not None and label.kind in ("article", "paragraph")

    quoted = find_quoted_terms(prose.text, in_glossary)
    unquoted = find_unquoted_terms(prose.text, prose.document.language, in_glossary, in_law_article)
    by_start: dict[int, TermCandidate] = {}
    for candidate in (*quoted, *unquoted):
        by_start.setdefault(candidate.start, candidate)
    return [by_start[start] for start in sorted(by_start)]


def _glossaries(prose: Prose, marks: Sequence[ClauseMark]) -> Iterator[Span]:
    """The parts that are headed "Definitions" or the like."""
    for start, section in prose.headings.items():
        if _GLOSSARY.search(section.heading[:LONGEST_GLOSSARY_TITLE]):
            yield start, prose.offset(*section.end)
    # Where the outline lacks the heading, its part goes on to the next top clause or heading.
    borders = [*(mark.start for mark in marks if mark.sure and mark.depth <= 1), *prose.headings]
    for line in _GLOSSARY_LINE.finditer(prose.text):
        if line.start() not in prose.headings:
            later = (border for border in borders if border > line.end())
            yield line.start(), min(later, default=len(prose.text))


def _term(prose: Prose, candidate: TermCandidate) -> str | None:
    """The candidate's words without punctuation and article; None if they can be no term."""
    written = one_line(prose.written[candidate.start : candidate.end])
    term = _OPTIONAL_PLURAL.sub("", written.strip("*_,;:- "))
    if not _ABBREVIATED.search(term):
        term = term.rstrip(".")
    if article := _LEADING_ARTICLE.match(term.replace("’", "'")):
        term = term[article.end() :]
    is_stop_word = term.lower() in STOP_WORDS[prose.document.language]
    if candidate.weak and (is_stop_word or _GLOSSARY.search(term)):
        return None
    return term if 0 < len(term.split()) <= LONGEST_TERM else None


def _uses_outside_candidates(prose: Prose, terms: dict[TermCandidate, str]) -> list[Use]:
    """The uses of these terms. The place that defines one is no use of it."""
    starts, ends = [one.start for one in terms], [one.end for one in terms]

    def is_in_a_candidate(offset: int) -> bool:
        before = bisect_right(starts, offset)
        return before > 0 and offset < ends[before - 1]

    uses = find_uses(prose.text, dict.fromkeys(terms.values()), prose.document.language)
    return [use for use in uses if not is_in_a_candidate(use.offset)]


def _used_as_terms(text: str, uses: Sequence[Use]) -> set[str]:
    """The terms that are used inside a sentence. At the head of one, any word has a capital."""
    return {use.term for use in uses if _INSIDE_A_SENTENCE.before(text, use.offset)}


def _only_refers(text: str, candidate: TermCandidate, end: int) -> bool:
    """Whether the definition is like `"Rent" has the meaning given in Section 4`."""
    return candidate.lead is not None and bool(_SEE_ELSEWHERE.match(text, candidate.meaning, end))


def _one_a_page(prose: Prose, definitions: Sequence[Definition]) -> list[Definition]:
    """Of a term's definitions on one page, the first that gives a meaning, or else the first."""
    kept: dict[tuple[str, int], Definition] = {}
    for definition in definitions:
        key = definition.term, prose.page(definition.candidate.start)
        if key not in kept or (kept[key].refers and not definition.refers):
            kept[key] = definition
    return sorted(kept.values(), key=lambda definition: definition.candidate.start)
