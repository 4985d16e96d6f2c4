"""Images of bounded size, with highlights.

`page_image` draws a page of a PDF or a picture. `quote_boxes` finds a quote on a page; on a scan,
among its `word_boxes`.
"""

import io
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

LONG_SIDE = 1500  # pixels: models scale down whatever is larger
MAX_BYTES = 700_000  # in base64, under the 1 MB at which clients refuse a result
JPEG_QUALITY = 80
YELLOW = (255, 235, 60)

Box = tuple[float, float, float, float]  # left, top, right, bottom, as shares of the image


class Drawn(NamedTuple):
    image: bytes
    mime_type: str
    highlighted: bool
    pages: int  # in the whole document


def finish(image: "Image", boxes: Iterable[Box], pages: int) -> Drawn:
    """The image with these boxes highlighted, as a PNG, or as a JPEG shrunk until it fits."""
    from PIL import Image, ImageChops, ImageDraw

    image = image.convert("RGB")
    marker = Image.new("RGB", image.size, "white")
    pen, highlighted = ImageDraw.Draw(marker), False
    for left, top, right, bottom in boxes:
        x, y = image.size
        pen.rectangle((left * x - 1, top * y - 1, right * x + 1, bottom * y + 1), YELLOW)
        highlighted = True
    image = ImageChops.multiply(image, marker)
    image.thumbnail((LONG_SIDE, LONG_SIDE))
    data, mime_type = encode(image, "PNG"), "image/png"
    while len(data) > MAX_BYTES:
        data, mime_type = encode(image, "JPEG"), "image/jpeg"
        image.thumbnail((image.width * 4 // 5 + 1, image.height * 4 // 5 + 1))
    return Drawn(data, mime_type, highlighted, pages)


def encode(image: "Image", kind: str) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, kind, quality=JPEG_QUALITY)
    return buffer.getvalue()
