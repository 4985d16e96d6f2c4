"""The two halves of BM25: how rare a word is, and how little its repeats add."""

from collections import Counter
from dataclasses import dataclass, field
from math import log

K1, B = 1.2, 0.75  # the usual constants
ALL = ""  # the key of a Rarity's totals


@dataclass(frozen=True)
class Rarity:
    """Counts over all the documents searched, which makes their scores comparable."""

    pages: Counter[str] = field(default_factory=Counter)
    sentences: Counter[str] = field(default_factory=Counter)
    headings: Counter[str] = field(default_factory=Counter)  # pages, that hold it in a heading

    def of(self, name: str) -> float:
        # By sentences too, since in a short document every word is on most pages.
        return (idf(self.pages, name) + idf(self.sentences, name) / 2.5) / 2


def idf(counts: Counter[str], name: str) -> float:
    return log(1 + (counts[ALL] - counts[name] + 0.5) / (counts[name] + 0.5))


def saturated(count: float, length: float = 1, b: float = B) -> float:
    return count * (K1 + 1) / (count + K1 * (1 - b + b * length))
