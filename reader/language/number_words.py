"""Numbers that are written out: "quatre-vingt-dix", "zweieinhalb", "two and a half"."""

import re
from decimal import Decimal
from functools import cache, lru_cache

from reader.language import Language, by_language, pattern, words
from reader.language.folding import fold

ORDINALS = {
    word: n
    for counts in by_language("ORDINALS").values()
    for count in counts
    for n, word in enumerate(count.split(), 1)
}
JOINERS = {*words("AND"), *words("POINT"), "a"}

_HALVES = words("HALF")
_HALF = re.compile(rf"(?:(.+) {pattern('AND')} )?(?:(?:a|one|une?|ein\w*) )?(\w+)(?: an?| of one)?")


@lru_cache(maxsize=20_000)
def read_words(phrase: str, language: Language) -> Decimal | None:
    """The number that a phrase spells. Its words have single spaces, in place of hyphens too."""
    phrase = fold(phrase)
    if (half := _HALF.fullmatch(phrase)) and half[2] in _HALVES:
        whole = read_words(half[1], language) if half[1] else Decimal(0)
        return None if whole is None else whole + Decimal("0.5")
    first, _, decimals = phrase.partition(f" {by_language('POINT')[language]} ")
    values = [_value(part, language) for part in (first, *decimals.split())]
    if None in values or (decimals and not all(isinstance(value, int) for value in values)):
        return None
    return Decimal(f"{values[0]}.{''.join(map(str, values[1:]))}" if decimals else str(values[0]))


@cache
def _pieces(language: Language) -> re.Pattern[str]:
    longest_first = "|".join(sorted(by_language("NUMBERS")[language], key=len, reverse=True))
    return re.compile(rf"(?:(?<=.) ?(?:{by_language('AND')[language]} ?)?)??({longest_first})")


def _value(phrase: str, language: Language) -> float | None:
    """The whole number that a phrase spells, if its pieces come in an order that is a number."""
    total = group = at = 0  # `group` is what has come since the last thousand or million
    scale = 10**12  # that last one: only a smaller may follow
    room = 100  # what is added must be less: after "twenty" only units, after "five" nothing
    while at < len(phrase):
        if not (piece := _pieces(language).match(phrase, at)):
            return None
        value = by_language("NUMBERS")[language][piece[1]]
        if 1000 <= value < scale:
            total, group, room, scale = total + (group or 1) * value, 0, 100, value
        elif value == 100 and group < 100:
            group, room = (group or 1) * 100, 100
        elif value < room and (value or piece[0] == phrase):
            is_tens = value >= 20 and value % 10 == 0
            group, room = group + value, 10 if is_tens else 0
        else:
            return None
        at = piece.end()
    return total + group if phrase else None
