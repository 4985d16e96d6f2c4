"""Each sheet as a typed frame. Figures and links are found in a worker, once for each edition."""

import json
from collections.abc import Sequence
from datetime import date
from functools import cache, partial
from pathlib import Path
from typing import Any, get_args, get_type_hints

import polars as pl

from reader.documents.document import Document
from reader.documents.facts.sections import SectionRow, list_sections
from reader.documents.reading import read_document, unread_notes
from reader.paging.call import Call
from reader.workspace.jobs import Job
from reader.workspace.source import Source

FORMAT = 6  # raise it whenever the same document would give other rows

_TYPES = {int: pl.Int64, float: pl.Float64, date: pl.Date, str: pl.String}


def read_sheet(call: Call, source: Source, name: str) -> tuple[pl.DataFrame, list[str]]:
    document = read_document(call, source)
    if name == "sections":
        rows, notes = list_sections(call, source, document)
        frame = _frame(rows, SectionRow)
    else:
        key = f"{name}-{FORMAT}-{document.edition}"
        frame, notes = call.cached(source, key, partial(_extract, name, document), _load)
    return frame, [*notes, *unread_notes(document, "read")]


def _extract(name: str, document: Document, folder: Path, job: Job) -> None:
    # Their patterns take a moment to compile, which a cached sheet need not pay.
    if name == "figures":
        from reader.documents.facts.figures import FigureRow, list_figures

        figures, notes = job.run(list_figures, document)
        frame = _frame(figures, FigureRow)
    else:
        from reader.documents.facts.links import LinkRow, list_links

        links, notes = job.run(list_links, document)
        frame = _frame(links, LinkRow)
    frame.write_parquet(folder / "rows.parquet")
    (folder / "notes.json").write_text(json.dumps(notes), encoding="utf-8")


def _load(folder: Path) -> tuple[pl.DataFrame, list[str]]:
    frame = pl.read_parquet((folder / "rows.parquet").read_bytes())
    return frame, json.loads((folder / "notes.json").read_bytes())


def _frame(rows: Sequence[tuple[Any, ...]], row_type: type) -> pl.DataFrame:
    return pl.DataFrame(rows, _schema(row_type), orient="row")


@cache
def _schema(row_type: type) -> pl.Schema:
    """The columns are the row's fields, so that a sheet with no rows has them too."""
    hints = get_type_hints(row_type).items()
    return pl.Schema({name: _TYPES[(get_args(hint) or [hint])[0]] for name, hint in hints})
