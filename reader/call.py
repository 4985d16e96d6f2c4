"""All that an operation may ask for. It reaches files, the cache and workers through this alone."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent import futures
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from reader.errors import Disturbed, Pending, ReaderError, cause_of
from reader.formats import format_of, holds_members, kind_of
from reader.formats.members import unpacking
from reader.formats.members.member import HolderContents
from reader.notes import Note
from reader.paging.results import Result, Rows
from reader.paging.tokens import Tokenizer
from reader.workspace.access import Access
from reader.workspace.cache import EntryLoad
from reader.workspace.heavy import QueryRun
from reader.workspace.jobs import CORES, Job
from reader.workspace.memory import Memory
from reader.workspace.references import MEMBER, Place, read_reference
from reader.workspace.roots import File
from reader.workspace.source import Source
from reader.workspace.threads import in_background, map_in_threads
from reader.workspace.workspace import Workspace

T = TypeVar("T")

LEAST_TASK_SECONDS = 3
WATCH_SECONDS = 0.1
Watcher = Callable[[str, Job], None]
"""A function that is told every WATCH_SECONDS what a call waits for. It may raise to give up."""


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
    """One call of a tool: who asks, how long they wait, and which files the answer rests on.

    Slow work leaves the server's process in two ways: `cached` parses a file once for everyone,
    and `work` runs a step of this caller's query. `map` spreads either over several files.
    """

    access: Access
    workspace: Workspace
    tokenizer: Tokenizer
    find_result: "Callable[[Call, str], Result | None]"
    deadline: float | None = None  # on the monotonic clock; None waits as long as it takes
    watcher: Watcher | None = None
    pinned: Mapping[str, str] = field(default_factory=dict)  # the sources of an earlier run
    sources: dict[str, Source] = field(default_factory=dict)  # by `file`, as it was asked for
    mark: str | None = None  # of the earlier run's result, when this call runs a query again
    query_run: QueryRun | None = None  # the run that this call performs, if its tool is heavy
    depth: int = 0  # how many earlier results this call stands on
    earlier_doubts: list[Note] = field(default_factory=list)  # of those results
    ahead_until: float | None = None  # for a call that reads ahead: when its work is given up
    unpacked: dict[tuple[str, str], HolderContents] = field(default_factory=dict)

    @property
    def memory(self) -> Memory[Any]:
        """Room for what is cheap to work out again. Weights are bytes; keys name the content."""
        return self.workspace.memory

    def resolve(self, file: str | None) -> Target:
        """What a `file` argument names. An operation asks once, and passes the answer down."""
        if file is not None and (result := self.recall(file)) is not None:
            return Earlier(file, result)
        files = self.files(file)
        return self.open(file or "") if files is None else Several(file or "", files)

    def open(self, file: str) -> Source:
        """The file behind a path or a reference, after the check of the caller's rights.

        Refuses a missing, empty, unreadable or oversized file. If the reference's file has
        moved, the reply says so by itself.
        """
        if file not in self.sources:
            source = self._inside(self.access.open(self.pinned.get(file, file)))
            format_of(source)
            self.sources[file] = source
        return self.sources[file]

    def open_unnamed(self, file: str) -> Source:
        """A file that the caller has not named. A placeholder is refused, and the reply says so."""
        if self.access.is_in_cloud(file):
            self.access.in_cloud.add(file)
            raise ReaderError(f"{file} is in the cloud, and not on this disk.")
        return self.open(file)

    def files(self, file: str | None) -> list[File] | None:
        """The files of a folder, a glob or (no name) all roots; None for any other `file`.

        After `#attachment=`, they are members. Placeholders are left out, and the reply says so.
        """
        if file and MEMBER in file and not self.access.holds(file):
            return None if file in self.pinned else self._members_matching(file)
        if (files := self.access.files(file)) is None:
            return None
        in_cloud = (file for file in files if file.placeholder and kind_of(file) != "other")
        self.access.in_cloud.update(file.name for file in in_cloud)
        return [file for file in files if not file.placeholder]

    def contents(self, holder: Source) -> HolderContents:
        """The members that lie directly in a file, which is unpacked once for everyone."""
        if (members := format_of(holder).members) is None:
            raise ReaderError(
                f"{holder.name} is no PDF, mail or archive, so it has no attachments."
            )

        def build(folder: Path, job: Job) -> None:
            job.run(unpacking.unpack, members, holder.path, folder)

        identity = holder.name, holder.digest
        if identity not in self.unpacked:
            key = f"members-{unpacking.FORMAT}{Path(holder.name).suffix.lower()}"
            stored = self.cached(holder, key, build, unpacking.load)
            self.unpacked[identity] = HolderContents(holder, stored)
        return self.unpacked[identity]

    def _inside(self, on_disk: Source) -> Source:
        """The member that the source's place leads to; the source itself if it leads to none."""
        source = replace(on_disk, place=Place())
        for name in on_disk.place.members:
            contents = self.contents(source)
            if (member := contents.named(name)) is None:
                raise contents.missing(name)
            source = member.source()
        place = replace(on_disk.place, members=source.place.members)
        return replace(source, place=place, moved_from=on_disk.moved_from)

    def _members_matching(self, file: str) -> list[File] | None:
        """The members behind `*.eml#attachment=*.pdf`; None if `file` names just one."""
        outer, place = file.strip().partition(MEMBER)[0], read_reference(file.strip()).place
        patterns = list(place.members)
        if (holders := self.files(outer)) is None:
            source = self.access.open(self.pinned.get(outer, outer))
            while member := self.contents(source).named(patterns[0]):
                if len(patterns) == 1:
                    return None
                source, patterns = member.source(), patterns[1:]
            if not (found := self.contents(source).matching(patterns[0])):
                raise self.contents(source).missing(patterns[0])
            self.open(outer)  # so that a change of the holder shows, whichever members are read
            holders, patterns = [member.file for member in found], patterns[1:]
        if place != Place(members=place.members):
            raise ReaderError("A glob takes no page, sheet or row. Give it as an argument.")
        for pattern in patterns:
            holders = [file for one in holders for file in self._matching_in(one, pattern)]
        return holders

    def _matching_in(self, holder: File, pattern: str) -> list[File]:
        """One holder's share of a glob. If it cannot be unpacked, the reply says so."""
        if not holds_members(holder.name):
            return []
        try:
            return [one.file for one in self.contents(self.open(holder.name)).matching(pattern)]
        except (Pending, Disturbed):
            raise
        except ReaderError as error:
            cause = cause_of(error, holder.name).split(". ")[0].rstrip(".")
            self.access.unread.add(f"{holder.name} {cause}")
            return []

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
        entry = self.workspace.cache.get(source, key, build, load, self.ahead_until)
        if isinstance(entry, EntryLoad):
            until = math.inf if patience is None else time.monotonic() + patience
            if not self.wait(entry.outcome, source.name, entry.job, until):
                raise being_read(source.name, entry.job)
            try:
                entry = entry.outcome.result()
            except ReaderError as error:
                if isinstance(error, Disturbed):
                    self.workspace.snapshots.notice(source)
                raise error_about(source.name, error) from None
        value: T = entry.value
        return value

    def seconds_for_a_task(self) -> float:
        """How long an uncached task may take: until the deadline, but never under a floor."""
        if self.deadline is None:
            return math.inf
        return max(self.deadline - time.monotonic(), LEAST_TASK_SECONDS)

    def work(self, function: Callable[..., T], *arguments: Any) -> T:
        """Run a query's heavy step in a worker, under the limits of memory and time."""
        run = self.query_run
        if run is None or run.outcome.done():  # a later page has the whole limit for itself
            run = QueryRun()
        value: T = self.workspace.heavy.step(self.access.caller.name, run, function, arguments)
        return value

    def map(
        self, work: "Callable[[Call, str], T]", names: Sequence[str], patience: float = math.inf
    ) -> dict[str, T | ReaderError]:
        """What `work(call, name)` gives or raises for each file, with a few under way at a time.

        A file that is not done within `patience` seconds gives Pending, and its work goes on.
        """
        job = Job(self.workspace.pool)
        job.expect(len(names), "files")
        outcomes: dict[str, T | ReaderError] = {}

        def attempt(name: str) -> None:
            try:
                outcomes[name] = work(self.aside(), name)
            except ReaderError as error:
                outcomes[name] = error
            job.done = len(outcomes)

        finished = in_background(lambda: map_in_threads(attempt, names, CORES + 1))
        if names and self.wait(finished, "The folder", job, time.monotonic() + patience):
            finished.result()  # raises a fault of the program itself
        return {name: outcomes.get(name, Pending(name)) for name in names}

    def wait(self, outcome: futures.Future[Any], name: str, job: Job, until: float) -> bool:
        """Whether `outcome` came before `until` and the call's deadline, on the monotonic clock.

        Meanwhile the watcher is told how far `job` is with `name`. The library and the CLI have
        no deadline, and wait past `until` for as long as it takes.
        """
        until = math.inf if self.deadline is None else min(until, self.deadline)
        while True:
            left = max(until - time.monotonic(), 0)
            if futures.wait([outcome], min(left, WATCH_SECONDS)).done:
                return True
            if left <= WATCH_SECONDS:
                return False
            if self.watcher:
                self.watcher(name, job)

    def aside(self) -> "Call":
        """A call with the same rights and no deadline, whose files are no sources of this one."""
        return replace(self, deadline=None, watcher=None, sources={})

    def cost(self, text: str) -> int:
        """The tokens that reading this text takes."""
        return self.tokenizer.count(text)

    def cost_of_rows(self, rows: Rows) -> int:
        """The tokens that reading these rows takes, estimated from a sample."""
        from reader.paging.cells import estimate_tokens

        return estimate_tokens(rows, self.tokenizer)


def being_read(name: str, job: Job) -> Pending:
    """The answer to a call that cannot wait for a first read any longer."""
    return Pending(
        f"{name} is being read for the first time ({job.progress()}). "
        "The work goes on: make the same call again."
    )


def error_about(name: str, error: ReaderError) -> ReaderError:
    """A worker's error with the file's name in front.

    Work is shared between files of one content, so its errors name no file.
    """
    message = str(error)
    kind = Disturbed if isinstance(error, Disturbed) else ReaderError
    return kind(f"{name} {message}" if message[:1].islower() else f"{name}: {message}")
