"""How polars holds each type of column."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from reader.paging.results import Rows
from reader.sheets.grid import FIRST_RECORD_ROW
from reader.sheets.table import ROW, Column, ColumnType, Table

DTYPES: dict[ColumnType, pl.DataType] = {
    "integer": pl.Int64(),
    "number": pl.Float64(),
    "date": pl.Date(),
    "datetime": pl.Datetime("us"),
    "time": pl.Time(),
    "boolean": pl.Boolean(),
    "text": pl.String(),
}


def table_of(rows: Sequence[Sequence[Any]], columns: Sequence[Column]) -> Table:
    """Values that are typed already, numbered as a spreadsheet would show them under a header."""
    schema = {column.name: DTYPES[column.type] for column in columns}
    frame = pl.DataFrame(rows, schema, orient="row").with_row_index(ROW, FIRST_RECORD_ROW)
    return Table(frame.cast({ROW: pl.Int64}).lazy(), len(rows), columns, header_rows=(1,))


def rows_of(table: Table, ref: str | None, summary: str) -> Rows:
    """A table as a whole result, which further queries can read."""
    frame = table.frame.drop(ROW)
    return Rows(
        ref=ref,
        summary=summary,
        total=table.height,
        notes=table.notes,
        count=table.height,
        take=lambda offset, length: frame.slice(offset, length).collect(),
        table=lambda: table,
        advice="Give the result id to filter_rows or aggregate_rows",
    )
