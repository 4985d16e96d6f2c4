"""A sheet's tables as a reply names them, and which of them is read."""

from collections.abc import Sequence
from dataclasses import replace

from reader.language.figures import is_year
from reader.notes import Note
from reader.phrases import clip, counted, quoted, some
from reader.sheets.areas import Area
from reader.sheets.grid import Grid, cropped, filled_positions
from reader.sheets.layout.lines import SheetLine
from reader.sheets.layout.naming import UNNAMED, column_names
from reader.sheets.layout.parts import Layout
from reader.sheets.splitting.zones import Zone
from reader.sheets.table import ROW, Region
from reader.workspace.worker import advance

_LISTED_TABLES = 5  # in a note
_TITLE_LENGTH = 30  # characters of each one's title


def find_regions(grid: Grid, zones: Sequence[Zone], sheet: str | None) -> list[tuple[Zone, Region]]:
    """The zones that hold rows. The text of the others is kept with the table before them."""
    found: list[tuple[Zone, Region]] = []
    loose: list[tuple[int, str]] = []
    for zone in zones:
        advance()
        layout = Layout(cropped(grid, zone.area), None, zone.header_row)
        if region := _region_of(layout, sheet):
            found.append((zone, region))
        else:
            loose += numbered_texts([*layout.above, *layout.header, *layout.below])
        if found and loose:
            zone, region = found[-1]
            found[-1], loose = (zone, replace(region, below=[*region.below, *loose])), []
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
    return Region(
        area.name(sheet),
        title,
        count,
        names,
        numbered_texts(layout.above),
        numbered_texts(layout.below),
    )


def _corner(region: Region) -> tuple[int, int]:
    """Where a table starts. Its title counts, lest a left table come second by one row."""
    top = region.above[-1][0] if region.above else region.area.top
    return top, region.area.left


def others_note(regions: Sequence[Region], chosen: Region, sheet: str | None) -> Note:
    """The note that names the tables which are not read."""
    others = [region for region in regions if region is not chosen]
    named = [
        quoted(region.sheet) + (f" ({clip(region.title, _TITLE_LENGTH)})" if region.title else "")
        for region in others[:_LISTED_TABLES]
    ]
    below = next((other.area.top for other in others if other.area.top > chosen.area.bottom), None)
    cause = f" Row {below} looks like the header of a second table." if below else ""
    says = (
        f"Only the table at {chosen.area.name()} is read, of {len(regions):,}.{cause} "
        f"Left out: {some(named, _LISTED_TABLES, len(others))}"
    )
    if all(_has_same_header(other, chosen) for other in others):
        whole = chosen.area._replace(top=regions[0].area.top, bottom=regions[-1].area.bottom)
        return Note("omission", says, "sheet", "reads all as one", quoted(whole.name(sheet)))
    return Note("omission", says, "sheet", "picks one")


def continuation_doubts(regions: Sequence[Region], chosen: Region, sheet: str | None) -> list[Note]:
    """A doubt about the sums of a table, if tables below it may hold more of their figures."""
    below = [region for region in regions if region.area.top > chosen.area.bottom]
    if same := [region for region in below if _has_same_header(region, chosen)]:
        whole = chosen.area._replace(bottom=same[-1].area.bottom).name(sheet)
        says = f"{_lacking(same)} with the same header below {quoted(chosen.sheet)}"
        effect = "reads all as one, and the first one's range reads it alone"
        return [Note("doubt", says, "sheet", effect, quoted(whole), tuple(chosen.columns))]
    rivals = [region for region in below if _may_be_meant(region, chosen)]
    if not (shared := {name for region in rivals for name in _names(region) & _names(chosen)}):
        return []
    ranges = some([quoted(region.sheet) for region in rivals], _LISTED_TABLES)
    says = f"{_lacking(rivals)} with such a column below {quoted(chosen.sheet)}: {ranges}"
    return [Note("doubt", says, "sheet", "picks one", columns=tuple(sorted(shared)))]


def _has_same_header(one: Region, other: Region) -> bool:
    return one.columns == other.columns and one.area.left == other.area.left


def _may_be_meant(lower: Region, chosen: Region) -> bool:
    """Whether a table has nearly the chosen one's header, or is longer and has one of its columns.

    A year does not make a column the same, since it heads figures of any kind.
    """
    shared = _names(lower) & _names(chosen)
    if shared and shared in (_names(lower), _names(chosen)):
        return True
    return lower.rows > chosen.rows and not all(map(is_year, shared))


def _names(region: Region) -> set[str]:
    """The names that the table's header gives."""
    return {name for name in region.columns if not name.startswith(UNNAMED)}


def _lacking(regions: Sequence[Region]) -> str:
    rows = counted(sum(region.rows for region in regions), "row")
    return f"The sum lacks {rows} of {counted(len(regions), 'table')}"


def numbered_texts(lines: Sequence[SheetLine]) -> list[tuple[int, str]]:
    """The lines as a table keeps those around it."""
    return [(line.row, line.text) for line in lines]
