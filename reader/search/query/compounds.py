"""Compounds, as German has them: those that hold a typed word, and the parts of a typed one."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from reader.language import Language
from reader.search import thresholds
from reader.search.passages import languages_in, split_tag, tag_of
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
    """The compounds of one text. It has them only where its language joins words.

    Terms are given and taken as the index has them: those of foreign passages with their tag.
    """

    def __init__(self, vocabulary: IndexVocabulary) -> None:
        self._vocabulary = vocabulary
        self._terms = {
            tag_of(language, vocabulary.language): terms_for(language)
            for language in languages_in(vocabulary)
        }
        self._joining = [tag for tag, terms in self._terms.items() if terms.compounds]

    def terms_of(self, word: str) -> list[str]:
        """A word's term in each of the text's languages in which it is no stop word."""
        return [tag + terms[word] for tag, terms in self._terms.items() if terms[word]]

    def holding(self, term: str) -> list[str]:
        """The terms that hold this one: Kündigungsfrist and Teilkündigung for Kündigung."""
        tag, stem = split_tag(term)
        if tag not in self._joining or len(stem) < thresholds.SHORTEST_PART or not stem.isalpha():
            return []
        longer = map(split_tag, self._vocabulary.terms_holding(stem))
        return [tag + other for its, other in longer if its == tag and _is_compound_of(other, stem)]

    def text_lacks(self, word: str) -> bool:
        """Whether the text has this word in no form and no compound."""
        is_stop_word = not self._terms[""][word]
        return not is_stop_word and not any(map(self._presence, self.terms_of(word)))

    def found_in(self, language: Language, words: Sequence[str]) -> list[str]:
        """Those of the words that the text has in this language, alone or in a compound."""
        tag = tag_of(language, self._vocabulary.language)
        if tag not in self._terms:
            return []
        terms = self._terms[tag]
        return [word for word in words if terms[word] and self._presence(tag + terms[word])]

    def split(self, word: str) -> CompoundSplit | None:
        """The two terms of a typed compound. The text knows both, or one if it lacks the word."""
        if not word.isalpha() or len(word) > thresholds.LONGEST_COMPOUND:
            return None
        cuts = range(thresholds.SHORTEST_PART, len(word) - thresholds.SHORTEST_PART + 1)
        splits = (self._split_at(word, cut, tag) for tag in self._joining for cut in cuts)
        best = max(filter(None, splits), default=None)
        if best is None:
            return None
        knows_both = best.presence >= _Presence.ALONE + _Presence.IN_COMPOUNDS
        return best if knows_both or self.text_lacks(word) else None

    def _split_at(self, word: str, cut: int, tag: str) -> CompoundSplit | None:
        """The split at this letter, if the text has one of its parts as a word."""
        first, second = self._terms[tag][word[:cut]], self._terms[tag][word[cut:]]
        shorter_length = min(len(first), len(second))
        if first == second or shorter_length < thresholds.SHORTEST_PART_STEM:
            return None
        long_parts = [
            tag + part for part in (first, second) if len(part) >= thresholds.SHORTEST_PART
        ]
        if not self._vocabulary.holds(long_parts):
            return None
        first, second = tag + first, tag + second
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
