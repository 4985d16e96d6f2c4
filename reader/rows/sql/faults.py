"""DuckDB's errors, worded so that the next query can be right."""

import re

import duckdb

from reader.errors import ReaderError
from reader.phrases import clip, closest, some
from reader.rows.sql.guard import ONLY_TABLES
from reader.rows.sql.task import SqlTable, SqlTask, identifier
from reader.rows.thresholds import EXAMPLES

MAX_LISTED_COLUMNS = 60
MAX_CAUSE_LENGTH = 500  # characters of DuckDB's own message
MAX_NAME_LENGTH = 200

_UNKNOWN = re.compile(r'column named "(.+)"|(?:"(.+?)"|with name (.+?)) .*(?:not found|not exist)')
# Lists of overloads, guesses among the engine's own tables, and settings that nobody may change.
_NOISE = re.compile(
    r'\s*Candidate functions:.*?(?=\n\n|\Z)|\s*Did you mean "(?:pg_|sqlite_|duckdb_|_given).*?"\?'
    r"|\s*Candidate tables:[^\n]*|\s*Use SET [^\n]*|\s*Stack Trace:.*|\n *\^+ *$",
    re.DOTALL,
)


def explained(error: duckdb.Error, task: SqlTask) -> ReaderError:
    """The error for the caller: its cause, names that come close, and the tables' columns."""
    cause = _NOISE.sub("", str(error)).replace(str(task.state.folder), "…")
    if isinstance(error, duckdb.OutOfMemoryException):
        return ReaderError(
            "The query needs more than the limit of memory. Filter first, ask for fewer columns "
            "or groups, or check that each JOIN has its condition."
        )
    if isinstance(error, duckdb.PermissionException) or "extension" in cause.partition("\n")[0]:
        cause = f"No file, extension or network can be used. {ONLY_TABLES}"
    lines = [clip(" ".join(re.sub(r"LINE \d+:", "At:", cause).split()), MAX_CAUSE_LENGTH)]
    if unknown := _UNKNOWN.search(cause.partition("\n")[0]):
        names = [column.name for table in task.tables for column in table.columns]
        names += [table.name for table in task.tables]
        if near := closest(unknown[unknown.lastindex or 0], names, EXAMPLES):
            lines.append(f"Closest: {', '.join(map(_written, near))}.")
    return ReaderError("\n".join([*lines, *map(_described, task.tables)]))


def _described(table: SqlTable) -> str:
    columns = [f"{_written(column.name)} {column.type}" for column in table.columns]
    return f"{_written(table.name)}: {some(columns, MAX_LISTED_COLUMNS)}"


def _written(name: str) -> str:
    """The name as a query must write it: in quotes, if it is a keyword or no plain word."""
    if name.isidentifier():
        _, kind = duckdb.tokenize(name)[0]
        if kind == duckdb.token_type.identifier:
            return name
    return identifier(clip(name, MAX_NAME_LENGTH))
