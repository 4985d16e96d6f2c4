"""Builds a document's index, once for each edition of its text.

Workers share a long document as stretches of pages, which need nothing of each other.
"""

from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, count, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reader.errors import WorkerLost
from reader.language import Language
from reader.pages.contents import Contents
from reader.pages.document import Document
from reader.reading.documents import read_document
from reader.search import thresholds
from reader.search.index.positions import FORMAT, DocumentIndex
from reader.search.margins import with_margin_pages
from reader.search.numbers import long_numbers
from reader.search.passages import foreign_terms, telling_terms
from reader.search.terms import terms_for
from reader.workspace.jobs import CORES, Job
from reader.workspace.pickled import Pickled
from reader.workspace.source import Source

if TYPE_CHECKING:  # workers import this module
    from reader.call import Call

SHORTEST_STRETCH = 100_000  # characters: fewer are indexed sooner than sent to a worker
LONGEST_STRETCH = 4_000_000  # characters


class _TitledPage(NamedTuple):
    text: str
    titles: Sequence[tuple[str, int]]  # of the sections that start on it, with their offsets


@dataclass
class _Stretch:
    """Some pages as sentences and terms, all of which are numbered from 0."""

    terms: list[str] = field(default_factory=list)  # in reading order
    foreign: list[tuple[int, str]] = field(default_factory=list)  # second terms, by position
    spellings: list[str] = field(default_factory=list)  # of the terms
    long_numbers: list[str] = field(default_factory=list)
    sentence_ends: list[int] = field(default_factory=list)  # in terms
    offsets: list[int] = field(default_factory=list)  # of each sentence in its page
    page_ends: list[int] = field(default_factory=list)  # in sentences
    headings: dict[int, bool] = field(default_factory=dict)  # and whether the outline has each

    def extend(self, following: "_Stretch") -> None:
        terms, sentences = len(self.terms), len(self.offsets)
        self.terms += following.terms
        self.foreign += [(terms + at, term) for at, term in following.foreign]
        self.spellings += following.spellings
        self.long_numbers += following.long_numbers
        self.sentence_ends += [terms + end for end in following.sentence_ends]
        self.offsets += following.offsets
        self.page_ends += [sentences + end for end in following.page_ends]
        self.headings |= {sentences + at: outlined for at, outlined in following.headings.items()}


class _SeenTokens(dict[str, tuple[str, ...]]):
    """The terms of each token of one stretch, which also tells how its terms are spelled."""

    def __init__(self, language: Language) -> None:
        self._of_token = terms_for(language).of_token

    def __missing__(self, token: str) -> tuple[str, ...]:
        self[token] = terms = self._of_token(token)
        return terms

    def spellings(self) -> list[str]:
        """The first token that gave each term."""
        first = {terms[-1]: token for token, terms in reversed(self.items()) if terms}
        return list(first.values())


def read_searchable(
    call: "Call", source: Source, scans_until: float | None = None
) -> tuple[Document, DocumentIndex]:
    """A document as it is searched, and its index, both through the cache."""
    document = with_margin_pages(read_document(call, source, scans_until=scans_until))
    return document, read_index(call, source, document)


def read_index(call: "Call", source: Source, document: Document) -> DocumentIndex:
    """A document's index, through the cache."""
    build = partial(_build, document)
    return call.cached(source, f"search {FORMAT} {document.edition}", build, DocumentIndex.load)


def index_of(document: Document) -> DocumentIndex:
    """A document's index, built here and now: for a short document, or inside a worker."""
    whole = _read_stretch(_titled_pages(document), document.language, document.wrapped)
    return _to_index(whole, document.language, document.contents.pages)


