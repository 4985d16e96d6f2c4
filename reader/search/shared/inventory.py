"""The files of a folder as the disk has them. A long list is taken again behind the calls."""

import hashlib
import os
import threading
import time
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from reader.formats import Kind, kind_of
from reader.workspace.access import Access
from reader.workspace.roots import File
from reader.workspace.versions import settled_at

if TYPE_CHECKING:  # workers import this module
    from reader.call import Call

KEPT_FROM = 1_000  # files: fewer are listed for each call
FRESH_SECONDS = 4.0  # from when its listing began
PAUSE_SECONDS = 2.0
FOLLOWED_SECONDS = 120  # after the last search

_WEIGHT = 1_200  # bytes in memory for each file, with all that is derived from it


class Listed(NamedTuple):
    name: str
    path: str
    kind: Kind
    key: int  # changes whenever the file does
    size: int
    settled: float  # when a further change would be sure to show in `key`


def number_of(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(os.fsencode(text), digest_size=8).digest())


def key_of(path: str, status: os.stat_result) -> int:
    """Without the device and the inode, which replicas number differently."""
    return number_of(f"{path} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}")


@dataclass(frozen=True)
class Taken:
    files: Sequence[Listed]  # the same object for as long as nothing changes
    unread: frozenset[str]
    began: float
    faults: Sequence[str | None] = ()  # of each root


def _faults(access: Access) -> list[str | None]:
    """A root that goes or comes back is noticed at once, whatever the listing's age."""
    return list(map(access.caller.roots.fault_of, access.caller.roots.folders))


class Inventory:
    def __init__(self, folder: str | None) -> None:
        self._folder = folder
        self._latest = Taken([], frozenset(), 0)
        self._access: Access | None = None  # the latest caller's, while the folder is followed
        self._asked = 0.0
        self._listing = threading.Lock()

    @staticmethod
    def kept(call: "Call", folder: str | None) -> Sequence[Listed] | None:
        """Those of a big folder that was searched lately, if they are fresh."""
        own: Inventory | None = call.memory.get(
            (Inventory, call.access.caller.roots.folders, folder)
        )
        asked = time.monotonic()
        if own is None or len(own._latest.files) < KEPT_FROM:
            return None
        if own._latest.faults != _faults(call.access):
            return None
        if asked - own._latest.began > FRESH_SECONDS:
            with own._listing:  # a fresh one may be on its way
                if asked - own._latest.began > FRESH_SECONDS:
                    return None
        call.access.unread |= own._latest.unread
        own._follow(call)
        return own._latest.files

    @staticmethod
    def taken(
        call: "Call", folder: str | None, files: Sequence[File], began: float
    ) -> Sequence[Listed]:
        key = Inventory, call.access.caller.roots.folders, folder
        own = call.memory.get(key) or Inventory(folder)
        call.memory.put(key, own, _WEIGHT * (len(files) + 1))
        listed = own._take(call.access, files, began)
        if len(listed) >= KEPT_FROM:
            own._follow(call)
        return listed

    @staticmethod
    def once(call: "Call") -> Sequence[Listed]:
        """Of all roots, and not followed."""
        return Inventory(None)._take(call.access, call.access.files(None) or [], 1)

    def _take(self, access: Access, files: Sequence[File], began: float) -> Sequence[Listed]:
        before = self._latest.files
        known, listed = {own.key: own for own in before}, []
        for file in files:
            try:
                status = os.stat(file.path)  # noqa: PTH116 - a Path for each would double the cost
                own = known.get(key := key_of(file.path, status))
                if own is None or own.name != file.name:
                    facts = kind_of(file), key, status.st_size, settled_at(status)
                    own = Listed(file.name, file.path, *facts)
                listed.append(own)
            except FileNotFoundError:
                continue
            except OSError as error:
                access.unread.add(f"{file.name} ({error.strerror})")
        listing = before if listed == before else listed
        taken = Taken(listing, frozenset(access.unread), began, _faults(access))
        self._latest = max(self._latest, taken, key=lambda one: one.began)
        return taken.files

    def _follow(self, call: "Call") -> None:
        following, self._access, self._asked = self._access, call.access, time.monotonic()
        if not following:
            turn = call.memory.obtain("turn to list a folder", threading.Lock, 1)
            threading.Thread(target=self._refresh, args=(turn,), daemon=True).start()

    def _refresh(self, turn: threading.Lock) -> None:
        """All folders together take half of the time at most.

        Where that is too little to stay fresh, each call waits for a listing of its own.
        """
        try:
            spent = 0.0
            while spent < PAUSE_SECONDS and time.monotonic() - self._asked < FOLLOWED_SECONDS:
                time.sleep(PAUSE_SECONDS - spent)
                with turn:
                    with self._listing:
                        assert self._access
                        access, began = copy(self._access), time.monotonic()
                        access.unread = set()
                        self._take(access, access.files(self._folder) or [], began)
                    time.sleep(spent := time.monotonic() - began)
        finally:
            self._access = None
