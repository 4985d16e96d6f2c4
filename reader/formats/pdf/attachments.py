"""Files attached to a PDF: those of a portfolio, of the document, and of its pages' notes."""

import mmap
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reader.formats.members.packed import Packed
from reader.formats.pdf.source.file import open_pdf, read_string
from reader.formats.pdf.survey import attachment_names
from reader.workspace.worker import advance


def attachments(path: Path) -> Iterator[Packed]:
    """Every attachment, in the order in which a reading of the file names them."""
    with closing(open_pdf(path)) as pdf:
        attached = list(map(pdf.get_attachment, range(pdf.count_attachments())))
        if _may_have_pinned_files(path):
            attached += _pinned(pdf)
        names = attachment_names(read_string(raw.FPDFAttachment_GetName, a.raw) for a in attached)
        for name, attachment in zip(names, attached, strict=True):
            data = _content(attachment)
            yield Packed(name, len(data), partial(BytesIO, data))


def _content(attachment: Any) -> bytes:
    try:
        return bytes(attachment.get_data())
    except pdfium.PdfiumError:  # it only links to a file elsewhere
        return b""


def _may_have_pinned_files(path: Path) -> bool:
    """Whether the pages must be loaded, which is slow. Object streams may hide any note."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return any(data.find(name) >= 0 for name in (b"/FileAttachment", b"/ObjStm"))


def _pinned(pdf: Any) -> Iterator[Any]:
    """The files of the pages' notes. They belong to the document, and outlive their page."""
    for number in range(len(pdf)):
        advance(0)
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
