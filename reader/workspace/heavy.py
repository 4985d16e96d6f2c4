"""Queries that may be heavy: identical calls share one run, which has limits and a fair share.

A step of a query needs a seat to run for long. Each caller has a few, and so has the server as a
whole. A step that finds no seat runs on trial for some seconds, so a light one never waits.
"""

import math
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from reader.errors import Disturbed, ReaderError, WorkerLost
from reader.workspace.jobs import Job
from reader.workspace.threads import Flight, SingleFlight
from reader.workspace.workers import MOST_WORKERS, Pool, Worker

DEFAULT_QUERY_SECONDS = 120
ABANDONED_SECONDS = 60  # a run that nobody has asked after for this long is ended
SEATS = 2  # for each caller: this many long steps at once, and as many on trial
TRIAL_SECONDS = 5
RETRY_SECONDS = 0.05  # between two tries for a seat
TRIAL_WAIT_SECONDS = 0.01  # for a place on trial, before a seat is tried again

_OUTLASTED = "outlasted its trial"
_ABANDONED = "was ended, since nobody asked after it"


@dataclass(eq=False)
class QueryRun(Flight):
    """One run of a query. Its outcome is kept until a call collects it, or nobody asks any more."""

    asked: float = math.inf  # when somebody last waited for it
    heavy: bool = False  # it has needed a worker
    worked: float = 0  # seconds in workers
    reading: tuple[str, Job] | None = None  # the first read that it is waiting for
    collected: bool = False

    @property
    def expired(self) -> bool:
        return self.collected or time.monotonic() - self.asked > ABANDONED_SECONDS

    @property
    def abandoned(self) -> bool:
        return self.expired and not self.outcome.done()

    def watch(self, name: str, job: Job) -> None:
        """Note the first read that the run waits for. This is the watcher of the run's call."""
        self.reading = name, job
        self.stop_if_abandoned()

    def stop_if_abandoned(self) -> None:
        if self.abandoned:
            raise Disturbed(f"The query {_ABANDONED}. Call again.")


@dataclass(frozen=True)
class _CallerShare:
    seats: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(SEATS))
    trials: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(SEATS))


@dataclass
class _Seat:
    """One step's claim on a seat of its caller's and a seat of the server's: both or neither."""

    of_caller: threading.Semaphore
    of_server: threading.Semaphore
    taken: bool = False

    def take(self) -> bool:
        """Whether the step has its seat, now or from before. It never waits."""
        if not self.taken and self.of_caller.acquire(blocking=False):
            self.taken = self.of_server.acquire(blocking=False)
            if not self.taken:
                self.of_caller.release()
        return self.taken

    def leave(self) -> None:
        if self.taken:
            self.of_caller.release()
            self.of_server.release()


class HeavyWork:
    def __init__(self, pool: Pool, seconds: float) -> None:
        self.runs: SingleFlight[QueryRun] = SingleFlight()
        self._pool = pool
        self._seconds = seconds
        self._lock = threading.Lock()
        self._server_seats = threading.Semaphore(MOST_WORKERS)
        self._shares: dict[str, _CallerShare] = defaultdict(_CallerShare)

    def collect(self, run: QueryRun) -> Any:
        """The outcome of a finished run. The next identical call starts a new one."""
        run.collected = True
        self.runs.drop_expired()
        return run.outcome.result()

    def step(
        self, caller: str, run: QueryRun, task: Callable[..., Any], arguments: Sequence[Any]
    ) -> Any:
        """Run one task of a query in a worker: on a seat, or else once on trial."""
        run.reading, run.heavy = None, True
        with self._lock:
            share = self._shares[caller]
        seat = _Seat(share.seats, self._server_seats)
        had_trial = False
        try:
            while not seat.take():
                run.stop_if_abandoned()
                if had_trial:
                    time.sleep(RETRY_SECONDS)
                elif share.trials.acquire(timeout=TRIAL_WAIT_SECONDS):
                    try:
                        return self._run_within_limits(run, task, arguments, seat)
                    except WorkerLost:
                        had_trial = True
                    finally:
                        share.trials.release()
            return self._run_within_limits(run, task, arguments, seat)
        finally:
            seat.leave()

    def _run_within_limits(
        self, run: QueryRun, task: Callable[..., Any], arguments: Sequence[Any], seat: _Seat
    ) -> Any:
        """The task's result. WorkerLost is raised only for a trial that was too short."""
        started = time.monotonic()

        def reason_to_stop(_: Worker) -> str | None:
            spent = time.monotonic() - started
            if run.worked + spent > self._seconds:
                return f"was stopped at the time limit of {self._seconds:g} s"
            if run.abandoned:
                return _ABANDONED
            return _OUTLASTED if spent > TRIAL_SECONDS and not seat.take() else None

        try:
            return self._pool.run(
                task, arguments, "query", math.inf, lambda _: None, reason_to_stop
            )
        except WorkerLost as lost:
            if lost.fate == _OUTLASTED:
                raise
            raise ReaderError(
                f"The query {lost.fate}. Make it smaller: filter first, or ask for fewer columns, "
                "groups or joined rows."
            ) from None
        finally:
            run.worked += time.monotonic() - started
