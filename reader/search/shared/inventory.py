"""The files of a folder as the disk has them. A long list is taken again behind the calls."""

import hashlib
import os
import threading
import time
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from reader.formats import FileKind, kind_of
from reader.workspace.access import Access
from reader.workspace.roots import File
from reader.workspace.threads import in_background
from reader.workspace.versions import settled_at

if TYPE_CHECKING:  # workers import this module
    from reader.call import Call

KEPT_FROM = 1_000  # files: fewer are listed anew for each call
FRESH_SECONDS = 4.0  # that a listing serves, from when it began
PAUSE_SECONDS = 2.0  # between two listings of a followed folder
FOLLOWED_SECONDS = 120  # after the last search

_BYTES_PER_FILE = 1_200  # in memory, with all that is derived from it


class ListedFile(NamedTuple):
    name: str
    path: str
    kind: FileKind
    key: int  # changes whenever the file does
    size: int
    settled: float  # when a further change would be sure to show in `key`
    is_member: bool = False  # of another file, so that `path` cannot be opened
    fault: str = ""  # why a member cannot be read, to follow its name


def hash_of(text: str) -> int:
    """A number of 64 bits that stands for the text."""
    return int.from_bytes(hashlib.blake2b(os.fsencode(text), digest_size=8).digest())


def key_of(path: str, status: os.stat_result) -> int:
    """The key of a file's state, without the device and inode, which replicas number otherwise."""
    return hash_of(f"{path} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}")


@dataclass(frozen=True)
class _FolderListing:
    files: Sequence[ListedFile]  # the same object for as long as nothing changes
    unread: frozenset[str]  # what could not be listed
    began: float  # on the monotonic clock
    root_faults: Sequence[str | None] = ()
    in_cloud: frozenset[str] = frozenset()  # the placeholders that were left out


class Inventory:
    """The latest listing of one folder, glob or all roots (None), for one set of roots."""

    def __init__(self, folder: str | None) -> None:
        self._folder = folder
        self._latest = _FolderListing([], frozenset(), 0)
        self._access: Access | None = None  # the latest caller's, while the folder is followed
        self._last_asked = 0.0
        self._listing = threading.Lock()

    @staticmethod
    def if_fresh(call: "Call", folder: str | None) -> Sequence[ListedFile] | None:
        """The files of a big folder that was searched lately; None if it must be listed now."""
        inventory: Inventory | None = call.memory.get(_memory_key(call, folder))
        if inventory is None or not inventory._is_fresh(call.access):
            return None
        call.access.unread |= inventory._latest.unread
        call.access.in_cloud |= inventory._latest.in_cloud
        inventory._follow(call)
        return inventory._latest.files

    @staticmethod
    def take(
        call: "Call", folder: str | None, files: Sequence[File], began: float
    ) -> Sequence[ListedFile]:
        """The state of the files that a call has just found. A big folder is followed from now."""
        key = _memory_key(call, folder)
        inventory: Inventory = call.memory.get(key) or Inventory(folder)
        call.memory.put(key, inventory, _BYTES_PER_FILE * (len(files) + 1))
        listed = inventory._update(call.access, files, began)
        if len(listed) >= KEPT_FROM:
            inventory._follow(call)
        return listed

    @staticmethod
    def once(call: "Call") -> Sequence[ListedFile]:
        """The files of all roots, which are not followed."""
        began = time.monotonic()
        return Inventory(None)._update(call.access, call.access.files(None) or [], began)

    def _is_fresh(self, access: Access) -> bool:
        """Whether the latest listing may serve. A root that goes or comes back ends it at once."""
        oldest = time.monotonic() - FRESH_SECONDS
        if len(self._latest.files) < KEPT_FROM or self._latest.root_faults != _root_faults(access):
            return False
        if self._latest.began >= oldest:
            return True
        with self._listing:  # a fresh one may be on its way
            return self._latest.began >= oldest

    def _update(self, access: Access, files: Sequence[File], began: float) -> Sequence[ListedFile]:
        before = self._latest.files
        listed = _with_states(access, files, before)
        new = _FolderListing(
            before if listed == before else listed,
            frozenset(access.unread),
            began,
            _root_faults(access),
            frozenset(access.in_cloud),
        )
        if began > self._latest.began:
            self._latest = new
        return new.files

    def _follow(self, call: "Call") -> None:
        is_followed = self._access is not None
        self._access, self._last_asked = call.access, time.monotonic()
        if not is_followed:
            turn = call.memory.obtain("turn to list a folder", threading.Lock, 1)
            in_background(lambda: self._keep_fresh(turn))

    def _keep_fresh(self, turn: threading.Lock) -> None:
        """Lists the folder again and again. All folders together take half of the time at most.

        Where that is too little to stay fresh, each call waits for a listing of its own.
        """
        try:
            spent = 0.0
            while spent < PAUSE_SECONDS and time.monotonic() - self._last_asked < FOLLOWED_SECONDS:
                time.sleep(PAUSE_SECONDS - spent)
                with turn:
                    spent = self._list_again()
                    time.sleep(spent)
        finally:
            self._access = None

    def _list_again(self) -> float:
        """Lists the folder with its latest caller's rights, and gives the seconds that took."""
        with self._listing:
            assert self._access
            access, began = copy(self._access), time.monotonic()
            access.unread, access.in_cloud = set(), set()
            self._update(access, access.files(self._folder) or [], began)
        return time.monotonic() - began


def _memory_key(call: "Call", folder: str | None) -> object:
    return Inventory, call.access.caller.roots.folders, folder


def _root_faults(access: Access) -> list[str | None]:
    return list(map(access.caller.roots.fault_of, access.caller.roots.folders))


def _with_states(
    access: Access, files: Sequence[File], before: Sequence[ListedFile]
) -> list[ListedFile]:
    """The files with their states. Unchanged ones are reused: telling a kind may read the file."""
    known = {file.key: file for file in before}
    listed = []
    for file in files:
        if file.placeholder:
            access.in_cloud.add(file.name)
            continue
        try:
            status = os.stat(file.path)  # noqa: PTH116 - a Path for each would double the cost
            key = key_of(file.path, status)
            state = known.get(key)
            if state is None or state.name != file.name:
                kind, settled = kind_of(file), settled_at(status)
                state = ListedFile(file.name, file.path, kind, key, status.st_size, settled)
            listed.append(state)
        except FileNotFoundError:
            continue
        except OSError as error:
            access.unread.add(f"{file.name} ({error.strerror})")
    return listed
