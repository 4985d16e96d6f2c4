"""From words to terms: the one form that all spellings and inflections of a word share."""

import re
from functools import lru_cache

from reader.language import Language, by_language
from reader.language.folding import plain
from reader.language.numbers import ungrouped
from reader.language.small_words import LANGUAGE_NAMES, STOP_WORDS

JOINED = "-"  # in front of the term of a hyphenated word read as one: "-noncompet"
LABELS = ("A", "C", "D", "I", "L", "M", "IT")  # stop words, unless in capitals: "Annexe A"

_NUMBER = r"\d+(?:[.,']\d+)*"
_ASCII_WORD = re.compile(rf"[a-z]+|{_NUMBER}")
_ANY_WORD = rf"[^\W\d_\u3040-\u30ff\u4e00-\u9fff]+|{_NUMBER}|[^\W_]"  # slow to compile
_HYPHENATED = re.compile(r"([a-z]+)-([a-z]+)")
_UMLAUT = re.compile(r"e(?<=[aou]e)(?<![aeq]ue)")
_PUNCTUATION = '.,;:()“”"'


def words_of(text: str) -> list[str]:
    """Plain words and whole numbers. Chinese and Japanese, which lack spaces, go sign by sign."""
    return _words(plain(text))


def _words(text: str) -> list[str]:
    return _ASCII_WORD.findall(text) if text.isascii() else re.findall(_ANY_WORD, text)


def without_umlauts(word: str) -> str:
    """Gives "zurich" for "zuerich", as `plain` does for "Zürich"."""
    return _UMLAUT.sub("", word)


class Terms(dict[str, str]):
    """The term of each of `words_of`, made when first asked for; empty for a stop word.

    Not for sharing between threads.
    """

    def __init__(self, language: Language) -> None:
        from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

        stemmer = Filter.stemmer(LANGUAGE_NAMES[language].lower())
        self._analyze = TextAnalyzerBuilder(Tokenizer.raw()).filter(stemmer).build().analyze
        self._german = language == "de"
        self._stop_words = STOP_WORDS[language]
        # Accents are put back by rule, which gives one term whether they were typed or not.
        endings = by_language("ACCENTED_ENDINGS").get(language, "").split()
        self._accented = {plain(ending): ending for ending in endings}
        self._endings = tuple(self._accented)

    def __missing__(self, word: str) -> str:
        self[word] = term = ungrouped(word) or word if word[0].isdigit() else self._stem(word)
        return term

    def of_token(self, token: str) -> tuple[str, ...]:
        """The terms of what stands between two spaces: "l'article", "non-compete,"."""
        token = token.strip(_PUNCTUATION)
        if token.isascii() and token.isalpha():
            term = token if token in LABELS else self[token.lower()]
            return (term,) if term else ()
        token = token.lower() if token.isascii() else plain(token)
        found = [term for word in _words(token) if (term := self[word])]
        if "-" in token:
            found += [JOINED + self[a + b] for a, b in _HYPHENATED.findall(token) if self[a + b]]
        return tuple(found)

    def _stem(self, word: str) -> str:
        if self._german:
            word = without_umlauts(word)
        if word in self._stop_words:
            return ""
        if word.endswith(self._endings):
            ending = next(filter(word.endswith, self._endings))
            word = word.removesuffix(ending) + self._accented[ending]
        stem = self._analyze(word)[0]
        return stem if stem.isascii() else plain(stem)


@lru_cache(maxsize=50_000)
def term_count(token: str, language: Language) -> int:
    """How many positions of the index a token takes."""
    return len(Terms(language).of_token(token))
