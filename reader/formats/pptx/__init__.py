"""PowerPoint presentations, a slide to a page."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format

if TYPE_CHECKING:
    from reader.pages.draft import Draft


def _pages(path: Path) -> "Draft":
    from reader.formats.pptx.slides import read

    return read(path)


DECLARED = Format((".pptx",), pages=_pages, stacks_unasked=False)
