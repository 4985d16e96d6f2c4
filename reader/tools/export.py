"""All the rows of a result, for a script or a file."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import polars as pl

from reader.errors import ReaderError
from reader.paging.bodies.rows import batches
from reader.paging.cells import as_text, column_names, spreadsheet_csv
from reader.paging.results import STRAY, Rows
from reader.paging.workbook import About, write_workbook
from reader.tools.output import new_file
from reader.tools.service import Request


def frames_of(rows: Rows, numbered: bool) -> Iterator[pl.DataFrame]:
    """All the rows, in batches. Unless `numbered`, `_row` stays only as the sole column."""
    for frame in batches(rows):
        yield frame if numbered or frame.width == 1 else frame.drop("_row", strict=False)


def write_file(
    path: Path, request: Request, force: bool, frames: Iterator[pl.DataFrame], about: About
) -> None:
    """Write the rows to a person's own file, in the format that its suffix names."""
    if (write := WRITERS.get(path.suffix.lower())) is None:
        raise ReaderError(f"{path} must end in {' or '.join(WRITERS)}.")
    with new_file(path, request, force) as draft, draft.open("wb") as file:
        write(file, frames, about)


def write_csv(file: BinaryIO, frames: Iterator[pl.DataFrame], about: About) -> None:
    for number, frame in enumerate(frames):
        file.write(spreadsheet_csv(frame, header=number == 0))


def write_parquet(file: BinaryIO, frames: Iterator[pl.DataFrame], about: About) -> None:
    from pyarrow.parquet import ParquetWriter

    first = _one_type_a_column(next(frames)).to_arrow()
    with ParquetWriter(file, first.schema) as writer:
        writer.write(first)
        for frame in frames:
            writer.write(_one_type_a_column(frame).to_arrow())


WRITERS = {".csv": write_csv, ".parquet": write_parquet, ".xlsx": write_workbook}


def _one_type_a_column(frame: pl.DataFrame) -> pl.DataFrame:
    """The frame with each column that has stray cells as text: Parquet has no mixed column."""
    text = as_text(frame)
    return pl.DataFrame(
        [(text if STRAY + name in frame.columns else frame)[name] for name in column_names(frame)]
    )
