"""The pages of a picture file, as a viewer displays them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageOps

from reader.errors import ReaderError
from reader.formats.format import opening
from reader.pages.draft import MAX_PAGES
from reader.pages.ranges import require_page

# Pillow knows many more, and would hand some of them to other programs.
KINDS = ("JPEG", "PNG", "TIFF", "WEBP")
UNEVEN_PIXELS = 1.2  # times as high as wide, from which they are made square

_OPENING = re.compile(rb"\xff\xd8\xff|\x89PNG|II[*+]\0|MM\0[*+]|RIFF....WEBP", re.DOTALL)


def is_picture(path: Path) -> bool:
    """Whether the first bytes are a picture's: the copy of an attachment has no suffix."""
    return bool(_OPENING.match(opening(path, 12)))


def count_frames(path: Path) -> int:
    with _opened(path) as image:
        return _count(image)


def read_frame(path: Path, number: int, longest_side: int) -> Image.Image:
    """One page in RGB, turned as its EXIF data says, and shrunk to this many pixels a side."""
    with _opened(path) as image:
        require_page(number, _count(image))
        image.seek(number - 1)
        image.draft(None, (longest_side, longest_side))
        page = on_white(ImageOps.exif_transpose(_with_square_pixels(image)))
    page.thumbnail((longest_side, longest_side))
    return page


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    """The picture. Whatever fails while it is decoded becomes a ReaderError."""
    if not is_picture(path):
        raise ReaderError(
            "is not a JPEG, PNG, TIFF or WebP picture, whatever its name. Give it its real "
            "extension, or save it as one of these."
        )
    try:
        with Image.open(path, formats=KINDS) as image:
            yield image
    except Image.DecompressionBombError:
        raise ReaderError("has too many pixels to be read. Save a smaller copy.") from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError):
        raise ReaderError("is a damaged or truncated picture. Get a new copy.") from None


def _count(image: Image.Image) -> int:
    """The number of pages. Only a TIFF has several: other frames are previews or an animation."""
    count: int = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    if count > MAX_PAGES:
        raise ReaderError(f"has {count:,} pages; the limit is {MAX_PAGES:,}. Split it.")
    return count


def _with_square_pixels(image: Image.Image) -> Image.Image:
    """The image in its true proportions. A fax has half as many rows to the inch as columns."""
    across, down = map(float, image.info.get("dpi", (1, 1)))
    if not (down > 0 and UNEVEN_PIXELS < across / down < 2 * UNEVEN_PIXELS):
        return image
    return image.resize((image.width, round(image.height * across / down)))


def on_white(image: Image.Image) -> Image.Image:
    """The image in RGB, with paper behind what is transparent."""
    if image.mode.startswith("I;16"):  # converting would clip its shades, not scale them
        image = image.convert("I").point(lambda shade: shade / 256)
    if not image.has_transparency_data:
        return image.convert("RGB")
    paper = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
