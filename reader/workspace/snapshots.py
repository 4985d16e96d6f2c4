"""Text files that are being appended to, copied up to a fixed length so that they can be read."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

from reader.workspace.memory import Memory
from reader.workspace.quota import Quota
from reader.workspace.source import Source
from reader.workspace.state import State

QUIET_SECONDS = 3  # a file that was last written longer ago is read like any other
BYTES_A_SECOND = 5e6  # a copy serves for longer than its first read can take


class Snapshots:
    def __init__(self, state: State, quota: Quota) -> None:
        self._state = state
        self._quota = quota
        self._latest: Memory[tuple[Path, float]] = Memory(
            1000
        )  # the copy, and until when it serves

    def notice(self, source: Source) -> None:
        """After a reading of it was disturbed: if it only grew, its whole lines are copied."""
        with suppress(OSError, ValueError), source.path.open("rb") as file:
            status, opening = os.fstat(file.fileno()), file.read(4096)
            grew = status.st_size > source.size and status.st_ino == source.signature[3]
            if not grew or b"\0" in opening or opening.startswith(b"%PDF"):
                return
            start = file.seek(max(status.st_size - 2**20, 0))
            length = start + file.read(status.st_size - start).rindex(b"\n") + 1
            copy = self._state.cache / f"{_stem(source.path)}-{length}"
            with self._state.draft(copy) as draft, draft.open("wb") as written:
                for at in range(file.seek(0), length, 2**20):
                    written.write(file.read(min(2**20, length - at)))
            self._quota.make_room(copy, length)
            self._latest.put(str(source.path), (copy, time.time() + 2 + length / BYTES_A_SECOND))

    def current(self, path: Path, status: os.stat_result) -> Path | None:
        copy, until = self._latest.get(str(path)) or (None, 0)
        serves = time.time() < min(until, status.st_mtime + QUIET_SECONDS)
        return copy if copy and serves and copy.exists() else None

    def all_of(self, path: Path) -> list[Path]:
        return list(self._state.cache.glob(f"{_stem(path)}-*"))


def _stem(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:32]
