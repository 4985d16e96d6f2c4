"""Builds a document's index, once for each edition of its text."""

from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from functools import partial
from itertools import chain, count, pairwise
from pathlib import Path

from reader.call import Call
from reader.errors import WorkerLost
from reader.language import Language
from reader.pages.document import Document
from reader.search.index import FORMAT, Index
from reader.search.words.sentences import title_span
from reader.search.words.stretches import Leaf, Stretch, read_stretch
from reader.workspace.jobs import CORES, Job
from reader.workspace.pickled import Pickled
from reader.workspace.source import Source

# In characters. Less than the first is done sooner than sent to a worker.
LEAST_SHARED, LONGEST_STRETCH = 100_000, 4_000_000


def read_index(call: Call, source: Source, document: Document) -> Index:
    build = partial(_build, document)
    return call.cached(source, f"search {FORMAT} {document.edition}", build, Index.load)


def index_of(document: Document) -> Index:
    """At once and uncached: for a short document, or inside a worker."""
    stretch = read_stretch(_leaves(document), document.language, document.wrapped)
    return _joined([stretch], document.language)


def _leaves(document: Document) -> list[Leaf]:
    sections = defaultdict(list)
    for section in document.sections:
        sections[section.start[0]].append(section)
    return [
        Leaf(page.text, [title_span(page.text, section) for section in sections[page.number]])
        for page in document.pages
    ]


def _build(document: Document, folder: Path, job: Job) -> None:
    size = sum(len(page.text) for page in document.pages)
    shares = max(min(CORES, size // LEAST_SHARED), size // LONGEST_STRETCH, 1)
    if shares == 1:
        return index_of(document).save(folder)
    leaves = _leaves(document)
    cuts = [len(leaves) * share // shares for share in range(shares + 1)]
    tasks = [(leaves[a:b], document.language, document.wrapped) for a, b in pairwise(cuts)]
    stretches = job.map(_read, tasks)
    if lost := [stretch for stretch in stretches if isinstance(stretch, WorkerLost)]:
        raise lost[0]
    return job.run(_save_shares, stretches, document.language, folder)


def _read(leaves: list[Leaf], language: Language, wrapped: bool) -> Pickled[Stretch]:
    return Pickled(read_stretch(leaves, language, wrapped))


def _save_shares(shares: list[Pickled[Stretch]], language: Language, folder: Path) -> None:
    _joined((pickled.open() for pickled in shares), language).save(folder)


def _joined(stretches: Iterable[Stretch], language: Language) -> Index:
    draft = _Draft()
    for stretch in stretches:
        draft.add(stretch)
    return draft.finish(language)


class _Draft:
    def __init__(self) -> None:
        self.terms: list[str] = []  # in reading order
        self.spellings: list[str] = []
        self.positions = [0]
        self.offsets: list[int] = []
        self.page_sentences = [0]
        self.titles: dict[int, bool] = {}  # sentences that look it; whether the outline agrees
        self.contents: set[int] = set()

    def add(self, stretch: Stretch) -> None:
        pages, sentences, terms = len(self.page_sentences) - 1, len(self.offsets), len(self.terms)
        self.terms += stretch.terms
        self.spellings.append(stretch.spellings)
        self.positions += [terms + end for end in stretch.sentence_ends]
        self.offsets += stretch.offsets
        self.page_sentences += [sentences + end for end in stretch.page_ends]
        self.titles |= {sentences + at: outlined for at, outlined in stretch.titles.items()}
        self.contents |= {pages + page for page in stretch.contents}

    def finish(self, language: Language) -> Index:
        postings: defaultdict[str, list[int]] = defaultdict(list)
        # Appends each position to its term's list, with no step of the loop in Python.
        deque(map(list.append, map(postings.__getitem__, self.terms), count()), maxlen=0)
        headings = self._headings()
        return Index(
            language=language,
            terms="\n".join(["", *postings, ""]),
            spellings=" ".join(self.spellings),
            counts=list(map(len, postings.values())),
            positions=array("I", chain.from_iterable(postings.values())),
            sentence_positions=self.positions,
            sentence_offsets=self.offsets,
            page_sentences=self.page_sentences,
            headings=headings,
            contents=sorted(self.contents),
        )

    def _headings(self) -> list[int]:
        """Leaves out lines that recur on many pages, and those of tables of contents."""
        words = {s: tuple(self.terms[slice(*self.positions[s : s + 2])]) for s in self.titles}
        counts = Counter(words.values())
        last = {terms: sentence for sentence, terms in words.items()}
        most = max(3, len(self.page_sentences) / 10)
        headings = []
        for page, (first, end) in enumerate(pairwise(self.page_sentences)):
            here = [s for s in range(first, end) if words.get(s)]
            # Contents without page numbers: little but headings, which come again further on.
            ahead = [s for s in here if last[words[s]] >= end and counts[words[s]] <= 3]
            length = self.positions[end] - self.positions[first]
            if len(ahead) >= 5 and 2 * sum(len(words[s]) for s in ahead) > length:
                self.contents.add(page)
            if page not in self.contents:
                headings += [s for s in here if self.titles[s] or counts[words[s]] <= most]
        return headings
