"""One document under one query: all that ranking and excerpts need of it."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from reader.call import Call
from reader.pages.document import Document, Page
from reader.reading.full_text import FullText, read_full_text
from reader.search import thresholds
from reader.search.index.build import read_searchable
from reader.search.index.positions import DocumentIndex, Postings
from reader.search.margins import count_body_pages, printed_on
from reader.search.query.parse import SearchQuery
from reader.search.query.plan import SearchPlan, plan_for
from reader.workspace.source import Source

_FINISHED = re.compile(r"[.!?:;。][\"”’»)]*\s*$")


@dataclass(frozen=True, order=True)
class QueryMention:
    """The characters of a sentence that match a word or a phrase of the query."""

    sentence: int
    start: int  # in that sentence
    end: int


@dataclass(frozen=True)
class SearchedDocument:
    source: Source
    document: Document  # with the pages of its `margins`
    index: DocumentIndex
    query: SearchQuery
    plan: SearchPlan
    postings: Sequence[Postings]  # of each of the plan's `wanted`
    phrases: dict[str, Sequence[QueryMention]]  # of each phrase of the query

    def place(self, sentence: int) -> tuple[int, int]:
        """The number of a sentence's page, from 1, and its offset in that page's text."""
        return self.index.sentence_pages[sentence] + 1, self.index.sentence_offsets[sentence]

    def printed_page(self, sentence: int) -> Page:
        return printed_on(self.document, self.index.sentence_pages[sentence] + 1)

    def in_margin(self, sentence: int) -> bool:
        """Whether the sentence is part of a running header or footer."""
        return sentence >= self.index.page_sentences[self.body_pages]

    @cached_property
    def body_pages(self) -> int:
        return count_body_pages(self.document)

    def sentence(self, number: int) -> str:
        """A sentence's text, with the spaces that follow it."""
        page, start = self.place(number)
        ends_page = number + 1 == self.index.page_sentences[page]
        end = None if ends_page else self.index.sentence_offsets[number + 1]
        return self.document.pages[page - 1].text[start:end]

    def runs_on(self, sentence: int) -> bool:
        """Whether a page break cuts this sentence, whose rest is then the next one."""
        pages, headings = self.index.sentence_pages, self.index.heading_set
        return (
            0 <= sentence < len(pages) - 1
            and pages[sentence + 1] == pages[sentence] + 1
            and not self.in_margin(sentence + 1)
            and sentence not in headings
            and sentence + 1 not in headings
            and not _FINISHED.search(self.sentence(sentence)[-thresholds.SENTENCE_TAIL :])
        )

    def whole_sentence(self, sentence: int) -> range:
        """A sentence with its other half, where a page break cuts it."""
        first = sentence - 1 if self.runs_on(sentence - 1) else sentence
        last = sentence + 1 if self.runs_on(sentence) else sentence
        return range(first, last + 1)

    def pages_with(self, phrase: str) -> set[int]:
        """The pages, from 0, on which a phrase of the query begins."""
        return {self.index.sentence_pages[mention.sentence] for mention in self.phrases[phrase]}

    def phrases_in(self, sentences: range) -> Sequence[QueryMention]:
        """The mentions of the query's phrases that begin in these sentences."""
        mentions = self._phrase_mentions
        low = bisect_left(mentions, QueryMention(sentences.start, 0, 0))
        high = bisect_left(mentions, QueryMention(sentences.stop, 0, 0))
        return mentions[low:high]

    @cached_property
    def _phrase_mentions(self) -> list[QueryMention]:
        return sorted(mention for mentions in self.phrases.values() for mention in mentions)


def open_searched(call: Call, source: Source, query: SearchQuery) -> SearchedDocument:
    """Reads a document and its index through the cache, and looks the query up in it."""
    document, index = read_searchable(call, source)
    full_text = partial(read_full_text, call, source, document)
    return look_up(source, document, index, query, plan_for(query, index), full_text)


def look_up(
    source: Source,
    document: Document,
    index: DocumentIndex,
    query: SearchQuery,
    plan: SearchPlan,
    full_text: Callable[[], FullText],
) -> SearchedDocument:
    """Finds the plan's terms in the index, and the query's phrases, if any, in the full text."""
    phrases: dict[str, Sequence[QueryMention]] = {}
    asked = [phrase for wording in query.wordings for phrase in wording.phrases_in(index.language)]
    if asked:
        text = full_text()
        phrases = {phrase: _find_phrase(phrase, text, index) for phrase in asked}
    postings = [index.postings(wanted.forms) for wanted in plan.wanted]
    return SearchedDocument(source, document, index, query, plan, postings, phrases)


def _find_phrase(phrase: str, text: FullText, index: DocumentIndex) -> list[QueryMention]:
    mentions = []
    for start, end in text.find(phrase, in_compounds=True):
        page, offset = text.place(start)
        sentence = index.sentence_at(page - 1, offset)
        offset -= index.sentence_offsets[sentence]
        mentions.append(QueryMention(sentence, offset, offset + end - start))
    return mentions
