"""Pages without usable text are recognised by an OCR engine, where one is installed.

`engine` says what an engine is, and `tesseract` and `rapid` are the two. `upright` turns and
straightens a page for either, `columns` and `scanned` lay out the words, and `recognition` calls
these in turn.
"""

import os
from collections.abc import Callable

from reader.errors import ReaderError
from reader.formats.pdf.ocr.engine import OcrEngine
from reader.formats.pdf.ocr.rapid import find_rapid_ocr
from reader.formats.pdf.ocr.tesseract import find_tesseract

WANTED = ("scan", "garbled")  # the states of the pages that are recognised
CHOICE = "PAGED_READER_OCR"  # the environment variable that names an engine, or is "off"

# The first that is installed is the default, as `benchmarks/ocr.py` ranks them.
ENGINES: dict[str, Callable[[], OcrEngine | None]] = {
    "rapidocr": find_rapid_ocr,
    "tesseract": find_tesseract,
}


def find_engine() -> OcrEngine | None:
    """The engine that the environment names, or else the best; None if it is not installed."""
    chosen = os.environ.get(CHOICE, "").strip().lower()
    if chosen not in ("", "off", *ENGINES):
        raise ReaderError(f"Set {CHOICE} to {', '.join(ENGINES)} or off, or leave it unset.")
    found = (find() for name, find in ENGINES.items() if chosen in ("", name))
    return next(filter(None, found), None)
