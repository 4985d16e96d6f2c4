"""The order of rows: `sort`, `limit` and `per`, and `order_by` for first() and last()."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import polars as pl

from reader.errors import ReaderError
from reader.phrases import listed, quoted
from reader.rows.query.fields import DATES, Field, cells_of
from reader.rows.query.selection import POSITION, Selection
from reader.rows.query.spellings import alphabetical
from reader.rows.thresholds import DIRECTION_RATIO
from reader.sheets.table import ROW

LARGEST_LIMIT = 2**32 - 1  # polars counts rows in 32 bits


@dataclass(frozen=True)
class SortKey:
    field: Field
    descending: bool = False

    def __str__(self) -> str:
        return f"-{self.field.name}" if self.descending else self.field.name

    @property
    def terms(self) -> list[pl.Expr]:
        """What to sort by. With nulls last, values come first, then strays, then empty cells."""
        stored = self.field.stored
        return [alphabetical(field) if field.type == "text" else field.cells for field in stored]


def split_direction(name: str) -> tuple[str, bool]:
    """The column in "-Stock" or "Stock desc", and whether it is descending."""
    name = name.strip()
    if worded := re.fullmatch(r"(.+) (asc|desc)(ending)?", name, re.IGNORECASE):
        return worded[1], worded[2].lower() == "desc"
    return (name[1:], name[0] == "-") if name.startswith(("-", "+")) else (name, False)


def read_keys(rows: Selection, names: Sequence[str], argument: str) -> list[SortKey]:
    """The keys that these names stand for. A column may itself be called "-x"."""
    keys = []
    for name in names:
        bare, descending = (name, False) if rows.get(name) else split_direction(name)
        keys.append(SortKey(rows.find(bare, argument), descending))
    return keys


def sort_terms(keys: Sequence[SortKey]) -> tuple[list[pl.Expr], list[bool]]:
    """The expressions to sort by, and whether each is descending."""
    pairs = [(term, key.descending) for key in keys for term in key.terms]
    return [term for term, _ in pairs], [descending for _, descending in pairs]


@dataclass(frozen=True)
class Ordering:
    """A call's `sort`, `limit` and `per`. Rows that tie keep the file's order."""

    keys: Sequence[SortKey]
    limit: int | None
    per: Sequence[Field]

    def apply(self, frame: pl.LazyFrame) -> pl.LazyFrame:
        if self.keys:
            terms, descending = sort_terms(self.keys)
            if self.limit is None or self.per:
                frame = frame.sort(
                    terms, descending=descending, nulls_last=True, maintain_order=True
                )
            else:  # the same order, in the form that lets polars keep only the top rows
                frame = frame.sort(
                    *terms, POSITION, descending=[*descending, False], nulls_last=True
                )
        if self.limit is None:
            return frame
        if self.per:
            return frame.filter(pl.int_range(pl.len()).over(cells_of(self.per)) < self.limit)
        return frame.head(self.limit)


def read_order(
    rows: Selection, sort: Sequence[str], limit: int | None, per: Sequence[str]
) -> Ordering:
    if per and limit is None:
        raise ReaderError("per needs limit: how many rows to keep in each group.")
    limit = None if limit is None else min(limit, LARGEST_LIMIT)
    return Ordering(read_keys(rows, sort, "sort"), limit, rows.find_all(per, "per"))


@dataclass(frozen=True)
class RowOrder:
    """Which row of a group is its first and which its last."""

    keys: Sequence[SortKey] = ()
    ties_reversed: bool = False  # rows that tie on the keys come bottom row first
    note: str = ""  # tells the caller which order was taken

    def end_of(self, field: Field, last: bool) -> list[pl.Expr]:
        """The field's first or last filled cell, and the stray beside it.

        A row whose key is empty is chosen only if there is no other, at either end.
        """
        if not self.keys:
            filled = [stored.cells.filter(~field.is_empty) for stored in field.stored]
            return [cells.last() if last else cells.first() for cells in filled]
        terms, descending = sort_terms(self.keys)
        by = [field.is_empty, *terms, pl.col(POSITION)]
        turned = [False, *(down != last for down in (*descending, self.ties_reversed))]
        return [
            stored.cells.sort_by(by, descending=turned, nulls_last=True).first()
            for stored in field.stored
        ]


class Trend(Enum):
    """How the dates of a column mostly run down the file."""

    RISING = auto()
    FALLING = auto()
    MIXED = auto()


def row_order(whole: Selection, keys: Sequence[SortKey]) -> RowOrder:
    """The order for first() and last(), given the keys of `order_by`.

    `whole` is the table before `where`, which could leave too few dates to show a trend.
    """
    if not keys:
        return _file_order(whole)
    note = f"first and last follow {listed(keys)}"
    if any(key.field.name == ROW for key in keys):
        return RowOrder(keys, note=note + ".")
    timed = next((key for key in keys if key.field.type in DATES), None)
    trend = _trend(whole, timed.field) if timed else Trend.MIXED
    ties_reversed = timed is not None and _runs_against(trend, timed)
    note += ", then the file's order"
    if ties_reversed:
        note += " reversed"
    if trend is Trend.FALLING:
        note += ', as it runs newest first (to override, add "_row" or "-_row" to order_by)'
    return RowOrder(keys, ties_reversed, note + ".")


def _file_order(whole: Selection) -> RowOrder:
    """The order without `order_by`, with a warning if it is not the order in time."""
    note = "first and last follow the file's order"
    dates = next((field for field in whole.fields if field.type in DATES), None)
    if dates and _trend(whole, dates) is Trend.FALLING:
        remedy = f"for the order in time, add order_by=[{quoted(dates.name)}]"
        note += f", which runs newest first: {remedy}"
    return RowOrder(note=note + ".")


def _runs_against(trend: Trend, key: SortKey) -> bool:
    """Whether the file runs the other way than the key, as then do the rows of one day."""
    return trend is (Trend.RISING if key.descending else Trend.FALLING)


def _trend(whole: Selection, dates: Field) -> Trend:
    step = dates.cells.to_physical().cast(pl.Int64).diff()
    same_table = pl.col(ROW).diff() > 0
    dated = whole.frame.filter(dates.cells.is_not_null())
    steps = dated.select(up=((step > 0) & same_table).sum(), down=((step < 0) & same_table).sum())
    up, down = whole.collect(steps).row(0)
    if up > DIRECTION_RATIO * down:
        return Trend.RISING
    return Trend.FALLING if down > DIRECTION_RATIO * up else Trend.MIXED
