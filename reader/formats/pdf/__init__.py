"""PDF. pdfium is not thread-safe, so the modules that call it run in workers only.

Data flows through the package in this order:

    batches     shares a file's pages among the workers, after a first `survey` of the file
    pages       reads one page, by these steps:
      source/     asks pdfium for the page's characters, drawing and annotations
      text/       corrects the characters, and cuts their lines into pieces
      layout/     puts the pieces in reading order, with the help of `tables/`
      trust       tells a scan or a garbled page from text
    page_breaks drops the hidden copy of a line that a neighbouring page shows
    ocr/        reads the scans and the garbled pages with an OCR engine

`view/` draws a page as an image, and `attachments` extracts attached files. The steps share
`geometry`, `cells`, `cutter` and `thresholds`.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format

if TYPE_CHECKING:
    from reader.formats.members.packed import Packed
    from reader.pages.draft import Draft, Drafter
    from reader.workspace.jobs import Job


def _pages(path: Path) -> "Draft":
    from reader.formats.pdf.batches import read_whole

    return read_whole(path)


def _pages_in_parallel(job: "Job", path: Path) -> "Drafter":
    from reader.formats.pdf.batches import load

    return load(job, path)


def _members(path: Path) -> "Iterator[Packed]":
    from reader.formats.pdf.attachments import attachments

    return attachments(path)


DECLARED = Format((".pdf",), pages=_pages, pages_in_parallel=_pages_in_parallel, members=_members)
