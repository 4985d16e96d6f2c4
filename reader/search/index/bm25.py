"""The two halves of BM25: how rare a word is, and how little its repeats add."""

from math import log

K1 = 1.2  # how soon repeats stop counting; the usual value
B = 0.75  # how much a text's length counts against it; the usual value


def idf(holding: int, pages: int) -> float:
    """The rarity of a word that `holding` of the pages have."""
    return log(1 + (max(pages - holding, 0) + 0.5) / (holding + 0.5))


def saturated(count: float, length: float = 1, b: float = B) -> float:
    """What `count` uses of a word are worth, in a text of `length` times the mean length."""
    return count * (K1 + 1) / (count + K1 * (1 - b + b * length))
