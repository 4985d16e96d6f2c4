"""What the server hands to a worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reader.paging.marks import mark_of
from reader.paging.results import Result
from reader.workspace.state import State

if TYPE_CHECKING:
    import polars as pl

REMARKS = "paged-reader"  # the key, in a stored result's metadata, of what its run found out


class SqlColumn(NamedTuple):
    name: str
    type: str  # DuckDB's
    stored: str  # its name in the rows handed over, by which a plan shows that it is read


@dataclass(frozen=True)
class SqlTable:
    name: str
    columns: Sequence[SqlColumn]
    height: int
    rows: bytes | Path  # an Arrow stream, or the folder that `prepare` made


@dataclass(frozen=True)
class Task:
    sql: str
    tables: Sequence[SqlTable]
    caller: str
    state: State
    key: str  # names the query and its sources, in the 32 hex digits by which the quota knows it


class Findings(NamedTuple):
    """What a run learnt of its query."""

    used: Sequence[Sequence[int] | None]  # for each table that it reads, the places of its columns
    sums: bool
    whole: bool  # it takes each row of its table once
    limit: int | None  # the one that ends it


def stored_at(state: State, key: str, mark: str) -> Path:
    """A cursor or a result id knows only the short mark, so that must lead to the rows."""
    return state.cache / f"{key}-{mark}"


def digest_of(path: Path) -> str:
    from blake3 import blake3

    return blake3().update_mmap(path).hexdigest(16)


def short_mark(digest: str, count: int) -> str:
    return mark_of(Result(ref=None, summary="", total=count, mark=digest))


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def apart(names: Sequence[str]) -> list[str]:
    """As DuckDB names columns that differ by case alone, or not at all: `Date`, `Date_1`."""
    taken: dict[str, str] = {}
    for name in names:
        own, number = name, 0
        while own.lower() in taken:
            number += 1
            own = f"{name}_{number}"
        taken[own.lower()] = own
    return list(taken.values())


def perform(task: Task) -> Path:
    from reader.rows.sql.running import run

    return run(task)


def prepare(frame: "pl.LazyFrame", columns: Sequence[SqlColumn], state: State, at: Path) -> None:
    from reader.rows.sql.sandbox import write_database

    write_database(frame, columns, state, at)
