"""Queries that may be heavy: identical calls share one run, which has limits and a fair share."""

import math
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any

from reader.errors import Disturbed, ReaderError, WorkerLost
from reader.workspace.jobs import Job
from reader.workspace.workers import MOST_WORKERS, Pool

DEFAULT_QUERY_SECONDS = 120
ABANDONED_SECONDS = 60
SEATS = 2  # for each caller: this many long steps at once, and as many on trial
TRIAL_SECONDS = 5  # a step that finds no seat may run this long, so a light one never waits

_OUTLASTED = "outlasted its trial"
_ABANDONED = "was ended, since nobody asked after it"


@dataclass
class Run:
    outcome: Future[Any] = field(default_factory=Future)
    asked: float = math.inf  # when somebody last waited for it
    heavy: bool = False  # it has needed a worker
    worked: float = 0  # seconds in workers
    reading: tuple[str, Job] | None = None  # the first read that it is waiting for

    @property
    def abandoned(self) -> bool:
        return not self.outcome.done() and time.monotonic() - self.asked > ABANDONED_SECONDS

    def watch(self, name: str, job: Job) -> None:
        self.reading = name, job
        if self.abandoned:
            raise Disturbed(f"The query {_ABANDONED}. Call again.")


class HeavyWork:
    def __init__(self, pool: Pool, seconds: float) -> None:
        self._pool = pool
        self._seconds = seconds
        self._runs: dict[str, Run] = {}
        self._lock = threading.Lock()
        self._everyones = threading.Semaphore(MOST_WORKERS)
        self._seats: dict[str, tuple[threading.Semaphore, threading.Semaphore]] = defaultdict(
            lambda: (threading.Semaphore(SEATS), threading.Semaphore(SEATS))
        )

    def join(self, key: str, perform: Callable[[Run], Any]) -> tuple[Run, bool]:
        """The run of this key, and whether it is new. Its outcome is kept until it is collected."""
        with self._lock:
            now = time.monotonic()
            self._runs = {k: r for k, r in self._runs.items() if now - r.asked < ABANDONED_SECONDS}
            if key in self._runs:
                return self._runs[key], False
            run = self._runs[key] = Run(asked=now)

        def finish() -> None:
            try:
                run.outcome.set_result(perform(run))
            except BaseException as error:
                run.outcome.set_exception(error)

        threading.Thread(target=finish, daemon=True).start()
        return run, True

    def collect(self, key: str, run: Run) -> Any:
        with self._lock:
            if self._runs.get(key) is run:
                del self._runs[key]
        return run.outcome.result()

    def step(
        self, caller: str, run: Run, task: Callable[..., Any], arguments: Sequence[Any]
    ) -> Any:
        """One task of a run, in a worker."""
        run.reading, run.heavy = None, True
        with self._lock:
            own, trial = self._seats[caller]
        with ExitStack() as seats:
            seated = False

            def sit() -> bool:
                nonlocal seated
                if not seated and own.acquire(blocking=False):
                    if seated := self._everyones.acquire(blocking=False):
                        seats.callback(self._everyones.release)
                        seats.callback(own.release)
                    else:
                        own.release()
                return seated

            tried = False
            while not sit():
                if run.abandoned:
                    raise Disturbed(f"The query {_ABANDONED}. Call again.")
                if tried:
                    time.sleep(0.05)
                elif trial.acquire(timeout=0.01):
                    try:
                        return self._timed(run, task, arguments, sit)
                    except WorkerLost:
                        tried = True
                    finally:
                        trial.release()
            return self._timed(run, task, arguments, sit)

    def _timed(
        self, run: Run, task: Callable[..., Any], arguments: Sequence[Any], sit: Callable[[], bool]
    ) -> Any:
        """Raises WorkerLost only for a trial that was too short."""
        started = time.monotonic()

        def verdict() -> str | None:
            spent = time.monotonic() - started
            if run.worked + spent > self._seconds:
                return f"was stopped at the time limit of {self._seconds:g} s"
            if run.abandoned:
                return _ABANDONED
            return _OUTLASTED if spent > TRIAL_SECONDS and not sit() else None

        try:
            return self._pool.run(task, arguments, "query", math.inf, lambda _: None, verdict)
        except WorkerLost as lost:
            if lost.fate == _OUTLASTED:
                raise
            raise ReaderError(
                f"The query {lost.fate}. Make it smaller: filter first, or ask for fewer columns, "
                "groups or joined rows."
            ) from None
        finally:
            run.worked += time.monotonic() - started
