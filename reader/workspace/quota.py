"""Keeps the state folder inside its quota and its age limits."""

import os
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from reader.workspace.state import State

DEFAULT_QUOTA_MB = 10_000

DAY = 86_400
CACHE_DAYS = 30
SPILL_DAYS = 7
QUERY_DAYS = 90
MOST_QUERIES = 200_000

# --state-dir may name a folder that has other uses: only what this program named is deleted.
_OWN_NAME = re.compile(r"[0-9a-f]{16}|[0-9a-f]{32}-\w+|[a-z2-7]{26}|[a-z2-7]{10}\.\w+")


@dataclass(frozen=True)
class Stored:
    path: Path
    size: int
    used: float


class Quota:
    def __init__(self, state: State, megabytes: float = DEFAULT_QUOTA_MB) -> None:
        self.limit = int(megabytes * 1e6)
        self._state = state
        self._used = 0
        self._counted = 0  # of `State.written`
        self._written: Path | None = None
        self._index = 0  # its size when last seen
        self._trusted = 0.0  # until when
        self._tidied = 0.0
        self._lock = threading.Lock()

    def make_room(self, written: Path, size: int) -> None:
        """After a write: drop what is too old, then what was used longest ago, never `written`."""
        with self._lock:
            self._used += size
            self._written = written
            if self._used > self.limit or time.monotonic() > self._trusted:
                self._measure()

    def index_grew(self, folder: Path) -> None:
        before, self._index = self._index, size_of(folder)
        self.make_room(folder, self._index - before)

    def tidy_hourly(self) -> None:
        """After a reply: count its query. Off the caller's time, drop what is too old."""
        self._used += (written := self._state.written) - self._counted
        self._counted = written
        if self._used > self.limit:
            with self._lock:
                self._measure()
        if time.time() - self._tidied > 3600:
            self._tidied = time.time()
            threading.Thread(target=self._tidy, daemon=True).start()

    def clear(self) -> None:
        """Queries stay, so cursors and result ids go on working: their data is read again."""
        for part in (self._state.cache, self._state.spills, self._state.index, self._state.digests):
            for item in stored_in(part):
                self._state.remove(item.path)
        self._expire(self._state.drafts, 1 / 24)

    def _measure(self) -> None:
        """The index goes only if the cache and the spills are not enough, and queries last."""
        began, state = time.monotonic(), self._state
        readings = self._expire(state.cache, CACHE_DAYS) + self._expire(state.spills, SPILL_DAYS)
        tiers = [readings, self._expire(state.index, CACHE_DAYS), stored_in(state.queries)]
        used = sum(item.size for tier in tiers for item in tier)
        newest = max(tiers[2], key=lambda item: item.used).path if tiers[2] else Path()
        spared = [self._written, *(q.path for q in tiers[2] if q.path.stem == newest.stem)]
        for tier in tiers:
            goal = self.limit * (0.8 if used > self.limit else 1)
            for item in sorted(tier, key=lambda item: item.used) if used > goal else ():
                if used > goal and item.path not in spared:
                    state.remove(item.path)
                    used -= item.size
        self._used, self._counted = used, state.written
        # Other processes write too, so the total is trusted briefly: longer if it is slow to take.
        self._trusted = time.monotonic() + max(5, 50 * (time.monotonic() - began))

    def _tidy(self) -> None:
        marker = self._state.folder / "tidied"
        with suppress(OSError):
            if marker.exists() and time.time() - marker.stat().st_mtime < 3600:
                return
            self._expire(self._state.drafts, 1)
            self._expire(self._state.locks, CACHE_DAYS)
            self._expire(self._state.digests, CACHE_DAYS)
            queries = self._expire(self._state.queries, QUERY_DAYS)
            for item in sorted(queries, key=lambda item: -item.used)[MOST_QUERIES:]:
                self._state.remove(item.path)
            with self._lock:
                self._measure()
            marker.touch()

    def _expire(self, part: Path, days: float) -> list[Stored]:
        oldest = time.time() - days * DAY
        items = stored_in(part)
        for item in items:
            if item.used < oldest:
                self._state.remove(item.path)
        return [item for item in items if item.used >= oldest]


def stored_in(part: Path) -> list[Stored]:
    items = []
    with suppress(OSError), os.scandir(part) as entries:
        for entry in entries:
            if _OWN_NAME.fullmatch(entry.name):
                with suppress(OSError):
                    items.append(Stored(Path(entry.path), _size(entry), entry.stat().st_mtime))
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
