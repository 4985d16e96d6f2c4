"""What each thing that a query looks for is worth, and how much of a wording some of them make."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from reader.search import thresholds
from reader.search.index.bm25 import idf
from reader.search.query.plan import SearchPlan
from reader.search.ranking.searched import SearchedDocument

Mask = int  # what a sentence or page has: bit n is set for the plan's `wanted[n]`
WordWeights = dict[int, float]  # of one wording's words, by their numbers in the plan


@dataclass
class Rarity:
    """Counts over all that is searched, which makes the scores of documents comparable."""

    pages: int = 0
    holding: Counter[str] = field(default_factory=Counter)  # pages, by the name of a `Wanted`

    def idf(self, name: str) -> float:
        return idf(self.holding[name], self.pages)


def count_rarities(documents: Sequence[SearchedDocument]) -> tuple[Rarity, Rarity]:
    """How rare each wanted thing is in the documents' text, and in their headings."""
    pages = sum(len(searched.document.pages) for searched in documents)
    text, headings = Rarity(pages), Rarity(pages)
    for searched in documents:
        page_of = searched.index.sentence_pages.__getitem__
        for wanted, postings in zip(searched.plan.wanted, searched.postings, strict=True):
            text.holding[wanted.name] += len(postings.on_pages)
            headings.holding[wanted.name] += len(set(map(page_of, postings.headings)))
    return text, headings


class PlanWeights:
    """The weight of each of a plan's `wanted`, times its rarity."""

    def __init__(self, plan: SearchPlan, text: Rarity, headings: Rarity) -> None:
        self._plan, self._text = plan, text
        self.in_text = [wanted.weight * text.idf(wanted.name) for wanted in plan.wanted]
        self.in_headings = [wanted.weight * headings.idf(wanted.name) for wanted in plan.wanted]
        self._wordings = [
            {number: self._findable_weight(number) for number in words.values()}
            for words in plan.words
        ]
        self.best_shares = _BestShares(self._wordings, plan)

    def answered_share(self, mask: Mask) -> float:
        """The best share of any wording in this mask, if the words that no page has count too."""
        shares = []
        for findable in self._wordings:
            weights = {
                number: weight or self.in_text[number] for number, weight in findable.items()
            }
            shares.append(with_words_to_spare(_share(weights, mask, self._plan), len(weights)))
        return max(shares)

    def _findable_weight(self, number: int) -> float:
        """A word that no page has counts as much as what stands in for it, or not at all."""
        wanted, text = self._plan.wanted, self._text
        if text.holding[wanted[number].name]:
            return self.in_text[number]
        names = [wanted[other].name for other in self._plan.stand_ins.get(number, ())]
        return max((text.idf(name) for name in names if text.holding[name]), default=0)


class _BestShares(dict[Mask, float]):
    """The best share of any one wording in each mask, worked out when first asked for.

    A wording in another language has so few findable words that any sentence has them all. So
    each wording counts only as far as its words are findable, beside the wording that has most.
    """

    def __init__(self, wordings: Sequence[WordWeights], plan: SearchPlan) -> None:
        self._plan = plan
        findable = list(map(_findable_fraction, wordings))
        self._wordings = [
            (fraction / max(findable), weights)
            for fraction, weights in zip(findable, wordings, strict=True)
            if fraction
        ]

    def __missing__(self, mask: Mask) -> float:
        shares = (trust * _share(weights, mask, self._plan) for trust, weights in self._wordings)
        self[mask] = best = max(shares, default=0)
        return best


def with_words_to_spare(share: float, words: int) -> float:
    """What a share of a wording is worth. No answer has all the words of a long question."""
    return min(share * min(max(words / thresholds.SHORT_WORDING, 1), thresholds.MOST_SPARED), 1)


def _findable_fraction(weights: WordWeights) -> float:
    findable = [weight for weight in weights.values() if weight]
    return len(findable) / len(weights) if weights else 0


def _share(weights: WordWeights, mask: Mask, plan: SearchPlan) -> float:
    """How much of a wording's weight is in the mask, as its words or as their stand-ins."""
    held = 0.0
    for number, weight in weights.items():
        if mask >> number & 1:
            held += weight
        elif stand_ins := plan.stand_ins.get(number):
            stood_in = sum(share for other, share in stand_ins.items() if mask >> other & 1)
            held += weight * min(stood_in, thresholds.MOST_STOOD_IN)
    return held / sum(weights.values()) if held else 0.0
