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
from reader.workspace.state import State

# Hashing more than this again after a restart would be felt.
REMEMBERED_ON_DISK_FROM = 8 * 2**20

Signature = tuple[int, ...]


def short_hash(content: bytes, length: int) -> str:
    return base64.b32encode(hashlib.sha256(content).digest())[:length].decode().lower()


def size_mark(size: int) -> str:
    """Every version starts with this, so the hunt for a moved file opens one file in a thousand."""
    return short_hash(str(size).encode(), 2)


def version_of(size: int, digest: str) -> str:
    return size_mark(size) + short_hash(digest.encode(), VERSION_LENGTH - 2)


def signature_of(status: os.stat_result) -> Signature:
    return (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino, status.st_dev)


class Digests:
    def __init__(self, state: State) -> None:
        self._state = state
        self._known: Memory[str] = Memory(50_000)
        self._hashing: dict[str, threading.Lock] = {}

    def of(self, path: Path, status: os.stat_result) -> str:
        key = short_hash(repr((path, signature_of(status))).encode(), 26)
        if digest := self._known.get(key):
            return digest
        try:
            with self._hashing.setdefault(key, threading.Lock()):  # once, however many ask
                return self._known.get(key) or self._take(key, path, status)
        finally:
            self._hashing.pop(key, None)

    def _take(self, key: str, path: Path, status: os.stat_result) -> str:
        note = self._state.digests / key if status.st_size >= REMEMBERED_ON_DISK_FROM else None
        settled = settled_at(status) < time.time()
        digest = _read_note(note) if note else None
        if digest is None:
            digest = digest_of(path)
            if note and settled:
                with suppress(OSError):
                    self._state.write(note, f"{digest} {short_hash(digest.encode(), 8)}".encode())
        if settled:
            self._known.put(key, digest)
        return digest


def digest_of(path: Path) -> str:
    # A first read waits for this, and SHA-256 takes four times as long.
    digest = blake3()
    with path.open("rb", buffering=0) as file:
        while block := file.read(2**16):
            digest.update(block)
    return digest.hexdigest()


def settled_at(status: os.stat_result) -> float:
    """Until then, a second write may leave `stat` as it is: the disk's clock moves in ticks."""
    tick = 0.05 if status.st_mtime_ns % 10**7 else 2.0
    past = [moment for moment in (status.st_mtime, status.st_ctime) if moment < time.time() + tick]
    return max(past, default=0) + tick


def _read_note(note: Path) -> str | None:
    try:
        digest, check = note.read_text("ascii").split()
    except (OSError, ValueError):
        return None
    return digest if check == short_hash(digest.encode(), 8) else None
