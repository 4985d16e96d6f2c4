"""The pages that Word last laid out, from the breaks that it stored (17.3.3.13)."""

from bisect import bisect_right
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from reader.formats.word import thresholds
from reader.formats.word.markup import Element, W, child, integer, is_on, value, within
from reader.formats.word.numerals import numeral
from reader.formats.word.styles import Styles

STORED_BREAK = W + "lastRenderedPageBreak"

_INK = tuple(W + tag for tag in ("t", "drawing", "pict", "object", "sym"))


class PhysicalPages(NamedTuple):
    """The pages on which a paragraph or a row starts and ends, counted from 1."""

    first: int
    last: int


class _PageNumbering(NamedTuple):
    page: int  # physical, from which it holds
    number: int
    form: str


def sections(body: Element) -> list[Element]:
    """The properties of each section, which stand at its end."""
    return [s for s in body.iter(W + "sectPr") if s.getparent().tag != W + "sectPrChange"]


def _is_deleted(element: Element) -> bool:
    return next(element.iterancestors(W + "del", W + "moveFrom"), None) is not None


class Pagination:
    def __init__(self, body: Element, styles: Styles) -> None:
        self.spans: dict[Element, PhysicalPages] = {}  # of each paragraph and row
        self.count = 1
        self._characters: Counter[int] = Counter()  # on each page
        self._styles = styles
        self._at_top = True  # Word stores a break even where one is typed just before
        self._numberings = [_PageNumbering(1, 1, "decimal")]
        self._sections = iter(sections(body))
        self._renumber(next(self._sections, None))
        self._blocks(body, in_cell=False)

    @cached_property
    def last_reliable(self) -> int:
        """The last page that the stored breaks hold for: Word stores only those that it drew."""
        fullest = 0
        for page in range(1, self.count + 1):
            usual = max(thresholds.FULL_PAGE, thresholds.FULLER_PAGE * fullest)
            if self._characters[page] > min(usual, thresholds.OVERFULL_PAGE):
                return page - 1
            fullest = max(fullest, self._characters[page])
        return self.count

    def label(self, page: int) -> tuple[int, str]:
        """Which run of page numbers a physical page is in, and its number there."""
        run = bisect_right(self._numberings, page, key=lambda numbering: numbering.page) - 1
        first, number, form = self._numberings[run]
        return run, numeral(number + page - first, form).strip("- ")

    def _turn(self) -> None:
        self.count += 1
        self._at_top = True

    def _blocks(self, parent: Element, *, in_cell: bool) -> None:
        for block in within(parent, W + "p", W + "tbl"):
            if block.tag == W + "tbl":
                self._table(block)
                continue
            self._paragraph(block, in_cell=in_cell)
            if child(block, "pPr", "sectPr") is not None:
                self._start_section(next(self._sections, None))

    def _paragraph(self, paragraph: Element, *, in_cell: bool) -> None:
        settings = self._styles.settings(paragraph, self._styles.of_paragraph(paragraph))
        if not self._at_top and is_on(value(settings.get(W + "pageBreakBefore"))):
            self._turn()
        inked = []
        for sign in paragraph.iter(STORED_BREAK, W + "br", *_INK):
            if sign.tag in _INK:
                inked.append(self.count)
                self._characters[self.count] += len(sign.text or "")
                self._at_top = False
            elif sign.tag == STORED_BREAK:
                if not self._at_top:
                    self._turn()
            elif sign.get(W + "type") == "page" and not in_cell and not _is_deleted(sign):
                self._turn()
        pages = inked or [self.count]
        self.spans[paragraph] = PhysicalPages(pages[0], pages[-1])

    def _table(self, table: Element) -> None:
        split = False
        for row in within(table, W + "tr"):
            opening = next(row.iter(STORED_BREAK, *_INK), None)
            if opening is not None and opening.tag == STORED_BREAK:
                # A break inside a row is stored again at the start of the next.
                if not (split or self._at_top):
                    self.count += 1
                self._at_top = True
            first = last = self.count
            at_top = self._at_top
            for cell in within(row, W + "tc"):  # each may store the same break
                self.count, self._at_top = first, at_top
                self._blocks(cell, in_cell=True)
                last = max(last, self.count)
            self.spans[row], split = PhysicalPages(first, last), last > first
            self.count, self._at_top = last, False

    def _start_section(self, section: Element) -> None:
        """Turns to the page on which a section starts."""
        kind = value(section, "type")
        in_columns = section is not None and any(
            integer(columns.get(W + "num")) > 1 for columns in section.iter(W + "cols")
        )
        if kind != "continuous" and not (kind == "nextColumn" and in_columns):
            self._turn()
            if kind == ("evenPage" if self._page_number() % 2 else "oddPage"):
                self._turn()
            self._renumber(section)

    def _page_number(self) -> int:
        """The number that the present page has if the numbering goes on."""
        return self._numberings[-1].number + self.count - self._numberings[-1].page

    def _renumber(self, section: Element) -> None:
        """Starts another run of page numbers, if the section asks for one."""
        rule = child(section, "pgNumType")
        stated = {} if rule is None else rule.attrib
        number = integer(stated.get(W + "start"), self._page_number())
        form = stated.get(W + "fmt", "decimal")
        if (number, form) != (self._page_number(), self._numberings[-1].form):
            self._numberings.append(_PageNumbering(self.count, number, form))
