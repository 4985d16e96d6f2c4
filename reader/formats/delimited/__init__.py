"""CSV and its kin."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format

if TYPE_CHECKING:
    from reader.sheets.grid import Grid


def grid(path: Path, sheet: str | None) -> "Grid":
    from reader.formats.delimited.cells import load

    return load(path, named_as_workbook=False)


DECLARED = Format((".csv", ".tsv", ".csv.gz", ".tsv.gz"), grid)
