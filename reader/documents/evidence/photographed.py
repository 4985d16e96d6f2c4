"""A printed page as an image that a PDF can hold, with the places of its quotes."""

import io
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from PIL import ImageChops
from PIL.Image import Image

from reader.documents.evidence.records import Photograph
from reader.formats.pdf.view import JPEG_QUALITY
from reader.formats.pdf.view.page_image import render_page
from reader.formats.pdf.view.quote_boxes import quote_boxes

RESOLUTION = 200  # pixels an inch: small print stays sharp on paper
LONGEST_SIDE = 3_300  # pixels, which an A3 page has


def photograph(
    path: Path, page: int, parts: Mapping[int, Sequence[str]], words: Path | None
) -> Photograph:
    """`parts` are each quote's words on the page, and `words` the file of those that OCR found."""
    image = _without_idle_colours(render_page(path, page, RESOLUTION).convert("RGB"))
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    boxes = {number: quote_boxes(path, page, own, words) for number, own in parts.items() if own}
    lossy = io.BytesIO()
    image.save(lossy, "JPEG", quality=JPEG_QUALITY)
    exact = zlib.compress(image.tobytes())  # the smaller for type, as JPEG is for a scan
    is_exact = len(exact) <= lossy.tell()
    return Photograph(
        data=exact if is_exact else lossy.getvalue(),
        encoding="/FlateDecode" if is_exact else "/DCTDecode",
        colours="/DeviceGray" if image.mode == "L" else "/DeviceRGB",
        size=image.size,
        boxes=boxes,
    )


def _without_idle_colours(image: Image) -> Image:
    grey = image.convert("L")
    return image if ImageChops.difference(image, grey.convert("RGB")).getbbox() else grey
