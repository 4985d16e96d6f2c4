"""Sums of money: a currency, and the number before or after it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from reader.facts.context import LookBehind
from reader.facts.figures.figure import Figure, is_label
from reader.facts.figures.numbers import (
    LANGUAGES,
    Number,
    digits_after,
    may_be_year,
    number_before,
    skip_back,
    word_after,
)
from reader.facts.figures.ranges import upper_end, with_companions
from reader.facts.thresholds import (
    LEAST_AMOUNT_ENDING_A_LINE,
    LEAST_SPELLED_AMOUNT,
    LEAST_SPELLED_AMOUNT_AFTER,
)
from reader.language import Language, by_language, merged, pattern, words
from reader.language.currencies import CODES, NAMES, SIGNS

_PREFIX_POWERS = merged("SCALE_PREFIXES")  # "350 k€", "TEUR 20"
# The group of a sign or a name ends in the currency's code.
_CURRENCY = re.compile(
    rf"(?:(?<![^\W\d])(?P<prefix>{'|'.join(_PREFIX_POWERS)})(?=€|EUR|CHF|USD|(?<!T)\$)"
    r"|(?<![^\W\d])|(?=[$€£]))"
    rf"(?:(?P<code>{CODES}|chf|eur|usd)(?![^\W\d])(?:\s?\$)?|"
    + "|".join(f"(?P<sign_{code}>{sign})" for code, sign in SIGNS.items())
    + "|(?i:"
    + "|".join(f"(?P<name_{code}>{name})" for code, name in NAMES.items())
    + r")\b)"
)
_LEADING_SIGNS = words("LEADING_SIGNS")
_LEADING_NAMES = words("LEADING_CURRENCIES")  # "euro 24.000,00"
_ADJECTIVES = words("CURRENCY_ADJECTIVES")  # "un franc succès"

_OF = LookBehind(rf"(?<=[a-z.])\s{pattern('MILLIONS_OF')}", reach=4, any_case=True)
_MILLIONS = LookBehind(pattern("SCALE_WORDS"), reach=9, any_case=True)
_CENTS = LookBehind(pattern("CENTS"), reach=16, any_case=True)

_LEAD = re.compile(r"(?P<dot>\.)?\s{0,12}(?P<minus>-(?=\d))?(?P<bracket>\(\s?)?")  # to the digits
_NEXT_PARAGRAPH = re.compile(r"\.?[^\S\n]*\n\s*\(?\d+(?:\.\d+)*[.)]?\s+[A-ZÀ-Þ]")
_SHELL_ARGUMENT = re.compile(r"\$\d(?![\d.,])\s?[=}\]]")
_CURRENCY_REACH = 8  # characters after a number that may hold its currency


class _Currency(NamedTuple):
    """A currency's sign, code or name, where it stands in the text."""

    written: str
    code: str
    is_name: bool  # "francs", as opposed to "Fr." or "CHF"
    factor: int  # 1000 for "k€"
    start: int
    end: int


def find_amounts(text: str, language: Language) -> Iterator[Figure]:
    """The sums of money in a text. A number between two currencies belongs to one of them."""
    taken_until = 0
    for currency in _currencies(text):
        after = _number_after(text, currency, language)
        before = _number_before(text, currency, language, followed=after is not None)
        if before and before.start < taken_until:
            before = None
        if before and after and _goes_with_the_next(text, currency, before, after):
            before = None
        if before:
            before = before.scaled(currency.factor)
            figure = Figure("amount", before.start, currency.end, before.value, currency.code)
            yield from with_companions(text, figure, before, language)
            taken_until = currency.end
        elif after:
            yield _opened_by(text, currency, after.scaled(currency.factor))
            taken_until = after.end


def _currencies(text: str) -> Iterator[_Currency]:
    for match in _CURRENCY.finditer(text):
        form, _, code = (match.lastgroup or "").partition("_")
        factor = 10 ** _PREFIX_POWERS.get(match["prefix"], 0)
        code = code or match["code"].upper()
        yield _Currency(match[0], code, form == "name", factor, *match.span())


def _goes_with_the_next(text: str, currency: _Currency, before: Number, after: Number) -> bool:
    """Whether a currency between two numbers goes with the second, as in "item 3 CHF 50"."""
    if after.start == currency.end:
        return True
    if before.end == currency.start or currency.is_name or "\n" in text[currency.end : after.start]:
        return False
    following = text[after.end : after.end + _CURRENCY_REACH].lstrip()
    return not following.startswith(currency.written)  # "30 € 50 €"


