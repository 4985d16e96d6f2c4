"""From a file to a Table: loader, layout, types, totals. Each sheet is read once and cached.

Nothing here imports polars until it is needed, so a worker can start before that is done.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from reader.errors import ReaderError
from reader.paging.call import Call
from reader.tables.reading import loaders
from reader.tables.table import READ_AS, ReadOptions, Sheet, Table
from reader.workspace.jobs import Job
from reader.workspace.names import clip, fold, some
from reader.workspace.source import Source

__all__ = ["is_saved_table", "list_sheets", "read_table"]

FORMAT = 5  # raise it with any change to how a file is read

_FRONT_MATTER = re.compile(
    r"read.?me|lisez|lies.?mich|leggimi|\bnot[aei]s?\b|notice|notizen|contents|contenuto|sommaire"
    r"|inhalt|\bind(?:ex|ice)\b|cover|titel|deckblatt|impressum|hinweis|erlauter|\binfos?\b"
    r"|informations?\b|\bdoc(?:umentation)?\b|metadat|metadonn|instructions"
)


def is_saved_table(source: Source) -> bool:
    """A spreadsheet's "Text" and "Unicode text" are tables in a `.txt` file."""
    return source.name.lower().endswith(".txt") and loaders.is_delimited(source.path)


def list_sheets(call: Call, source: Source) -> Sequence[Sheet]:
    """In the workbook's order, without chart sheets. Empty for a format that has no sheets."""

    def build(folder: Path, job: Job) -> None:
        workbook = loaders.is_workbook(source.path)
        sheets = job.run(loaders.load_sheets, source.path) if workbook else []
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
    options = _checked(options)
    if sheet is not None:
        return _read(call, source, sheet, options)
    sheets = list_sheets(call, source)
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
        note = f'"{clip(chosen)}" is the first sheet that holds a table; sheet picks another.'
    elif len(shown) > 1:
        note = f"Other sheets: {some([clip(name, 40) for name in shown[1:]], 5)}; sheet picks one."
    else:
        return table
    return replace(table, notes=[note, *table.notes])


def _checked(options: ReadOptions) -> ReadOptions:
    read_as = {name: fold(way) for name, way in sorted(options.read_as.items())}
    for name, way in read_as.items():
        if way not in READ_AS:
            raise ReaderError(
                f'read_as cannot read "{clip(name)}" as "{clip(way)}". '
                f"Choose from: {', '.join(READ_AS)}."
            )
    return ReadOptions(options.header_row, read_as)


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

    def build(folder: Path, job: Job) -> None:
        job.run(_build, source.path, suffix, sheet, options, folder)

    choices = json.dumps([suffix, sheet, options.header_row, options.read_as])
    return call.cached(source, f"table-{FORMAT}-{choices}", build, _load)


def _build(path: Path, suffix: str, sheet: str | None, options: ReadOptions, folder: Path) -> None:
    from reader.tables.reading.build import build_table

    build_table(path, suffix, sheet, options, folder)


def _load(folder: Path) -> Table:
    from reader.tables.reading.store import load_table

    return load_table(folder)
