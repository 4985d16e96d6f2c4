"""Steps on many cells run in a worker, under its limits, and long results stay on disk."""

import os
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import polars as pl

from reader.call import Call
from reader.workspace.quota import CACHE_DAYS, DAY
from reader.workspace.state import State

T = TypeVar("T")

MAX_SENT_BYTES = 16 * 2**20  # of rows that a worker sends back rather than stores


@dataclass(frozen=True)
class RowStore:
    """Where one step may leave its rows. With no `state`, they stay in memory."""

    state: State | None = None
    name: str = ""

    @property
    def path(self) -> Path | None:
        return self.state.cache / self.name if self.state else None

    def put(self, rows: pl.DataFrame) -> pl.LazyFrame:
        """The rows as a frame that is cheap to send: a scan of a file, if they are many."""
        if not (self.state and self.path) or rows.estimated_size() <= MAX_SENT_BYTES:
            return rows.lazy()
        with self.state.draft(self.path) as draft:
            rows.write_parquet(draft, compression="lz4")
            aged = time.time() - (CACHE_DAYS - 1) * DAY  # the first to go, and within a day
            os.utime(draft, (aged, aged))
        return pl.scan_parquet(self.path, glob=False, hive_partitioning=False)


class Offload:
    """Runs the steps of one call in a worker."""

    def __init__(self, call: Call) -> None:
        self._call = call

    def __reduce__(self) -> tuple[Any, ...]:
        return type(None), ()  # what has reached a worker runs there

    def run(self, step: Callable[..., T], *arguments: Any) -> T:
        workspace = self._call.workspace
        store = RowStore(workspace.state, f"{secrets.token_hex(16)}-rows")
        outcome: T | Exception = self._call.work(_attempt, step, store, *arguments)
        if isinstance(outcome, Exception):
            raise outcome
        if store.path and store.path.exists():
            workspace.quota.make_room(store.path, store.path.stat().st_size)
        return outcome


def _attempt(step: Callable[..., T], *arguments: Any) -> T | Exception:
    """Runs a step, and hands back its errors on files rather than raise them in the worker.

    A cache file that is gone or damaged is then dealt with as if the step had run in the server.
    """
    try:
        return step(*arguments)
    except (OSError, pl.exceptions.PolarsError) as error:
        return error
