"""What a column holds: how many cells, from what to what."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from reader.tables.query.fields import Field, Origin, column
from reader.workspace.memory import Memory


@dataclass(frozen=True)
class Extent:
    filled: int  # strays aside
    low: Any  # None if no cell is filled
    high: Any


_KEPT: Memory[Extent] = Memory(room=20_000)


def extents(frame: pl.LazyFrame, fields: Sequence[Field]) -> list[Extent]:
    """The extent of each column of a table as it was read, in one pass."""
    keys = [_key(field.origin) if field.origin else None for field in fields]
    known = [_KEPT.get(key) if key else None for key in keys]
    if all(known):
        return [extent for extent in known if extent]
    measured = _measure(frame, [field.cells for field in fields])
    for key, extent in zip(keys, measured, strict=True):
        if key:
            _KEPT.put(key, extent)
    return measured


def extent_of(frame: pl.LazyFrame, field: Field) -> Extent:
    """The extent of the stored column behind a field, or else of the field in `frame`."""
    if (origin := field.origin) is None:
        return _measure(frame, [field.cells])[0]
    if (extent := _KEPT.get(_key(origin))) is None:
        (extent,) = _measure(origin.frame, [column(origin.name)])
        _KEPT.put(_key(origin), extent)
    return extent


def _key(origin: Origin) -> str:
    return f"{origin.key}/{origin.name}"


def _measure(frame: pl.LazyFrame, columns: Sequence[pl.Expr]) -> list[Extent]:
    figures = [figure for cells in columns for figure in (cells.count(), cells.min(), cells.max())]
    row = frame.select(f.alias(str(n)) for n, f in enumerate(figures)).collect().row(0)
    return [Extent(*row[start : start + 3]) for start in range(0, len(row), 3)]
