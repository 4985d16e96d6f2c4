"""From a file to its Document, read once for each version; scans are recognised in a second step."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from reader.documents.document import Document
from reader.documents.reading import ocr, stored
from reader.documents.reading.loaders import load_draft
from reader.documents.reading.unread import unread_notes
from reader.errors import Pending, ReaderError
from reader.paging.call import Call
from reader.workspace.jobs import Job
from reader.workspace.kinds import SUFFIXES
from reader.workspace.source import Source

__all__ = ["read_document", "require_document", "unread_notes"]

FORMAT = 1  # raise it whenever the same file would give another Document

# A few scans are worth waiting for; many would hold up every call for nothing.
FEW_SCANS = 8
LONG_WAIT, SHORT_WAIT = 20.0, 0.5


def read_document(call: Call, source: Source) -> Document:
    require_document(source)
    # The same bytes read differently as Markdown and as plain text.
    edition = f"{FORMAT}{Path(source.name).suffix.lower()}"
    build = partial(_read, source, edition)
    document, draft = call.cached(source, f"document-{edition}", build, stored.load)
    scans = sum(page.state in ocr.WANTED for page in document.unread)
    engine = ocr.find_tesseract() if scans else None
    if engine is None or draft is None:
        return document

    def recognise(folder: Path, job: Job) -> None:
        from reader.documents.reading.compose import compose

        recognised = ocr.recognise(job, source.path, stored.unpack(draft), engine)
        stored.save(folder, replace(compose(recognised, with_ocr), ocr="done"))

    with_ocr = f"{edition}-ocr-{'-'.join(engine.languages)}"
    readable = any(page.state == "text" for page in document.pages)
    patience = None if not readable else LONG_WAIT if scans <= FEW_SCANS else SHORT_WAIT
    try:
        key = f"document-{with_ocr}"
        return call.cached(source, key, recognise, stored.load, patience=patience)[0]
    except Pending:
        if not readable:
            raise
        return replace(document, ocr="running")


def require_document(source: Source) -> None:
    if source.kind == "table":
        raise ReaderError(
            f"{source.name} is a table, not a document. Use read_headers, then filter_rows or "
            "aggregate_rows."
        )
    if source.kind != "document":
        raise ReaderError(
            f"{source.name} is not in a format that can be read. Documents are "
            f"{', '.join(SUFFIXES['document'])}: save it as one of these."
        )


def _read(source: Source, edition: str, folder: Path, job: Job) -> None:
    from reader.documents.reading.compose import compose

    draft = load_draft(job, source.path, source.name)
    document = compose(draft, edition)
    stored.save(folder, document, draft if document.unread else None)
