"""A table that an object names: the other table of a `lookup`, or one of SQL's `tables`."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress

from reader.call import Call, Target
from reader.errors import ReaderError
from reader.phrases import quoted
from reader.rows.query.inputs import Input
from reader.rows.query.shapes import as_names
from reader.sheets.table import ReadOptions

NAMING_KEYS = ("file", "sheet", "header_row", "read_as")


def named_input(
    call: Call, item: Mapping[str, object], what: str, default: Target | None = None
) -> Input:
    file, header_row = item.get("file"), item.get("header_row")
    if file and isinstance(file, str):
        target = call.resolve(file)
    elif default and not file:
        target = default
    else:
        raise ReaderError(f"{what}.file is a path, a reference or a result id, not {quoted(file)}.")
    sheets = as_names(item.get("sheet") or None, f"{what}.sheet")
    options = ReadOptions(
        None if header_row in (None, "") else as_count(header_row, f"{what}.header_row"),
        _read_as(item.get("read_as") or {}, what),
    )
    return Input(target, sheets[0] if len(sheets) == 1 else sheets, options)


def _read_as(raw: object, what: str) -> Mapping[str, str]:
    if isinstance(raw, str):
        with suppress(ValueError, RecursionError):
            raw = json.loads(raw)
    if not isinstance(raw, Mapping) or not all(isinstance(way, str) for way in raw.values()):
        raise ReaderError(f'{what}.read_as is JSON like {{"Date": "mdy"}}, not {quoted(raw)}.')
    return raw


def as_count(raw: object, what: str) -> int:
    """Clients send 3, 3.0 or "3"."""
    if not (digits := re.fullmatch(r"\s*([0-9]{1,9})(\.0)?\s*", str(raw))):
        raise ReaderError(f"{what} is a whole number, 0 or more, not {quoted(raw)}.")
    return int(digits[1])
