"""Documents and drafts as JSON. A document with scans keeps its draft, to be composed after OCR."""

import json
from pathlib import Path
from typing import Any

from reader.pages.document import (
    Document,
    DocumentTable,
    LooseAmount,
    Page,
    RunningLine,
    Section,
    TableRow,
)
from reader.pages.draft import DeclaredRow, Draft, Mark, page_of

_FILE = "document.json"


def save(folder: Path, document: Document, draft: Draft | None = None) -> None:
    """Writes the document to its folder in the cache, with the draft if one is given."""
    record = {**_to_record(document), "draft": draft and pack(draft)}
    (folder / _FILE).write_text(json.dumps(record), encoding="utf-8")


def load(folder: Path) -> tuple[Document, str | None]:
    """The document, and its draft still packed: few callers need it."""
    record = json.loads((folder / _FILE).read_bytes())
    draft = record.pop("draft")
    return _from_record(record), draft


def dumps(document: Document) -> bytes:
    """The document alone, for a folder's index."""
    return json.dumps(_to_record(document)).encode()


def loads(data: bytes) -> Document:
    return _from_record(json.loads(data))


def _to_record(document: Document) -> dict[str, Any]:
    return {
        "pages": [(p.number, p.text, p.state, p.label, p.unsure) for p in document.pages],
        "sections": [(s.title, s.level, s.start, s.end, s.number) for s in document.sections],
        "inferred": document.inferred,
        "language": document.language,
        "edition": document.edition,
        "running": document.running,
        "running_lines": document.running_lines,
        "paginated": document.paginated,
        "wrapped": document.wrapped,
        "ocr": document.ocr,
        "tables": document.tables,
        "attachments": document.attachments,
    }


def _from_record(record: dict[str, Any]) -> Document:
    record["pages"] = [
        Page(number, text, state, label, tuple(unsure))
        for number, text, state, label, unsure in record["pages"]
    ]
    record["sections"] = [
        Section(title, level, tuple(start), tuple(end), number)
        for title, level, start, end, number in record["sections"]
    ]
    record["running_lines"] = [RunningLine(*line) for line in record["running_lines"]]
    record["tables"] = [_typed(DocumentTable(*fields)) for fields in record["tables"]]
    return Document(**record)


def _typed(table: DocumentTable) -> DocumentTable:
    """The table with named tuples again, where JSON has made lists."""
    rows = [TableRow(*row) for row in table.rows]
    return table._replace(rows=rows, loose=[LooseAmount(*amount) for amount in table.loose])


def pack(draft: Draft) -> str:
    """The draft as JSON, which stays one string inside the document's until it is needed."""
    return json.dumps({**vars(draft), "pages": [page.plain() for page in draft.pages]})


def unpack(packed: str) -> Draft:
    record = json.loads(packed)
    record["pages"] = [page_of(*page) for page in record["pages"]]
    record["marks"] = [Mark(*mark) for mark in record["marks"]]
    record["tables"] = [[DeclaredRow(*row) for row in rows] for rows in record["tables"]]
    return Draft(**record)
