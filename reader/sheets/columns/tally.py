"""The evidence on a column's type: how many of its cells fit each reading."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

import polars as pl

from reader.language.currencies import currency_code
from reader.language.figures import COMPACT_DATE
from reader.sheets.columns.dates import ORDERS
from reader.sheets.columns.numbers import decimal_places
from reader.sheets.thresholds import SERIAL_DAYS

_DAY = 86_400_000_000  # microseconds


@dataclass(frozen=True)
class Tally:
    """Counts of one column's cells. "Open" ones are ambiguous: they have two readings."""

    filled: int = 0
    spellings: int = 0  # distinct cells, piece by piece
    plain: int = 0  # numbers like -1234.5
    plain_dates: int = 0  # like 2026-03-31
    marks: int = 0  # `n/a`, `...`, `#REF!`: they speak neither for nor against a type
    codes: int = 0  # digits that a number would not keep
    tagged: int = 0  # like EUR1: an amount, or a code
    tenths: int = 0  # like 1.10, which as a number is the same as 1.1
    truths: int = 0
    times: int = 0
    hours: int = 0  # times, and the likes of 37:30
    numbers: int = 0
    only_point: int = 0
    only_comma: int = 0
    open_point: int = 0  # like 1.234
    open_comma: int = 0  # like 1,234
    small_whole: int = 0  # like 498
    big_whole: int = 0  # like 1500, which a writer of thousands marks would not leave bare
    day_counts: int = 0  # in the range of spreadsheets' serial dates
    compact_dates: int = 0  # like 20260331
    bracketed: int = 0
    debits: int = 0  # like 12.50 DR
    credits: int = 0
    dmy: int = 0
    mdy: int = 0
    ymd: int = 0
    dates: int = 0  # in any order
    open_dates: int = 0  # like 03/04/2026
    dashed: int = 0  # like 26-03-31
    date_shaped: int = 0
    clocked: int = 0
    zoned: int = 0
    point_places: int = 0
    comma_places: int = 0
    open_number: str | None = None  # an example, for the note
    open_date: str | None = None
    units: Sequence[str] = field(default_factory=list)


def count_spellings(spellings: pl.DataFrame) -> pl.DataFrame:
    """One row for each column, with the fields of Tally."""
    return spellings.lazy().group_by("position").agg(**_counts()).collect(engine="in-memory")


@cache
def _counts() -> dict[str, pl.Expr]:
    text, point, comma = pl.col("text"), pl.col("point"), pl.col("comma")
    moment = pl.coalesce(ORDERS)
    open_number = point != comma
    open_date = pl.col("dmy") != pl.col("mdy")
    whole = pl.col("plain") & (point == comma)
    cases = {
        "filled": text.is_not_null(),
        "plain": pl.col("plain") & point.is_not_null(),
        "plain_dates": pl.col("plain") & moment.is_not_null(),
        "marks": pl.col("mark"),
        "codes": pl.col("code"),
        "tagged": pl.col("unit").is_not_null() & text.str.contains("^[A-Z]{3}[0-9]+$"),
        "tenths": text.str.contains(r"^[0-9]+\.[1-9]0$"),
        "truths": pl.col("truth").is_not_null(),
        "times": pl.col("time").is_not_null(),
        "hours": pl.col("hours").is_not_null(),
        "debits": pl.col("side") == -1,
        "credits": pl.col("side") == 1,
        "numbers": point.is_not_null() | comma.is_not_null(),
        "only_point": point.is_not_null() & comma.is_null(),
        "only_comma": comma.is_not_null() & point.is_null(),
        "open_point": point.abs() < comma.abs(),
        "open_comma": comma.abs() < point.abs(),
        "small_whole": whole & (point.abs() < 1000) & (point != 0),
        "big_whole": whole & (point.abs() >= 1000),
        "day_counts": point.is_between(*SERIAL_DAYS),
        "compact_dates": text.str.contains(f"^{COMPACT_DATE}$"),
        "bracketed": pl.col("bracketed"),
        **{order: pl.col(order).is_not_null() for order in ORDERS},
        "dates": moment.is_not_null(),
        "open_dates": open_date,
        "dashed": pl.col("dashed") & (pl.col("dmy") != pl.col("ymd")),
        "date_shaped": pl.col("date_shaped"),
        "clocked": moment.cast(pl.Int64) % _DAY != 0,
        "zoned": pl.col("zoned"),
    }
    return {name: (pl.col("count") * case).sum() for name, case in cases.items()} | {
        "spellings": pl.len(),
        "point_places": decimal_places(pl.coalesce(point, comma)),
        "comma_places": decimal_places(pl.coalesce(comma, point)),
        "open_number": text.filter(open_number).min(),
        "open_date": text.filter(open_date | pl.col("dashed")).min(),
        "units": pl.col("unit").drop_nulls().unique(),
    }


def add_up(counts: Sequence[pl.DataFrame]) -> dict[str, Tally]:
    """The tally of each column, by position, over the pieces counted so far."""
    if not counts:
        return {}
    greatest = ("point_places", "comma_places", "open_number", "open_date")
    whole = (
        pl.concat(counts, how="diagonal_relaxed")
        .group_by("position")
        .agg(
            pl.exclude("units", *greatest).sum(),
            pl.col(greatest).max(),
            pl.col("units").explode().drop_nulls().unique(),
        )
    )
    rows = whole.rows(named=True)
    for row in rows:
        row["units"] = sorted({*map(currency_code, row["units"])})
    return {row.pop("position"): Tally(**row) for row in rows}
