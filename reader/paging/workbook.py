"""Rows as a workbook for a person: real numbers and dates, and a sheet that says where from."""

import math
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import polars as pl

from reader.errors import ReaderError
from reader.paging.cells import column_names, json_rows
from reader.paging.results import STRAY

MAX_ROWS, MAX_COLUMNS, MAX_TEXT = 1_048_575, 16_384, 32_767  # Excel's own
MAX_CELLS = 10_000_000
WIDEST = 60  # characters

About = Sequence[tuple[str, str]]  # like ("Source", "stock.xlsx@...")

_FORMATS = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss", time: "hh:mm:ss"}


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise ReaderError(
            f"{rows:,} rows of {columns:,} columns are too many for a workbook ({MAX_ROWS:,} rows, "
            f"{MAX_CELLS:,} cells). Narrow the result, or save it as csv or parquet."
        )


def write_workbook(file: BinaryIO, frames: Iterator[pl.DataFrame], about: About) -> None:
    from xlsxwriter import Workbook

    book = Workbook(file, {"constant_memory": True, "tmpdir": str(Path(file.name).parent)})
    sheet, bold = book.add_worksheet("Result"), book.add_format({"bold": True})
    formats = {kind: book.add_format({"num_format": code}) for kind, code in _FORMATS.items()}
    money = book.add_format({"num_format": "#,##0.00"})
    first = next(frames)
    names = column_names(first)
    for at, (name, *sample) in enumerate(zip(names, *json_rows(first.head(500)), strict=True)):
        sheet.set_column(at, at, min(max(len(str(c)) for c in (name, *sample)) + 4, WIDEST))
        sheet.write_string(0, at, name, bold)
    cents = [_in_cents(first[name]) for name in names]
    row = long = 0
    for frame in chain([first], frames):
        check_size(row + frame.height, len(names))
        for cells in zip(*(_cells(frame, name) for name in names), strict=True):
            row += 1
            for at, cell in enumerate(cells):
                if isinstance(cell, str):  # `write` would run one that starts with "="
                    sheet.write_string(row, at, cell)
                    long += len(cell) > MAX_TEXT
                elif isinstance(cell, float):
                    exact = cents[at] and round(cell, 2) == cell
                    sheet.write_number(row, at, cell, money if exact else None)
                elif cell is not None:
                    sheet.write(row, at, cell, formats.get(type(cell)))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, row, len(names) - 1)
    source = book.add_worksheet("Source")
    source.set_column(0, 0, 10)
    source.set_column(1, 1, 2 * WIDEST, book.add_format({"text_wrap": True}))
    cut = [("Note", f"Cells cut at {MAX_TEXT:,} characters: {long:,}. A csv holds them whole.")]
    for at, (label, text) in enumerate([*about, *(cut if long else [])]):
        source.write_string(at, 0, label, bold)
        source.write_string(at, 1, text)
    book.close()


def _in_cents(column: pl.Series) -> bool:
    return column.dtype.is_float() and bool((column.round(2) == column).all())


def _cells(frame: pl.DataFrame, name: str) -> list[Any]:
    column = frame[name]
    cells = (column.cast(pl.Float64) if column.dtype.is_decimal() else column).to_list()
    strays = frame[STRAY + name].to_list() if STRAY + name in frame.columns else [None] * len(cells)
    return [
        _storable(cell) if stray is None else stray
        for cell, stray in zip(cells, strays, strict=True)
    ]


def _storable(cell: Any) -> Any:
    """What a spreadsheet would spoil goes in as text: over 15 digits, or a day before 1900."""
    if isinstance(cell, date):
        return cell if cell.year >= 1900 else cell.isoformat()
    if isinstance(cell, float):
        return cell if math.isfinite(cell) else str(cell)
    if isinstance(cell, int):
        return cell if abs(cell) < 10**15 else str(cell)
    return cell if cell is None or isinstance(cell, time) else str(cell)
