"""Small words: those that tell a text's language, carry its sentences, or end none."""

import re
from collections import Counter
from collections.abc import Sequence

from reader.language import Language, by_language, pattern, words
from reader.language.dates import SHORT_MONTHS

LANGUAGE_NAMES: dict[Language, str] = by_language("NAME")
STOP_WORDS = {code: frozenset(text.split()) for code, text in by_language("STOP_WORDS").items()}
FRAMING = frozenset(words("FRAMING"))
ABBREVIATIONS = "|".join([pattern("ABBREVIATIONS"), *SHORT_MONTHS])
TRUTHS = {  # each language lists a word for yes, then one for no, and so on
    word: place % 2 == 0
    for listed in by_language("TRUTHS").values()
    for place, word in enumerate(listed.split())
}
SAMPLE_PAGES, SAMPLE_CHARACTERS = 24, 1500  # from which a language is detected
CHARACTERS_PER_COMMON_WORD = 150  # at most, in a text that is in one of the languages

_COMMON = {code: text.split() for code, text in by_language("COMMON").items()}
_WORD = re.compile(r"[^\W\d_]+")


def detect_language(pages: Sequence[str]) -> Language:
    """The language whose commonest words come most often in a sample of the pages."""
    written = [page for page in pages if page]
    sample = written[:: len(written) // SAMPLE_PAGES + 1]
    scores = _scores(" ".join(page[:SAMPLE_CHARACTERS] for page in sample))
    return max(scores, key=lambda language: scores[language])


def has_common_words(text: str) -> bool:
    """Whether the text reads as one of the languages, which a garbled one does not."""
    return max(_scores(text).values()) > len(text) / CHARACTERS_PER_COMMON_WORD


def read_truth(word: str) -> bool | None:
    """What a folded word such as "oui" or "0" means; None if it is no word for yes or no."""
    return {"1": True, "0": False, **TRUTHS}.get(word)


def _scores(text: str) -> dict[Language, int]:
    """How often the text has one of each language's commonest words."""
    found = Counter(_WORD.findall(text.lower()))
    return {code: sum(found[word] for word in common) for code, common in _COMMON.items()}
