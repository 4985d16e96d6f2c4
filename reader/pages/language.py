"""Which of the four languages a document is in, told from its commonest words."""

import re
from collections import Counter
from collections.abc import Sequence

from reader.pages.document import Language

SAMPLE_PAGES, SAMPLE_CHARACTERS = 24, 1500

_COMMON: dict[Language, str] = {
    "en": "the of and to is that for with by or shall be this are any from which not",
    "fr": "le les des du et est une que pour dans par au aux sur ou ne pas ce de la à être",
    "de": "der die das und ist den dem des von mit für nicht ein eine zu im auf oder wird werden",
    "it": "il lo gli di del della dei delle che è per con non una nel alla sono e la le al",
}
_WORD = re.compile(r"[^\W\d_]+")


def detect_language(pages: Sequence[str]) -> Language:
    """English where nothing tells."""
    written = [page for page in pages if page]
    sample = written[:: len(written) // SAMPLE_PAGES + 1]
    scores = _scores(" ".join(page[:SAMPLE_CHARACTERS] for page in sample))
    return max(scores, key=lambda language: scores[language])


def has_common_words(text: str) -> bool:
    return max(_scores(text).values()) > len(text) / 150


def _scores(text: str) -> dict[Language, int]:
    words = Counter(_WORD.findall(text.lower()))
    return {
        language: sum(words[word] for word in common.split())
        for language, common in _COMMON.items()
    }
