"""Files attached to a PDF: those of a portfolio, of the document, and of its pages' notes."""

import ctypes
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reader.errors import ReaderError
from reader.formats.pdf.file import open_pdf
from reader.language.folding import fold
from reader.phrases import listed, quoted

MAX_BYTES = 500_000_000


def names(path: Path) -> list[str]:
    with closing(open_pdf(path)) as pdf:
        return [name for name, _ in _attachments(pdf)]


def extract(path: Path, wanted: str, target: Path) -> None:
    with closing(open_pdf(path)) as pdf:
        known = [name for name, _ in _attachments(pdf)]
        alike = [wanted] if wanted in known else [n for n in known if fold(n) == fold(wanted)]
        if not alike:
            there = f"It has: {listed(known, 20)}." if known else "It has none."
            raise ReaderError(f"has no attachment {quoted(wanted)}. {there}")
        attachment = next(one for name, one in _attachments(pdf) if name == alike[0])
        size = ctypes.c_ulong()
        raw.FPDFAttachment_GetFile(attachment.raw, None, 0, size)
        if not 0 < size.value <= MAX_BYTES:
            raise ReaderError(
                f"has an attachment {quoted(wanted)} that is empty or over the limit of "
                f"{MAX_BYTES // 10**6} MB. Save it from a PDF viewer."
            )
        target.write_bytes(attachment.get_data())


def _attachments(pdf: Any) -> Iterator[tuple[str, Any]]:
    """Each under a name of its own, which a reference can hold."""
    taken = set()
    for attachment in _all(pdf):
        first = name = " ".join(attachment.get_name().replace("#", "_").split()) or "unnamed"
        copy = 1
        while name in taken:
            copy += 1
            name = f"{copy}_{first}"
        taken.add(name)
        yield name, attachment


def _all(pdf: Any) -> Iterator[Any]:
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
