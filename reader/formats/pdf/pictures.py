"""A PDF page as an image: for a reader, with a quote highlighted, or for OCR."""

import ctypes
import io
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import accumulate
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from reader.errors import ReaderError
from reader.formats.pdf.characters import Characters
from reader.formats.pdf.file import open_pdf
from reader.formats.pdf.images import LONG_SIDE, Box, Drawn, finish
from reader.formats.pdf.tesseract import WORDS_SECONDS, Scan, Tesseract, read_words
from reader.language.quotes import Span, locate
from reader.pages.draft import BREAK
from reader.pages.ranges import require_page

OCR_RESOLUTION = 300
OCR_LONG_SIDE = 5000
GRID = 100_000  # pdfium maps a page to whole pixels


def draw_page(path: Path, number: int, quotes: Sequence[str], tesseract: Tesseract | None) -> Drawn:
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
    scale = min(OCR_RESOLUTION / 72, OCR_LONG_SIDE / max(page.get_size()))
    image = page.render(scale=scale, grayscale=True).to_pil()
    buffer = io.BytesIO()
    image.save(buffer, "PPM")
    return Scan(buffer.getvalue(), image.width, image.height, max(round(scale * 72), 70))


def _spans(text: str, quotes: Sequence[str], height: Callable[[int], float]) -> Iterator[Span]:
    """Piece by piece if need be: lines and cells may be drawn in another order than they are read.

    `height` tells how far down the page a character stands, as a share of it.
    """
    for quote in quotes:
        if whole := locate(text, quote):
            yield from whole
            continue
        for line in quote.split("\n"):
            cells = [locate(text, cell) for cell in line.split("\t")]
            # A cell that stands only once on the page tells which row is meant.
            if row := next((spans[0] for spans in cells if len(spans) == 1), None):
                level = height(row[0])
                yield from (
                    s for spans in cells for s in spans if abs(height(s[0]) - level) < 0.005
                )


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
        for index in range(raw.FPDFText_CountRects(characters.layer, start, end - start)):
            sides = [ctypes.c_double() for _ in range(4)]
            raw.FPDFText_GetRect(characters.layer, index, *sides)
            left, top, right, bottom = (side.value for side in sides)
            (x0, y0), (x1, y1) = on_image(left - 1, bottom - 1), on_image(right + 1, top + 1)
            yield min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def _recognised_boxes(page: Any, quotes: Sequence[str], tesseract: Tesseract) -> Iterator[Box]:
    scan = render_for_ocr(page)
    x, y = scan.width, scan.height
    words = [
        (text, (left / x, top / y, right / x, bottom / y))
        for text, (left, top, right, bottom), *_ in read_words(tesseract, scan, WORDS_SECONDS) or ()
    ]
    starts = list(accumulate((len(word) + 1 for word, _ in words), initial=0))
    text = " ".join(word for word, _ in words)
    for start, end in _spans(text, quotes, lambda at: words[bisect_right(starts, at) - 1][1][3]):
        for (word, box), at in zip(words, starts, strict=False):
            if at < end and start < at + len(word):
                yield box
