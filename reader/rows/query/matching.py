"""`once` and `near`: which row of the other table each row is matched with."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from reader.call import Call
from reader.errors import ReaderError
from reader.phrases import listed, quoted
from reader.rows.query.fields import DATES, OWN, Field
from reader.rows.query.others import as_count
from reader.rows.query.pairing import pair_days
from reader.rows.query.selection import POSITION, Selection
from reader.rows.query.shapes import as_names, checked

PAIRED_HERE = 10_000  # more rows are paired in a worker, under its limits
ALL_DAYS = 4_000_000  # more than lie between any two dates
NEAR_EXAMPLE = '{"on": "Date", "to": "Booked", "days": 5}'

PARTNER = OWN + "partner"  # the other row's position
DAY = OWN + "day"


@dataclass(frozen=True)
class Near:
    ours: Field
    theirs: Field
    days: int


@dataclass(frozen=True)
class Match:
    rows: Selection
    other: Selection
    on: Sequence[Field]
    to: Sequence[Field]
    keys: Sequence[str]  # the columns, in both tables, that hold `on` and `to` in one type
    near: Near | None
    once: bool

    @property
    def by_row(self) -> bool:
        """Whether two rows of one key may have different matches."""
        return self.once or self.near is not None


def read_near(rows: Selection, other: Selection, raw: object) -> Near | None:
    if not raw:
        return None
    item = checked(raw, ("on", "to", "days"), "lookup.near", NEAR_EXAMPLE)
    on = as_names(item.get("on") or None, "lookup.near.on")
    to = as_names(item.get("to") or None, "lookup.near.to") or on
    if len(on) != 1 or len(to) != 1 or item.get("days") is None:
        raise ReaderError(f'lookup.near needs "on", a date, and "days", as in {NEAR_EXAMPLE}.')
    days = min(as_count(item["days"], "lookup.near.days"), ALL_DAYS)
    return Near(_dates(rows, on[0], "lookup.near.on"), _dates(other, to[0], "lookup.near.to"), days)


def _dates(rows: Selection, name: str, argument: str) -> Field:
    field = rows.find(name, argument)
    if field.type not in DATES and rows.collect(rows.frame.select(field.cells.count())).item():
        dates = [quoted(known.name) for known in rows.fields if known.type in DATES]
        remedy = f"Name one of: {listed(dates)}." if dates else "Leave near out."
        raise ReaderError(f"{argument}: {field.name} is {field.type}, not a date. {remedy}")
    return field


def day_of(dates: Field) -> pl.Expr:
    return dates.cells.cast(pl.Date, strict=False).cast(pl.Int64).alias(DAY)


def match_rows(call: Call, match: Match) -> pl.DataFrame:
    """POSITION and PARTNER."""
    tables, keys, near = (match.rows, match.other), match.keys, match.near
    days = (day_of(near.ours), day_of(near.theirs)) if near else (pl.lit(0).alias(DAY),) * 2
    dated = [
        rows.frame.select(*keys, day, pl.col(POSITION).alias(name)).drop_nulls()
        for rows, day, name in zip(tables, days, (POSITION, PARTNER), strict=True)
    ]
    ours, theirs = (
        rows.collect(
            own.join(other.select(keys).unique(), on=keys, how="semi", maintain_order="left")
        )
        for rows, own, other in zip(tables, dated, dated[::-1], strict=True)
    )
    if near is None:
        nth = pl.int_range(pl.len()).over(keys).alias(DAY)
        pairs = ours.with_columns(nth).join(theirs.with_columns(nth), on=[*keys, DAY])
        return pairs.select(POSITION, PARTNER)
    # One line of days for all keys, each key's far beyond the reach of the others'.
    starts = (
        ours.select(keys)
        .unique()
        .sort(keys)
        .with_columns(start=pl.int_range(pl.len()) * 3 * ALL_DAYS)
    )
    ours, theirs = (
        side.join(starts, on=keys).select(name, pl.col(DAY) + pl.col("start")).sort(DAY, name)
        for side, name in ((ours, POSITION), (theirs, PARTNER))
    )
    if not match.once:
        return _nearest(ours, theirs, near.days)
    task = ours[DAY].to_list(), theirs[DAY].to_list(), near.days
    few = ours.height + theirs.height <= PAIRED_HERE
    here, there = pair_days(*task) if few else call.work(pair_days, *task)
    return pl.DataFrame([ours[POSITION].gather(here), theirs[PARTNER].gather(there)])


def _nearest(ours: pl.DataFrame, theirs: pl.DataFrame, days: int) -> pl.DataFrame:
    """Of two that are as near, the earlier."""
    theirs = theirs.unique(DAY, keep="first", maintain_order=True).with_columns(found=DAY)
    both = pl.concat(
        ours.join_asof(theirs, on=DAY, strategy=way, tolerance=days)
        for way in ("backward", "forward")
    )
    nearest = both.drop_nulls().sort((pl.col(DAY) - pl.col("found")).abs(), "found")
    return nearest.unique(POSITION, keep="first").select(POSITION, PARTNER)
