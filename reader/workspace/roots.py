"""The folders that a caller may read, and nothing beyond them."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from reader.workspace.globs import advance, glob_parts, past_empty_matches
from reader.workspace.placeholders import is_placeholder, name_behind_stub

EVERYTHING = ("**", "*")
WINDOWS = os.name == "nt"

MOST_SPELLINGS = 32  # of one path, with each part's accents composed or not

_JUNCTION = 0xA0000003  # Windows' reparse tag
_BYTE = re.compile("%([89A-F][0-9A-F])")


class _Status(NamedTuple):
    size: int
    modified: float
    placeholder: bool = False


class _FolderToWalk(NamedTuple):
    path: str
    prefix: str  # what its files' names start with
    steps: set[int]  # how many parts of the glob its path may have used up


@dataclass(frozen=True)
class File:
    """A file in a listing. Unlike a `Source`, it has not been opened."""

    name: str  # relative to its root; absolute when two roots hold that relative path
    path: str  # empty for a member that could not be unpacked

    @property
    def placeholder(self) -> bool:
        """Whether its content is in the cloud, so that reading any of it downloads it all."""
        return self._status.placeholder

    @property
    def on_disk(self) -> bool:
        """Whether its content can be looked at."""
        return bool(self.path) and not self.placeholder

    @property
    def size(self) -> int:
        return self._status.size

    @property
    def modified(self) -> float:
        return self._status.modified

    @cached_property
    def _status(self) -> _Status:
        """The file's `stat`, taken only when needed: one page of a long list shows few files."""
        try:
            status = os.stat(self.path)  # noqa: PTH116 - a Path for each file doubles a listing's cost
        except OSError:
            return _Status(0, 0.0)
        if name_behind_stub(self.path.rpartition(os.sep)[2]):
            return _Status(0, status.st_mtime, placeholder=True)
        return _Status(status.st_size, status.st_mtime, is_placeholder(status))


def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))


class Roots:
    """Finds and lists files inside some folders.

    `closed` are real paths that stay out of reach even inside a root: the state folder.

    `resolve` gives a root's real path, which must stay what it was at first: a root that is then
    replaced by a link grants nothing. `lack` says why the caller may have fewer roots than is due.
    """

    def __init__(
        self,
        folders: Iterable[Path],
        closed: Iterable[Path] = (),
        resolve: Callable[[Path], Path] = real_path,
        lack: str = "",
    ) -> None:
        self.lack = lack
        self._names = {folder.absolute(): resolve(folder) for folder in folders}
        self.folders = tuple(dict.fromkeys(self._names.values()))
        self._closed = {str(path) for path in closed}
        # A mapped drive's real name is that of its share.
        self._drives = {folder.drive.lower() for folder in (*self._names, *self.folders)}
        self._open_prefixes = tuple(map(_as_prefix, self.folders))
        # Lower case, since most users' disks take "STATE" for "state".
        self._closed_prefixes = tuple(_as_prefix(path).lower() for path in self._closed)

    def find(self, name: str) -> list[Path]:
        """The real paths that `name` leads to inside the roots: several if several hold it."""
        if "\0" in name:
            return []
        for spelling in _spellings(name):
            paths = (self._inside(folder / spelling) for folder in self.folders)
            if found := list(dict.fromkeys(path for path in paths if path)):
                return found
        return []

    def name_of(self, path: Path) -> str:
        """The shortest name that leads to this real path alone."""
        name = path.relative_to(self._root_of(path)).as_posix()
        return _sendable(
            name if len(self.folders) == 1 or len(self.find(name)) == 1 else path.as_posix()
        )

    def files(
        self, pattern: str | None = None, under: Sequence[Path] = (), unread: set[str] | None = None
    ) -> list[File]:
        """The files that match a glob, whatever its case, sorted by name."""
        starts = under or self.folders
        if pattern and (glob := Path(pattern)).is_absolute():
            names = {folder: folder for folder in self.folders} | self._names
            if (name := next(filter(glob.is_relative_to, names), None)) is None:
                return []
            starts, pattern = [names[name]], glob.relative_to(name).as_posix()
        parts = glob_parts(pattern) if pattern else EVERYTHING
        found = {file.path: file for start in starts for file in self.walk(start, parts, unread)}
        files = list(found.values())
        if len(self.folders) > 1:
            files = _with_unique_names(files)
        return sorted(files, key=lambda file: file.name)

    def walk_all(self) -> Iterator[File]:
        """The files of all roots as they are found: in no order, and two may share a name."""
        for folder in self.folders:
            yield from self.walk(folder)

    def walk(
        self, start: Path, parts: Sequence[str] = EVERYTHING, unread: set[str] | None = None
    ) -> Iterator[File]:
        """The regular files under `start` that match the parts of a glob.

        Hidden names and Office's lock files show only to a glob that spells their first
        character. A link to a folder is not entered: its target is walked where it really is,
        or lies outside. What cannot be looked at is added to `unread`.
        """
        unread = set() if unread is None else unread
        root = self._root_of(start)
        if start == root and (fault := self.fault_of(root)):
            unread.add(fault)
            return
        prefix = "".join(f"{part}/" for part in start.relative_to(root).parts)
        waiting = [_FolderToWalk(str(start), prefix, {0})] if self._inside(start) else []
        while waiting:
            yield from self._walk_folder(waiting.pop(), parts, waiting, unread)

    def _walk_folder(
        self,
        folder: _FolderToWalk,
        parts: Sequence[str],
        waiting: list[_FolderToWalk],
        unread: set[str],
    ) -> Iterator[File]:
        """One folder's matching files. Subfolders that may hold more are added to `waiting`."""
        try:
            entries = _entries(folder.path)
        except OSError as error:
            unread.add(f"the folder {_sendable(folder.prefix)} ({error.strerror})")
            return
        whole_glob = len(parts)
        for entry, base_name, steps in _matching_entries(entries, parts, folder.steps):
            if entry.path in self._closed:
                continue
            name = folder.prefix + base_name
            if entry.is_dir(follow_symlinks=False):
                if not _is_junction(entry):
                    waiting.append(_FolderToWalk(entry.path, f"{name}/", steps - {whole_glob}))
            elif whole_glob in steps and self._is_file(entry, name, unread):
                yield File(_sendable(name), entry.path)

    def _is_file(self, entry: os.DirEntry[str], name: str, unread: set[str]) -> bool:
        """Whether the entry is a regular file, or a link to one inside the roots.

        A link that is broken is added to `unread`.
        """
        if not entry.is_symlink():
            return entry.is_file()
        if target := self._inside(Path(entry.path)):
            return target.is_file()
        if self._covers(os.path.realpath(entry.path)):
            unread.add(f"{_sendable(name)} (a link to no file that can be read)")
        return False

    def _root_of(self, path: Path) -> Path:
        return next(folder for folder in self.folders if path.is_relative_to(folder))

    def fault_of(self, root: Path) -> str | None:
        """What is wrong with a root, if anything. An unmounted share is missing, or empty."""
        try:
            with os.scandir(root) as entries:
                cause = "" if any(entries) else "empty: if it is a share, it may not be mounted"
            if real_path(root) != root:
                cause = "replaced by a link since the start"
        except OSError as error:
            cause = str(error.strerror)
        return f"the root {_sendable(root.as_posix())} ({cause})" if cause else None

    def kinds_at_top(self, kind_of: Callable[[str], str]) -> set[str] | None:
        """The kinds of the files at the top of the roots; None if subfolders may hold others."""
        try:
            entries = [entry for folder in self.folders for entry in _entries(str(folder))]
        except OSError:
            return None
        if any(entry.is_dir() for entry in entries):
            return None
        return {kind_of(entry.name) for entry in entries}

    def _inside(self, path: Path) -> Path | None:
        """The real path, if it exists and may be read."""
        # On Windows, merely resolving a path on another host would open a connection to it.
        if path.drive.lower() not in self._drives:
            return None
        try:
            real = os.path.realpath(path, strict=True)
        except (OSError, ValueError):
            return None
        return Path(real) if self._covers(real) else None

    def _covers(self, real: str) -> bool:
        """Whether a real path lies in a root, and in nothing that is closed."""
        prefix = _as_prefix(real)
        return prefix.startswith(self._open_prefixes) and not prefix.lower().startswith(
            self._closed_prefixes
        )


