"""A column as a query sees it: stored, brought in, computed, or a part of a date."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from reader.paging.results import STRAY
from reader.sheets.table import Column
from reader.workspace.memory import Memory

NUMBERS = ("integer", "number")
DATES = ("date", "datetime")
DATE_PARTS = ("year", "quarter", "month", "week", "weekday")

OWN = "\x1e"
"""Starts the name of a column that a query keeps for itself, and that no reply shows."""


def column(name: str) -> pl.Expr:
    """The column of that very name: polars alone would read `*` and `^...$` as patterns."""
    if name == "*" or (name.startswith("^") and name.endswith("$")):
        return pl.col(f"^{pl.escape_regex(name)}$")
    return pl.col(name)


@dataclass(frozen=True)
class Origin:
    """A stored column that holds all of a field's values, so what is learnt of it can be kept."""

    key: str  # names the content of `frame`
    frame: pl.LazyFrame
    name: str
    memory: Memory[Any]

    def learnt(self, what: str) -> Any:
        return self.memory.get(f"{what} {self.key}/{self.name}")

    def learn(self, what: str, value: object, size: int = 0) -> None:
        self.memory.put(f"{what} {self.key}/{self.name}", value, size + 2000)


@dataclass(frozen=True)
class Field(Column):
    origin: Origin | None = None
    part: "tuple[Field, str] | None" = None  # for `Date.month`: the date, and "month"
    unmatched: str | None = None  # the OWN column that is true where its lookup found no row

    @property
    def cells(self) -> pl.Expr:
        if self.part is None:
            return column(self.name)
        dates, part = self.part
        numbers: pl.Expr = getattr(dates.cells.dt, part)()
        return numbers.cast(pl.Int64).alias(self.name)

    @property
    def stray(self) -> "Field":
        """The text column beside this one. It exists only if `strays` is not 0."""
        origin = self.origin
        beside = origin and replace(origin, name=STRAY + origin.name)
        return Field(STRAY + self.name, "text", origin=beside)

    @property
    def stored(self) -> list["Field"]:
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
    """What to select to keep these fields whole."""
    return [stored.cells for field in fields for stored in field.stored]


def without_noise(numbers: pl.Expr, decimals: int | None) -> pl.Expr:
    """Floats as the decimal numbers that they stand for: 0.3 and not 0.30000000000000004."""
    if decimals is not None:
        numbers = numbers.round(decimals)
    if decimals is None or decimals > 6:
        numbers = numbers.round_sig_figs(14)
    return numbers + 0.0  # turns -0.0 into 0.0
