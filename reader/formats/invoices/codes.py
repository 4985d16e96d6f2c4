"""Finds the Swiss QR codes that a file shows, by looking at it as a scanner's app does."""

import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

import zxingcpp
from PIL import Image

from reader.formats import picture
from reader.formats.invoices.qr_bill import read_qr_bill
from reader.formats.invoices.record import Invoice
from reader.formats.picture.frames import KINDS, count_frames, on_white, read_frame
from reader.workspace.worker import advance

DOTS_PER_INCH = 200  # three dots to a module of the densest code that a bill may carry
POINTS_PER_INCH = 72
LONGEST_SIDE = 4_000  # dots, for a page that is far larger than A4
LARGEST_PICTURE = 50 * 2**20  # bytes, of one inside a Word file


def bills_in(images: Iterable[Image.Image]) -> list[Invoice]:
    """One bill for each different code: a payment part may be printed twice."""
    texts: dict[str, None] = {}
    for image in images:
        codes = zxingcpp.read_barcodes(
            image.convert("L"),
            zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode),
            text_mode=zxingcpp.TextMode.Plain,
            try_invert=False,
        )
        texts |= dict.fromkeys(code.text for code in codes)
        advance()
    return list(filter(None, map(read_qr_bill, texts)))


def drawn_pages(path: Path) -> Iterator[Image.Image]:
    from reader.formats.pdf.source.file import open_pdf

    with closing(open_pdf(path)) as pdf:
        for index in range(len(pdf)):
            with closing(pdf[index]) as page:
                scale = min(DOTS_PER_INCH / POINTS_PER_INCH, LONGEST_SIDE / max(page.get_size()))
                yield page.render(scale=scale, grayscale=True).to_pil()


def frames(path: Path) -> Iterator[Image.Image]:
    for number in range(1, count_frames(path) + 1):
        yield read_frame(path, number, LONGEST_SIDE)


def packed_pictures(path: Path) -> Iterator[Image.Image]:
    """The pictures inside a Word file, unless it is of the old kind, which is no zip archive."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as package:
        for part in package.infolist():
            is_raster = part.filename.lower().endswith(picture.SUFFIXES)
            if is_raster and part.file_size <= LARGEST_PICTURE:
                with suppress(OSError, Image.DecompressionBombError), package.open(part) as file:
                    yield on_white(Image.open(file, formats=KINDS))
