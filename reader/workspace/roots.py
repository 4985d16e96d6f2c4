"""The folders that a caller may read, and nothing beyond them."""

import os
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


class Roots:
    """`closed` are real paths that stay out of reach even inside a root: the state folder."""

    def __init__(self, folders: Iterable[Path], closed: Iterable[Path] = ()) -> None:
        self.folders = tuple(dict.fromkeys(Path(os.path.realpath(folder)) for folder in folders))
        self._closed = tuple(closed)
        self._drives = {folder.drive.lower() for folder in self.folders}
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
        return name if len(self.folders) == 1 or len(self.find(name)) == 1 else path.as_posix()

    def files(self, pattern: str | None = None, under: Sequence[Path] = ()) -> list[File]:
        """The files that match a glob, whatever its case, sorted by name."""
        starts = under or self.folders
        if pattern and Path(pattern).is_absolute():
            starts = [folder for folder in starts if Path(pattern).is_relative_to(folder)][:1]
            pattern = Path(pattern).relative_to(starts[0]).as_posix() if starts else None
        parts = _glob_parts(pattern) if pattern else EVERYTHING
        found = {file.path: file for start in starts for file in self.walk(start, parts)}
        files = list(found.values())
        if len(self.folders) > 1:
            uses = Counter(file.name for file in files)
            files = [
                replace(file, name=Path(file.path).as_posix()) if uses[file.name] > 1 else file
                for file in files
            ]
        return sorted(files, key=lambda file: file.name)

    def walk(self, start: Path, parts: Sequence[str] = EVERYTHING) -> Iterator[File]:
        """Regular files only. Hidden names and Office's lock files show only to a glob that
        spells their first character. A link to a folder is not entered: its target is walked
        where it really is, or lies outside."""
        root = next(folder for folder in self.folders if start.is_relative_to(folder))
        prefix = "".join(f"{part}/" for part in start.relative_to(root).parts)
        closed = {str(path) for path in self._closed}
        waiting = [(str(start), prefix, {0})] if self._inside(start) else []
        while waiting:
            folder, prefix, steps = waiting.pop()
            steps |= {step + 1 for step in steps if parts[step] == "**"}
            for entry in _entries(folder):
                after = _advance(parts, steps, entry.name)
                if not after or entry.path in closed:
                    continue
                if entry.is_dir(follow_symlinks=False):
                    waiting.append((entry.path, f"{prefix}{entry.name}/", after - {len(parts)}))
                elif len(parts) in after and self._is_file(entry):
                    yield File(prefix + entry.name, entry.path)

    def glance(self, judge: Callable[[str], str]) -> set[str] | None:
        """What `judge` makes of the names at the top of the roots; None if there are subfolders."""
        entries = [entry for folder in self.folders for entry in _entries(str(folder))]
        return None if any(e.is_dir() for e in entries) else {judge(e.name) for e in entries}

    def _is_file(self, entry: os.DirEntry[str]) -> bool:
        if entry.is_symlink():
            target = self._inside(Path(entry.path))
            return target is not None and target.is_file()
        return entry.is_file()

    def _inside(self, path: Path) -> Path | None:
        # On Windows, merely resolving a path on another host would open a connection to it.
        if path.drive.lower() not in self._drives:
            return None
        try:
            real = os.path.realpath(path, strict=True)
        except (OSError, ValueError):
            return None
        prefix = _as_prefix(real)
        if not prefix.startswith(self._open) or prefix.lower().startswith(self._shut):
            return None
        return Path(real)


def _as_prefix(path: str | Path) -> str:
    """Strings, because this is on every call's way and comparing Paths costs ten times more."""
    return os.path.normcase(path).rstrip(os.sep) + os.sep


def is_glob(name: str) -> bool:
    return any(mark in name for mark in "*?[")


def _spellings(name: str) -> list[str]:
    """Windows users type backslashes. macOS stores accents decomposed, so a file copied from
    there may spell them otherwise than its folder does."""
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


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except OSError:
        return []
