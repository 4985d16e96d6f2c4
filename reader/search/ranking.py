"""Which pages answer a query best, over one document or many.

Every page gets BM25, plus a reward for query words that stand close or in a heading. The best of
those pages then gain by their best sentence, above all when it stands under a matching heading.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from reader.search.scores import Scores
from reader.search.searched import Searched
from reader.search.weights import Rarity, Weights, rarities

SHORTLIST = 12  # pages whose sentences are scored


@dataclass(frozen=True)
class Ranked:
    scores: Scores
    page: int  # from 0
    sentence: int


def rank(
    documents: Sequence[Searched],
    limit: int,
    rarity: Rarity | None = None,
    favours: Mapping[str, float] | None = None,
) -> tuple[list[Ranked], int]:
    """The best pages, and how many match at all.

    Where the documents were picked from more, `rarity` is of them all. `favours` go by file.
    """
    text, headings = rarities(documents)
    plans = {searched.index.language: searched.plan for searched in documents}
    weights = {
        language: Weights(plan, rarity or text, headings) for language, plan in plans.items()
    }
    scores = [Scores(searched, weights[searched.index.language]) for searched in documents]
    unit = max((max(own.pages.values(), default=0) for own in scores), default=0)
    needed, order = max(SHORTLIST, limit), []
    for number, own in enumerate(scores):
        own.lift(unit)
        favour = favours.get(own.searched.source.name, 0) if favours else 0
        best = sorted(sorted(own.pages), key=own.pages.__getitem__, reverse=True)[:needed]
        order += [
            (-own.tiers.get(page, 0), -own.pages[page] - favour, number, page)
            for page in {*best, *own.tiers}
        ]
    final = []
    for at, (tier, score, number, page) in enumerate(sorted(order)[:needed]):
        gain, sentence = scores[number].best_sentence(page)
        final.append((tier, score - gain * (at < SHORTLIST), number, page, sentence))
    ranked = [Ranked(scores[n], page, sentence) for *_, n, page, sentence in sorted(final)[:limit]]
    return ranked, sum(len(own.pages) for own in scores)
