"""Small words: those that tell a text's language, carry its sentences, or end none."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import repeat

from reader.language import Language, by_language, pattern, words
from reader.language.dates import SHORT_MONTHS

LANGUAGE_NAMES: dict[Language, str] = by_language("NAME")
STOP_WORDS = {code: frozenset(own.split()) for code, own in by_language("STOP_WORDS").items()}
FRAMING = frozenset(words("FRAMING"))
ABBREVIATIONS = "|".join([pattern("ABBREVIATIONS"), *SHORT_MONTHS])
SAMPLE_PAGES, SAMPLE_CHARACTERS = 24, 1500

_COMMON = {code: own.split() for code, own in by_language("COMMON").items()}
_WORD = re.compile(r"[^\W\d_]+")


def detect_language(pages: Sequence[str]) -> Language:
    written = [page for page in pages if page]
    sample = written[:: len(written) // SAMPLE_PAGES + 1]
    scores = _scores(" ".join(page[:SAMPLE_CHARACTERS] for page in sample))
    return max(scores, key=lambda language: scores[language])


def has_common_words(text: str) -> bool:
    return max(_scores(text).values()) > len(text) / 150


def read_truth(word: str) -> bool | None:
    """`word` is folded."""
    spelt = ("1 0", *by_language("TRUTHS").values())
    return next((own.split().index(word) % 2 == 0 for own in spelt if word in own.split()), None)


def _scores(text: str) -> dict[Language, int]:
    found = Counter(_WORD.findall(text.lower()))
    return {code: sum(map(found.get, own, repeat(0))) for code, own in _COMMON.items()}
