"""A file's version is a hash of its content, taken again whenever `stat` shows a change."""

import base64
import hashlib
import os
import threading
import time
from contextlib import suppress
from pathlib import Path

from blake3 import blake3

from reader.workspace.memory import Memory
from reader.workspace.references import VERSION_LENGTH
from reader.workspace.source import Signature
from reader.workspace.state import State

# The digest of a file of this many bytes is kept on disk: hashing it after a restart is slow.
REMEMBERED_ON_DISK_FROM = 8 * 2**20
REMEMBERED_DIGESTS = 50_000  # in memory
# A disk's clock moves in ticks. Times in whole hundredths of a second show a coarse one, as on FAT.
FINE_TICK_SECONDS, COARSE_TICK_SECONDS = 0.05, 2.0
HUNDREDTH_NS = 10**7
BLOCK_BYTES = 2**16  # hashed at a time
SIZE_MARK_LENGTH = 2
KEY_LENGTH, CHECK_LENGTH = 26, 8  # of the name of a digest on disk, and of the hash that guards it


def short_hash(content: bytes, length: int) -> str:
    return base64.b32encode(hashlib.sha256(content).digest())[:length].decode().lower()


def size_mark(size: int) -> str:
    """The start of a version: by it, the search for a moved file skips most files unopened."""
    return short_hash(str(size).encode(), SIZE_MARK_LENGTH)


def version_of(size: int, digest: str) -> str:
    return size_mark(size) + short_hash(digest.encode(), VERSION_LENGTH - SIZE_MARK_LENGTH)


def signature_of(status: os.stat_result) -> Signature:
    return Signature(
        status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino, status.st_dev
    )


class Digests:
    """The hashes of files' content, remembered by path and signature."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._known: Memory[str] = Memory(REMEMBERED_DIGESTS)
        self._hashing: dict[str, threading.Lock] = {}

    def of(self, path: Path, status: os.stat_result) -> str:
        key = short_hash(repr((path, tuple(signature_of(status)))).encode(), KEY_LENGTH)
        if digest := self._known.get(key):
            return digest
        try:
            # Callers take turns rather than share a flight: an unsettled digest serves no other.
            with self._hashing.setdefault(key, threading.Lock()):
                return self._known.get(key) or self._take(key, path, status)
        finally:
            self._hashing.pop(key, None)

    def _take(self, key: str, path: Path, status: os.stat_result) -> str:
        """Read or compute the digest, and remember it if a change would now show in `stat`."""
        note = self._state.digests / key if status.st_size >= REMEMBERED_ON_DISK_FROM else None
        settled = settled_at(status) < time.time()
        digest = _read_note(note) if note else None
        if digest is None:
            digest = digest_of(path)
            if note and settled:
                with suppress(OSError):
                    self._state.write(
                        note, f"{digest} {short_hash(digest.encode(), CHECK_LENGTH)}".encode()
                    )
        if settled:
            self._known.put(key, digest)
        return digest


def digest_of(path: Path) -> str:
    # A first read waits for this, and SHA-256 takes four times as long.
    digest = blake3()
    with path.open("rb", buffering=0) as file:
        while block := file.read(BLOCK_BYTES):
            digest.update(block)
    return digest.hexdigest()


def settled_at(status: os.stat_result) -> float:
    """The time from which any further write shows in `stat`: one tick after the last."""
    tick = FINE_TICK_SECONDS if status.st_mtime_ns % HUNDREDTH_NS else COARSE_TICK_SECONDS
    past = [moment for moment in (status.st_mtime, status.st_ctime) if moment < time.time() + tick]
    return max(past, default=0) + tick


def _read_note(note: Path) -> str | None:
    """The digest that was kept on disk; None if it is absent or damaged."""
    try:
        digest, check = note.read_text("ascii").split()
    except (OSError, ValueError):
        return None
    return digest if check == short_hash(digest.encode(), CHECK_LENGTH) else None
