"""Bringing the shared index up to date with a folder, behind the calls."""

import math
import os
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent import futures
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from reader.call import Call, error_about
from reader.errors import Disturbed, Pending, ReaderError, WorkerLost
from reader.search.index.build import read_searchable
from reader.search.shared import entries
from reader.search.shared.entries import CachedDocument
from reader.search.shared.fields import term
from reader.search.shared.inventory import ListedFile
from reader.search.shared.members import current_key, packed_members
from reader.search.shared.store import IndexStore
from reader.workspace.jobs import CORES, Job
from reader.workspace.quota import size_of
from reader.workspace.source import Source
from reader.workspace.threads import Flight, in_background, map_in_threads

# A document is read alone, and so into the cache, if it is heavy or if few are to be read.
LIGHT_BYTES = 200_000
FEW = 32  # files
BATCH_FILES, BATCH_BYTES = 1_000, 20_000_000  # at most
BATCHES_PER_CORE = 2  # at least, so that a slow batch leaves no core idle
BATCH_STALL_SECONDS = 60
LONGEST_SETTLING_SECONDS = 2  # waited for files that were written just now
WRITE_SECONDS = 0.5  # between writes of the documents that were read alone
RETRY_SECONDS = 60  # for a file that could not be read
SWEEP_SECONDS = 60  # between two looks for deleted files
QUOTA_SHARE = 0.5  # that the index may fill

_Task = list[ListedFile] | ListedFile  # a batch, or a file to read alone


class IndexingFailure(NamedTuple):
    error: ReaderError
    retry_at: float  # on the monotonic clock


@dataclass
class SharedIndex:
    """The index, and what one process knows of it."""

    store: IndexStore
    failures: dict[int, IndexingFailure] = field(default_factory=dict)  # by a file's key
    next_sweeps: dict[object, float] = field(default_factory=dict)  # for each set of roots

    def error_of(self, file: ListedFile) -> ReaderError | None:
        failure = self.failures.get(file.key)
        return failure.error if failure else None

    def may_try(self, file: ListedFile) -> bool:
        """Whether the file has not failed, or has failed long enough ago."""
        failure = self.failures.get(file.key)
        return failure is None or failure.retry_at <= time.monotonic()


