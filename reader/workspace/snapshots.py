"""Text files that are being appended to, copied up to a fixed length so that they can be read."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from reader.workspace.memory import Memory
from reader.workspace.quota import Quota
from reader.workspace.source import Source
from reader.workspace.state import State

QUIET_SECONDS = 3  # a file that was last written longer ago is read like any other
BYTES_A_SECOND = 5e6  # a copy serves for longer than its first read can take
LEAST_SERVED_SECONDS = 2
MOST_COPIES = 1000  # remembered at once
SNIFFED_BYTES = 4096  # that show whether a file is text
BLOCK_BYTES = 2**20  # copied at a time; the last line break is sought in as many


class _Copy(NamedTuple):
    path: Path
    serves_until: float


class Snapshots:
    def __init__(self, state: State, quota: Quota) -> None:
        self._state = state
        self._quota = quota
        self._latest: Memory[_Copy] = Memory(MOST_COPIES)

    def notice(self, source: Source) -> None:
        """Copy the whole lines of a file whose reading was disturbed, if it is text that grew."""
        with suppress(OSError, ValueError), source.path.open("rb") as file:
            status = os.fstat(file.fileno())
            grew = status.st_size > source.size and status.st_ino == source.signature.inode
            if not grew or not _is_text(file.read(SNIFFED_BYTES)):
                return
            tail_start = file.seek(max(status.st_size - BLOCK_BYTES, 0))
            length = tail_start + file.read(status.st_size - tail_start).rindex(b"\n") + 1
            copy = self._state.cache / f"{_stem(source.path)}-{length}"
            file.seek(0)
            with self._state.draft(copy) as draft, draft.open("wb") as written:
                for at in range(0, length, BLOCK_BYTES):
                    written.write(file.read(min(BLOCK_BYTES, length - at)))
            self._quota.make_room(copy, length)
            until = time.time() + LEAST_SERVED_SECONDS + length / BYTES_A_SECOND
            self._latest.put(str(source.path), _Copy(copy, until))

    def current(self, path: Path, status: os.stat_result) -> Path | None:
        """The copy to read in the file's place, while it is recent and the file still grows."""
        copy = self._latest.get(str(path))
        if copy is None or time.time() >= min(copy.serves_until, status.st_mtime + QUIET_SECONDS):
            return None
        return copy.path if copy.path.exists() else None

    def all_of(self, path: Path) -> list[Path]:
        """Every copy of the file, since a reference may have been made to any."""
        return list(self._state.cache.glob(f"{_stem(path)}-*"))


def _is_text(opening: bytes) -> bool:
    return b"\0" not in opening and not opening.startswith(b"%PDF")


def _stem(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:32]
