"""A sheet's tables as a reply names them, and which of them is read."""

from collections.abc import Sequence
from dataclasses import replace

from reader.notes import Note
from reader.phrases import clip, quoted, some
from reader.sheets.areas import Area
from reader.sheets.grid import Grid, cropped, positions
from reader.sheets.layout.lines import Line
from reader.sheets.layout.naming import column_names
from reader.sheets.layout.parts import Layout
from reader.sheets.splitting.plots import Plot
from reader.sheets.table import ROW, Region

_NAMED = 5


def survey(grid: Grid, plots: Sequence[Plot], sheet: str | None) -> list[tuple[Plot, Region]]:
    """The plots that hold rows. The text of the others is kept with the table before them."""
    found: list[tuple[Plot, Region]] = []
    loose: list[tuple[int, str]] = []
    for plot in plots:
        layout = Layout(cropped(grid, plot.area), None, plot.header_row)
        rows, used = list(layout.header_rows), set(layout.labels)
        count = 0
        for piece in layout.body():
            count += piece.height
            rows += [*piece[ROW].head(1), *piece[ROW].tail(1)]
            used |= {int(at) for at in positions(piece) if piece[at].null_count() < piece.height}
        above, below = texts(layout.above), texts(layout.below)
        if not count:
            loose += [*above, *texts(layout.header), *below]
        else:
            area = Area(min(rows), min(used), max(rows), max(used))
            names = list(column_names(layout.labels, range(area.left, area.right + 1)).values())
            title = next((line.text for line in layout.above[::-1] if len(line.cells) == 1), None)
            found.append((plot, Region(area.name(sheet), title, count, names, above, below)))
        if found and loose:
            plot, region = found[-1]
            found[-1], loose = (plot, replace(region, below=[*region.below, *loose])), []
    return sorted(found, key=lambda pair: _corner(pair[1]))


def _corner(region: Region) -> tuple[int, int]:
    """A title counts, so that of two tables side by side the left one is not second by a row."""
    return min([region.area.top, *(row for row, _ in region.above[-1:])]), region.area.left


def others_note(regions: Sequence[Region], own: Region, sheet: str | None) -> Note:
    others = [region for region in regions if region is not own]
    named = [
        quoted(region.sheet) + (f" ({clip(region.title, 30)})" if region.title else "")
        for region in others[:_NAMED]
    ]
    below = next((r.area.top for r in others if r.area.top > own.area.bottom), None)
    cause = f" Row {below} looks like the header of a second table." if below else ""
    says = (
        f"Only the table at {own.area.name()} is read, of {len(regions):,}.{cause} "
        f"Left out: {some(named, _NAMED, len(others))}"
    )
    if all(r.columns == own.columns and r.area.left == own.area.left for r in others):
        whole = own.area._replace(top=regions[0].area.top, bottom=regions[-1].area.bottom)
        return Note("omission", says, "sheet", "reads all as one", quoted(whole.name(sheet)))
    return Note("omission", says, "sheet", "picks one")


def texts(lines: Sequence[Line]) -> list[tuple[int, str]]:
    return [(line.row, line.text) for line in lines]
