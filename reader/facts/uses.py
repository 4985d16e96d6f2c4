"""Where a text uses defined terms."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from reader.language import Language, by_language
from reader.language.folding import even

_WORD = re.compile(r"\w+|[$€£&]")

Words = tuple[str, ...]


def find_uses(text: str, terms: Iterable[str], language: Language) -> Iterator[tuple[str, int]]:
    """Each term with its offset. Capitals count and a plural does not; the longest term wins."""
    ending = re.compile(rf"(?<=\w\w\w)(?:{by_language('INFLECTIONS').get(language, '')})$")
    stem = cache(lambda word: ending.sub("", word))
    exact: dict[Words, str] = {}
    for term in sorted(terms, key=str.isupper):
        for form in _forms(even(term)):
            exact.setdefault(tuple(_WORD.findall(form)), term)
    exact.pop((), None)
    stemmed = {tuple(map(stem, words)): term for words, term in reversed(exact.items())}
    lengths: dict[str, set[int]] = {}
    for key in stemmed:
        lengths.setdefault(key[0], set()).add(len(key))
    found = list(_WORD.finditer(text))
    words = tuple(word[0] for word in found)
    stems, free = tuple(map(stem, words)), 0
    for at, first in enumerate(stems):
        if at < free or first not in lengths:
            continue
        for length in sorted(lengths[first], reverse=True):
            end = at + length
            if used := exact.get(words[at:end]) or stemmed.get(stems[at:end]):
                yield used, found[at].start()
                free = end
                break


def _forms(term: str) -> list[str]:
    """A term in lower case may open a sentence, and one that is defined in capitals lose them."""
    shouted = term.isupper() and len(term) > 5
    return [term, term[:1].upper() + term[1:], *([term.title()] if shouted else [])]
