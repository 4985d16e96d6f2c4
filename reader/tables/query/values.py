"""A value in a call, read in a column's type."""

import calendar
import math
import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from reader.sheets.dates import CENTURY_PIVOT
from reader.tables.query.fields import Field
from reader.tables.query.spellings import fold_value

MAX_VALUE_LENGTH = 100  # of a number or a date
LARGEST_INTEGER = 2**63 - 1

MONTHS = (
    "january janvier januar janner gennaio",
    "february fevrier februar febbraio",
    "march mars marz maerz marzo mrz",
    "april avril aprile",
    "may mai maggio",
    "june juin juni giugno",
    "july juillet juli luglio",
    "august aout agosto",
    "september septembre settembre",
    "october octobre oktober ottobre",
    "november novembre",
    "december decembre dezember dicembre",
)
WEEKDAYS = (
    "monday lundi montag lunedi",
    "tuesday mardi dienstag martedi",
    "wednesday mercredi mittwoch mercoledi",
    "thursday jeudi donnerstag giovedi",
    "friday vendredi freitag venerdi",
    "saturday samedi samstag sabato",
    "sunday dimanche sonntag domenica",
)
TRUTHS = {
    **dict.fromkeys(("true", "vrai", "wahr", "vero", "yes", "oui", "ja", "si", "1"), True),
    **dict.fromkeys(("false", "faux", "falsch", "falso", "no", "non", "nein", "0"), False),
}
PART_RANGES = {"year": 9999, "quarter": 4, "month": 12, "week": 53, "weekday": 7}

_CURRENCY = re.compile(r"chf|s?fr\.?|eur|usd|gbp|[€$£]|[\s']|[.,][-–—]+$")
_CLOCK = r"(\d{1,2})[:h](\d\d)(?::(\d\d(?:\.\d{1,6})?))?"


@dataclass(frozen=True)
class Span:
    """All that a value stands for, both ends included: "2026-03" is 31 days.

    `low` is above `high` when the column can hold no such value, like 2.5 among integers.
    """

    low: Any
    high: Any
    guess: str = ""  # the reading that was taken, where there were two


def read_value(raw: object, field: Field) -> Span | None:
    """None if `raw` is not of the field's type, which is any but text."""
    if isinstance(raw, int) and abs(raw) > 10**MAX_VALUE_LENGTH:
        return None
    text = fold_value(str(raw)).strip()
    if len(text) > MAX_VALUE_LENGTH:
        return None
    if field.type == "boolean":
        return Span(TRUTHS[text], TRUTHS[text]) if text in TRUTHS else None
    if field.type == "time":
        moment = _clock(text)
        return None if moment is None else Span(moment, moment)
    if field.type in ("date", "datetime"):
        period = read_period(text)
        return _in_days(period) if period and field.type == "date" else period
    if field.part:
        return _date_part(text, field.part[1])
    if (number := read_number(text)) is None:
        return None
    if field.type == "number":
        return Span(float(number), float(number))
    number = max(min(number, Decimal(LARGEST_INTEGER)), Decimal(-LARGEST_INTEGER))
    return Span(math.ceil(number), math.floor(number))


def read_number(text: str) -> Decimal | None:
    """A lone point is a decimal point, as in replies. "1,234" could be either, so is neither."""
    text = _CURRENCY.sub("", fold_value(text).strip()).replace("−", "-")
    scale = -2 if text.endswith("%") else 0
    text = text.removesuffix("%")
    if negative := re.fullmatch(r"\((.+)\)|(.+)-", text):
        text = "-" + (negative[1] or negative[2])
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        return None
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text):
        text = text.replace(",", "")
    elif re.fullmatch(r"[-+]?[1-9]\d{0,2}((\.\d{3})+,\d+|(\.\d{3}){2,})", text):
        text = text.replace(".", "")
    text = text.replace(",", ".")
    if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?", text):
        return None
    return Decimal(text).scaleb(scale)


def read_period(text: str) -> Span | None:
    """A year, quarter, month, day or instant, from its first microsecond to its last."""
    try:
        return _period(fold_value(text).strip())
    except (ValueError, OverflowError):
        return None


def _period(text: str) -> Span | None:
    if timed := re.fullmatch(r"(.+?)[t ](\d{1,2}[:h][\d:.]+)(?:z|\+00:?00)?", text):
        day, clock = _period(timed[1]), _clock(timed[2])
        if day is None or clock is None:
            return None
        instant = datetime.combine(day.low, clock)
        return Span(instant, instant, day.guess)
    if quarter := re.fullmatch(r"(\d{4})[- ]?[qt]([1-4])|[qt]([1-4])[- /](\d{4})", text):
        last = 3 * int(quarter[2] or quarter[3])
        return _months(int(quarter[1] or quarter[4]), last - 2, last)
    words = re.split(r"[-./, ]+", re.sub(r"(?<=\d)(er|st|nd|rd|th)\b", "", text))
    names = [word for word in words if not word.isdecimal()]
    if names:
        if len(names) > 1 or len(words) == 1 or not (month := _named(names[0], MONTHS)):
            return None
        words.remove(names[0])
        words.insert(len(words) - 1, str(month))
    if len(words) == 1 and len(words[0]) == 8:
        words = [text[:4], text[4:6], text[6:]]
    year_first = len(words[0]) == 4
    if not year_first:
        words.reverse()
    if len(words) > 3 or len(words[0]) not in ((2, 4) if len(words) == 3 else (4,)):
        return None
    year, *rest = map(int, words)
    if len(rest) < 2:
        return _months(year, rest[0], rest[0]) if rest else _months(year, 1, 12)
    if len(words[0]) == 2:
        year += 2000 if year < CENTURY_PIVOT else 1900
    month, number = rest if year_first or rest[0] <= 12 else rest[::-1]
    start = datetime(year, month, number)
    unsure = not (year_first or names or "." in text) and month != number and max(rest) <= 12
    guess = f'"{text}" was read as {start.date()}; write dates year first.' if unsure else ""
    return Span(start, datetime.combine(start, time.max), guess)


def _months(year: int, first: int, last: int) -> Span:
    end = date(year, last, calendar.monthrange(year, last)[1])
    return Span(datetime(year, first, 1), datetime.combine(end, time.max))


def _in_days(period: Span) -> Span:
    first = period.low.date()
    if period.low.time() != time.min and first < date.max:
        first += timedelta(days=1)
    return Span(first, period.high.date(), period.guess)


def _clock(text: str) -> time | None:
    if not (match := re.fullmatch(_CLOCK, text)):
        return None
    seconds, micro = divmod(int(Decimal(match[3] or 0) * 10**6), 10**6)
    try:
        return time(int(match[1]), int(match[2]), seconds, micro)
    except ValueError:
        return None


def _named(word: str, names: tuple[str, ...]) -> int | None:
    """The number of the one month or weekday whose name starts with `word`."""
    fitting = [n for n, spelt in enumerate(names, 1) if f" {word}" in f" {spelt}"]
    return fitting[0] if len(word) >= 3 and len(fitting) == 1 else None


def _date_part(text: str, part: str) -> Span | None:
    if numbered := re.fullmatch(r"[qtw]?(\d{1,4})(\.0)?", text):
        number: int | None = int(numbered[1])
    else:
        number = _named(text, {"month": MONTHS, "weekday": WEEKDAYS}.get(part, ()))
    return Span(number, number) if number and number <= PART_RANGES[part] else None
