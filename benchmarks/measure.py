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
from statistics import median
from typing import Any, TypeVar

import psutil

from fixtures.session import COMMAND, Answer, Session, over_stdio

T = TypeVar("T")

BARE = (sys.executable, Path(__file__).with_name("bare.py"))


@dataclass(frozen=True)
class Launched:
    session: Session
    started: float
    listed: float  # seconds from launch to the reply to tools/list

    def elapsed(self) -> float:
        return time.perf_counter() - self.started


@contextmanager
def launch(*command: object, env: Mapping[str, str] | None = None) -> Iterator[Launched]:
    time.sleep(0.3)  # for the processes of the run before to end
    with tempfile.TemporaryFile("w") as log:
        started = time.perf_counter()
        with over_stdio(command=command, env=env, log=log) as session:
            session.ask("list_tools")
            yield Launched(session, started, time.perf_counter() - started)


@contextmanager
def ours(root: Path, state: str | None = None) -> Iterator[Launched]:
    """With nothing cached, unless `state` is given."""
    with scratch() as fresh, launch(*COMMAND, "serve", root, "--state-dir", state or fresh) as run:
        yield run


def scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(ignore_cleanup_errors=True)


def answered(session: Session, tool: str, /, **arguments: Any) -> Answer:
    """An error is never timed as if it were an answer."""
    while (answer := session.call(tool, **arguments)).meta.get("pending"):
        pass
    if answer.is_error:
        raise RuntimeError(f"{tool} failed: {answer.text[:300]}")
    return answer


def timed(work: Callable[..., T], *arguments: Any, **named: Any) -> tuple[float, T]:
    started = time.perf_counter()
    result = work(*arguments, **named)
    return time.perf_counter() - started, result


def median_call(session: Session, tool: str, calls: Iterable[Mapping[str, Any]]) -> float:
    return median(timed(answered, session, tool, **arguments)[0] for arguments in calls)


def in_turns(runs: int, *works: Callable[[], float]) -> list[float]:
    """The median of each. They take turns, so that a busy moment costs all alike."""
    rounds = [[work() for work in works] for _ in range(runs)]
    return [median(column) for column in zip(*rounds, strict=True)]


@dataclass
class Peak:
    megabytes: float = 0


@contextmanager
def peak_memory() -> Iterator[Peak]:
    """The resident sizes of all child processes, added up every 20 ms. It slows them a little."""
    peak, ended = Peak(), threading.Event()

    def watch() -> None:
        while not ended.wait(0.02):
            with suppress(psutil.Error):
                family = psutil.Process().children(recursive=True)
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


def spell(value: float, unit: str) -> str:
    if unit != "s":
        return f"{value:,.0f} {unit}".strip()
    return f"{value:.2f} s" if value >= 0.3 else f"{value * 1000:.1f} ms"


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
        measured = f"{spell(value, unit)}, {value / other:.2f}×"
        beside = f"{name}, {spell(other, unit)}"
        self.note(work, measured, beside, f"{times:g}×", value <= times * other)

    def under(self, work: str, value: float, limit: float, unit: str = "s") -> None:
        self.note(work, spell(value, unit), "", f"under {spell(limit, unit)}", value < limit)

    def note(self, work: str, measured: str, beside: str, target: str, met: bool) -> None:
        self.missed += not met
        row([work, measured, beside, target, "yes" if met else "**no**"])
