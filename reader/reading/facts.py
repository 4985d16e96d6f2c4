"""A document's facts as sheets. They are found in a worker, once for each edition."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, get_args, get_type_hints

from reader.call import Call
from reader.errors import ReaderError
from reader.facts.web import Clause, Defined, Link, Web
from reader.notes import Note
from reader.pages.document import Document
from reader.reading.documents import read_document
from reader.reading.section_sheet import SectionRow, list_sections
from reader.reading.unread import unread_notes
from reader.sheets.table import Column, ColumnType, ReadOptions, Table
from reader.workspace.jobs import Job
from reader.workspace.source import Source

FORMAT = 12  # raise it whenever the same document would give other rows

SHEETS = ("figures", "links", "sections", "terms")

_TYPES: dict[type, ColumnType] = {
    bool: "boolean",
    int: "integer",
    float: "number",
    date: "date",
    str: "text",
}


def read_sheet(call: Call, source: Source, sheet: str | None, options: ReadOptions) -> Table:
    """`sheet` is one of SHEETS, or None for the first."""
    if options != ReadOptions():
        raise ReaderError(f"{source.name} is a document: leave out header_row and read_as.")
    name, document = sheet or SHEETS[0], read_document(call, source)
    if name == "sections":
        table = _table(*list_sections(call, source, document), _columns(SectionRow))
    else:
        key = f"{name}-{FORMAT}-{document.edition}"
        table = call.cached(source, key, partial(_extract, name, document), _load)
    notes = [*table.notes, *unread_notes(document, "read")]
    if sheet is None:
        notes.insert(
            0,
            Note(
                "guess",
                f"This is a document's sheet {name}; it also has {', '.join(SHEETS[1:])}, tables. "
                "For its text, use search, read_outline or read_pages.",
                "sheet",
            ),
        )
    return replace(table, sheet=name, notes=notes)


def read_web(call: Call, source: Source, document: Document) -> Web:
    def build(folder: Path, job: Job) -> None:
        (folder / "web.json").write_text(json.dumps(job.run(_weave, document)), encoding="utf-8")

    return call.cached(source, f"web-{FORMAT}-{document.edition}", build, _load_web)


def _weave(document: Document) -> Web:
    from reader.facts.dependencies import weave

    return weave(document)


def _load_web(folder: Path) -> Web:
    clauses, links, definitions, attachments = json.loads((folder / "web.json").read_bytes())
    return Web(
        [Clause(*one) for one in clauses],
        [Link(*one)._replace(leads_to=one[-1] and tuple(one[-1])) for one in links],
        [Defined(*one) for one in definitions],
        attachments,
    )


def _extract(name: str, document: Document, folder: Path, job: Job) -> None:
    from reader.sheets.store import save_table

    save_table(folder, _table(*job.run(_find, name, document)))


def _find(name: str, document: Document) -> tuple[list[Any], list[Note], list[Column]]:
    """Only a worker imports the patterns, which take a moment to compile."""
    from reader.facts.prose import Prose, write_pages

    prose = Prose(document)
    module = import_module(f"reader.facts.{name}")
    rows, notes = module.list_rows(prose)
    if prose.voided:
        says = f"Hidden or struck text is left out: {write_pages(prose.voided)}."
        notes.append(Note("omission", says))
    return list(map(tuple, rows)), notes, _columns(module.Row)


def _load(folder: Path) -> Table:
    from reader.sheets.store import load_table

    return load_table(folder)


def _columns(row_type: type) -> list[Column]:
    """They are the row's fields, so that a sheet with no rows has them too."""
    hints = get_type_hints(row_type).items()
    return [Column(name, _TYPES[(get_args(hint) or [hint])[0]]) for name, hint in hints]


def _table(rows: Sequence[Any], notes: Sequence[Note], columns: Sequence[Column]) -> Table:
    from reader.sheets.dtypes import table_of

    return replace(table_of(rows, columns), notes=notes)
