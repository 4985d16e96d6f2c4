"""One piece of slow work, spread over worker processes, and how far it is."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from reader.errors import Disturbed, WorkerLost
from reader.workspace.threads import map_in_threads
from reader.workspace.workers import CORES, STALL_SECONDS, Kit, Pool, Worker

__all__ = ["CORES", "Job"]

T = TypeVar("T")

LONGEST_PAUSE_SECONDS = 5  # of a job that reads ahead: another process may wait for its entry
LEAST_CORE_SHARE = 0.25  # with less, a task that a call waits for starts again at usual priority


class Job:
    """Runs tasks in workers, and counts their steps.

    Tasks are module-level functions; their arguments and results are pickled.

    A task calls `reader.workspace.worker.advance()` after each step, which moves the progress
    on and shows that it is alive. A ReaderError that it raises reaches the caller as it is.

    A job with `ahead_until` reads ahead: it runs at the lowest priority, and is given up at that
    time on the monotonic clock. A call that comes to wait for the job sets it to None.
    """

    def __init__(self, pool: Pool, ahead_until: float | None = None) -> None:
        self._pool = pool
        self.ahead_until = ahead_until
        self.started = time.monotonic()
        self.done = 0
        self.total = 0
        self.unit = ""
        self._counting = threading.Lock()

    def expect(self, total: int, unit: str) -> None:
        """Start a stage of `total` steps, named like "pages read"."""
        self.done, self.total, self.unit = 0, total, unit

    def progress(self) -> str:
        if not self.total:
            return f"{time.monotonic() - self.started:.0f} s so far"
        return f"{min(self.done, self.total):,} of {self.total:,} {self.unit}"

    def run(
        self,
        function: Callable[..., T],
        *arguments: Any,
        stall: float = STALL_SECONDS,
        kit: Kit = "document",
    ) -> T:
        """The result of one task, run in a worker.

        Raises WorkerLost on a crash, on too much memory, or after `stall` seconds without a step.
        """
        perform: Callable[..., T] = partial(
            self._pool.run, function, arguments, kit, stall, self._advance
        )
        self._give_way()
        if (until := self.ahead_until) is not None and time.monotonic() < until:
            with suppress(WorkerLost):
                return perform(self._reason_to_stop_ahead, ahead=True)
        if self.ahead_until is not None:
            # Not WorkerLost: what a busy machine has starved must not be stored as a lost page.
            raise Disturbed("could not be read ahead. Call again.")
        return perform()

    def map(
        self,
        function: Callable[..., T],
        tasks: Sequence[Sequence[Any]],
        *,
        stall: float = STALL_SECONDS,
    ) -> list[T | WorkerLost]:
        """The result of `run` for each list of arguments, with one task a core at a time.

        A task whose worker is lost gives that error, and costs no other.
        """

        def attempt(arguments: Sequence[Any]) -> T | WorkerLost:
            try:
                return self.run(function, *arguments, stall=stall)
            except WorkerLost as lost:
                return lost

        return map_in_threads(attempt, tasks, CORES)

    def _give_way(self) -> None:
        """Pause while a call is under way, unless that call comes to wait for this job."""
        until = time.monotonic() + LONGEST_PAUSE_SECONDS
        self._pool.foreground.give_way(lambda: self.ahead_until is None or time.monotonic() > until)

    def _reason_to_stop_ahead(self, worker: Worker) -> str | None:
        """Why a task that began at the lowest priority must end, if it must."""
        if (until := self.ahead_until) is None:
            return "was starved" if worker.core_share() < LEAST_CORE_SHARE else None
        return "ran out of time" if time.monotonic() > until else None

    def _advance(self, steps: int) -> None:
        with self._counting:
            self.done += steps
