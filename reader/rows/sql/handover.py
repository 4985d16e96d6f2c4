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
from reader.rows.query.fields import LARGEST_EXACT_FLOAT, NUMBERS, Field, as_new_name, extent_of
from reader.rows.query.inputs import NAMING_KEYS, Input, named_input, read_input
from reader.rows.query.qualifiers import Qualifier, qualifiers_of
from reader.rows.query.selection import POSITION, SHEET, Selection
from reader.rows.query.spellings import spellings_of, survey
from reader.rows.query.unlike import unlike_sums
from reader.rows.sql.entry_points import prepare
from reader.rows.sql.macros import UNFOLDED
from reader.rows.sql.task import DATABASE, SEAL, SqlColumn, SqlTable, digest_of, touch, unique_names
from reader.sheets.table import KIND, ROW

MAX_TABLES = 32
MAX_SENT_CELLS = 40_000  # a bigger table is handed over once, and kept in DuckDB's own format
FORMAT = 2  # of what is kept

EXAMPLE = '{"name": "bank", "file": "bank.csv"}'
_QUALIFIERS_BYTES = 1000  # that a table's remembered qualifiers are counted as
_DOUBTED_MARKS = ("struck", "twice", "unstated")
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
        """The `_row` of the rows that may raise a doubt, where a number names only one row."""
        if isinstance(self.asked.target, Earlier) or self.rows.named(SHEET):  # a result or a stack
            return []
        marked = [mark.row for mark in self.rows.marks if mark.kind in _DOUBTED_MARKS]
        return [*self.rows.doubted_rows, *marked]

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


def hand_over(call: Call, tables: Sequence[NamedTable], number: int, sql: str) -> SqlTable:
    """One of the tables as a worker takes it: a small one's rows, or a big one's database."""
    table = tables[number]
    rows, fields = table.entries, table.fields
    types = [_type(rows, field) for field in fields]
    is_small = rows.height * len(fields) <= MAX_SENT_CELLS and not rows.big
    key = f"{number:08}" if is_small else _content_key(call, table, types)
    names = unique_names([field.name.replace("\0", " ") for field in fields])
    folded_sql = fold(sql).replace("(*)", "")
    columns = [
        SqlColumn(names[n], types[n], f"c{key[:8]}_{n}", *_spelling(rows, field, folded_sql))
        for n, field in enumerate(fields)
    ]
    places = {field.name: place for place, field in enumerate(fields)}
    qualifiers = [
        (qualifier, places[qualifier.amount], places[qualifier.column])
        for qualifier in _qualifiers(call, table, folded_sql, is_alone=len(tables) == 1)
    ]
    described = SqlTable(table.name, columns, rows.height, b"", table.doubted, qualifiers)
    if is_small:
        # DuckDB reads the first column to count rows, and that must not pass for a use of `_row`.
        cells = rows.collect(_stored_frame(table, columns).select(pl.lit(False), pl.all()))
        return replace(described, rows=cells.write_ipc_stream(None).getvalue())
    folder = _database(call, table, columns, key)
    return replace(described, rows=folder, written=(folder / DATABASE).stat().st_mtime_ns)


def _stored_frame(table: NamedTable, columns: Sequence[SqlColumn]) -> pl.LazyFrame:
    pairs = zip(table.fields, columns, strict=True)
    return table.entries.frame.select(field.cells.alias(column.stored) for field, column in pairs)


def _database(call: Call, table: NamedTable, columns: Sequence[SqlColumn], key: str) -> Path:
    """The folder with a big table's copy in DuckDB's format, written now if need be."""
    state = call.workspace.state
    folder = state.cache / f"{key}-sql{FORMAT}"
    if not (touch(folder) and _is_whole(call, folder)):
        state.remove(folder)
        call.work(prepare, _stored_frame(table, columns), columns, state, folder)
        call.workspace.quota.make_room(folder, sum(f.stat().st_size for f in folder.iterdir()))
    return folder


def _qualifiers(call: Call, table: NamedTable, sql: str, is_alone: bool) -> list[Qualifier]:
    """The qualifiers of the amounts that the folded query may use, where a sum could mix them.

    A table of one currency cannot, unless the query has another table to unite it with.
    """
    names = [field.name for field in table.fields if _may_use(sql, field)]
    key = "sql qualifiers " + hashed((table.key, table.asked.every_row, names, is_alone))
    found: list[Qualifier] | None = call.memory.get(key)
    if found is None:
        found = qualifiers_of(table.entries, names)
        if is_alone:
            found = list(unlike_sums(table.entries, found))
        if table.key:
            call.memory.put(key, found, _QUALIFIERS_BYTES)
    return found


def _may_use(sql: str, field: Field) -> bool:
    """Whether a folded query may use the column: it names it, or may take all columns."""
    takes_all = "*" in sql or "select" not in sql or "pivot" in sql
    return takes_all or fold(field.name).replace('"', '""') in sql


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
    if field.type != "text" or not _may_use(sql, field):
        return False, False
    known = field.origin and field.origin.recall("sql spelling")
    twins, unfolded = known or _surveyed_spelling(rows, field)
    return twins or "union" in sql, unfolded  # two tables may each have one of two spellings


def _surveyed_spelling(rows: Selection, field: Field) -> tuple[bool, bool]:
    spellings = spellings_of(field.origin) if field.origin else survey(rows.frame, field.name)
    if (values := spellings.values) is None:
        found = True, not spellings.ascii
    else:
        unfolded = values["value"].str.contains_any([*UNFOLDED]).any()
        found = values["rank"].n_unique() < values.height, unfolded
    if field.origin:
        field.origin.remember("sql spelling", found)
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
        digest = table.rows.collect(table.entries.frame.select(cells.bitwise_xor())).item()
        content = call.access.caller.name, digest  # a weak hash, so callers do not share by it
    return hashed((content, types, table.entries.height))


def hashed(value: object) -> str:
    return blake3(ascii(value).encode()).hexdigest(16)
