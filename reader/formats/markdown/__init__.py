"""Markdown: the source is the text, and its headings are the outline."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from reader.formats.format import Format

if TYPE_CHECKING:
    from reader.pages.draft import Drafter
    from reader.workspace.jobs import Job


def _pages(job: "Job", path: Path) -> "Drafter":
    from reader.formats.markdown.source import read

    return partial(read, path)


DECLARED = Format((".md", ".markdown"), pages=_pages)
