"""The argument `tables`, and how their rows reach DuckDB."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import polars as pl
from blake3 import blake3

from reader.call import Call
from reader.coercion import as_list, as_object
from reader.errors import ReaderError
from reader.phrases import quoted
from reader.rows.query.fields import LARGEST_EXACT_FLOAT, NUMBERS, Field, as_new_name, extent_of
from reader.rows.query.inputs import NAMING_KEYS, Input, named_input, read_input
from reader.rows.query.selection import POSITION, Selection
from reader.rows.sql.entry_points import prepare
from reader.rows.sql.task import SqlColumn, SqlTable, apart
from reader.sheets.table import ROW

MAX_TABLES = 32
MAX_SENT_CELLS = 40_000  # a bigger table is handed over once, and kept in DuckDB's own format
FORMAT = 1  # of what is kept

EXAMPLE = '{"name": "bank", "file": "bank.csv"}'
_INTEGER_LIMIT = 2**31  # of DuckDB's INTEGER
_TYPES = {
    **{"integer": "BIGINT", "number": "DOUBLE", "text": "VARCHAR", "boolean": "BOOLEAN"},
    **{"date": "DATE", "datetime": "TIMESTAMP", "time": "TIME"},
}


@dataclass(frozen=True)
class NamedTable:
    """A table that was read, and the name that the query has for it."""

    name: str
    asked: Input
    rows: Selection

    @property
    def fields(self) -> list[Field]:
        return [Field(ROW, "integer"), *self.rows.fields]

    @cached_property
    def entries(self) -> Selection:
        """The rows that the query sees: all but the totals."""
        return self.rows.without_totals()[0]

    @cached_property
    def key(self) -> str | None:
        """A name for the table's content, if that is still as it was read."""
        origins = [
            field.origin and (field.origin.key, field.origin.name) for field in self.rows.fields
        ]
        return hashed(origins) if self.rows.complete and all(origins) else None


def read_tables(call: Call, raw: object) -> list[NamedTable]:
    items = [
        as_object(i, ("name", *NAMING_KEYS), "An item of tables", EXAMPLE) for i in as_list(raw)
    ]
    if len(items) > MAX_TABLES:
        raise ReaderError(f"tables lists {MAX_TABLES} at most. A glob stacks many files as one.")
    tables: list[NamedTable] = []
    for item in items:
        if (name := as_new_name(item.get("name"))) is None:
            raise ReaderError(f'An item of tables needs the "name" that sql uses, as in {EXAMPLE}.')
        if any(name.lower() == table.name.lower() for table in tables):
            raise ReaderError(f"Two tables are called {quoted(name)}. Name them apart.")
        asked = named_input(call, item, "tables")
        tables.append(NamedTable(name, asked, read_input(call, asked).rows))
    return tables


def hand_over(call: Call, table: NamedTable, number: int) -> SqlTable:
    """The table as a worker takes it: a small one's rows, or a big one's database."""
    rows, fields = table.entries, table.fields
    types = [_type(rows, field) for field in fields]
    sent = rows.height * len(fields) <= MAX_SENT_CELLS and not rows.big
    key = f"{number:08}" if sent else _content_key(call, table, types)
    names = apart([field.name.replace("\0", " ") for field in fields])
    columns = [SqlColumn(names[n], types[n], f"c{key[:8]}_{n}") for n in range(len(fields))]

    def frame() -> pl.LazyFrame:
        pairs = zip(fields, columns, strict=True)
        return rows.frame.select(field.cells.alias(column.stored) for field, column in pairs)

    if sent:
        # DuckDB reads the first column to count rows, and that must not pass for a use of `_row`.
        cells = rows.collect(frame().select(pl.lit(False), pl.all()))
        stream = cells.write_ipc_stream(None).getvalue()
        return SqlTable(table.name, columns, rows.height, stream)
    folder = call.workspace.state.cache / f"{key}-sql{FORMAT}"
    if not touch(folder):
        call.work(prepare, frame(), columns, call.workspace.state, folder)
        call.workspace.quota.make_room(folder, sum(f.stat().st_size for f in folder.iterdir()))
    return SqlTable(table.name, columns, rows.height, folder)


def touch(path: Path) -> bool:
    """Marks a file as used, since the quota drops the oldest, and tells whether it exists."""
    try:
        os.utime(path)
    except OSError:
        return path.exists()
    return True


def _type(rows: Selection, field: Field) -> str:
    """DuckDB's type for a column.

    Amounts are decimals, so that `net + tax = gross` holds where it does on paper. They multiply
    three times as fast by a short integer as by a long one.
    """
    if field.type in NUMBERS and field.name != ROW:
        extent = extent_of(rows.frame, field)
        largest = max(-(extent.low or 0), extent.high or 0)
        if field.type == "integer" and largest < _INTEGER_LIMIT:
            return "INTEGER"
        places = field.decimals if field.type == "number" else None
        if places is not None and largest * 10**places < LARGEST_EXACT_FLOAT:
            return f"DECIMAL(18,{places})"
    return _TYPES[field.type]


def _content_key(call: Call, table: NamedTable, types: Sequence[str]) -> str:
    """The name under which a big table's database is kept. A result's cells are hashed."""
    content: object = table.key
    if content is None:
        cells = pl.struct(POSITION, *(field.cells for field in table.fields)).hash()
        mark = table.rows.collect(table.entries.frame.select(cells.bitwise_xor())).item()
        content = call.access.caller.name, mark  # a weak hash, so callers do not share by it
    return hashed((content, types, table.entries.height))


def hashed(value: object) -> str:
    return blake3(ascii(value).encode()).hexdigest(16)
