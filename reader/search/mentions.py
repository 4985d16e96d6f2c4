"""Every place where all that a query names stands together."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby

from reader.search.excerpts import mentions_at
from reader.search.searched import Mention, Searched


def find_mentions(searched: Searched) -> list[Mention]:
    """Each phrase, or each use of the rarest word, that has the rest in its sentence."""
    words = sorted(_required(searched), key=len)
    if searched.phrases:
        first, *others = searched.phrases.values()
        sentences = [{mention.sentence for mention in other} for other in others]
        return [
            mention
            for mention in first
            if all(mention.sentence in found for found in sentences)
            and all(_in_sentence(searched, mention.sentence, positions) for positions in words)
        ]
    if not words:
        return []
    rarest, *rest = words
    found: list[Mention] = []
    places = zip(searched.index.sentences_at(rarest), rarest, strict=True)
    for sentence, group in groupby(places, key=lambda place: place[0]):
        if all(_in_sentence(searched, sentence, positions) for positions in rest):
            found += mentions_at(searched, sentence, [position for _, position in group])
    return found


def _required(searched: Searched) -> list[Sequence[int]]:
    words = searched.lookup.words.items()
    return [at for word, at in words if not searched.phrases or word in searched.query.loose]


def _in_sentence(searched: Searched, sentence: int, positions: Sequence[int]) -> bool:
    first, end = (
        sentence - searched.runs_on(sentence - 1),
        sentence + 1 + searched.runs_on(sentence),
    )
    starts = searched.index.sentence_positions
    return bisect_left(positions, starts[first]) < bisect_left(positions, starts[end])
