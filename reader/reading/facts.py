"""A document's facts as sheets. They are found in a worker, once for each edition."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, get_args, get_type_hints

from reader.call import Call
from reader.errors import ReaderError
from reader.notes import Note
from reader.pages.document import Document
from reader.reading.documents import read_document
from reader.reading.section_sheet import SectionRow, list_sections
from reader.reading.unread import unread_notes
from reader.sheets.table import Column, ColumnType, ReadOptions, Table
from reader.workspace.jobs import Job
from reader.workspace.source import Source

FORMAT = 7  # raise it whenever the same document would give other rows

SHEETS = ("figures", "links", "sections")

_TYPES: dict[type, ColumnType] = {int: "integer", float: "number", date: "date", str: "text"}


def read_sheet(call: Call, source: Source, sheet: str | None, options: ReadOptions) -> Table:
    """`sheet` is one of SHEETS, or None for the first."""
    if options != ReadOptions():
        raise ReaderError(f"{source.name} is a document: leave out header_row and read_as.")
    name, document = sheet or SHEETS[0], read_document(call, source)
    if name == "sections":
        table = _table(*list_sections(call, source, document), SectionRow)
    else:
        key = f"{name}-{FORMAT}-{document.edition}"
        table = call.cached(source, key, partial(_extract, name, document), _load)
    notes = [*table.notes, *unread_notes(document, "read")]
    if sheet is None:
        notes.insert(
            0,
            Note(
                "guess",
                f"This is a document's sheet {name}; it also has {' and '.join(SHEETS[1:])}. "
                "For its text, use search, read_outline or read_pages.",
                "sheet",
            ),
        )
    return replace(table, sheet=name, notes=notes)


def _extract(name: str, document: Document, folder: Path, job: Job) -> None:
    from reader.sheets.store import save_table

    # Their patterns take a moment to compile, which a cached sheet need not pay.
    if name == "figures":
        from reader.facts.figures import FigureRow, list_figures

        save_table(folder, _table(*job.run(list_figures, document), FigureRow))
    else:
        from reader.facts.links import LinkRow, list_links

        save_table(folder, _table(*job.run(list_links, document), LinkRow))


def _load(folder: Path) -> Table:
    from reader.sheets.store import load_table

    return load_table(folder)


def _table(rows: Sequence[tuple[Any, ...]], notes: Sequence[Note], row_type: type) -> Table:
    """The columns are the row's fields, so that a sheet with no rows has them too."""
    from reader.sheets.dtypes import table_of

    hints = get_type_hints(row_type).items()
    columns = [Column(name, _TYPES[(get_args(hint) or [hint])[0]]) for name, hint in hints]
    return replace(table_of(rows, columns), notes=notes)
