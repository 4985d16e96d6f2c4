"""What only a terminal gets: a progress bar, aligned columns, and no escape codes from files."""

import re
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ParamSpec, Self, TypeVar

from reader.paging.lookalikes import harmless
from reader.workspace.jobs import Job

if TYPE_CHECKING:
    from tqdm import tqdm

P = ParamSpec("P")
T = TypeVar("T")

WIDEST_COLUMN = 60  # a longer cell sticks out of its column rather than widening every row
NOTICED_SECONDS = 0.3  # a shorter wait gets no progress bar


def printable(text: str) -> str:
    return harmless(text) if sys.stdout.isatty() else text


def aligned(
    names: Sequence[str], rows: Sequence[Sequence[str]], right: Sequence[bool]
) -> Iterator[str]:
    """The lines of a table with padded columns. `right` says which are aligned to the right."""
    lines = [[re.sub(r"\s", " ", printable(cell)) for cell in row] for row in (names, *rows)]
    widths = [min(max(map(_width, column)), WIDEST_COLUMN) for column in zip(*lines, strict=True)]
    lines.insert(1, ["─" * width for width in widths])
    for line in lines:
        gaps = (" " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True))
        cells = zip(line, gaps, right, strict=True)
        yield "  ".join(gap + cell if flush else cell + gap for cell, gap, flush in cells).rstrip()


def _width(text: str) -> int:
    """The terminal columns that a text takes: two for a wide character, none for an accent."""
    spacing = (character for character in text if not unicodedata.combining(character))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in spacing)


class Progress:
    """A bar on standard error, once a first read has lasted long enough to be noticed."""

    def __init__(self) -> None:
        self._bar: tqdm[Any] | None = None
        self._started = time.monotonic()

    def __call__(self, name: str, job: Job) -> None:
        if not sys.stderr.isatty() or time.monotonic() - self._started < NOTICED_SECONDS:
            return
        if self._bar is None:
            from tqdm import tqdm

            self._bar = tqdm(leave=False, bar_format="{desc}")
        self._bar.bar_format = "{desc} {bar}" if job.total else "{desc}"
        self._bar.total, self._bar.n = job.total or None, min(job.done, job.total)
        self._bar.set_description_str(harmless(f"Reading {name}: {job.progress()}"))

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def then(self, function: Callable[P, T]) -> Callable[P, T]:
        """A wrapper of `function` that removes the bar before it calls it."""

        def call(*arguments: P.args, **named: P.kwargs) -> T:
            self.close()
            return function(*arguments, **named)

        return call

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