class IndexingRun(Flight):
    """Indexes the files that are `due`, then forgets those that have left the disk.

    Its outcome comes once they are indexed, and is the future of that sweep.
    """

    def __init__(
        self,
        call: Call,
        index: SharedIndex,
        due: Sequence[ListedFile],
        listed: Sequence[ListedFile],
        scans_until: float | None,
    ) -> None:
        super().__init__()
        self.job = Job(call.workspace.pool)
        self.job.expect(len(due), "files")
        self._call, self._index, self._scans_until = call.aside(), index, scans_until
        self._due, self._listed = due, listed
        self._records = index.store.view().records
        self._unwritten: deque[CachedDocument] = deque()

    def perform(self) -> futures.Future[None]:
        settled = max((file.settled for file in self._due), default=0)
        time.sleep(min(max(settled - time.time(), 0), LONGEST_SETTLING_SECONDS))
        reading = in_background(self._read_all)
        while not futures.wait([reading], WRITE_SECONDS).done:
            self._write_cached()
        self._write_cached()
        reading.result()
        return in_background(self._sweep)

    def wait(self, call: Call, until: float, *, for_sweep: bool) -> bool:
        """Whether the work ended in time. Raises a fault of the index, but none of a file."""
        try:
            if not call.wait(self.outcome, "The folder", self.job, until):
                return False
            sweep = self.outcome.result()
            if for_sweep and call.wait(sweep, "The folder", self.job, until):
                sweep.result()
        except WorkerLost:
            raise Disturbed("The index was disturbed while it was written. Call again.") from None
        return True

    def _read_all(self) -> None:
        tasks = _plan_tasks(self._due)
        while tasks:
            tasks = list(chain.from_iterable(map_in_threads(self._read, tasks, CORES + 1)))

    def _read(self, task: _Task) -> Sequence[_Task]:
        """Performs a task, and gives those that it leaves to be done."""
        if self.outcome.done():  # a write has failed
            return []
        if self._is_full():
            self._refuse(task if isinstance(task, list) else [task])
        elif isinstance(task, list):
            return self._read_batch(task)
        else:
            self._read_alone(task)
        return []

    def _read_batch(self, files: list[ListedFile]) -> Sequence[_Task]:
        try:
            left = self.job.run(
                entries.index_batch,
                self._index.store,
                files,
                stall=BATCH_STALL_SECONDS,
                kit="table" if files[0].kind == "table" else "document",
            )
        except OSError:  # as on a full disk: some may still fit, and the others are named
            return files
        except WorkerLost:  # one of them is to blame, and must cost no other
            return _smaller_tasks(files)
        self._count_indexed(list(set(files) - set(left)))
        return left

    def _read_alone(self, file: ListedFile) -> None:
        """Reads a file with the caller's rights, and notes why if that fails."""
        call = self._call.aside()
        try:
            source = call.open(file.name)
            content = entries.content_of(source.digest, file.name)
            record = self._records.get(content)
            if record and record.condition != "scans":
                document, has_members = None, record.has_members
            elif file.kind == "table":
                self._index_table(file, content, source)
                return
            else:
                document, _ = read_searchable(call, source, self._scans_until)
                has_members = bool(document.attachments)
                if record and document.ocr not in ("postponed", "done"):
                    document = None
            # The file on the disk lists the members of its members too.
            members = packed_members(call, source) if has_members and not file.is_member else b""
            self._unwritten.append(CachedDocument(file, content, document, members))
        except ReaderError as error:
            self._note_failure(file, error)
        except OSError as error:
            self._note_full_disk([file], error)

    def _index_table(self, file: ListedFile, content: int, source: Source) -> None:
        reading = Job(self._call.workspace.pool)  # its steps are no files
        try:
            entry = reading.run(entries.table_entry, file, content, source, stall=math.inf)
        except ReaderError as error:
            raise error_about(source.name, error) from None
        self.job.run(self._index.store.write, [entry])
        self._count_indexed([file])

    def _write_cached(self) -> None:
        """Writes the documents that were read alone since the last time, in one commit."""
        read = [self._unwritten.popleft() for _ in range(len(self._unwritten))]
        if not read:
            return
        indexed = self._index.store.view().files
        if new := [cached for cached in read if cached.document or cached.file.key not in indexed]:
            try:
                self.job.run(entries.index_cached, self._index.store, new)
            except OSError as error:
                self._note_full_disk([cached.file for cached in new], error)
                return
        self._count_indexed([cached.file for cached in read])

    def _count_indexed(self, files: Sequence[ListedFile]) -> None:
        self.job.done += len(files)
        for file in files:
            self._index.failures.pop(file.key, None)
        if files:
            self._call.workspace.quota.index_grew(self._index.store.folder)

    def _note_failure(self, file: ListedFile, error: ReaderError) -> None:
        self.job.done += 1
        pause = 0 if isinstance(error, Pending | Disturbed) else RETRY_SECONDS
        without_traceback = type(error)(str(error))
        self._index.failures[file.key] = IndexingFailure(
            without_traceback, time.monotonic() + pause
        )

    def _note_full_disk(self, files: Sequence[ListedFile], error: OSError) -> None:
        """Notes that the files could not be stored. The next search tries again."""
        refusal = self._call.workspace.state.refusal(error)
        for file in files:
            self._note_failure(file, Disturbed(f"{file.name}: {refusal}"))

    def _is_full(self) -> bool:
        return size_of(self._index.store.folder) > QUOTA_SHARE * self._call.workspace.quota.limit

    def _refuse(self, files: Sequence[ListedFile]) -> None:
        for file in files:
            says = f"{file.name} is not indexed: the index fills half the quota. Raise --quota-mb."
            self._note_failure(file, ReaderError(says))

    def _sweep(self) -> None:
        """Drops the files that were deleted or changed, unless that was done a moment ago."""
        index, roots = self._index, self._call.access.caller.roots.folders
        if time.monotonic() < index.next_sweeps.get(roots, 0):
            return
        index.next_sweeps[roots] = time.monotonic() + SWEEP_SECONDS
        if gone := list(self._keys_gone()):
            self.job.run(index.store.drop, gone)
            for key in gone:
                index.failures.pop(key, None)

    def _keys_gone(self) -> Iterator[int]:
        """It looks only inside the caller's roots, and not in one that may just be unmounted."""
        roots, view = self._call.access.caller.roots, self._index.store.view()
        mounted = [root for root in roots.folders if not roots.fault_of(root)]
        prefixes = tuple(os.path.join(root, "") for root in mounted)  # noqa: PTH118
        for key in view.files.keys() - {file.key for file in self._listed}:
            path = os.fsdecode(view.stored(term("file", key)).get("path", b""))
            if path.startswith(prefixes) and not _is_on_disk(path, key):
                yield key


def _is_on_disk(path: str, key: int) -> bool:
    """Whether the file is still there, in the state that has this key."""
    try:
        return current_key(path) == key
    except OSError:
        return False


def _plan_tasks(files: Sequence[ListedFile]) -> list[_Task]:
    """Batches go first, since they make most files searchable soonest. Then small before big."""
    on_disk = [file for file in files if not file.is_member]
    documents = [file for file in on_disk if file.kind == "document"]
    light = [file for file in documents if file.size <= LIGHT_BYTES and len(documents) > FEW]
    tables = [file for file in on_disk if file.kind == "table"]
    alone = sorted({*files} - {*light, *tables}, key=lambda file: (file.size, file.name))
    return [*_batches(light), *_batches(tables), *alone]


def _smaller_tasks(batch: list[ListedFile]) -> Sequence[_Task]:
    """A batch as a few smaller ones, or as its single files if it is small already."""
    return [batch[at::FEW] for at in range(FEW)] if len(batch) > FEW else batch


def _batches(files: Sequence[ListedFile]) -> Iterator[list[ListedFile]]:
    most_files = min(BATCH_FILES, max(len(files) // (BATCHES_PER_CORE * CORES), FEW))
    batch: list[ListedFile] = []
    size = 0
    for file in files:
        if batch and (len(batch) >= most_files or size + file.size > BATCH_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(file)
        size += file.size
    if batch:
        yield batch
