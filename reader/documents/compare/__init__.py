"""compare_files on documents. The changes are found in a worker, once for each two editions."""

import json
import threading
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reader.errors import WorkerLost
from reader.facts.web import Link, Mark
from reader.notes import Note, from_json
from reader.pages.document import Document
from reader.pages.ranges import write_ranges
from reader.reading.documents import read_document
from reader.reading.unread import unread_notes
from reader.sheets.table import Column
from reader.workspace.jobs import Job
from reader.workspace.source import Source

if TYPE_CHECKING:  # workers import this package, and need nothing of paging
    from reader.call import Call
    from reader.paging.results import Rows

FORMAT = 4  # raise it whenever the same two documents would give other rows

COLUMNS = (
    Column("change", "text"),
    Column("section", "text"),
    Column("page", "integer"),
    Column("other_page", "integer"),
    Column("before", "text"),
    Column("after", "text"),
)
ROOM = 3_200  # characters of `before` and `after` in all, within which nothing is shortened
LEAST_SHOWN, MOVED_SHOWN = 360, 100  # characters of a passage

Row = list[Any]


def compare_documents(call: "Call", first: Source, second: Source) -> "Rows":
    old, new = (read_document(call, source, with_scans=True) for source in (first, second))

    def build(folder: Path, job: Job) -> None:
        studies = job.map(_study, [(old,), (new,)])
        if lost := next((one for one in studies if isinstance(one, WorkerLost)), None):
            raise lost
        # The other core imports polars meanwhile.
        threading.Thread(target=import_module, args=["reader.sheets.dtypes"], daemon=True).start()
        job.run(_compare, old, new, studies, folder / "changes.json")

    key = f"changes-{FORMAT}-{old.edition}-{second.digest}-{new.edition}"
    rows, found = call.cached(first, key, build, _load)
    names = {"file": first.name, "other": second.name}
    notes = [*_doubts(first, old), *_doubts(second, new)]
    notes += [note._replace(of=names.get(note.of, "")) for note in found]
    shown = _shortened(rows)
    if any(row != short for row, short in zip(rows, shown, strict=True) if row[0] != "moved"):
        notes.append(
            Note(
                "omission",
                "Long passages are cut at […]; filter_rows on this result gives them whole.",
            )
        )
    summary = f"changes in {second.ref()}"
    if not rows:
        read = " on the pages that were read" if old.unread or new.unread else ""
        summary = f"(no change: {second.ref()} has the same wording{read})"

    from reader.sheets.dtypes import rows_of, table_of

    whole = replace(table_of(rows, COLUMNS), notes=[n for n in notes if "[…]" not in n.says])
    result = rows_of(table_of(shown, COLUMNS), first.ref(), summary)
    return replace(result, notes=notes, table=lambda: whole)


def _study(document: Document) -> tuple[list[Mark], list[Link]]:
    """Most of the work concerns one document alone, so the two are studied side by side."""
    from reader.facts.anchors import Anchors
    from reader.facts.links import Links
    from reader.facts.numbering import find_marks
    from reader.facts.prose import Prose

    prose = Prose(document, whole=True)
    return find_marks(prose), list(Links(prose, Anchors(prose)))


def _compare(
    old: Document, new: Document, studies: Sequence[tuple[list[Mark], list[Link]]], path: Path
) -> None:
    from reader.documents.compare.rows import list_changes

    path.write_text(json.dumps(list_changes(old, new, studies)), encoding="utf-8")


def _load(folder: Path) -> tuple[list[Row], list[Note]]:
    rows, notes = json.loads((folder / "changes.json").read_bytes())
    return rows, from_json(notes)


def _doubts(source: Source, document: Document) -> list[Note]:
    notes = unread_notes(document, "compared")
    if recognised := [page.number for page in document.pages if page.state == "ocr"]:
        pages = write_ranges(recognised, 12)
        notes.append(Note("doubt", f"OCR may invent or hide changes: pages {pages}."))
    return [note.about(source.name) for note in notes]


def _shortened(rows: Sequence[Row]) -> list[Row]:
    """A changed row is never cut. The passages that came or went share the room that is left."""

    def size(row: Row) -> int:
        return sum(len(text or "") for text in row[4:])

    passages = sorted(size(row) for row in rows if row[0] in ("added", "removed"))
    room = ROOM - sum(size(row) for row in rows if row[0] == "changed")
    room -= 2 * MOVED_SHOWN * sum(row[0] == "moved" for row in rows)
    for count, length in zip(range(len(passages), 0, -1), passages, strict=True):
        if length * count > room:
            room //= count
            break
        room -= length
    else:
        room = ROOM
    most = {
        "moved": MOVED_SHOWN,
        "added": max(room, LEAST_SHOWN),
        "removed": max(room, LEAST_SHOWN),
    }
    return [
        [*row[:4], *(_cut(text, most[row[0]]) for text in row[4:])] if row[0] in most else row
        for row in rows
    ]


def _cut(text: str | None, most: int) -> str | None:
    if text is None or len(text) <= most * 1.2:
        return text
    head, tail = text[: most * 3 // 4].rpartition(" ")[0], text[-most // 4 :].partition(" ")[2]
    return f"{head} […] {tail}"
