"""Runs the steps of a first read, from a grid to a cache folder, in a worker process."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import polars as pl

from reader.notes import Note
from reader.phrases import clip, quoted, some
from reader.sheets import doubts, marks, store
from reader.sheets.areas import Area
from reader.sheets.columns.conversion import Typing
from reader.sheets.columns.groups import fill_groups, fill_merged_labels
from reader.sheets.entries.find import Found, find_entries
from reader.sheets.grid import Grid, cropped
from reader.sheets.layout.parts import Layout
from reader.sheets.splitting.plots import Plot, find_plots
from reader.sheets.splitting.survey import others_note, survey, texts
from reader.sheets.table import ROW, Column, LeftOut, ReadOptions, Region, Table, plain_name
from reader.workspace.threads import in_background
from reader.workspace.worker import advance


def build_table(grid: Grid, sheet: str | None, options: ReadOptions, folder: Path) -> None:
    """Writes all of the grid as one table."""
    store.write_facts(
        folder, *_read(grid, Layout(grid, options.header_row), sheet, options, folder)
    )


def build_first(grid: Grid, sheet: str | None, options: ReadOptions, folder: Path) -> None:
    """Writes the grid's first table, or the one that has `header_row`, and names the others."""
    if grid.names is not None or options.header_row == 0:
        return build_table(grid, sheet, options, folder)
    grid, piece = _peeked(grid)
    plots = find_plots(grid, piece)
    found = survey(grid, plots, sheet) if len(plots) > 1 else []
    if not found:
        layout = Layout(grid, options.header_row, plots[0].header_row if len(plots) == 1 else None)
        return store.write_facts(folder, *_read(grid, layout, sheet, options, folder))
    plot, region = _choose(found, options.header_row or 0)
    regions = [other for _, other in found]
    grid = cropped(grid, plot.area)
    layout = Layout(grid, options.header_row, plot.header_row)
    table, positions = _read(grid, layout, sheet, _options_for(region, regions, options), folder)
    table = replace(table, below=sorted({*table.below, *region.below}))
    if len(regions) > 1:
        notes = [others_note(regions, region, sheet), *table.notes]
        table = replace(table, notes=notes, regions=regions)
    return store.write_facts(folder, table, positions)


def _choose(tables: Sequence[tuple[Plot, Region]], header_row: int) -> tuple[Plot, Region]:
    """The table that has this row, or else the first, stretched down to it."""
    for plot, region in tables:
        if plot.area.top <= header_row <= plot.area.bottom:
            return plot, region
    plot, region = tables[0]
    stretched = plot.area._replace(bottom=max(plot.area.bottom, header_row))
    return plot._replace(area=stretched), region


def _options_for(chosen: Region, regions: Sequence[Region], options: ReadOptions) -> ReadOptions:
    """The options without the columns of other tables, which are for a call that goes on there."""
    elsewhere = {plain_name(name) for region in regions for name in region.columns}
    elsewhere |= {f"{name}_{copy}" for name in elsewhere for copy in range(2, len(regions) + 1)}
    elsewhere -= {*map(plain_name, chosen.columns)}
    asked = options.read_as.items()
    read_as = {name: way for name, way in asked if plain_name(name) not in elsewhere}
    return replace(options, read_as=read_as)


def build_range(
    area: Area, grid: Grid, sheet: str | None, options: ReadOptions, folder: Path
) -> None:
    """Writes these cells as one table."""
    declared = next((table for table in grid.markup.tables if table.area == area), None)
    known = area.top if declared and declared.has_header else None
    grid = cropped(grid, area)
    if grid.names is not None and area.top > 1:
        options = replace(options, header_row=None)
    store.write_facts(
        folder, *_read(grid, Layout(grid, options.header_row, known), sheet, options, folder)
    )


def _peeked(grid: Grid) -> tuple[Grid, pl.DataFrame]:
    """The grid's first piece, and a grid that does not parse it again where that can be spared."""
    pieces = grid.pieces()
    first, second = next(pieces, pl.DataFrame(schema={ROW: pl.Int64})), next(pieces, None)
    if second is None:
        return replace(grid, pieces=lambda: iter([first])), first
    unread = [chain(iter([first, second]), pieces)]
    return replace(grid, pieces=lambda: unread.pop() if unread else grid.pieces()), first


def _ahead(pieces: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """The same pieces, each parsed while the one before it is typed."""
    parse_next = partial(next, pieces, None)
    coming = in_background(parse_next)
    while (piece := coming.result()) is not None:
        coming = in_background(parse_next)
        yield piece


def _write_typed_rows(
    grid: Grid, layout: Layout, options: ReadOptions, folder: Path
) -> tuple[Typing, pl.LazyFrame]:
    """Types and writes the body, and does so again if a late cell changed a column's type."""

    def convert(typing: Typing) -> Iterator[pl.DataFrame]:
        for piece in _ahead(layout.body()):
            yield typing.convert(fill_merged_labels(piece, grid.merges))
            advance()
        if typing.readings is None:
            yield typing.convert(pl.DataFrame(schema={ROW: pl.Int64}))

    typing = Typing(grid, layout.labels, options.read_as)
    frame = store.write_rows(folder, convert(typing))
    if again := typing.second_pass():
        return again, store.write_rows(folder, convert(again))
    return typing, frame


def _read(
    grid: Grid, layout: Layout, sheet: str | None, options: ReadOptions, folder: Path
) -> tuple[Table, list[str]]:
    """Writes the rows. Gives the table, and the positions of its columns."""
    typing, frame = _write_typed_rows(grid, layout, options, folder)
    columns, guesses = typing.describe()
    around = [*layout.above, *layout.below]
    found = Found()
    if not grid.all_entries:
        labels = typing.total_labels
        found = find_entries(frame, typing.height, columns, labels, grid.markup, around)
    if store.is_held(folder) and grid.names is None:
        found = _fill_groups(frame, columns, found, list(typing.asked()), folder)
    notes = [
        *(layout.notes() if columns else ()),
        *grid.notes,
        *guesses,
        *doubts.mixed_currencies(grid.markup, frame, typing, found.left_out),
        *marks.header_comments(grid.markup, layout.header_rows, columns),
        *(doubts.shifted_rows(frame, typing, layout.labels) if sheet is None else ()),
        *doubts.second_table(frame, columns, found.left_out),
        *found.notes,
    ]
    table = Table(
        frame,
        typing.height,
        list(columns.values()),
        sheet,
        header_rows=layout.header_rows,
        above=texts(layout.above),
        below=texts(layout.below),
        left_out=sorted(found.left_out.values()),
        notes=notes,
        checks=found.checks,
        marks=marks.find_marks(grid.markup, frame, columns),
    )
    return table, list(columns)


def _fill_groups(
    frame: pl.LazyFrame,
    columns: Mapping[str, Column],
    found: Found,
    kept: Sequence[str],
    folder: Path,
) -> Found:
    """Writes the rows again if labels were filled down."""
    totals = [row for row, kind, _ in found.left_out.values() if kind != "heading"]
    filled = fill_groups(frame.collect(), columns, totals, kept)
    if not filled.columns:
        return found
    store.write_rows(folder, iter([filled.frame]))
    names = tuple(columns[at].name for at in filled.columns)
    says = f"{some([clip(name, 40) for name in names])}: empty cells take the label above them"
    note = Note("guess", says, "read_as", "leaves them empty", quoted({names[0]: "text"}), names)
    headings = {row: LeftOut(row, "heading", clip(text)) for row, text in filled.headings.items()}
    return replace(found, left_out={**found.left_out, **headings}, notes=[*found.notes, note])
