"""Splits a sheet into its tables, stacked or side by side."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import polars as pl

from reader.sheets.areas import Area
from reader.sheets.grid import Grid, within, without_blank_rows
from reader.sheets.splitting.beside import find_cut
from reader.sheets.splitting.stacked import TableStart, find_starts


class Zone(NamedTuple):
    """A table with its titles and footnotes. Together, a sheet's zones cover all of it."""

    area: Area
    header_row: int | None = None  # where it is known already


def find_zones(grid: Grid, piece: pl.DataFrame) -> list[Zone]:
    """The sheet's zones from the top, then from the left. `piece` is the grid's first."""
    zones = _split(grid, without_blank_rows(piece), Zone(Area()), may_be_stacked=True)
    return sorted(zones, key=lambda zone: (zone.area.top, zone.area.left))


def _split(grid: Grid, piece: pl.DataFrame, zone: Zone, *, may_be_stacked: bool) -> Iterator[Zone]:
    """The zones within a zone. It is cut into sides if it can be, else into bands, and so on."""
    area = zone.area
    cells = piece if area == Area() else without_blank_rows(within(piece, area))
    if cells.height <= 1:
        yield zone
        return
    edges, headers = _declared_in(grid, area)
    if (cut := find_cut(cells, grid.merges, edges)) is not None:
        for side in (area._replace(right=cut - 1), area._replace(left=cut)):
            yield from _split(grid, piece, Zone(side), may_be_stacked=True)
        return
    bands = _bands(area, find_starts(cells, grid.merges, headers)) if may_be_stacked else [zone]
    if len(bands) == 1:
        yield Zone(area, bands[0].header_row or next(iter(headers), None))
        return
    for band in bands:
        yield from _split(grid, piece, band, may_be_stacked=False)


def _declared_in(grid: Grid, area: Area) -> tuple[list[int], list[int]]:
    """The first columns of the area's Excel tables, if it has several, and their header rows."""
    tables = [table for table in grid.markup.tables if area.holds(table.area.top, table.area.left)]
    edges = [table.area.left for table in tables] if len(tables) > 1 else []
    return edges, [table.area.top for table in tables if table.has_header]


def _bands(area: Area, starts: Sequence[TableStart]) -> list[Zone]:
    """The area, cut across above each table but the first."""
    tops = [area.top, *(start.row for start in starts[1:])]
    bottoms = [*(top - 1 for top in tops[1:]), area.bottom]
    return [
        Zone(area._replace(top=top, bottom=bottom), start.header_row)
        for top, bottom, start in zip(tops, bottoms, starts, strict=True)
    ]
