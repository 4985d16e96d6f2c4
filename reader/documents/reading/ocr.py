"""Pages without usable text are recognised by the Tesseract program, where it is installed."""

import os
import shutil
import subprocess
import unicodedata
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from reader.documents.reading.draft import Draft, DraftPage, Line
from reader.documents.reading.images import Box
from reader.workspace.jobs import Job

WANTED = ("scan", "garbled")
LANGUAGES = ("eng", "fra", "deu", "ita")
PAGE_SECONDS = 180
WORDS_SECONDS = 25  # a call waits for this
PITCH = 12


class Scan(NamedTuple):
    image: bytes
    width: int
    height: int
    resolution: int


class Tesseract(NamedTuple):
    program: str
    languages: tuple[str, ...]
    turns_pages: bool  # it has the data that tells which way up a scan is


def find_tesseract() -> Tesseract | None:
    program = shutil.which("tesseract")
    return _ask_languages(program) if program else None


@lru_cache(maxsize=4)
def _ask_languages(program: str) -> Tesseract | None:
    installed = (_run([program, "--list-langs"], b"", 20) or "").split()
    languages = tuple(language for language in LANGUAGES if language in installed)
    return Tesseract(program, languages, "osd" in installed) if languages else None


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
    from reader.documents.reading.pdf.file import open_pdf
    from reader.documents.reading.pdf.pictures import render_for_ocr
    from reader.workspace.worker import advance

    with closing(open_pdf(path)) as pdf:
        scan = render_for_ocr(pdf[index])
    text = _read(tesseract, scan, PAGE_SECONDS)
    advance()
    return text


def find_words(tesseract: Tesseract, scan: Scan) -> list[tuple[str, Box]]:
    """Each word of a scan, with its place in the image."""
    table = _read(tesseract, scan, WORDS_SECONDS, "-c", "tessedit_create_tsv=1") or ""
    words = []
    for row in table.splitlines():
        cells = row.split("\t")
        if len(cells) == 12 and cells[0] == "5":  # the level of words
            left, top, width, height = map(int, cells[6:10])
            right, bottom = left + width, top + height
            box = left / scan.width, top / scan.height, right / scan.width, bottom / scan.height
            words.append((cells[11], box))
    return words


def _read(tesseract: Tesseract, scan: Scan, seconds: float, *options: str) -> str | None:
    command = [tesseract.program, "stdin", "stdout", "-l", "+".join(tesseract.languages)]
    command += ["--dpi", str(scan.resolution), "--psm", "1" if tesseract.turns_pages else "3"]
    return _run([*command, *options], scan.image, seconds)


def _run(command: list[str], data: bytes, seconds: float) -> str | None:
    # Pages are recognised side by side; Tesseract's own threads would only fight over the cores.
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, env=environment, timeout=seconds, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.decode("utf-8", "replace")
