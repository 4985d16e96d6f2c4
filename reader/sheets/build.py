"""A first read, from file to cache folder. It runs in a worker process."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain
from pathlib import Path

import polars as pl

from reader.notes import Note
from reader.paging.results import STRAY
from reader.phrases import clip, quoted, some
from reader.sheets import marks, store
from reader.sheets.areas import Area
from reader.sheets.columns.conversion import Typing
from reader.sheets.entries.find import Found, find_entries
from reader.sheets.grid import Grid, cropped
from reader.sheets.groups import fill_groups
from reader.sheets.layout.parts import Layout
from reader.sheets.merges import fill_merged_labels
from reader.sheets.splitting.plots import find_plots
from reader.sheets.splitting.survey import others_note, survey, texts
from reader.sheets.table import ROW, Column, ReadOptions, Table, plain_name
from reader.workspace.worker import advance


def build_table(grid: Grid, sheet: str | None, options: ReadOptions, folder: Path) -> None:
    """All of the grid as one table."""
    store.write_facts(
        folder, *_read(grid, Layout(grid, options.header_row), sheet, options, folder)
    )


def build_first(grid: Grid, sheet: str | None, options: ReadOptions, folder: Path) -> None:
    """The first of the grid's tables, or the one that has `header_row`. It names the others."""
    if grid.names is not None or options.header_row == 0:
        return build_table(grid, sheet, options, folder)
    grid, piece = _peeked(grid)
    plots = find_plots(grid, piece)
    found = survey(grid, plots, sheet) if len(plots) > 1 else []
    if not found:
        layout = Layout(grid, options.header_row, plots[0].header_row if len(plots) == 1 else None)
        return store.write_facts(folder, *_read(grid, layout, sheet, options, folder))
    asked = options.header_row or 0
    plot, own = next((p for p in found if p[0].area.top <= asked <= p[0].area.bottom), found[0])
    regions = [region for _, region in found]
    grid = cropped(
        grid, plot.area if asked <= plot.area.bottom else plot.area._replace(bottom=asked)
    )
    # A name of another table's column is meant for a call that goes on to that table.
    elsewhere = {plain_name(name) for region in regions for name in region.columns}
    elsewhere |= {f"{name}_{copy}" for name in elsewhere for copy in range(2, len(regions) + 1)}
    elsewhere -= {*map(plain_name, own.columns)}
    read_as = {n: way for n, way in options.read_as.items() if plain_name(n) not in elsewhere}
    layout = Layout(grid, options.header_row, plot.header_row)
    table, positions = _read(grid, layout, sheet, replace(options, read_as=read_as), folder)
    table = replace(table, below=sorted({*table.below, *own.below}))
    if len(regions) > 1:
        table = replace(
            table, notes=[others_note(regions, own, sheet), *table.notes], regions=regions
        )
    return store.write_facts(folder, table, positions)


def build_range(
    area: Area, grid: Grid, sheet: str | None, options: ReadOptions, folder: Path
) -> None:
    """These cells as one table."""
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
    """The next piece is parsed while this one is typed."""
    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(next, pieces, None)
        while (piece := coming.result()) is not None:
            coming = thread.submit(next, pieces, None)
            yield piece


def _read(
    grid: Grid, layout: Layout, sheet: str | None, options: ReadOptions, folder: Path
) -> tuple[Table, list[str]]:
    """Writes the rows. Gives the table, and the positions of its columns."""

    def convert(typing: Typing) -> Iterator[pl.DataFrame]:
        for piece in _ahead(layout.body()):
            yield typing.convert(fill_merged_labels(piece, grid.merges))
            advance()
        if typing.readings is None:
            yield typing.convert(pl.DataFrame(schema={ROW: pl.Int64}))

    typing = Typing(grid, layout.labels, options.read_as)
    frame = store.write_rows(folder, convert(typing))
    if again := typing.second_pass():
        typing, frame = again, store.write_rows(folder, convert(again))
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
        *_mixed_formats(grid, frame, typing, found),
        *marks.header_comments(grid.markup, layout.header_rows, columns),
        *(_overflow(frame, typing, layout) if sheet is None else ()),
        *_second_table(frame, columns, list(found.left_out)),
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
        totals=sorted(found.left_out.items()),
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
    totals = [row for row, name in found.left_out.items() if not name.startswith("the heading")]
    filled = fill_groups(frame.collect(), columns, totals, kept)
    if not filled.columns:
        return found
    store.write_rows(folder, iter([filled.frame]))
    names = tuple(columns[at].name for at in filled.columns)
    says = f"{some([clip(name, 40) for name in names])}: empty cells take the label above them"
    note = Note("guess", says, "read_as", "leaves them empty", quoted({names[0]: "text"}), names)
    headings = {row: clip(f"the heading {text}") for row, text in filled.headings.items()}
    return replace(found, left_out={**found.left_out, **headings}, notes=[*found.notes, note])


def _mixed_formats(grid: Grid, frame: pl.LazyFrame, typing: Typing, found: Found) -> Iterator[Note]:
    entries = frame.filter(~pl.col(ROW).is_in(list(found.left_out)))
    formatted = grid.markup.cells.drop_nulls("format")["position"].unique().sort()
    for at in map(str, formatted):
        if at in typing.tallies and len(written := typing.tallies[at].units) < 2:
            units = sorted({*written, *marks.format_currencies(grid.markup, entries, at)} - {"%"})
            if len(units) > 1:
                name = typing.names[at]
                says = f"{clip(name, 40)}: units differ ({some(units)}), in the cells' formats"
                yield Note("doubt", says, "sheet", "shows each cell's", '"_cells"', (name,))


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


def _second_table(
    frame: pl.LazyFrame, columns: Mapping[str, Column], known: list[int]
) -> list[Note]:
    """A row of words across the columns of values, after a blank row or a title."""
    typed = [at for at, column in columns.items() if column.type != "text"]
    worded = [pl.col(STRAY + at).str.contains(r"^\p{L}{3}") for at in typed if columns[at].strays]
    if not worded:
        return []
    no_values = pl.all_horizontal(pl.col(typed).is_null())
    apart = (pl.col(ROW).diff() > 1) | (no_values.shift() & (pl.col(ROW).diff().shift() > 1))
    named = pl.sum_horizontal(worded) >= min(2, len(typed))
    rows = (
        frame.filter(named & no_values & apart & ~pl.col(ROW).is_in(known))
        .select(ROW)
        .head(1)
        .collect()[ROW]
    )
    return [
        Note(
            "doubt",
            f"Row {row} looks like the header of a second table, whose rows are included; "
            f"header_row={row} reads it, and where on _row keeps it out.",
            "header_row",
        )
        for row in rows
    ]
