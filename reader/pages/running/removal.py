"""Which of the recurring lines are surely no text, and so are taken out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from reader.pages import thresholds
from reader.pages.draft import DraftPage, Line
from reader.pages.folios import has_page_count, read_folio
from reader.pages.running.edges import EdgeLine

_LOWER_CASE_WORD = re.compile(r" [a-zà-ÿ]")


@dataclass(frozen=True)
class Removal:
    """Judges the edge lines of one document."""

    body_size: float  # of the document's ordinary text
    page_count: int

    def running_lines(self, side: Sequence[EdgeLine], page: DraftPage) -> list[EdgeLine]:
        """The recurring lines of one side, as far inwards as the last that is surely no text."""
        depth = 0
        for place, edge in enumerate(side, 1):
            if self._is_text(edge, page):
                break
            if edge.recurs and self._is_surely_running(edge, page):
                depth = place
        return [edge for edge in side[:depth] if edge.recurs and not self._opens_a_part(edge)]

    def _is_text(self, edge: EdgeLine, page: DraftPage) -> bool:
        """Whether the page's own text begins with this line, so that all further in is text."""
        if not edge.recurs:
            # A chapter's name may stand further out than the page number.
            return not (edge.in_margin or read_folio(edge.line.text))
        return not (self._is_usual(edge) or edge.folio or _could_head_a_part(edge.line, page))

    def _is_usual(self, edge: EdgeLine) -> bool:
        least = max(thresholds.RUNNING_PAGES, thresholds.USUAL_SHARE * self.page_count)
        return edge.recurs >= least

    def _is_surely_running(self, edge: EdgeLine, page: DraftPage) -> bool:
        return (
            _is_page_number(edge)
            or self._is_small_print(edge, page)
            or self._is_detached_phrase(edge, page)
            or self._is_detached_footer(edge, page)
        )

    def _is_where_headers_are(self, edge: EdgeLine, page: DraftPage) -> bool:
        """Whether the line is in the margin, or on so many full pages that it need not be."""
        if edge.in_margin:
            return True
        full_page = len(page.lines) > 2 * thresholds.EDGE_LINES
        return full_page and self._is_usual(edge) and edge.recurs >= thresholds.EVERYWHERE_PAGES

    def _is_small_print(self, edge: EdgeLine, page: DraftPage) -> bool:
        if edge.line.size >= thresholds.SMALL_PRINT * self.body_size:
            return False
        return self._is_where_headers_are(edge, page) or (edge.apart and edge.folio is not None)

    def _is_detached_phrase(self, edge: EdgeLine, page: DraftPage) -> bool:
        """Whether the line stands apart and is no sentence, which could be a shared clause."""
        if not edge.apart or _is_sentence(edge.line.text):
            return False
        return self._is_where_headers_are(edge, page)

    def _is_detached_footer(self, edge: EdgeLine, page: DraftPage) -> bool:
        """Whether the line, even a sentence, is in the foot margin or ends most pages."""
        if not edge.apart:
            return False
        if edge.in_margin and edge.line.y > page.height / 2 and self._is_usual(edge):
            return True
        return edge.at_foot and edge.recurs >= max(thresholds.LEGEND_PAGES, self.page_count / 2)

    def _opens_a_part(self, edge: EdgeLine) -> bool:
        """Whether a part starts here whose title then runs on, as the notes to accounts do."""
        if not edge.opens_run or edge.folio:
            return False
        whole_document = edge.recurs >= thresholds.WHOLE_DOCUMENT_SHARE * self.page_count
        return not whole_document and self._is_prominent(edge.line)

    def _is_prominent(self, line: Line) -> bool:
        if line.size < self.body_size:
            return False
        larger = line.size > thresholds.PART_TITLE_SCALE * self.body_size
        return larger or line.bold or line.text.isupper()


def _is_page_number(edge: EdgeLine) -> bool:
    text = edge.line.text
    return edge.folio is not None and (read_folio(text) is not None or has_page_count(text))


def _is_sentence(text: str) -> bool:
    if not text.endswith((".", ";", ":")):
        return False
    return len(_LOWER_CASE_WORD.findall(text)) >= thresholds.SENTENCE_LOWER_WORDS


def _could_head_a_part(line: Line, page: DraftPage) -> bool:
    """Whether a line that few pages share is neither a page's only text nor the head of a table."""
    if " " not in line.text or len(page.lines) <= thresholds.EDGE_LINES:
        return False
    reach = thresholds.TABLE_REACH * line.size
    return not any("\t" in other.text for other in page.lines if abs(other.y - line.y) < reach)
