"""The number that stands just before or after a unit, in digits or in words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from reader.language import Language, languages, patterns
from reader.language.number_words import JOINERS, read_words
from reader.language.numbers import readings, ungrouped

LANGUAGES = languages()
GAP = r"\s{0,3}"
_REACH = 140  # characters: the longest number in words


@dataclass(frozen=True)
class Number:
    value: Decimal
    start: int
    end: int
    in_words: bool = False
    also: Decimal | None = None  # the second value of "thirty (30)"


_DIGITS = (
    r"(?:[1-9]\d{0,2}(?P<group>[',.\u00a0])\d{3}(?:(?P=group)\d{3}){0,4}(?:(?!(?P=group))[.,]\d+)?"
    r"|[1-9]\d{0,2}(?:,\d\d){1,3},\d{3}"
    r"SPACED|\d{1,15}(?:[.,]\d{1,9})?|\.\d{1,4})"
)
_SPACED = r"|[1-9]\d{0,2}(?:[ \n\u00a0]\d{3}){1,4}(?:[.,]\d+)?"
_NO_CENTS = r"(?:[.,] ?[-–—]{1,2}(?!\w))?"
_DIGITS_AFTER = {
    spaced: re.compile(
        rf"(?P<digits>{_DIGITS.replace('SPACED', _SPACED * spaced)})(?![.,']?\d){_NO_CENTS}"
    )
    for spaced in (False, True)
}
_DIGITS_BEFORE = re.compile(
    rf"(?<![\w/])(?<!\d[.,':])(?<![^\s(]\.)(?P<digits>{_DIGITS.replace('SPACED', _SPACED)})"
    rf"{_NO_CENTS}\Z"
)
_FRACTION = re.compile(r"(?<![\w/.,])(?:(\d{1,3})[ -]?)??(?:([1-7])[/⁄]([2-8])|([½¼¾]))\Z")
_SIGNS = {"½": Decimal("0.5"), "¼": Decimal("0.25"), "¾": Decimal("0.75")}

_SCALE = "|".join(f"(?P<e{power}>{words})" for power, words in patterns("SCALES").items())
_SCALE_BEFORE = re.compile(rf"(?i)(?<=\d){GAP}(?:{_SCALE})\Z")
_SCALE_AFTER = re.compile(rf"(?i){GAP}(?:{_SCALE})(?!\w)|(?P<letter>k|mm?|b)\b")
_LETTERS = {"k": 3, "m": 6, "mm": 6, "b": 9}

_WORD = re.compile(r"[^\W\d_]+")
_BARE_SCALE = re.compile(
    "|".join(["(?i)hundreds?|thousands?", *(s for n, s in patterns("SCALES").items() if n > 3)])
)
_ELIDED = re.compile(r"[^\W\d_]+'\Z")


def number_before(text: str, end: int, languages: Sequence[Language]) -> Number | None:
    """The number that ends exactly at `end`."""
    if text[end - 1 : end] == ")":
        return _doubled(text, end, languages)
    if scale := _SCALE_BEFORE.search(text, max(0, end - 16), end):
        number = _digits_before(text, scale.start(), scaled=True)
        return number and replace(number, value=number.value * _factor(scale), end=end)
    return _digits_before(text, end) or _words_before(text, end, languages)


def digits_after(text: str, start: int, *, spaced: bool = True) -> Number | None:
    """The number that starts exactly at `start`. With `spaced`, spaces may group its digits."""
    match = _DIGITS_AFTER[spaced].match(text, start)
    if not match:
        return None
    if scale := _SCALE_AFTER.match(text, match.end()):
        return Number(_read_digits(match["digits"], True) * _factor(scale), start, scale.end())
    return Number(_read_digits(match["digits"]), start, match.end())


def word_after(text: str, start: int, language: Language) -> Number | None:
    match = _WORD.match(text, start)
    value = match and read_words(match[0].lower(), language)
    return Number(value, start, match.end(), in_words=True) if match and value else None


def _doubled(text: str, end: int, languages: Sequence[Language]) -> Number | None:
    """As in "thirty (30)" or "30 (trente)"."""
    inner = _digits_before(text, end - 1) or _words_before(text, end - 1, languages)
    if not inner or text[inner.start - 1 : inner.start] != "(":
        return None
    at = skip_back(text, inner.start - 1)
    outer = _digits_before(text, at) if inner.in_words else _words_before(text, at, languages)
    if not outer:
        return Number(inner.value, inner.start - 1, end)
    return Number(outer.value, outer.start, end, also=inner.value)


def skip_back(text: str, end: int) -> int:
    """The offset before the few spaces that end at `end`."""
    before = text[max(0, end - 3) : end]
    return end - len(before) + len(before.rstrip())


def _digits_before(text: str, end: int, scaled: bool = False) -> Number | None:
    if fraction := _FRACTION.search(text, max(0, end - 7), end):
        whole, over, under, sign = fraction.groups()
        part = _SIGNS[sign] if sign else round(Decimal(over) / Decimal(under), 4)
        return Number(int(whole or 0) + part, fraction.start(), end)
    match = _DIGITS_BEFORE.search(text, max(0, end - 32), end)
    return match and Number(_read_digits(match["digits"], scaled), match.start(), end)


def _read_digits(digits: str, scaled: bool = False) -> Decimal:
    """Where it is `scaled`, as in "1.125 million", a point marks decimals."""
    point = readings(digits)[0] if scaled and "," not in digits else None
    return Decimal(point or ungrouped(digits) or digits.replace(",", "."))


def _factor(scale: re.Match[str]) -> int:
    name = scale.lastgroup or ""
    return int(10 ** (_LETTERS[scale[name].lower()] if name == "letter" else int(name[1:])))


def _words_before(text: str, end: int, languages: Sequence[Language]) -> Number | None:
    floor = max(0, end - _REACH)
    if "it" in languages and (elided := _ELIDED.search(text, max(0, end - 12), end)):
        value = read_words(elided[0].lower(), "it")
        return Number(value, elided.start(), end, in_words=True) if value else None
    words = list(_WORD.finditer(text, floor, end))
    found = None
    for language in languages:
        edge = end
        for word in reversed(words):
            spelt = word[0].lower()
            if text[word.end() : edge].strip(" \t\n\u00a0-") or not _may_count(spelt, language):
                break
            edge = word.start()
            phrase = " ".join(_WORD.findall(text[edge:end].lower()))
            value = None if spelt in JOINERS else read_words(phrase, language)
            # The longest reading wins: "vingt-six" is not the English "six".
            if value is not None and (not found or edge < found.start):
                found = Number(value, edge, end, in_words=True)
    if found and _BARE_SCALE.fullmatch(text, found.start, end):  # "[***] million", "des millions"
        counted = text[max(0, found.start - 3) : found.start].lower().split()[-1:] == ["a"]
        return replace(found, start=found.start - 2) if counted else None
    return found


def _may_count(word: str, language: Language) -> bool:
    inner = word in JOINERS or word in ("of", "an", "vingts") or re.fullmatch(_SCALE, word)
    return bool(inner) or read_words(word, language) is not None
