"""Sums of money and percentages."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from reader.facts.durations import with_companions
from reader.facts.figure import Figure, is_label
from reader.facts.numbers import (
    GAP,
    LANGUAGES,
    Number,
    digits_after,
    number_before,
    skip_back,
    word_after,
)
from reader.language import Language, pattern
from reader.language.currencies import CODES, NAMES, SIGNS

_PREFIXES = {"k": 3, "K": 3, "T": 3, "M": 6, "Md": 9, "Mds": 9}  # "350 k€", "TEUR 20", "3 MCHF"
_CURRENCY = re.compile(
    r"(?:(?<![^\W\d])(?P<prefix>[kKTM]|Mds?)(?=€|EUR|CHF|USD|(?<![T])\$)|(?<![^\W\d])|(?=[$€£]))"
    rf"(?:(?P<code>{CODES}|chf|eur|usd)(?![^\W\d])(?:\s?\$)?|"
    + "|".join(f"(?P<sign{code}>{sign})" for code, sign in SIGNS.items())
    + "|(?i:"
    + "|".join(f"(?P<name{code}>{name})" for code, name in NAMES.items())
    + r")\b)"
)
_OPENING = re.compile(r"\.?\s{0,12}(?P<minus>-(?=\d))?(?P<bracket>\(\s?)?")
_OF = re.compile(r"(?i)(?<=[a-z.])\s(?:d'|de\s|di\s|of\s)\Z")
_SCALE_END = re.compile(r"(?i)(?:ll?i[oa]\w{1,3}|(?:mio|ml[nd])\.?)\Z")
_PARAGRAPH = re.compile(r"\.?[^\S\n]*\n\s*\(?\d+(?:\.\d+)*[.)]?\s+[A-ZÀ-Þ]")
_UPPER_END = re.compile(r"\s?(?:to|and|[-–])\s?[$€£]?(\d{1,3}(?:\.\d+)?)\s([mb])illion")
_SHELL = re.compile(r"\$\d(?![\d.,])\s?[=}\]]")
_LEADING_NAMES = ("euro", "franchi", "franken")  # "euro 24.000,00"
_CENTS = re.compile(r"(?i)\sand\s(no|xx|\d\d)/100(?:ths)?\Z")

_PERCENT = re.compile(rf"(?i)%(?![a-z\d]{{1,2}}\b(?<!of))|\b{pattern('PERCENT')}(?!\w)")
_RATE = re.compile(r"(?<![\d.,])\d{1,2}[.,]\d{3}\Z")
_PLAIN_SPACE = re.compile(rf"[ \n](?=[1-9]\d\d(?:[.,]\d+)?{GAP}\Z)")


def find_amounts(text: str, language: Language) -> Iterator[Figure]:
    taken = 0  # a number belongs to one currency sign
    for mark in _CURRENCY.finditer(text):
        code = (mark["code"] or (mark.lastgroup or "")[-3:]).upper()
        before, after = _sum_before(mark, language), _sum_after(mark, language)
        if mark["prefix"]:
            factor = 10 ** _PREFIXES[mark["prefix"]]
            before, after = (n and replace(n, value=n.value * factor) for n in (before, after))
        if before and before.start < taken:
            before = None
        if before and not (after and _opens(mark, before, after)):
            figure = Figure("amount", before.start, mark.end(), before.value, code)
            yield from with_companions(text, figure, before, language)
            taken = mark.end()
        elif after:
            value = after.value * _shared_scale(text, after)
            yield Figure("amount", mark.start(), after.end, value, code)
            taken = after.end


def _shared_scale(text: str, number: Number) -> int:
    """In "$1.2 to $1.5 billion" both are billions; in "$900 to $1.5 billion", who knows."""
    high = _UPPER_END.match(text, number.end) if text[number.end - 1].isdigit() else None
    if high and 0 < number.value < Decimal(high[1]):
        return 10**6 if high[2] == "m" else 10**9
    return 1


def find_percentages(text: str, language: Language) -> Iterator[Figure]:
    for mark in _PERCENT.finditer(text):
        end = skip_back(text, mark.start())
        end -= text[end - 1 : end] == "-"
        number = number_before(text, end, (language,) if mark[0] == "%" else LANGUAGES)
        if not number or (mark[0] == "%" and "\n" in text[end : mark.start()] and language == "en"):
            continue
        number = _as_rate(text, number)
        figure = Figure("percentage", number.start, mark.end(), number.value, "%")
        yield from with_companions(text, figure, number, language)


def _as_rate(text: str, number: Number) -> Number:
    """A rate has no thousands: "4.125%" has decimals, and "12 100%" is two cells of a table."""
    written = text[number.start : number.end]
    if space := _PLAIN_SPACE.search(written):
        written = written[space.end() :]
        number = replace(number, start=number.start + space.end())
    if space or _RATE.fullmatch(written):
        number = replace(number, value=Decimal(written.replace(",", ".")))
    if written.startswith("(") and number.also is None and written[1].isdigit():
        return replace(number, value=-number.value)  # accounts write a fall as "(3.2)%"
    sign = text[max(0, number.start - 2) : number.start]
    if sign in (" -", "(-", "\t-") and not number.in_words:
        before = text[max(0, number.start - 4) : number.start - 1].rstrip()
        if not before.endswith("%") and not before[-1:].isdigit():  # "5% -10%" is a range
            return replace(number, value=-number.value, start=number.start - 1)
    return number


def _sum_before(mark: re.Match[str], language: Language) -> Number | None:
    text, named = mark.string, (mark.lastgroup or "").startswith("name")
    end = skip_back(text, mark.start())
    of = _OF.search(text, max(0, mark.start() - 4), mark.start())
    if of and _SCALE_END.search(text, max(0, of.start() - 9), of.start()):
        end = of.start()
    cents = _CENTS.search(text, max(0, end - 16), end)
    number = number_before(text, cents.start() if cents else end, LANGUAGES)
    if not number or is_label(text, number.start):
        return None
    if cents and cents[1].isdigit():
        return replace(number, value=number.value + Decimal(cents[1]) / 100)
    if named:  # "trente jours francs" has no number here, but "un franc succès" has
        return None if mark[0] == "franc" and number.in_words else number
    if number.in_words:  # "due" and "sei" are numbers only in Italian
        return number if number.value >= 100 else None
    if "\n" in text[end : mark.start()] and number.value < 1000:
        return None
    if mark[0] in ("$", "£") and language in ("en", "de"):
        return None
    year = text[number.start : number.end].isdigit() and 1900 <= number.value < 2100
    return None if year and _sum_after(mark, language) else number


def _sum_after(mark: re.Match[str], language: Language) -> Number | None:
    text = mark.string
    opening = _OPENING.match(text, mark.end())
    if not opening or _SHELL.match(text, mark.start()):
        return None
    if opening[0].startswith("."):  # "CHF. 500" and "$.50", but not "paid in CHF. 5 days later"
        opening = opening if mark[0] in ("CHF", "EUR") and "\n" not in opening[0] else None
        if not opening and mark[0] != "$":
            return None
    if (mark.lastgroup or "").startswith("name") and mark[0].lower() not in _LEADING_NAMES:
        return None
    if mark[0] not in "$£" and _PARAGRAPH.match(text, mark.end()):
        return None
    # In English "$ 120 450" is two cells of a table.
    spaced = language != "en" or mark[0] not in "$£"
    number = digits_after(text, opening.end() if opening else mark.end(), spaced=spaced)
    if not number and mark[0].lower() in ("euro", "franchi"):  # "euro cinquecento"
        number = word_after(text, mark.end() + 1, "it")
        return number if number and number.value >= 10 else None
    if not number or not opening:
        return number
    if opening["bracket"]:  # accounts write a loss as "$ (120)"
        closed = text.startswith(")", number.end) and mark[0] in "$£€"
        return replace(number, value=-number.value, end=number.end + 1) if closed else None
    return replace(number, value=-number.value) if opening["minus"] else number


def _opens(mark: re.Match[str], before: Number, after: Number) -> bool:
    """Whether a sign between two numbers goes with the second."""
    text = mark.string
    if after.start == mark.end() or before.end == mark.start():
        return after.start == mark.end()
    if (mark.lastgroup or "").startswith("name") or "\n" in text[mark.end() : after.start]:
        return False
    return not text[after.end : after.end + 8].lstrip().startswith(mark[0])
