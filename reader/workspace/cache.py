"""What is parsed from a file is stored once per content, whoever asks and however many at once."""

import json
import os
import threading
import time
import zlib
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from reader.errors import Disturbed
from reader.workspace.jobs import Job
from reader.workspace.memory import Memory
from reader.workspace.quota import Quota
from reader.workspace.source import Source
from reader.workspace.state import State
from reader.workspace.versions import short_hash, signature_of
from reader.workspace.workers import Pool

IN_MEMORY_BYTES = 256 * 2**20
LIGHTEST, PARSED = 2**15, 3  # an entry weighs its size on disk and this much, JSON this many times
HEAVIEST = 32 * 2**20  # a bigger entry is scanned from the disk, not held
SEAL = "seal.json"

Build = Callable[[Path, Job], None]
Load = Callable[[Path], Any]


@dataclass(frozen=True)
class Loaded:
    value: Any
    files: dict[str, tuple[int, int]]  # path: size and time of the last write

    def intact(self) -> bool:
        try:
            return all(_mark(path) == mark for path, mark in self.files.items())
        except OSError:
            return False


@dataclass
class Reading:
    """An entry on its way into memory."""

    job: Job
    outcome: Future[Loaded] = field(default_factory=Future)
    retry_at: float = float("inf")


class Cache:
    def __init__(self, state: State, quota: Quota, pool: Pool) -> None:
        self._pool = pool
        self._state = state
        self._quota = quota
        self._loaded: Memory[Loaded] = Memory(IN_MEMORY_BYTES)
        self._readings: dict[str, Reading] = {}
        self._lock = threading.Lock()

    def get(self, source: Source, key: str, build: Build, load: Load) -> Loaded | Reading:
        name = f"{source.digest[:32]}-{short_hash(ascii(key).encode(), 12)}"
        if (loaded := self._loaded.get(name)) and loaded.intact():
            return loaded
        with self._lock:
            reading = self._readings.get(name)
            if reading is None or time.monotonic() > reading.retry_at:
                reading = self._readings[name] = Reading(Job(self._pool))
                arguments = (name, reading, source, build, load)
                threading.Thread(target=self._read, args=arguments, daemon=True).start()
            return reading

    def forget(self) -> None:
        self._loaded.clear()

    def _read(self, name: str, reading: Reading, source: Source, build: Build, load: Load) -> None:
        try:
            folder = self._state.cache / name
            files = _check_seal(folder) or self._build(folder, source, build, reading.job)
            with suppress(OSError):
                os.utime(folder)  # the quota drops what was used longest ago
            marks = {str(path): _mark(path) for path in files}
            loaded = Loaded(load(folder), marks)
        except BaseException as error:
            # The caller of a slow failure has been told to call again, and must then hear of it.
            spent = time.monotonic() - reading.job.started
            lasting = spent > 10 and not isinstance(error, Disturbed | OSError)
            reading.retry_at = time.monotonic() + (600 if lasting else -1)
            if not lasting:
                self._finish(name, reading)
            reading.outcome.set_exception(error)
        else:
            size = sum(n * (PARSED if p.endswith(".json") else 1) for p, (n, _) in marks.items())
            self._loaded.put(name, loaded, min(size + LIGHTEST, HEAVIEST))
            self._finish(name, reading)
            reading.outcome.set_result(loaded)

    def _finish(self, name: str, reading: Reading) -> None:
        with self._lock:
            if self._readings.get(name) is reading:
                del self._readings[name]

    def _build(self, folder: Path, source: Source, build: Build, job: Job) -> list[Path]:
        from filelock import FileLock

        with FileLock(self._state.prepare(self._state.locks) / folder.name):
            if files := _check_seal(folder):  # another process was first
                return files
            self._state.remove(folder)
            with self._state.draft(folder) as draft:
                draft.mkdir()
                try:
                    build(draft, job)
                finally:
                    # Both an answer and an error would be about some other content.
                    _require_unchanged(source)
                    if not draft.is_dir():
                        raise Disturbed("lost its cache while it was being read. Call again.")
                seal = {
                    path.relative_to(draft).as_posix(): _checksum(path)
                    for path in draft.rglob("*")
                    if path.is_file()
                }
                (draft / SEAL).write_text(json.dumps(seal), "utf-8")
        self._quota.make_room(folder, sum(size for size, _ in seal.values()))
        return [folder / name for name in (SEAL, *seal)]


def _require_unchanged(source: Source) -> None:
    with suppress(OSError):
        if signature_of(source.path.stat()) == source.signature:
            return
    raise Disturbed("changed while it was being read. Call again once it is saved.")


def _check_seal(folder: Path) -> list[Path]:
    """The entry's files if each is as it was written; none if it is absent or damaged."""
    try:
        seal = json.loads((folder / SEAL).read_bytes())
        whole = all(_checksum(folder / name) == checksum for name, checksum in seal.items())
    except (OSError, ValueError, AttributeError):
        return []
    return [folder / name for name in (SEAL, *seal)] if whole else []


def _checksum(path: Path) -> list[int]:
    size = crc = 0
    with path.open("rb") as file:
        while block := file.read(2**20):
            size, crc = size + len(block), zlib.crc32(block, crc)
    return [size, crc]


def _mark(path: str | Path) -> tuple[int, int]:
    status = os.stat(path)  # noqa: PTH116 - on every warm call, where making a Path would show
    return status.st_size, status.st_mtime_ns
