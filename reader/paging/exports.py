"""A result's rows as a file of their own."""

from collections.abc import Iterator
from typing import BinaryIO

import polars as pl

from reader.paging.cells import as_text, column_names, spreadsheet_csv
from reader.paging.results import STRAY
from reader.paging.workbook import About, write_workbook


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
    """Parquet has no mixed column, so one with stray cells is written as text."""
    text = as_text(frame)
    return pl.DataFrame(
        [(text if STRAY + name in frame.columns else frame)[name] for name in column_names(frame)]
    )
