"""What an amount, a year or a date looks like, for rules that sort cells before any is parsed.

`numbers` and `dates` say what such a text means. The patterns here suit both Python and polars.
"""

import re
from enum import StrEnum
from functools import cache, lru_cache

from reader.language.currencies import CODES, NAMES
from reader.language.dates import MONTH, SHORT_MONTHS
from reader.language.folding import plain

HALF_CENT = 0.0051  # two amounts closer than this are the same, whatever binary fractions add

YEAR = "(?:19|20)[0-9]{2}"  # where it must be told from an amount or a code
YEARS = range(1900, 2100)  # the same years, as numbers
YEAR_IN_A_DATE = "(?:1[6-9]|2[01])[0-9]{2}"  # beside a day or a month, older and later ones too
YEAR_OF_A_SERIES = "(?:(?:18|19|20)[0-9]{2}|2100)"  # of statistics: old censuses, and forecasts
PERIOD = rf"{YEAR}(?: ?[-–/] ?(?:[0-9]{{2}}){{1,2}})?"  # 2025, 2025/26 or 2025-2026
COMPACT_DATE = f"{YEAR}(?:0[1-9]|1[0-2])(?:0[1-9]|[12][0-9]|3[01])"  # 20260331

_LONGEST_FIGURE = 28  # characters
_FOOTNOTE_MARK = r" ?\(\w\)|\*+"
_CURRENCY = rf"{CODES}|[Ss]?[Ff]rs?|S?FRS?\b|[A-Z]{{0,2}}\$"  # FR123 is a VAT number
_UNIT = rf"(?:[A-Za-z]{{1,3}}|(?i:{'|'.join(NAMES.values())}))\W{{0,3}}"

_YEAR = re.compile(YEAR)
_PERIOD = re.compile(rf"{PERIOD}(?:{_FOOTNOTE_MARK})?")
_FIGURE = re.compile(rf"\W{{0,4}}(?:(?:{_CURRENCY})\W{{0,3}})?\d[\d\W]*(?:{_UNIT})?")
_BLANK = re.compile(r"[\W_]{1,12}|(?i:n\.?/?[adm]\.?|nil|x)")


class Shape(StrEnum):
    """What a cell's text looks like."""

    AMOUNT = "amount"  # any figure but a year or a date: `12`, `Fr. 120.50`, `(3.5%)`, `40 kg`
    YEAR = "year"  # or a period: `2025/26`
    DATE = "date"  # perhaps without its year: `31.03.`, `3 Mar`
    BLANK = "blank"  # stands in for a figure: `–`, `n/a`, or nothing
    WORD = "word"


@lru_cache(maxsize=2**16)
def shape_of(text: str) -> Shape:
    """The shape of a whole cell, without white space around it."""
    if not text or _BLANK.fullmatch(text):
        return Shape.BLANK
    if len(text) > _LONGEST_FIGURE or text.isalpha():
        return Shape.WORD
    if _PERIOD.fullmatch(text):
        return Shape.YEAR
    if _date().fullmatch(plain(text)):
        return Shape.DATE
    return Shape.AMOUNT if _FIGURE.fullmatch(text) else Shape.WORD


@cache
def _date() -> re.Pattern[str]:
    """The pattern of a date in lower case. It is slow to compile, so that waits for its use."""
    month = rf"(?:{MONTH}|{'|'.join(SHORT_MONTHS)})\.?"
    spellings = (
        r"\d\d?([./-]) ?\d\d?\1 ?(?:\d\d){1,2}",  # 31.03.2026, 3/31/26
        r"\d\d?\. ?\d\d\.|\d\d?/ ?\d\d",  # 31.03. and 31/03
        r"\d{4}([./-])\d\d\2\d\d",  # 2026-03-31
        rf"\d\d?[-. ]*{month}(?:[-, ]*\d{{2,4}})?",  # 31 March 2026
        rf"{month} \d\d?(?:,? \d{{4}})?",  # March 31, 2026
        rf"\d\d?, {YEAR}",  # its second line, in a narrow column
    )
    return re.compile("|".join(spellings))


def is_figure(text: str) -> bool:
    """Whether the text is an amount, a year or a date."""
    return shape_of(text) in (Shape.AMOUNT, Shape.YEAR, Shape.DATE)


def is_amount(text: str) -> bool:
    """Whether the text is a figure that could be added up."""
    return shape_of(text) is Shape.AMOUNT


def is_date(text: str) -> bool:
    """Whether the text is a day of the calendar."""
    return shape_of(text) is Shape.DATE


def is_year(text: str) -> bool:
    """Whether the text is one year, and nothing else."""
    return _YEAR.fullmatch(text) is not None


def is_period(text: str) -> bool:
    """Whether the text is a year or a span of years, as over a column of figures."""
    return shape_of(text) is Shape.YEAR


def same_amount(one: float, other: float) -> bool:
    """Whether two amounts are equal to the cent."""
    return abs(one - other) < HALF_CENT
