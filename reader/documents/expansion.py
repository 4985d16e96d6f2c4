"""What some passages depend on: the definitions that they use and the clauses that they cite."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from reader.documents.passages import Passages
from reader.facts.uses import find_uses
from reader.facts.web import Defined, Web
from reader.language.quotes import Span
from reader.notes import Note
from reader.pages.document import Section
from reader.phrases import listed

LONG_CLAUSE = 1_500  # tokens; of a longer one, such as a whole annex, only the opening comes
OPENING = 300  # characters


class Dependency(NamedTuple):
    section: Section
    terms: list[str]  # those that it defines
    cited: list[str]  # the names under which it is cited
    tokens: int = 0  # of all of it, where this is only its opening


def expand(passages: Passages, read: Sequence[Section]) -> tuple[list[Dependency], list[Note]]:
    """Definitions come first. No character comes twice, nor one that is `read` already."""
    prose, web = passages.prose, passages.web
    spans = [(prose.offset(*section.start), prose.offset(*section.end)) for section in read]
    definitions = _definitions(passages, spans)
    # A definition that only points to a clause is of no use without it.
    citing = [*spans, *(one[1:3] for one in definitions if one.refers)]
    links = [link for link in web.links if any(a <= link.start < b for a, b in citing)]
    # "This Article" is around the passage, and no dependency of it.
    cited = {
        (link.name, span): None
        for link in links
        if (span := link.leads_to) and not span[0] <= link.start < span[1]
    }
    wanted = [(one.start, one.end, one.term, "", 0) for one in definitions]
    wanted += [_shortened(passages, name, *span) for name, span in cited]
    found: list[tuple[Span, Dependency]] = []
    for start, end, term, name, tokens in sorted(wanted, key=lambda one: (one[0], -one[1])):
        if not found or start >= found[-1][0][1]:
            found.append(((start, end), Dependency(read[0], [], [], tokens)))
        (first, last), dependency = found[-1]
        found[-1] = (first, max(last, end)), dependency
        (dependency.terms if term else dependency.cited).append(term or name)
    dependencies = [
        dependency._replace(section=passages.between("", *piece))
        for span, dependency in found
        for piece in _outside(span, spans)
        if prose.text[slice(*piece)].strip()
    ]
    dependencies.sort(key=lambda dependency: bool(dependency.cited))
    notes = []
    if nowhere := list(dict.fromkeys(link.name for link in links if not link.leads_to)):
        notes.append(Note("doubt", f"Cited, but not found in the document: {listed(nowhere)}."))
    if not dependencies:
        notes.append(Note("hint", "No definition or cited clause was found outside this text."))
    return dependencies, notes


def _definitions(passages: Passages, spans: Sequence[Span]) -> list[Defined]:
    """An attachment's own definition comes before the body's, and the body's before another's."""
    web, text, language = passages.web, passages.prose.text, passages.document.language
    by_term = defaultdict(list)
    for definition in web.definitions:
        by_term[definition.term].append(definition)
    chosen: dict[Defined, None] = {}
    for start, end in spans:
        uses = find_uses(text[start:end], by_term, language)
        for term, home in dict.fromkeys((term, _attachment(web, start + at)) for term, at in uses):
            best = min(_standing(one, home) for one in by_term[term])
            # Where two definitions stand alike, the reader must see both.
            chosen |= {one: None for one in by_term[term] if _standing(one, home) == best}
    return list(chosen)


def _standing(definition: Defined, home: str) -> tuple[bool, ...]:
    return definition.attachment not in (home, ""), definition.refers, definition.attachment != home


def _attachment(web: Web, offset: int) -> str:
    return web.attachments[bisect_right(web.attachments, offset, key=lambda one: one[0]) - 1][1]


def _shortened(
    passages: Passages, name: str, start: int, end: int
) -> tuple[int, int, str, str, int]:
    text = passages.prose.written[start:end]
    tokens = passages.call.cost(text) if len(text) > 2 * LONG_CLAUSE else 0
    if tokens <= LONG_CLAUSE:
        return start, end, "", name, 0
    return start, start + max(text.rfind(" ", 0, OPENING), 1), "", name, tokens


def _outside(span: Span, others: Sequence[Span]) -> list[Span]:
    start, end = span
    pieces = []
    for first, last in sorted(others):
        if first < end and last > start:
            pieces.append((start, first))
            start = last
    return [(low, high) for low, high in (*pieces, (start, end)) if low < high]
