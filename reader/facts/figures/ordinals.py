"""The ordinal before a unit of time: "the 77th month", "le dixième jour", "am 3. Werktag"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from reader.facts.context import LookBehind, text_before
from reader.facts.figures.figure import is_label
from reader.facts.figures.numbers import Number, bracketed_before, number_before
from reader.facts.thresholds import LONGEST_NUMBER_IN_WORDS
from reader.language import Language, by_language
from reader.language.folding import fold

_IN_DIGITS = {
    language: LookBehind(rf"(?<![\w.,'/-])(\d{{1,3}})(?:{ending})", reach=8, any_case=True)
    for language, ending in by_language("ORDINAL_MARKS").items()
}
# A dot also ends a sentence, so an article must come first: "am 3. Tag".
_BEFORE_A_DOT = {
    language: LookBehind(rf"\b(?:{words})\s{{1,2}}", reach=10, any_case=True)
    for language, words in by_language("BEFORE_DOTTED_ORDINAL").items()
}
_ENDINGS = {
    language: [(re.compile(f"(?:{ending})$"), stems.split("|")) for ending, stems in table.items()]
    for language, table in by_language("ORDINAL_ENDINGS").items()
}
_LAST_WORD = LookBehind(r"[^\W\d_]+", reach=40)


def ordinal_before(text: str, end: int, language: Language) -> Number | None:
    """The ordinal that ends exactly at `end`: in digits, in words, or "sixty-third (63rd)"."""

    def read(text: str, end: int) -> Number | None:
        return _in_digits(text, end, language) or _in_words(text, end, language)

    return read(text, end) or bracketed_before(text, end, read)


def _in_digits(text: str, end: int, language: Language) -> Number | None:
    match = _IN_DIGITS[language].before(text, end) if language in _IN_DIGITS else None
    if not match or is_label(text, match.start()):
        return None
    if match[0].endswith(".") and not _BEFORE_A_DOT[language].before(text, match.start()):
        return None
    return Number(Decimal(match[1]), match.start(), end)


def _in_words(text: str, end: int, language: Language) -> Number | None:
    """Only the last word of an ordinal differs from the count's, so the count is read instead."""
    if not (word := _LAST_WORD.before(text, end)):
        return None
    before = text_before(text, word.start(), LONGEST_NUMBER_IN_WORDS)
    for count in _as_counts(fold(word[0]), language):
        if number := number_before(before + count, len(before + count), (language,)):
            return replace(number, start=word.start() - len(before) + number.start, end=end)
    return None


def _as_counts(word: str, language: Language) -> Iterator[str]:
    """The words for a count that this word may be the ordinal of."""
    for ending, stems in _ENDINGS.get(language, ()):
        if found := ending.search(word):
            yield from (word[: found.start()] + stem for stem in stems)
