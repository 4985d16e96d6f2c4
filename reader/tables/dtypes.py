"""How polars holds each type of column."""

import polars as pl

from reader.tables.table import ColumnType

DTYPES: dict[ColumnType, pl.DataType] = {
    "integer": pl.Int64(),
    "number": pl.Float64(),
    "date": pl.Date(),
    "datetime": pl.Datetime("us"),
    "time": pl.Time(),
    "boolean": pl.Boolean(),
    "text": pl.String(),
}
