"""The changes in running headers and footers: in their words, and in what they run over."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property

from reader.documents.compare.alignment import Counterparts
from reader.documents.compare.layout import page_span
from reader.documents.compare.margins import MarginLine, Margins, phrase_of
from reader.documents.compare.records import ChangeRow, kind_of_change
from reader.documents.compare.thresholds import MARGIN_SAMPLES, MOST_MARGIN_PAIRS, REWRITTEN
from reader.language.quotes import Span
from reader.pages.ranges import write_pages


def margin_changes(old: Margins, new: Margins, counterparts: Counterparts) -> Iterator[ChangeRow]:
    """The rows for the lines that only one version has, then for those that run elsewhere."""
    lost, gained = _Surplus(old, new, counterparts), _Surplus(new, old, counterparts.reversed())
    yield from _reworded(lost.lines(), gained.lines(), old, new)
    yield from _displaced(lost.pages(), gained.pages())


class _Surplus:
    """What one version has in its margins, and the other lacks.

    Where pages break otherwise, so that a line may come to other words by the layout alone, more
    is let pass.
    """

    def __init__(self, ours: Margins, theirs: Margins, counterparts: Counterparts) -> None:
        self._ours, self._theirs, self._counterparts = ours, theirs, counterparts

    def lines(self) -> list[MarginLine]:
        """The lines that the other has nowhere."""
        return [line for line in self._compared if not self._theirs.has(line)]

    def pages(self) -> dict[MarginLine, list[int]]:
        """For each line that both have, the pages whose text lacks it in the other, if any do."""
        lacking = {line: self._pages_lacking(line) for line in self._compared}
        return {line: pages for line, pages in lacking.items() if pages}

    @cached_property
    def _compared(self) -> list[MarginLine]:
        """The lines to compare. Which chapter heads a page depends on where the page breaks."""
        left_out = () if self._is_paged_alike else self._ours.chapter_names
        return [line for line in self._ours.lines if line not in left_out]

    @cached_property
    def _is_paged_alike(self) -> bool:
        """Whether the words of each page that both have stand on the page of that number."""
        ours, theirs = self._ours.document, self._theirs.document
        if not (ours.paginated and theirs.paginated) or len(ours.pages) != len(theirs.pages):
            return False
        return all(
            self._theirs.version.prose.page(offset) == page.number
            for page in ours.pages
            for offset in self._facing(page_span(self._ours.version.prose, page.number), (0, 1))
        )

    def _pages_lacking(self, line: MarginLine) -> list[int]:
        twins = self._theirs.twins_of(line)
        if not twins or self._keeps_its_pages(line, twins):
            return []
        pages = []
        for span in line.spans:
            facing = self._facing(span, MARGIN_SAMPLES)
            if facing and not any(self._has_at(offset, line, twins) for offset in facing):
                pages.append(self._ours.version.prose.page(span[0]))
        return pages

    def _keeps_its_pages(self, line: MarginLine, twins: Sequence[MarginLine]) -> bool:
        """Whether only the text has flowed under it, as it does under a page's number."""
        are_printed = self._ours.document.paginated and self._theirs.document.paginated
        return are_printed and any(twin.pages == line.pages for twin in twins)

    def _facing(self, span: Span, shares: Sequence[float]) -> list[int]:
        """The other's offsets of the words at these shares of a span, as far as it has them."""
        first, end = map(self._ours.version.place, span)
        places = (first + round(share * (end - 1 - first)) for share in shares if first < end)
        others = map(self._counterparts.of, places)
        return [self._theirs.version.starts[place] for place in others if place is not None]

    def _has_at(self, offset: int, line: MarginLine, twins: Sequence[MarginLine]) -> bool:
        """Whether the other version has the line at this offset of its prose."""
        if any(twin.runs_over(offset) for twin in twins):
            return True
        if self._is_paged_alike:
            return False
        page = self._theirs.version.prose.page(offset)
        return any(self._is_beside(page, twin) for twin in twins) or self._is_text(page, line)

    def _is_beside(self, page: int, twin: MarginLine) -> bool:
        """Whether the twin is next to this page, and may skip it as a first, odd or even one."""
        if not self._theirs.document.paginated:
            return False
        alternates = len(twin.pages) > 1 and len({number % 2 for number in twin.pages}) == 1
        may_skip = alternates or not self._ours.document.paginated
        return may_skip and (page - 1 in twin.pages or page + 1 in twin.pages)

    def _is_text(self, page: int, line: MarginLine) -> bool:
        """Whether a line of the other's page opens so. In a PDF, a title may pass for a header."""
        if not (self._ours.document.paginated or self._theirs.document.paginated):
            return False
        lines = self._theirs.document.pages[page - 1].text.splitlines()
        return any(phrase_of(text).startswith(line.phrase) for text in lines)


def _reworded(
    gone: list[MarginLine], come: list[MarginLine], old: Margins, new: Margins
) -> Iterator[ChangeRow]:
    """A row for each line that came or went, or for the two if they are alike."""
    are_few = (len(gone) + len(come)) * (len(old.lines) + len(new.lines)) <= MOST_MARGIN_PAIRS
    for line in gone:
        twin = (_most_alike(line, come) or _longest_inside(line, new.lines)) if are_few else None
        if twin in come:
            come.remove(twin)
        yield _row(line, twin)
    for line in come:
        yield _row(_longest_inside(line, old.lines) if are_few else None, line)


def _displaced(
    lost: dict[MarginLine, list[int]], gained: dict[MarginLine, list[int]]
) -> Iterator[ChangeRow]:
    """A row for each line that left some pages, came to some, or both."""
    arrivals = {line.phrase: line for line in gained}
    for line, pages in lost.items():
        if twin := arrivals.pop(line.phrase, None):
            yield ChangeRow("moved", line.section, pages[0], gained[twin][0], line.text, twin.text)
        else:
            section = f"{line.section}, {write_pages(pages)}"
            yield ChangeRow("removed", section, pages[0], None, line.text, None)
    for line in arrivals.values():
        section = f"{line.section}, {write_pages(gained[line])}"
        yield ChangeRow("added", section, None, gained[line][0], None, line.text)


def _most_alike(line: MarginLine, others: Sequence[MarginLine]) -> MarginLine | None:
    """The line that took its place: one that is like it, or else the only one on its side."""

    def likeness(other: MarginLine) -> float:
        return SequenceMatcher(None, line.words, other.words, autojunk=False).ratio()

    best = max(others, key=likeness, default=None)
    if best and likeness(best) >= REWRITTEN:
        return best
    beside = [other for other in others if other.at_foot == line.at_foot]
    return beside[0] if len(beside) == 1 else None


def _longest_inside(line: MarginLine, others: Sequence[MarginLine]) -> MarginLine | None:
    """The other version's longest line that this one holds whole."""
    held = [other for other in others if other.phrase in line.phrase]
    return max(held, key=lambda other: len(other.words), default=None)


def _row(old: MarginLine | None, new: MarginLine | None) -> ChangeRow:
    return ChangeRow(
        change=kind_of_change(old, new),
        section=next(line.section for line in (old, new) if line),
        page=old.pages[0] if old else None,
        other_page=new.pages[0] if new else None,
        before=old.text if old else None,
        after=new.text if new else None,
    )
