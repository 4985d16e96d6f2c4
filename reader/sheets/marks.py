"""What the eye sees in a workbook's rows, and their values do not show."""

from collections.abc import Mapping

import polars as pl

from reader.notes import Note
from reader.phrases import clip
from reader.sheets.areas import letters
from reader.sheets.markup import Markup, currency_of
from reader.sheets.table import ROW, Column, RowMark

_COMMENT_LENGTH = 100


def find_marks(markup: Markup, frame: pl.LazyFrame, columns: Mapping[str, Column]) -> list[RowMark]:
    """The marks in the table's rows. The frame's columns are named by position."""
    marks = [
        RowMark(row, "filtered" if markup.filtered else "hidden") for row in markup.hidden_rows
    ]
    if markup.cells.height:
        cells = markup.cells.filter(pl.col("position").is_in([int(at) for at in columns]))
        marks += [RowMark(row, "struck") for row in cells.filter("struck")[ROW].unique().sort()]
        comments = cells.select(ROW, "position", "comment").drop_nulls()
        marks += [
            RowMark(row, "comment", _comment(row, at, text))
            for row, at, text in comments.iter_rows()
        ]
    rows = set(frame.select(ROW).collect().to_series()) if marks else set()
    return [mark for mark in marks if mark.row in rows]


def header_comments(markup: Markup, rows: list[int], columns: Mapping[str, Column]) -> list[Note]:
    """Notes for the comments on the header, which say how a column is meant: "in thousands"."""
    comments = markup.cells.select(ROW, "position", "comment").drop_nulls().iter_rows()
    return [
        Note("hint", f"Comment on {_comment(row, at, text)}.", columns=(columns[str(at)].name,))
        for row, at, text in comments
        if row in rows and str(at) in columns
    ]


def format_currencies(markup: Markup, entries: pl.LazyFrame, at: str) -> set[str]:
    """The currencies that stand only in the formats of a column's cells."""
    formats = markup.cells.filter(pl.col("position") == int(at)).select(ROW, "format").drop_nulls()
    used = formats.lazy().join(entries.drop_nulls(at).select(ROW), on=ROW).select("format").unique()
    return {code for format in used.collect().to_series() if (code := currency_of(format))}


def _comment(row: int, position: int, text: str) -> str:
    return f'{letters(position)}{row}: "{clip(" ".join(text.split()), _COMMENT_LENGTH)}"'
