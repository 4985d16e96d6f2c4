"""A stretch of pages as sentences and terms. Stretches need nothing of each other."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import NamedTuple

from reader.language import Language
from reader.language.quotes import Span
from reader.search.words.sentences import is_heading, lists_pages, sentence_starts
from reader.search.words.terms import terms_for


class Leaf(NamedTuple):
    """A page's text, and the titles of the sections that start on it."""

    text: str
    titles: Sequence[Span]


@dataclass
class Stretch:
    """Its pages, sentences and terms are numbered from 0."""

    terms: list[str] = field(default_factory=list)  # in reading order
    spellings: str = ""  # of the terms, with spaces between
    sentence_ends: list[int] = field(default_factory=list)  # in terms
    offsets: list[int] = field(default_factory=list)  # of each sentence in its page
    page_ends: list[int] = field(default_factory=list)  # in sentences
    titles: dict[int, bool] = field(default_factory=dict)  # headings; whether the outline has them
    contents: list[int] = field(default_factory=list)  # the pages that are a table of contents


class _Tokens(dict[str, tuple[str, ...]]):
    """Those of one stretch, which tell how its terms are spelled."""

    def __init__(self, language: Language) -> None:
        self._of_token = terms_for(language).of_token

    def __missing__(self, token: str) -> tuple[str, ...]:
        self[token] = terms = self._of_token(token)
        return terms

    def spellings(self) -> str:
        first = {terms[-1]: token for token, terms in reversed(self.items()) if terms}
        return " ".join(first.values())


def read_stretch(leaves: Sequence[Leaf], language: Language, wrapped: bool) -> Stretch:
    stretch, tokens = Stretch(), _Tokens(language)
    terms, offsets, terms_of = stretch.terms, stretch.offsets, tokens.__getitem__
    for number, (text, titles) in enumerate(leaves):
        outlined = {start for start, end in titles if start < end}
        starts = sentence_starts(text, titles, language, wrapped)
        for start, end in pairwise([*starts, len(text)]):
            sentence = text[start:end]
            if start in outlined or is_heading(sentence, language):
                stretch.titles[len(offsets)] = start in outlined
            terms += chain.from_iterable(map(terms_of, sentence.split()))
            stretch.sentence_ends.append(len(terms))
            offsets.append(start)
        stretch.page_ends.append(len(offsets))
        if lists_pages(text):
            stretch.contents.append(number)
    stretch.spellings = tokens.spellings()
    return stretch
