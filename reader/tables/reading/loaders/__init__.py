"""One loader for each family of formats. A file's first bytes say which, whatever its name."""

from collections import Counter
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


def is_delimited(path: Path) -> bool:
    """Whether a text file is a table: nearly all its lines part into as many cells."""
    sample = _opening(path, 1 << 16).replace(b"\0", b"")  # enough of UTF-16 to count separators
    # Prose puts a space after its commas, and may indent with tabs.
    lines = [line.replace(b", ", b"") for line in sample.splitlines()[:200] if line.strip()]
    for separator in (b"\t", b";", b"|", b","):
        parted = (line.count(separator) for line in lines)
        indented = all(line.startswith(separator) for line in lines[1:])
        count, alike = max(Counter(parted).items(), key=lambda pair: pair[1], default=(0, 0))
        if count and not indented and alike >= max(2, 0.75 * len(lines)):
            return True
    return False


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


def _opening(path: Path, size: int = 8) -> bytes:
    with path.open("rb") as file:
        return file.read(size)