def _as_prefix(path: str | Path) -> str:
    """The path as a string that those inside it start with. Paths compare ten times slower."""
    return os.path.normcase(path).rstrip(os.sep) + os.sep


def _spellings(name: str) -> list[str]:
    """The names on disk that a typed name may stand for.

    `%E9` may be a byte that is not UTF-8. Windows users type backslashes. macOS stores accents
    decomposed, so a file copied from there may spell them otherwise than its folder does.
    """
    if raw := _BYTE.search(name) and _BYTE.sub(lambda m: chr(0xDC00 + int(m[1], 16)), name):
        return [name, raw]
    if name.isascii() and "\\" not in name:
        return [name]
    parts = name.replace("\\", "/").split("/")
    forms = [
        dict.fromkeys(unicodedata.normalize(form, part) for form in ("NFC", "NFD"))
        for part in parts
    ]
    mixes = ("/".join(mix) for mix in islice(product(*forms), MOST_SPELLINGS))
    return list(dict.fromkeys((name, *mixes, unicodedata.normalize("NFD", "/".join(parts)))))


def _with_unique_names(files: Sequence[File]) -> list[File]:
    """The files, named by their absolute path where several roots hold the same name."""
    uses = Counter(file.name for file in files)
    return [
        replace(file, name=_absolute_name(file)) if uses[file.name] > 1 else file for file in files
    ]


def _absolute_name(file: File) -> str:
    path = Path(file.path)
    return _sendable(path.with_name(name_behind_stub(path.name) or path.name).as_posix())


def _matching_entries(
    entries: Sequence[os.DirEntry[str]], parts: Sequence[str], steps: set[int]
) -> Iterator[tuple[os.DirEntry[str], str, set[int]]]:
    """Each entry that the glob can go on with, its name, and the steps that the glob is then at."""
    steps = past_empty_matches(parts, steps)
    # Without a glob, all names that are not hidden fare alike, so they are matched once.
    ordinary = advance(parts, steps, "name") if parts == EVERYTHING else None
    for entry in entries:
        if ordinary and entry.name[0] not in ".~":
            yield entry, entry.name, ordinary
        elif after := advance(parts, steps, name := name_behind_stub(entry.name) or entry.name):
            yield entry, name, after


def _sendable(name: str) -> str:
    """The name with each byte that is not UTF-8 written like %E9, which `find` takes back."""
    if name.isascii():
        return name
    return re.sub("[\udc80-\udcff]", lambda byte: f"%{ord(byte[0]) & 0xFF:X}", name)


def _is_junction(entry: os.DirEntry[str]) -> bool:
    """Whether the entry is Windows' other kind of link to a folder, which passes for one."""
    tag = getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0) if WINDOWS else 0
    return tag == _JUNCTION


def _entries(folder: str) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        return list(entries)
