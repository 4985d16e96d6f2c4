"""Running headers and footers put back as text, once each, for search and for quotes.

A page's running lines follow its text as `[Header: …]` and `[Footer: …]`, so every offset of the
page as it is read stays the same.
"""

import re
from dataclasses import replace

from reader.pages.document import Document
from reader.pages.markers import REMARK

MARGIN_LINE = re.compile(r"(?m)^\[(?P<side>Header|Footer): .*")
"""A line of a page's text that is a header or a footer. A file's own look-alikes are defused."""

_NO_BRACKETS = str.maketrans("[]", "()")


def with_running_lines(document: Document) -> Document:
    """The document with each running line at the end of the first page that has it."""
    if not document.running_lines:
        return document
    margins: dict[int, dict[bool, list[str]]] = {}
    for line in document.running_lines:
        margins.setdefault(line.pages[0], {}).setdefault(line.at_foot, []).append(line.text)
    pages = list(document.pages)
    for number, sides in margins.items():
        page = pages[number - 1]
        lines = [_remark(" ".join(sides[at_foot]), at_foot) for at_foot in sorted(sides)]
        pages[number - 1] = replace(page, text="\n".join([page.text, *lines]))
    return replace(document, pages=pages, running_lines=(), edition=f"{document.edition}-running")


def end_of_body(text: str) -> int:
    """Where a page's own text ends, before the headers and footers that follow it."""
    end = len(text)
    while (above := text.rfind("\n", 0, end)) >= 0 and MARGIN_LINE.match(text, above + 1):
        end = above
    return end


def margin_at(text: str, offset: int) -> str | None:
    """The word "Header" or "Footer", if this offset of a page's text lies in one."""
    line = MARGIN_LINE.match(text, text.rfind("\n", 0, offset) + 1)
    return line["side"] if line else None


def _remark(text: str, at_foot: bool) -> str:
    """The text as a remark. Remarks do not nest, so those that it holds come after it."""
    inner = [remark[0] for remark in REMARK.finditer(text)]
    words = " ".join(REMARK.sub(" ", text).translate(_NO_BRACKETS).split())
    return " ".join([f"[{'Footer' if at_foot else 'Header'}: {words}]", *inner])
