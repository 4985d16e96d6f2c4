"""One loader for each family of formats. A file's first bytes say which, whatever its name."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.errors import ReaderError
from reader.tables.table import Sheet

if TYPE_CHECKING:
    from reader.tables.reading.grid import Grid

ZIP = b"PK\x03\x04"
OLE = b"\xd0\xcf\x11\xe0"  # .xls, and any workbook that Excel has encrypted

_COLUMNAR = (b"PAR1", b"ARROW1", b"\xff\xff\xff\xff")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_COLUMNAR_SUFFIXES = (".parquet", ".arrow", ".feather", ".ipc")


def is_workbook(path: Path) -> bool:
    return _opening(path).startswith((ZIP, OLE))


def load_sheets(path: Path) -> list[Sheet]:
    from reader.tables.reading.loaders import workbook

    return workbook.load_sheets(path)


def load_grid(path: Path, suffix: str, sheet: str | None) -> "Grid":
    if sheet is not None:
        from reader.tables.reading.loaders import workbook

        return workbook.load(path, sheet)
    from reader.tables.reading.loaders import columnar, delimited, jsonl

    if (opening := _opening(path)).startswith(_COLUMNAR):
        return columnar.load(path, opening)
    if suffix in _COLUMNAR_SUFFIXES:
        raise ReaderError("is damaged, or is not a Parquet or Arrow file. Export it again.")
    if suffix in (".jsonl", ".ndjson"):
        return jsonl.load(path)
    return delimited.load(path, named_as_workbook=suffix in _WORKBOOK_SUFFIXES)


def _opening(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(8)
