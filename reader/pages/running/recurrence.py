"""On how many pages each edge line comes again, though the page number in it changes."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from reader.language.divisions import read_roman
from reader.pages import thresholds
from reader.pages.folios import PAGE_WORD, read_folio
from reader.pages.numbering import read_label
from reader.pages.running.edges import EdgeLine

_NUMBER = re.compile(r"\d{1,6}|(?<![\w.])[ivxl]{1,7}(?![\w.])")
_ANNOUNCES_PAGE = re.compile(rf"(?i:\b{PAGE_WORD})\s?$|[\t|]\s?$")
_ANNOUNCEMENT_LENGTH = 9  # characters


class _Signature(NamedTuple):
    """What stays the same of a line from page to page.

    A page number does so as its *offset*: the printed number less the physical one.
    """

    key: tuple[Hashable, ...]
    folio: str | None = None  # the number that this signature takes for the page's


def count_recurrences(edges: Sequence[EdgeLine]) -> None:
    """Fills in each line's `recurs`, `opens_run` and `folio`."""
    groups: dict[Hashable, list[tuple[EdgeLine, str | None]]] = defaultdict(list)
    for edge in edges:
        for key, folio in _signatures(edge):
            groups[key].append((edge, folio))
    for group in groups.values():
        if len(group) >= thresholds.RUNNING_PAGES:
            _count(group)


def _count(group: Sequence[tuple[EdgeLine, str | None]]) -> None:
    pages = sorted({edge.page for edge, _ in group})
    if not _come_steadily(pages):
        return
    for edge, folio in group:
        edge.recurs = max(edge.recurs, len(pages))
        edge.folio = edge.folio or folio
        if folio is None and edge.page == pages[0]:
            edge.opens_run = True


def _come_steadily(pages: Sequence[int]) -> bool:
    """Whether most of these pages come close together. What recurs now and then is text."""
    steady: set[int] = set()
    for first, second, third in zip(pages, pages[1:], pages[2:], strict=False):
        if third - first <= 2 * thresholds.RUNNING_STEP_PAGES:
            steady.update((first, second, third))
    return len(steady) >= len(pages) / 2


def _signatures(edge: EdgeLine) -> Iterator[_Signature]:
    """All the ways in which the line may come again on other pages."""
    text = edge.line.text
    if folio := read_folio(text):
        if value := _value(_NUMBER.findall(folio)[-1]):
            yield _Signature(("folio", value - edge.page), folio)
        return
    label_end = _heading_number_end(text)
    if not label_end:
        yield _Signature((*text.split(), round(edge.line.size)))
    if edge.apart or edge.in_margin:
        for number in _outer_numbers(text, label_end):
            yield from _as_page_number(edge, number)


@lru_cache(maxsize=64)
def _heading_number_end(text: str) -> int:
    """Where a heading's number ends, or 0. A bare "12" before a title may be the page's."""
    label = read_label(text)
    if label is None or (label.kind == "decimal" and "." not in text[: label.end]):
        return 0
    return label.end


def _outer_numbers(text: str, start: int) -> list[re.Match[str]]:
    """The numbers that may be the page's: the first, and the last two ("3 of 9")."""
    numbers = list(_NUMBER.finditer(text, start))
    return numbers[:1] + numbers[1:][-2:]


def _as_page_number(edge: EdgeLine, number: re.Match[str]) -> Iterator[_Signature]:
    """The line's signatures if this number in it is the page's."""
    if not (value := _value(number[0])):
        return
    line, offset = edge.line, value - edge.page
    before, after = line.text[: number.start()], line.text[number.end() :]
    if edge.in_margin and _is_outer_cell(before, after):
        # Beside the page number stands a chapter's name, which changes.
        height = round(line.y / thresholds.SAME_HEIGHT)
        yield _Signature(("beside", offset, height, round(line.size)), number[0])
    if _is_set_like_page_number(before, after):
        yield _Signature((*f"{before}#{after}".lower().split(), offset), number[0])


def _is_outer_cell(before: str, after: str) -> bool:
    """Whether a number between these texts is the first or last cell of a line with few cells."""
    is_cell = (not before and after.startswith("\t")) or (not after and before.endswith("\t"))
    return is_cell and (before + after).count("\t") < thresholds.HEADER_CELLS


def _is_set_like_page_number(before: str, after: str) -> bool:
    """Whether a number between these texts opens or ends its line, or is set off in it."""
    if not before or not after.strip():
        return True
    announced = _ANNOUNCES_PAGE.search(before[-_ANNOUNCEMENT_LENGTH:])
    return bool(announced) or after.lstrip().startswith(("/", "|", "-", "–"))


def _value(number: str) -> int | None:
    return int(number) if number.isdecimal() else read_roman(number.upper())
