"""The lines at the top and at the bottom of each page that may be a header or a footer."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reader.pages import thresholds
from reader.pages.draft import DraftPage, Line
from reader.pages.folios import has_page_count, read_folio


@dataclass
class EdgeLine:
    """A line near the top or the bottom of a page."""

    page: int  # from 0
    index: int  # among the page's lines
    line: Line
    at_foot: bool
    in_margin: bool
    apart: bool  # white space lies between it and the next line inwards
    # The rest is filled in by `count_recurrences`.
    recurs: int = 0  # on how many pages
    opens_run: bool = False  # this is the first of those pages
    folio: str | None = None  # the page number in it


class PageEdges(NamedTuple):
    """One page's lines at its top and at its bottom, each from the edge inwards."""

    top: list[EdgeLine]
    bottom: list[EdgeLine]


def find_edges(pages: Sequence[DraftPage], pitch: float) -> list[PageEdges]:
    """Each page's edge lines. `pitch` is the usual distance between two lines of text."""
    orders = [_top_down(page.lines) for page in pages]
    depth = thresholds.EDGE_LINES
    outer = [
        page.lines[index].text
        for page, order in zip(pages, orders, strict=True)
        for index in order[:depth] + order[depth:][-depth:]
    ]
    finder = _EdgeFinder(outer, pitch)
    return [
        PageEdges(
            finder.side(number, page, order, at_foot=False),
            finder.side(number, page, order[::-1], at_foot=True),
        )
        for number, (page, order) in enumerate(zip(pages, orders, strict=True))
    ]


def _top_down(lines: Sequence[Line]) -> list[int]:
    """The indexes of the lines that are in the flow of text."""
    heights = sorted([(line.y, index) for index, line in enumerate(lines) if line.size])
    return [index for _, index in heights]


class _EdgeFinder:
    """Rules most lines out at once, by how often their text stands at the edges of all pages."""

    def __init__(self, outer: Sequence[str], pitch: float) -> None:
        self._pitch = pitch
        self._starts = Counter([text[: thresholds.RECURRING_LETTERS] for text in outer])
        self._ends = Counter([text[-thresholds.RECURRING_LETTERS :] for text in outer])
        self._without_tabs = Counter([text.replace("\t", "") for text in outer])

    def side(
        self, number: int, page: DraftPage, inwards: Sequence[int], *, at_foot: bool
    ) -> list[EdgeLine]:
        """The lines of one side, from the edge inwards, up to the first that must be text."""
        border = page.height if at_foot else 0
        table_rows = _table_rows(page)
        edges = []
        for place, index in enumerate(inwards[: thresholds.EDGE_LINES], 1):
            line = page.lines[index]
            in_margin = abs(line.y - border) < thresholds.MARGIN * page.height
            inner = page.lines[inwards[place]] if place < len(inwards) else None
            if self._is_in_table(line, inner, table_rows, at_foot):
                break
            counts_pages = not in_margin and "\t" in line.text and has_page_count(line.text)
            apart = counts_pages or self._gap(line, inner) > thresholds.APART_PITCHES
            if not (in_margin or counts_pages or self._may_recur_amid_text(line.text, apart)):
                break
            edges.append(EdgeLine(number, index, line, at_foot, in_margin, apart))
        return edges

    def _gap(self, line: Line, inner: Line | None) -> float:
        """The distance to the next line inwards, in lines."""
        return abs(inner.y - line.y) / self._pitch if inner else math.inf

    def _is_in_table(
        self, line: Line, inner: Line | None, table_rows: set[float], at_foot: bool
    ) -> bool:
        """Whether the line is a table's row, or the headings of a table that runs over pages."""
        if line.y in table_rows and not has_page_count(line.text):
            return True
        if at_foot or inner is None or "\t" not in line.text or "\t" not in inner.text:
            return False
        return 0 < self._gap(line, inner) < thresholds.TABLE_HEAD_PITCHES

    def _may_recur_amid_text(self, text: str, apart: bool) -> bool:
        """Whether a line outside the margin is set apart, is a page number, or recurs whole."""
        if len(text) > thresholds.FOLIO_LENGTH and not self._shares_an_end(text):
            return False
        recurs_whole = self._without_tabs[text.replace("\t", "")] >= thresholds.RUNNING_PAGES
        return apart or recurs_whole or read_folio(text) is not None

    def _shares_an_end(self, text: str) -> bool:
        """Whether enough lines start or end like this one; a page number changes only one end."""
        letters = thresholds.RECURRING_LETTERS
        alike = max(self._starts[text[:letters]], self._ends[text[-letters:]])
        return alike >= thresholds.RUNNING_PAGES


def _table_rows(page: DraftPage) -> set[float]:
    """The heights of the rows of all tables that are too long for a box in a header."""
    return {y for table in page.tables if len(table.ys) > thresholds.BOX_ROWS for y in table.ys}
