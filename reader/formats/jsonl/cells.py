"""JSON Lines. A row is an object; the first is row 2, under the names, as in a spreadsheet.

JSON has no dates and a key's type may change, so values are typed like the cells of a CSV.
"""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

import polars as pl

from reader.errors import ReaderError
from reader.formats.delimited.lines import find_encoding, read_pieces
from reader.sheets.columns.numbers import THOUSANDS_OR_DECIMALS
from reader.sheets.grid import FIRST_RECORD_ROW, STORED, Grid, numbered
from reader.sheets.limits import check_extent


def load(path: Path) -> Grid:
    encoding = find_encoding(path)
    return grid_of(lambda: read_pieces(path, encoding))


def grid_of(texts: Callable[[], Iterator[bytes]]) -> Grid:
    """The grid of the lines that `texts` gives in pieces, anew at each call."""
    keys: dict[str, None] = {}
    line = 1
    for text in texts():
        keys.update(dict.fromkeys(_keys(text, line)))
        check_extent(text.count(b"\n"), len(keys))
        line += text.count(b"\n")
    cell = pl.all()
    stored = pl.when(cell.str.contains(THOUSANDS_OR_DECIMALS)).then(cell + STORED).otherwise(cell)

    def pieces() -> Iterator[pl.DataFrame]:
        for text in texts():
            if keys and text.strip():
                cells = pl.read_ndjson(text, schema=dict.fromkeys(keys, pl.String))
                cells.columns = [str(position) for position in range(len(keys))]
                yield cells.select(stored)

    return Grid(lambda: numbered(pieces(), FIRST_RECORD_ROW), names=list(keys))


def _keys(text: bytes, first_line: int) -> list[str]:
    try:
        return pl.scan_ndjson(text, infer_schema_length=None).collect_schema().names()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
        pass  # a bad line, or a key whose types polars cannot reconcile: the slow way tells which
    keys: dict[str, None] = {}
    for number, line in enumerate(text.split(b"\n"), first_line):
        try:
            keys.update(dict.fromkeys(json.loads(line).keys() if line.strip() else ()))
        except (ValueError, AttributeError, RecursionError):
            raise ReaderError(
                f"has no JSON object on line {number:,}. Each line must be one whole object."
            ) from None
    return list(keys)
