"""Reads a table's rows for the evidence: all of a short one, and of a long one the odd rows.

Between those, one `Row` stands for each run of ordinary rows, so that every sum stays exact.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

import polars as pl

from reader.language.figures import HALF_CENT
from reader.paging.results import STRAY
from reader.sheets.arithmetic import figures_of
from reader.sheets.entries.roles import ColumnRoles
from reader.sheets.entries.row import Row
from reader.sheets.entries.shapes import UsualEntry
from reader.sheets.grid import row_is_in
from reader.sheets.labels import SURE, WEAK, read_label
from reader.sheets.sides import side_column, sign_of
from reader.sheets.table import ROW, Column
from reader.sheets.thresholds import (
    FIRST_ROWS,
    LAST_ROWS,
    MANY_ODD_ROWS,
    MAX_BLANK_SHARE,
    SHORT_TABLE_ROWS,
    UNDATED_TABLE_CELLS,
)


class RowReader:
    """Makes the `Row`s of a table whose columns are named by position."""

    def __init__(
        self,
        frame: pl.LazyFrame,
        columns: Mapping[str, Column],
        roles: ColumnRoles,
        labels: Mapping[str, Collection[str]],
    ) -> None:
        self._frame = frame.with_columns(figures_of(at, columns[at]) for at in roles.amounts)
        self._columns, self._roles, self._labels = columns, roles, labels
        self._numbers = frame.select(ROW).collect().to_series()
        height = len(self._numbers)
        is_small = not roles.dates and height * (len(columns) + 1) <= UNDATED_TABLE_CELLS
        self._is_whole = height <= SHORT_TABLE_ROWS or is_small
        head = self._frame.head(SHORT_TABLE_ROWS if self._is_whole else FIRST_ROWS).collect()
        self._usual = UsualEntry(head.rows(named=True), columns, roles, labels)
        self._side = side_column(head, columns)

    def read(self, marked: Collection[int]) -> list[Row]:
        """The rows in order. `marked` are those that stand out in a workbook's markup."""
        numbers = self._numbers
        if self._is_whole:
            return self._described(self._frame)
        ends = [*numbers.head(FIRST_ROWS), *numbers.tail(LAST_ROWS)]
        chosen = pl.concat([pl.Series([*ends, *marked], dtype=pl.Int64), self._odd_rows()])
        return self._with_runs(self._described(self._frame.filter(row_is_in(chosen))))

    def _described(self, frame: pl.LazyFrame) -> list[Row]:
        """A `Row` for each of the frame's rows."""
        numbers, rows = self._numbers, []
        gaps = numbers.filter(numbers.diff() > 1)
        # Where nearly every row follows a blank one, that says nothing.
        after_blank = set(gaps) if len(gaps) <= MAX_BLANK_SHARE * len(numbers) else set()
        foot = numbers[-LAST_ROWS] if len(numbers) > SHORT_TABLE_ROWS else 0
        for record in frame.collect().iter_rows(named=True):
            row = self._usual.describe(record, any_label=record[ROW] >= foot)
            row.after_blank = row.number in after_blank
            row.side = sign_of(record[self._side] or "") if self._side else 0
            rows.append(row)
        return rows

    def _odd_rows(self) -> pl.Series:
        """The numbers of the rows that have a label or lack a cell.

        Where thousands merely lack a cell, or have a label that is also a name, that is how
        entries are, and only those that add up are odd.
        """
        naming = sorted(self._usual.naming)
        lacking = pl.sum_horizontal(pl.lit(0), *(pl.col(at).is_null() for at in naming))
        has_figure = pl.any_horizontal(pl.col(self._roles.amounts).is_not_null())
        is_heading = ~has_figure & (lacking > 0) & (lacking >= len(naming) - 1)
        is_labelled = self._has_label(WEAK)
        is_sure = self._has_label(SURE) | (is_labelled & (lacking > 0)) | is_heading
        odd = self._frame.select(ROW, sure=is_sure, odd=is_labelled | (has_figure & (lacking > 0)))
        found = odd.filter(pl.col("sure") | pl.col("odd")).collect()
        if found.height - found["sure"].sum() <= MANY_ODD_ROWS:
            return found[ROW]
        return found[ROW].filter(found["sure"] | self._add_up(found[ROW]))

    def _has_label(self, least: int) -> pl.Expr:
        """Whether each row has a label of a total or a balance, of at least this weight."""
        tests = [pl.lit(False)]
        for at, texts in self._labels.items():
            column = self._columns[at]
            labels = [
                text for text in texts if (label := read_label(text)) and label.weight >= least
            ]
            if labels and (column.strays or column.type == "text"):
                tests.append(pl.col(STRAY + at if column.strays else at).is_in(labels))
        return pl.any_horizontal(tests).fill_null(False)

    def _add_up(self, numbers: pl.Series) -> pl.Series:
        """Whether each of these rows is the sum of the rows up to its neighbour among them."""
        places = self._numbers.search_sorted(numbers)
        adds_up = pl.repeat(False, len(numbers), eager=True)
        for at in self._roles.amounts:
            cells = self._cells(at)
            figure, through = cells.gather(places), cells.cum_sum().gather(places)
            above = through - figure - through.shift(fill_value=0)
            for run in (above, above.shift(-1, fill_value=0)):
                adds_up |= (figure != 0) & ((figure - run).abs() < HALF_CENT)
        return adds_up

    def _with_runs(self, rows: Sequence[Row]) -> list[Row]:
        """The rows, with one more for each run of the rows between them."""
        places = self._numbers.search_sorted(pl.Series([row.number for row in rows]))
        running = [self._cells(at).cum_sum().gather(places) for at in self._roles.amounts]
        marks = zip(rows, places, zip(*running, strict=True), strict=True)
        found = [rows[0]]
        for (upper, start, before), (row, end, through) in pairwise(marks):
            if count := end - start - 1:
                ends = zip(before, through, row.figures, strict=True)
                sums = [last - figure - first for first, last, figure in ends]
                found.append(Row(upper.number + 1, sums, count, settled=True))
            found.append(row)
        return found

    def _cells(self, at: str) -> pl.Series:
        return self._frame.select(pl.col(at).fill_null(0)).collect().to_series()
