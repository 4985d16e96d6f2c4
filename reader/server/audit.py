"""One JSON line per call: who, what, which files, tokens, time and outcome. Never any content."""

import json
import os
import sys
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from reader.errors import ReaderError
from reader.phrases import clip

LONGEST_NAME = 1000  # characters of a file's name


class Audit:
    """Writes to standard error unless given a file, which is reopened so that it can be rotated."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        try:
            if path:
                path.touch(mode=0o600)
        except OSError as error:
            raise ReaderError(
                f"The audit log {path} cannot be written ({error.strerror}). Change audit_log."
            ) from None

    def write(
        self,
        caller: str | None,
        what: str,
        outcome: str,
        *,
        files: Sequence[str] = (),
        tokens: int = 0,
        seconds: float = 0,
    ) -> None:
        line = json.dumps(
            {
                "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
                "caller": caller,
                "call": clip(what),
                "files": [clip(file, LONGEST_NAME) for file in files],
                "tokens": tokens,
                "ms": round(seconds * 1000, 1),
                "outcome": outcome,
            }
        )
        if self._path:
            try:
                with open(self._path, "a", encoding="ascii", opener=_private) as log:
                    log.write(line + "\n")
                return
            except OSError as error:
                sys.stderr.write(f"The audit log cannot be written ({error.strerror}).\n")
        sys.stderr.write(line + "\n")
        sys.stderr.flush()


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
