"""Bringing the shared index up to date with a folder, behind the calls."""

import os
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from reader.call import Call
from reader.errors import Disturbed, Pending, ReaderError, WorkerLost
from reader.pages.document import Document
from reader.reading.documents import read_document
from reader.search.gather import aside
from reader.search.indexing import read_index
from reader.search.shared import filings
from reader.search.shared.inventory import Listed, key_of
from reader.search.shared.store import Store, term
from reader.workspace.jobs import CORES, Job
from reader.workspace.quota import size_of

# A document is read alone, and so into the cache, if it is heavy or if few are to be read.
LIGHT_BYTES, FEW = 200_000, 32
BATCH_FILES, BATCH_BYTES = 1_000, 20_000_000
BATCH_STALL = 60  # seconds
RETRY_SECONDS = 60  # for a file that could not be read
SWEEP_SECONDS = 60
QUOTA_SHARE = 0.5


@dataclass
class Shared:
    """What one process knows of the index."""

    store: Store
    failures: dict[int, tuple[ReaderError, float]] = field(default_factory=dict)  # until when
    swept: dict[object, float] = field(default_factory=dict)  # when last, for each set of roots


class Round:
    """Indexes some files, then forgets those that have left the disk."""

    def __init__(
        self,
        call: Call,
        shared: Shared,
        files: Sequence[Listed],
        listed: Sequence[Listed],
        scans_until: float | None,
    ) -> None:
        self.job = Job(call.workspace.pool)
        self.job.expect(len(files), "files")
        self.indexed, self.ended = threading.Event(), threading.Event()
        self.fault: BaseException | None = None  # of the index, not of a file
        self._call, self._shared, self._scans_until = aside(call), shared, scans_until
        self._tasks: deque[list[Listed] | Listed] = deque()
        self._read: deque[tuple[Listed, int, Document | None]] = deque()
        self._known = shared.store.view().records
        threading.Thread(target=self._run, args=(files, listed), daemon=True).start()

    def _run(self, files: Sequence[Listed], listed: Sequence[Listed]) -> None:
        try:
            time.sleep(min(max([0, *(file.settled - time.time() for file in files)]), 2))
            self._tasks.extend(_tasks(files))
            threads = [threading.Thread(target=self._work, daemon=True) for _ in range(CORES + 1)]
            for thread in threads:
                thread.start()
            for thread in threads:
                while thread.is_alive():
                    thread.join(0.5)
                    if thread.is_alive():
                        self._write()
            self._write()
            self.indexed.set()
            self._sweep(listed)
        except BaseException as error:
            self.fault = error
        finally:
            self.indexed.set()
            self.ended.set()

    def _work(self) -> None:
        with suppress(IndexError):
            while not self.fault:
                task = self._tasks.popleft()
                try:
                    if self._is_full():
                        self._refuse(task if isinstance(task, list) else [task])
                    elif isinstance(task, list):
                        self._batch(task)
                    else:
                        self._alone(task)
                except BaseException as error:
                    self.fault = error

    def _batch(self, files: list[Listed]) -> None:
        store, table = self._shared.store, files[0].kind == "table"
        try:
            left = self.job.run(
                filings.file_batch,
                store,
                files,
                stall=BATCH_STALL,
                kit="table" if table else "document",
            )
        except WorkerLost:  # one of them is to blame, and must cost no other
            if len(files) > FEW:
                self._tasks.extend(files[at::FEW] for at in range(FEW))
                return
            left = files
        self._tasks.extend(left)
        self._filed([*set(files) - set(left)])

    def _alone(self, file: Listed) -> None:
        call = aside(self._call)
        try:
            source = call.open(file.name)
            content = filings.content_of(source.digest, file.name)
            known = self._known.get(content)
            if known and known.condition != "scans":
                self._read.append((file, content, None))
            elif file.kind == "table":
                filing = call.run(filings.of_table, file, content, source)
                self.job.run(self._shared.store.write, [filing])
                self._filed([file])
            else:
                document = read_document(call, source, scans_until=self._scans_until)
                read_index(call, source, document)
                changed = not known or document.ocr == "done"
                self._read.append((file, content, document if changed else None))
        except ReaderError as error:
            wait = 0 if isinstance(error, Pending | Disturbed) else RETRY_SECONDS
            self._shared.failures[file.key] = type(error)(str(error)), time.monotonic() + wait
            self.job.done += 1

    def _write(self) -> None:
        read = [self._read.popleft() for _ in range(len(self._read))]
        view = self._shared.store.view() if read else None
        if new := [own for own in read if own[2] or (view and own[0].key not in view.files)]:
            self.job.run(filings.file_documents, self._shared.store, new)
        self._filed([file for file, _, _ in read])

    def _filed(self, files: Sequence[Listed]) -> None:
        self.job.done += len(files)
        for file in files:
            self._shared.failures.pop(file.key, None)
        if files:
            self._call.workspace.quota.index_grew(self._shared.store.folder)

    def _is_full(self) -> bool:
        return size_of(self._shared.store.folder) > QUOTA_SHARE * self._call.workspace.quota.limit

    def _refuse(self, files: Sequence[Listed]) -> None:
        for file in files:
            says = f"{file.name} is not indexed: the index fills half the quota. Raise --quota-mb."
            self._shared.failures[file.key] = ReaderError(says), time.monotonic() + RETRY_SECONDS

    def _sweep(self, listed: Sequence[Listed]) -> None:
        """Only inside the caller's roots, and not in one that may just be unmounted."""
        shared, roots = self._shared, self._call.access.caller.roots
        if time.monotonic() < shared.swept.get(roots.folders, 0):
            return
        shared.swept[roots.folders] = time.monotonic() + SWEEP_SECONDS
        there = tuple(os.path.join(root, "") for root in roots.folders if not roots.fault_of(root))  # noqa: PTH118
        view, gone = shared.store.view(), []
        for key in view.files.keys() - {file.key for file in listed}:
            path = os.fsdecode(view.stored(term("file", key), "path") or b"")
            with suppress(OSError):
                if not path.startswith(there) or key_of(path, Path(path).stat()) == key:
                    continue
            gone.append(key)
        if gone:
            self.job.run(shared.store.drop, gone)
            for key in gone:
                shared.failures.pop(key, None)


def _tasks(files: Sequence[Listed]) -> list[list[Listed] | Listed]:
    """Batches go first, since they make most files searchable soonest."""
    many = sum(file.kind == "document" for file in files) > FEW
    light = [
        file for file in files if many and file.kind == "document" and file.size <= LIGHT_BYTES
    ]
    tables = [file for file in files if file.kind == "table"]
    tasks: list[list[Listed] | Listed] = []
    for group in (light, tables):
        room = min(BATCH_FILES, max(len(group) // (2 * CORES), FEW))
        batch: list[Listed] = []
        filled = 0
        for file in group:
            if not batch or len(batch) >= room or filled + file.size > BATCH_BYTES:
                tasks.append(batch := [])
                filled = 0
            batch.append(file)
            filled += file.size
    return [*tasks, *sorted({*files} - {*light, *tables}, key=lambda file: (file.size, file.name))]
