"""The folders that a caller may read, and nothing beyond them."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import islice, product
from pathlib import Path

from reader.language.folding import fold

EVERYTHING = ("**", "*")
WINDOWS = os.name == "nt"

_JUNCTION = 0xA0000003
_BYTE = re.compile("%([89A-F][0-9A-F])")


@dataclass(frozen=True)
class File:
    name: str  # relative to its root; absolute when two roots hold that relative path
    path: str

    @property
    def size(self) -> int:
        return self._status[0]

    @property
    def modified(self) -> float:
        return self._status[1]

    @cached_property
    def _status(self) -> tuple[int, float]:
        """Asked only when needed: one page of a long list shows few files."""
        try:
            status = os.stat(self.path)  # noqa: PTH116 - a Path for each file doubles a listing's cost
        except OSError:
            return 0, 0.0
        return status.st_size, status.st_mtime


def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))


class Roots:
    """`closed` are real paths that stay out of reach even inside a root: the state folder.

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
        self._closed = tuple(closed)
        # A mapped drive's real name is that of its share.
        self._drives = {folder.drive.lower() for folder in (*self._names, *self.folders)}
        self._open = tuple(map(_as_prefix, self.folders))
        # Lower case, since most users' disks take "STATE" for "state".
        self._shut = tuple(_as_prefix(path).lower() for path in self._closed)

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
        folder = next(folder for folder in self.folders if path.is_relative_to(folder))
        name = path.relative_to(folder).as_posix()
        return _spelt(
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
        parts = _glob_parts(pattern) if pattern else EVERYTHING
        found = {file.path: file for start in starts for file in self.walk(start, parts, unread)}
        files = list(found.values())
        if len(self.folders) > 1:
            uses = Counter(file.name for file in files)
            files = [
                replace(file, name=_spelt(Path(file.path).as_posix()))
                if uses[file.name] > 1
                else file
                for file in files
            ]
        return sorted(files, key=lambda file: file.name)

    def walk(
        self, start: Path, parts: Sequence[str] = EVERYTHING, unread: set[str] | None = None
    ) -> Iterator[File]:
        """Regular files only. Hidden names and Office's lock files show only to a glob that
        spells their first character. A link to a folder is not entered: its target is walked
        where it really is, or lies outside. What cannot be looked at is added to `unread`."""
        unread = set() if unread is None else unread
        root = next(folder for folder in self.folders if start.is_relative_to(folder))
        prefix = "".join(f"{part}/" for part in start.relative_to(root).parts)
        closed = {str(path) for path in self._closed}
        if start == root and (fault := self.fault_of(root)):
            unread.add(fault)
            return
        waiting = [(str(start), prefix, {0})] if self._inside(start) else []
        while waiting:
            folder, prefix, steps = waiting.pop()
            steps |= {step + 1 for step in steps if parts[step] == "**"}
            usual = _advance(parts, steps, "a") if parts == EVERYTHING else None
            try:
                entries = _entries(folder)
            except OSError as error:
                unread.add(f"the folder {_spelt(prefix)} ({error.strerror})")
                continue
            for entry in entries:
                name = entry.name
                after = usual if usual and name[0] not in ".~" else _advance(parts, steps, name)
                if not after or entry.path in closed:
                    continue
                if entry.is_dir(follow_symlinks=False):
                    if not _is_junction(entry):
                        waiting.append((entry.path, f"{prefix}{name}/", after - {len(parts)}))
                elif len(parts) not in after:
                    continue
                elif not entry.is_symlink():
                    if entry.is_file():
                        yield File(_spelt(prefix + name), entry.path)
                elif target := self._inside(Path(entry.path)):
                    if target.is_file():
                        yield File(_spelt(prefix + name), entry.path)
                elif self._covers(os.path.realpath(entry.path)):
                    unread.add(f"{_spelt(prefix + name)} (a link to no file that can be read)")

    def fault_of(self, root: Path) -> str | None:
        """An unmounted share leaves nothing, or an empty folder."""
        try:
            with os.scandir(root) as entries:
                cause = "" if any(entries) else "empty: if it is a share, it may not be mounted"
            if real_path(root) != root:
                cause = "replaced by a link since the start"
        except OSError as error:
            cause = str(error.strerror)
        return f"the root {_spelt(root.as_posix())} ({cause})" if cause else None

    def glance(self, judge: Callable[[str], str]) -> set[str] | None:
        """What `judge` makes of the names at the top of the roots; None if there are subfolders."""
        try:
            entries = [entry for folder in self.folders for entry in _entries(str(folder))]
        except OSError:
            return None
        return None if any(e.is_dir() for e in entries) else {judge(e.name) for e in entries}

    def _inside(self, path: Path) -> Path | None:
        # On Windows, merely resolving a path on another host would open a connection to it.
        if path.drive.lower() not in self._drives:
            return None
        try:
            real = os.path.realpath(path, strict=True)
        except (OSError, ValueError):
            return None
        return Path(real) if self._covers(real) else None

    def _covers(self, real: str) -> bool:
        prefix = _as_prefix(real)
        return prefix.startswith(self._open) and not prefix.lower().startswith(self._shut)


def _as_prefix(path: str | Path) -> str:
    """Strings, because this is on every call's way and comparing Paths costs ten times more."""
    return os.path.normcase(path).rstrip(os.sep) + os.sep


def is_glob(name: str) -> bool:
    return any(mark in name for mark in "*?[")


def _spellings(name: str) -> list[str]:
    """Windows users type backslashes. macOS stores accents decomposed, so a file copied from
    there may spell them otherwise than its folder does."""
    if raw := _BYTE.search(name) and _BYTE.sub(lambda m: chr(0xDC00 + int(m[1], 16)), name):
        return [name, raw]
    if name.isascii() and "\\" not in name:
        return [name]
    parts = name.replace("\\", "/").split("/")
    forms = [
        dict.fromkeys(unicodedata.normalize(form, part) for form in ("NFC", "NFD"))
        for part in parts
    ]
    mixes = ("/".join(mix) for mix in islice(product(*forms), 32))
    return list(dict.fromkeys((name, *mixes, unicodedata.normalize("NFD", "/".join(parts)))))


def _glob_parts(pattern: str) -> tuple[str, ...]:
    parts: list[str] = []
    for part in pattern.replace("\\", "/").split("/"):
        if part not in ("", ".") and [part, *parts[-1:]] != ["**", "**"]:
            parts.append(fold(part))
    return (*parts, "*") if parts[-1:] in ([], ["**"]) else tuple(parts)


def _advance(parts: Sequence[str], steps: set[int], name: str) -> set[int]:
    """How many parts of the glob may have been used up once `name` is matched too."""
    hidden = name.startswith((".", "~$"))
    after = set()
    for step in steps:
        part = parts[step]
        if hidden and part[:1] != name[0]:
            continue
        if part == "**":
            after.add(step)
        elif part == "*" or fnmatchcase(fold(name), part):
            after.add(step + 1)
    return after


def _spelt(name: str) -> str:
    """A byte that is not UTF-8 is written like %E9, so that the name can be sent and given back."""
    if name.isascii():
        return name
    return re.sub("[\udc80-\udcff]", lambda byte: f"%{ord(byte[0]) & 0xFF:X}", name)


def _is_junction(entry: os.DirEntry[str]) -> bool:
    """Windows' other kind of link to a folder, which passes for a folder."""
    tag = getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0) if WINDOWS else 0
    return tag == _JUNCTION


def _entries(folder: str) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        return list(entries)
