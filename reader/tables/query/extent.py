"""What a column holds: how many cells, from what to what."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from reader.tables.query.fields import Field, column
from reader.workspace.memory import Memory


@dataclass(frozen=True)
class Extent:
    filled: int  # strays aside
    low: Any  # None if no cell is filled
    high: Any


_KEPT: Memory[Extent] = Memory(room=20_000)


def extent_of(frame: pl.LazyFrame, field: Field) -> Extent:
    """The extent of the stored column behind a field, or else of the field in `frame`."""
    if (origin := field.origin) is None:
        return measure(frame, [field.cells])[0]
    if (extent := _KEPT.get(origin.id)) is None:
        (extent,) = measure(origin.frame, [column(origin.name)])
        _KEPT.put(origin.id, extent)
    return extent


def measure(frame: pl.LazyFrame, columns: Sequence[pl.Expr]) -> list[Extent]:
    if not columns:
        return []
    figures = [figure for cells in columns for figure in (cells.count(), cells.min(), cells.max())]
    row = frame.select(f.alias(str(n)) for n, f in enumerate(figures)).collect().row(0)
    return [Extent(*row[start : start + 3]) for start in range(0, len(row), 3)]
