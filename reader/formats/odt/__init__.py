"""OpenDocument text, as LibreOffice Writer saves it."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format

if TYPE_CHECKING:
    from reader.pages.draft import Draft


def _pages(path: Path) -> "Draft":
    from reader.formats.odt.text import read

    return read(path)


DECLARED = Format((".odt",), pages=_pages, stacks_unasked=False)
