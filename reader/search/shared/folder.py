"""A folder, a glob or all roots, as one process follows it for one set of roots."""

import os
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from reader.call import Call
from reader.errors import Disturbed, Pending, ReaderError, WorkerLost
from reader.formats.pdf.ocr.tesseract import find_tesseract
from reader.language import languages
from reader.reading import documents, grids
from reader.search import index
from reader.search.gather import wait
from reader.search.shared.inventory import Listed, number_of
from reader.search.shared.scope import Scope
from reader.search.shared.store import Store
from reader.search.shared.upkeep import Round, Shared

FORMAT = 1
SPARE = 3.0  # the last seconds of a wait are not spent on scans
GRACE = 1.0  # seconds for work that an earlier call has already waited for

_WEIGHT = 100_000  # bytes in memory


def shared_index(call: Call) -> Shared:
    """Each way of reading files has its own, which ages out once it is no longer used."""

    def make() -> Shared:
        formats = FORMAT, index.FORMAT, documents.FORMAT, grids.FORMAT
        state = call.workspace.state
        return Shared(Store(state, state.index / f"{number_of(repr((formats, languages()))):016x}"))

    shared: Shared = call.memory.obtain(Shared, make, _WEIGHT)
    return shared


class Folder:
    def __init__(self) -> None:
        self._round: Round | None = None
        self._scope: Scope | None = None
        self._swept: Sequence[Listed] | None = None
        self._lock = threading.Lock()

    @staticmethod
    def of(call: Call, name: str | None) -> "Folder":
        """Its `Inventory` bears its weight in memory."""
        key = Folder, call.access.caller.roots.folders, name
        folder: Folder = call.memory.obtain(key, Folder, _WEIGHT)
        return folder

    def scope(
        self, call: Call, files: Sequence[Listed], patience: float, thorough: bool = False
    ) -> Scope:
        """Once the index has these files, or `patience` seconds after the work on them began.

        If `thorough`, files that have failed are tried again, and deleted ones are forgotten.
        """
        shared = shared_index(call)
        if thorough:
            shared.failures.clear()
            shared.swept.clear()
            self._swept = None
        scope = self._current(shared, files)
        for _ in range(2):  # the round under way may have begun before some of them came
            causes = [shared.failures.get(file.key, (None,))[0] for file in scope.missing]
            new = None in causes
            slow = scope.with_scans or any(isinstance(c, Pending | Disturbed) for c in causes)
            under_way = self._round
            round = self._work(call, shared, scope, patience if new else 0)
            if not round or not (new or slow or thorough):
                break
            until = max(round.job.started + patience * new, time.monotonic() + GRACE)
            done = wait(call, round.ended if thorough else round.indexed, round.job, until)
            if isinstance(round.fault, WorkerLost):
                raise Disturbed("The index was disturbed while it was written. Call again.")
            if round.fault:
                raise round.fault
            scope = self._current(shared, files)
            if round is not under_way or not done:
                break
        with suppress(OSError):
            os.utime(shared.store.folder)  # the quota drops what was used longest ago
        return scope

    def _current(self, shared: Shared, files: Sequence[Listed]) -> Scope:
        view, scope = shared.store.view(), self._scope
        if scope is None or scope.view is not view or scope.listed is not files:
            scope = self._scope = Scope(view, files)
        return scope

    def _work(self, call: Call, shared: Shared, scope: Scope, patience: float) -> Round | None:
        """The round under way or a new one, if there is anything to do."""
        with self._lock:
            if self._round and not self._round.indexed.is_set():
                return self._round
            now = time.monotonic()
            due = [f for f in scope.missing if shared.failures.get(f.key, (None, 0))[1] <= now]
            due += scope.with_scans if scope.with_scans and find_tesseract() else ()
            if not due and self._swept is scope.listed:
                return None
            # A long recognition must hold back neither its file's other pages nor other files.
            until = call.deadline and max(
                min(call.deadline, now + patience) - SPARE, now + GRACE / 3
            )
            self._round, self._swept = Round(call, shared, due, scope.listed, until), scope.listed
            return self._round


def failures_in(call: Call, scope: Scope) -> dict[str, ReaderError]:
    """Why each file that the index lacks is not there."""
    known = shared_index(call).failures
    return {file.name: known.get(file.key, (Pending(file.name),))[0] for file in scope.missing}
