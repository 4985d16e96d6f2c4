"""All the rows of a result, for a script or a file."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from reader.errors import ReaderError
from reader.paging.bodies.rows import batches
from reader.paging.exports import WRITERS
from reader.paging.results import Rows
from reader.paging.workbook import About
from reader.tools.output import new_file
from reader.tools.service import Request


def frames_of(rows: Rows, numbered: bool) -> Iterator[pl.DataFrame]:
    for frame in batches(rows):
        yield frame if numbered or frame.width == 1 else frame.drop("_row", strict=False)


def write_file(
    path: Path, request: Request, force: bool, frames: Iterator[pl.DataFrame], about: About
) -> None:
    if (write := WRITERS.get(path.suffix.lower())) is None:
        raise ReaderError(f"{path} must end in {' or '.join(WRITERS)}.")
    with new_file(path, request, force) as draft, draft.open("wb") as file:
        write(file, frames, about)
