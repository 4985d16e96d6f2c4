"""The argument `tables`, and how their rows reach DuckDB."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import polars as pl
from blake3 import blake3

from reader.call import Call, Earlier
from reader.coercion import as_list, as_object
from reader.errors import ReaderError
from reader.language.folding import fold
from reader.phrases import quoted
from reader.rows.query.bills import names_bills
from reader.rows.query.fields import LARGEST_EXACT_FLOAT, NUMBERS, Field, as_new_name, extent_of
from reader.rows.query.inputs import NAMING_KEYS, Input, named_input, read_input
from reader.rows.query.selection import FILE, POSITION, SHEET, Selection
from reader.rows.query.spellings import spellings_of, survey
from reader.rows.query.unlike import qualifiers_of
from reader.rows.sql.entry_points import prepare
from reader.rows.sql.macros import UNFOLDED
from reader.rows.sql.task import DATABASE, SEAL, SqlColumn, SqlTable, apart, digest_of, touch
from reader.sheets.table import KIND, ROW

MAX_TABLES = 32
MAX_SENT_CELLS = 40_000  # a bigger table is handed over once, and kept in DuckDB's own format
FORMAT = 2  # of what is kept

EXAMPLE = '{"name": "bank", "file": "bank.csv"}'
_NAMES_BYTES = 1000  # as which a few remembered names are counted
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
        fields = [Field(ROW, "integer"), *self.rows.fields]
        if self.asked.every_row and all(field.name != KIND for field in fields):
            fields.append(Field(KIND, "text"))
        return fields

    @cached_property
    def entries(self) -> Selection:
        """The rows that the query sees: the entries, or all if it names `_kind`."""
        return self.rows.entries()

    @property
    def doubted(self) -> list[int]:
        """The `_row` of the struck rows and those in doubt, where a number names only one row."""
        is_register = names_bills(self.asked.sheets) and not self.rows.named(SHEET)
        if is_register and self.rows.named(FILE):
            return self.rows.numbers()  # any bill may be the one in another currency
        if isinstance(self.asked.target, Earlier) or self.rows.named(FILE):
            return []
        struck = [mark.row for mark in self.rows.marks if mark.kind == "struck"]
        return [*self.rows.doubted_rows, *struck]

    @cached_property
    def key(self) -> str | None:
        """A name for the table's content, if that is still as it was read."""
        origins = [
            field.origin and (field.origin.key, field.origin.name) for field in self.rows.fields
        ]
        return hashed(origins) if self.rows.complete and all(origins) else None


def read_tables(call: Call, raw: object, every_row: bool) -> list[NamedTable]:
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
        asked = replace(named_input(call, item, "tables"), every_row=every_row)
        tables.append(NamedTable(name, asked, read_input(call, asked).rows))
    return tables


def hand_over(call: Call, table: NamedTable, number: int, sql: str) -> SqlTable:
    """The table as a worker takes it: a small one's rows, or a big one's database."""
    rows, fields = table.entries, table.fields
    types = [_type(rows, field) for field in fields]
    sent = rows.height * len(fields) <= MAX_SENT_CELLS and not rows.big
    key = f"{number:08}" if sent else _content_key(call, table, types)
    names = apart([field.name.replace("\0", " ") for field in fields])
    mentioned = fold(sql).replace("(*)", "")
    qualifiers = _qualifiers(call, table)
    columns = [
        SqlColumn(
            names[n],
            types[n],
            f"c{key[:8]}_{n}",
            *_spelling(rows, field, mentioned),
            qualifies=field.name in qualifiers,
        )
        for n, field in enumerate(fields)
    ]

    def frame() -> pl.LazyFrame:
        pairs = zip(fields, columns, strict=True)
        return rows.frame.select(field.cells.alias(column.stored) for field, column in pairs)

    if sent:
        # DuckDB reads the first column to count rows, and that must not pass for a use of `_row`.
        cells = rows.collect(frame().select(pl.lit(False), pl.all()))
        stream = cells.write_ipc_stream(None).getvalue()
        return SqlTable(table.name, columns, rows.height, stream, table.doubted)
    folder = call.workspace.state.cache / f"{key}-sql{FORMAT}"
    if not (touch(folder) and _is_whole(call, folder)):
        call.workspace.state.remove(folder)
        call.work(prepare, frame(), columns, call.workspace.state, folder)
        call.workspace.quota.make_room(folder, sum(f.stat().st_size for f in folder.iterdir()))
    written = (folder / DATABASE).stat().st_mtime_ns
    return SqlTable(table.name, columns, rows.height, folder, table.doubted, written)


def _qualifiers(call: Call, table: NamedTable) -> list[str]:
    """The names of the columns that give the amounts' currency or sign."""
    key = f"sql qualifiers {table.key}"
    names: list[str] | None = call.memory.get(key)
    if names is None:
        names = qualifiers_of(table.entries).names
        if table.key:
            call.memory.put(key, names, _NAMES_BYTES)
    return names


def _is_whole(call: Call, folder: Path) -> bool:
    """Whether a table's copy is as it was written. Each state of the file is checked once."""
    try:
        status = (folder / DATABASE).stat()
        key = f"sql copy {folder} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        if not call.memory.get(key):
            whole = digest_of(folder / DATABASE).encode() == (folder / SEAL).read_bytes()
            call.memory.put(key, whole, len(key))
    except OSError:
        return False
    return bool(call.memory.get(key))


def _spelling(rows: Selection, field: Field, sql: str) -> tuple[bool, bool]:
    """A column's `twins` and `unfolded`, if the folded query may use its text."""
    if field.type != "text" or not ("*" in sql or fold(field.name).replace('"', '""') in sql):
        return False, False
    if "union" in sql:  # two tables may each have one of two spellings
        return True, _spelling(rows, field, "*")[1]
    if field.origin and (known := field.origin.learnt("sql spelling")):
        return known[0], known[1]
    spellings = spellings_of(field.origin) if field.origin else survey(rows.frame, field.name)
    if (values := spellings.values) is None:
        found = True, not spellings.ascii
    else:
        unfolded = values["value"].str.contains_any([*UNFOLDED]).any()
        found = values["rank"].n_unique() < values.height, unfolded
    if field.origin:
        field.origin.learn("sql spelling", found)
    return found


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
