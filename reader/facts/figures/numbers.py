"""The number that stands just before or after a unit, in digits or in words."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from reader.facts.context import LookBehind, text_before
from reader.facts.thresholds import LONGEST_NUMBER_IN_WORDS
from reader.language import Language, languages, merged, pattern, patterns
from reader.language.figures import YEARS
from reader.language.number_words import JOINERS, read_words
from reader.language.numbers import readings, ungrouped

LANGUAGES = languages()
_WIDEST_GAP = 3  # characters of white space between a number and its unit
GAP = rf"\s{{0,{_WIDEST_GAP}}}"


@dataclass(frozen=True)
class Number:
    value: Decimal
    start: int
    end: int
    in_words: bool = False
    bracketed: Decimal | None = None  # the second value of "thirty (30)"
    scale: int = 1  # the factor in `value` that a word like "million" stands for

    def scaled(self, factor: int) -> "Number":
        return replace(self, value=self.value * factor, scale=self.scale * factor)

    def with_scale_of(self, upper: "Number") -> "Number":
        """The lower end of a range, which is 1.2 billion in "1.2 to 1.5 billion".

        It borrows nothing in "900 to 1.5 billion", nor if it has a scale of its own.
        """
        borrows = self.scale == 1 and 0 < self.value * upper.scale < upper.value
        return self.scaled(upper.scale) if borrows else self


ReadBack = Callable[[str, int], Number | None]
"""A function that reads the number which ends at an offset of a text."""

_OPENING, _CLOSING = tuple("({["), tuple(")}]|Jjl")  # round brackets, and what OCR makes of them
_GROUPED = (  # 1'200.50, 1.200,50
    r"[1-9]\d{0,2}(?P<group>[',.\u00a0])\d{3}(?:(?P=group)\d{3}){0,4}(?:(?!(?P=group))[.,]\d+)?"
)
_IN_LAKHS = r"[1-9]\d{0,2}(?:,\d\d){1,3},\d{3}"  # 12,00,000
_SPACED = r"[1-9]\d{0,2}(?:[ \n\u00a0]\d{3}){1,4}(?:[.,]\d+)?"  # 1 200,50
_PLAIN = r"\d{1,15}(?:[.,]\d{1,9})?|\.\d{1,4}"
_DIGITS = rf"(?P<digits>{_GROUPED}|{_IN_LAKHS}|{_SPACED}|{_PLAIN})"
_UNSPACED_DIGITS = rf"(?P<digits>{_GROUPED}|{_IN_LAKHS}|{_PLAIN})"
_NO_CENTS = r"(?:[.,] ?[-–—]{1,2}(?!\w))?"  # 120.–

_DIGITS_AFTER = re.compile(rf"{_DIGITS}(?![.,']?\d){_NO_CENTS}")
_UNSPACED_DIGITS_AFTER = re.compile(rf"{_UNSPACED_DIGITS}(?![.,']?\d){_NO_CENTS}")
_DIGITS_BEFORE = LookBehind(rf"(?<![\w/])(?<!\d[.,':])(?<![^\s(]\.){_DIGITS}{_NO_CENTS}", reach=32)
_FRACTION = LookBehind(r"(?<![\w/.,])(?:(\d{1,3})[ -]?)??(?:([1-7])[/⁄]([2-8])|([½¼¾]))", reach=7)
_FRACTION_SIGNS = {"½": Decimal("0.5"), "¼": Decimal("0.25"), "¾": Decimal("0.75")}
_FRACTION_PLACES = 4

# A scale is a word like "million". The name of its group holds the power of ten.
_SCALE = "|".join(f"(?P<e{power}>{words})" for power, words in patterns("SCALES").items())
_SCALE_BEFORE = LookBehind(rf"(?<=\d){GAP}(?:{_SCALE})", reach=16, any_case=True)
_SCALE_LETTERS = merged("SCALE_LETTERS")
_SCALE_AFTER = re.compile(rf"(?i){GAP}(?:{_SCALE})(?!\w)|(?P<letter>{'|'.join(_SCALE_LETTERS)})\b")
_LAST_SCALE = LookBehind(_SCALE, reach=16, any_case=True)
_MILLION = 10**6
# Alone, these count nothing. The French "mille" does.
_MILLIONS = [words for power, words in patterns("SCALES").items() if 10**power >= _MILLION]
_BARE_SCALE = re.compile("|".join([pattern("UNCOUNTED_SCALES"), *_MILLIONS]), re.IGNORECASE)

_WORD = re.compile(r"[^\W\d_]+")
_INNER_WORD = re.compile(rf"{pattern('INSIDE_NUMBERS')}|{_SCALE}")
_ELIDED = LookBehind(r"[^\W\d_]+'", reach=12)  # "trent'anni"
_ARTICLE_FOR_ONE = LookBehind(rf"(?<!\S){pattern('ARTICLE_FOR_ONE')}\s", reach=4, any_case=True)


def number_before(text: str, end: int, languages: Sequence[Language]) -> Number | None:
    """The number that ends exactly at `end`: in digits, or in the words of these languages."""
    if doubled := _doubled_before(text, end, languages):
        return doubled
    if scale := _SCALE_BEFORE.before(text, end):
        number = _digits_before(text, scale.start(), scaled=True)
        return number and replace(number.scaled(_factor(scale)), end=end)
    return _digits_before(text, end) or _words_before(text, end, languages)


def digits_after(text: str, start: int, *, spaced: bool = True) -> Number | None:
    """The number that starts exactly at `start`. With `spaced`, spaces may group its digits."""
    match = (_DIGITS_AFTER if spaced else _UNSPACED_DIGITS_AFTER).match(text, start)
    if not match:
        return None
    if scale := _SCALE_AFTER.match(text, match.end()):
        value = _read_digits(match["digits"], scaled=True)
        return Number(value, start, scale.end()).scaled(_factor(scale))
    return Number(_read_digits(match["digits"]), start, match.end())


def word_after(text: str, start: int, language: Language) -> Number | None:
    """The number that the one word at `start` spells."""
    match = _WORD.match(text, start)
    value = match and read_words(match[0].lower(), language)
    return Number(value, start, match.end(), in_words=True) if match and value else None


def skip_back(text: str, end: int) -> int:
    """The offset before the few spaces that end at `end`."""
    before = text_before(text, end, _WIDEST_GAP)
    return end - len(before) + len(before.rstrip())


def may_be_year(text: str, number: Number) -> bool:
    """Whether the number is written as a year is: in bare digits, and of our time."""
    return text[number.start : number.end].isdigit() and int(number.value) in YEARS


def bracketed_before(text: str, end: int, read: ReadBack) -> Number | None:
    """The number that ends in a bracket, with the one that it repeats: "thirty (30)", "(30)"."""
    inner = read(text, end - 1) if text.endswith(_CLOSING, 0, end) else None
    if not inner or not text.endswith(_OPENING, 0, inner.start):
        return None
    bracket = inner.start - 1
    outer = read(text, skip_back(text, bracket))
    if not outer or outer.in_words == inner.in_words:
        return Number(inner.value, bracket, end)
    return Number(outer.value, outer.start, end, bracketed=inner.value)


def _doubled_before(text: str, end: int, languages: Sequence[Language]) -> Number | None:
    def read(text: str, end: int) -> Number | None:
        return _digits_before(text, end) or _words_before(text, end, languages)

    return bracketed_before(text, end, read)


def _digits_before(text: str, end: int, *, scaled: bool = False) -> Number | None:
    if fraction := _FRACTION.before(text, end):
        return Number(_read_fraction(fraction), fraction.start(), end)
    match = _DIGITS_BEFORE.before(text, end)
    return match and Number(_read_digits(match["digits"], scaled=scaled), match.start(), end)


def _read_fraction(fraction: re.Match[str]) -> Decimal:
    """The value of "1 1/2" or "1½"."""
    whole, over, under, sign = fraction.groups()
    if sign:
        return int(whole or 0) + _FRACTION_SIGNS[sign]
    return int(whole or 0) + round(Decimal(over) / Decimal(under), _FRACTION_PLACES)


def _read_digits(digits: str, *, scaled: bool = False) -> Decimal:
    """The value of the digits. Where `scaled`, as in "1.125 million", a point marks decimals."""
    with_point = readings(digits)[0] if scaled and "," not in digits else None
    return Decimal(with_point or ungrouped(digits) or digits.replace(",", "."))


def _factor(scale: re.Match[str]) -> int:
    """What a match of a scale multiplies its number by."""
    group = scale.lastgroup or ""
    if group == "letter":
        return int(10 ** _SCALE_LETTERS[scale[group].lower()])
    return int(10 ** int(group.removeprefix("e")))


def _words_before(text: str, end: int, languages: Sequence[Language]) -> Number | None:
    if elided := _ELIDED.before(text, end):
        values = (read_words(elided[0].lower(), language) for language in languages)
        value = next(filter(None, values), None)
        return Number(value, elided.start(), end, in_words=True) if value else None
    words = list(_WORD.finditer(text, max(0, end - LONGEST_NUMBER_IN_WORDS), end))
    numbers = [one for language in languages for one in _spelled(text, words, end, language)]
    if not numbers:
        return None
    longest = min(numbers, key=lambda one: one.start)  # "vingt-six" is not the English "six"
    if _BARE_SCALE.fullmatch(text, longest.start, end):
        return _counted_by_article(text, longest)
    # Thousands in words are lent to no other number: "de cinquante à cent mille francs".
    scale = _LAST_SCALE.before(text, end)
    factor = _factor(scale) if scale else 1
    return replace(longest, scale=factor) if factor >= _MILLION else longest


def _spelled(
    text: str, words: Sequence[re.Match[str]], end: int, language: Language
) -> Iterator[Number]:
    """The numbers that the last of these words spell: the last one, the last two, and so on."""
    start = end
    for word in reversed(words):
        spelling = word[0].lower()
        parted = text[word.end() : start].strip(" \t\n\u00a0-")
        if parted or not _may_be_in_number(spelling, language):
            return
        start = word.start()
        if spelling in JOINERS:
            continue
        value = read_words(" ".join(_WORD.findall(text[start:end].lower())), language)
        if value is not None:
            yield Number(value, start, end, in_words=True)


def _may_be_in_number(word: str, language: Language) -> bool:
    if word in JOINERS or _INNER_WORD.fullmatch(word):
        return True
    return read_words(word, language) is not None


def _counted_by_article(text: str, scale: Number) -> Number | None:
    """The number in "a million". "[***] million" and "des millions" have none."""
    article = _ARTICLE_FOR_ONE.before(text, scale.start)
    return article and replace(scale, start=article.start())
