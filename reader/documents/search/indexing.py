"""Builds a document's index, once for each edition of its text."""

from array import array
from collections import Counter, defaultdict
from itertools import chain, pairwise
from pathlib import Path

from reader.documents.document import Document, Language, Page, Section
from reader.documents.search.index import FORMAT, Index
from reader.documents.search.sentences import is_heading, lists_pages, sentence_starts, title_span
from reader.documents.search.terms import Terms
from reader.paging.call import Call
from reader.workspace.jobs import Job
from reader.workspace.source import Source


def read_index(call: Call, source: Source, document: Document) -> Index:
    def build(folder: Path, _job: Job) -> None:
        build_index(document).save(folder)

    return call.cached(source, f"search {FORMAT} {document.edition}", build, Index.load)


def build_index(document: Document) -> Index:
    sections = defaultdict(list)
    for section in document.sections:
        sections[section.start[0]].append(section)
    draft = _Draft(document.language)
    for page in document.pages:
        draft.add(page, sections[page.number])
    return draft.finish()


class _Tokens(dict[str, tuple[str, ...]]):
    """The terms of each token. Most tokens repeat, so a page costs little more than its `split`."""

    def __init__(self, language: Language) -> None:
        self._of_token = Terms(language).of_token

    def __missing__(self, token: str) -> tuple[str, ...]:
        self[token] = terms = self._of_token(token)
        return terms

    def spellings(self) -> dict[str, str]:
        return {term: token for token, terms in reversed(self.items()) for term in terms}


class _Draft:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.tokens = _Tokens(language)
        self.terms: list[str] = []  # in reading order
        self.positions = [0]
        self.offsets: list[int] = []
        self.page_sentences = [0]
        self.levels: dict[int, int | None] = {}  # of headings; None for one outside the outline
        self.contents: set[int] = set()

    def add(self, page: Page, sections: list[Section]) -> None:
        text, terms_of = page.text, self.tokens.__getitem__
        titles = [title_span(text, section) for section in sections]
        levels = {a: s.level for (a, b), s in zip(titles, sections, strict=True) if a < b}
        for start, end in pairwise([*sentence_starts(text, titles, self.language), len(text)]):
            sentence = text[start:end]
            if start in levels or is_heading(sentence, self.language):
                self.levels[len(self.offsets)] = levels.get(start)
            self.terms.extend(chain.from_iterable(map(terms_of, sentence.split())))
            self.positions.append(len(self.terms))
            self.offsets.append(start)
        self.page_sentences.append(len(self.offsets))
        if lists_pages(text):
            self.contents.add(page.number - 1)

    def finish(self) -> Index:
        postings: defaultdict[str, list[int]] = defaultdict(list)
        for position, term in enumerate(self.terms):
            postings[term].append(position)
        spellings = self.tokens.spellings()
        parents = self._parents(self._headings())
        return Index(
            language=self.language,
            terms=list(postings),
            spellings=[spellings[term][:60] for term in postings],
            counts=list(map(len, postings.values())),
            positions=array("I", chain.from_iterable(postings.values())),
            sentence_positions=self.positions,
            sentence_offsets=self.offsets,
            page_sentences=self.page_sentences,
            headings=list(parents),
            parents=list(parents.values()),
            contents=sorted(self.contents),
        )

    def _headings(self) -> list[int]:
        """Leaves out lines that recur on many pages, and those of tables of contents."""
        words = {s: tuple(self.terms[slice(*self.positions[s : s + 2])]) for s in self.levels}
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
                headings += [s for s in here if self.levels[s] or counts[words[s]] <= most]
        return headings

    def _parents(self, headings: list[int]) -> dict[int, int]:
        parents = {}
        around: list[tuple[int, int]] = []  # level and sentence of the sections that are open
        for heading in headings:
            level = self.levels[heading]
            while level and around and around[-1][0] >= level:
                around.pop()
            parents[heading] = around[-1][1] if around else -1
            if level:
                around.append((level, heading))
        return parents
