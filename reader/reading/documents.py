"""From a file to its Document, read once for each version; scans are recognised afterwards."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from reader.errors import Pending, ReaderError
from reader.formats import format_of, kind_of
from reader.formats.pdf import ocr
from reader.formats.pdf.ocr import tesseract
from reader.pages import stored
from reader.pages.document import Document
from reader.pages.draft import Drafter, DraftPage
from reader.workspace.jobs import Job
from reader.workspace.source import Source

if TYPE_CHECKING:  # workers import this package, and need nothing of paging
    from reader.call import Call


FORMAT = 15  # raise it whenever the same file would give another Document

# A call waits for scans that are soon read and are a real share of the file. Otherwise it waits
# only as long as loading a finished recognition takes.
FEW_SCANS = 8  # pages
REAL_SHARE = 0.02  # of all pages
LONG_WAIT, SHORT_WAIT = 20.0, 0.2  # seconds
COMPOSE_SECONDS = 120
LANGUAGE_BYTES = 500  # what remembering a file's language counts for in memory


def read_document(
    call: "Call", source: Source, *, with_scans: bool = False, scans_until: float | None = None
) -> Document:
    """While OCR is under way it gives the other pages, unless `with_scans` or there are none.

    `scans_until` limits the wait for OCR, on the monotonic clock, in a call that has no deadline.
    """
    document, draft = read_text_layer(call, source)
    if len(document.unread) < len(document.pages):
        # For list_files, which reads no file.
        call.memory.put(("language", source.signature), document.language, LANGUAGE_BYTES)
    scans = [page.number - 1 for page in document.unread if page.state in ocr.WANTED]
    engine = tesseract.find_tesseract() if scans else None
    if engine is None or draft is None:
        return document

    def recognise(folder: Path, job: Job) -> None:
        pages = ocr.recognise(job, source.path, scans, engine)
        job.run(_compose_with_ocr, draft, pages, with_ocr, folder, stall=COMPOSE_SECONDS)

    with_ocr = f"{document.edition}-ocr-{'-'.join(engine.languages)}"
    needed = with_scans or not any(page.state == "text" for page in document.pages)
    patience = None if needed else _patience(len(scans), len(document.pages))
    try:
        key = f"document-{with_ocr}"
        waiting = call if scans_until is None else replace(call, deadline=scans_until)
        return waiting.cached(source, key, recognise, stored.load, patience=patience)[0]
    except Pending:
        if needed:
            raise
        return replace(document, ocr="running")


def _patience(scans: int, pages: int) -> float:
    """The seconds to wait for OCR in a call that could also answer without it."""
    return LONG_WAIT if REAL_SHARE * pages <= scans <= FEW_SCANS else SHORT_WAIT


def read_text_layer(call: "Call", source: Source) -> tuple[Document, str | None]:
    """The document without OCR; and its packed draft, if some pages are unread."""
    require_document(source)
    # The same bytes read differently as Markdown and as plain text.
    edition = f"{FORMAT}{Path(source.name).suffix.lower()}"
    return call.cached(source, f"document-{edition}", partial(_read, source, edition), stored.load)


def require_document(source: Source) -> None:
    if kind_of(source) == "table":
        raise ReaderError(
            f"{source.name} is a table, not a document. Use read_headers, then filter_rows or "
            "aggregate_rows."
        )


def load_drafter(job: Job, source: Source) -> Drafter:
    format = format_of(source)
    if format.pages_in_parallel:
        return format.pages_in_parallel(job, source.path)
    assert format.pages
    return partial(format.pages, source.path)


def _read(source: Source, edition: str, folder: Path, job: Job) -> None:
    drafter = load_drafter(job, source)
    job.run(_compose, drafter, edition, folder, stall=COMPOSE_SECONDS)


def _compose(drafter: Drafter, edition: str, folder: Path) -> None:
    from reader.pages.compose import compose

    draft = drafter()
    document = compose(draft, edition)
    stored.save(folder, document, draft if document.unread else None)


def _compose_with_ocr(packed: str, pages: dict[int, DraftPage], edition: str, folder: Path) -> None:
    from reader.pages.compose import compose

    draft = ocr.with_recognised(stored.unpack(packed), pages)
    stored.save(folder, replace(compose(draft, edition), ocr="done"))
