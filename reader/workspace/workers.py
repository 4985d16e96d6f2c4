"""Worker processes, so that a parser that crashes, hangs or eats memory costs one task only."""

import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any, Literal

from reader.errors import Disturbed, ReaderError, WorkerLost
from reader.phrases import clip
from reader.workspace.foreground import Foreground

log = logging.getLogger("reader")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
MOST_WORKERS = max(8, 2 * CORES)  # more than the cores, so a small file never waits for a big one
MEMORY_LIMIT = 4 * 2**30
# Allocators seldom give memory back, so a worker that grew is replaced.
KEPT_UP_TO = {"table": 120 * 2**20, "document": 120 * 2**20, "query": 400 * 2**20}
STALL_SECONDS = 300  # without a step; a task may ask for less
IDLE_SECONDS = 60
IDLE_AHEAD_SECONDS = 2  # the same for a worker that reads ahead
LONG_QUERY_SECONDS = 1  # after which a query yields the cores to all shorter work
FIRST_QUERY_SECONDS = 3  # the same, where the time includes loading the libraries
LOWEST_PRIORITY = 19
PATROL_SECONDS = 0.2  # between two looks at all workers
FAMILY_SECONDS = 2  # between searches for a worker's children, which read every process's entry
WEIGHED_WITHIN_SECONDS = 1  # after its task, an idle worker's memory is measured; it then stays
LONGEST_CAUSE = 160  # characters of a failed task's last line
_OUTSIDE_SIGNALS = (-2, -9, -15)  # SIGINT, SIGKILL and SIGTERM, as return codes

Kit = Literal["table", "document", "query"]
"""Which libraries a task needs. The task goes to a worker that has them loaded, if one is idle."""

StopCheck = Callable[["Worker"], str | None]
"""A function that each patrol asks while a task runs: it gives the reason to end it, if any."""
CRASHED = "crashed"

_START = (
    f"import sys; sys.path.append({str(Path(__file__).parents[2])!r}); "
    "from reader.workspace.worker import main; main()"
)


