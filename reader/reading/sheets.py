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
from reader.sheets.thresholds import NAME_LENGTH
from reader.workspace.jobs import Job
from reader.workspace.source import Source

if TYPE_CHECKING:
    from reader.sheets.grid import Grid

_LISTED_SHEETS = 5  # in a note


def list_sheets(call: Call, source: Source) -> Sequence[Sheet]:
    """The file's sheets in order, without chart sheets. Some formats have none."""
    if kind_of(source) == "document":
        return document_sheets.list_sheets(call, source)
    if not (load_sheets := table_format_of(source).sheets):
        return []

    def build(folder: Path, job: Job) -> None:
        sheets = job.run(load_sheets, source.path, kit="table")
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
    """The table that `sheet` names: a sheet, a range of cells, or `_cells`.

    `sheet` comes from `sheet_named`; None gives the first visible sheet that holds a table.
    A sheet that is asked for by name and is empty gives a table without columns.
    """
    ranged = read_range(sheet or "")
    names_a_sheet = bool(sheet) and not ranged
    if format_of(source).pages and (names_a_sheet or not _is_text_table(source)):
        return document_sheets.read_sheet(call, source, sheet, options)
    if sheet is None:
        return _read_default(call, source, options)
    if ranged:
        name, area = ranged
        name = name or _default_sheet(call, source, _shown(_workbook_sheets(call, source)))
        return _read(call, source, name, options, area)
    if sheet == CELLS:
        sheets = list_sheets(call, source)
        if all(listed.name != CELLS for listed in sheets):
            return _read_cells(call, source, sheets, options)
    return _read(call, source, sheet, options)


def _read_default(call: Call, source: Source, options: ReadOptions) -> Table:
    """The table of a file for which no sheet was named, with a note on the other sheets."""
    sheets = _workbook_sheets(call, source)
    shown = _shown(sheets)
    chosen = _default_sheet(call, source, shown)
    table = _read(call, source, chosen, options)
    if not table.columns:
        hidden = [sheet.name for sheet in sheets if sheet.name not in shown]
        advice = f"Hidden sheets, which sheet can name: {some(hidden)}." if hidden else ""
        raise ReaderError(
            f"{source.name} is empty: it shows no cell with a value. {advice}".strip()
        )
    if chosen is None or len(shown) == 1:
        return table
    return replace(table, notes=[_choice_note(chosen, shown), *table.notes])


def _workbook_sheets(call: Call, source: Source) -> Sequence[Sheet]:
    """The file's sheets. A text file that is read as a table has none."""
    return [] if format_of(source).pages else list_sheets(call, source)


def _shown(sheets: Sequence[Sheet]) -> list[str]:
    """The names of the visible sheets, or of all if none is."""
    return [sheet.name for sheet in sheets if not sheet.hidden] or [sheet.name for sheet in sheets]


def _choice_note(chosen: str, shown: Sequence[str]) -> Note:
    if chosen != shown[0]:
        says = f'"{clip(chosen)}" is the first sheet that holds a table'
        return Note("guess", says, "sheet", "picks another")
    others = some([clip(name, NAME_LENGTH) for name in shown[1:]], _LISTED_SHEETS)
    return Note("hint", f"Other sheets: {others}", "sheet", "picks one")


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


def _default_sheet(call: Call, source: Source, names: Sequence[str]) -> str | None:
    """The first sheet that holds a table, or else anything. The likes of "Read me" come last."""
    if len(names) <= 1:
        return next(iter(names), None)
    filled = []
    for name in sorted(names, key=_is_front_matter):
        table = _read(call, source, name, ReadOptions())
        if _is_data(table):
            return name
        if table.columns:
            filled.append(name)
    return (filled or names)[0]


def _is_front_matter(name: str) -> bool:
    return bool(re.search(pattern("FRONT_MATTER"), fold(name)))


def _is_data(table: Table) -> bool:
    """Whether the table has rows with values or with several named columns, unlike mere notes."""
    has_values = any(column.type != "text" for column in table.columns)
    has_names = len(table.columns) > 1 and bool(table.header_rows)
    return table.height > 0 and (has_values or has_names)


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
