"""A printed page as an image, with the places of its quotes."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PIL import ImageChops
from PIL.Image import Image

from reader.documents.evidence.records import Photograph
from reader.formats.pdf.view import encode
from reader.formats.pdf.view.page_image import render_page
from reader.formats.pdf.view.quote_boxes import quote_boxes

RESOLUTION = 200  # pixels an inch: small print stays sharp on paper
LONGEST_SIDE = 3_300  # pixels, which an A3 page has


def photograph(
    path: Path, page: int, parts: Mapping[int, Sequence[str]], words: Path | None
) -> Photograph:
    """The page's image. `parts` are each quote's words on it, and `words` is OCR's file of them."""
    image = _grey_if_colourless(render_page(path, page, RESOLUTION).convert("RGB"))
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    boxes = {quote: quote_boxes(path, page, part, words) for quote, part in parts.items() if part}
    # PNG is the smaller for type, and JPEG for a scan.
    smaller = min(encode(image, "PNG"), encode(image, "JPEG"), key=len)
    return Photograph(smaller, image.size, boxes)


def _grey_if_colourless(image: Image) -> Image:
    grey = image.convert("L")
    return image if ImageChops.difference(image, grey.convert("RGB")).getbbox() else grey
