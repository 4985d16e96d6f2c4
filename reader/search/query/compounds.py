"""Compounds, as German has them: those that hold a typed word, and the parts of a typed one."""

from enum import IntEnum
from typing import NamedTuple

from reader.search import thresholds
from reader.search.terms import JOINED, IndexVocabulary, terms_for


class CompoundSplit(NamedTuple):
    """One way to cut a compound in two. The greatest is the likeliest."""

    presence: int
    shorter_length: int
    first: str
    second: str


class _Presence(IntEnum):
    """How surely a text knows a term. The values are added up over the parts of a compound."""

    ABSENT = 0
    IN_COMPOUNDS = 1
    ALONE = 2


class Compounds:
    """The compounds of one text. It has none in a language that does not join words."""

    def __init__(self, vocabulary: IndexVocabulary) -> None:
        self._vocabulary = vocabulary
        self._terms = terms_for(vocabulary.language)

    def holding(self, term: str) -> list[str]:
        """The terms that hold this one: Kündigungsfrist and Teilkündigung for Kündigung."""
        if not self._terms.compounds or len(term) < thresholds.SHORTEST_PART or not term.isalpha():
            return []
        longer = self._vocabulary.terms_holding(term)
        return [other for other in longer if _is_compound_of(other, term)]

    def text_lacks(self, word: str) -> bool:
        """Whether the text has this word in no form and no compound."""
        term = self._terms[word]
        return bool(term) and self._presence(term) is _Presence.ABSENT

    def split(self, word: str) -> CompoundSplit | None:
        """The two terms of a typed compound. The text knows both, or one if it lacks the word."""
        too_long = len(word) > thresholds.LONGEST_COMPOUND
        if not self._terms.compounds or not word.isalpha() or too_long:
            return None
        cuts = range(thresholds.SHORTEST_PART, len(word) - thresholds.SHORTEST_PART + 1)
        best = max(filter(None, (self._split_at(word, cut) for cut in cuts)), default=None)
        if best is None:
            return None
        knows_both = best.presence >= _Presence.ALONE + _Presence.IN_COMPOUNDS
        return best if knows_both or self.text_lacks(word) else None

    def _split_at(self, word: str, cut: int) -> CompoundSplit | None:
        """The split at this letter, if the text has one of its parts as a word."""
        first, second = self._terms[word[:cut]], self._terms[word[cut:]]
        shorter_length = min(len(first), len(second))
        if first == second or shorter_length < thresholds.SHORTEST_PART_STEM:
            return None
        long_parts = [part for part in (first, second) if len(part) >= thresholds.SHORTEST_PART]
        if not self._vocabulary.holds(long_parts):
            return None
        presence = self._presence(first) + self._presence(second)
        return CompoundSplit(presence, shorter_length, first, second)

    def _presence(self, term: str) -> _Presence:
        if self._vocabulary.holds([term]):
            return _Presence.ALONE
        if self._vocabulary.holds(self.holding(term)):
            return _Presence.IN_COMPOUNDS
        return _Presence.ABSENT


def _is_compound_of(longer: str, term: str) -> bool:
    """Whether another part fits beside the term. A short term is mid-word only by chance."""
    if len(longer) < len(term) + thresholds.SHORTEST_PART_STEM or longer.startswith(JOINED):
        return False
    return len(term) > thresholds.SHORTEST_PART or longer.startswith(term) or longer.endswith(term)
