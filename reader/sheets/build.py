"""Runs the steps of a first read, from a grid to a cache folder, in a worker process."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import polars as pl

from reader.sheets import doubts, marks, store
from reader.sheets.areas import Area
from reader.sheets.audit.audited_table import AuditedTable
from reader.sheets.audit.report import Findings, audit
from reader.sheets.columns.conversion import ColumnTyper
from reader.sheets.columns.groups import (
    TypedTable,
    fill_merged_labels,
    with_group_labels,
    with_headings,
)
from reader.sheets.columns.total_cells import without_total_cells
from reader.sheets.entries.find import find_left_out
from reader.sheets.grid import Grid, cropped, within
from reader.sheets.layout.lines import SheetLine, read_lines
from reader.sheets.layout.parts import Layout
from reader.sheets.splitting.regions import (
    continuation_doubts,
    find_regions,
    numbered_texts,
    others_note,
)
from reader.sheets.splitting.zones import Zone, find_zones
from reader.sheets.table import ROW, ReadOptions, Region, Table, plain_name
from reader.workspace.threads import in_background
from reader.workspace.worker import advance


def build_table(grid: Grid, sheet: str | None, options: ReadOptions, folder: Path) -> None:
    """Writes all of the grid as one table."""
    layout = Layout(grid, options.header_row)
    store.write_facts(folder, *_read(grid, layout, sheet, options, folder))


def build_first(grid: Grid, sheet: str | None, options: ReadOptions, folder: Path) -> None:
    """Writes the grid's first table, or the one that has `header_row`, and names the others."""
    if grid.names is not None or options.header_row == 0:
        return build_table(grid, sheet, options, folder)
    grid, piece = _with_first_piece(grid)
    zones = find_zones(grid, piece)
    found = find_regions(grid, zones, sheet) if len(zones) > 1 else []
    if not found:
        layout = Layout(grid, options.header_row, zones[0].header_row if len(zones) == 1 else None)
        return store.write_facts(folder, *_read(grid, layout, sheet, options, folder))
    zone, region = _choose(found, options.header_row or 0)
    regions = [other for _, other in found]
    grid = cropped(grid, zone.area)
    layout = Layout(grid, options.header_row, zone.header_row)
    options, elsewhere = _options_for(region, regions, options), _lines_elsewhere(piece, zone.area)
    table, positions = _read(grid, layout, sheet, options, folder, elsewhere)
    table = _with_other_regions(table, region, regions, is_chosen=options.header_row is not None)
    return store.write_facts(folder, table, positions)


def _with_other_regions(
    table: Table, region: Region, regions: Sequence[Region], *, is_chosen: bool
) -> Table:
    """The table with its notes on the sheet's others. One that the caller chose is no doubt."""
    table = replace(table, below=sorted({*table.below, *region.below}))
    if len(regions) == 1:
        return table
    notes = [others_note(regions, region, table.sheet), *table.notes]
    checks = [] if is_chosen else continuation_doubts(regions, region, table.sheet)
    return replace(table, notes=notes, checks=[*table.checks, *checks], regions=regions)


def _choose(tables: Sequence[tuple[Zone, Region]], header_row: int) -> tuple[Zone, Region]:
    """The table that has this row, or else the first, stretched down to it."""
    for zone, region in tables:
        if zone.area.top <= header_row <= zone.area.bottom:
            return zone, region
    zone, region = tables[0]
    stretched = zone.area._replace(bottom=max(zone.area.bottom, header_row))
    return zone._replace(area=stretched), region


def _options_for(chosen: Region, regions: Sequence[Region], options: ReadOptions) -> ReadOptions:
    """The options without the columns of other tables, which are for a call that goes on there."""
    elsewhere = {plain_name(name) for region in regions for name in region.columns}
    elsewhere |= {f"{name}_{copy}" for name in elsewhere for copy in range(2, len(regions) + 1)}
    elsewhere -= {*map(plain_name, chosen.columns)}
    asked = options.read_as
    read_as = {name: asked[name] for name in asked if plain_name(name) not in elsewhere}
    return replace(options, read_as=read_as)


def build_range(
    area: Area, grid: Grid, sheet: str | None, options: ReadOptions, folder: Path
) -> None:
    """Writes these cells as one table."""
    declared = next((table for table in grid.markup.tables if table.area == area), None)
    known = area.top if declared and declared.has_header else None
    grid, piece = _with_first_piece(grid)
    grid = cropped(grid, area)
    if grid.names is not None and area.top > 1:
        options = replace(options, header_row=None)
    layout = Layout(grid, options.header_row, known)
    # A range without a header is a choice of rows, of which the rest of the sheet says nothing.
    elsewhere = _lines_elsewhere(piece, area) if layout.header else []
    store.write_facts(folder, *_read(grid, layout, sheet, options, folder, elsewhere))


