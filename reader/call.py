"""All that an operation may ask for. It reaches files, the cache and workers through this alone."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from reader.errors import Disturbed, Pending, ReaderError
from reader.formats import format_of
from reader.paging.results import Result, Rows
from reader.paging.tokens import Tokenizer
from reader.workspace.access import Access
from reader.workspace.cache import Reading
from reader.workspace.heavy import Run
from reader.workspace.jobs import Job
from reader.workspace.memory import Memory
from reader.workspace.roots import File
from reader.workspace.source import Source
from reader.workspace.versions import signature_of
from reader.workspace.workspace import Workspace

T = TypeVar("T")

Watcher = Callable[[str, Job], None]
"""Told ten times a second what a call is waiting for. It may raise to give the call up."""

_RUNNING = "The query is still running. Make the same call again within a minute, or it ends."
SAMPLED_ROWS = 20  # at each of five places


@dataclass(frozen=True)
class Earlier:
    """The result behind a result id or a spill path."""

    name: str
    result: Result


@dataclass(frozen=True)
class Several:
    """The files in a folder, behind a glob or (no name) in all roots."""

    name: str
    files: Sequence[File]


Target = Source | Earlier | Several


@dataclass
class Call:
    access: Access
    workspace: Workspace
    tokenizer: Tokenizer
    find_result: "Callable[[Call, str], Result | None]"
    deadline: float | None = None  # on the monotonic clock; None waits as long as it takes
    watcher: Watcher | None = None
    pinned: Mapping[str, str] = field(default_factory=dict)  # the sources of an earlier run
    sources: dict[str, Source] = field(default_factory=dict)  # by `file`, as it was asked for
    mark: str | None = None  # of the earlier run's result, when this call runs a query again
    shared_run: Run | None = None  # the one that this call performs
    depth: int = 0  # how many earlier results this call stands on

    @property
    def memory(self) -> Memory[Any]:
        """For what is cheap enough to work out again. Weights are bytes; keys name the content."""
        return self.workspace.memory

    def resolve(self, file: str | None) -> Target:
        """What a `file` argument names. An operation asks once, and passes the answer down."""
        if file is not None and (result := self.find_result(self, file)) is not None:
            return Earlier(file, result)
        files = self.access.files(file)
        return self.open(file or "") if files is None else Several(file or "", files)

    def open(self, file: str) -> Source:
        """The file behind a path or a reference, after the check of the caller's rights.

        Refuses a missing, empty, unreadable or oversized file. If the reference's file has
        moved, the reply says so by itself.
        """
        if file not in self.sources:
            source = self.access.open(self.pinned.get(file, file))
            if source.place.attachment is not None:
                source = self._attached(source, source.place.attachment)
            format_of(source)
            self.sources[file] = source
        return self.sources[file]

    def recall(self, file: str) -> Result | None:
        """The result behind a result id or a spill path; None if `file` is neither."""
        return self.find_result(self, file)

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
        entry = self.workspace.cache.get(source, key, build, load)
        if isinstance(entry, Reading):
            if not self._await(entry.outcome, source.name, entry.job, patience):
                raise _being_read(source.name, entry.job)
            try:
                entry = entry.outcome.result()
            except ReaderError as error:
                if isinstance(error, Disturbed):
                    self.workspace.snapshots.notice(source)
                raise _about(source.name, error) from None
        value: T = entry.value
        return value

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """One uncached task in a worker process, like `Job.run`."""
        stall = math.inf if self.deadline is None else max(self.deadline - time.monotonic(), 3)
        try:
            return Job(self.workspace.pool).run(function, *arguments, stall=stall)
        except ReaderError as error:
            raise _about(next((s.name for s in self.sources.values()), "The file"), error) from None

    def work(self, function: Callable[..., T], *arguments: Any) -> T:
        """A query's heavy step, in a worker, under the limits of memory and time."""
        # A later page of a result has the whole limit for itself.
        run = self.shared_run if self.shared_run and not self.shared_run.outcome.done() else Run()
        value: T = self.workspace.heavy.step(self.access.caller.name, run, function, arguments)
        return value

    def shared(self, key: str, operation: "Callable[[Call], T]") -> T:
        """`operation` goes on after Pending, and the caller's next call with this key joins it."""
        if self.shared_run or self.deadline is None:
            self.shared_run = self.shared_run or Run()
            return operation(self)

        def perform(run: Run) -> tuple[T, Call]:
            own = replace(self, deadline=math.inf, watcher=run.watch, sources={}, shared_run=run)
            return operation(own), own

        key = repr((self.access.caller.name, self.access.caller.roots.folders, key))
        run, new = self.workspace.heavy.join(key, perform)
        query = Job(self.workspace.pool)
        while not wait([run.outcome], 0.1).done:
            run.asked, reading = time.monotonic(), run.reading
            if not (reading or run.heavy):
                continue  # it is as light as any warm call
            if run.asked >= self.deadline:
                raise _being_read(*reading) if reading else Pending(_RUNNING)
            if self.watcher:
                self.watcher(*(reading or ("The query", query)))
        value: T
        value, own = self.workspace.heavy.collect(key, run)
        try:
            for source in () if new else own.sources.values():
                self.access.open(source.ref())
        except ReaderError:
            raise Disturbed("A file changed while the query ran. Call again.") from None
        self.sources.update(own.sources)
        self.access.unread |= own.access.unread
        self.depth = max(self.depth, own.depth)
        return value

    def cost(self, text: str) -> int:
        """The tokens that reading this text takes."""
        return self.tokenizer.count(text)

    def cost_of_rows(self, rows: Rows) -> int:
        """The tokens that reading these rows takes, estimated from an even sample."""
        import polars as pl

        from reader.paging.cells import csv_lines

        if rows.count <= 5 * SAMPLED_ROWS:
            sample = rows.take(0, rows.count)
        else:
            starts = (step * (rows.count - SAMPLED_ROWS) // 4 for step in range(5))
            sample = pl.concat([rows.take(start, SAMPLED_ROWS) for start in starts])
        text = "".join(f"{line}\n" for line in csv_lines(sample))
        counted = text[:200_000]
        scale = len(text) / max(len(counted), 1) * rows.count / max(sample.height, 1)
        return round(self.cost(counted) * scale)

    def _attached(self, holder: Source, name: str) -> Source:
        if not holder.name.lower().endswith(".pdf"):
            raise ReaderError(f"{holder.name} is no PDF, so it has no attachments.")

        def build(folder: Path, job: Job) -> None:
            job.run(_extract, holder.path, name, folder / "attachment")

        path = self.cached(holder, f"attachment {name}", build, lambda at: at / "attachment")
        status = path.stat()
        digest = self.workspace.digests.of(path, status)
        own = Source(
            path,
            f"{holder.name}#attachment={name}",
            status.st_size,
            digest,
            "",
            signature_of(status),
        )
        return replace(own, version=holder.version, place=holder.place, holder=holder.name)

    def _await(self, outcome: Future[Any], name: str, job: Job, patience: float | None) -> bool:
        deadline = self.deadline
        if deadline is not None and patience is not None:
            deadline = min(deadline, time.monotonic() + patience)
        while True:
            left = 0.1 if deadline is None else deadline - time.monotonic()
            if wait([outcome], timeout=max(min(left, 0.1), 0)).done:
                return True
            if left <= 0.1 and deadline is not None:
                return False
            if self.watcher:
                self.watcher(name, job)


def _extract(path: Path, name: str, target: Path) -> None:
    from reader.formats.pdf.attachments import extract

    extract(path, name, target)


def _being_read(name: str, job: Job) -> Pending:
    return Pending(
        f"{name} is being read for the first time ({job.progress()}). "
        "The work goes on: make the same call again."
    )


def _about(name: str, error: ReaderError) -> ReaderError:
    """Work is shared between files of one content, so its errors name no file: this adds it."""
    message = str(error)
    kind = Disturbed if isinstance(error, Disturbed) else ReaderError
    return kind(f"{name} {message}" if message[:1].islower() else f"{name}: {message}")
