"""Launching a server, timing it, weighing it, and printing a figure beside its target."""

import os
import platform
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles
from typing import Any, TypeVar

import psutil

from fixtures.session import COMMAND, Answer, Session, over_stdio

T = TypeVar("T")

BARE = (sys.executable, Path(__file__).with_name("bare.py"))
PAUSE_SECONDS = 0.3  # before a launch, for the processes of the run before to end
WEIGHING_SECONDS = 0.02  # between two looks at the memory
SHOWN_IN_SECONDS = 0.3  # a shorter time is shown in milliseconds


@dataclass(frozen=True)
class Launched:
    session: Session
    started: float
    listed: float  # seconds from launch to the reply to tools/list

    def elapsed(self) -> float:
        return time.perf_counter() - self.started


@contextmanager
def launch(*command: object, env: Mapping[str, str] | None = None) -> Iterator[Launched]:
    time.sleep(PAUSE_SECONDS)
    with tempfile.TemporaryFile("w") as log:
        started = time.perf_counter()
        with over_stdio(command=command, env=env, log=log) as session:
            session.ask("list_tools")
            yield Launched(session, started, time.perf_counter() - started)


@contextmanager
def ours(root: Path, state: Path | None = None, *, read_ahead: bool = True) -> Iterator[Launched]:
    """Our server, with nothing cached unless `state` is given.

    A first read that is timed from its call must not be read ahead, or it starts before the clock.
    """
    flags = [] if read_ahead else ["--no-read-ahead"]
    with (
        scratch() as empty,
        launch(*COMMAND, "serve", root, "--state-dir", state or empty, *flags) as run,
    ):
        yield run


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def answered(session: Session, tool: str, /, **arguments: Any) -> Answer:
    """A tool's answer. An error is raised, so that it is never timed as if it were one."""
    answer = session.wait_for(tool, **arguments)
    if answer.is_error:
        raise RuntimeError(f"{tool} failed: {answer.text[:300]}")
    return answer


def timed(work: Callable[..., T], *arguments: Any, **named: Any) -> tuple[float, T]:
    started = time.perf_counter()
    result = work(*arguments, **named)
    return time.perf_counter() - started, result


def median_call(session: Session, tool: str, calls: Iterable[Mapping[str, Any]]) -> float:
    return median(timed(answered, session, tool, **arguments)[0] for arguments in calls)


def next_pages(session: Session, part: Answer, count: int) -> Iterator[float]:
    """The median seconds of the `count` pages after a cut reply, then of the next, and so on."""
    while True:
        times = []
        for _ in range(count):
            seconds, part = timed(answered, session, "read_more", cursor=part.meta["nextCursor"])
            times.append(seconds)
        yield median(times)


def percentile_95(times: Iterable[float]) -> float:
    return quantiles(times, n=20)[-1]


def in_turns(runs: int, *works: Callable[[], float]) -> list[float]:
    """The median result of each work. They take turns, so that a busy moment costs all alike."""
    rounds = [[work() for work in works] for _ in range(runs)]
    return [median(column) for column in zip(*rounds, strict=True)]


@dataclass
class Peak:
    megabytes: float = 0


@contextmanager
def peak_memory(with_workers: bool = True) -> Iterator[Peak]:
    """The resident sizes of this process's servers, added up. Watching slows them a little."""
    peak, ended = Peak(), threading.Event()

    def watch() -> None:
        while not ended.wait(WEIGHING_SECONDS):
            with suppress(psutil.Error):
                family = psutil.Process().children(recursive=with_workers)
                size = sum(process.memory_info().rss for process in family)
                peak.megabytes = max(peak.megabytes, size / 1e6)

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield peak
    finally:
        ended.set()
        thread.join()


def machine() -> str:
    memory = psutil.virtual_memory().total / 2**30
    return (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GB, "
        f"Python {platform.python_version()}"
    )


def spell(value: float, unit: str = "s") -> str:
    if unit != "s":
        return f"{value:,.0f} {unit}".strip()
    return f"{value:.2f} s" if value >= SHOWN_IN_SECONDS else f"{value * 1000:.1f} ms"


def row(cells: Sequence[object]) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def heading(*cells: str) -> None:
    row(cells)
    print("|---" * len(cells) + "|")


class Targets:
    """Prints a Markdown table, a line as soon as it is measured."""

    def __init__(self) -> None:
        self.missed = 0
        print(f"{machine()}\n")
        heading("Work", "Measured", "Beside", "Target", "Met")

    def within(
        self, work: str, value: float, times: float, other: float, name: str, unit: str = "s"
    ) -> None:
        """Prints a figure that should be at most `times` the `other` one, which `name` names."""
        measured = f"{spell(value, unit)}, {value / other:.2f}×"
        beside = f"{name}, {spell(other, unit)}"
        self.note(work, measured, f"{times:g}×", met=value <= times * other, beside=beside)

    def under(self, work: str, value: float, limit: float, unit: str = "s") -> None:
        self.note(work, spell(value, unit), f"under {spell(limit, unit)}", met=value < limit)

    def note(self, work: str, measured: str, target: str, *, met: bool, beside: str = "") -> None:
        self.missed += not met
        row([work, measured, beside, target, "yes" if met else "**no**"])
