"""Whether the text between two parts of a table is only what any page has at its head or foot."""

import re
from collections.abc import Sequence

from reader.language.folding import fold
from reader.pages.draft import DraftPage, Line
from reader.pages.tables_across_pages.continuation import (
    TablePart,
    carries_sum,
    closes_table,
    phrases,
)
from reader.pages.tables_across_pages.thresholds import (
    CONTINUED_ABOVE,
    CONTINUED_BELOW,
    FOOTER_START,
    FOOTNOTE_SIZE,
    FULL_PAGE,
    LINES_OVER_HEADER,
    LINES_UNDER_CARRY,
    MOST_MARGIN_LINES,
    TITLE_SIZE,
)

_DIGITS = re.compile(r"\d+")
_WORD = re.compile(r"\w+")


class PageBreak:
    """The lines under a part of a table, and those above a part on the next page."""

    def __init__(self, last: TablePart, part: TablePart, pages: Sequence[DraftPage]) -> None:
        self._last, self._part = last, part
        self._before, self._after = pages[last.page - 1], pages[part.page - 1]
        self._last_row = self._before.lines[last.indexes[-1]]
        first_row = self._after.lines[part.indexes[0]]
        top, bottom = first_row.y, self._last_row.y
        self._foot = [line for line in self._before.lines if line.size and line.y > bottom]
        self._head = [line for line in self._after.lines if line.size and line.y < top]

    def lets_table_go_on(self, *, repeats_header: bool, carries: bool) -> bool:
        """Whether the parts are one table. The more their rows say so, the more may part them."""
        if max(len(self._head), len(self._foot)) > MOST_MARGIN_LINES:
            return False
        if self._says_continued():
            return True
        under = self._text_under()
        if carries:
            return len(under) <= LINES_UNDER_CARRY
        old_top = self._before.lines[self._last.indexes[0]].y
        old_head = [line for line in self._before.lines if line.y <= old_top]  # with the header
        above = _new_lines(self._head, old_head)
        if any(map(self._is_title, above)) or _differ_in_figures(above, old_head):
            return False
        if repeats_header:
            return self._allows_around_header(len(under), len(above))
        return self._allows_without_header(len(under) + len(above))

    def _says_continued(self) -> bool:
        near = self._head[-CONTINUED_ABOVE:] + self._foot[:CONTINUED_BELOW]
        return any(phrases("CONTINUED").search(line.text.lower()) for line in near)

    def _text_under(self) -> list[Line]:
        """The lines under the first part that are no footer or footnote."""
        next_foot = self._after.lines[self._part.indexes[-1] + 1 :]
        footer, footnote = FOOTER_START * self._before.height, FOOTNOTE_SIZE * self._last_row.size
        return [
            line
            for line in _new_lines(self._foot, next_foot)
            if line.y < footer and line.size > footnote
        ]

    def _is_title(self, line: Line) -> bool:
        if line.bold or line.size > TITLE_SIZE * self._last_row.size:
            return True
        return line.text.endswith(":") or bool(phrases("CAPTIONS").match(fold(line.text)))

    def _fills_its_page(self) -> bool:
        """Whether the first part runs so far down that it may have been cut off."""
        return self._last_row.y > FULL_PAGE * self._before.height

    def _allows_around_header(self, lines_under: int, lines_above: int) -> bool:
        """Whether so many lines may stand under the first part, and over the repeated header."""
        if not self._fills_its_page():
            return lines_under == lines_above == 0
        most_above = 0 if closes_table(self._last.rows[-1]) else LINES_OVER_HEADER
        return lines_under <= 1 and lines_above <= most_above

    def _allows_without_header(self, lines_between: int) -> bool:
        """Whether so many lines may part the rows: one after a full page, one over a lone row."""
        allowed = 1 if self._fills_its_page() else 0
        if len(self._part.rows) == 1:
            allowed += 1
        return lines_between <= allowed and not closes_table(self._last.rows[-1])


def _differ_in_figures(lines: Sequence[Line], old: Sequence[Line]) -> bool:
    """Whether a line is an old heading with another year or account, which opens another table."""
    wordings = {_DIGITS.sub("", line.text) for line in old}
    return any(_DIGITS.sub("", line.text) in wordings for line in lines)


def _new_lines(lines: Sequence[Line], others: Sequence[Line]) -> list[Line]:
    """The lines that say something that the others do not, page numbers and carried sums aside."""
    if not lines:
        return []
    known = set(_WORD.findall(" ".join([line.text for line in others]).lower()))
    new = []
    for line in lines:
        text = phrases("PAGE_NUMBERS").sub("", line.text.lower())
        if known.issuperset(_WORD.findall(text)) and not _leads_in(line, others):
            continue
        if not carries_sum(line.text.split("\t")) and not carries_sum(text.rsplit(" ", 1)):
            new.append(line)
    return new


def _leads_in(line: Line, others: Sequence[Line]) -> bool:
    """Whether the line introduces what follows, in a way that none of the others does."""
    return line.text.endswith(":") and all(line.text != other.text for other in others)
