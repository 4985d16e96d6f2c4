"""Word files of 1997 to 2003, in the binary format that Microsoft's [MS-DOC] describes.

RTF opens here too, since programs save it under either suffix.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format

if TYPE_CHECKING:
    from reader.pages.draft import Draft


def _pages(path: Path) -> "Draft":
    from reader.formats.doc.text import read

    return read(path)


DECLARED = Format((".doc", ".rtf"), pages=_pages, stacks_unasked=False)
