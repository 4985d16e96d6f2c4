"""Files that a person asks for: whole or not at all, and never over a file that was read."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from reader.errors import ReaderError
from reader.tools.service import Request


@contextmanager
def new_file(path: Path, request: Request, force: bool) -> Iterator[Path]:
    """A draft to write to, which becomes `path` if the block ends well."""
    if path.exists():
        read = (found for name in request.opened for found in request.caller.roots.find(name))
        if any(path.samefile(source) for source in read):
            raise ReaderError(f"{path} is a file being read. Choose another output.")
        if not force:
            raise ReaderError(f"{path} exists. Choose another output, or add --force (force=True).")
    draft = path.with_name(f".{secrets.token_hex(8)}.draft")
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        raise ReaderError(
            f"{path} cannot be written ({error.strerror or error}). Choose another output."
        ) from None
    finally:
        draft.unlink(missing_ok=True)
