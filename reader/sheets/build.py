"""A first read, from file to cache folder. It runs in a worker process."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import polars as pl

from reader.notes import Note
from reader.paging.results import STRAY
from reader.phrases import some
from reader.sheets import store
from reader.sheets.columns import Typing
from reader.sheets.grid import Grid
from reader.sheets.layout import Layout
from reader.sheets.merges import fill_merged_labels
from reader.sheets.table import ROW, Column, ReadOptions, Table
from reader.sheets.totals import Totals
from reader.workspace.worker import advance


def build_table(grid: Grid, sheet: str | None, options: ReadOptions, folder: Path) -> None:
    layout = Layout(grid, options.header_row)

    def convert(typing: Typing) -> Iterator[pl.DataFrame]:
        for piece in layout.body():
            yield typing.convert(fill_merged_labels(piece, grid.merges))
            advance()
        if typing.readings is None:
            yield typing.convert(pl.DataFrame(schema={ROW: pl.Int64}))

    typing = Typing(grid, layout.labels, options.read_as)
    frame = store.write_rows(folder, convert(typing))
    if again := typing.second_pass():
        typing, frame = again, store.write_rows(folder, convert(again))
    columns, guesses = typing.describe()
    totals = Totals(frame, typing.height, columns, typing.total_labels)
    notes = [
        *(layout.notes() if columns else ()),
        *grid.notes,
        *guesses,
        *(_overflow(frame, typing, layout) if sheet is None else ()),
        *_second_table(frame, columns),
        *totals.notes,
    ]
    table = Table(
        frame,
        typing.height,
        list(columns.values()),
        sheet,
        header_rows=layout.header_rows,
        above=[(line.row, line.text) for line in layout.above],
        below=[(line.row, line.text) for line in layout.below],
        totals=sorted(totals.rows.items()),
        notes=notes,
    )
    store.write_facts(folder, table, list(columns))


def _overflow(frame: pl.LazyFrame, typing: Typing, layout: Layout) -> list[Note]:
    """A few cells past the last name are often an unquoted separator, which shifts its row."""
    if not layout.labels:
        return []
    past = str(max(layout.labels) + 1)
    if past not in typing.tallies or not 0 < 2 * typing.tallies[past].filled <= typing.height:
        return []
    rows = frame.drop_nulls(past).select(ROW).collect()[ROW].to_list()
    if not rows:
        return []
    return [
        Note("doubt", f"Rows with more cells than the header, which may be shifted: {some(rows)}.")
    ]


def _second_table(frame: pl.LazyFrame, columns: Mapping[str, Column]) -> list[Note]:
    """A row of words across the columns of values, after a blank row or a title."""
    typed = [at for at, column in columns.items() if column.type != "text"]
    worded = [pl.col(STRAY + at).str.contains(r"^\p{L}{3}") for at in typed if columns[at].strays]
    if not worded:
        return []
    no_values = pl.all_horizontal(pl.col(typed).is_null())
    apart = (pl.col(ROW).diff() > 1) | (no_values.shift() & (pl.col(ROW).diff().shift() > 1))
    named = pl.sum_horizontal(worded) >= min(2, len(typed))
    rows = frame.filter(named & no_values & apart).select(ROW).head(1).collect()[ROW]
    return [
        Note(
            "doubt",
            f"Row {row} looks like the header of a second table, whose rows are included; "
            f"header_row={row} reads it, and where on _row keeps it out.",
            "header_row",
        )
        for row in rows
    ]