class Worker:
    """The server's handle on one worker process, whose inside is in `worker.py`."""

    def __init__(self, kit: Kit, modules: Sequence[str] = (), ahead: bool = False) -> None:
        # -P: the current folder may be a root, and nothing in a root is ever imported.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *modules],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self.kit = kit  # of its latest task
        self.heard = time.monotonic()  # its latest sign of life, or the end of its task
        self.stall: float | None = None  # the seconds that it may stay silent; None while idle
        self.stop_check: StopCheck | None = None
        self.worked = self.demoted = False
        self.patience = FIRST_QUERY_SECONDS  # before its query is demoted
        self.fate = CRASHED  # how its end is worded, unless `kill` gives another reason
        self._started = time.monotonic()
        self._known_family: list[Any] = []
        self._next_search = 0.0
        self.ahead = ahead  # it reads ahead and nothing else, since its priority cannot rise again
        if ahead:
            self._demote()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def perform(self, task: bytes, advance: Callable[[int], None]) -> Any:
        """Send a pickled task and wait for its result, passing its progress to `advance`."""
        assert self._process.stdin and self._process.stdout
        self.worked = True
        done = 0
        try:
            pickle.dump(task, self._process.stdin)
            self._process.stdin.flush()
            kind, value = pickle.load(self._process.stdout)
            while kind == "advance":
                self.heard = time.monotonic()
                done += value
                advance(value)
                kind, value = pickle.load(self._process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.stop()
            raise WorkerLost(
                f"could not be read: its parser {self.fate}. The file may be damaged; save it "
                "again from the program that made it, or split it.",
                done,
                self.fate,
            ) from None
        if kind == "raise":
            raise value
        if kind == "broke":
            log.debug("A task failed in a worker:\n%s", value)
            cause = clip(value.strip().splitlines()[-1], LONGEST_CAUSE)
            raise WorkerLost(
                f"could not be read ({cause}). The file may be damaged; save it again from the "
                "program that made it.",
                done,
                f"failed ({cause})",
            )
        return value

    def memory(self) -> float:
        return self._sum_over_family(lambda process: process.memory_info().rss)

    def core_share(self) -> float:
        """The share of one core that the worker has had since it started."""
        seconds = self._sum_over_family(
            lambda process: sum(process.cpu_times()[:2])
        )  # user, system
        return seconds / max(time.monotonic() - self._started, PATROL_SECONDS)

    def enforce_limits(self) -> None:
        """Kill a task that hangs, swells or must stop, and demote a long query."""
        stall = self.stall
        if stall is not None and time.monotonic() - self.heard > stall:
            self.kill(f"made no progress in {stall:.0f} s")
        elif self.memory() > MEMORY_LIMIT:
            self.kill(f"needed more than the limit of {MEMORY_LIMIT >> 30} GB of memory")
        elif (stop_check := self.stop_check) and (fate := stop_check(self)):
            self.kill(fate)
        elif stop_check and not self.demoted and time.monotonic() - self.heard > self.patience:
            self._demote()

    @property
    def ended_from_outside(self) -> bool:
        """Whether a signal that no fault raises ended the worker. Windows cannot tell."""
        return self.fate == CRASHED and self._process.returncode in _OUTSIDE_SIGNALS

    def stop(self) -> None:
        self._process.kill()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()
        self._process.wait()

    def kill(self, fate: str) -> None:
        import psutil

        self.fate = fate
        with suppress(psutil.Error):
            for process in self._family():
                process.kill()

    def _demote(self) -> None:
        """Lower the priority, for good: only root may raise it. On Linux each thread has one."""
        import psutil

        self.demoted = True
        with suppress(psutil.Error, OSError):
            process = psutil.Process(self._process.pid)
            if sys.platform == "linux":
                for thread in process.threads():
                    os.setpriority(os.PRIO_PROCESS, thread.id, LOWEST_PRIORITY)
            else:
                process.nice(getattr(psutil, "IDLE_PRIORITY_CLASS", LOWEST_PRIORITY))

    def _sum_over_family(self, measure: Callable[[Any], float]) -> float:
        import psutil

        if time.monotonic() >= self._next_search:
            self._next_search = time.monotonic() + FAMILY_SECONDS
            with suppress(psutil.Error):
                self._known_family = self._family()
        total = 0.0
        for process in self._known_family:
            with suppress(psutil.Error):  # it has ended since the search
                total += measure(process)
        return total

    def _family(self) -> list[Any]:
        """The process and its children: Tesseract, or on Windows the Python behind a launcher."""
        import psutil

        process = psutil.Process(self._process.pid)
        return [process, *process.children(recursive=True)]


class Pool:
    def __init__(self) -> None:
        self.foreground = Foreground()
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._seats = threading.Semaphore(MOST_WORKERS)
        self._lock = threading.Lock()
        self._watching = self._closed = False

    def start(self, kit: Kit, modules: Sequence[str]) -> None:
        """Start a worker ahead of need, which imports these modules meanwhile."""
        with self._lock:
            self._idle.append(Worker(kit, modules))
            self._watch()

    def run(
        self,
        function: Callable[..., Any],
        arguments: Sequence[Any],
        kit: Kit,
        stall: float,
        advance: Callable[[int], None],
        stop_check: StopCheck | None = None,
        ahead: bool = False,
    ) -> Any:
        """The result of a task, which is tried twice: only a crash that repeats is its fault.

        A query takes no seat here, since `HeavyWork` has given it one, and may stay silent.
        """
        task = pickle.dumps((function, arguments), pickle.HIGHEST_PROTOCOL)
        is_query = kit == "query"
        with nullcontext() if is_query else self._seats:
            again = False
            while True:
                worker = self._take(kit, stall if is_query else min(stall, STALL_SECONDS), ahead)
                worker.stop_check = stop_check
                try:
                    return worker.perform(task, advance)
                except WorkerLost as lost:
                    if self._closed or (again and worker.ended_from_outside):
                        raise Disturbed(
                            "could not be read: its worker crashed or was stopped from outside. "
                            "Call again; if this repeats, the machine may be short of memory."
                        ) from None
                    if again or lost.fate != CRASHED:
                        raise
                    again = True
                except KeyboardInterrupt:
                    worker.stop()
                    raise
                finally:
                    self._release(worker)

    def _release(self, worker: Worker) -> None:
        with self._lock:
            worker.stall, worker.stop_check, worker.heard = None, None, time.monotonic()
            worker.patience = LONG_QUERY_SECONDS if worker.kit == "query" else FIRST_QUERY_SECONDS
            self._busy.remove(worker)
            self._idle.append(worker)
        if worker.demoted and not worker.ahead:
            self._retire(worker)

    def close(self) -> None:
        """End every worker. A task under way is lost, and no other starts."""
        with self._lock:
            self._closed = True
            idle, busy, self._idle = self._idle, list(self._busy), []
        for worker in busy:
            worker.kill("was stopped")
        for worker in idle:
            worker.stop()

    def _take(self, kit: Kit, stall: float, ahead: bool) -> Worker:
        """An idle worker, best one with these libraries loaded, or else a new one."""
        with self._lock:
            if self._closed:
                raise ReaderError("was not read, since the reader is closed.")
            ready = [worker for worker in self._idle if worker.ahead == ahead and worker.alive]
            if ready:
                worker = max(ready, key=lambda worker: (kit == worker.kit, worker.heard))
                self._idle.remove(worker)
            else:
                worker = Worker(kit, ahead=ahead)
            worker.kit = kit
            worker.heard, worker.stall = time.monotonic(), stall
            self._busy.add(worker)
            self._watch()
            return worker

    def _watch(self) -> None:
        if not self._watching:
            self._watching = True
            threading.Thread(target=self._patrol, daemon=True).start()

    def _patrol(self) -> None:
        """Enforce limits and retire idle workers, for as long as there is any worker."""
        while True:
            time.sleep(PATROL_SECONDS)
            with self._lock:
                busy, idle = list(self._busy), list(self._idle)
                if not busy and not idle:
                    self._watching = False
                    return
            for worker in busy:
                worker.enforce_limits()
            needed = {worker.kit for worker in busy if not worker.ahead}
            for worker in idle:
                if not _is_worth_keeping(worker, needed):
                    self._retire(worker)

    def _retire(self, worker: Worker) -> None:
        with self._lock:
            if worker not in self._idle:
                return
            self._idle.remove(worker)
        worker.stop()


def _is_worth_keeping(idle: Worker, needed: set[Kit]) -> bool:
    """Whether an idle worker should wait for another task. `needed` are the kits now at work."""
    rested = time.monotonic() - idle.heard
    if rested > (IDLE_AHEAD_SECONDS if idle.ahead else IDLE_SECONDS) or not idle.alive:
        return False
    if rested <= PATROL_SECONDS:  # the next task of its job may be about to come
        return True
    if needed and idle.kit not in (*needed, "query"):
        return False  # it holds other libraries, and gives its memory to the read under way
    just_worked = idle.worked and rested < WEIGHED_WITHIN_SECONDS
    return not (just_worked and idle.memory() > KEPT_UP_TO[idle.kit])
