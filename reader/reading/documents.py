"""From a file to its Document, read once for each version; scans are recognised afterwards."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from reader.errors import ReaderError
from reader.formats import format_of, kind_of
from reader.formats.pdf.ocr import WANTED, find_engine
from reader.pages import stored
from reader.pages.document import Document
from reader.pages.draft import Drafter
from reader.reading.scans import COMPOSE_SECONDS, OcrAttempt, recognise_scans
from reader.workspace.jobs import Job
from reader.workspace.source import Source

if TYPE_CHECKING:  # workers import this package, and need nothing of paging
    from reader.call import Call


FORMAT = 26  # raise it whenever the same file would give another Document

# A call waits for scans that are soon read and are a real share of the file. Otherwise it waits
# only as long as loading a finished recognition takes.
FEW_SCANS = 8  # pages
REAL_SHARE = 0.02  # of all pages
LONG_WAIT, SHORT_WAIT = 20.0, 0.2  # seconds
LANGUAGE_BYTES = 500  # what remembering a file's language counts for in memory


def read_document(
    call: "Call", source: Source, *, with_scans: bool = False, scans_until: float | None = None
) -> Document:
    """While OCR is under way it gives the other pages, unless `with_scans` or there are none.

    `scans_until` limits the wait for OCR, on the monotonic clock, in a call that has no deadline.
    """
    waiting = call if scans_until is None else replace(call, deadline=scans_until)
    return _with_scans(waiting, source, read_text_layer(call, source), needed=with_scans).document


def recognised_words(call: "Call", source: Source) -> Path | None:
    """The file that says where the words of the document's scans stand, if any are recognised."""
    return _with_scans(call, source, read_text_layer(call, source), needed=False).words


def _with_scans(
    call: "Call", source: Source, text_layer: tuple[Document, str | None], *, needed: bool
) -> OcrAttempt:
    document, draft = text_layer
    if len(document.unread) < len(document.pages):
        # For list_files, which reads no file.
        call.memory.put(("language", source.signature), document.language, LANGUAGE_BYTES)
    scans = sum(page.state in WANTED for page in document.unread)
    if not scans or not (engine := find_engine()):
        return OcrAttempt(document, draft)
    needed = needed or not any(page.state in ("text", "ocr") for page in document.pages)
    patience = None if needed else _patience(scans, len(document.pages))
    return recognise_scans(call, source, OcrAttempt(document, draft), engine, patience)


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
