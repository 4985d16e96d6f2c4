"""A PDF page as an image: for a reader, with a quote highlighted, or for OCR."""

import ctypes
import io
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reader.errors import ReaderError
from reader.formats.pdf.geometry import POINTS_PER_INCH
from reader.formats.pdf.ocr.tesseract import WORDS_SECONDS, Scan, Tesseract, read_words
from reader.formats.pdf.source.characters import Characters
from reader.formats.pdf.source.file import open_pdf
from reader.formats.pdf.thresholds import SAME_ROW_ON_IMAGE
from reader.formats.pdf.view import LONG_SIDE, Box, Drawn, finish
from reader.language.quotes import Span, locate
from reader.pages.draft import BREAK
from reader.pages.ranges import require_page

OCR_RESOLUTION, LEAST_RESOLUTION = 300, 70  # pixels an inch; Tesseract accepts no less
OCR_LONG_SIDE = 5000  # pixels
GRID = 100_000  # pdfium maps a page to whole pixels


def draw_page(path: Path, number: int, quotes: Sequence[str], tesseract: Tesseract | None) -> Drawn:
    """The page with the quotes highlighted. On a scan, `tesseract` finds them."""
    with closing(open_pdf(path)) as pdf:
        require_page(number, len(pdf))
        try:
            page = pdf[number - 1]
        except pdfium.PdfiumError:
            raise ReaderError(f"Page {number} is damaged and cannot be shown.") from None
        image = page.render(scale=(LONG_SIDE - 1) / max(page.get_size())).to_pil()
        if tesseract:
            boxes = list(_recognised_boxes(page, quotes, tesseract))
        else:
            boxes = list(_text_boxes(page, quotes)) if quotes else []
        return finish(image, boxes, len(pdf))


def render_for_ocr(page: Any) -> Scan:
    scale = min(OCR_RESOLUTION / POINTS_PER_INCH, OCR_LONG_SIDE / max(page.get_size()))
    image = page.render(scale=scale, grayscale=True).to_pil()
    buffer = io.BytesIO()
    image.save(buffer, "PPM")
    resolution = max(round(scale * POINTS_PER_INCH), LEAST_RESOLUTION)
    return Scan(buffer.getvalue(), image.width, image.height, resolution)


def _spans(text: str, quotes: Sequence[str], height: Callable[[int], float]) -> Iterator[Span]:
    """Where the quotes stand in the text; line by line, if they are drawn in another order.

    `height` tells how far down the page a character stands, as a share of it.
    """
    for quote in quotes:
        if whole := locate(text, quote):
            yield from whole
        else:
            for line in quote.split("\n"):
                yield from _spans_of_cells(text, line, height)


def _spans_of_cells(text: str, line: str, height: Callable[[int], float]) -> list[Span]:
    """Where a line's cells stand. One that is only once on the page tells which row is meant."""
    cells = [locate(text, cell) for cell in line.split("\t")]
    unique = next((spans[0] for spans in cells if len(spans) == 1), None)
    if unique is None:
        return []
    level = height(unique[0])
    found = chain.from_iterable(cells)
    return [(start, end) for start, end in found if abs(height(start) - level) < SAME_ROW_ON_IMAGE]


def _text_boxes(page: Any, quotes: Sequence[str]) -> Iterator[Box]:
    with closing(Characters(page.raw)) as characters:
        yield from _boxes(page, characters, quotes)


def _boxes(page: Any, characters: Characters, quotes: Sequence[str]) -> Iterator[Box]:
    x, y = ctypes.c_int(), ctypes.c_int()

    def on_image(page_x: float, page_y: float) -> tuple[float, float]:
        raw.FPDF_PageToDevice(page.raw, 0, 0, GRID, GRID, 0, page_x, page_y, x, y)
        return x.value / GRID, y.value / GRID

    def height(index: int) -> float:
        return characters.baselines([index])[0] / characters.height

    for start, end in _spans(characters.text.replace(BREAK, "-"), quotes, height):
        for index in range(raw.FPDFText_CountRects(characters.text_page, start, end - start)):
            sides = [ctypes.c_double() for _ in range(4)]
            raw.FPDFText_GetRect(characters.text_page, index, *sides)
            left, top, right, bottom = (side.value for side in sides)
            (x0, y0), (x1, y1) = on_image(left - 1, bottom - 1), on_image(right + 1, top + 1)
            yield min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def _recognised_boxes(page: Any, quotes: Sequence[str], tesseract: Tesseract) -> Iterator[Box]:
    scan = render_for_ocr(page)
    x, y = scan.width, scan.height
    words = read_words(tesseract, scan, WORDS_SECONDS) or []
    starts = list(accumulate((len(word.text) + 1 for word in words), initial=0))

    def height(index: int) -> float:
        return words[bisect_right(starts, index) - 1].area.bottom / y

    for start, end in _spans(" ".join(word.text for word in words), quotes, height):
        for word, at in zip(words, starts, strict=False):
            if at < end and start < at + len(word.text):
                left, top, right, bottom = word.area
                yield left / x, top / y, right / x, bottom / y
