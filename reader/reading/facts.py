"""A document's facts as sheets. They are found in a worker, once for each edition."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args, get_type_hints

from reader.call import Call
from reader.facts.records import (
    AttachmentStart,
    Clause,
    CrossReference,
    CrossReferences,
    DefinedTerm,
)
from reader.notes import Note
from reader.pages.document import Document
from reader.pages.ranges import write_pages
from reader.reading.coverage import Coverage
from reader.reading.documents import read_document
from reader.reading.section_sheet import SectionRow, list_sections
from reader.sheets.table import Column, ColumnType, Table
from reader.workspace.jobs import Job
from reader.workspace.source import Source

if TYPE_CHECKING:
    from reader.facts.prose import Prose

FORMAT = 17  # raise it whenever the same document would give other rows

SHEETS = ("figures", "links", "sections", "terms")
UNLISTED = "unlisted"  # a sheet that only a note on `figures` names

_TYPES: dict[type, ColumnType] = {
    bool: "boolean",
    int: "integer",
    float: "number",
    date: "date",
    str: "text",
}


def read_sheet(call: Call, source: Source, sheet: str | None) -> Table:
    """One of SHEETS, or UNLISTED. None gives the first, with a note that names the others."""
    name, document = sheet or SHEETS[0], read_document(call, source)
    if name == "sections":
        table = _table(*list_sections(call, source, document), _columns(SectionRow))
    else:
        key = f"{name}-{FORMAT}-{document.edition}"
        table = call.cached(source, key, partial(_build_sheet, name, document), _load_sheet)
    coverage = Coverage("read")
    coverage.add_pages(document)
    notes = [*table.notes, *coverage.notes(claims_all=True)]
    if sheet is None:
        says = (
            f"This is a document's sheet {name}; it also has {', '.join(SHEETS[1:])}, tables, "
            "lines. For its text, use search, read_outline or read_pages."
        )
        notes.insert(0, Note("guess", says, "sheet"))
    return replace(table, sheet=name, notes=notes)


def read_cross_references(call: Call, source: Source, document: Document) -> CrossReferences:
    """The document's clauses, the links between them, and its defined terms."""

    def build(folder: Path, job: Job) -> None:
        found = job.run(_find_cross_references, document)
        (folder / "references.json").write_text(json.dumps(found), encoding="utf-8")

    key = f"cross-references-{FORMAT}-{document.edition}"
    return call.cached(source, key, build, _load_cross_references)


def _find_cross_references(document: Document) -> CrossReferences:
    from reader.facts.cross_references import find_cross_references

    return find_cross_references(document)


def _load_cross_references(folder: Path) -> CrossReferences:
    stored = json.loads((folder / "references.json").read_bytes())
    clauses, links, definitions, attachments = stored
    return CrossReferences(
        [Clause(*one) for one in clauses],
        [
            CrossReference(start, end, target, item, leads_to and tuple(leads_to))
            for start, end, target, item, leads_to in links
        ],
        [DefinedTerm(*one) for one in definitions],
        [AttachmentStart(*one) for one in attachments],
    )


def _build_sheet(name: str, document: Document, folder: Path, job: Job) -> None:
    from reader.sheets.store import save_table

    save_table(folder, _table(*job.run(_find_rows, name, document)))


def _find_rows(name: str, document: Document) -> tuple[list[Any], list[Note], list[Column]]:
    """A sheet's rows as plain tuples, so that the server need not import their module."""
    from reader.facts.prose import Prose

    prose = Prose(document)
    list_rows, row_type = _finder(name)
    rows, notes = list_rows(prose)
    if prose.voided:
        says = f"Hidden or struck text is left out: {write_pages(prose.voided)}."
        notes.append(Note("omission", says))
    return list(map(tuple, rows)), notes, _columns(row_type)


def _finder(name: str) -> tuple[Callable[["Prose"], tuple[list[Any], list[Note]]], type]:
    """The function that lists a sheet's rows, and their type. Its patterns are slow to compile."""
    if name == "figures":
        from reader.facts.figures.sheet import FigureRow, list_figures

        return list_figures, FigureRow
    if name == UNLISTED:
        from reader.facts.figures.sheet import list_unlisted
        from reader.facts.figures.unlisted import UnlistedRow

        return list_unlisted, UnlistedRow
    if name == "links":
        from reader.facts.links.sheet import LinkRow, list_links

        return list_links, LinkRow
    from reader.facts.terms.sheet import TermRow, list_terms

    return list_terms, TermRow


def _load_sheet(folder: Path) -> Table:
    from reader.sheets.store import load_table

    return load_table(folder)


def _columns(row_type: type) -> list[Column]:
    """A column for each field of the row, so that a sheet with no rows has them too."""
    hints = get_type_hints(row_type).items()
    return [Column(name, _TYPES[(get_args(hint) or [hint])[0]]) for name, hint in hints]


def _table(rows: Sequence[Any], notes: Sequence[Note], columns: Sequence[Column]) -> Table:
    from reader.sheets.dtypes import table_of

    return replace(table_of(rows, columns), notes=notes)
