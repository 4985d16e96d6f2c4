"""Pages without usable text are recognised by the Tesseract program, where it is installed."""

import unicodedata
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from reader.formats.pdf.tesseract import Tesseract, read_scan
from reader.pages.draft import Draft, DraftPage, Line
from reader.workspace.jobs import Job

WANTED = ("scan", "garbled")
PAGE_SECONDS = 180
PITCH = 12


def recognise(job: Job, path: Path, wanted: list[int], tesseract: Tesseract) -> dict[int, str]:
    """The text of the pages at these indexes, but for those on which Tesseract fails."""
    job.expect(len(wanted), "scanned pages recognised")
    tasks = [(path, index, tesseract) for index in wanted]
    texts = job.map(_recognise_page, tasks, stall=PAGE_SECONDS + 30)
    return {at: text for at, text in zip(wanted, texts, strict=True) if isinstance(text, str)}


def with_texts(draft: Draft, texts: dict[int, str]) -> Draft:
    pages = list(draft.pages)
    for index, text in texts.items():
        pages[index] = _recognised(pages[index], text)
    return replace(draft, pages=pages)


def _recognised(page: DraftPage, text: str) -> DraftPage:
    """Tesseract gives the order and the paragraphs; the lines are spaced to show them."""
    rows = unicodedata.normalize("NFC", text).strip().splitlines()
    lines = [
        Line(" ".join(row.split()), PITCH * n, 10) for n, row in enumerate(rows) if row.strip()
    ]
    annotations = [line for line in page.lines if line.text.startswith(("[Field ", "[Comment"))]
    return DraftPage(lines + annotations, "ocr", PITCH * (len(rows) - 1), page.label)


def _recognise_page(path: Path, index: int, tesseract: Tesseract) -> str | None:
    from reader.formats.pdf.file import open_pdf
    from reader.formats.pdf.pictures import render_for_ocr
    from reader.workspace.worker import advance

    with closing(open_pdf(path)) as pdf:
        scan = render_for_ocr(pdf[index])
    text = read_scan(tesseract, scan, PAGE_SECONDS)
    advance()
    return text
