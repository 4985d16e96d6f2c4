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
MAX_NUMBER = 10**15  # Excel keeps 15 digits
FIRST_YEAR = 1900  # Excel has no earlier dates

# Widths of columns, in characters.
WIDEST = 60
PADDING = 4  # room for the filter's button
LABEL_WIDTH = 10  # on the sheet "Source"
MEASURED_ROWS = 500  # that a width is taken from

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
    first = next(frames)
    sheet = _ResultSheet(book, first)
    for frame in chain([first], frames):
        sheet.append(frame)
    sheet.finish()
    if sheet.cut_cells:
        says = f"Cells cut at {MAX_TEXT:,} characters: {sheet.cut_cells:,}. A csv holds them whole."
        about = [*about, ("Note", says)]
    _write_source_sheet(book, about)
    book.close()


class _ResultSheet:
    """The sheet of rows. The first frame decides the widths, and which columns are money."""

    def __init__(self, book: Any, first: pl.DataFrame) -> None:
        self.cut_cells = 0  # texts that were too long for Excel
        self._sheet = book.add_worksheet("Result")
        self._names = column_names(first)
        self._last_row = 0
        bold = book.add_format({"bold": True})
        self._formats = {
            kind: book.add_format({"num_format": code}) for kind, code in _FORMATS.items()
        }
        money = book.add_format({"num_format": "#,##0.00"})
        self._money = [money if _is_in_cents(first[name]) else None for name in self._names]
        columns = zip(self._names, *json_rows(first.head(MEASURED_ROWS)), strict=True)
        for at, cells in enumerate(columns):
            longest = max(len(str(cell)) for cell in cells)
            self._sheet.set_column(at, at, min(longest + PADDING, WIDEST))
            self._sheet.write_string(0, at, self._names[at], bold)

    def append(self, frame: pl.DataFrame) -> None:
        check_size(self._last_row + frame.height, len(self._names))
        for cells in zip(*(_cells(frame, name) for name in self._names), strict=True):
            self._last_row += 1
            self._write_row(self._last_row, cells)

    def finish(self) -> None:
        self._sheet.freeze_panes(1, 0)
        self._sheet.autofilter(0, 0, self._last_row, len(self._names) - 1)

    def _write_row(self, row: int, cells: Sequence[Any]) -> None:
        sheet = self._sheet
        for at, cell in enumerate(cells):
            if isinstance(cell, str):  # `write` would run one that starts with "="
                sheet.write_string(row, at, cell)
                if len(cell) > MAX_TEXT:
                    self.cut_cells += 1
            elif isinstance(cell, float):
                money = self._money[at]
                sheet.write_number(
                    row, at, cell, money if money and round(cell, 2) == cell else None
                )
            elif cell is not None:
                sheet.write(row, at, cell, self._formats.get(type(cell)))


def _write_source_sheet(book: Any, about: About) -> None:
    sheet, bold = book.add_worksheet("Source"), book.add_format({"bold": True})
    sheet.set_column(0, 0, LABEL_WIDTH)
    sheet.set_column(1, 1, 2 * WIDEST, book.add_format({"text_wrap": True}))
    for row, (label, text) in enumerate(about):
        sheet.write_string(row, 0, label, bold)
        sheet.write_string(row, 1, text)


def _is_in_cents(column: pl.Series) -> bool:
    """Whether the column has fractions of two decimals at most, and so is shown as money."""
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
    """The cell, as text if a spreadsheet would spoil it: over 15 digits, or a day before 1900."""
    if isinstance(cell, date):
        return cell if cell.year >= FIRST_YEAR else cell.isoformat()
    if isinstance(cell, float):
        return cell if math.isfinite(cell) else str(cell)
    if isinstance(cell, int):
        return cell if abs(cell) < MAX_NUMBER else str(cell)
    return cell if cell is None or isinstance(cell, time) else str(cell)