def _opened_by(text: str, currency: _Currency, number: Number) -> Figure:
    """The amount that a currency opens, with the scale of any range that it is the low end of."""
    amount = Figure("amount", currency.start, number.end, number.value, currency.code)
    upper = upper_end(text, amount)
    return replace(amount, value=number.with_scale_of(upper).value) if upper else amount


def _number_before(
    text: str, currency: _Currency, language: Language, *, followed: bool
) -> Number | None:
    """The sum that the currency closes. `followed` says that another number stands after it."""
    end = _end_of_number(text, currency)
    cents = _CENTS.before(text, end)  # "Five and 50/100 Dollars"
    number = number_before(text, cents.start() if cents else end, LANGUAGES)
    if not number or is_label(text, number.start):
        return None
    if cents and cents[1].isdigit():
        return replace(number, value=number.value + Decimal(cents[1]) / 100)
    if currency.is_name:
        is_adjective = currency.written in _ADJECTIVES and number.in_words
        return None if is_adjective else number
    if followed and may_be_year(text, number):  # "in 2025 CHF 300"
        return None
    return number if _sign_closes(text, currency, number, language) else None


def _sign_closes(text: str, currency: _Currency, number: Number, language: Language) -> bool:
    """Whether a currency's sign or code goes with the number before it."""
    if number.in_words:
        return number.value >= LEAST_SPELLED_AMOUNT
    if "\n" in text[number.end : currency.start] and number.value < LEAST_AMOUNT_ENDING_A_LINE:
        return False
    return currency.written not in by_language("LEADING_SIGNS").get(language, "").split()


def _end_of_number(text: str, currency: _Currency) -> int:
    """Where a number before the currency would end; in "2 millions d'euros", before the "d'"."""
    of = _OF.before(text, currency.start)
    if of and _MILLIONS.before(text, of.start()):
        return of.start()
    return skip_back(text, currency.start)


def _number_after(text: str, currency: _Currency, language: Language) -> Number | None:
    """The sum that the currency opens."""
    if not _may_open_a_sum(text, currency):
        return None
    lead = _LEAD.match(text, currency.end)
    assert lead  # all its parts are optional
    is_ungrouped = language in by_language("GROUPS_WITHOUT_SPACES")  # "$ 120 450" is two cells
    spaced = not (is_ungrouped and currency.written in _LEADING_SIGNS)
    if lead["dot"] and not _is_abbreviated_code(currency, lead):
        # The dot is the decimal point of "$.50", or else it ends the sentence.
        return digits_after(text, currency.end, spaced=spaced) if currency.written == "$" else None
    if number := digits_after(text, lead.end(), spaced=spaced):
        return _signed(text, currency, lead, number)
    return _word_after(text, currency)


def _may_open_a_sum(text: str, currency: _Currency) -> bool:
    """Whether digits after the currency can be its sum, and no script's `$1` or clause's number."""
    if _SHELL_ARGUMENT.match(text, currency.start):
        return False
    if currency.is_name and currency.written.lower() not in _LEADING_NAMES:
        return False
    return currency.written in _LEADING_SIGNS or not _NEXT_PARAGRAPH.match(text, currency.end)


def _is_abbreviated_code(currency: _Currency, lead: re.Match[str]) -> bool:
    """Whether the dot after the currency is that of "CHF. 500"."""
    return currency.written in ("CHF", "EUR") and "\n" not in lead[0]


def _signed(text: str, currency: _Currency, lead: re.Match[str], number: Number) -> Number | None:
    """The number with the sign that its lead gives it. Accounts write a loss as "$ (120)"."""
    if lead["bracket"]:
        is_loss = text.startswith(")", number.end) and currency.written in ("$", "£", "€")
        return replace(number, value=-number.value, end=number.end + 1) if is_loss else None
    return replace(number, value=-number.value) if lead["minus"] else number


def _word_after(text: str, currency: _Currency) -> Number | None:
    """The number in "euro cinquecento", in a language that puts this name first."""
    for language, names in by_language("LEADING_CURRENCIES").items():
        if currency.written.lower() in names.split():
            number = word_after(text, currency.end + len(" "), language)
            if number and number.value >= LEAST_SPELLED_AMOUNT_AFTER:
                return number
    return None
