"""How dates and times are spelled. Each text is read day first, month first and year first."""

from datetime import date, datetime

import polars as pl

from reader.language import pattern
from reader.language.dates import CENTURY_PIVOT, DAY_ENDING, MONTHS, WEEKDAYS

ORDERS = ("dmy", "mdy", "ymd")
ISO_DAY = "^[12][0-9]{3}-[0-9]{2}-[0-9]{2}"
ISO = ISO_DAY + "(?:[ T][0-9]{2}:[0-9]{2}:[0-9]{2})?$"

_HOUR = 3_600_000_000  # microseconds
_DAY_COUNTS = (61, 110_000)  # from March 1900, before which spreadsheets miscount, to 2201
_MONTHS = {name: str(number) for name, number in MONTHS.items()}
_WORD = f"[a-z{''.join(sorted(c for c in {*''.join([*MONTHS, *WEEKDAYS])} if not c.isascii()))}]"
# A word that could be a month is taken for a weekday only if the date is whole without it.
_WEEKDAY = rf"(?:(?:{'|'.join(sorted({name[:2] for name in WEEKDAYS}))}){_WORD}*\.?,? )??"
_CLOCK = (
    r"(?P<hour>[0-9]{1,5})[:h](?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}(?:[.,][0-9]{1,9})?))?"
    rf" ?(?P<half>[ap]m)?(?: ?{pattern('AFTER_TIME')})?"
)
_DATE = (
    rf"^{_WEEKDAY}(?P<a>[0-9]{{1,4}}|{_WORD}{{3,10}}){DAY_ENDING}?(?P<gap>[-./ ] ?)"
    rf"(?P<b>[0-9]{{1,2}}|{_WORD}{{3,10}}){DAY_ENDING}?(?P<next_gap>[-./, ] ?)"
    rf"(?P<c>[0-9]{{1,4}})"
    rf"(?:(?:t|,? +| {pattern('BEFORE_TIME')} | - ){_CLOCK}"
    r" ?(?P<zone>z|utc|gmt|[-+][0-9:]{2,5})?)?$"
)
DATE_CANDIDATE = "(?i)" + _DATE
_WITH_UNITS = r"^(-?)(?:([0-9]{1,4}) ?h(?: ?([0-9]{1,2}) ?m(?:in)?)?|([0-5]?[0-9]) ?min)$"  # 1h 5m
TIME_CANDIDATE = f"(?i:^-?{_CLOCK}(?: ?h)?$)|{_WITH_UNITS}"


def iso_moment(text: pl.Expr) -> pl.Expr:
    """The moment that a text which matches ISO names. It is faster than `read_dates`."""
    day_size = len("2026-03-31")
    size, spaced = text.str.len_bytes(), text.str.contains(" ", literal=True)
    forms = {"%Y-%m-%d": size == day_size, "%Y-%m-%d %H:%M:%S": spaced}
    forms["%Y-%m-%dT%H:%M:%S"] = (size > day_size) & ~spaced
    return pl.coalesce(
        pl.when(chosen).then(text).str.to_datetime(form, time_unit="us", strict=False, cache=False)
        for form, chosen in forms.items()
    )


def read_iso(cells: pl.DataFrame) -> pl.DataFrame:
    """Adds `dmy`, `mdy` and `ymd`, all equal, to cells that match ISO."""
    read = cells.with_columns(dmy=iso_moment(pl.col("text")), plain=True)
    return read.with_columns(mdy="dmy", ymd="dmy")


