"""Months, weekdays and short years, and a date or a period as a caller writes it."""

import calendar
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time
from decimal import Decimal
from typing import NamedTuple

from reader.language import by_language, pattern, words
from reader.language.folding import fold

CENTURY_PIVOT = 50  # `49` is 2049 and `50` is 1950, as spreadsheets have it
DAY_ENDING = pattern("DAY_ENDINGS")
LAST_MONTH = 12

_SHORTEST_NAME, _LONGEST_ABBREVIATION = 3, 4  # letters
_CLOCK = r"(\d{1,2})[:h](\d\d)(?::(\d\d(?:\.\d{1,6})?))?"
_DURATION = re.compile(r"(\d{1,100}):([0-5]\d)(?::([0-5]\d))?")
_DAY_AND_TIME = re.compile(r"(?P<day>.+?)[t ](?P<time>\d{1,2}[:h][\d:.]+)(?:z|\+00:?00)?")
_QUARTER = re.compile(r"(\d{4})[- ]?[qt]([1-4])|[qt]([1-4])[- /](\d{4})")
# Only a whole date may have a year of two digits. 2026-0012 is an invoice, not December.
_YEAR_MONTH_DAY = re.compile(r"\d{4}(?: \d\d?){0,2}|\d\d(?: \d\d?){2}")


def _numbered(topic: str) -> dict[str, int]:
    """The number of each month or weekday, by its names with and without their accents."""
    numbers = {
        name: number
        for listed in by_language(topic).values()
        for number, names in enumerate(listed.split(","), 1)
        for name in names.split()
    }
    return numbers | {fold(name): number for name, number in numbers.items()}


def _with_openings(names: dict[str, int]) -> dict[str, int]:
    """The names and their openings, except those like "jui" that fit two numbers."""
    numbers = defaultdict(set)
    for name, number in names.items():
        for length in range(_SHORTEST_NAME, len(name) + 1):
            numbers[name[:length]].add(number)
    return {opening: min(fitting) for opening, fitting in numbers.items() if len(fitting) == 1}


def _short_months() -> Iterator[str]:
    """The abbreviations of the months, except those that are words too."""
    also_words = words("WORDS_LIKE_MONTHS")
    for listed in by_language("MONTHS").values():
        for full, *others in map(str.split, listed.split(",")):
            longest = min(_LONGEST_ABBREVIATION, len(full) - 1)
            yield from (name for name in others if len(name) <= longest and name not in also_words)


_MONTH_NAMES = _numbered("MONTHS")
MONTH = "|".join(sorted(_MONTH_NAMES, key=len, reverse=True))  # as prose writes them
MONTHS, WEEKDAYS = _with_openings(_MONTH_NAMES), _with_openings(_numbered("WEEKDAYS"))
SHORT_MONTHS = list(_short_months())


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
    parts = re.split(r"[-./, ]+", re.sub(rf"(?<=\d){DAY_ENDING}\b", "", text))
    numbers = _in_digits(parts)
    is_year_first = bool(numbers) and len(numbers[0]) == len("2026")
    from_year = numbers if is_year_first else numbers[::-1]
    if not _YEAR_MONTH_DAY.fullmatch(" ".join(from_year)):
        return None
    match list(map(int, from_year)):
        case [year]:
            return _months(year, 1, LAST_MONTH)
        case [year, month]:
            return _months(year, month, month)
        case [year, month, day] if is_year_first:
            return _whole_day(date(year, month, day))
    is_surely_day_first = "." in text or not all(map(str.isdecimal, parts))
    return _day_with_year_last(numbers, "" if is_surely_day_first else text)


def _instant(day: Period | None, clock: time | None) -> Period | None:
    if day is None or clock is None:
        return None
    instant = datetime.combine(day.low, clock)
    return Period(instant, instant, day.guess)


def _in_digits(parts: list[str]) -> list[str]:
    """A date's numbers: `20260331` is split, and a month's name becomes the last number but one."""
    numbers = [part for part in parts if part.isdecimal()]
    names = [part for part in parts if not part.isdecimal()]
    if not names:
        is_compact = len(numbers) == 1 and len(numbers[0]) == len("20260331")
        return [numbers[0][:4], numbers[0][4:6], numbers[0][6:]] if is_compact else numbers
    if len(names) > 1 or not numbers or names[0] not in MONTHS:
        return []
    return [*numbers[:-1], str(MONTHS[names[0]]), numbers[-1]]


def _day_with_year_last(numbers: list[str], ambiguous: str) -> Period:
    """The day first, unless it cannot be. `ambiguous` is the text, if it could be month first."""
    day, month, year = map(int, numbers)
    if len(numbers[2]) == 2:
        year = full_year(year)
    if month > LAST_MONTH:
        return _whole_day(date(year, day, month))
    read = date(year, month, day)
    if not ambiguous or day == month or day > LAST_MONTH:
        return _whole_day(read)
    return _whole_day(read, f'"{ambiguous}" was read as {read}; write dates year first.')


def _whole_day(day: date, guess: str = "") -> Period:
    return Period(datetime.combine(day, time.min), datetime.combine(day, time.max), guess)


def _months(year: int, first: int, last: int) -> Period:
    end = date(year, last, calendar.monthrange(year, last)[1])
    return Period(datetime(year, first, 1), datetime.combine(end, time.max))


def read_hours(text: str) -> float | None:
    """The hours in a duration as a time sheet writes it: 7.25 for "7:15" or "7:15:00"."""
    if not (duration := _DURATION.fullmatch(text)):
        return None
    hours, minutes, seconds = (int(part or 0) for part in duration.groups())
    return (3600 * hours + 60 * minutes + seconds) / 3600


def read_clock(text: str) -> time | None:
    """The time of day in "7:30", "7h30" or "07:30:15.5"."""
    if not (match := re.fullmatch(_CLOCK, text)):
        return None
    seconds, micro = divmod(int(Decimal(match[3] or 0) * 10**6), 10**6)
    try:
        return time(int(match[1]), int(match[2]), seconds, micro)
    except ValueError:
        return None
