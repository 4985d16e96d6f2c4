"""What each thing that a query looks for is worth, and how much of a wording some of them make."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from reader.search.bm25 import idf
from reader.search.plan import Plan
from reader.search.searched import Searched

MOST_STOOD_IN = 0.9  # of a word, by its other names and its parts
SHORT_WORDING = 5  # words

Mask = int  # bit n is set for the plan's `wanted[n]`


@dataclass
class Rarity:
    """Counts over all that is searched, which makes the scores of documents comparable."""

    pages: int = 0
    holding: Counter[str] = field(default_factory=Counter)  # pages, by the name of a `Wanted`


def rarities(documents: Sequence[Searched]) -> tuple[Rarity, Rarity]:
    """In the text, and in headings."""
    pages = sum(len(searched.document.pages) for searched in documents)
    text, headings = Rarity(pages), Rarity(pages)
    for searched in documents:
        page_of = searched.index.sentence_pages.__getitem__
        for one, found in zip(searched.plan.wanted, searched.found, strict=True):
            text.holding[one.name] += len(found.on_pages)
            headings.holding[one.name] += len(set(map(page_of, found.headings)))
    return text, headings


class Weights:
    def __init__(self, plan: Plan, text: Rarity, headings: Rarity) -> None:
        self._plan = plan
        counts = [text.holding[one.name] for one in plan.wanted]
        rare = [idf(count, text.pages) for count in counts]
        self.in_text = [one.weight * own for one, own in zip(plan.wanted, rare, strict=True)]
        self.in_headings = [
            one.weight * idf(headings.holding[one.name], headings.pages) for one in plan.wanted
        ]
        # A word that no page has counts as much as what stands in for it, or not at all.
        self._wordings = [
            {
                n: self.in_text[n]
                if counts[n]
                else max((rare[m] for m in plan.stand_ins.get(n, ()) if counts[m]), default=0)
                for n in words.values()
            }
            for words in plan.words
        ]
        self.best_share = _Shares(self._wordings, plan).__getitem__  # of any one wording

    def answered(self, mask: Mask) -> float:
        """The best of the shares, if the words that no page has count too.

        A long question has words to spare, so its share counts up to twice.
        """
        return max(
            _share({n: own or self.in_text[n] for n, own in needs.items()}, mask, self._plan)
            * min(max(len(needs) / SHORT_WORDING, 1), 2)
            for needs in self._wordings
        )


class _Shares(dict[Mask, float]):
    def __init__(self, wordings: Sequence[dict[int, float]], plan: Plan) -> None:
        self._plan = plan
        # One in another language has so few words that count that any sentence has them all.
        known = [sum(map(bool, needs.values())) / (len(needs) or 1) for needs in wordings]
        self._wordings = [
            (own / max(known), needs) for own, needs in zip(known, wordings, strict=True) if own
        ]

    def __missing__(self, mask: Mask) -> float:
        self[mask] = share = max(
            (known * _share(needs, mask, self._plan) for known, needs in self._wordings), default=0
        )
        return share


def _share(needs: dict[int, float], mask: Mask, plan: Plan) -> float:
    held = 0.0
    for number, weight in needs.items():
        if mask >> number & 1:
            held += weight
        elif others := plan.stand_ins.get(number):
            stood = sum(share for other, share in others.items() if mask >> other & 1)
            held += weight * min(stood, MOST_STOOD_IN)
    return held and held / sum(needs.values())
