"""A page of a PDF or a picture as an image: for a reader, for OCR, or to find codes on."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium
from PIL.Image import Image

from reader.errors import ReaderError
from reader.formats.pdf.geometry import POINTS_PER_INCH
from reader.formats.pdf.source.file import open_pdf
from reader.formats.pdf.view import LONG_SIDE, Drawn, finish
from reader.formats.pdf.view.quote_boxes import quote_boxes
from reader.formats.picture import frames
from reader.pages.ranges import require_page

SCAN_RESOLUTION = 300  # pixels an inch
LONGEST_SIDE = 5000  # pixels
PICTURE_WIDTH = 595  # points: a picture's short side is taken for that of an A4 page


def count_pages(path: Path) -> int:
    if frames.is_picture(path):
        return frames.count_frames(path)
    with closing(open_pdf(path)) as pdf:
        return len(pdf)


def render_page(path: Path, number: int, resolution: float) -> Image:
    """The page as it is displayed, at this many pixels an inch. A picture keeps its own."""
    image, _ = _render(path, number, lambda side: side * resolution / POINTS_PER_INCH)
    return image


def render_scan(path: Path, number: int) -> tuple[Image, float]:
    """The page in grey for OCR, and the points that one of its pixels stands for."""
    image, points = _render(path, number, lambda side: side * SCAN_RESOLUTION / POINTS_PER_INCH)
    return image.convert("L"), points


def draw_page(path: Path, number: int, quotes: Sequence[str], words: Path | None) -> Drawn:
    """The page with the quotes highlighted. `words` is the file of recognised words, if any."""
    image, _ = _render(path, number, lambda _: LONG_SIDE - 1)
    return finish(image, quote_boxes(path, number, quotes, words), count_pages(path))


def _render(path: Path, number: int, pixels: Callable[[float], float]) -> tuple[Image, float]:
    """The image and its points a pixel. `pixels` gives its long side, from that in points."""
    if frames.is_picture(path):
        image = frames.read_frame(path, number, LONGEST_SIDE)
        return image, PICTURE_WIDTH / min(image.size)
    with closing(open_pdf(path)) as pdf:
        require_page(number, len(pdf))
        try:
            page = pdf[number - 1]
        except pdfium.PdfiumError:
            raise ReaderError(f"Page {number} is damaged and cannot be shown.") from None
        side = max(page.get_size())
        scale = min(pixels(side), LONGEST_SIDE) / side
        return page.render(scale=scale).to_pil().copy(), 1 / scale
