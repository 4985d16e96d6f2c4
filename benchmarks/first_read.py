"""The CPU of reading PDF pages, beside PDFium's text alone: `python -m benchmarks.first_read DIR`.

Both read the same sample of each file's pages in this process, in turn, and the best run counts.
"""

import gc
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium

from reader.formats.pdf import batches
from reader.workspace.worker import OBJECTS_BETWEEN_COLLECTIONS

PAGES, RUNS = 24, 3  # of each file


def text_alone(path: Path, indexes: range) -> None:
    with closing(pdfium.PdfDocument(path)) as pdf:
        for index in indexes:
            with closing(pdf[index]) as page, closing(page.get_textpage()) as text:
                text.get_text_range()


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def measure(path: Path) -> tuple[int, float, float]:
    """The pages in a file's sample, and the seconds that PDFium and the reader take for them."""
    count, layers, _ = batches._survey(path)
    sample = range(0, count, count // PAGES + 1)
    runs = [
        (
            cpu_seconds(text_alone, path, sample),
            cpu_seconds(batches._read_batch, path, sample, layers),
        )
        for _ in range(RUNS)
    ]
    theirs, ours = map(min, zip(*runs, strict=True))
    return len(sample), theirs, ours


if __name__ == "__main__":
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # as in a worker
    for folder in map(Path, sys.argv[1:]):
        files = [path for path in sorted(folder.rglob("*")) if path.suffix.lower() == ".pdf"]
        pages, theirs, ours = map(sum, zip(*map(measure, files), strict=True))
        print(
            f"{folder.name}: {pages} pages, {1000 * ours / pages:.2f} ms each, "
            f"{ours / theirs:.2f} times PDFium's text alone ({1000 * theirs / pages:.2f} ms)"
        )
