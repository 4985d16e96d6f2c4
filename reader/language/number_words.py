"""Numbers that are written out: "quatre-vingt-dix", "zweieinhalb", "two and a half"."""

import re
from decimal import Decimal
from functools import cache, lru_cache
from math import inf

from reader.language import Language, by_language, pattern, words
from reader.language.folding import fold

ORDINALS = {
    word: rank
    for series in by_language("ORDINALS").values()
    for listed in series
    for rank, word in enumerate(listed.split(), 1)
}
JOINERS = {*words("AND"), *words("POINT"), *words("ARTICLE_FOR_ONE")}

_TEN, _HUNDRED, _THOUSAND = 10, 100, 1000
_HALVES = words("HALF")
_WITH_HALF = re.compile(
    rf"(?:(?P<whole>.+) {pattern('AND')} )?(?:{pattern('BEFORE_HALF')} )?"
    rf"(?P<half>\w+)(?: {pattern('AFTER_HALF')})?"
)


@lru_cache(maxsize=20_000)
def read_words(phrase: str, language: Language) -> Decimal | None:
    """The number that a phrase spells. Its words have single spaces, in place of hyphens too."""
    phrase = fold(phrase)
    parts = _WITH_HALF.fullmatch(phrase)
    if not parts or parts["half"] not in _HALVES:
        return _with_decimals(phrase, language)
    whole = read_words(parts["whole"], language) if parts["whole"] else Decimal(0)
    return None if whole is None else whole + Decimal("0.5")


def _with_decimals(phrase: str, language: Language) -> Decimal | None:
    """The number in "three" or in "three point one four"."""
    before, _, after = phrase.partition(f" {by_language('POINT')[language]} ")
    whole = _sum_of_pieces(before, language)
    if not after:
        return None if whole is None else Decimal(str(whole))
    decimals = [_sum_of_pieces(word, language) for word in after.split()]
    if not all(isinstance(value, int) for value in (whole, *decimals)):
        return None
    return Decimal(f"{whole}.{''.join(map(str, decimals))}")


def _sum_of_pieces(phrase: str, language: Language) -> float | None:
    """The number that a phrase spells, if its pieces come in an order that is a number."""
    values = _piece_values(phrase, language)
    if not values or (0 in values and len(values) > 1):
        return None
    total: float = 0
    group: float = 0  # what has come since the last thousand or million
    last_scale = inf  # only a smaller one may follow
    room = _HUNDRED  # what is added must be less: after "twenty" only units, after "five" nothing
    for value in values:
        if _THOUSAND <= value < last_scale:
            total += (group or 1) * value
            group, room, last_scale = 0, _HUNDRED, value
        elif value == _HUNDRED and group < _HUNDRED:
            group, room = (group or 1) * _HUNDRED, _HUNDRED
        elif value < room:
            group += value
            takes_units = value > _TEN and value % _TEN == 0
            room = _TEN if takes_units else 0
        else:
            return None
    return total + group


def _piece_values(phrase: str, language: Language) -> list[float]:
    """The value of each piece of "einhundertzwei" or "twenty one"; none if a piece is no number."""
    values, at = [], 0
    while at < len(phrase):
        if not (piece := _piece_pattern(language).match(phrase, at)):
            return []
        values.append(by_language("NUMBERS")[language][piece[1]])
        at = piece.end()
    return values


@cache
def _piece_pattern(language: Language) -> re.Pattern[str]:
    """The pattern of one piece, with any space and "and" that join it to the piece before."""
    longest_first = "|".join(sorted(by_language("NUMBERS")[language], key=len, reverse=True))
    return re.compile(rf"(?:(?<=.) ?(?:{by_language('AND')[language]} ?)?)??({longest_first})")
