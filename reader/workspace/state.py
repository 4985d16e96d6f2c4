"""The state folder: immutable files written by atomic rename, so that processes can share it."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from reader.errors import ReaderError


class State:
    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        if folder is None:
            from platformdirs import user_cache_dir

            folder = user_cache_dir("paged-reader", appauthor=False)
        self.folder = Path(os.path.realpath(Path(folder).expanduser()))
        self.cache = self.folder / "cache"
        self.spills = self.folder / "spill"
        self.receipts = self.folder / "receipts"
        self.queries = self.folder / "queries"
        self.digests = self.folder / "digests"
        self.index = self.folder / "index"
        self.locks = self.folder / "locks"
        self.drafts = self.folder / "drafts"
        self.written = 0  # bytes, by `write`

    def prepare(self, part: Path) -> Path:
        """Make sure that a part exists. Every write does, since the folder may be deleted."""
        if not part.is_dir():
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            part.mkdir(mode=0o700, exist_ok=True)
        return part

    @contextmanager
    def draft(self, target: Path) -> Iterator[Path]:
        """A path to make a file or folder at; it becomes `target` only if the block ends well."""
        with self.scratch() as draft:
            yield draft
            self.prepare(target.parent)
            draft.replace(target)

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A path to make a file or folder at, which is deleted unless the block moves it."""
        path = self.prepare(self.drafts) / secrets.token_hex(8)
        try:
            yield path
        finally:
            if os.path.lexists(path):
                _delete(path)

    def write(self, target: Path, content: bytes) -> None:
        with self.draft(target) as draft:
            self.written += draft.write_bytes(content)

    def remove(self, path: Path) -> None:
        """Delete a file or a folder. A folder is moved away first, so nobody sees half of it."""
        if path.is_dir():
            with suppress(OSError):
                path = path.replace(self.prepare(self.drafts) / secrets.token_hex(8))
        _delete(path)

    def refusal(self, error: OSError) -> ReaderError:
        """The message for a write to the state folder that failed."""
        return ReaderError(
            f"The state folder cannot be written to ({error.strerror or error}). Free some disk "
            "space (`paged-reader cache --clear` helps) or choose another with --state-dir, "
            "then call again."
        )


def _delete(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()
