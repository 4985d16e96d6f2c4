"""What is parsed from a file is stored once per content, whoever asks and however many at once."""

import json
import math
import os
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from reader.errors import Disturbed
from reader.workspace.jobs import Job
from reader.workspace.memory import Memory
from reader.workspace.quota import Quota
from reader.workspace.source import Source
from reader.workspace.state import State
from reader.workspace.threads import Flight, SingleFlight
from reader.workspace.versions import short_hash, signature_of
from reader.workspace.workers import Pool

IN_MEMORY_BYTES = 256 * 2**20
ENTRY_OVERHEAD_BYTES = 2**15  # an entry in memory weighs its size on disk and this much
JSON_GROWTH = 3  # parsed JSON weighs this many times its size on disk
HEAVIEST_BYTES = 32 * 2**20  # a bigger entry is scanned from the disk, not held
# The caller of a slow failure has been told to call again, and must then hear of it.
SLOW_FAILURE_SECONDS = 10
FAILURE_KEPT_SECONDS = 600
BLOCK_BYTES = 2**20  # read at a time for a checksum
SEAL = "seal.json"  # lists the size and the checksum of each file of an entry
ON_DISK = "on-disk"  # an entry's subfolder for files that are never loaded

Build = Callable[[Path, Job], None]
Load = Callable[[Path], Any]


class Stamp(NamedTuple):
    """What shows cheaply that a file of the cache was changed."""

    size: int
    written_ns: int


@dataclass(frozen=True)
class Loaded:
    """An entry in memory, with the files that it was loaded from."""

    value: Any
    files: dict[str, Stamp]  # by path

    def intact(self) -> bool:
        try:
            return all(_stamp(path) == stamp for path, stamp in self.files.items())
        except OSError:
            return False

    def weight(self) -> int:
        """An estimate of the bytes that the entry takes in memory."""
        size = sum(
            stamp.size * JSON_GROWTH if path.endswith(".json") else stamp.size
            for path, stamp in self.files.items()
            if Path(path).parent.name != ON_DISK
        )
        return min(size + ENTRY_OVERHEAD_BYTES, HEAVIEST_BYTES)


@dataclass(eq=False)
class EntryLoad(Flight):
    """An entry on its way into memory. The outcome is a `Loaded`."""

    job: Job
    failure_kept_until: float = -math.inf

    @property
    def expired(self) -> bool:
        return self.outcome.done() and time.monotonic() > self.failure_kept_until


class Cache:
    def __init__(self, state: State, quota: Quota, pool: Pool) -> None:
        self._pool = pool
        self._state = state
        self._quota = quota
        self._loaded: Memory[Loaded] = Memory(IN_MEMORY_BYTES)
        self._readings: SingleFlight[EntryLoad] = SingleFlight()

    def get(
        self, source: Source, key: str, build: Build, load: Load, ahead_until: float | None
    ) -> Loaded | EntryLoad:
        """The entry if it is in memory, or else the reading that will bring it there."""
        name = f"{source.digest[:32]}-{short_hash(ascii(key).encode(), 12)}"
        if (loaded := self._loaded.get(name)) and loaded.intact():
            return loaded
        read = partial(self._read, name, source, build, load)
        reading = self._readings.join(name, EntryLoad(Job(self._pool, ahead_until)), read)
        if ahead_until is None:  # a real call now waits for it
            reading.job.ahead_until = None
        return reading

    def forget(self) -> None:
        """Empty the memory. The entries stay on disk."""
        self._loaded.clear()

    def _read(
        self, name: str, source: Source, build: Build, load: Load, reading: EntryLoad
    ) -> Loaded:
        folder = self._state.cache / name
        try:
            files = _check_seal(folder) or self._build(folder, source, build, reading.job)
            with suppress(OSError):
                os.utime(folder)  # the quota drops what was used longest ago
            stamps = {str(path): _stamp(path) for path in files}
            loaded = Loaded(load(folder), stamps)
        except (Disturbed, OSError):
            raise  # the next try may well succeed
        except BaseException:
            if time.monotonic() - reading.job.started > SLOW_FAILURE_SECONDS:
                reading.failure_kept_until = time.monotonic() + FAILURE_KEPT_SECONDS
            raise
        self._loaded.put(name, loaded, loaded.weight())
        return loaded

    def _build(self, folder: Path, source: Source, build: Build, job: Job) -> list[Path]:
        """Build and seal the entry, in one process at a time. Its files are returned."""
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
        while block := file.read(BLOCK_BYTES):
            size, crc = size + len(block), zlib.crc32(block, crc)
    return [size, crc]


def _stamp(path: str | Path) -> Stamp:
    status = os.stat(path)  # noqa: PTH116 - on every warm call, where making a Path would show
    return Stamp(status.st_size, status.st_mtime_ns)
