"""The cells of an xlsx, xlsm, xlsb, xls or ods file, through fastexcel.

A sheet is loaded as text, the one way that loses no cell of a mixed column. What that text
gets wrong (it rounds numbers and blanks errors) is then put right, cell by cell.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import ParseError

import fastexcel
import polars as pl

from reader.errors import ReaderError
from reader.formats.workbook import (
    OLE,
    ZIP,
    is_xml_workbook,
    ods_markup,
    ods_xml,
    raised,
    xls_markup,
    xlsx_markup,
    xml_2003,
)
from reader.formats.workbook.moments import as_durations, with_plain_moments
from reader.formats.workbook.padding import with_padded_codes
from reader.formats.workbook.xlsx_cells import SheetFindings, SheetXml
from reader.formats.workbook.xlsx_package import XlsxPackage, read_part
from reader.notes import Note
from reader.sheets import limits
from reader.sheets.areas import read_range
from reader.sheets.columns.numbers import THOUSANDS_OR_DECIMALS
from reader.sheets.grid import STORED, Grid, numbered
from reader.sheets.markup import ALL_MARKUP, PLACE, Markup
from reader.sheets.table import ROW, Sheet
from reader.workspace.threads import in_background

_PASSWORD = "is protected by a password. Save a copy without one."
_DAMAGED = "is damaged, or is not a workbook. Save it again from a spreadsheet."
_NO_MERGES = "Merged cells cannot be read from this file. Save it as xlsx if it has any."
# An encrypted xlsx holds this stream; an encrypted xls has a FILEPASS record after its first.
_ENCRYPTED = re.compile(
    "EncryptedPackage".encode("utf-16-le") + rb"|\x09\x08\x10\x00.{16}(?:\x86\0\0\0)?\x2f\0",
    re.DOTALL,
)
_THREAD_BYTES = 200_000  # for a smaller file, a second thread costs more than it saves
_NOISE = 1e-15  # a spreadsheet shows 15 digits; the rest is the noise of binary fractions
_HUGE = 1e18  # from here on, a number is written with an exponent
_ERRORS = {
    "Div0": "#DIV/0!",
    "NA": "#N/A",
    "Name": "#NAME?",
    "Null": "#NULL!",
    "Num": "#NUM!",
    "Ref": "#REF!",
    "Value": "#VALUE!",
}


def load_sheets(path: Path) -> list[Sheet]:
    """The workbook's sheets in order, each with its named ranges."""
    if is_xml_workbook(path):
        return xml_2003.load_sheets(path)
    with _opened(path) as (data, package):
        if package:
            sheets = package.sheets
        else:
            book = fastexcel.read_excel(data)
            sheets = [
                Sheet(name, _load(book, name, "string").visible != "visible")
                for name in book.sheet_names
            ]
        names = _names(data, package)
    if not sheets:
        raise ReaderError(_DAMAGED)
    return [replace(sheet, named=_ranges_on(sheet.name, names)) for sheet in sheets]


def _ranges_on(sheet: str, names: Mapping[str, str]) -> dict[str, str]:
    """Those of a workbook's named ranges that are on this sheet, without the sheet's name."""
    ranges = {name: found for name, cells in names.items() if (found := read_range(cells))}
    return {name: area.name() for name, (on_sheet, area) in ranges.items() if on_sheet == sheet}


def load(path: Path, name: str, *, everything: bool = False) -> Grid:
    """One sheet's cells. `everything` asks for the markup of all cells."""
    if is_xml_workbook(path):
        return xml_2003.load(path, name)
    with _opened(path) as (data, package):
        xml = SheetXml(package, name) if package else None
        inspect: Callable[[], tuple[SheetFindings, Markup]]
        inspect = partial(_inspect, data, name, xml, everything)
        if len(data) > _THREAD_BYTES:  # neither polars nor fastexcel holds the GIL
            inspect = in_background(inspect).result
        book, sheet = _load_text(data, name, xml)
        (found, markup), cells = inspect(), _cells(sheet)
        exact = found.exact
        if exact is None:
            exact = with_padded_codes(_reloaded(book, sheet, cells), markup)
        if not xml and data.startswith(ZIP):
            with_raised = raised.in_ods(_part(data, "content.xml"), name)
            exact = pl.concat([exact, with_raised], how="diagonal_relaxed")
        cells = _with_durations(cells, book, name, markup)
    cells = with_plain_moments(_with_corrections(cells, _blanking(exact, markup)))
    return Grid(lambda: numbered([cells], 1), merges=found.merges, notes=found.notes, markup=markup)