def _build(document: Document, folder: Path, job: Job) -> None:
    size = sum(len(page.text) for page in document.pages)
    parts = max(min(CORES, size // SHORTEST_STRETCH), size // LONGEST_STRETCH)
    if parts <= 1:
        index_of(document).save(folder)
        return
    pages = _titled_pages(document)
    cuts = [len(pages) * part // parts for part in range(parts + 1)]
    tasks = [(pages[low:high], document.language, document.wrapped) for low, high in pairwise(cuts)]
    stretches = job.map(_read_for_joining, tasks)
    if lost := [stretch for stretch in stretches if isinstance(stretch, WorkerLost)]:
        raise lost[0]
    job.run(_join_and_save, stretches, [page.text for page in pages], document.language, folder)


def _read_for_joining(
    pages: Sequence[_TitledPage], language: Language, wrapped: bool
) -> Pickled[_Stretch]:
    """A worker's task. Its stretch passes through the server unopened."""
    return Pickled(_read_stretch(pages, language, wrapped))


def _join_and_save(
    stretches: Sequence[Pickled[_Stretch]], texts: Sequence[str], language: Language, folder: Path
) -> None:
    """A worker's task. It finds the contents too, which would hold up the server."""
    whole = _Stretch()
    for stretch in stretches:
        whole.extend(stretch.open())
    _to_index(whole, language, Contents(texts).pages).save(folder)


def _titled_pages(document: Document) -> list[_TitledPage]:
    titles = defaultdict(list)
    for section in document.sections:
        number, offset = section.start
        titles[number].append((section.title, offset))
    return [_TitledPage(page.text, titles[page.number]) for page in document.pages]


def _read_stretch(pages: Sequence[_TitledPage], language: Language, wrapped: bool) -> _Stretch:
    # Its patterns are slow to compile, and a server that leaves this to workers needs none.
    from reader.search.index.sentences import is_heading, sentence_starts, title_span

    stretch, tokens = _Stretch(), _SeenTokens(language)
    terms, offsets, terms_of = stretch.terms, stretch.offsets, tokens.__getitem__
    for text, titles in pages:
        spans = [title_span(text, title, offset) for title, offset in titles]
        outlined = {start for start, end in spans if start < end}
        starts = sentence_starts(text, spans, language, wrapped)
        for start, end in pairwise([*starts, len(text)]):
            sentence = text[start:end]
            if start in outlined or is_heading(sentence, language):
                stretch.headings[len(offsets)] = start in outlined
            terms += chain.from_iterable(map(terms_of, sentence.split()))
            stretch.sentence_ends.append(len(terms))
            offsets.append(start)
        stretch.page_ends.append(len(offsets))
        stretch.long_numbers += long_numbers(text, language)
    stretch.spellings = tokens.spellings()
    _add_foreign_terms(stretch, pages, language, telling_terms(tokens, language))
    return stretch


def _add_foreign_terms(
    stretch: _Stretch, pages: Sequence[_TitledPage], language: Language, telling: set[str]
) -> None:
    """Gives foreign passages their second terms. Only pages with a telling term are looked at."""
    sentence_starts = [0, *stretch.sentence_ends]
    page_starts = [sentence_starts[sentence] for sentence in (0, *stretch.page_ends)]
    for page, (start, end) in zip(pages, pairwise(page_starts), strict=True):
        terms = stretch.terms[start:end]
        if not telling.isdisjoint(terms):
            found = foreign_terms(page.text, terms, language)
            stretch.foreign += [(start + at, term) for at, term in found]


def _to_index(whole: _Stretch, language: Language, contents_pages: Iterable[int]) -> DocumentIndex:
    """The index of a stretch that is a whole document. `contents_pages` count from 1."""
    postings: defaultdict[str, list[int]] = defaultdict(list)
    # Appends each position to its term's list, with no step of the loop in Python.
    deque(map(list.append, map(postings.__getitem__, whole.terms), count()), maxlen=0)
    for position, term in whole.foreign:
        postings[term].append(position)
    contents = sorted(number - 1 for number in contents_pages)
    return DocumentIndex(
        language=language,
        terms="\n".join(["", *postings, ""]),
        spellings=" ".join(whole.spellings),
        long_numbers="\n".join(dict.fromkeys(whole.long_numbers)),
        counts=list(map(len, postings.values())),
        positions=array("I", chain.from_iterable(postings.values())),
        sentence_positions=[0, *whole.sentence_ends],
        sentence_offsets=whole.offsets,
        page_sentences=[0, *whole.page_ends],
        headings=_true_headings(whole, contents),
        contents=contents,
    )


def _true_headings(whole: _Stretch, contents: Sequence[int]) -> list[int]:
    """The headings, without those of a table of contents and lines that recur on many pages."""
    starts, page_starts = [0, *whole.sentence_ends], [0, *whole.page_ends]
    terms = {at: tuple(whole.terms[starts[at] : starts[at + 1]]) for at in whole.headings}
    times = Counter(terms.values())
    most_times = max(
        thresholds.RECURRING_HEADING_TIMES,
        len(page_starts) / thresholds.PAGES_PER_RECURRING_HEADING,
    )
    listed = {at for page in contents for at in range(page_starts[page], page_starts[page + 1])}
    return [
        at
        for at, outlined in whole.headings.items()
        if terms[at] and at not in listed and (outlined or times[terms[at]] <= most_times)
    ]
