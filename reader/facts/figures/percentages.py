"""Percentages: a number before "%" or before a word for it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from reader.facts.context import text_before
from reader.facts.figures.figure import Figure
from reader.facts.figures.numbers import GAP, LANGUAGES, Number, number_before, skip_back
from reader.facts.figures.ranges import with_companions
from reader.language import Language, by_language, pattern

# "%20" and "%s" are escapes.
_PERCENT = re.compile(
    rf"(?i)%(?:(?={pattern('AFTER_PERCENT')}\b)|(?![a-z\d]{{1,2}}\b))|\b{pattern('PERCENT')}(?!\w)"
)
_THREE_DECIMALS = re.compile(r"\d{1,2}[.,]\d{3}")
_SPACE_BEFORE_HUNDREDS = re.compile(rf"[ \n](?=[1-9]\d\d(?:[.,]\d+)?{GAP}\Z)")
_MINUS_SIGNS = (" -", "(-", "\t-")


def find_percentages(text: str, language: Language) -> Iterator[Figure]:
    """The percentages in a text."""
    for percent in _PERCENT.finditer(text):
        if number := _number_before(percent, language):
            number = _signed(text, _without_thousands(text, number))
            figure = Figure("percentage", number.start, percent.end(), number.value, "%")
            yield from with_companions(text, figure, number, language)


def _number_before(percent: re.Match[str], language: Language) -> Number | None:
    text = percent.string
    end = skip_back(text, percent.start())
    if text_before(text, end) == "-":  # "a 5-percent stake"
        end -= 1
    if percent[0] != "%":
        return number_before(text, end, LANGUAGES)
    if language in by_language("PERCENT_WITHOUT_SPACE") and "\n" in text[end : percent.start()]:
        return None
    return number_before(text, end, (language,))


def _without_thousands(text: str, number: Number) -> Number:
    """The number read as a rate: "4.125%" has decimals, and "12 100%" is two cells of a table."""
    written = text[number.start : number.end]
    if space := _SPACE_BEFORE_HUNDREDS.search(written):
        value = Decimal(written[space.end() :].replace(",", "."))
        return replace(number, start=number.start + space.end(), value=value)
    if _THREE_DECIMALS.fullmatch(written):
        return replace(number, value=Decimal(written.replace(",", ".")))
    return number


def _signed(text: str, number: Number) -> Number:
    """The number, negated after a minus and in the brackets of accounts: "(3.2)%"."""
    if text[number.start] == "(" and number.bracketed is None and text[number.start + 1].isdigit():
        return replace(number, value=-number.value)
    if not number.in_words and _follows_a_minus(text, number.start):
        return replace(number, value=-number.value, start=number.start - 1)
    return number


def _follows_a_minus(text: str, start: int) -> bool:
    """Whether a hyphen before `start` is a sign. In "5% -10%" it makes a range."""
    if not text.endswith(_MINUS_SIGNS, 0, start):
        return False
    last = text_before(text, start - 1, len("5% ")).rstrip()[-1:]
    return last != "%" and not last.isdigit()
