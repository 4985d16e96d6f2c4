"""The spill: a whole result in a file, complete when its path is given out."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from reader.paging.bodies.body import Body
from reader.paging.queries import ID
from reader.workspace.workspace import Workspace

MAX_SPILL_BYTES = 256 * 10**6
MAX_SPILL_ITEMS = 1_048_576  # a spreadsheet's rows

_SPILL_PATH = re.compile(
    rf"(?:.*[/\\])?spill[/\\]({ID.pattern})(\.(?:csv|txt|xlsx|parquet|pdf))", re.DOTALL
)


@dataclass(frozen=True)
class Spill:
    path: str | None
    lack: str = ""  # why there is no path
    url: str | None = None
    asked: bool = False  # by `save_as`, so it is named even in a reply that is not cut


class _TooBig(Exception):
    pass


def result_of_spill(path: str) -> str | None:
    """The result id in a spill's path; None for any other path."""
    match = _SPILL_PATH.fullmatch(path)
    return match[1] if match else None


def suffix_of_spill(path: str) -> str | None:
    match = _SPILL_PATH.fullmatch(path)
    return match[2] if match else None


class Spills:
    def __init__(self, workspace: Workspace, url: str | None = None) -> None:
        """`url` is where a server offers the spills, with its final slash."""
        self._url = url
        self._state = workspace.state
        self._quota = workspace.quota
        self._limit = min(MAX_SPILL_BYTES, self._quota.limit // 2)

    def path_of(self, result: str, suffix: str) -> Path:
        return self._state.spills / f"{result}{suffix}"

    def ensure(self, result: str, body: Body) -> Spill:
        """The spill of a result in its usual format, written now if it is not there."""
        if body.end - body.lead > MAX_SPILL_ITEMS:
            return Spill(None, f"it is over the spill limit of {MAX_SPILL_ITEMS:,} lines")

        def write(draft: Path) -> None:
            with draft.open("wb") as file:
                for block in body.export():
                    self.check(file.tell() + len(block))
                    file.write(block)

        return self.keep(result, body.suffix, write, "spill")

    def keep(self, result: str, suffix: str, write: Callable[[Path], None], kind: str) -> Spill:
        """The result's file of this suffix, which `write` makes unless it is there and whole.

        A receipt, named by `kind`, tells a whole spill from a damaged one, and saves trying one
        that is too big twice.
        """
        path = self.path_of(result, suffix)
        receipt = self._state.queries / f"{result}.{kind}"
        spill = Spill(str(path), url=self._url and self._url + path.name)
        too_big = Spill(None, f"it is over the spill limit of {self._limit / 1e6:g} MB")
        with suppress(OSError):
            noted = receipt.read_bytes()
            if noted == b"over %d" % self._limit:
                return too_big
            if noted == _receipt(path.stat()):
                return spill
        try:
            with self._state.draft(path) as draft:
                write(draft)
                self.check((status := draft.stat()).st_size)
            self._state.write(receipt, _receipt(status))
        except _TooBig:
            with suppress(OSError):
                self._state.write(receipt, b"over %d" % self._limit)
            return too_big
        except OSError as error:
            return Spill(None, f"it could not be written ({error.strerror})")
        self._quota.make_room(path, status.st_size)
        return spill

    def check(self, size: int) -> None:
        """End the `write` given to `keep` if this many bytes pass the limit."""
        if size > self._limit:
            raise _TooBig

    def remove(self, result: str) -> None:
        for suffix in (".csv", ".txt", ".xlsx", ".parquet"):
            self._state.remove(self.path_of(result, suffix))


def _receipt(status: os.stat_result) -> bytes:
    return b"%d %d" % (status.st_size, status.st_mtime_ns)
