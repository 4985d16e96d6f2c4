"""compare_files on documents. The changes are found in a worker, once for each two editions.

`version_text` turns each document into its words, without the `layout`. `alignment` finds those
that are the same. Of the rest, `rewrapping`, `moves` and `references` explain what is no edit,
`changes` names the edits, and `rows` words them. This module runs that and shortens the result.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from reader.documents.compare.records import ChangeRow, Study, shortened
from reader.errors import WorkerLost
from reader.notes import Note, from_json
from reader.pages.document import Document
from reader.pages.ranges import write_ranges
from reader.reading.documents import read_document
from reader.reading.unread import unread_notes
from reader.sheets.table import Column
from reader.workspace.jobs import Job
from reader.workspace.source import Source
from reader.workspace.threads import in_background

if TYPE_CHECKING:  # workers import this package, and need nothing of paging
    from reader.call import Call
    from reader.paging.results import Rows

FORMAT = 5  # raise it whenever the same two documents would give other rows

COLUMNS = (
    Column("change", "text"),
    Column("section", "text"),
    Column("page", "integer"),
    Column("other_page", "integer"),
    Column("before", "text"),
    Column("after", "text"),
)
_CUT = Note(
    "omission", "Long passages are cut at […]; filter_rows on this result gives them whole."
)


def compare_documents(call: "Call", first: Source, second: Source) -> "Rows":
    """The changes from the first document to the second."""
    old, new = (read_document(call, source, with_scans=True) for source in (first, second))
    key = f"changes-{FORMAT}-{old.edition}-{second.digest}-{new.edition}"
    rows, found = call.cached(first, key, partial(_build, old, new), _load)
    names = {"file": first.name, "other": second.name}
    notes = [*_doubts(first, old), *_doubts(second, new)]
    notes += [note._replace(of=names.get(note.of, "")) for note in found]
    summary = f"changes in {second.ref()}"
    if not rows:
        read = " on the pages that were read" if old.unread or new.unread else ""
        summary = f"(no change: {second.ref()} has the same wording{read})"
    return _result(rows, notes, first.ref(), summary)


def _result(rows: Sequence[ChangeRow], notes: list[Note], ref: str, summary: str) -> "Rows":
    """The rows as the reply shows them, shortened. A query on the result gets them whole."""
    from reader.sheets.dtypes import rows_of, table_of

    whole = replace(table_of(rows, COLUMNS), notes=notes)
    shown = shortened(rows)
    pairs = zip(rows, shown, strict=True)
    is_cut = any(row != short for row, short in pairs if row.change != "moved")
    result = rows_of(table_of(shown, COLUMNS), ref, summary)
    return replace(result, notes=[*notes, _CUT] if is_cut else notes, table=lambda: whole)


def _build(old: Document, new: Document, folder: Path, job: Job) -> None:
    """Most of the work concerns one document alone, so the two are studied side by side."""
    studies = job.map(_study, [(old,), (new,)])
    for study in studies:
        if isinstance(study, WorkerLost):
            raise study
    in_background(partial(import_module, "reader.sheets.dtypes"))  # polars, on the idle core
    job.run(_compare, old, new, studies, folder / "changes.json")


def _study(document: Document) -> Study:
    from reader.facts.clauses.anchors import Anchors
    from reader.facts.clauses.numbering import find_marks
    from reader.facts.links.targets import Links
    from reader.facts.prose import Prose

    prose = Prose(document, whole=True)
    return Study(find_marks(prose), list(Links(prose, Anchors(prose))))


def _compare(old: Document, new: Document, studies: Sequence[Study], path: Path) -> None:
    from reader.documents.compare.rows import list_changes

    path.write_text(json.dumps(list_changes(old, new, studies)), encoding="utf-8")


def _load(folder: Path) -> tuple[list[ChangeRow], list[Note]]:
    rows, notes = json.loads((folder / "changes.json").read_bytes())
    return [ChangeRow(*row) for row in rows], from_json(notes)


def _doubts(source: Source, document: Document) -> list[Note]:
    """Notes on the pages of one version that were not read, or only by OCR."""
    notes = unread_notes(document, "compared")
    if recognised := [page.number for page in document.pages if page.state == "ocr"]:
        pages = write_ranges(recognised, 12)
        notes.append(Note("doubt", f"OCR may invent or hide changes: pages {pages}."))
    return [note.about(source.name) for note in notes]