def _with_durations(
    cells: pl.DataFrame, book: fastexcel.ExcelReader, name: str, markup: Markup
) -> pl.DataFrame:
    """The cells, with those in a format like `[h]:mm` loaded again as durations."""
    if not (timed := [at for at in markup.durations if str(at) in cells.columns]):
        return cells
    lengths = _cells(_load(book, name, "duration", timed))
    return cells.with_columns(
        as_durations(cells[at], lengths[at], markup) for at in lengths.columns
    )


def _blanking(exact: pl.DataFrame, markup: Markup) -> pl.DataFrame:
    """The corrections, with those that empty the formulas which were never computed."""
    if not markup.uncomputed:
        return exact
    blanks = pl.DataFrame(markup.uncomputed, PLACE, orient="row")
    return pl.concat([exact.join(blanks, list(PLACE), how="anti"), blanks], how="diagonal")


def _with_corrections(cells: pl.DataFrame, exact: pl.DataFrame) -> pl.DataFrame:
    """The cells with their exact values, less the columns that are then empty."""
    for (position,), changes in exact.partition_by("position", as_dict=True).items():
        if (at := str(position)) in cells.columns:
            cells = cells.with_columns(_corrected(cells[at], changes))
    return pl.DataFrame([column for column in cells if column.null_count() < len(column)])


@contextmanager
def _opened(path: Path) -> Iterator[tuple[bytes, XlsxPackage | None]]:
    """The bytes (by name, fastexcel would trust the extension), and the parts of an xlsx."""
    data = path.read_bytes()
    try:
        package = None
        if data.startswith(ZIP):
            archive = zipfile.ZipFile(io.BytesIO(data))
            unpacked = sum(part.file_size for part in archive.infolist())
            limits.check_unpacked(unpacked, len(data), limits.MAX_WORKBOOK_BYTES)
            if _is_encrypted(archive):
                raise ReaderError(_PASSWORD)
            if "content.xml" in archive.namelist():
                ods_xml.check_sheets(read_part(archive, "content.xml"))
            package = XlsxPackage.find(archive)
        yield data, package
    except (
        *(fastexcel.FastExcelError, pl.exceptions.ComputeError, ParseError),
        *(zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError),
    ):
        raise ReaderError(_PASSWORD if _ENCRYPTED.search(data) else _DAMAGED) from None


def _names(data: bytes, package: XlsxPackage | None) -> dict[str, str]:
    """The named ranges, as `Sheet!A1:B5`."""
    if package:
        return package.names()
    if data.startswith(OLE):
        return xls_markup.read_names(data)
    return ods_markup.read_names(_part(data, "content.xml"))


def _inspect(
    data: bytes, name: str, xml: SheetXml | None, everything: bool
) -> tuple[SheetFindings, Markup]:
    """What fastexcel does not tell about a sheet. No library tells it of an xlsb."""
    if xml:
        found, markup = xml.inspect(), xlsx_markup.read_markup(xml, everything=everything)
        return found, replace(markup, uncomputed=found.uncomputed)
    if data.startswith(OLE):
        merges, markup = xls_markup.inspect(data, name, everything=everything)
        if merges is None:
            return SheetFindings(notes=[Note("omission", _NO_MERGES)]), markup
        return SheetFindings(merges=merges), markup
    if content := _part(data, "content.xml"):
        common = _part(data, "styles.xml")
        markup = ods_markup.read_markup(content, common, name, everything=everything)
        return SheetFindings(merges=ods_xml.find_merges(content, name)), markup
    return SheetFindings(), Markup(unavailable=ALL_MARKUP)


