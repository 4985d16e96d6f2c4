"""Folios: the page numbers that are printed on a page, such as "- 12 -", "iv" or "Page 3 of 9"."""

import re

from reader.language import pattern

PAGE_WORD = pattern("PAGE")
_OUT_OF = pattern("OUT_OF")

_FOLIO = re.compile(
    rf"[-–—\[( ]*(?:(?i:{PAGE_WORD}) ?)?"
    r"(?P<number>(?:[A-Z]{1,3} ?- ?)?\d{1,5}|[ivxl]{1,7})"
    rf"(?: ?(?i:/|{_OUT_OF}) ?\d{{1,5}})?[-–—\]). ]*"
)
_PAGE_OF = re.compile(rf"(?:^|\t)(?i:{PAGE_WORD}) \d+ {_OUT_OF} \d+(?:\t|$)")
_ENDS_IN_FOLIO = re.compile(
    rf"(?i)(?:^.{{0,80}}\b{PAGE_WORD}\s?|^[-– ]*)(?P<number>\d+)"
    rf"(?:\s?(?:/|{_OUT_OF})\s?\d+)?[-– ]*$"
)


def read_folio(text: str) -> str | None:
    """The page number, if the text holds nothing else: "12" for "- 12 -", "F-3" for "F - 3"."""
    match = _FOLIO.fullmatch(text)
    return match["number"].replace(" ", "") if match else None


def has_page_count(line: str) -> bool:
    """Whether a line, or one of its cells, reads "Page 3 of 9"."""
    return bool(_PAGE_OF.search(line))


def ends_in_folio(line: str, page: int) -> bool:
    """Whether a line is this page's number, or ends in it after the word for a page."""
    match = _ENDS_IN_FOLIO.search(line)
    return match is not None and match["number"] == str(page)
