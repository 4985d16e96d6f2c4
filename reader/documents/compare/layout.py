"""What the pages' layout put into a text, and what it may put anywhere.

The page numbers of a table of contents are left out of a comparison. Footnotes, and the headers in
the `margins`, are compared apart from the text.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reader.documents.compare.thresholds import FOOTNOTES_FROM
from reader.facts.clauses.divisions import COUNTED
from reader.facts.context import line_above
from reader.facts.figures.figure import is_label
from reader.facts.prose import Prose
from reader.language.quotes import Span
from reader.pages.markers import REMARK
from reader.pages.running.leftovers import Leftover
from reader.pages.running.page_numbers import PAGE_NUMBERING
from reader.pages.running.remarks import MARGIN_LINE

_LINE = re.compile(r"[^\n]+")
_NUMBERED_LINE = re.compile(
    r"(?m)^(?P<number>\d{1,3})(?=[ \t](?:[^\W\d]|[“\"«„§])|[A-ZÀ-Þ][a-zà-ÿ])"
)
_LOWER_CASE = re.compile(r"\s[a-zà-ÿ]")


class Footnotes(NamedTuple):
    texts: list[Span]
    numbers: list[Span]  # at their heads, and their marks in the text


def find_layout(prose: Prose, leftovers: Sequence[Leftover]) -> list[Span]:
    """The spans that are no part of the running text."""
    on_pages = [
        *((line.page, line.start, line.end) for line in leftovers),
        *((entry.page, entry.number_start, entry.end) for entry in prose.document.contents.entries),
    ]
    spans = [(prose.offset(page, start), prose.offset(page, end)) for page, start, end in on_pages]
    for line in MARGIN_LINE.finditer(prose.text):  # of Word's first pages
        spans += (found.span() for found in PAGE_NUMBERING.finditer(prose.text, *line.span()))
    return [*spans, *_repeated_table_headers(prose)]


def _repeated_table_headers(prose: Prose) -> Iterator[Span]:
    """The first lines of pages that repeat the row with which an earlier table opens."""
    text = prose.text
    for top, foot in _printed_pages(prose):
        line = _LINE.search(text, top, foot)
        if not line or "\t" not in line[0]:
            continue
        first = text.find(f"\n{line[0]}\n", 0, line.start())
        if first >= 0 and "\t" not in line_above(text, first + 1, longest=first + 1):
            yield line.span()


def find_footnotes(prose: Prose) -> Footnotes:
    """The footnotes: Word's are remarks, and a PDF's the last lines of pages that count from 1."""
    text = prose.text
    found = Footnotes([remark.span() for remark in REMARK.finditer(text) if remark["note"]], [])
    number = 1
    for top, foot in _printed_pages(prose):
        lines = _lines_from_footnote(text, number, top, foot)
        if not lines or not _marks(text, number, top, lines[0].start()):
            continue
        found.texts.append((lines[0].start(), foot))
        for line in lines:
            if int(line["number"]) == number:
                found.numbers.append(line.span("number"))
                marks = _marks(text, number, top, lines[0].start())
                if len(marks) == 1:
                    found.numbers.extend(marks)
                number += 1
    return found


def page_span(prose: Prose, page: int) -> Span:
    """Where a page starts and ends in the prose."""
    length = len(prose.document.pages[page - 1].text) + len("\n")
    return prose.offset(page, 0), prose.offset(page, length)


def _printed_pages(prose: Prose) -> list[Span]:
    """The span of each page; none if the pages are only parts that we cut."""
    document = prose.document
    return [page_span(prose, page.number) for page in document.pages] if document.paginated else []


def _lines_from_footnote(text: str, number: int, top: int, foot: int) -> list[re.Match[str]]:
    """A page's numbered lines, from the last that may open this footnote."""
    lines = list(_NUMBERED_LINE.finditer(text, top + int(FOOTNOTES_FROM * (foot - top)), foot))
    for at, line in reversed(list(enumerate(lines))):
        # A wrapped sentence may open a line with "1" too, but goes on in lower case.
        is_wrapped = number == 1 and _LOWER_CASE.match(text, line.end())
        if int(line["number"]) == number and not is_wrapped:
            return lines[at:]
    return []


def _marks(text: str, number: int, start: int, end: int) -> list[Span]:
    """The places that may be a footnote's mark: those behind a stop or touching a word, or any."""
    shape = re.compile(
        rf"(?:(?P<spaced_word>[^\W\d] )|[^\W\d]|(?:(?<!\d)[.,;:]|[)”\"»]) ?)"
        rf"(?P<number>{number})(?![.,']?\w)"
    )
    places = [
        place
        for place in shape.finditer(text, start, end)
        if not is_label(text, place.start("number")) and not COUNTED.match(text, place.end())
    ]
    likely = [place for place in places if not place["spaced_word"]]
    return [place.span("number") for place in likely or places]
