"""JSON Lines."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format

if TYPE_CHECKING:
    from reader.sheets.grid import Grid


def _grid(path: Path, sheet: str | None) -> "Grid":
    from reader.formats.jsonl.cells import load

    return load(path)


DECLARED = Format((".jsonl", ".ndjson"), _grid)
