"""Bank statements in SWIFT's MT940."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format

if TYPE_CHECKING:
    from reader.sheets.grid import Grid


def _grid(path: Path, sheet: str | None) -> "Grid":
    from reader.formats.mt940.statements import load

    return load(path)


DECLARED = Format((".sta", ".mt940", ".940"), _grid, stacks_unasked=False)
