"""From what a caller typed to a file that is theirs to read. Nothing is opened any other way."""

import os
import stat
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path

from reader.errors import NotFound, ReaderError
from reader.notes import Note, NoteKind
from reader.phrases import clip, closest, counted, some
from reader.workspace.globs import is_glob
from reader.workspace.placeholders import stub_of
from reader.workspace.references import MEMBER, Reference, read_reference
from reader.workspace.roots import File, Roots
from reader.workspace.snapshots import Snapshots
from reader.workspace.source import Source
from reader.workspace.versions import Digests, signature_of, size_mark, version_of

MAX_FILE_BYTES = 2 * 2**30
MAX_PATH_LENGTH = 4096
LONGEST_NAME_SHOWN = 200  # characters
NAMES_SHOWN = 5  # of the files that were left out
NAMES_COMPARED = 5000  # for suggestions, so that a typo in a huge root is still answered at once


@dataclass(frozen=True)
class Caller:
    name: str  # empty for the one user of stdio, the CLI and the library
    roots: Roots


class Access:
    """A caller's way to their files during one call, in which each name is looked up once."""

    def __init__(self, caller: Caller, digests: Digests, snapshots: Snapshots) -> None:
        self.caller = caller
        self.unread: set[str] = set()  # what this call's listings could not look at
        self.in_cloud: set[str] = set()  # the placeholders that its folders and globs left out
        self._snapshots = snapshots
        self._roots = caller.roots
        self._find = cache(caller.roots.find)
        self._digests = digests

    def open(self, file: str) -> Source:
        """The file behind a path or a reference. A file that has the literal name wins."""
        if len(file) > MAX_PATH_LENGTH:
            raise self._missing(clip(file))
        if paths := self._find(file):
            return self._only(file, paths)
        reference = read_reference(file.strip())
        if reference.version:
            source = self.follow(reference)
        elif paths := self._find(reference.name) or self._find(file.partition(MEMBER)[0]):
            source = self._only(reference.name, paths)
        else:
            self._refuse_stub(reference.name)
            raise self._missing(file.partition(MEMBER)[0])
        return replace(source, place=reference.place)

    def holds(self, name: str) -> bool:
        """Whether a file or folder of this name lies inside the roots."""
        return bool(self._find(name))

    def is_in_cloud(self, name: str) -> bool:
        """Whether the name is that of a placeholder, or of a file for which iCloud left a stub."""
        paths = self._find(name) or self._find(stub_of(name))
        return any(File(name, str(path)).placeholder for path in paths)

    def reaches(self, ref: str) -> bool:
        """Whether a reference's file is still inside the roots: changed, or else moved."""
        reference = read_reference(ref)
        with suppress(ReaderError):
            return self.holds(reference.name) or bool(self.follow(reference))
        return False

    def follow(self, reference: Reference) -> Source:
        """The content that the reference was made for, wherever in the roots it now is."""
        assert reference.version
        current = None
        for path in self._find(reference.name):
            with suppress(ReaderError):
                current = self._read(path)
                if current.version == reference.version:
                    return current
                for copy in self._snapshots.all_of(path):
                    if (start := self._read(path, copy)).version == reference.version:
                        return start
        if moved := self._find_moved(reference.name, reference.version):
            return replace(moved, moved_from=reference.name)
        if current:
            raise ReaderError(
                f"{current.name} has changed since this reference was made (version "
                f"{reference.version}, now {current.version}), so the same place may hold "
                f'something else. Find the passage again with file="{current.name}".'
            )
        for path in self._find(reference.name):
            self._read(path)  # it is there but cannot be read: say why
        self._refuse_stub(reference.name)
        shown = clip(reference.name, LONGEST_NAME_SHOWN)
        raise NotFound(
            f'No file inside the roots has the content of "{shown}" at '
            f"version {reference.version}: it was deleted, or moved and changed, or is not "
            "yours to read. list_files shows what there is."
        )

    def files(self, file: str | None) -> list[File] | None:
        """The files of a folder, a glob or (no name) all roots; None for any other `file`."""
        if file is None or file.strip() in ("", "/"):
            return self._roots.files(unread=self.unread)
        if len(file) > MAX_PATH_LENGTH:
            return None
        if paths := self._find(file):
            folders = [path for path in paths if path.is_dir()]
            return self._roots.files(under=folders, unread=self.unread) if folders else None
        if not is_glob(file):
            return None
        reference = read_reference(file)
        if reference.version or self._find(reference.name):
            return None
        return self._roots.files(file, unread=self.unread)

    def add_omissions(self, other: "Access") -> None:
        """Take over what another call left out, since this one uses its result."""
        self.unread |= other.unread
        self.in_cloud |= other.in_cloud

    def omissions(self, unread_as: NoteKind = "omission") -> list[Note]:
        """What may be missing from this call's result, or be the cause of its error."""
        notes = []
        if self.unread:
            says = f"Could not be read, and left out: {some(sorted(self.unread), NAMES_SHOWN)}."
            notes.append(Note(unread_as, says))
        if self.in_cloud:
            says = (
                f"Left out, {counted(len(self.in_cloud), 'file')} in the cloud and not on this "
                f"disk: {some(sorted(self.in_cloud), NAMES_SHOWN)}. Reading one by its name "
                "downloads it."
            )
            notes.append(Note(unread_as, says))
        if self._roots.lack:
            notes.append(Note("omission", self._roots.lack))
        return notes

    def _find_moved(self, name: str, version: str) -> Source | None:
        """Any file in the roots that has this version. Those of the same name are tried first."""
        present = (file for file in self._roots.files() if not file.placeholder)
        alike = [file for file in present if version.startswith(size_mark(file.size))]
        for file in sorted(alike, key=lambda file: Path(file.name).name != Path(name).name):
            for path in self._find(file.path):
                with suppress(ReaderError):
                    if (source := self._read(path)).version == version:
                        return source
        return None

    def _refuse_stub(self, name: str) -> None:
        """Refuse a file for which iCloud has left a stub: opening that downloads nothing."""
        if self._find(stub_of(name)):
            raise ReaderError(
                f"{name} is in iCloud, and not on this disk. Download it in the Finder, then call "
                "again."
            )

    def _only(self, name: str, paths: list[Path]) -> Source:
        """The one file that a name leads to. A name that several roots hold is refused."""
        if len(paths) > 1:
            choices = ", ".join(path.as_posix() for path in paths)
            raise ReaderError(f'Several roots hold "{name}". Give one of: {choices}.')
        return self._read(paths[0])

    def _read(self, path: Path, copy: Path | None = None) -> Source:
        """The file with its version. `copy` is a snapshot to read in its place."""
        name = self._roots.name_of(path)
        try:
            status = path.stat()
            _require_readable(name, status)
            if copy := copy or self._snapshots.current(path, status):
                path, status = copy, copy.stat()
            digest = self._digests.of(path, status)
        except FileNotFoundError:
            raise self._missing(name) from None
        except OSError as error:
            raise ReaderError(
                f"{name} is locked or cannot be opened ({error.strerror}). Close it in the "
                "program that holds it, or check its permissions, then call again."
            ) from None
        version = version_of(status.st_size, digest)
        return Source(
            path, name, status.st_size, digest, version, signature_of(status), growing=bool(copy)
        )

    def _missing(self, name: str) -> NotFound:
        """The error for a name that leads nowhere: the same if the file is somebody else's."""
        names = sorted(file.name for file in islice(self._roots.walk_all(), NAMES_COMPARED))
        by_last_part = {other.rpartition("/")[2]: other for other in names}
        last_part = name.replace("\\", "/").rpartition("/")[2]
        near = [by_last_part[match] for match in closest(last_part, by_last_part, 3)]
        hint = f" Closest: {', '.join(near)}." if near else ""
        self.unread.update(filter(None, map(self._roots.fault_of, self._roots.folders)))
        return NotFound(
            f'No file "{clip(name, LONGEST_NAME_SHOWN)}" inside the roots (a path that leads '
            f"outside them is refused).{hint} list_files shows what there is."
        )


def _require_readable(name: str, status: os.stat_result) -> None:
    """Refuse anything but a regular file that is neither empty nor over the limit."""
    if stat.S_ISDIR(status.st_mode):
        raise ReaderError(f'"{name}" is a folder. Name one file; list_files shows them.')
    if not stat.S_ISREG(status.st_mode):
        raise ReaderError(f"{name} is a pipe or a device. Only regular files are read.")
    if not status.st_size:
        raise ReaderError(f"{name} is empty (0 bytes). Save or copy it again.")
    if status.st_size > MAX_FILE_BYTES:
        raise ReaderError(
            f"{name} has {status.st_size / 2**30:.1f} GB, over the limit of "
            f"{MAX_FILE_BYTES >> 30} GB. Split it into several files."
        )
