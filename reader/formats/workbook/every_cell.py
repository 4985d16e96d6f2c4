"""The sheet `_cells`: one row for each cell of a workbook that holds anything."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from reader.formats.workbook.cells import load
from reader.notes import Note
from reader.phrases import clip, counted, some
from reader.sheets.areas import letters
from reader.sheets.columns.spellings import as_shown
from reader.sheets.grid import FIRST_RECORD_ROW, Grid
from reader.sheets.markup import PLACE
from reader.sheets.store import save_table
from reader.sheets.table import CELLS, ROW, Column, ColumnType, Sheet, Table
from reader.sheets.thresholds import NAME_LENGTH
from reader.workspace.worker import advance

# What makes a column one of formulas.
_FORMULA_SHARE = 0.6  # of its figures
_MIN_FORMULAS = 3

_LISTED_CELLS = 8  # in a note

_TYPES: dict[str, ColumnType] = {"row": "integer", "struck": "boolean", "hidden": "boolean"}
_NAMES = "sheet cell row column value formula format comment fill struck hidden"
_COLUMNS = [Column(name, _TYPES.get(name, "text")) for name in _NAMES.split()]


def build_cells(path: Path, sheets: Sequence[Sheet], folder: Path) -> None:
    """Writes the table of all cells of these sheets."""
    frames, notes = [], []
    unavailable = defaultdict(list)
    for sheet in sheets:
        grid = load(path, sheet.name, everything=True)
        frames.append(_cells_of(grid, sheet))
        name = clip(sheet.name, NAME_LENGTH)
        notes += [note.about(name) for note in grid.notes]
        if count := len(grid.markup.uncomputed):
            says = f"{name}: no value is stored for {counted(count, 'formula')}."
            notes.append(Note("omission", says))
        unavailable[grid.markup.unavailable].append(name)
        advance()
    cells = pl.concat(frames)
    notes += [
        Note("omission", f"{some(names)}: the file does not tell {what}.")
        for what, names in unavailable.items()
        if what
    ]
    if typed := _typed_over(cells):
        notes.append(
            Note("hint", f"Numbers typed in a column of formulas: {some(typed, _LISTED_CELLS)}.")
        )
    frame = cells.with_row_index(ROW, FIRST_RECORD_ROW).cast({ROW: pl.Int64}).lazy()
    save_table(folder, Table(frame, cells.height, _COLUMNS, CELLS, (1,), notes=notes))


def _cells_of(grid: Grid, sheet: Sheet) -> pl.DataFrame:
    markup, piece = grid.markup, next(grid.pieces())
    values = piece.unpivot(index=ROW, variable_name="position").drop_nulls("value")
    cells = values.cast({"position": pl.Int64, "value": pl.String}).join(
        markup.cells, on=list(PLACE), how="full", coalesce=True
    )
    cells = cells.filter(pl.any_horizontal(pl.col("value", "formula", "comment").is_not_null()))
    names = {at: letters(at) for at in cells["position"].unique()}
    column = pl.col("position").replace_strict(names, default=None, return_dtype=pl.String)
    return cells.sort(*PLACE).select(
        sheet=pl.lit(sheet.name),
        cell=pl.concat_str(column, ROW),
        row=ROW,
        column=column,
        value=as_shown(pl.col("value")),
        formula="=" + pl.col("formula"),
        format="format",
        comment="comment",
        fill="fill",
        struck=pl.col("struck").fill_null(False),
        hidden=pl.col(ROW).is_in(list(markup.hidden_rows))
        | pl.col("position").is_in(list(markup.hidden_columns))
        | sheet.hidden,
    )


def _typed_over(cells: pl.DataFrame) -> list[str]:
    """The numbers typed among formulas, but for a first one, which may start a running sum."""
    computed = pl.col("formula").is_not_null()
    figures = cells.filter(computed | pl.col("value").cast(pl.Float64, strict=False).is_not_null())
    among = (
        (computed.mean() > _FORMULA_SHARE)
        & (computed.sum() >= _MIN_FORMULAS)
        & (computed.cum_sum() > 0)
    )
    typed = figures.filter(~computed & among.over("sheet", "column"))
    return [
        f"{clip(sheet, NAME_LENGTH)}!{cell}"
        for sheet, cell in typed.select("sheet", "cell").iter_rows()
    ]
