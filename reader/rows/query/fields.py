"""A column as a query sees it (stored, looked up, computed, or part of a date), and its extent."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import polars as pl

from reader.paging.cells import column
from reader.paging.results import STRAY
from reader.rows.thresholds import SAFE_DECIMALS, SIGNIFICANT_DIGITS
from reader.sheets.table import Column
from reader.workspace.memory import Memory

NUMBERS = ("integer", "number")
DATES = ("date", "datetime")
LARGEST_EXACT_FLOAT = 2**53  # up to here, a float holds every whole number
DATE_PARTS = ("year", "quarter", "month", "week", "weekday")

INTERNAL = "\x1e"
"""Starts the name of a column that a query keeps for itself, and that no reply shows."""

_ENTRY_BYTES = 2000  # that each remembered fact is counted as, beside its size


@dataclass(frozen=True)
class Origin:
    """A stored column that holds all of a field's values, so facts about it can be remembered."""

    key: str  # names the content of `frame`
    frame: pl.LazyFrame
    name: str
    memory: Memory[Any]

    def recall(self, what: str) -> Any:
        """What `remember` kept of this column under that name, or None."""
        return self.memory.get(f"{what} {self.key}/{self.name}")

    def remember(self, what: str, value: object, size: int = 0) -> None:
        self.memory.put(f"{what} {self.key}/{self.name}", value, size + _ENTRY_BYTES)


class DatePart(NamedTuple):
    """What `Date.month` stands for."""

    dates: "Field"
    unit: str  # one of DATE_PARTS


@dataclass(frozen=True)
class Field(Column):
    """A column of a Selection. Its cells of another type, the strays, are in a second column."""

    origin: Origin | None = None
    part: DatePart | None = None
    unmatched: str | None = None  # the INTERNAL column that is true where its lookup found no row
    currency: str | None = None  # the column that gives it, where an earlier step knew that

    @property
    def cells(self) -> pl.Expr:
        if self.part is None:
            return column(self.name)
        numbers: pl.Expr = getattr(self.part.dates.cells.dt, self.part.unit)()
        return numbers.cast(pl.Int64).alias(self.name)

    @property
    def stray(self) -> "Field":
        """The text column that holds this one's strays. It exists only if `strays` is not 0."""
        origin = self.origin
        beside = origin and replace(origin, name=STRAY + origin.name)
        return Field(STRAY + self.name, "text", origin=beside)

    @property
    def stored(self) -> list["Field"]:
        """The columns of the frame that make up this field: itself, and its strays if any."""
        return [self, self.stray] if self.strays else [self]

    @property
    def is_empty(self) -> pl.Expr:
        empty = self.cells.is_null()
        return empty & self.stray.cells.is_null() if self.strays else empty

    @property
    def as_text(self) -> pl.Expr:
        text = self.cells.cast(pl.String)
        if self.type == "number":
            text = text.str.strip_suffix(".0")
        elif self.type == "datetime":
            text = text.str.strip_suffix(".000000")
        return text.fill_null(self.stray.cells) if self.strays else text


def cells_of(fields: Sequence[Field]) -> list[pl.Expr]:
    """The expressions that select these fields whole, with their strays."""
    return [stored.cells for field in fields for stored in field.stored]


def as_new_name(raw: object) -> str | None:
    """The name that a caller gives to a new column or table, or None if it cannot be one."""
    if not isinstance(raw, str):
        return None
    name = raw.strip()
    return name if name and name.isprintable() else None


def read_as_json(field: Field, way: str) -> str:
    """The value of `read_as` that reads this column in that way, for a message to suggest."""
    return json.dumps({field.name: way}, ensure_ascii=False)


def without_noise(numbers: pl.Expr, decimals: int | None) -> pl.Expr:
    """Floats as the decimal numbers that they stand for: 0.3 and not 0.30000000000000004."""
    if decimals is not None:
        numbers = numbers.round(decimals)
    if decimals is None or decimals > SAFE_DECIMALS:
        numbers = numbers.round_sig_figs(SIGNIFICANT_DIGITS)
    return numbers + 0.0  # turns -0.0 into 0.0


@dataclass(frozen=True)
class ColumnExtent:
    """What a column holds: how many cells, from what to what."""

    filled: int  # strays aside
    low: Any  # None if no cell is filled
    high: Any


def extent_of(frame: pl.LazyFrame, field: Field) -> ColumnExtent:
    """The extent of the stored column behind a field, or else of the field in `frame`."""
    if (origin := field.origin) is None:
        return extents_of(frame, [field.cells])[0]
    extent: ColumnExtent | None = origin.recall("extent")
    if extent is None:
        (extent,) = extents_of(origin.frame, [column(origin.name)])
        origin.remember("extent", extent)
    return extent


def extents_of(frame: pl.LazyFrame, columns: Sequence[pl.Expr]) -> list[ColumnExtent]:
    """The extent of each column, found in one pass."""
    if not columns:
        return []
    figures = [figure for cells in columns for figure in (cells.count(), cells.min(), cells.max())]
    found = iter(frame.select(f.alias(str(n)) for n, f in enumerate(figures)).collect().row(0))
    return [ColumnExtent(filled=next(found), low=next(found), high=next(found)) for _ in columns]
