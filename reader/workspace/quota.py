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
        self._measured = 0.0
        self._tidied = 0.0
        self._lock = threading.Lock()

    def make_room(self, written: Path, size: int) -> None:
        """After a write: drop what is too old, then what was used longest ago, never `written`."""
        with self._lock:
            self._used += size
            # Other processes write too, so the running total is trusted for a few seconds only.
            if self._used <= self.limit and time.time() - self._measured < 5:
                return
            kept = self._expire(self._state.cache, CACHE_DAYS)
            kept += self._expire(self._state.spills, SPILL_DAYS)
            self._used = sum(item.size for item in kept)
            goal = self.limit if self._used <= self.limit else self.limit * 0.8
            for item in sorted(kept, key=lambda item: item.used):
                if self._used > goal and item.path != written:
                    self._state.remove(item.path)
                    self._used -= item.size
            self._measured = time.time()

    def tidy_hourly(self) -> None:
        """Drop old queries and what killed processes left, off the caller's time."""
        if time.time() - self._tidied > 3600:
            self._tidied = time.time()
            threading.Thread(target=self._tidy, daemon=True).start()

    def clear(self) -> None:
        """Queries stay, so cursors and result ids go on working: their data is read again."""
        for part in (self._state.cache, self._state.spills, self._state.digests):
            for item in stored_in(part):
                self._state.remove(item.path)
        self._expire(self._state.drafts, 1 / 24)

    def _tidy(self) -> None:
        marker = self._state.folder / "tidied"
        with suppress(OSError):
            if marker.exists() and time.time() - marker.stat().st_mtime < 3600:
                return
            self._expire(self._state.drafts, 1)
            self._expire(self._state.locks, CACHE_DAYS)
            self._expire(self._state.digests, CACHE_DAYS)
            self._expire(self._state.cache, CACHE_DAYS)
            self._expire(self._state.spills, SPILL_DAYS)
            queries = self._expire(self._state.queries, QUERY_DAYS)
            for item in sorted(queries, key=lambda item: -item.used)[MOST_QUERIES:]:
                self._state.remove(item.path)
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


def _size(entry: os.DirEntry[str]) -> int:
    if not entry.is_dir(follow_symlinks=False):
        return entry.stat().st_size
    with os.scandir(entry.path) as inside:
        return sum(map(_size, inside))
