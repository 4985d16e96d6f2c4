"""A value in a call, read in a column's type."""

import math
import re
from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any

from reader.language.dates import MONTHS, WEEKDAYS, Period, read_clock, read_period
from reader.language.folding import fold
from reader.language.numbers import read_number
from reader.language.small_words import read_truth
from reader.rows.query.fields import Field

MAX_VALUE_LENGTH = 100  # of a number or a date
LARGEST_INTEGER = 2**63 - 1

PART_RANGES = {"year": 9999, "quarter": 4, "month": 12, "week": 53, "weekday": 7}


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
    text = fold(str(raw))
    if len(text) > MAX_VALUE_LENGTH:
        return None
    if field.type == "boolean":
        truth = read_truth(text)
        return None if truth is None else Span(truth, truth)
    if field.type == "time":
        moment = read_clock(text)
        return None if moment is None else Span(moment, moment)
    if field.type in ("date", "datetime"):
        period = read_period(text)
        return period and (_in_days(period) if field.type == "date" else Span(*period))
    if field.part:
        return _date_part(text, field.part[1])
    if lasts := re.fullmatch(r"(\d+):([0-5]\d)(?::([0-5]\d))?", text):  # among hours
        hours = sum(int(part or 0) * 60**n for n, part in enumerate(lasts.groups()[::-1])) / 3600
        return Span(hours, hours) if field.type == "number" and field.decimals is None else None
    if (number := read_number(str(raw))) is None:  # folded, 10⁶ would be 106
        return None
    if field.type == "number":
        return Span(float(number), float(number))
    number = max(min(number, Decimal(LARGEST_INTEGER)), Decimal(-LARGEST_INTEGER))
    return Span(math.ceil(number), math.floor(number))


def _in_days(period: Period) -> Span:
    first = period.low.date()
    if period.low.time() != time.min and first < date.max:
        first += timedelta(days=1)
    return Span(first, period.high.date(), period.guess)


def _date_part(text: str, part: str) -> Span | None:
    if numbered := re.fullmatch(r"[qtw]?(\d{1,4})(\.0)?", text):
        number: int | None = int(numbered[1])
    else:
        number = {"month": MONTHS, "weekday": WEEKDAYS}.get(part, {}).get(text)
    return Span(number, number) if number and number <= PART_RANGES[part] else None
