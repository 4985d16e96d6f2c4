"""A value in a call, read in a column's type."""

import math
import re
from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any

from reader.language.dates import MONTHS, WEEKDAYS, Period, read_clock, read_hours, read_period
from reader.language.folding import fold
from reader.language.numbers import read_number
from reader.language.small_words import read_truth
from reader.rows.query.fields import DATES, Field

MAX_VALUE_LENGTH = 100  # of a number or a date
LARGEST_INTEGER = 2**63 - 1

PART_RANGES = {"year": 9999, "quarter": 4, "month": 12, "week": 53, "weekday": 7}


@dataclass(frozen=True)
class ValueSpan:
    """All that a value stands for, both ends included: "2026-03" is 31 days.

    `low` is above `high` when the column can hold no such value, like 2.5 among integers.
    """

    low: Any
    high: Any
    guess: str = ""  # the reading that was taken, where there were two


def read_value(raw: object, field: Field) -> ValueSpan | None:
    """The value in the field's type, which is any but text, or None if it is not of that type."""
    if isinstance(raw, int) and abs(raw) > 10**MAX_VALUE_LENGTH:
        return None
    text = fold(str(raw))
    if len(text) > MAX_VALUE_LENGTH:
        return None
    if field.type == "boolean":
        return _point(read_truth(text))
    if field.type == "time":
        return _point(read_clock(text))
    if field.type in DATES:
        return _period(text, field)
    if field.part:
        return _date_part(text, field.part.unit)
    if (hours := read_hours(text)) is not None:  # it fits only inexact numbers, as durations are
        return _point(hours) if field.type == "number" and field.decimals is None else None
    return _number(str(raw), field)  # folded, 10⁶ would be 106


def _point(value: object) -> ValueSpan | None:
    return None if value is None else ValueSpan(value, value)


def _period(text: str, field: Field) -> ValueSpan | None:
    if (period := read_period(text)) is None:
        return None
    return _in_days(period) if field.type == "date" else ValueSpan(*period)


def _number(text: str, field: Field) -> ValueSpan | None:
    if (number := read_number(text)) is None:
        return None
    if field.type == "number":
        return _point(float(number))
    number = max(min(number, Decimal(LARGEST_INTEGER)), Decimal(-LARGEST_INTEGER))
    return ValueSpan(math.ceil(number), math.floor(number))


def _in_days(period: Period) -> ValueSpan:
    """The days whose midnight falls in the period."""
    first = period.low.date()
    if period.low.time() != time.min and first < date.max:
        first += timedelta(days=1)
    return ValueSpan(first, period.high.date(), period.guess)


def _date_part(text: str, part: str) -> ValueSpan | None:
    """A part of a date, given as a number, as "Q1" or "W12", or by a month's or day's name."""
    if numbered := re.fullmatch(r"[qtw]?(\d{1,4})(\.0)?", text):
        number: int | None = int(numbered[1])
    else:
        number = {"month": MONTHS, "weekday": WEEKDAYS}.get(part, {}).get(text)
    return ValueSpan(number, number) if number and number <= PART_RANGES[part] else None
