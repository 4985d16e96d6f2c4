"""What the server asks a worker to run. It can name these functions without importing DuckDB."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from reader.rows.sql.task import SqlColumn, SqlTask
from reader.workspace.state import State

if TYPE_CHECKING:
    import polars as pl


def perform(task: SqlTask) -> Path:
    """Runs a query, and gives the file that holds its rows."""
    from reader.rows.sql.running import run

    with _writing_to(task.state):
        return run(task)


def prepare(frame: "pl.LazyFrame", columns: Sequence[SqlColumn], state: State, at: Path) -> None:
    """Writes a big table in DuckDB's own format, into the folder `at`."""
    from reader.rows.sql.sandbox import write_database

    with _writing_to(state):
        write_database(frame, columns, state, at)


@contextmanager
def _writing_to(state: State) -> Iterator[None]:
    """Words a refused write as the state folder's fault, not the query's."""
    try:
        yield
    except OSError as error:
        if isinstance(error, FileNotFoundError) or not error.errno:
            raise
        raise state.refusal(error) from None
