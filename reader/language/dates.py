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
_DAY_AND_TIME = re.compile(r"(?P<day>.+?)[t ](?P<time>\d{1,2}[:h][\d:.]+)(?:z|\+00:?00)?")
_QUARTER = re.compile(r"(\d{4})[- ]?[qt]([1-4])|[qt]([1-4])[- /](\d{4})")
# Only a whole date may have a year of two digits. 2026-0012 is an invoice, not December.
_YEAR_MONTH_DAY = re.compile(r"\d{4}(?: \d\d?){0,2}|\d\d(?: \d\d?){2}")


def _numbered(topic: str) -> dict[str, int]:
    """The number of each month or weekday, by its names with and without their accents."""
    spelt = {
        name: n
        for listed in by_language(topic).values()
        for n, spellings in enumerate(listed.split(","), 1)
        for name in spellings.split()
    }
    return spelt | {fold(name): n for name, n in spelt.items()}


def _shortened(names: dict[str, int]) -> dict[str, int]:
    """The names, and each opening of three letters or more that fits one of them only."""
    pairs = {(name[:end], n) for name, n in names.items() for end in range(3, len(name) + 1)}
    lowest, highest = dict(sorted(pairs, reverse=True)), dict(sorted(pairs))
    return {name: n for name, n in highest.items() if lowest[name] == n}


MONTH = "|".join(sorted(_numbered("MONTHS"), key=len, reverse=True))  # as prose writes them
MONTHS, WEEKDAYS = _shortened(_numbered("MONTHS")), _shortened(_numbered("WEEKDAYS"))
SHORT_MONTHS = [
    name
    for listed in by_language("MONTHS").values()
    for full, *others in map(str.split, listed.split(","))
    for name in others
    if len(name) <= min(4, len(full) - 1) and name not in ("set", "ago")  # English words too
]


class Period(NamedTuple):
    low: datetime
    high: datetime
    guess: str = ""  # the reading that was taken, where there were two


def full_year(year: int) -> int:
    """The year that two digits stand for. Any other is left as it is."""
    return year if year > 99 else year + (2000 if year < CENTURY_PIVOT else 1900)


def read_period(text: str) -> Period | None:
    """A year, quarter, month, day or instant, from its first microsecond to its last."""
    try:
        return _period(fold(text))
    except (ValueError, OverflowError):
        return None


def _period(text: str) -> Period | None:
    if timed := _DAY_AND_TIME.fullmatch(text):
        return _instant(_period(timed["day"]), read_clock(timed["time"]))
    if quarter := _QUARTER.fullmatch(text):
        last_month = 3 * int(quarter[2] or quarter[3])
        return _months(int(quarter[1] or quarter[4]), last_month - 2, last_month)
    words = re.split(r"[-./, ]+", re.sub(rf"(?<=\d){DAY_ENDING}\b", "", text))
    numbers = _in_digits(words)
    is_year_first = bool(numbers) and len(numbers[0]) == 4
    if not _YEAR_MONTH_DAY.fullmatch(" ".join(numbers if is_year_first else reversed(numbers))):
        return None
    if len(numbers) < 3:
        year, *month = map(int, numbers if is_year_first else reversed(numbers))
        return _months(year, month[0], month[0]) if month else _months(year, 1, 12)
    if is_year_first:
        return _whole_day(date(*map(int, numbers)))
    is_surely_day_first = "." in text or not all(map(str.isdecimal, words))
    return _day_with_year_last(numbers, "" if is_surely_day_first else text)


def _instant(day: Period | None, clock: time | None) -> Period | None:
    if day is None or clock is None:
        return None
    instant = datetime.combine(day.low, clock)
    return Period(instant, instant, day.guess)


def _in_digits(words: list[str]) -> list[str]:
    """A date's numbers: `20260331` is split, and a month's name becomes the last number but one."""
    numbers = [word for word in words if word.isdecimal()]
    names = [word for word in words if not word.isdecimal()]
    if not names:
        is_compact = len(numbers) == 1 and len(numbers[0]) == 8
        return [numbers[0][:4], numbers[0][4:6], numbers[0][6:]] if is_compact else numbers
    if len(names) > 1 or not numbers or names[0] not in MONTHS:
        return []
    return [*numbers[:-1], str(MONTHS[names[0]]), numbers[-1]]


def _day_with_year_last(numbers: list[str], ambiguous: str) -> Period:
    """The day first, unless it cannot be. `ambiguous` is the text, if it could be month first."""
    day, month, year = map(int, numbers)
    if len(numbers[2]) == 2:
        year = full_year(year)
    if month > 12:
        return _whole_day(date(year, day, month))
    read = date(year, month, day)
    if not ambiguous or day == month or day > 12:
        return _whole_day(read)
    return _whole_day(read, f'"{ambiguous}" was read as {read}; write dates year first.')


def _whole_day(day: date, guess: str = "") -> Period:
    return Period(datetime.combine(day, time.min), datetime.combine(day, time.max), guess)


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
