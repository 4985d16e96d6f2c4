"""Every place where all that a query names stands together."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from reader.search.index import Postings
from reader.search.query import Wording
from reader.search.searched import Mention, Searched
from reader.search.words.terms import tokens_for

_TOKEN = re.compile(r"\S+")


def find_mentions(searched: Searched) -> list[Mention]:
    """Those of every wording, in order. A later one adds nothing to a sentence that has some."""
    found: list[Mention] = []
    for wording, words in zip(searched.query.wordings, searched.plan.words, strict=True):
        taken = {mention.sentence for mention in found}
        found += [m for m in _mentions(searched, wording, words) if m.sentence not in taken]
    return sorted(found)


def mentions_at(searched: Searched, sentence: int, found: Postings) -> Iterator[Mention]:
    """The characters behind those of the positions that fall in this sentence."""
    positions, terms_of = found.positions, tokens_for(searched.index.language)
    position, end = searched.index.sentence_positions[sentence : sentence + 2]
    at, stop = bisect_left(positions, position), bisect_left(positions, end)
    for token in _TOKEN.finditer(searched.sentence(sentence)) if at < stop else ():
        count = len(terms_of[token[0]])
        position += count
        while positions[at] < position:
            # In a script without spaces one token is a whole line, of evenly spread terms.
            step = len(token[0]) / count
            start = token.end() - round(step * (position - positions[at]))
            yield Mention(sentence, start, start + round(step))
            at += 1
            if at == stop:
                return


def _mentions(searched: Searched, wording: Wording, words: dict[str, int]) -> Iterator[Mention]:
    """Each phrase, or each use of the rarest word, that has the rest in its sentence."""
    phrases = [searched.phrases[own] for own in wording.phrases_in(searched.index.language)]
    needed = (
        searched.found[n] for word, n in words.items() if not phrases or word in wording.loose
    )
    required = sorted(needed, key=lambda found: len(found.positions))
    if phrases:
        sentences = [{mention.sentence for mention in other} for other in phrases[1:]]
        for mention in phrases[0]:
            if all(mention.sentence in found for found in sentences) and all(
                _in_sentence(searched, mention.sentence, found.positions) for found in required
            ):
                yield mention
    elif required:
        rarest, *rest = required
        for sentence in rarest.in_sentences:
            if all(_in_sentence(searched, sentence, found.positions) for found in rest):
                yield from mentions_at(searched, sentence, rarest)


def _in_sentence(searched: Searched, sentence: int, positions: Sequence[int]) -> bool:
    first, end = (
        sentence - searched.runs_on(sentence - 1),
        sentence + 1 + searched.runs_on(sentence),
    )
    starts = searched.index.sentence_positions
    return bisect_left(positions, starts[first]) < bisect_left(positions, starts[end])
