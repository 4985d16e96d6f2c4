"""Pages without usable text are recognised by the Tesseract program, where it is installed.

`tesseract` runs the program, and `scanned` makes a page of the words that it gives.
"""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from reader.formats.pdf.ocr.tesseract import Tesseract, read_words
from reader.pages.draft import Draft, DraftPage
from reader.pages.markers import OURS, PICTURE
from reader.workspace.jobs import Job

WANTED = ("scan", "garbled")
PAGE_SECONDS, RENDER_SECONDS = 180, 30


def recognise(
    job: Job, path: Path, wanted: list[int], tesseract: Tesseract
) -> dict[int, DraftPage]:
    """The pages at these indexes, but for those on which Tesseract fails."""
    job.expect(len(wanted), "scanned pages recognised")
    tasks = [(path, index, tesseract) for index in wanted]
    pages = job.map(_recognise_page, tasks, stall=PAGE_SECONDS + RENDER_SECONDS)
    return {at: page for at, page in zip(wanted, pages, strict=True) if isinstance(page, DraftPage)}


def with_recognised(draft: Draft, recognised: dict[int, DraftPage]) -> Draft:
    """The draft with its recognised pages, which keep their fields and comments."""
    pages = list(draft.pages)
    for index, page in recognised.items():
        remarks = [
            line
            for line in pages[index].lines
            if not line.size
            and line.text.startswith(OURS)
            and not line.text.startswith(OURS + PICTURE)
        ]
        pages[index] = replace(page, lines=[*page.lines, *remarks], label=pages[index].label)
    return replace(draft, pages=pages)


def _recognise_page(path: Path, index: int, tesseract: Tesseract) -> DraftPage | None:
    from reader.formats.pdf.ocr.scanned import read_scanned
    from reader.formats.pdf.source.file import open_pdf
    from reader.formats.pdf.view.page_image import render_for_ocr
    from reader.workspace.worker import advance

    with closing(open_pdf(path)) as pdf:
        scan = render_for_ocr(pdf[index])
    words = read_words(tesseract, scan, PAGE_SECONDS)
    advance()
    return None if words is None else read_scanned(words, scan.resolution)
