"""What a column holds: how many cells, from what to what."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from reader.rows.query.fields import Field, column


@dataclass(frozen=True)
class Extent:
    filled: int  # strays aside
    low: Any  # None if no cell is filled
    high: Any


def extent_of(frame: pl.LazyFrame, field: Field) -> Extent:
    """The extent of the stored column behind a field, or else of the field in `frame`."""
    if (origin := field.origin) is None:
        return measure(frame, [field.cells])[0]
    extent: Extent | None = origin.learnt("extent")
    if extent is None:
        (extent,) = measure(origin.frame, [column(origin.name)])
        origin.learn("extent", extent)
    return extent


def measure(frame: pl.LazyFrame, columns: Sequence[pl.Expr]) -> list[Extent]:
    if not columns:
        return []
    figures = [figure for cells in columns for figure in (cells.count(), cells.min(), cells.max())]
    row = frame.select(f.alias(str(n)) for n, f in enumerate(figures)).collect().row(0)
    return [Extent(*row[start : start + 3]) for start in range(0, len(row), 3)]
