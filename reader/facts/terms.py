"""The `terms` sheet: every definition of a term, and how often the term is used."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from reader.facts.naming import Name, find_names
from reader.facts.numbering import find_marks
from reader.facts.prose import Prose, one_line
from reader.facts.uses import find_uses
from reader.facts.web import ITEM, Mark
from reader.language import pattern
from reader.language.quotes import Span
from reader.language.sayings import said
from reader.language.small_words import ABBREVIATIONS, STOP_WORDS
from reader.notes import Note
from reader.pages.numbering import read_label

LONGEST = 4_000  # characters of a definition whose end nothing marks
LONGEST_SHOWN = 1_200
MOST_WORDS = 10

_GLOSSARY = re.compile(rf"(?<!\w){said('DEFINITIONS')}(?!\w)")
_GLOSSARY_LINE = re.compile(
    rf"(?m)^[\W\dIVX]{{0,12}}(?:\w+ [\dIVX.]+\W+)?{said('DEFINITIONS')}[\s.:*]*$"
)
_SEE = re.compile(rf"[^.]{{0,40}}?{said('SEE')}|\s*(?:(?:\w+ )?\d+\.\d\S*|{said('PREAMBLE')})\s*$")
_ARTICLE = re.compile(rf"(?:{pattern('ARTICLES')}|L[ae]s?|L'|Il|D(?:er|ie|as))(?:\s|(?<='))(?=\w)")
_ABBREVIATED = re.compile(rf"(?i)(?:\b(?:{ABBREVIATIONS})|\.\w)\.$")
_INSIDE = re.compile(r"(?:[a-zà-ÿ,]\s(?:\(?\d+\)?\s)?|['(])[^\w\n]?\Z")
_PLURAL = re.compile(r"(?<=\w\w)(?:\((?i:e?[sn]|[xei])\)|/[ei]\b)")
_GOES_ON = re.compile(rf"(?:[:;,]|\b{said('LISTING')})\s*\Z")


class Row(NamedTuple):
    term: str
    page: int
    section: str | None
    definition: str
    uses: int


class Definition(NamedTuple):
    term: str
    name: Name
    span: Span
    refers: bool  # it only says where the meaning is given
    uses: int = 0


def list_rows(prose: Prose) -> tuple[list[Row], list[Note]]:
    rows = [
        Row(
            one.term,
            prose.page(one.name.start),
            prose.section(one.name.start),
            _shown(prose, one),
            one.uses,
        )
        for one in find_definitions(prose)
    ]
    return rows, []


def find_definitions(prose: Prose) -> list[Definition]:
    """In order. A term that is defined again on another page is there again."""
    text, language, marks = prose.text, prose.document.language, find_marks(prose)
    glossaries = list(_glossaries(prose, marks))

    def in_glossary(offset: int) -> bool:
        return any(start < offset < end for start, end in glossaries)

    def in_article(offset: int) -> bool:
        label = read_label(prose.section(offset) or "")
        return label is not None and label.kind in ("article", "paragraph")

    found = {
        name.start: name for name in [*find_names(text, language, in_glossary, in_article)][::-1]
    }
    named = [(term, name) for _, name in sorted(found.items()) if (term := _term(prose, name))]
    spans = [name[:2] for _, name in named]
    used = [
        (term, at)
        for term, at in find_uses(text, dict(named), language)
        if at >= spans[bisect_right(spans, (at + 1, 0)) - 1][1] or at < spans[0][0]
    ]
    uses = Counter(term for term, _ in used)
    # Any word has a capital at the head of a sentence.
    proven = {term for term, at in used if _INSIDE.search(text, max(at - 9, 0), at)}
    named = [(term, name) for term, name in named if term in proven or not name.weak]
    leads = {name.lead for _, name in named if name.lead is not None}
    entries = sorted(lead for lead in leads if text[lead - 1 : lead] in ("", "\n"))
    ends = _Ends(prose, marks, entries)
    kept: dict[tuple[str, int], Definition] = {}
    for term, name in named:
        span = (
            prose.bounds(name.start, name.end) if name.lead is None else ends.span(name, name.lead)
        )
        refers = name.lead is not None and bool(_SEE.match(text, name.meaning, span[1]))
        key = term, prose.page(name.start)
        if key not in kept or (kept[key].refers and not refers):
            kept[key] = Definition(term, name, span, refers, uses[term])
    return sorted(kept.values(), key=lambda one: one.name.start)


class _Ends:
    """Where a definition that opens with its term ends."""

    def __init__(self, prose: Prose, marks: list[Mark], entries: list[int]) -> None:
        self._prose, self._entries = prose, set(entries)
        self._marks = [mark for mark in marks if mark.sure]
        self._stops = sorted({*entries, *prose.headings, len(prose.text)})

    def span(self, name: Name, lead: int) -> Span:
        prose, text = self._prose, self._prose.text
        after = bisect_right(self._marks, (name.start,))
        own = self._marks[after - 1] if after and self._marks[after - 1].start >= lead else None
        depth = max(own.depth, ITEM - 1) if own else ITEM - 1
        limit = min(self._stops[bisect_right(self._stops, name.end)], lead + LONGEST)
        following = (mark.start for mark in self._marks[after : after + 99] if mark.depth <= depth)
        limit = max(min(limit, next(following, limit)), name.end)
        if lead in self._entries:
            breaks = r"\n\s*\n" if prose.document.wrapped else r"\n"
            start, ends = (
                lead,
                [found.start() for found in re.finditer(breaks, text[:limit][name.end :])],
            )
            ends = [name.end + end for end in ends]
        else:
            start, end = prose.bounds(name.start, name.end)
            ends = [end]
            while ends[-1] < limit:
                ends.append(prose.bounds(ends[-1], ends[-1] + 1)[1])
        # A colon opens a list, and a semicolon goes on with it.
        closed = (end for end in ends if not _GOES_ON.search(text, max(end - 12, 0), end))
        return start, min(next(closed, limit), limit)


def _glossaries(prose: Prose, marks: list[Mark]) -> Iterator[Span]:
    for start, section in prose.headings.items():
        if _GLOSSARY.search(section.heading[:50]):
            yield start, prose.offset(*section.end)
    # Where the outline lacks the heading, its part goes on to the next of the top ones.
    tops = [mark.start for mark in marks if mark.sure and mark.depth <= 1]
    for line in _GLOSSARY_LINE.finditer(prose.text):
        if line.start() not in prose.headings:
            later = (at for at in (*tops, *prose.headings) if at > line.end())
            yield line.start(), min(later, default=len(prose.text))


def _term(prose: Prose, name: Name) -> str | None:
    term = _PLURAL.sub("", one_line(prose.written[name.start : name.end]).strip("*_,;:- "))
    term = term if _ABBREVIATED.search(term) else term.rstrip(".")
    if article := _ARTICLE.match(term.replace("’", "'")):
        term = term[article.end() :]
    small = term.lower() in STOP_WORDS[prose.document.language]
    plain = name.weak and (small or _GLOSSARY.search(term))
    return term if 0 < len(term.split()) <= MOST_WORDS and not plain else None


def _shown(prose: Prose, definition: Definition) -> str:
    name = definition.name
    if name.lead is None:
        return prose.sentence(name.start, name.end)
    text = one_line(prose.written[slice(*definition.span)])
    return text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN].rpartition(" ")[0] + " …"
