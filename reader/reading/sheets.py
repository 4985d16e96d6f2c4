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
from reader.language.folding import fold
from reader.notes import Note
from reader.phrases import clip, some
from reader.reading import document_sheets
from reader.reading.grids import FORMAT, read_grid
from reader.sheets.table import ReadOptions, Sheet, Table
from reader.workspace.jobs import Job
from reader.workspace.source import Source

if TYPE_CHECKING:
    from reader.sheets.grid import Grid


_FRONT_MATTER = re.compile(
    r"read.?me|lisez|lies.?mich|leggimi|\bnot[aei]s?\b|notice|notizen|contents|contenuto|sommaire"
    r"|inhalt|\bind(?:ex|ice)\b|cover|titel|deckblatt|impressum|hinweis|erlauter|\binfos?\b"
    r"|informations?\b|\bdoc(?:umentation)?\b|metadat|metadonn|instructions"
)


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


def read_table(call: Call, source: Source, sheet: str | None, options: ReadOptions) -> Table:
    """`sheet` is an exact name, or None for the first visible sheet that holds a table.

    A sheet that is asked for by name and is empty gives a table without columns.
    """
    format = format_of(source)
    if format.pages and (sheet or not (format.is_table and format.is_table(source.path))):
        return document_sheets.read_sheet(call, source, sheet, options)
    if sheet is not None:
        return _read(call, source, sheet, options)
    sheets = [] if format.pages else list_sheets(call, source)
    shown = [sheet.name for sheet in sheets if not sheet.hidden] or [sheet.name for sheet in sheets]
    chosen = _default_sheet(call, source, shown) if shown else None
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
    return [_read(call, source, name, ReadOptions()) for name in names or [None]]


def _default_sheet(call: Call, source: Source, names: Sequence[str]) -> str:
    if len(names) == 1:
        return names[0]
    filled = []
    for name in sorted(names, key=lambda name: bool(_FRONT_MATTER.search(fold(name)))):
        table = _read(call, source, name, ReadOptions())
        valued = any(column.type != "text" for column in table.columns)
        if table.height and (valued or (len(table.columns) > 1 and table.header_rows)):
            return name
        if table.columns:
            filled.append(name)
    return (filled or names)[0]


def _read(call: Call, source: Source, sheet: str | None, options: ReadOptions) -> Table:
    suffix = Path(source.name).suffix.lower()
    return read_grid(call, source, suffix, partial(_load_grid, source, sheet), sheet, options)


def _load_grid(source: Source, sheet: str | None) -> "Grid":
    load = table_format_of(source).grid
    assert load
    return load(source.path, sheet)
