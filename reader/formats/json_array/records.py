"""The records of a JSON file as rows, typed like those of JSON Lines."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from reader.errors import ReaderError
from reader.formats.format import decoded
from reader.formats.jsonl import cells as json_lines
from reader.notes import Note
from reader.phrases import clip, counted, listed
from reader.sheets.grid import Grid

MAX_BYTES = 250_000_000  # since the file is parsed whole, into ten times its size
_RECORDS_PER_PIECE = 50_000

_Records = list[dict[str, Any]]


def load(path: Path) -> Grid:
    try:
        whole = _parsed(path)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":  # JSON Lines, under the shorter suffix
            return json_lines.load(path)
        raise ReaderError(
            f"is no valid JSON, or is cut short ({error.msg}, line {error.lineno:,}). "
            "Export it again."
        ) from None
    arrays = dict(_arrays(whole, ""))
    if not arrays:
        raise ReaderError("holds no array of which every item is an object. Save it as one.")
    name = max(arrays, key=lambda name: len(arrays[name]))
    records = arrays[name]

    def pieces() -> Iterator[bytes]:
        for start in range(0, len(records), _RECORDS_PER_PIECE):
            lines = map(json.dumps, records[start : start + _RECORDS_PER_PIECE])
            yield "\n".join(lines).encode()

    return replace(json_lines.grid_of(pieces), notes=list(_notes(name, arrays)))


def _parsed(path: Path) -> object:
    if path.stat().st_size > MAX_BYTES:
        raise ReaderError(
            f"is larger than {MAX_BYTES // 10**6} MB, the limit for JSON. Save it as JSON Lines."
        )
    try:
        return json.loads(str(decoded(path.read_bytes()) or ""), parse_constant=lambda _: None)
    except RecursionError:
        raise ReaderError("is nested too deeply to be a table. Save its records alone.") from None


def _arrays(value: object, name: str) -> Iterator[tuple[str, _Records]]:
    """Each array of records that is not inside another, with the keys that lead to it."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _arrays(inner, f"{name}.{key}" if name else key)
    elif isinstance(value, list):
        records = [item for item in value if item is not None]
        if records and all(isinstance(item, dict) for item in records):
            yield name, records


def _notes(chosen: str, arrays: dict[str, _Records]) -> Iterator[Note]:
    """Which array was read. It is a doubt if another has the same keys, and may go on with it."""
    keys = arrays[chosen][0].keys()
    others = {name: records for name, records in arrays.items() if name != chosen}
    if others:
        sizes = [f"{name} ({counted(len(records), 'record')})" for name, records in others.items()]
        is_alike = any(records[0].keys() == keys for records in others.values())
        says = (
            f'The rows are those of "{clip(chosen)}", the longest array. Not read: '
            f"{listed(sizes)}; save one as a file of its own to read it."
        )
        yield Note("doubt" if is_alike else "omission", says)
