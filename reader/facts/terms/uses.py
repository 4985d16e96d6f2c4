"""Where a text uses defined terms."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from reader.facts.thresholds import LONGEST_ACRONYM
from reader.language import Language, by_language
from reader.language.folding import even

_WORD = re.compile(r"\w+|[$€£&]")

TermWords = tuple[str, ...]


class Use(NamedTuple):
    term: str
    offset: int


def find_uses(text: str, terms: Iterable[str], language: Language) -> Iterator[Use]:
    """The uses of the terms. Capitals count and a plural does not; the longest term wins."""
    ending = re.compile(rf"(?<=\w\w\w)(?:{by_language('INFLECTIONS').get(language, '')})$")
    stem = cache(lambda word: ending.sub("", word))
    by_words = _by_words(terms)
    by_stems = {tuple(map(stem, words)): term for words, term in reversed(by_words.items())}
    lengths = _lengths_by_first_word(by_stems)

    found = list(_WORD.finditer(text))
    words = tuple(word[0] for word in found)
    stems = tuple(map(stem, words))
    taken_until = 0
    for at, first in enumerate(stems):
        if at < taken_until or first not in lengths:
            continue
        for length in lengths[first]:
            end = at + length
            if term := by_words.get(words[at:end]) or by_stems.get(stems[at:end]):
                yield Use(term, found[at].start())
                taken_until = end
                break


def _by_words(terms: Iterable[str]) -> dict[TermWords, str]:
    """Each term under all its spellings. One in capitals gives way to one that is spelled so."""
    by_words: dict[TermWords, str] = {}
    for term in sorted(terms, key=str.isupper):
        for spelling in _spellings(even(term)):
            if words := tuple(_WORD.findall(spelling)):
                by_words.setdefault(words, term)
    return by_words


def _spellings(term: str) -> list[str]:
    """The term as defined, as it opens a sentence, and "Closing Date" for "CLOSING DATE"."""
    spellings = [term, term[:1].upper() + term[1:]]
    if term.isupper() and len(term) > LONGEST_ACRONYM:
        spellings.append(term.title())
    return spellings


def _lengths_by_first_word(terms: Iterable[TermWords]) -> dict[str, list[int]]:
    """For each word that opens a term, how many words such terms have, from the most."""
    lengths = defaultdict(set)
    for words in terms:
        lengths[words[0]].add(len(words))
    return {first: sorted(counts, reverse=True) for first, counts in lengths.items()}
