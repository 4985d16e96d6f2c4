"""Runs the steps of a first read, from a grid to a cache folder, in a worker process."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import polars as pl

from reader.sheets import doubts, marks, store
from reader.sheets.areas import Area
from reader.sheets.audit.report import Findings, audit
from reader.sheets.audit.subject import AuditedTable
from reader.sheets.columns.conversion import Typing
from reader.sheets.columns.groups import (
    Grouped,
    fill_merged_labels,
    with_group_labels,
    with_headings,
)
from reader.sheets.columns.total_cells import without_total_cells
from reader.sheets.entries.find import find_left_out
from reader.sheets.grid import Grid, cropped, within
from reader.sheets.layout.lines import SheetLine, read_lines
from reader.sheets.layout.parts import Layout
from reader.sheets.splitting.plots import Plot, find_plots
from reader.sheets.splitting.survey import continuation_doubts, others_note, survey, texts
from reader.sheets.table import ROW, ReadOptions, Region, Table, plain_name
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
    options, elsewhere = _options_for(region, regions, options), _lines_elsewhere(piece, plot.area)
    table, positions = _read(grid, layout, sheet, options, folder, elsewhere)
    table = replace(table, below=sorted({*table.below, *region.below}))
    if len(regions) > 1:
        notes = [others_note(regions, region, sheet), *table.notes]
        is_chosen = options.header_row is not None
        checks = [
            *table.checks,
            *(() if is_chosen else continuation_doubts(regions, region, sheet)),
        ]
        table = replace(table, notes=notes, checks=checks, regions=regions)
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
    grid, piece = _peeked(grid)
    grid = cropped(grid, area)
    if grid.names is not None and area.top > 1:
        options = replace(options, header_row=None)
    layout = Layout(grid, options.header_row, known)
    # A range without a header is a choice of rows, of which the rest of the sheet says nothing.
    elsewhere = _lines_elsewhere(piece, area) if layout.header else []
    store.write_facts(folder, *_read(grid, layout, sheet, options, folder, elsewhere))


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
    grid: Grid,
    layout: Layout,
    sheet: str | None,
    options: ReadOptions,
    folder: Path,
    elsewhere: Sequence[SheetLine] = (),
) -> tuple[Table, list[str]]:
    """Writes the rows. Gives the table, and the positions of its columns.

    `elsewhere` are the sheet's lines above and below the grid, if that is a part of it.
    """
    typing, frame = _write_typed_rows(grid, layout, options, folder)
    columns, guesses = typing.describe()
    read = Grouped(frame, columns, ())
    grouped, findings = (
        (read, Findings()) if grid.all_entries else _entries(read, grid, layout, typing, elsewhere)
    )
    if grid.names is None:
        grouped = _fill_groups(grouped, list(typing.asked()), folder)
    if grouped.frame is not frame:
        frame = store.write_rows(folder, iter([grouped.frame.collect()]))
    rows = [left_out.row for left_out in grouped.left_out]
    notes = [
        *(layout.notes() if columns else ()),
        *grid.notes,
        *guesses,
        *doubts.mixed_currencies(grid.markup, frame, typing, rows),
        *marks.header_comments(grid.markup, layout.header_rows, columns),
        *doubts.shifted_rows(frame, typing, layout.labels, grid.first_width),
        *doubts.second_table(frame, columns, rows, findings.checks),
        *doubts.uncomputed_formulas(grid.markup, frame, columns, rows),
        *doubts.cut_line(grid.cut_row(), frame, rows),
        *grouped.notes,
    ]
    table = Table(
        frame,
        typing.height,
        list(grouped.columns.values()),
        sheet,
        header_rows=layout.header_rows,
        above=texts(layout.above),
        below=texts(layout.below),
        left_out=grouped.left_out,
        notes=notes,
        checks=findings.checks,
        balances=findings.balances,
        statements=grid.statements,
        marks=marks.find_marks(grid.markup, frame, columns),
    )
    return table, list(grouped.columns)


def _entries(
    table: Grouped, grid: Grid, layout: Layout, typing: Typing, elsewhere: Sequence[SheetLine]
) -> tuple[Grouped, Findings]:
    """The table with what is no entry left out, and what the audit then finds."""
    rows, cells = find_left_out(table.frame, table.columns, typing.total_labels, grid.markup)
    cells = [cell for cell in cells if cell.column not in typing.asked()]
    table = without_total_cells(table._replace(left_out=rows), cells)
    audited = AuditedTable(
        table.frame,
        table.columns,
        left_out={row: kind for row, kind, _ in rows},
        total_cells=cells,
        labels=typing.total_labels,
        markup=grid.markup,
        top=min(layout.header_rows, default=1),
        above=layout.above,
        below=layout.below,
        elsewhere=elsewhere,
    )
    return table, audit(audited)


def _fill_groups(table: Grouped, kept: Sequence[str], folder: Path) -> Grouped:
    """The table with its groups' labels filled down, or else its headings."""
    filled = with_group_labels(table, kept) if store.is_held(folder) else table
    return with_headings(table) if filled is table else filled


def _lines_elsewhere(piece: pl.DataFrame, area: Area) -> list[SheetLine]:
    """The lines above and below the area that have a figure in its columns."""
    cells = within(piece, Area(left=area.left, right=area.right))
    cells = cells.filter(~pl.col(ROW).is_between(area.top, area.bottom))
    if cells.width == 1 or any(dtype != pl.String for dtype in cells.drop(ROW).dtypes):
        return []
    has_digit = pl.any_horizontal(pl.exclude(ROW).str.contains("^[^A-Za-z]*[0-9]|[0-9]$"))
    return read_lines(cells.filter(has_digit))
