"""One piece of work on each of several files, some at a time."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from reader.call import Call
from reader.errors import Pending, ReaderError
from reader.workspace.jobs import CORES, Job

T = TypeVar("T")


def aside(call: Call) -> Call:
    """With the same rights, no deadline, and files that do not become sources of the result."""
    return replace(call, deadline=None, watcher=None, sources={})


def wait(call: Call, done: threading.Event, job: Job, until: float) -> bool:
    """The library and the CLI wait past `until`, for as long as it takes."""
    until = float("inf") if call.deadline is None else min(until, call.deadline)
    while not done.wait(max(min(until - time.monotonic(), 0.1), 0)):
        if time.monotonic() >= until:
            return False
        if call.watcher:
            call.watcher("The folder", job)
    return True


def gather(
    call: Call, names: Sequence[str], work: Callable[[Call, str], T], patience: float
) -> dict[str, T | ReaderError]:
    """A file that is not done in time gives Pending. Its first read goes on."""
    job, done = Job(call.workspace.pool), threading.Event()
    job.expect(len(names), "files")
    outcomes: dict[str, T | ReaderError] = {}
    faults: list[BaseException] = []
    waiting = iter(names)

    def perform() -> None:
        for name in waiting:
            try:
                outcomes[name] = work(aside(call), name)
            except ReaderError as error:
                outcomes[name] = error
            except BaseException as error:
                faults.append(error)
            job.done = len(outcomes)
            if faults or len(outcomes) == len(names):
                done.set()
                return

    for _ in range(min(len(names), CORES + 1)):
        threading.Thread(target=perform, daemon=True).start()
    if names:
        wait(call, done, job, time.monotonic() + patience)
    if faults:
        raise faults[0]
    return {name: outcomes.get(name, Pending(name)) for name in names}
