"""What the server and a worker both know: the task, and the names of its stored rows."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reader.paging.marks import mark_of
from reader.paging.results import Result
from reader.workspace.state import State

if TYPE_CHECKING:
    from reader.rows.query.qualifiers import Qualifier

DATABASE = "rows.duckdb"  # in the folder of a big table
SEAL = "digest"  # beside it: the digest of that file as it was written
REMARKS = "paged-reader"  # the key, in a stored result's metadata, of what its run found out


class SqlColumn(NamedTuple):
    name: str
    type: str  # DuckDB's
    stored: str  # its name in the rows handed over, by which a plan shows that it is read
    twins: bool = False  # it may hold texts that differ only by case or accents
    unfolded: bool = False  # it may hold a character of `macros.UNFOLDED`


@dataclass(frozen=True)
class SqlTable:
    name: str
    columns: Sequence[SqlColumn]
    height: int
    rows: bytes | Path  # an Arrow stream, or the folder that `prepare` made
    doubted: Sequence[int] = ()  # the `_row` of the rows that a doubt is about
    # Each with the places of its amount and of its own column.
    qualifiers: Sequence[tuple["Qualifier", int, int]] = ()
    written: int = 0  # when the folder was: an engine must not keep a copy that was made again


@dataclass(frozen=True)
class SqlTask:
    sql: str
    tables: Sequence[SqlTable]
    caller: str
    state: State
    key: str  # names the query and its sources, in the 32 hex digits by which the quota knows it
    first_format: bool = False  # the result is to be stored as `first_format` describes


class QueryFindings(NamedTuple):
    """What a run found out about its query."""

    used: Sequence[Sequence[int] | None]  # for each table that it reads, the places of its columns
    added: Sequence[Sequence[int]]  # for each table, those of them that go into a sum or a mean
    checked: Sequence[Sequence[int]]  # and those that it sums as they are, each row once
    limit: int | None  # the one that ends it
    filtered_out: Sequence[int] = ()  # the doubted rows of its one table that its WHERE drops
    sorts: bool = False  # it has an ORDER BY
    chooses_kinds: bool = False  # a WHERE names `_kind`
    currencies: Mapping[str, str] = {}  # for the result's amounts, their currency's column


def stored_at(state: State, key: str, mark: str) -> Path:
    """The file of a query's rows. A cursor knows only the short mark, so that is in its name."""
    return state.cache / f"{key}-{mark}"


def touch(path: Path) -> bool:
    """Marks a file as used, since the quota drops the oldest, and tells whether it exists."""
    try:
        os.utime(path)
    except OSError:
        return path.exists()
    return True


def digest_of(path: Path) -> str:
    from blake3 import blake3

    return blake3().update_mmap(path).hexdigest(16)


def short_mark(digest: str, count: int) -> str:
    return mark_of(Result(ref=None, summary="", total=count, mark=digest))


def identifier(name: str) -> str:
    """The name in quotes, as SQL takes it."""
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """The text as a string of SQL."""
    return "'" + text.replace("'", "''") + "'"


def unique_names(names: Sequence[str]) -> list[str]:
    """The names made unique whatever their case, as DuckDB does it: `Date`, `Date_1`."""
    taken: dict[str, str] = {}
    for name in names:
        unique, number = name, 0
        while unique.lower() in taken:
            number += 1
            unique = f"{name}_{number}"
        taken[unique.lower()] = unique
    return list(taken.values())
