"""DuckDB's errors, worded so that the next query can be right."""

import re

import duckdb

from reader.errors import ReaderError
from reader.phrases import clip, closest, some
from reader.rows.sql.guard import ONLY_TABLES
from reader.rows.sql.task import SqlTable, Task, identifier

MAX_LISTED_COLUMNS = 60

_UNKNOWN = re.compile(r'column named "(.+)"|(?:"(.+?)"|with name (.+?)) .*(?:not found|not exist)')
# Lists of overloads, guesses among the engine's own tables, and settings that nobody may change.
_NOISE = re.compile(
    r'\s*Candidate functions:.*?(?=\n\n|\Z)|\s*Did you mean "(?:pg_|sqlite_|duckdb_|_given).*?"\?'
    r"|\s*Candidate tables:[^\n]*|\s*Use SET [^\n]*|\s*Stack Trace:.*|\n *\^+ *$",
    re.DOTALL,
)


def explained(error: duckdb.Error, task: Task) -> ReaderError:
    cause = _NOISE.sub("", str(error)).replace(str(task.state.folder), "…")
    if isinstance(error, duckdb.OutOfMemoryException):
        return ReaderError(
            "The query needs more than the limit of memory. Filter first, ask for fewer columns "
            "or groups, or check that each JOIN has its condition."
        )
    if isinstance(error, duckdb.PermissionException) or "extension" in cause.partition("\n")[0]:
        cause = f"No file, extension or network can be used. {ONLY_TABLES}"
    lines = [clip(" ".join(re.sub(r"LINE \d+:", "At:", cause).split()), 500)]
    if unknown := _UNKNOWN.search(cause.partition("\n")[0]):
        names = [column.name for table in task.tables for column in table.columns]
        names += [table.name for table in task.tables]
        if near := closest(unknown[unknown.lastindex or 0], names, 3):
            lines.append(f"Closest: {', '.join(map(_written, near))}.")
    return ReaderError("\n".join([*lines, *map(_described, task.tables)]))


def _described(table: SqlTable) -> str:
    columns = [f"{_written(column.name)} {column.type}" for column in table.columns]
    return f"{_written(table.name)}: {some(columns, MAX_LISTED_COLUMNS)}"


def _written(name: str) -> str:
    """As a query must write it."""
    bare = name.isidentifier() and duckdb.tokenize(name)[0][1] == duckdb.token_type.identifier
    return name if bare else identifier(clip(name, 200))
