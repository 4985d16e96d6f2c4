"""Every place where all that a query names stands together."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from reader.search.index.positions import Postings, stands_within
from reader.search.query.parse import QueryWording
from reader.search.ranking.searched import QueryMention, SearchedDocument
from reader.search.terms import tokens_for

_TOKEN = re.compile(r"\S+")


def find_mentions(searched: SearchedDocument) -> list[QueryMention]:
    """The mentions of all wordings, in order. A sentence has those of one wording only."""
    found: list[QueryMention] = []
    for wording, words in zip(searched.query.wordings, searched.plan.words, strict=True):
        taken = {mention.sentence for mention in found}
        mentions = _mentions_of(searched, wording, words)
        found += [mention for mention in mentions if mention.sentence not in taken]
    return sorted(found)


def outside_contents(
    searched: SearchedDocument, mentions: list[QueryMention]
) -> list[QueryMention]:
    """The mentions without those on pages of contents, unless there are no others."""
    pages, contents = searched.index.sentence_pages, set(searched.index.contents)
    return [found for found in mentions if pages[found.sentence] not in contents] or mentions


def mentions_at(
    searched: SearchedDocument, sentence: int, postings: Postings
) -> Iterator[QueryMention]:
    """The characters behind those of the positions that fall in this sentence."""
    positions, terms_of = postings.positions, tokens_for(searched.index.language)
    starts = searched.index.sentence_positions
    position = starts[sentence]
    at, stop = bisect_left(positions, position), bisect_left(positions, starts[sentence + 1])
    if at == stop:
        return
    for token in _TOKEN.finditer(searched.sentence(sentence)):
        count = len(terms_of[token[0]])
        position += count
        while positions[at] < position:
            # In a script without spaces one token is a whole line, of evenly spread terms.
            step = len(token[0]) / count
            start = token.end() - round(step * (position - positions[at]))
            yield QueryMention(sentence, start, start + round(step))
            at += 1
            if at == stop:
                return


def _mentions_of(
    searched: SearchedDocument, wording: QueryWording, words: dict[str, int]
) -> Iterator[QueryMention]:
    phrases = [searched.phrases[text] for text in wording.phrases_in(searched.index.language)]
    numbers = [number for word, number in words.items() if not phrases or word in wording.unquoted]
    required = [searched.postings[number] for number in numbers]
    required.sort(key=lambda postings: len(postings.positions))
    if phrases:
        yield from _phrase_mentions(searched, phrases, required)
    elif required:
        yield from _word_mentions(searched, required)


def _phrase_mentions(
    searched: SearchedDocument, phrases: Sequence[Sequence[QueryMention]], words: Sequence[Postings]
) -> Iterator[QueryMention]:
    """Each use of the first phrase whose sentence has the other phrases and the words."""
    first, *others = phrases
    sentences = {mention.sentence for mention in first}
    for mentions in others:
        sentences &= {mention.sentence for mention in mentions}
    for mention in first:
        if mention.sentence in sentences and _has_all(searched, mention.sentence, words):
            yield mention


def _word_mentions(searched: SearchedDocument, words: Sequence[Postings]) -> Iterator[QueryMention]:
    """Each use of the first word, which is the rarest, whose sentence has the others."""
    rarest, *others = words
    for sentence in rarest.in_sentences:
        if _has_all(searched, sentence, others):
            yield from mentions_at(searched, sentence, rarest)


def _has_all(searched: SearchedDocument, sentence: int, words: Sequence[Postings]) -> bool:
    """Whether the sentence has every word, on either side of a page break."""
    if not words:
        return True
    whole, starts = searched.whole_sentence(sentence), searched.index.sentence_positions
    low, high = starts[whole.start], starts[whole.stop] - 1
    return all(stands_within(word.positions, low, high) for word in words)
