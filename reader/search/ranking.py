"""Which pages answer a query best, over one document or many.

Every page gets BM25, plus a reward for query words that stand close or in a heading. The best of
those pages then gain by their best sentence, above all when it stands under a matching heading.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from math import log

from reader.language.small_words import FRAMING
from reader.search.bm25 import Rarity
from reader.search.scores import Scores
from reader.search.searched import Searched
from reader.search.words.terms import words_of

SHORTLIST = 20  # pages whose sentences are scored
FILE_NAME = 1.5
DIRECT = 2.0  # times the best score, for a sentence that words the query and gives its figure


@dataclass(frozen=True)
class Ranked:
    scores: Scores
    page: int  # from 0
    sentence: int


def rank(documents: Sequence[Searched], limit: int) -> tuple[list[Ranked], int]:
    """The best pages, and how many match at all."""
    rarity = Rarity()
    scores = [Scores(searched, rarity) for searched in documents]
    named = _named_files(documents)
    pages = [document.pages(rarity) for document in scores]
    answers = [document.direct_answers() for document in scores]
    needed = SHORTLIST + limit
    order = sorted(
        (-own[page] - named[number], number, page)
        for number, own in enumerate(pages)
        for page in sorted(sorted(own), key=own.__getitem__, reverse=True)[:needed]
    )
    answering = sorted(
        (-own[page] - named[number], number, page)
        for number, own in enumerate(pages)
        for page in answers[number].keys() & own.keys()
    )
    answering.sort(key=lambda item: -answers[item[1]][item[2]][0])
    shortlist = {}
    for score, number, page in {*order[:SHORTLIST], *answering[:SHORTLIST]}:
        gain, sentence = scores[number].best_sentence(page)
        shortlist[number, page] = gain - score, sentence
    top = max((score for score, _ in shortlist.values()), default=0)
    for (number, page), (score, _) in shortlist.items():
        if answer := answers[number].get(page):
            shortlist[number, page] = score + DIRECT * top * answer[0], answer[1]
    places = sorted(shortlist, key=lambda place: (-shortlist[place][0], place))[:limit]
    best = [Ranked(scores[number], page, shortlist[number, page][1]) for number, page in places]
    others = ((number, page) for _, number, page in order if (number, page) not in shortlist)
    for number, page in islice(others, limit - len(best)):
        best.append(Ranked(scores[number], page, scores[number].best_sentence(page)[1]))
    return best, sum(map(len, pages))


def _named_files(documents: Sequence[Searched]) -> list[float]:
    """What each document's pages gain for query words that tell its name from the others."""
    words = [
        (s.lookup.words.keys() - FRAMING).intersection(words_of(s.source.name.rpartition(".")[0]))
        for s in documents
    ]
    counts = Counter(word for own in words for word in own)
    return [
        FILE_NAME * sum(log(len(words) / counts[word]) for word in sorted(own)) for own in words
    ]
