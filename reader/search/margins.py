"""Running headers and footers, which are searched once each, on pages behind the last.

There they cut no sentence that runs over a page break. A hit names the page that prints them.
"""

from dataclasses import replace

from reader.pages.document import Document, Page
from reader.pages.running.remarks import end_of_body, with_running_lines


def with_margin_pages(document: Document) -> Document:
    """The document as it is searched: with one more page for each on which running lines start."""
    if not document.running_lines:
        return document
    pages, with_margins = list(document.pages), with_running_lines(document).pages
    for number in _first_pages(document):
        text = with_margins[number - 1].text
        pages.append(Page(len(pages) + 1, text[end_of_body(text) + 1 :]))
    return replace(document, pages=pages, edition=f"{document.edition}-margins")


def count_body_pages(searched: Document) -> int:
    """How many pages of a searched document are the file's own."""
    return len(searched.pages) - len(_first_pages(searched))


def printed_on(searched: Document, number: int) -> Page:
    """The page of the file that has the text of this page of the searched document."""
    behind_last = number - count_body_pages(searched)
    if behind_last > 0:
        number = _first_pages(searched)[behind_last - 1]
    return searched.pages[number - 1]


def _first_pages(document: Document) -> list[int]:
    return sorted({line.pages[0] for line in document.running_lines})
