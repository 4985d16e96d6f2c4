"""One document under one query: all that ranking and excerpts need of it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from reader.call import Call
from reader.pages.document import Document
from reader.reading.documents import read_document
from reader.reading.full_text import read_full_text
from reader.search.index import Index
from reader.search.indexing import read_index
from reader.search.query import Lookup, Query, look_up, only_stop_words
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
    lookup: Lookup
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
        pages, headings = self.index.sentence_pages, self.index.parent_of
        return (
            0 <= sentence < len(pages) - 1
            and pages[sentence + 1] == pages[sentence] + 1
            and sentence not in headings
            and sentence + 1 not in headings
            and not FINISHED.search(self.sentence(sentence)[-12:])
        )

    def phrase_pages(self) -> list[set[int]]:
        """For each phrase, the pages (from 0) on which it begins."""
        pages = self.index.sentence_pages
        return [{pages[mention.sentence] for mention in found} for found in self.phrases.values()]

    def phrases_in(self, first: int, end: int) -> Sequence[Mention]:
        low, high = (bisect_left(self._mentions, Mention(s, 0, 0)) for s in (first, end))
        return self._mentions[low:high]

    @cached_property
    def _mentions(self) -> list[Mention]:
        return sorted(mention for found in self.phrases.values() for mention in found)


def open_searched(
    call: Call, source: Source, query: Query, scans_until: float | None = None
) -> Searched:
    document = read_document(call, source, scans_until=scans_until)
    index = read_index(call, source, document)
    asked = query.phrases
    if not asked and only_stop_words(query, document.language):
        asked = [query.text.strip()]  # the index lacks these words, but the text has them
    phrases: dict[str, Sequence[Mention]] = {}
    for phrase in asked:
        full_text = read_full_text(call, source, document)
        mentions = phrases[phrase] = []
        for start, end in full_text.find(phrase, in_compounds=True):
            page, offset = full_text.place(start)
            sentence = index.sentence_at(page - 1, offset)
            offset -= index.sentence_offsets[sentence]
            mentions.append(Mention(sentence, offset, offset + end - start))
    return Searched(source, document, index, query, look_up(query, index), phrases)
