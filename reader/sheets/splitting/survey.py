"""A sheet's tables as a reply names them, and which of them is read."""

from collections.abc import Sequence
from dataclasses import replace

from reader.notes import Note
from reader.phrases import clip, quoted, some
from reader.sheets.areas import Area
from reader.sheets.grid import Grid, cropped, filled_positions
from reader.sheets.layout.lines import SheetLine
from reader.sheets.layout.naming import column_names
from reader.sheets.layout.parts import Layout
from reader.sheets.splitting.plots import Plot
from reader.sheets.table import ROW, Region
from reader.workspace.worker import advance

_NAMED = 5  # other tables, in the note
_TITLE_LENGTH = 30  # characters of each one's title


def survey(grid: Grid, plots: Sequence[Plot], sheet: str | None) -> list[tuple[Plot, Region]]:
    """The plots that hold rows. The text of the others is kept with the table before them."""
    found: list[tuple[Plot, Region]] = []
    loose: list[tuple[int, str]] = []
    for plot in plots:
        advance()
        layout = Layout(cropped(grid, plot.area), None, plot.header_row)
        if region := _region_of(layout, sheet):
            found.append((plot, region))
        else:
            loose += texts([*layout.above, *layout.header, *layout.below])
        if found and loose:
            plot, region = found[-1]
            found[-1], loose = (plot, replace(region, below=[*region.below, *loose])), []
    return sorted(found, key=lambda pair: _corner(pair[1]))


def _region_of(layout: Layout, sheet: str | None) -> Region | None:
    """The table's range, title, size and columns, or None if it has no rows."""
    rows, used = list(layout.header_rows), set(layout.labels)
    count = 0
    for piece in layout.body():
        count += piece.height
        rows += [*piece[ROW].head(1), *piece[ROW].tail(1)]
        used.update(filled_positions(piece))
    if not count:
        return None
    area = Area(min(rows), min(used), max(rows), max(used))
    names = list(column_names(layout.labels, range(area.left, area.right + 1)).values())
    title = next((line.text for line in reversed(layout.above) if line.width == 1), None)
    return Region(area.name(sheet), title, count, names, texts(layout.above), texts(layout.below))


def _corner(region: Region) -> tuple[int, int]:
    """Where a table starts. Its title counts, lest a left table come second by one row."""
    return min([region.area.top, *(row for row, _ in region.above[-1:])]), region.area.left


def others_note(regions: Sequence[Region], chosen: Region, sheet: str | None) -> Note:
    """The note that names the tables which are not read."""
    others = [region for region in regions if region is not chosen]
    named = [
        quoted(region.sheet) + (f" ({clip(region.title, _TITLE_LENGTH)})" if region.title else "")
        for region in others[:_NAMED]
    ]
    below = next((other.area.top for other in others if other.area.top > chosen.area.bottom), None)
    cause = f" Row {below} looks like the header of a second table." if below else ""
    says = (
        f"Only the table at {chosen.area.name()} is read, of {len(regions):,}.{cause} "
        f"Left out: {some(named, _NAMED, len(others))}"
    )
    if all(
        other.columns == chosen.columns and other.area.left == chosen.area.left for other in others
    ):
        whole = chosen.area._replace(top=regions[0].area.top, bottom=regions[-1].area.bottom)
        return Note("omission", says, "sheet", "reads all as one", quoted(whole.name(sheet)))
    return Note("omission", says, "sheet", "picks one")


def texts(lines: Sequence[SheetLine]) -> list[tuple[int, str]]:
    return [(line.row, line.text) for line in lines]
