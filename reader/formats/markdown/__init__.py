"""Markdown: the source is the text, and its headings are the outline."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format

if TYPE_CHECKING:
    from reader.pages.draft import Draft


def _pages(path: Path) -> "Draft":
    from reader.formats.markdown.source import read

    return read(path)


DECLARED = Format((".md", ".markdown"), pages=_pages)
