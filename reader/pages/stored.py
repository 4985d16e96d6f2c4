"""A Document in the cache. One with scans keeps its draft, to be composed again after OCR."""

import json
from pathlib import Path

from reader.pages.document import Document, DocumentTable, Page, Section, TableRow
from reader.pages.draft import Draft, Mark, page_of


def save(folder: Path, document: Document, draft: Draft | None = None) -> None:
    record = {
        "pages": [(p.number, p.text, p.state, p.label) for p in document.pages],
        "sections": [(s.title, s.level, s.start, s.end, s.number) for s in document.sections],
        "inferred": document.inferred,
        "language": document.language,
        "edition": document.edition,
        "running": document.running,
        "paginated": document.paginated,
        "wrapped": document.wrapped,
        "ocr": document.ocr,
        "tables": document.tables,
        "attachments": document.attachments,
        "draft": draft and _pack(draft),
    }
    (folder / "document.json").write_text(json.dumps(record), encoding="utf-8")


def load(folder: Path) -> tuple[Document, str | None]:
    """The document, and its draft still packed: few callers need it."""
    record = json.loads((folder / "document.json").read_bytes())
    draft = record.pop("draft")
    record["pages"] = [Page(*page) for page in record["pages"]]
    record["sections"] = [
        Section(title, level, tuple(start), tuple(end), number)
        for title, level, start, end, number in record["sections"]
    ]
    record["tables"] = [
        DocumentTable([TableRow(*row) for row in rows], spans, merges)
        for rows, spans, merges in record["tables"]
    ]
    return Document(**record), draft


def _pack(draft: Draft) -> str:
    return json.dumps(([page.plain() for page in draft.pages], draft.marks, draft.attachments))


def unpack(packed: str) -> Draft:
    pages, marks, attached = json.loads(packed)
    return Draft(
        [page_of(*page) for page in pages], [Mark(*mark) for mark in marks], attachments=attached
    )
