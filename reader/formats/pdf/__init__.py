"""PDF. pdfium is not thread-safe, so the modules that call it run in workers only."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format

if TYPE_CHECKING:
    from reader.pages.draft import Draft, Drafter
    from reader.workspace.jobs import Job


def _pages(path: Path) -> "Draft":
    from reader.formats.pdf.batches import read_whole

    return read_whole(path)


def _pages_in_parallel(job: "Job", path: Path) -> "Drafter":
    from reader.formats.pdf.batches import load

    return load(job, path)


DECLARED = Format((".pdf",), pages=_pages, pages_in_parallel=_pages_in_parallel)
