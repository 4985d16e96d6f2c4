"""Keeps the state folder inside its quota and its age limits."""

import os
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from reader.workspace.receipts import Receipts, Standing
from reader.workspace.state import State

DEFAULT_QUOTA_MB = 10_000

HOUR, DAY = 3600, 86_400  # seconds
DRAFT_DAYS = 1
CLEARED_DRAFT_DAYS = 1 / 24  # a younger draft may still be written to
CACHE_DAYS = 30
SPILL_DAYS = 7
QUERY_DAYS = 90
MOST_QUERIES = 200_000
EVICTED_DOWN_TO = 0.8  # of the quota, so that the next write does not evict again
# Other processes write too, so a measured total is trusted briefly: longer if it was slow to take.
LEAST_TRUSTED_SECONDS = 5
TRUSTED_PER_SECOND_SPENT = 50

# --state-dir may name a folder that has other uses: only what this program named is deleted.
_OUR_NAME = re.compile(r"[0-9a-f]{16}|[0-9a-f]{32}-\w+|[a-z2-7]{26}|[a-z2-7]{10}(-\d+)?\.\w+")


@dataclass(frozen=True)
class StateEntry:
    """A file or folder that is kept or deleted as one."""

    path: Path
    size: int
    used: float  # when last


class Quota:
    def __init__(
        self, state: State, receipts: Receipts, megabytes: float = DEFAULT_QUOTA_MB
    ) -> None:
        self.limit = int(megabytes * 1e6)
        self._state = state
        self._receipts = receipts
        self._used = 0  # bytes
        self._counted = 0  # how much of `State.written` is in that total
        self._last_written: Path | None = None
        self._index_size = 0  # when last seen
        self._trusted_until = 0.0
        self._tidied_at = 0.0
        self._lock = threading.Lock()

    def make_room(self, written: Path, size: int) -> None:
        """Count a write, and evict what is too old or was used longest ago, but not `written`."""
        with self._lock:
            self._used += size
            self._last_written = written
            if self._used > self.limit or time.monotonic() > self._trusted_until:
                self._measure_and_evict()

    def room(self) -> int:
        """The bytes that may still be written before anything is evicted."""
        with self._lock:
            if time.monotonic() > self._trusted_until:
                self._measure_and_evict()
            return self.limit - self._used

    def index_grew(self, folder: Path) -> None:
        """Count what the index has gained since it was last measured."""
        before, self._index_size = self._index_size, size_of(folder)
        self.make_room(folder, self._index_size - before)

    def tidy_hourly(self) -> None:
        """Count the query that a reply stored. Once an hour, also tidy in the background."""
        self._used += (written := self._state.written) - self._counted
        self._counted = written
        if self._used > self.limit:
            with self._lock:
                self._measure_and_evict()
        if time.time() - self._tidied_at > HOUR:
            self._tidied_at = time.time()
            threading.Thread(target=self._tidy, daemon=True).start()

    def clear(self) -> None:
        """Delete all that can be read again. Queries stay, for cursors, and so do saved files."""
        parts = (self._state.cache, self._state.index, self._state.digests)
        spills, _ = self._spills_and_saved()
        for item in chain(spills, *map(stored_in, parts)):
            self._state.remove(item.path)
        self._expire(self._state.drafts, CLEARED_DRAFT_DAYS)

    def _measure_and_evict(self) -> None:
        """Take the real total, and evict down to the quota.

        The cache and the spills go first, then the index, then queries. Saved files go last, and
        only as many as must.
        """
        began, state = time.monotonic(), self._state
        spills, saved = (self._unexpired(files, SPILL_DAYS) for files in self._spills_and_saved())
        readings = self._expire(state.cache, CACHE_DAYS) + spills
        index, queries = self._expire(state.index, CACHE_DAYS), stored_in(state.queries)
        used = sum(entry.size for entry in (*readings, *index, *queries, *saved))
        spared = {self._last_written, *_files_of_newest(queries)}
        for tier in (readings, index, queries, saved):
            if used > self.limit:
                evictable = [entry for entry in tier if entry.path not in spared]
                target = self.limit if tier is saved else self.limit * EVICTED_DOWN_TO
                used -= self._evict(evictable, used - target)
        self._used, self._counted = used, state.written
        now = time.monotonic()
        trusted = max(LEAST_TRUSTED_SECONDS, TRUSTED_PER_SECOND_SPENT * (now - began))
        self._trusted_until = now + trusted

    def _spills_and_saved(self) -> tuple[list[StateEntry], list[StateEntry]]:
        """The spills, and the untouched saved files. Edited ones are not counted or deleted."""
        spills, saved = [], []
        for entry in stored_in(self._state.spills):
            standing = self._receipts.standing(entry.path)
            if standing in (Standing.SPILL, Standing.DAMAGED_SPILL):
                spills.append(entry)
            elif standing is Standing.SAVED:
                saved.append(entry)
        return spills, saved

    def _evict(self, entries: list[StateEntry], excess: float) -> int:
        """Delete the entries used longest ago until `excess` bytes are free, and say how many."""
        freed = 0
        for entry in sorted(entries, key=lambda entry: entry.used):
            if freed >= excess:
                break
            self._state.remove(entry.path)
            freed += entry.size
        return freed

    def _tidy(self) -> None:
        """Delete what is too old, unless another process did so within the hour."""
        marker = self._state.folder / "tidied"
        with suppress(OSError):
            if marker.exists() and time.time() - marker.stat().st_mtime < HOUR:
                return
            self._expire(self._state.drafts, DRAFT_DAYS)
            self._expire(self._state.locks, CACHE_DAYS)
            self._expire(self._state.digests, CACHE_DAYS)
            receipts = stored_in(self._state.receipts)
            orphans = [one for one in receipts if not (self._state.spills / one.path.name).exists()]
            self._unexpired(orphans, DRAFT_DAYS)
            queries = self._expire(self._state.queries, QUERY_DAYS)
            for item in sorted(queries, key=lambda item: -item.used)[MOST_QUERIES:]:
                self._state.remove(item.path)
            with self._lock:
                self._measure_and_evict()
            marker.touch()

    def _expire(self, part: Path, days: float) -> list[StateEntry]:
        return self._unexpired(stored_in(part), days)

    def _unexpired(self, items: list[StateEntry], days: float) -> list[StateEntry]:
        """Delete the entries not used for this many days, and give the others."""
        oldest = time.time() - days * DAY
        for item in items:
            if item.used < oldest:
                self._state.remove(item.path)
        return [item for item in items if item.used >= oldest]


def _files_of_newest(queries: list[StateEntry]) -> list[Path]:
    """The latest query's record and receipts, which the reply just given depends on."""
    if not queries:
        return []
    newest = max(queries, key=lambda entry: entry.used)
    return [entry.path for entry in queries if entry.path.stem == newest.path.stem]


def stored_in(part: Path) -> list[StateEntry]:
    """What this program has put in one part of the state folder."""
    items = []
    with suppress(OSError), os.scandir(part) as entries:
        for entry in entries:
            if _OUR_NAME.fullmatch(entry.name):
                with suppress(OSError):
                    items.append(StateEntry(Path(entry.path), _size(entry), entry.stat().st_mtime))
    return items


def size_of(folder: Path) -> int:
    return sum(item.size for item in stored_in(folder.parent) if item.path == folder)


def _size(entry: os.DirEntry[str]) -> int:
    if entry.is_dir(follow_symlinks=False):
        with os.scandir(entry.path) as inside:
            return sum(map(_size, inside))
    with suppress(FileNotFoundError):  # the index replaces its files while it is measured
        return entry.stat().st_size
    return 0
