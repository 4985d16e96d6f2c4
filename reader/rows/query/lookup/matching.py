"""`once` and `near`: which row of the other table each row is matched with."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from reader.call import Call
from reader.coercion import as_count, as_names, as_object
from reader.errors import ReaderError
from reader.phrases import listed, quoted
from reader.rows.query.fields import DATES, INTERNAL, Field
from reader.rows.query.lookup.pairing import pair_days
from reader.rows.query.selection import POSITION, Selection

PAIRED_HERE = 10_000  # more rows are paired in a worker, under its limits
ALL_DAYS = 4_000_000  # more than lie between any two dates
_DAYS_PER_KEY = 3 * ALL_DAYS  # room for a key's days, and for the longest reach on each side
NEAR_EXAMPLE = '{"on": "Date", "to": "Booked", "days": 5}'

PARTNER = INTERNAL + "partner"  # the other row's position
DAY = INTERNAL + "day"


@dataclass(frozen=True)
class Near:
    """A lookup's `near`: the dates of two rows that match lie at most so many days apart."""

    ours: Field
    theirs: Field
    days: int


@dataclass(frozen=True)
class Lookup:
    """Two tables, and how their rows match."""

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

    @property
    def match_columns(self) -> list[str]:
        """The internal columns that tell which match a joined row has."""
        return [*self.keys, PARTNER] if self.by_row else list(self.keys)


def read_near(rows: Selection, other: Selection, raw: object) -> Near | None:
    if not raw:
        return None
    item = as_object(raw, ("on", "to", "days"), "lookup.near", NEAR_EXAMPLE)
    on = as_names(item.get("on") or None, "lookup.near.on")
    to = as_names(item.get("to") or None, "lookup.near.to") or on
    if len(on) != 1 or len(to) != 1 or item.get("days") is None:
        raise ReaderError(f'lookup.near needs "on", a date, and "days", as in {NEAR_EXAMPLE}.')
    days = min(as_count(item["days"], "lookup.near.days"), ALL_DAYS)
    return Near(_dates(rows, on[0], "lookup.near.on"), _dates(other, to[0], "lookup.near.to"), days)


def _dates(rows: Selection, name: str, argument: str) -> Field:
    """The field of that name, which must hold dates or be empty."""
    field = rows.find(name, argument)
    if field.type not in DATES and rows.collect(rows.frame.select(field.cells.count())).item():
        dates = [quoted(known.name) for known in rows.fields if known.type in DATES]
        remedy = f"Name one of: {listed(dates)}." if dates else "Leave near out."
        raise ReaderError(f"{argument}: {field.name} is {field.type}, not a date. {remedy}")
    return field


def day_of(dates: Field) -> pl.Expr:
    """The column DAY: each date as a count of days."""
    return dates.cells.cast(pl.Date, strict=False).cast(pl.Int64).alias(DAY)


def match_rows(call: Call, lookup: Lookup) -> pl.DataFrame:
    """The POSITION of each row that has a match, and its PARTNER in the other table."""
    ours, theirs = _candidates(lookup)
    if lookup.near is None:
        return _in_turn(ours, theirs, lookup.keys)
    ours, theirs = _on_one_line(ours, theirs, lookup.keys)
    if lookup.once:
        return _one_to_one(call, ours, theirs, lookup.near.days)
    return _nearest(ours, theirs, lookup.near.days)


def _candidates(lookup: Lookup) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The keys, day and position of each table's rows whose key is also in the other."""
    keys, near = lookup.keys, lookup.near
    our_day = their_day = pl.lit(0).alias(DAY)
    if near:
        our_day, their_day = day_of(near.ours), day_of(near.theirs)
    position = pl.col(POSITION)
    ours = lookup.rows.frame.select(*keys, our_day, position).drop_nulls()
    theirs = lookup.other.frame.select(*keys, their_day, position.alias(PARTNER)).drop_nulls()

    def shared(side: pl.LazyFrame, opposite: pl.LazyFrame) -> pl.LazyFrame:
        return side.join(opposite.select(keys).unique(), on=keys, how="semi", maintain_order="left")

    return lookup.rows.collect(shared(ours, theirs)), lookup.other.collect(shared(theirs, ours))


def _in_turn(ours: pl.DataFrame, theirs: pl.DataFrame, keys: Sequence[str]) -> pl.DataFrame:
    """Pairs the n-th row of each key with the other table's n-th."""
    nth = pl.int_range(pl.len()).over(keys).alias(DAY)
    pairs = ours.with_columns(nth).join(theirs.with_columns(nth), on=[*keys, DAY])
    return pairs.select(POSITION, PARTNER)


def _on_one_line(
    ours: pl.DataFrame, theirs: pl.DataFrame, keys: Sequence[str]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Both sides sorted on one line of days, with each key's far beyond the others' reach.

    All keys can then be matched in one pass, by DAY alone.
    """
    start = pl.int_range(pl.len()) * _DAYS_PER_KEY
    starts = ours.select(keys).unique().sort(keys).with_columns(start=start)

    def shifted(side: pl.DataFrame, position: str) -> pl.DataFrame:
        day = pl.col(DAY) + pl.col("start")
        return side.join(starts, on=keys).select(position, day).sort(DAY, position)

    return shifted(ours, POSITION), shifted(theirs, PARTNER)


def _one_to_one(call: Call, ours: pl.DataFrame, theirs: pl.DataFrame, days: int) -> pl.DataFrame:
    """As many pairs as can be, with no row in two of them."""
    task = ours[DAY].to_list(), theirs[DAY].to_list(), days
    few = ours.height + theirs.height <= PAIRED_HERE
    here, there = pair_days(*task) if few else call.work(pair_days, *task)
    return pl.DataFrame([ours[POSITION].gather(here), theirs[PARTNER].gather(there)])


def _nearest(ours: pl.DataFrame, theirs: pl.DataFrame, days: int) -> pl.DataFrame:
    """Gives each row the partner that is nearest in time; of two as near, the earlier."""
    theirs = theirs.unique(DAY, keep="first", maintain_order=True).with_columns(found=DAY)
    both = pl.concat(
        ours.join_asof(theirs, on=DAY, strategy=way, tolerance=days)
        for way in ("backward", "forward")
    )
    nearest = both.drop_nulls().sort((pl.col(DAY) - pl.col("found")).abs(), "found")
    return nearest.unique(POSITION, keep="first").select(POSITION, PARTNER)
