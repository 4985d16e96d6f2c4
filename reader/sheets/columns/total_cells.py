"""Turns a total on an entry's row into a stray cell, which is shown and never summed."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from reader.language.numbers import figure
from reader.notes import Note
from reader.paging.results import STRAY
from reader.phrases import clip
from reader.sheets.columns.groups import TypedTable
from reader.sheets.table import ROW, TotalCell
from reader.sheets.thresholds import NAME_LENGTH


def without_total_cells(table: TypedTable, cells: Sequence[TotalCell]) -> TypedTable:
    """The table with these cells as strays, and a note on each."""
    for row, at, value in cells:
        column, is_total = table.columns[at], pl.col(ROW) == row
        strays = pl.col(STRAY + at) if column.strays else pl.lit(None, pl.String)
        frame = table.frame.with_columns(
            pl.when(~is_total).then(at).alias(at),
            pl.when(is_total).then(pl.lit(figure(value))).otherwise(strays).alias(STRAY + at),
        )
        says = f"{clip(column.name, NAME_LENGTH)}: row {row} holds its total, or a memo under it"
        effect = "with the column's decimal mark makes it an entry"
        note = Note("guess", says, "read_as", effect, columns=(column.name,))
        columns = {**table.columns, at: replace(column, strays=column.strays + 1)}
        table = TypedTable(frame, columns, table.left_out, [*table.notes, note])
    return table
