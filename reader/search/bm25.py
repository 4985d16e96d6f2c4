"""The two halves of BM25: how rare a word is, and how little its repeats add."""

from math import log

K1, B = 1.2, 0.75  # the usual constants


def idf(holding: int, pages: int) -> float:
    return log(1 + (max(pages - holding, 0) + 0.5) / (holding + 0.5))


def saturated(count: float, length: float = 1, b: float = B) -> float:
    return count * (K1 + 1) / (count + K1 * (1 - b + b * length))
