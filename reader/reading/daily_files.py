"""Many small files with one header, such as a year of daily exports, read in one go.

Reading a table takes some two hundred calls of polars, however few its rows. So the rows of all
files are read as one table, and if that needs no remark, each file's table is a slice of it.
Anything else (a title, a total, a stray cell, a guess) has each file read by itself.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from pathlib import Path

import polars as pl

from reader.call import Call
from reader.errors import Disturbed, ReaderError
from reader.formats import format_of, table_format_of
from reader.language.figures import HALF_CENT
from reader.reading.grids import FORMAT
from reader.reading.sheets import read_table
from reader.sheets.grid import Grid, numbered, without_blank_rows
from reader.sheets.store import load_table
from reader.sheets.table import ROW, ReadOptions, Table
from reader.workspace.jobs import Job
from reader.workspace.source import Source
from reader.workspace.versions import signature_of

LEAST_FILES = 20  # fewer are soon read one by one, and a further file then costs only itself
MOST_BYTES = 50_000  # of each file
LARGEST_COUNT = 50  # smaller whole numbers, such as quantities, often add up by chance

_HEIGHTS = "heights.json"  # each file's number of rows; absent if the files must be read alone


def read_together(call: Call, sources: Sequence[Source]) -> list[Table] | None:
    """The table of each file, or None if they are not alike and plain enough."""
    if len(sources) < LEAST_FILES or not all(map(_is_small_text, sources)):
        return None
    model = read_table(call, max(sources, key=lambda source: source.size), None, ReadOptions())
    if not _is_plain(model, may_guess=True):
        return None
    contents = [(source.digest, Path(source.name).suffix) for source in sources]
    key = f"together-{FORMAT}-{hashlib.sha256(ascii(contents).encode()).hexdigest()}"

    def build(folder: Path, job: Job) -> None:
        job.run(_build, sources, bool(model.balances), folder, kit="table")
        if any(signature_of(source.path.stat()) != source.signature for source in sources):
            raise Disturbed("is stacked with a file that changed meanwhile. Call again.")

    return call.cached(sources[0], key, build, partial(_load, key))


def _is_small_text(source: Source) -> bool:
    format = format_of(source)
    return source.size <= MOST_BYTES and not (format.sheets or format.pages or format.only)


def _is_plain(table: Table, *, may_guess: bool = False) -> bool:
    """Whether a table is a header over entries, with nothing to say about any row."""
    notes = [note for note in table.notes if not (may_guess and note.kind == "guess")]
    notes += [note for note in table.checks if note.kind not in ("check", "hint")]
    has_more = table.above or table.below or table.left_out or table.regions or table.statements
    has_strays = any(column.strays for column in table.columns)
    return list(table.header_rows) == [1] and not (notes or has_more or has_strays)


def _build(sources: Sequence[Source], has_balances: bool, folder: Path) -> None:
    """Runs in a worker. Where one file has balances, their chain must run through all."""
    from reader.sheets.build import build_table

    try:
        grids = [_grid_of(source) for source in sources]
        files = [without_blank_rows(pl.concat(grid.pieces(), how="diagonal")) for grid in grids]
    except (ReaderError, ValueError):  # reading that file alone tells what is wrong with it
        return
    if not all(_is_like(files[0], *file) for file in zip(files, grids, strict=True)):
        return
    cells = pl.concat([files[0][:1], *(file[1:] for file in files)], rechunk=True).drop(ROW)
    whole = replace(grids[0], pieces=lambda: numbered([cells], 1))
    build_table(whole, None, ReadOptions(), folder)
    table, heights = load_table(folder), [file.height - 1 for file in files]
    is_whole = table.height == sum(heights) and bool(table.balances) == has_balances
    if is_whole and _is_plain(table) and not _may_hide_rows(table, heights):
        (folder / _HEIGHTS).write_text(json.dumps(heights), encoding="utf-8")


def _grid_of(source: Source) -> Grid:
    load = table_format_of(source).grid
    assert load
    return load(source.path, None)


def _is_like(first: pl.DataFrame, cells: pl.DataFrame, grid: Grid) -> bool:
    """Whether a file has the first one's header, and under it rows without a break."""
    if grid.names is not None or grid.notes or grid.cut_row() or cells.is_empty():
        return False
    is_unbroken = cells[ROW][-1] == cells.height
    return is_unbroken and cells.columns == first.columns and cells.row(0) == first.row(0)


def _may_hide_rows(table: Table, heights: Sequence[int]) -> bool:
    """Whether some row could be no entry in its own file: a lone remark, or a total."""
    file = pl.Series([number for number, height in enumerate(heights) for _ in range(height)])
    filled = pl.sum_horizontal(pl.exclude(ROW).is_not_null())
    has_gaps = filled < len(table.columns)
    odd = [has_gaps & (filled == 1)]
    for at, column in enumerate(table.columns, 1):
        if column.type in ("integer", "number"):
            figures = pl.nth(at)
            is_amount = (figures.abs() > LARGEST_COUNT) | (column.type == "number")
            may_be_total = has_gaps | (is_amount & (pl.len().over(pl.lit(file)) > 2))
            odd.append(may_be_total & _adds_up_others(figures).over(pl.lit(file)))
    return bool(table.frame.select(pl.any_horizontal(odd).any()).collect().item())


def _adds_up_others(figures: pl.Expr) -> pl.Expr:
    """Whether a figure is the sum of all the others, or of the two or more above it."""
    is_total = (2 * figures - figures.sum()).abs() < HALF_CENT
    is_subtotal = ((2 * figures - figures.cum_sum()).abs() < HALF_CENT) & (figures.cum_count() > 2)
    return (is_total | is_subtotal) & (figures != 0)


def _load(key: str, folder: Path) -> list[Table] | None:
    if not (folder / _HEIGHTS).exists():
        return None
    whole = load_table(folder)
    heights = json.loads((folder / _HEIGHTS).read_text(encoding="utf-8"))
    spans = zip(accumulate(heights, initial=0), heights, strict=False)
    return [
        replace(
            whole,
            frame=whole.frame.slice(start, height).with_columns(pl.col(ROW) - start),
            height=height,
            key=f"{key}-{number}",
            balances=None,
        )
        for number, (start, height) in enumerate(spans)
    ]
