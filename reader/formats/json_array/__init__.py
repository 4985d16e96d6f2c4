"""A JSON array of records, bare or as an API wraps it: `{"data": [...]}`. No other JSON is read."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format, opening

if TYPE_CHECKING:
    from reader.sheets.grid import Grid

_SEARCHED_BYTES = 16_384
# The array, a member that is one, or one record on each line.
_RECORDS = rb'(?s)[^\[{]{0,3}\s*(?:\[\s*\{|\{.*?"\s*:\s*\[\s*\{|\{[^\n]*\}\s*\n\s*\{)'


def _has_records(path: Path) -> bool:
    try:
        start = opening(path, _SEARCHED_BYTES).replace(b"\0", b"")  # UTF-16 too
    except OSError:
        return False
    return bool(re.match(_RECORDS, start))


def _grid(path: Path, sheet: str | None) -> "Grid":
    from reader.formats.json_array.records import load

    return load(path)


DECLARED = Format(
    (".json",), _grid, is_table=_has_records, only="a JSON array of records", stacks_unasked=False
)