def _with_first_piece(grid: Grid) -> tuple[Grid, pl.DataFrame]:
    """A grid that does not parse its first piece again where that can be spared, and the piece."""
    pieces = grid.pieces()
    first, second = next(pieces, pl.DataFrame(schema={ROW: pl.Int64})), next(pieces, None)
    if second is None:
        return replace(grid, pieces=lambda: iter([first])), first
    unread = [chain(iter([first, second]), pieces)]
    return replace(grid, pieces=lambda: unread.pop() if unread else grid.pieces()), first


def _prefetched(pieces: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """The same pieces, each parsed while the one before it is typed."""
    parse_next = partial(next, pieces, None)
    coming = in_background(parse_next)
    while (piece := coming.result()) is not None:
        coming = in_background(parse_next)
        yield piece


def _write_typed_rows(
    grid: Grid, layout: Layout, options: ReadOptions, folder: Path
) -> tuple[ColumnTyper, pl.LazyFrame]:
    """Types and writes the body, and does so again if a late cell changed a column's type."""

    def convert(typer: ColumnTyper) -> Iterator[pl.DataFrame]:
        for piece in _prefetched(layout.body()):
            yield typer.convert(fill_merged_labels(piece, grid.merges))
            advance()
        if typer.readings is None:
            yield typer.convert(pl.DataFrame(schema={ROW: pl.Int64}))

    typer = ColumnTyper(grid, layout.labels, options.read_as)
    frame = store.write_rows(folder, convert(typer))
    if again := typer.second_pass():
        return again, store.write_rows(folder, convert(again))
    return typer, frame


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
    typer, frame = _write_typed_rows(grid, layout, options, folder)
    columns, guesses = typer.describe()
    typed, findings = TypedTable(frame, columns, ()), Findings()
    if not grid.all_entries:
        typed, findings = _find_entries_and_audit(typed, grid, layout, typer, elsewhere)
    if grid.names is None:
        typed = _fill_groups(typed, list(typer.requested()), folder)
    if typed.frame is not frame:
        frame = store.write_rows(folder, iter([typed.frame.collect()]))
    rows = [left_out.row for left_out in typed.left_out]
    notes = [
        *(layout.notes() if columns else ()),
        *grid.notes,
        *guesses,
        *doubts.mixed_currencies(grid.markup, frame, typer, rows),
        *marks.header_comments(grid.markup, layout.header_rows, columns),
        *doubts.shifted_rows(frame, typer, layout.labels, grid.first_width),
        *doubts.second_table(frame, columns, rows, findings.checks),
        *doubts.uncomputed_formulas(grid.markup, frame, columns, rows),
        *doubts.cut_line(grid.cut_row(), frame, rows),
        *typed.notes,
    ]
    table = Table(
        frame,
        typer.height,
        list(typed.columns.values()),
        sheet,
        header_rows=layout.header_rows,
        above=numbered_texts(layout.above),
        below=numbered_texts(layout.below),
        left_out=typed.left_out,
        notes=notes,
        checks=[*findings.checks, *doubts.shared_names(layout.labels, columns)],
        balances=findings.balances,
        statements=grid.statements,
        marks=marks.find_marks(grid.markup, frame, columns),
    )
    return table, list(typed.columns)


def _find_entries_and_audit(
    table: TypedTable,
    grid: Grid,
    layout: Layout,
    typer: ColumnTyper,
    elsewhere: Sequence[SheetLine],
) -> tuple[TypedTable, Findings]:
    """The table with what is no entry left out, and what the audit then finds."""
    rows, cells = find_left_out(table.frame, table.columns, typer.total_labels, grid.markup)
    cells = [cell for cell in cells if cell.column not in typer.requested()]
    table = without_total_cells(table._replace(left_out=rows), cells)
    audited = AuditedTable(
        table.frame,
        table.columns,
        left_out={row: kind for row, kind, _ in rows},
        total_cells=cells,
        labels=typer.total_labels,
        markup=grid.markup,
        top=min(layout.header_rows, default=1),
        above=layout.above,
        below=layout.below,
        elsewhere=elsewhere,
    )
    return table, audit(audited)


def _fill_groups(table: TypedTable, kept: Sequence[str], folder: Path) -> TypedTable:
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
