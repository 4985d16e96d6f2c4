"""Whose a file in `spill/` is, and whether it is still as it was written.

A spill is the program's, which may delete it or write it again. A saved file, from `save_as`, is
the person's: it is never written again, and once they have edited it, never deleted. A file that
no receipt accounts for is taken to be edited.
"""

import json
import os
import re
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from reader.workspace.state import State
from reader.workspace.versions import Digests

FORMAT = 1  # of a saved file's receipt, which is stored data

_SPILL_MARK = b"spill "
_BARE_STAMP = re.compile(rb"\d+ \d+")


class Standing(Enum):
    ABSENT = auto()
    SPILL = auto()
    DAMAGED_SPILL = auto()
    SAVED = auto()  # and untouched
    EDITED = auto()


class SavedReceipt(NamedTuple):
    format: int
    size: int
    digest: str
    query: str  # its record, since the file may outlast the one in `queries/`


class Receipts:
    def __init__(self, state: State, digests: Digests) -> None:
        self._state = state
        self._digests = digests

    def standing(self, path: Path) -> Standing:
        try:
            status = path.stat()
        except FileNotFoundError:
            return Standing.ABSENT
        if saved := self.of_saved(path):
            untouched = saved.size == status.st_size and saved.digest == self._digest(path, status)
            return Standing.SAVED if untouched else Standing.EDITED
        if (self._state.receipts / path.name).exists():  # damaged
            return Standing.EDITED
        if released := self._released_stamp(path):
            return Standing.SAVED if released == _stamp(status) else Standing.EDITED
        if path.suffix == ".txt" or (path.suffix == ".csv" and self._of_spill(path).exists()):
            whole = _read(self._of_spill(path)) == _SPILL_MARK + _stamp(status)
            return Standing.SPILL if whole else Standing.DAMAGED_SPILL
        return Standing.EDITED

    def of_saved(self, path: Path) -> SavedReceipt | None:
        """The receipt of a saved file; None if it has none of today's kind, or a damaged one."""
        with suppress(ValueError, TypeError):
            return SavedReceipt(**json.loads(_read(self._state.receipts / path.name)))
        return None

    def note_spill(self, path: Path, content: Path) -> None:
        """Note that the file at `content` is about to be the spill at `path`."""
        self._state.remove(self._state.receipts / path.name)
        self._state.write(self._of_spill(path), _SPILL_MARK + _stamp(content.stat()))

    def note_saved(self, path: Path, content: Path, query: bytes) -> None:
        """Note that the file at `content` is, or is about to be, the saved file at `path`."""
        status = content.stat()
        receipt = SavedReceipt(
            FORMAT, status.st_size, self._digest(content, status), query.decode()
        )
        self._state.write(self._state.receipts / path.name, json.dumps(receipt._asdict()).encode())
        if path.suffix == ".csv":
            self._state.remove(self._of_spill(path))

    def _released_stamp(self, path: Path) -> bytes:
        """The receipt that releases up to 579788b wrote for what may be a saved file, if any.

        It does not say whether a csv was asked for, so each is taken to be.
        """
        noted = _read(self._state.queries / path.name)
        if not noted and path.suffix == ".csv":
            noted = _read(self._of_spill(path))
        return noted if _BARE_STAMP.fullmatch(noted) else b""

    def _of_spill(self, path: Path) -> Path:
        return self._state.queries / f"{path.stem}.spill"

    def _digest(self, path: Path, status: os.stat_result) -> str:
        """The file's hash; empty if it cannot be read, as while Excel holds it."""
        try:
            return self._digests.of(path, status)
        except OSError:
            return ""


def _stamp(status: os.stat_result) -> bytes:
    return b"%d %d" % (status.st_size, status.st_mtime_ns)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""
