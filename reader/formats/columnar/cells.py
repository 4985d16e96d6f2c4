"""Parquet and Arrow. A row is a record; the first is row 2, under the names, as in a spreadsheet.

Declared types are kept, narrowed to the few that a table has.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from reader.errors import ReaderError
from reader.notes import Note
from reader.phrases import clip, some
from reader.sheets.grid import FIRST_RECORD_ROW, Grid, numbered
from reader.sheets.limits import check_extent
from reader.sheets.thresholds import NAME_LENGTH

_PIECE_CELLS = 2_000_000
_FLOAT_DIGITS = 15
_INT64_END = 2.0**63


def load(path: Path, opening: bytes) -> Grid:
    # polars takes only names that are UTF-8.
    source = path if str(path).encode(errors="replace") == bytes(path) else path.read_bytes()
    with _refusing_damage():
        if opening.startswith(b"PAR1"):
            scan = pl.scan_parquet(source, glob=False, hive_partitioning=False)
        elif opening.startswith(b"ARROW1"):
            scan = pl.scan_ipc(source, glob=False, hive_partitioning=False)
        else:
            scan = pl.read_ipc_stream(source).lazy()
        schema = scan.collect_schema()
        check_extent(0, len(schema))
        scan = scan.select(pl.nth(at).alias(str(at)) for at in range(len(schema)))
        narrowed = scan.select(
            _narrowed(scan, str(at), dtype).alias(str(at))
            for at, dtype in enumerate(schema.dtypes())
        )

    def pieces() -> Iterator[pl.DataFrame]:
        with _refusing_damage():
            batches = narrowed.collect_batches(chunk_size=_PIECE_CELLS // (len(schema) + 1))
            yield next(batches, narrowed.collect_schema().to_frame())
            yield from batches

    zoned = [
        f"{clip(name, NAME_LENGTH)} ({dtype.time_zone})"
        for name, dtype in schema.items()
        if isinstance(dtype, pl.Datetime) and dtype.time_zone
    ]
    says = f"Times are those of their column's zone: {some(zoned)}."
    notes = [Note("guess", says)] if zoned else []
    return Grid(
        lambda: numbered(pieces(), FIRST_RECORD_ROW), schema.names(), keeps_text=True, notes=notes
    )


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise ReaderError(
            "is a damaged or incomplete Parquet or Arrow file. Export it again."
        ) from None


def _narrowed(scan: pl.LazyFrame, name: str, dtype: pl.DataType) -> pl.Expr:
    """The column in the nearest type that a table has."""
    column = pl.col(name)
    if dtype.is_decimal() or dtype in (pl.UInt64, pl.Int128, pl.UInt128):
        return _narrowed_decimal(scan, column, is_whole=not getattr(dtype, "scale", 0))
    if dtype.is_integer():
        return column.cast(pl.Int64)
    if dtype.is_float():
        # Through text, so that a 32-bit 0.1 does not become 0.10000000149.
        wide = column if dtype == pl.Float64 else column.cast(pl.String).cast(pl.Float64)
        return wide.fill_nan(None)
    if isinstance(dtype, pl.Datetime):
        return column.dt.replace_time_zone(None).dt.cast_time_unit("us")
    if dtype in (pl.Date, pl.Time, pl.Boolean):
        return column
    if dtype == pl.Duration:
        return column.dt.to_string("iso")
    if dtype == pl.Binary:
        return column.bin.encode("hex")
    if dtype.is_nested():
        return column.map_batches(_as_json, pl.String, is_elementwise=True)
    return column.cast(pl.String)


def _narrowed_decimal(scan: pl.LazyFrame, column: pl.Expr, *, is_whole: bool) -> pl.Expr:
    """Decimals or wide integers as numbers, or as text if one of them would lose digits."""
    text = column.cast(pl.String)
    if is_whole:
        fits, number = column.cast(pl.Float64).abs() < _INT64_END, column.cast(pl.Int64)
    else:
        digits = text.str.replace(".", "", literal=True).str.strip_chars("-0")
        fits, number = digits.str.len_bytes() <= _FLOAT_DIGITS, text.cast(pl.Float64)
    return number if scan.select(fits.all()).collect().item() else text


def _as_json(nested: pl.Series) -> pl.Series:
    # polars' own JSON writer fails on some inner types, such as bytes.
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=str).encode
    return pl.Series([None if v is None else encode(v) for v in nested.to_list()], dtype=pl.String)
