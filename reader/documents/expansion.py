"""What some passages depend on: the definitions that they use and the clauses that they cite."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from reader.documents.passages import Passages
from reader.documents.thresholds import CLAUSE_OPENING, LONG_CLAUSE
from reader.facts.records import BODY, CrossReference, DefinedTerm, attachment_at
from reader.facts.terms.uses import find_uses
from reader.language.quotes import Span
from reader.notes import Note
from reader.pages.document import Section
from reader.phrases import listed

_LEAST_CHARACTERS_PER_TOKEN = 2  # so a shorter clause is not long, and need not be counted


class Dependency(NamedTuple):
    section: Section
    terms: list[str]  # those that it defines
    cited: list[str]  # the names under which it is cited
    whole_tokens: int  # of all of it, where this is only its opening; else 0


@dataclass
class _Need:
    """A span of the prose that is needed, and why."""

    start: int
    end: int
    terms: list[str] = field(default_factory=list)
    cited: list[str] = field(default_factory=list)
    whole_tokens: int = 0


def expand(passages: Passages, read: Sequence[Section]) -> tuple[list[Dependency], list[Note]]:
    """What the sections that are `read` depend on, definitions first. No character comes twice."""
    spans = [passages.prose.span_of(section) for section in read]
    definitions = _definitions_used(passages, spans)
    # A definition that only points to a clause is of no use without it.
    pointers = [(one.start, one.end) for one in definitions if one.refers]
    links = _links_in(passages, [*spans, *pointers])
    needs = [_Need(one.start, one.end, terms=[one.term]) for one in definitions]
    needs += [_cited_clause(passages, name, span) for name, span in _targets(links)]
    dependencies = [one for need in _merged(needs) for one in _not_yet_read(passages, need, spans)]
    dependencies.sort(key=lambda dependency: bool(dependency.cited))
    return dependencies, _notes(links, dependencies)


def _definitions_used(passages: Passages, spans: Sequence[Span]) -> list[DefinedTerm]:
    """The definitions that apply to the terms used in these spans."""
    references, text = passages.cross_references, passages.prose.text
    by_term = defaultdict(list)
    for definition in references.definitions:
        by_term[definition.term].append(definition)
    uses = [
        (use.term, attachment_at(references.attachments, start + use.offset))
        for start, end in spans
        for use in find_uses(text[start:end], by_term, passages.document.language)
    ]
    found = (one for term, home in dict.fromkeys(uses) for one in _applying(by_term[term], home))
    return list(dict.fromkeys(found))


def _applying(definitions: Sequence[DefinedTerm], home: str) -> list[DefinedTerm]:
    """Which of a term's definitions apply in the attachment `home`. Of equals, all must be seen.

    The attachment's own comes before the body's, and the body's before another attachment's.
    """

    def remoteness(one: DefinedTerm) -> tuple[bool, ...]:
        return one.attachment not in (home, BODY), one.refers, one.attachment != home

    nearest = min(map(remoteness, definitions))
    return [one for one in definitions if remoteness(one) == nearest]


def _links_in(passages: Passages, spans: Sequence[Span]) -> list[CrossReference]:
    links = passages.cross_references.links
    return [link for link in links if any(start <= link.start < end for start, end in spans)]


def _targets(links: Iterable[CrossReference]) -> list[tuple[str, Span]]:
    """Each cited name with its span, once. "This Article" is around its link, and no dependency."""
    targets = []
    for link in links:
        if link.leads_to and link.start not in range(*link.leads_to):
            targets.append((link.name, link.leads_to))
    return list(dict.fromkeys(targets))


def _cited_clause(passages: Passages, name: str, span: Span) -> _Need:
    """All of a cited clause, or the opening of a long one."""
    start, end = span
    text = passages.prose.written[start:end]
    may_be_long = len(text) > _LEAST_CHARACTERS_PER_TOKEN * LONG_CLAUSE
    if may_be_long and (tokens := passages.call.cost(text)) > LONG_CLAUSE:
        opening = max(text.rfind(" ", 0, CLAUSE_OPENING), 1)
        return _Need(start, start + opening, cited=[name], whole_tokens=tokens)
    return _Need(start, end, cited=[name])


def _merged(needs: Iterable[_Need]) -> list[_Need]:
    """The needs in reading order, with those that overlap made one."""
    merged: list[_Need] = []
    for need in sorted(needs, key=lambda need: (need.start, -need.end)):
        if merged and need.start < merged[-1].end:
            last = merged[-1]
            last.end = max(last.end, need.end)
            last.terms += need.terms
            last.cited += need.cited
        else:
            merged.append(need)
    return merged


def _not_yet_read(passages: Passages, need: _Need, read: Sequence[Span]) -> list[Dependency]:
    """A dependency for each piece of the need that lies outside the spans which are read anyway."""
    pieces, start = [], need.start
    for read_start, read_end in sorted(read):
        if read_start < need.end and read_end > start:
            pieces.append((start, read_start))
            start = read_end
    return [
        Dependency(passages.between("", first, last), need.terms, need.cited, need.whole_tokens)
        for first, last in (*pieces, (start, need.end))
        if passages.prose.text[first:last].strip()
    ]


def _notes(links: Sequence[CrossReference], dependencies: Sequence[Dependency]) -> list[Note]:
    notes = []
    if dangling := list(dict.fromkeys(link.name for link in links if not link.leads_to)):
        notes.append(Note("caution", f"Cited, but not found in the document: {listed(dangling)}."))
    if not dependencies:
        notes.append(Note("hint", "No definition or cited clause was found outside this text."))
    return notes
