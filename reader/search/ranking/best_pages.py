"""Which pages answer a query best, over one document or many.

Every page gets BM25, plus a reward for query words that stand close or in a heading. The best of
those pages then gain by their best sentence, above all when it stands under a matching heading.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reader.search import thresholds
from reader.search.ranking.scores import PageScores, Tier
from reader.search.ranking.searched import SearchedDocument
from reader.search.ranking.weights import PlanWeights, Rarity, count_rarities


@dataclass(frozen=True)
class RankedPage:
    scores: PageScores  # of its document
    page: int  # from 0
    sentence: int  # the one that answers best
    lead: float = 0  # of the first page: the share of its score by which it leads the second

    def is_weak(self) -> bool:
        """Whether it has little of what was asked, and does not stand out either."""
        for_lead = thresholds.LEAD_WEIGHT * min(self.lead, thresholds.MOST_LEAD)
        share = self.scores.answered_share(self.page, self.sentence)
        return share + for_lead < thresholds.LEAST_STRENGTH


class _Standing(NamedTuple):
    """Where a page stands. Tier and score are negated, so that the best page sorts first."""

    minus_tier: int
    minus_score: float
    document: int
    page: int


def rank_pages(
    documents: Sequence[SearchedDocument],
    limit: int,
    rarity: Rarity | None = None,
    name_gains: Mapping[str, float] | None = None,
) -> tuple[list[RankedPage], int]:
    """The best pages, and how many match at all.

    Where the documents were picked from more, `rarity` is of them all. `name_gains` says what
    each file's pages gain by its name.
    """
    scores = _score_documents(documents, rarity)
    needed = max(thresholds.SHORTLIST, limit)
    standings: list[_Standing] = []
    for number, document in enumerate(scores):
        name_gain = name_gains.get(document.searched.source.name, 0) if name_gains else 0
        standings += _best_standings(document, number, needed, name_gain)
    sentences: dict[_Standing, int] = {}
    for place, (minus_tier, minus_score, number, page) in enumerate(sorted(standings)[:needed]):
        best = scores[number].best_sentence(page)
        if place < thresholds.SHORTLIST:  # so that a higher limit leaves the first hits as they are
            minus_score -= best.gain
        sentences[_Standing(minus_tier, minus_score, number, page)] = best.sentence
    order = sorted(sentences)
    ranked = [
        RankedPage(scores[at.document], at.page, sentences[at], 0 if place else _lead(order))
        for place, at in enumerate(order[:limit])
    ]
    return ranked, sum(len(document.pages) for document in scores)


def _lead(order: Sequence[_Standing]) -> float:
    first, *others = (standing.minus_score for standing in order[:2])
    return max(1 - others[0] / first, 0) if others and first else 1


def _score_documents(
    documents: Sequence[SearchedDocument], rarity: Rarity | None
) -> list[PageScores]:
    in_text, in_headings = count_rarities(documents)
    plans = {searched.index.language: searched.plan for searched in documents}
    weights = {
        language: PlanWeights(plan, rarity or in_text, in_headings)
        for language, plan in plans.items()
    }
    scores = [PageScores(searched, weights[searched.index.language]) for searched in documents]
    top_score = max((max(document.pages.values(), default=0) for document in scores), default=0)
    for document in scores:
        document.add_signals(top_score)
    return scores


def _best_standings(
    scores: PageScores, document: int, count: int, name_gain: float
) -> Iterator[_Standing]:
    """The standings of a document's `count` best pages, and of all that are in a higher tier."""
    best = sorted(sorted(scores.pages), key=scores.pages.__getitem__, reverse=True)[:count]
    for page in {*best, *scores.tiers}:
        tier = scores.tiers.get(page, Tier.ORDINARY)
        yield _Standing(-tier, -scores.pages[page] - name_gain, document, page)
