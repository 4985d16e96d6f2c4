"""Whose a file in `spill/` is, and whether it is still as it was written.

A spill is the program's, which may delete it or write it again. A saved file, from `save_as`, is
the person's: it is never written again, and once they have edited it, never deleted. A file that
no receipt accounts for is taken to be edited.
"""

import json
import os
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from reader.workspace.state import State
from reader.workspace.versions import Digests

FORMAT = 1  # of a saved file's receipt, which is stored data

_SPILL_MARK = b"spill "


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
        noted = _read(self._of_spill(path))
        if noted.startswith(_SPILL_MARK) or path.suffix == ".txt":
            whole = noted.removeprefix(_SPILL_MARK) == _stamp(status)
            return Standing.SPILL if whole else Standing.DAMAGED_SPILL
        # Up to 579788b a receipt was a bare stamp, which does not say if a csv was asked for.
        stamps = (noted, _read(self._state.queries / path.name))
        return Standing.SAVED if _stamp(status) in stamps else Standing.EDITED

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
