"""Pictures: documents whose pages are all scans. `frames` opens them, and `pdf/ocr/` reads them."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format

if TYPE_CHECKING:
    from reader.pages.draft import Draft

SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp")
PROOF_SIDE = 64  # pixels at which the first page is decoded, to refuse a damaged file at once


def _pages(path: Path) -> "Draft":
    from reader.formats.picture.frames import count_frames, read_frame
    from reader.pages.draft import Draft, DraftPage

    read_frame(path, 1, PROOF_SIDE)
    return Draft([DraftPage((), "scan")] * count_frames(path))


DECLARED = Format(SUFFIXES, pages=_pages, stacks_unasked=False)
