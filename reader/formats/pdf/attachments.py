"""Files attached to a PDF: those of a portfolio, of the document, and of its pages' notes."""

import ctypes
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reader.errors import ReaderError
from reader.formats.pdf.source.file import open_pdf, read_string
from reader.formats.pdf.survey import attachment_names
from reader.language.folding import fold
from reader.phrases import listed, quoted

MAX_BYTES = 500_000_000
MAX_LISTED = 20  # names in a message


def extract(path: Path, wanted: str, target: Path) -> None:
    """Writes the attachment of this name, in any letter case, to `target`."""
    with closing(open_pdf(path)) as pdf:
        known = attachment_names(read_string(raw.FPDFAttachment_GetName, a.raw) for a in _all(pdf))
        alike = [wanted] if wanted in known else [n for n in known if fold(n) == fold(wanted)]
        if not alike:
            there = f"It has: {listed(known, MAX_LISTED)}." if known else "It has none."
            raise ReaderError(f"has no attachment {quoted(wanted)}. {there}")
        attachment = next(islice(_all(pdf), known.index(alike[0]), None))
        size = ctypes.c_ulong()
        raw.FPDFAttachment_GetFile(attachment.raw, None, 0, size)
        if not 0 < size.value <= MAX_BYTES:
            raise ReaderError(
                f"has an attachment {quoted(wanted)} that is empty or over the limit of "
                f"{MAX_BYTES // 10**6} MB. Save it from a PDF viewer."
            )
        target.write_bytes(attachment.get_data())


def _all(pdf: Any) -> Iterator[Any]:
    """Every attachment, in the order in which a reading of the file names them."""
    yield from map(pdf.get_attachment, range(pdf.count_attachments()))
    for number in range(len(pdf)):
        try:
            page = pdf[number]
        except pdfium.PdfiumError:
            continue
        with closing(page):
            for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
                note = raw.FPDFPage_GetAnnot(page.raw, index)
                attached = raw.FPDFAnnot_GetFileAttachment(note)
                raw.FPDFPage_CloseAnnot(note)
                if attached:
                    yield pdfium.PdfAttachment(attached, pdf)
