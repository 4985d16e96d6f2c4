"""One document under one query: all that ranking and excerpts need of it."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from reader.call import Call
from reader.pages.document import Document
from reader.reading.documents import read_document
from reader.reading.full_text import FullText, read_full_text
from reader.search.index import Index, Postings
from reader.search.indexing import read_index
from reader.search.plan import Plan, plan_for
from reader.search.query import Query
from reader.workspace.source import Source

FINISHED = re.compile(r"[.!?:;。][\"”’»)]*\s*$")


@dataclass(frozen=True, order=True)
class Mention:
    sentence: int
    start: int  # in that sentence
    end: int


@dataclass(frozen=True)
class Searched:
    source: Source
    document: Document
    index: Index
    query: Query
    plan: Plan
    found: Sequence[Postings]  # of each of the plan's `wanted`
    phrases: dict[str, Sequence[Mention]]

    def place(self, sentence: int) -> tuple[int, int]:
        """The page's number, and the offset in its text."""
        return self.index.sentence_pages[sentence] + 1, self.index.sentence_offsets[sentence]

    def sentence(self, number: int) -> str:
        page, start = self.place(number)
        last = number + 1 == self.index.page_sentences[page]
        end = None if last else self.index.sentence_offsets[number + 1]
        return self.document.pages[page - 1].text[start:end]

    def runs_on(self, sentence: int) -> bool:
        """Whether a page break cuts this sentence, whose rest is then the next one."""
        pages, headings = self.index.sentence_pages, self.index.heading_set
        return (
            0 <= sentence < len(pages) - 1
            and pages[sentence + 1] == pages[sentence] + 1
            and sentence not in headings
            and sentence + 1 not in headings
            and not FINISHED.search(self.sentence(sentence)[-12:])
        )

    def pages_with(self, phrase: str) -> set[int]:
        """Those (from 0) on which it begins."""
        return {self.index.sentence_pages[mention.sentence] for mention in self.phrases[phrase]}

    def phrases_in(self, first: int, end: int) -> Sequence[Mention]:
        low, high = (bisect_left(self._mentions, Mention(s, 0, 0)) for s in (first, end))
        return self._mentions[low:high]

    @cached_property
    def _mentions(self) -> list[Mention]:
        return sorted(mention for found in self.phrases.values() for mention in found)


def open_searched(call: Call, source: Source, query: Query) -> Searched:
    document = read_document(call, source)
    index = read_index(call, source, document)
    full_text = partial(read_full_text, call, source, document)
    return searched_in(source, document, index, query, plan_for(query, index), full_text)


def searched_in(
    source: Source,
    document: Document,
    index: Index,
    query: Query,
    plan: Plan,
    full_text: Callable[[], FullText],
) -> Searched:
    phrases: dict[str, Sequence[Mention]] = {}
    asked = [phrase for wording in query.wordings for phrase in wording.phrases_in(index.language)]
    text = full_text() if asked else None
    for phrase in asked:
        assert text
        mentions = phrases[phrase] = []
        for start, end in text.find(phrase, in_compounds=True):
            page, offset = text.place(start)
            sentence = index.sentence_at(page - 1, offset)
            offset -= index.sentence_offsets[sentence]
            mentions.append(Mention(sentence, offset, offset + end - start))
    found = [index.postings(one.forms) for one in plan.wanted]
    return Searched(source, document, index, query, plan, found, phrases)
