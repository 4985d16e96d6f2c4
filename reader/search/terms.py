"""From words to terms: the one form that all spellings and inflections of a word share.

A token is what stands between two spaces. Queries and both indexes get their terms here.
"""

import re
import threading
from collections.abc import Sequence
from functools import cache
from itertools import chain, filterfalse
from typing import NamedTuple, Protocol

from reader.language import Language, by_language
from reader.language.folding import plain
from reader.language.numbers import ungrouped
from reader.language.small_words import LANGUAGE_NAMES, STOP_WORDS

JOINED = "-"  # in front of the term of a hyphenated word read as one: "-noncompet"
MONEY = "-$"  # stands before a figure that has a currency's sign, a % or groups of thousands
LABELS = ("A", "C", "D", "I", "L", "M", "IT")  # stop words, unless in capitals: "Annexe A"

Form = tuple[str, ...]  # terms that stand together: a word, a name, or the groups of a number
Forms = tuple[Form, ...]

_MOST_KEPT = 100_000  # words of one language that stay in memory, with their terms

_NUMBER = r"\d+(?:[.,']\d+)*"
_ASCII_WORD = re.compile(rf"[a-z]+|{_NUMBER}")
_ANY_WORD = rf"[^\W\d_\u3040-\u30ff\u4e00-\u9fff]+|{_NUMBER}|[^\W_]"  # slow to compile
_HYPHENATED = re.compile(r"([a-z]+)-([a-z]+)")
_UMLAUT = re.compile(r"e(?<=[aou]e)(?<![aeq]ue)")
_MONEY = re.compile(r"[$€£¥%]|\d[,']\d{3}\b")
_MARGIN_LABELS = ("[Header:", "[Footer:")  # ours, before a running line
_PUNCTUATION = '.,;:()“”"'


class TextTerms(NamedTuple):
    in_order: list[str]
    optional: list[str]  # joined words, labels and MONEY, which a phrase may or may not have


class IndexVocabulary(Protocol):
    """The terms of one document, or of all that a search covers in one language."""

    @property
    def language(self) -> Language: ...

    @property
    def long_numbers(self) -> str:
        """The text's long numbers, one to a line."""

    def holds(self, terms: Sequence[str]) -> bool:
        """Whether the text has any of these terms."""

    def terms_holding(self, part: str) -> list[str]:
        """The text's terms that have these letters in them."""


def words_of(text: str) -> list[str]:
    """Plain words and whole numbers. Chinese and Japanese, which lack spaces, go sign by sign."""
    return _words(plain(text))


def _words(text: str) -> list[str]:
    return _ASCII_WORD.findall(text) if text.isascii() else re.findall(_ANY_WORD, text)


def without_umlauts(word: str) -> str:
    """Gives "zurich" for "zuerich", as `plain` does for "Zürich"."""
    return _UMLAUT.sub("", word) if "ue" in word or "ae" in word or "oe" in word else word


class WordTerms(dict[str, str]):
    """The term of each of `words_of`, made when first asked for; empty for a stop word."""

    def __init__(self, language: Language) -> None:
        from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

        stemmer = Filter.stemmer(LANGUAGE_NAMES[language].lower())
        self._analyze = TextAnalyzerBuilder(Tokenizer.raw()).filter(stemmer).build().analyze
        self._stemming = threading.Lock()
        self.compounds: bool = by_language("COMPOUNDS").get(language, False)
        self._stop_words = STOP_WORDS[language]
        # Accents are put back by rule, which gives one term whether they were typed or not.
        endings = by_language("ACCENTED_ENDINGS").get(language, "").split()
        self._accented = {plain(ending): ending for ending in endings}
        self._endings = tuple(self._accented)

    def __missing__(self, word: str) -> str:
        if len(self) > _MOST_KEPT:
            self.clear()
        if word[0].isdigit():
            term = word if word.isdigit() else ungrouped(word) or word
        else:
            term = self._stem(word)
        self[word] = term
        return term

    def of_token(self, token: str) -> tuple[str, ...]:
        """The terms of what stands between two spaces: "l'article", "non-compete,"."""
        if token in _MARGIN_LABELS:
            return ()
        token = token.strip(_PUNCTUATION)
        if token in LABELS:
            return (token,)
        token = plain(token)
        if token.isalpha() and token.isascii():
            return (term,) if (term := self[token]) else ()
        found = [MONEY] if _MONEY.search(token) else []
        found += filter(None, map(self.__getitem__, _words(token)))
        if "-" in token:
            found += [JOINED + self[a + b] for a, b in _HYPHENATED.findall(token) if self[a + b]]
        return tuple(found)

    def _stem(self, word: str) -> str:
        if self.compounds:
            word = without_umlauts(word)
        if word in self._stop_words:
            return ""
        if word.endswith(self._endings):
            ending = next(filter(word.endswith, self._endings))
            word = word.removesuffix(ending) + self._accented[ending]
        with self._stemming:
            stem = self._analyze(word)[0]
        return stem if stem.isascii() else plain(stem)


class TokenTerms(dict[str, tuple[str, ...]]):
    """The terms of each token. Most tokens repeat, so a page costs little more than its `split`."""

    def __init__(self, language: Language) -> None:
        self.terms = WordTerms(language)

    def __missing__(self, token: str) -> tuple[str, ...]:
        if len(self) > _MOST_KEPT:
            self.clear()
        self[token] = terms = self.terms.of_token(token)
        return terms


def terms_for(language: Language) -> WordTerms:
    return tokens_for(language).terms


def split_terms(text: str, language: Language) -> TextTerms:
    """A text's terms, as the shared index keeps them and looks for a phrase."""
    terms = list(chain.from_iterable(map(tokens_for(language).__getitem__, text.split())))
    optional = {term for term in set(terms) if term[0] == JOINED or term in LABELS}
    if not optional:
        return TextTerms(terms, [])
    return TextTerms(list(filterfalse(optional.__contains__, terms)), sorted(optional))


@cache
def tokens_for(language: Language) -> TokenTerms:
    return TokenTerms(language)