def _part(data: bytes, name: str) -> bytes:
    """A part of a zipped workbook, or no bytes if it has none of that name."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    return read_part(archive, name) if name in archive.namelist() else b""


def _is_encrypted(archive: zipfile.ZipFile) -> bool:
    manifest = "META-INF/manifest.xml"
    return any(part.flag_bits & 1 for part in archive.infolist()) or (
        manifest in archive.namelist() and b"encryption-data" in read_part(archive, manifest)
    )


def _load_text(
    data: bytes, name: str, xml: SheetXml | None
) -> tuple[fastexcel.ExcelReader, fastexcel.ExcelSheet]:
    """The workbook and one sheet as text: from a mended copy, if fastexcel needs one."""
    book = fastexcel.read_excel(xml.mended() if xml and xml.far else data)
    try:
        return book, _load(book, name, "string")
    except fastexcel.CalamineError:
        if xml is None:
            raise
    book = fastexcel.read_excel(xml.mended())
    return book, _load(book, name, "string")


def _load(
    book: fastexcel.ExcelReader, name: str, dtype: fastexcel.DType, only: list[int] | None = None
) -> fastexcel.ExcelSheet:
    # Only with both of these arguments do blank rows at the top keep their place.
    return book.load_sheet(name, header_row=None, skip_rows=0, dtypes=dtype, use_columns=only)


def _cells(sheet: fastexcel.ExcelSheet) -> pl.DataFrame:
    limits.check_extent(sheet.height, sheet.width)
    if not sheet.width:
        return pl.DataFrame()
    cells = sheet.to_polars()
    cells.columns = [str(column.absolute_index) for column in sheet.selected_columns]
    return cells


def _reloaded(
    book: fastexcel.ExcelReader, sheet: fastexcel.ExcelSheet, cells: pl.DataFrame
) -> pl.DataFrame:
    """The exact numbers and the errors of a sheet whose XML cannot tell them."""
    schema = {ROW: pl.Int64(), "position": pl.Int64(), "text": pl.String(), "number": pl.Float64()}
    found = [pl.DataFrame(schema=schema)]
    if not cells.width:
        return found[0]
    # Read as truth values, only the cells that are stored as numbers are not null.
    only = [int(column.name) for column in cells if column.null_count() < len(column)] or None
    numbers = _cells(_load(book, sheet.name, "float", only))
    stored = _cells(_load(book, sheet.name, "boolean", only))
    for at in numbers.columns:
        column = pl.DataFrame({"number": numbers[at]}).with_row_index(ROW, 1)
        found.append(column.filter(stored[at].is_not_null()).with_columns(position=int(at)))
    if any(column.has_nulls() for column in cells):
        errors = sheet.to_arrow_with_errors()[1]
        rows = [
            (row + 1, int(cells.columns[column]), _refused_text(error.detail), None)
            for error in (errors.errors if errors else ())
            for row, column in [error.offset_position]
        ]
        found.append(pl.DataFrame(rows, schema=schema, orient="row"))
    return pl.concat(found, how="diagonal_relaxed")


def _refused_text(detail: str) -> str:
    """The cell's text in a complaint of fastexcel: `Expected string but got 'Error(Div0)'`."""
    inside = detail.partition("(")[2].rpartition(")")[0].strip('"')
    return _ERRORS.get(inside, inside)


def _corrected(column: pl.Series, changes: pl.DataFrame) -> pl.Series:
    """The column of text, with the cells put right that fastexcel got wrong.

    `changes` has a cell's stored `number`, or its true `text`, or neither if it is empty.
    """
    changes = changes.filter(pl.col(ROW).is_between(1, len(column)))
    index = changes[ROW] - 1
    shown, number = pl.col("shown"), pl.col("number")
    read = shown.cast(pl.Float64, strict=False)  # null for a date or a truth value
    rounded = ((read - number).abs() > number.abs() * _NOISE) | (number.abs() >= _HUGE)
    text = (
        pl.when(number.is_null())
        .then("text")
        .when(read.is_null())
        .then(shown)
        .when(pl.col("text").is_not_null())
        .then("text")
        .when(rounded)
        .then(number.cast(pl.String).str.replace("e([0-9])", "e+${1}"))
        .when(shown.str.contains(THOUSANDS_OR_DECIMALS))
        .then(shown + STORED)
        .otherwise(shown)
    )
    texts = changes.with_columns(shown=column.gather(index)).select(text).to_series()
    return column.scatter(index, texts)
