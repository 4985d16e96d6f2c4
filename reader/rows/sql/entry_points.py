"""What the server asks a worker to run. It can name these functions without importing DuckDB."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from reader.rows.sql.task import SqlColumn, SqlTask
from reader.workspace.state import State

if TYPE_CHECKING:
    import polars as pl


def perform(task: SqlTask) -> Path:
    """Runs a query, and gives the file that holds its rows."""
    from reader.rows.sql.running import run

    return run(task)


def prepare(frame: "pl.LazyFrame", columns: Sequence[SqlColumn], state: State, at: Path) -> None:
    """Writes a big table in DuckDB's own format, into the folder `at`."""
    from reader.rows.sql.sandbox import write_database

    write_database(frame, columns, state, at)
