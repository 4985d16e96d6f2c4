"""From a file to a Table: loader, layout, types, totals. Each sheet is read once and cached.

Nothing here imports polars until it is needed, so a worker can start before that is done.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from reader.call import Call
from reader.errors import ReaderError
from reader.formats import format_of, kind_of, table_format_of
from reader.language import pattern
from reader.language.folding import fold
from reader.notes import Note
from reader.phrases import clip, quoted, some
from reader.reading import document_sheets
from reader.reading.grids import FORMAT, load_built, read_grid
from reader.reading.sheet_names import exact_name
from reader.sheets.areas import Area, read_range
from reader.sheets.table import CELLS, ReadOptions, Sheet, Table
from reader.workspace.jobs import Job
from reader.workspace.source import Source

if TYPE_CHECKING:
    from reader.sheets.grid import Grid


def list_sheets(call: Call, source: Source) -> Sequence[Sheet]:
    """In the workbook's order, without chart sheets. Empty for a format that has no sheets."""
    if kind_of(source) == "document":
        return document_sheets.list_sheets(call, source)

    def build(folder: Path, job: Job) -> None:
        load_sheets = table_format_of(source).sheets
        sheets = job.run(load_sheets, source.path, kit="table") if load_sheets else []
        listed = json.dumps([asdict(sheet) for sheet in sheets])
        (folder / "sheets.json").write_text(listed, encoding="utf-8")

    def load(folder: Path) -> list[Sheet]:
        listed = json.loads((folder / "sheets.json").read_text(encoding="utf-8"))
        return [Sheet(**sheet) for sheet in listed]

    return call.cached(source, f"sheets-{FORMAT}", build, load)


def sheet_named(call: Call, source: Source, wanted: str) -> str:
    """The exact name of what a caller's `sheet` names."""
    if kind_of(source) != "document":
        return exact_name(source.name, list_sheets(call, source), wanted)
    if read_range(wanted) and _is_text_table(source):
        return exact_name(source.name, (), wanted)
    return document_sheets.sheet_named(source, wanted)


def read_table(call: Call, source: Source, sheet: str | None, options: ReadOptions) -> Table:
    """`sheet` comes from `sheet_named`; None gives the first visible sheet that holds a table.

    A sheet that is asked for by name and is empty gives a table without columns.
    """
    format = format_of(source)
    ranged = read_range(sheet or "")
    if format.pages and ((sheet and not ranged) or not _is_text_table(source)):
        return document_sheets.read_sheet(call, source, sheet, options)
    sheets = (
        []
        if format.pages or (sheet and not ranged and sheet != CELLS)
        else list_sheets(call, source)
    )
    if sheet == CELLS and all(own.name != CELLS for own in sheets):
        return _read_cells(call, source, sheets, options)
    if sheet is not None and not ranged:
        return _read(call, source, sheet, options)
    shown = [sheet.name for sheet in sheets if not sheet.hidden] or [sheet.name for sheet in sheets]
    chosen = (ranged and ranged[0]) or (_default_sheet(call, source, shown) if shown else None)
    if ranged:
        return _read(call, source, chosen, options, ranged[1])
    table = _read(call, source, chosen, options)
    if not table.columns:
        hidden = [sheet.name for sheet in sheets if sheet.name not in shown]
        advice = f"Hidden sheets, which sheet can name: {some(hidden)}." if hidden else ""
        raise ReaderError(
            f"{source.name} is empty: it shows no cell with a value. {advice}".strip()
        )
    if chosen and chosen != shown[0]:
        note = Note(
            "guess",
            f'"{clip(chosen)}" is the first sheet that holds a table',
            "sheet",
            "picks another",
        )
    elif len(shown) > 1:
        others = some([clip(name, 40) for name in shown[1:]], 5)
        note = Note("hint", f"Other sheets: {others}", "sheet", "picks one")
    else:
        return table
    return replace(table, notes=[note, *table.notes])


def read_tables(call: Call, source: Source) -> list[Table]:
    """Every table of a table file, hidden sheets too. Each text is in one, or above or below one.

    A table's `sheet` is what to ask for to get it again.
    """
    names: list[str | None] = [sheet.name for sheet in list_sheets(call, source)]
    tables = []
    for name in names or [None]:
        tables.append(first := _read(call, source, name, ReadOptions()))
        for region in first.regions[1:]:
            table = _read(call, source, name, ReadOptions(), region.area)
            above, below = [*region.above, *table.above], [*table.below, *region.below]
            tables.append(replace(table, above=above, below=below))
    return tables


def _is_text_table(source: Source) -> bool:
    format = format_of(source)
    return bool(format.is_table and format.is_table(source.path))


def _default_sheet(call: Call, source: Source, names: Sequence[str]) -> str:
    if len(names) == 1:
        return names[0]
    filled = []
    for name in sorted(
        names, key=lambda name: bool(re.search(pattern("FRONT_MATTER"), fold(name)))
    ):
        table = _read(call, source, name, ReadOptions())
        valued = any(column.type != "text" for column in table.columns)
        if table.height and (valued or (len(table.columns) > 1 and table.header_rows)):
            return name
        if table.columns:
            filled.append(name)
    return (filled or names)[0]


def _read(
    call: Call, source: Source, sheet: str | None, options: ReadOptions, area: Area | None = None
) -> Table:
    suffix, load = Path(source.name).suffix.lower(), partial(_load_grid, source, sheet)
    name = area.name(sheet) if area else sheet
    table = read_grid(call, source, suffix, load, name, options, area or "first")
    if area and not table.columns:
        advice = "Give a range that has cells, or none: read_headers shows where the table is."
        raise ReaderError(f"{source.name} has no value in {quoted(name)}. {advice}")
    return table


def _read_cells(call: Call, source: Source, sheets: Sequence[Sheet], options: ReadOptions) -> Table:
    if options != ReadOptions():
        raise ReaderError(f"{CELLS} has its own columns. Leave out header_row and read_as.")

    def build(folder: Path, job: Job) -> None:
        job.run(_build_cells, source.path, sheets, folder, kit="table")

    key = f"cells-{FORMAT}"
    return replace(call.cached(source, key, build, load_built), key=f"{source.digest}-{key}")


def _build_cells(path: Path, sheets: Sequence[Sheet], folder: Path) -> None:
    from reader.formats.workbook.every_cell import build_cells

    build_cells(path, sheets, folder)


def _load_grid(source: Source, sheet: str | None) -> "Grid":
    load = table_format_of(source).grid
    assert load
    return load(source.path, sheet)