def read_dates(cells: pl.DataFrame) -> pl.DataFrame:
    """Adds `dmy`, `mdy` and `ymd`, equal where the spelling settles the order, and `zoned`."""
    a, b, c = pl.col("a"), pl.col("b"), pl.col("c")
    month_a, month_b = (part.replace_strict(_MONTHS, default=None) for part in (a, b))
    gap = pl.col("gap")
    numeric = (gap.str.strip_chars() == pl.col("next_gap").str.strip_chars()) & (gap != " ")
    year_first = a.str.contains("^[0-9]{4}$")
    settled = (
        pl.when(month_a.is_not_null())
        .then(_moment(c, month_a, b))
        .when(year_first)
        .then(_moment(a, pl.coalesce(month_b, pl.when(numeric).then(b)), c))
        .otherwise(_moment(c, month_b, a))
    )
    parts = cells.select(pl.col("text").str.to_lowercase().str.extract_groups(_DATE)).unnest("text")
    parts = parts.with_columns(clock=_clock()).with_columns(settled=settled)
    short = c.str.len_bytes() <= 2
    read = parts.select(
        dmy=pl.coalesce("settled", pl.when(numeric).then(_moment(c, b, a))),
        mdy=pl.coalesce("settled", pl.when(numeric).then(_moment(c, a, b))),
        ymd=pl.coalesce("settled", pl.when(numeric & short).then(_moment(a, b, c))),
        zoned=pl.col("zone").str.contains("[1-9]"),
        dashed=numeric & (gap == "-") & short & ~year_first & month_b.is_null(),
        date_shaped=numeric & month_b.is_null(),
    )
    return cells.hstack(read)


def read_times(cells: pl.DataFrame) -> pl.DataFrame:
    """Adds `hours`, and `time` unless no clock shows it, like `37:30` or `-0:45`."""
    text = pl.col("text").str.replace(_WITH_UNITS, "${1}0${2}:00${3}${4}")
    text = text.str.replace(":0{1,2}([0-9]{2})$", ":${1}")
    parts = text.str.to_lowercase().str.extract_groups(f"^(?P<minus>-)?{_CLOCK}")
    is_positive = pl.col("minus").is_null()
    is_duration = cells["text"].str.contains("[0-9] ?m(?:in)?$")
    read = cells.select(parts).unnest("text")
    return cells.hstack(
        read.select(
            time=pl.when(is_positive & ~is_duration).then(_clock() * 1000).cast(pl.Time),
            hours=_elapsed() / pl.when(is_positive).then(_HOUR).otherwise(-_HOUR),
        )
    )


def from_number(number: pl.Expr) -> pl.Expr:
    """A date saved as 20260331, or as a spreadsheet's count of days."""
    digits = number.cast(pl.Int64, strict=False).cast(pl.String)
    days = pl.when(number.is_between(*_DAY_COUNTS)).then(number)
    return pl.coalesce(
        pl.when(digits.str.len_bytes() == len("20260331"))
        .then(digits)
        .str.to_datetime("%Y%m%d", time_unit="us", strict=False),
        datetime(1899, 12, 30) + pl.duration(seconds=(days * 86_400).round().cast(pl.Int64)),
    )


def in_the_past(days: pl.Expr, written: pl.Series) -> pl.Expr:
    """Days that cannot be yet to come: a year of two digits is then of the last century."""
    is_short = ~pl.lit(written).str.contains("[0-9]{4}")
    is_ahead = days.cast(pl.Date) > date.today()
    return pl.when(is_short & is_ahead).then(days.dt.offset_by("-100y")).otherwise(days)


def _clock() -> pl.Expr:
    """Microseconds since midnight: 0 if no time is given, null if it is impossible."""
    return pl.when(_elapsed() < 24 * _HOUR).then(_elapsed())


def _elapsed() -> pl.Expr:
    """The microseconds of the parts that _CLOCK found, however many hours they have."""
    half = pl.col("half")
    hour, minute = (pl.col(part).cast(pl.Int64).fill_null(0) for part in ("hour", "minute"))
    second = pl.col("second").str.replace(",", ".").cast(pl.Float64).fill_null(0)
    hour = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + 12 * (half == "pm"))
    total = (hour * 60 + minute) * 60_000_000 + (second * 1e6).round().cast(pl.Int64)
    return pl.when((minute < 60) & (second < 60)).then(total)


def _moment(year: pl.Expr, month: pl.Expr, day: pl.Expr) -> pl.Expr:
    """The moment with these parts as text, at the row's `clock`; null if there is no such day."""
    number = year.cast(pl.Int32, strict=False)
    full = (
        pl.when(year.str.len_bytes() == 2)
        .then(number + pl.when(number < CENTURY_PIVOT).then(2000).otherwise(1900))
        .when((year.str.len_bytes() == 4) & (number >= 1000))
        .then(number)
    )
    text = pl.concat_str(full, month.str.zfill(2), day.str.zfill(2), separator="-")
    midnight = text.str.to_date("%Y-%m-%d", strict=False).cast(pl.Datetime("us"))
    return midnight + pl.duration(microseconds="clock")
