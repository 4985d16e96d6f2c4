"""A JSON array of records, bare or as an API wraps it: `{"data": [...]}`. No other JSON is read."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format, xml_opening

if TYPE_CHECKING:
    from reader.sheets.grid import Grid

# The array, a member that is one, or one record on each line.
_RECORDS = rb'(?s)[^\[{]{0,3}\s*(?:\[\s*\{|\{.*?"\s*:\s*\[\s*\{|\{[^\n]*\}\s*\n\s*\{)'


def _has_records(path: Path) -> bool:
    return bool(re.match(_RECORDS, xml_opening(path)))  # which suits any text


def _grid(path: Path, sheet: str | None) -> "Grid":
    from reader.formats.json_array.records import load

    return load(path)


DECLARED = Format(
    (".json",), _grid, is_table=_has_records, only="a JSON array of records", stacks_unasked=False
)
