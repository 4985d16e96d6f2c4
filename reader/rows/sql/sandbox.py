"""DuckDB with nothing in reach but the tables of one query.

A big table is handed over once, into a file of DuckDB's own: it then compares each distinct text
once, where on Arrow it folds every cell, which takes ten times as long. The file is opened for
reading before all access to files is shut off.
"""

import errno
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import duckdb
import pyarrow as pa

from reader.rows.sql.macros import MACROS
from reader.rows.sql.task import DATABASE, SEAL, SqlColumn, SqlTask, digest_of, identifier, literal
from reader.workspace.state import State
from reader.workspace.workers import CORES, MEMORY_LIMIT

if TYPE_CHECKING:
    import polars as pl


_ROW_GROUP = 122_880  # DuckDB shares out no fewer rows than this
_CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "memory_limit": f"{MEMORY_LIMIT * 3 // 4}B",
    "temp_directory": "",
    "python_enable_replacements": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "allow_persistent_secrets": False,
}
_SETTINGS = """
    SET GLOBAL default_collation = 'nocase.noaccent';
    SET GLOBAL ieee_floating_point_ops = false;
    SET GLOBAL show_behavior = 'TABLE';
    SET GLOBAL pivot_limit = 16384;
    SET GLOBAL http_proxy = '';
    SET GLOBAL enable_external_access = false;
    SET GLOBAL disabled_filesystems = 'LocalFileSystem';
    SET GLOBAL lock_configuration = true;
"""


class SqlArithmetic(NamedTuple):
    """The types in which one attempt at a query computes."""

    decimals: str = ""  # the type that these columns are widened to, if any
    integers: str = ""
    strict: bool = True  # a division by zero is an error, not NULL


def write_database(
    frame: "pl.LazyFrame", columns: Sequence[SqlColumn], state: State, folder: Path
) -> None:
    """Writes the rows to a new folder, as the table `rows` of a DuckDB file."""
    batches = (
        batch
        for piece in frame.collect_batches(chunk_size=_ROW_GROUP)
        for batch in piece.to_arrow().to_batches()
    )
    schema = frame.collect_schema().to_frame().to_arrow().schema
    typed = ", ".join(f"{column.stored}::{column.type} AS {column.stored}" for column in columns)
    try:
        with state.draft(folder) as draft:
            draft.mkdir()
            with duckdb.connect(draft / DATABASE, config=_CONFIG) as connection:
                connection.register("given", pa.RecordBatchReader.from_batches(schema, batches))
                connection.execute(f"CREATE TABLE rows AS SELECT {typed} FROM given")
            (draft / SEAL).write_text(digest_of(draft / DATABASE), "ascii")
    except duckdb.IOException as error:  # its message holds the server's paths
        raise OSError(errno.EIO, str(error).rpartition(": ")[2]) from None
    except OSError:
        if not folder.is_dir():  # else another worker was first
            raise


@contextmanager
def connected(task: SqlTask, arithmetic: SqlArithmetic) -> Iterator[duckdb.DuckDBPyConnection]:
    """A connection that sees the task's tables. Whatever a query makes ends with it."""
    copies = sorted({(t.rows, t.written) for t in task.tables if isinstance(t.rows, Path)})
    folders = [folder for folder, _ in copies]
    # One thread gives rows in the same order each time, even without ORDER BY.
    threads = CORES if any(table.height > _ROW_GROUP for table in task.tables) else 1
    with engine(task.caller, tuple(copies), threads, arithmetic.strict).cursor() as connection:
        for table in task.tables:
            if typed := isinstance(table.rows, Path):
                source = f"_given_{folders.index(table.rows)}.rows"
            else:
                source = f"_given_{table.columns[0].stored}"
                connection.register(source, pa.ipc.open_stream(table.rows).read_all())
            columns = ", ".join(_selected(column, typed, arithmetic) for column in table.columns)
            connection.execute(
                f"CREATE TEMP VIEW {identifier(table.name)} AS SELECT {columns} FROM {source}"
            )
        yield connection


def _selected(column: SqlColumn, typed: bool, arithmetic: SqlArithmetic) -> str:
    """The SQL that gives a column its name and type. `typed` says that it has its type already."""
    wider = {"DECIMAL": arithmetic.decimals, "INTEGER": arithmetic.integers}
    types = ["" if typed else column.type, wider.get(column.type.partition("(")[0])]
    return f"{'::'.join(filter(None, [column.stored, *types]))} AS {identifier(column.name)}"


@lru_cache(maxsize=4)
def engine(
    caller: str, copies: tuple[tuple[Path, int], ...], threads: int, strict: bool
) -> duckdb.DuckDBPyConnection:
    """A locked-down DuckDB for one caller and these databases, kept since it is slow to start."""
    connection = duckdb.connect(config=_CONFIG | {"threads": threads})
    for number, (folder, _) in enumerate(copies):
        path = literal(str(folder / DATABASE))
        connection.execute(f"ATTACH {path} AS _given_{number} (TYPE duckdb, READ_ONLY)")
    connection.execute(f"SET GLOBAL error_on_division_by_zero = {strict}; {MACROS} {_SETTINGS}")
    return connection
