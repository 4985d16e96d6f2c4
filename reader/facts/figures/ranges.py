"""Numbers that share one unit: "3 to 6 months", "2, 5 or 10 days", "thirty (60) days"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from reader.facts.context import LookBehind, text_before
from reader.facts.figures.figure import Figure, is_label
from reader.facts.figures.numbers import Number, digits_after, number_before
from reader.language import Language, pattern
from reader.language.currencies import CURRENCY

_AND = LookBehind(rf"\s{{1,2}}{pattern('AND')}\s{{1,2}}", reach=16, any_case=True)
_TO_OR = LookBehind(
    rf"\s?[-–]\s?|\s{{1,2}}(?:{pattern('RANGE_TO')}|{pattern('OR')})\s{{1,2}}"
    rf"|,\s{pattern('AT_MOST')}\s",
    reach=16,
    any_case=True,
)
_COMMA = LookBehind(r",\s", reach=2)
_BETWEEN = LookBehind(rf"\b{pattern('BETWEEN')}\s{{1,2}}", reach=12, any_case=True)
_TO_UPPER_END = re.compile(
    rf"\s?(?:{pattern('RANGE_TO')}|(?P<and>{pattern('AND')})|[-–])\s?"
    rf"(?P<currency>{CURRENCY}\s?)?"
)
_LISTS = re.compile(rf"\s*(?:,|{pattern('OR')})\s*")


def with_companions(
    text: str, figure: Figure, number: Number, language: Language
) -> Iterator[Figure]:
    """The figure made from `number`, the others of its range, and digits that belie its words."""
    for lower in reversed(list(_lower_numbers(text, number, language))):
        yield replace(figure, start=lower.start, value=lower.value)
    yield figure
    if number.bracketed not in (None, number.value):
        yield replace(figure, value=number.bracketed)


def upper_end(text: str, lower: Figure) -> Number | None:
    """The number that ends a range which an amount opens: "CHF 1,2 à 1,5 million"."""
    joint = _TO_UPPER_END.match(text, lower.end)
    if not joint:
        return None
    if joint["and"] and not (joint["currency"] or _BETWEEN.before(text, lower.start)):
        return None  # "$5 and 10 million shares"
    return digits_after(text, joint.end())


def _lower_numbers(text: str, number: Number, language: Language) -> Iterator[Number]:
    """The numbers before this one that share its unit and its scale, from the right."""
    conjunction = _AND.before(text, number.start)
    joint = conjunction or _TO_OR.before(text, number.start)
    while joint and (lower := number_before(text, joint.start(), (language,))):
        if lower.value >= number.value or _is_a_name(text, lower, joint[0]):
            return
        if conjunction and not _BETWEEN.before(text, lower.start):
            return  # "and" joins a range only after "between"
        lower = lower.with_scale_of(number)
        yield lower
        if not _LISTS.fullmatch(joint[0]):
            return
        number, joint = lower, _COMMA.before(text, lower.start)


def _is_a_name(text: str, number: Number, joint: str) -> bool:
    """Whether the number names something: a list's item ("1 - 30 days"), "A-1" or "Article 3"."""
    before = text_before(text, number.start)
    numbers_an_item = before == "\n" and joint in (" - ", " – ")
    return numbers_an_item or before == "-" or is_label(text, number.start)
