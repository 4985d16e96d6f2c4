"""Headers and footers that stayed in the text, because too few pages showed that they recur.

The evidence is too weak to take a line from the reader. It is enough to compare it as a header.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from reader.language.quotes import letters
from reader.pages import thresholds
from reader.pages.document import Document, Page
from reader.pages.folios import ends_in_folio
from reader.pages.running.page_numbers import without_page_number

_LINE = re.compile(r"[^\n]+")
_DIGITS = re.compile(r"\d+")


class Leftover(NamedTuple):
    """A line of a page's text that may be a header or a footer."""

    page: int
    start: int  # in that page's text
    end: int
    text: str


def find_leftovers(document: Document, known: Iterable[str] = ()) -> list[Leftover]:
    """The leftovers in reading order. `known` are the running lines of another version."""
    if not document.paginated:
        return []
    pages = [_lines(page) for page in document.pages]
    edges = [line for lines in pages for line in _at_edges(lines)]
    removed = [*document.running, *(line.text for line in document.running_lines)]
    shapes = {_shape(text) for text in (*removed, *known)} - {""}
    found = {line for line in edges if shapes and shapes & _shapes(line)}
    found.update(_shared_by_neighbours(pages))
    if len(pages) < thresholds.RUNNING_PAGES:
        found.update(_in_short_file(edges))
    return sorted(found)


def _lines(page: Page) -> list[Leftover]:
    return [Leftover(page.number, *line.span(), line[0]) for line in _LINE.finditer(page.text)]


def _at_edges(lines: Sequence[Leftover]) -> set[Leftover]:
    depth = thresholds.LEFTOVER_EDGE_LINES
    return {*lines[:depth], *lines[-depth:]}


def _shape(text: str) -> str:
    """What stays of a header when its page number and its date change."""
    return _DIGITS.sub("", letters(text))


def _shapes(line: Leftover) -> set[str]:
    """The line's shape with and without the words of its page number."""
    return {_shape(line.text), _shape(without_page_number(line.text, [str(line.page)]))}


def _shared_by_neighbours(pages: Sequence[Sequence[Leftover]]) -> Iterator[Leftover]:
    """The same first or last line on two pages in a row: the header of a part with two pages."""
    full = [lines for lines in pages if len(lines) > 2 * thresholds.LEFTOVER_EDGE_LINES]
    for page, following in pairwise(full):
        for line, twin in ((page[0], following[0]), (page[-1], following[-1])):
            row_or_sentence = "\t" in line.text or line.text.endswith((".", ";", ":"))
            if line.text == twin.text and not row_or_sentence:
                yield from (line, twin)


def _in_short_file(edges: Sequence[Leftover]) -> list[Leftover]:
    """The page numbers of a file of one or two pages, and what comes twice at their edges."""
    times = Counter(line.text for line in edges)
    return [line for line in edges if times[line.text] > 1 or ends_in_folio(line.text, line.page)]
