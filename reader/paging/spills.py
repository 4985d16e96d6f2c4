"""A whole result in a file, complete when its path is given out: a spill, or a saved file.

`workspace/receipts.py` says how the two differ. Either takes the first of `ID.csv`, `ID-2.csv`, ...
that is not a file of the person's.
"""

import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path

from reader.paging.bodies.body import Body
from reader.paging.queries import ID, StoredQuery
from reader.workspace.quota import DAY, SPILL_DAYS
from reader.workspace.receipts import Standing
from reader.workspace.workspace import Workspace

MAX_SPILL_BYTES = 256 * 10**6
MAX_SPILL_ITEMS = 1_048_576  # a spreadsheet's rows

Write = Callable[[Path], None]

_SPILL_PATH = re.compile(
    rf"(?:.*[/\\])?spill[/\\](?P<name>(?P<result>{ID.pattern})(?:-\d{{1,6}})?"
    r"\.(?:csv|txt|xlsx|parquet|pdf))",
    re.DOTALL,
)
_REMOVABLE = (Standing.SPILL, Standing.DAMAGED_SPILL)


@dataclass(frozen=True)
class Spill:
    path: str | None
    lack: str = ""  # why there is no path
    url: str | None = None
    kept_until: date | None = None  # of a saved file, which even a reply that is not cut names


class _TooBig(Exception):
    pass


def result_of_spill(path: str) -> str | None:
    """The result id in a spill's path; None for any other path."""
    match = _SPILL_PATH.fullmatch(path)
    return match["result"] if match else None


class Spills:
    def __init__(self, workspace: Workspace, url: str | None = None) -> None:
        """`url` is where a server offers the spills, with its final slash."""
        self._url = url
        self._state = workspace.state
        self._quota = workspace.quota
        self._receipts = workspace.receipts
        self._limit = min(MAX_SPILL_BYTES, self._quota.limit // 2)

    def path_of(self, result: str, suffix: str) -> Path:
        """The first name that a result's file of this suffix may have."""
        return self._state.spills / f"{result}{suffix}"

    def named(self, path: str) -> Path | None:
        """The file here that a spill's path names, even another machine's; None for other paths."""
        match = _SPILL_PATH.fullmatch(path)
        return self._state.spills / match["name"] if match else None

    def ensure(self, first: Path, body: Body) -> Spill:
        """The spill of a result in its usual format, written now if it is not there.

        A refusal is remembered, which saves trying one that is too big for each page.
        """
        if body.end - body.lead > MAX_SPILL_ITEMS:
            return Spill(None, f"it is over the spill limit of {MAX_SPILL_ITEMS:,} lines")

        def write(draft: Path) -> None:
            with draft.open("wb") as file:
                for block in body.export():
                    self.check(file.tell() + len(block))
                    file.write(block)

        refusal = self._state.queries / f"{first.stem}.over{self._limit}"
        try:
            if refusal.exists():
                raise _TooBig
            whole = (Standing.SPILL, Standing.SAVED)
            return self._at(self._keep(first, whole, write, self._receipts.note_spill))
        except _TooBig as error:
            with suppress(OSError):
                self._state.write(refusal, b"")
            return self._lacking(error)
        except OSError as error:
            return self._lacking(error)

    def save(self, first: Path, query: StoredQuery, write: Write) -> Spill:
        """The result as a saved file: an untouched one that is there, or else a new one."""

        def note(path: Path, content: Path) -> None:
            self._receipts.note_saved(path, content, query.record)

        try:
            path = self._keep(first, (Standing.SAVED,), write, note)
            if not self._receipts.of_saved(path):  # an earlier release saved it
                note(path, path)
            if path.stat().st_mtime < time.time() - DAY:
                os.utime(path)  # its age counts from the day that it was last asked for
            return self._at(path, date.fromtimestamp(path.stat().st_mtime + SPILL_DAYS * DAY))
        except (_TooBig, OSError) as error:
            return self._lacking(error)

    def check(self, size: int) -> None:
        """Ends the writing of a file if this many bytes pass the limit."""
        if size > self._limit:
            raise _TooBig

    def remove(self, result: str) -> None:
        """Deletes a result's spills. Its saved files stay."""
        for path in self._state.spills.glob(f"{result}*"):
            if self._receipts.standing(path) in _REMOVABLE:
                self._state.remove(path)

    def _keep(
        self,
        first: Path,
        serving: tuple[Standing, ...],
        write: Write,
        note: Callable[[Path, Path], None],
    ) -> Path:
        """A file whose standing is among `serving`, or else the one that `write` makes now."""
        from filelock import FileLock

        path, standing = self._place(first)
        if standing in serving:
            return path
        with self._state.scratch() as draft:
            write(draft)
            self.check(size := draft.stat().st_size)
            with FileLock(self._state.prepare(self._state.locks) / first.name):
                path, standing = self._place(first)
                if standing in serving:  # another process was first
                    return path
                note(path, draft)
                draft.replace(self._state.prepare(path.parent) / path.name)
        self._quota.make_room(path, size)
        return path

    def _place(self, first: Path) -> tuple[Path, Standing]:
        """The first name, from this one on, that no edited file has."""
        standings = ((path, self._receipts.standing(path)) for path in _names_from(first))
        return next(found for found in standings if found[1] is not Standing.EDITED)

    def _at(self, path: Path, kept_until: date | None = None) -> Spill:
        return Spill(str(path), url=self._url and self._url + path.name, kept_until=kept_until)

    def _lacking(self, error: _TooBig | OSError) -> Spill:
        if isinstance(error, OSError):
            return Spill(None, f"it could not be written ({error.strerror})")
        return Spill(None, f"it is over the spill limit of {self._limit / 1e6:g} MB")


def _names_from(first: Path) -> Iterator[Path]:
    yield first
    result = first.stem.partition("-")[0]
    yield from (first.with_stem(f"{result}-{number}") for number in count(2))
