"""All that an operation may ask for. It reaches files, the cache and workers through this alone."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol, TypeVar

from reader.errors import ReaderError
from reader.paging.results import Result, Rows
from reader.workspace.jobs import Job
from reader.workspace.roots import File
from reader.workspace.source import Source

T = TypeVar("T")


class Call(Protocol):
    def open(self, file: str) -> Source:
        """The file behind a path or a reference, after the check of the caller's rights.

        Refuses a missing, empty, unreadable or oversized file. If the reference's file has
        moved, the reply says so by itself.
        """

    def files(self, file: str | None) -> list[File] | None:
        """The files in a folder, behind a glob or (None) in all roots, sorted by name.

        Gives None when `file` names one file, a reference or a result. Opens nothing.
        """

    def recall(self, file: str) -> Result | None:
        """The result behind a result id or a spill path; None if `file` is neither."""

    def cached(
        self,
        source: Source,
        key: str,
        build: Callable[[Path, Job], None],
        load: Callable[[Path], T],
        *,
        patience: float | None = None,
    ) -> T:
        """`load(folder)`, where `build(folder, job)` filled the folder once for this content.

        `key` names the entry: put in it a format number and all that changes the outcome. Files
        with the same content share entries, so nothing stored may hold the file's name. `build`
        runs on a background thread and hands its parsing to workers through `job`; the folder is
        moved once built. The loaded value is kept in memory and shared between threads.

        Raises Pending once the call's time, or `patience` seconds, is up; the work goes on.
        For the CLI and the library there is no such limit, and `patience` is ignored.
        """

    def gather(
        self, files: Sequence[File], read: "Callable[[Call, Source], T]", *, patience: float
    ) -> list[T | ReaderError]:
        """`read` on each file, several at once. One not done in time gives Pending, and goes on."""

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """One uncached task in a worker process, like `Job.run`."""

    def cost(self, text: str) -> int:
        """The tokens that reading this text takes."""

    def cost_of_rows(self, rows: Rows) -> int:
        """The tokens that reading these rows takes, estimated from an even sample."""
