"""Parquet and Arrow."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.errors import ReaderError
from reader.formats.format import Format, opening

if TYPE_CHECKING:
    from reader.sheets.grid import Grid

OPENINGS = (b"PAR1", b"ARROW1", b"\xff\xff\xff\xff")


def _grid(path: Path, sheet: str | None) -> "Grid":
    from reader.formats.columnar.cells import load

    if not opening(path).startswith(OPENINGS):
        raise ReaderError("is damaged, or is not a Parquet or Arrow file. Export it again.")
    return load(path, opening(path))


DECLARED = Format((".parquet", ".arrow", ".feather", ".ipc"), _grid, openings=OPENINGS)
