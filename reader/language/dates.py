"""Months, weekdays and short years, and a date or a period as a caller writes it."""

import calendar
import re
from datetime import date, datetime, time
from decimal import Decimal
from typing import NamedTuple

from reader.language import by_language, pattern
from reader.language.folding import fold

CENTURY_PIVOT = 50  # `49` is 2049 and `50` is 1950, as spreadsheets have it
DAY_ENDING = pattern("DAY_ENDINGS")

_CLOCK = r"(\d{1,2})[:h](\d\d)(?::(\d\d(?:\.\d{1,6})?))?"


def _numbered(topic: str) -> dict[str, int]:
    """Each name in lower case, with and without its accents."""
    names = (enumerate(own.split(","), 1) for own in by_language(topic).values())
    spelt = {name: n for own in names for n, spellings in own for name in spellings.split()}
    return spelt | {fold(name): n for name, n in spelt.items()}


def _shortened(names: dict[str, int]) -> dict[str, int]:
    """With each opening of three letters or more that fits one of them only."""
    pairs = {(name[:end], n) for name, n in names.items() for end in range(3, len(name) + 1)}
    lowest, highest = dict(sorted(pairs, reverse=True)), dict(sorted(pairs))
    return {name: n for name, n in highest.items() if lowest[name] == n}


MONTH = "|".join(sorted(_numbered("MONTHS"), key=len, reverse=True))  # as prose writes them
MONTHS, WEEKDAYS = _shortened(_numbered("MONTHS")), _shortened(_numbered("WEEKDAYS"))
SHORT_MONTHS = [
    name
    for own in by_language("MONTHS").values()
    for full, *others in map(str.split, own.split(","))
    for name in others
    if len(name) <= min(4, len(full) - 1) and name not in ("set", "ago")  # English words too
]


class Period(NamedTuple):
    low: datetime
    high: datetime
    guess: str = ""  # the reading that was taken, where there were two


def full_year(year: int) -> int:
    return year if year > 99 else year + (2000 if year < CENTURY_PIVOT else 1900)


def read_period(text: str) -> Period | None:
    """A year, quarter, month, day or instant, from its first microsecond to its last."""
    try:
        return _period(fold(text))
    except (ValueError, OverflowError):
        return None


def _period(text: str) -> Period | None:
    if timed := re.fullmatch(r"(.+?)[t ](\d{1,2}[:h][\d:.]+)(?:z|\+00:?00)?", text):
        day, clock = _period(timed[1]), read_clock(timed[2])
        if day is None or clock is None:
            return None
        instant = datetime.combine(day.low, clock)
        return Period(instant, instant, day.guess)
    if quarter := re.fullmatch(r"(\d{4})[- ]?[qt]([1-4])|[qt]([1-4])[- /](\d{4})", text):
        last = 3 * int(quarter[2] or quarter[3])
        return _months(int(quarter[1] or quarter[4]), last - 2, last)
    words = re.split(r"[-./, ]+", re.sub(rf"(?<=\d){DAY_ENDING}\b", "", text))
    names = [word for word in words if not word.isdecimal()]
    if names:
        if len(names) > 1 or len(words) == 1 or not (month := MONTHS.get(names[0])):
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
    if any(len(word) > 2 for word in words[1:]):  # 2026-0012 is an invoice, not December
        return None
    year, *rest = map(int, words)
    if len(rest) < 2:
        return _months(year, rest[0], rest[0]) if rest else _months(year, 1, 12)
    if len(words[0]) == 2:
        year = full_year(year)
    month, number = rest if year_first or rest[0] <= 12 else rest[::-1]
    start = datetime(year, month, number)
    unsure = not (year_first or names or "." in text) and month != number and max(rest) <= 12
    guess = f'"{text}" was read as {start.date()}; write dates year first.' if unsure else ""
    return Period(start, datetime.combine(start, time.max), guess)


def _months(year: int, first: int, last: int) -> Period:
    end = date(year, last, calendar.monthrange(year, last)[1])
    return Period(datetime(year, first, 1), datetime.combine(end, time.max))


def read_clock(text: str) -> time | None:
    if not (match := re.fullmatch(_CLOCK, text)):
        return None
    seconds, micro = divmod(int(Decimal(match[3] or 0) * 10**6), 10**6)
    try:
        return time(int(match[1]), int(match[2]), seconds, micro)
    except ValueError:
        return None
