"""Rows as a workbook for a person: real numbers and dates, and a sheet that says where from.

XlsxWriter makes all but the rows. It would write those a cell at a time, so `workbook_rows` does.
"""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

import polars as pl

from reader.errors import ReaderError
from reader.paging.cells import column_names, json_rows
from reader.paging.workbook_rows import MAX_TEXT, NUMBER_FORMATS, RowWriter, count_cut_texts

MAX_ROWS, MAX_COLUMNS = 1_048_575, 16_384  # Excel's own
MAX_CELLS = 10_000_000
COMPRESSION = 3  # of zlib's nine levels; the higher ones take twice as long to save a tenth

# Widths of columns, in characters.
WIDEST = 60
PADDING = 4  # room for the filter's button
LABEL_WIDTH = 10  # on the sheet "Source"
MEASURED_ROWS = 500  # that a width is taken from

About = Sequence[tuple[str, str]]  # like ("Source", "stock.xlsx@...")

_RESULT_PART = "xl/worksheets/sheet1.xml"
_SAMPLE_ROW = re.compile(r'<row r="2".*</row>', re.DOTALL)


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise ReaderError(
            f"{rows:,} rows of {columns:,} columns are too many for a workbook ({MAX_ROWS:,} rows, "
            f"{MAX_CELLS:,} cells). Narrow the result, or save it as csv or parquet."
        )


def write_workbook(file: BinaryIO, frames: Iterator[pl.DataFrame], about: About) -> None:
    """The first frame decides the widths, and which columns are money."""
    batches, height = [], 0
    for frame in frames:
        batches.append(frame)
        check_size(height := height + frame.height, len(column_names(frame)))
    if cut := sum(map(count_cut_texts, batches)):
        says = f"Cells cut at {MAX_TEXT:,} characters: {cut:,}. A csv holds them whole."
        about = [*about, ("Note", says)]
    with (
        ZipFile(_without_rows(batches[0], height, about)) as empty,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=COMPRESSION) as book,
    ):
        for name in empty.namelist():
            with book.open(name, "w") as part:
                if name == _RESULT_PART:
                    part.writelines(_with_rows(empty.read(name).decode(), batches, height))
                else:
                    part.write(empty.read(name))


def _without_rows(first: pl.DataFrame, height: int, about: About) -> BytesIO:
    """The workbook with, in place of its rows, one sample cell in each number format."""
    from xlsxwriter import Workbook

    book = Workbook(file := BytesIO(), {"in_memory": True})
    sheet, bold = book.add_worksheet("Result"), book.add_format({"bold": True})
    names = column_names(first)
    for at, cells in enumerate(zip(names, *json_rows(first.head(MEASURED_ROWS)), strict=True)):
        sheet.set_column(at, at, min(max(len(str(cell)) for cell in cells) + PADDING, WIDEST))
        sheet.write_string(0, at, names[at], bold)
    for at, code in enumerate(NUMBER_FORMATS.values()):
        sheet.write_number(1, at, 0, book.add_format({"num_format": code}))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, height, len(names) - 1)
    _write_source_sheet(book, about)
    book.close()
    return file


def _with_rows(xml: str, batches: Sequence[pl.DataFrame], height: int) -> Iterator[bytes]:
    """The sheet's XML, with the rows in place of the sample, which shows each format's number."""
    sample = _SAMPLE_ROW.search(xml)
    assert sample
    styles = dict(zip(NUMBER_FORMATS, re.findall(r' s="(\d+)"', sample[0]), strict=True))
    writer = RowWriter(batches[0], styles)
    extent = f'<dimension ref="A1:{writer.letters[-1]}{height + 1}"/>'
    yield re.sub("<dimension [^>]*>", extent, xml[: sample.start()]).encode()
    for frame in batches:
        yield from writer.xml_of(frame)
    yield xml[sample.end() :].encode()


def _write_source_sheet(book: Any, about: About) -> None:
    sheet, bold = book.add_worksheet("Source"), book.add_format({"bold": True})
    sheet.set_column(0, 0, LABEL_WIDTH)
    sheet.set_column(1, 1, 2 * WIDEST, book.add_format({"text_wrap": True}))
    for row, (label, text) in enumerate(about):
        sheet.write_string(row, 0, label, bold)
        sheet.write_string(row, 1, text)
