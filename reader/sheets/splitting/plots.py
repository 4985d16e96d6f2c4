"""Parts a sheet into its tables, stacked or side by side."""

from typing import NamedTuple

import polars as pl

from reader.sheets.areas import Area
from reader.sheets.grid import Grid, within, without_blank_rows
from reader.sheets.splitting.beside import find_cut
from reader.sheets.splitting.stacked import find_starts


class Plot(NamedTuple):
    """A table with its titles and footnotes. Together, a sheet's plots cover all of it."""

    area: Area
    header_row: int | None = None  # where it is known already


def find_plots(grid: Grid, piece: pl.DataFrame) -> list[Plot]:
    """From the top, then from the left. `piece` is the grid's first."""
    return sorted(_split(grid, without_blank_rows(piece), Plot(Area()), stacked=True), key=_corner)


def _corner(plot: Plot) -> tuple[int, int]:
    return plot.area.top, plot.area.left


def _split(grid: Grid, piece: pl.DataFrame, plot: Plot, *, stacked: bool) -> list[Plot]:
    area = plot.area
    cells = piece if area == Area() else without_blank_rows(within(piece, area))
    if cells.height < 2:
        return [plot]
    declared = [table for table in grid.markup.tables if area.holds(*table.area[:2])]
    edges = [edge for own in declared for edge in (own.area.left,)] if len(declared) > 1 else []
    if (cut := find_cut(cells, grid.merges, edges)) is not None:
        sides = (area._replace(right=cut - 1), area._replace(left=cut))
        return [own for side in sides for own in _split(grid, piece, Plot(side), stacked=True)]
    headers = [table.area.top for table in declared if table.has_header]
    starts = find_starts(cells, grid.merges, headers) if stacked else [(area.top, plot.header_row)]
    if len(starts) == 1:
        return [Plot(area, starts[0][1] or next(iter(headers), None))]
    tops = [area.top, *(top for top, _ in starts[1:])]
    bottoms = [*(top - 1 for top in tops[1:]), area.bottom]
    bands = (
        Plot(area._replace(top=top, bottom=bottom), header_row)
        for top, bottom, (_, header_row) in zip(tops, bottoms, starts, strict=True)
    )
    return [own for band in bands for own in _split(grid, piece, band, stacked=False)]
