"""What all callers of one process share: the state folder, workers, and what memory holds."""

import os
import weakref
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from reader.errors import ReaderError
from reader.workspace.access import Caller
from reader.workspace.cache import Cache
from reader.workspace.heavy import DEFAULT_QUERY_SECONDS, HeavyWork
from reader.workspace.memory import Memory
from reader.workspace.quota import DEFAULT_QUOTA_MB, Quota
from reader.workspace.receipts import Receipts
from reader.workspace.roots import Roots
from reader.workspace.snapshots import Snapshots
from reader.workspace.state import State
from reader.workspace.versions import Digests
from reader.workspace.workers import Pool

MEMORY_BYTES = 160 * 2**20  # for what calls may use again: a column's values, a listing

Folder = str | os.PathLike[str]


class Workspace:
    def __init__(
        self,
        state_dir: Folder | None = None,
        quota_mb: float = DEFAULT_QUOTA_MB,
        query_seconds: float = DEFAULT_QUERY_SECONDS,
    ) -> None:
        self.state = State(state_dir)
        self.digests = Digests(self.state)
        self.receipts = Receipts(self.state, self.digests)
        self.quota = Quota(self.state, self.receipts, quota_mb)
        self.pool = Pool()
        self.cache = Cache(self.state, self.quota, self.pool)
        self.heavy = HeavyWork(self.pool, query_seconds)
        self.snapshots = Snapshots(self.state, self.quota)
        self.memory: Memory[Any] = Memory(MEMORY_BYTES)
        weakref.finalize(self, self.pool.close)

    def close(self) -> None:
        self.pool.close()
        self.cache.forget()
        self.memory.clear()

    def local_caller(self, roots: Iterable[Folder]) -> Caller:
        """The one user of stdio, the CLI or the library, who may read these roots."""
        folders = [Path(root).expanduser() for root in roots]
        if not folders:
            raise ReaderError("No root was given. Name at least one folder to read.")
        if not any(map(os.path.isdir, folders)):  # replies name one that is missing among others
            raise ReaderError(f"The root {folders[0]} is not a folder. Name a folder that exists.")
        for folder in folders:
            if folder.resolve().is_relative_to(self.state.folder):
                raise ReaderError(
                    f"The root {folder} lies in the state folder, which is never read. "
                    "Choose another --state-dir."
                )
        return Caller("", Roots(folders, [self.state.folder]))
