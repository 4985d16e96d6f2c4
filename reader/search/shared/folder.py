"""A folder, a glob or all roots, as one process follows it for one set of roots."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress

from reader.call import Call
from reader.errors import Disturbed, Pending, ReaderError
from reader.formats.pdf.ocr import find_engine
from reader.language import languages
from reader.reading import documents, grids
from reader.search.index import positions
from reader.search.shared.inventory import ListedFile, hash_of
from reader.search.shared.scope import IndexScope
from reader.search.shared.store import IndexStore
from reader.search.shared.upkeep import IndexingRun, SharedIndex
from reader.workspace.threads import SingleFlight

FORMAT = 4  # raise it whenever the same file would give another entry
SPARE_SECONDS = 3.0  # at the end of a call's wait, which are not spent on scans
GRACE_SECONDS = 1.0  # for work that an earlier call has already waited for
LEAST_SCAN_SECONDS = GRACE_SECONDS / 3  # enough to load a recognition that has finished

_BYTES_IN_MEMORY = 100_000
_INDEXING = "indexing"  # the key of a folder's one flight


def shared_index(call: Call) -> SharedIndex:
    """The index for this release's way of reading files. Others age out once they are unused."""

    def make() -> SharedIndex:
        formats = FORMAT, positions.FORMAT, documents.FORMAT, grids.FORMAT
        name, state = f"{hash_of(repr((formats, languages()))):016x}", call.workspace.state
        return SharedIndex(IndexStore(state, state.index / name))

    index: SharedIndex = call.memory.obtain(SharedIndex, make, _BYTES_IN_MEMORY)
    return index


def failures_in(call: Call, scope: IndexScope) -> dict[str, ReaderError]:
    """Why each file that the index lacks is not there."""
    index = shared_index(call)
    failures = {file.name: index.error_of(file) or Pending(file.name) for file in scope.missing}
    return failures | {file.name: ReaderError(f"{file.name} {file.fault}") for file in scope.faulty}


class IndexedFolder:
    """Keeps one folder in the shared index, with one run of indexing at a time."""

    def __init__(self) -> None:
        self._runs: SingleFlight[IndexingRun] = SingleFlight()
        self._scope: IndexScope | None = None
        self._last_indexed: Sequence[ListedFile] | None = None  # the listing of the latest run

    @staticmethod
    def of(call: Call, name: str | None) -> "IndexedFolder":
        key = IndexedFolder, call.access.caller.roots.folders, name
        # Its `Inventory` bears the weight of its files.
        folder: IndexedFolder = call.memory.obtain(key, IndexedFolder, _BYTES_IN_MEMORY)
        return folder

    def scope(
        self, call: Call, files: Sequence[ListedFile], patience: float, thorough: bool = False
    ) -> IndexScope:
        """The files' scope, once they are indexed or `patience` seconds after that work began.

        If `thorough`, files that have failed are tried again, and deleted ones are forgotten.
        """
        index = shared_index(call)
        if thorough:
            index.failures.clear()
            index.next_sweeps.clear()
            self._last_indexed = None
        until = time.monotonic() + patience
        joined_earlier_run = self._index_and_wait(call, index, files, patience, thorough)
        if joined_earlier_run:  # which may have begun before some of the files came
            self._index_and_wait(call, index, files, patience, thorough)
        missing = self._current_scope(index, files).missing  # members show once their holder is in
        if any(file.is_member and not index.error_of(file) for file in missing):
            self._index_and_wait(call, index, files, max(until - time.monotonic(), 0), thorough)
        with suppress(OSError):
            os.utime(index.store.folder)  # the quota drops what was used longest ago
        return self._current_scope(index, files)

    def _index_and_wait(
        self,
        call: Call,
        index: SharedIndex,
        files: Sequence[ListedFile],
        patience: float,
        thorough: bool,
    ) -> bool:
        """Joins or starts a run, and waits if that may help. True if a joined run has ended."""
        scope = self._current_scope(index, files)
        errors = [index.error_of(file) for file in scope.missing]
        has_new_files = None in errors
        is_unfinished = any(isinstance(error, Pending | Disturbed) for error in errors)
        if not has_new_files:
            patience = 0
        earlier_run = self._runs.find(_INDEXING)
        run = earlier_run or self._start_run(call, index, scope, patience)
        if run is None or not (has_new_files or is_unfinished or scope.with_scans or thorough):
            return False
        until = max(run.job.started + patience, time.monotonic() + GRACE_SECONDS)
        return run.wait(call, until, for_sweep=thorough) and run is earlier_run

    def _current_scope(self, index: SharedIndex, files: Sequence[ListedFile]) -> IndexScope:
        view, scope = index.store.view(), self._scope
        if scope is None or scope.view is not view or scope.listed is not files:
            scope = self._scope = IndexScope(view, files)
        return scope

    def _start_run(
        self, call: Call, index: SharedIndex, scope: IndexScope, patience: float
    ) -> IndexingRun | None:
        """A new run, if files are due or the listing has changed, which calls for a sweep."""
        due = list(filter(index.may_try, scope.missing))
        if scope.with_scans and find_engine():
            due += scope.with_scans
        if not due and self._last_indexed is scope.listed:
            return None
        self._last_indexed = scope.listed
        run = IndexingRun(call, index, due, scope.with_members, _scans_until(call, patience))
        return self._runs.join(_INDEXING, run, IndexingRun.perform)


def _scans_until(call: Call, patience: float) -> float | None:
    """How long a run waits for OCR, which must hold back neither other pages nor other files."""
    if call.deadline is None:
        return None
    now = time.monotonic()
    return max(min(call.deadline, now + patience) - SPARE_SECONDS, now + LEAST_SCAN_SECONDS)
