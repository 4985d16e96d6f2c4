"""The changes in running headers and footers: each line once, without its page number.

A line is unchanged if its words stand in a row anywhere in the other version's margins, since one
format gives as a single line what another gives as several.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from reader.documents.compare.records import ChangeRow, kind_of_change
from reader.documents.compare.thresholds import MOST_MARGIN_PAIRS, REWRITTEN
from reader.documents.compare.version_text import split_words
from reader.pages.document import Document, RunningLine
from reader.pages.running.leftovers import Leftover
from reader.pages.running.page_numbers import without_page_number
from reader.pages.running.remarks import MARGIN_LINE


class _MarginLine(NamedTuple):
    words: list[str]
    text: str
    page: int
    section: str  # as rows name it


class Margins:
    """One version's headers and footers, whether they were taken out of its text or left over."""

    def __init__(self, document: Document, leftovers: Sequence[Leftover]) -> None:
        running = [*document.running_lines, *(_as_running(document, one) for one in leftovers)]
        once: dict[str, RunningLine] = {}
        for line in sorted(running, key=_first_page):
            once.setdefault(line.text, line)
        self.lines = list(map(_margin_line, once.values()))
        # Word's first pages have theirs in the text, and are compared there.
        in_text = (line[0] for page in document.pages for line in MARGIN_LINE.finditer(page.text))
        self._said = _in_a_row([*(line.text for line in self.lines), *in_text])
        self._headings = {_in_a_row([section.heading]) for section in document.sections}
        self._names_chapters = document.paginated and len(self._own_headings()) > 1

    def _own_headings(self) -> list[_MarginLine]:
        return [line for line in self.lines if _in_a_row([line.text]) in self._headings]

    def lacking_in(self, other: "Margins") -> list[_MarginLine]:
        """The lines that the other has not. Which chapters head a page is the layout's doing."""
        chapters = self._own_headings() if self._names_chapters else []
        lacking = (line for line in self.lines if _in_a_row([line.text]) not in other._said)
        return [line for line in lacking if line.words and line not in chapters]


def margin_changes(old: Margins, new: Margins) -> Iterator[ChangeRow]:
    """A row for each line that came or went, or for the two if they are alike."""
    gone, come = old.lacking_in(new), new.lacking_in(old)
    are_few = (len(gone) + len(come)) * (len(old.lines) + len(new.lines)) <= MOST_MARGIN_PAIRS
    for line in gone:
        twin = (_most_alike(line, come) or _lengthened(line, new.lines)) if are_few else None
        if twin in come:
            come.remove(twin)
        yield _row(line, twin)
    for line in come:
        yield _row(_lengthened(line, old.lines) if are_few else None, line)


def _most_alike(line: _MarginLine, others: Sequence[_MarginLine]) -> _MarginLine | None:
    """The line that took its place: one that is like it, or else the only one on its side."""

    def likeness(other: _MarginLine) -> float:
        return SequenceMatcher(None, line.words, other.words, autojunk=False).ratio()

    best = max(others, key=likeness, default=None)
    if best and likeness(best) >= REWRITTEN:
        return best
    beside = [other for other in others if other.section == line.section]
    return beside[0] if len(beside) == 1 else None


def _lengthened(line: _MarginLine, others: Sequence[_MarginLine]) -> _MarginLine | None:
    """The other version's longest line that this one holds whole."""
    said = _in_a_row([line.text])
    held = [other for other in others if other.words and _in_a_row([other.text]) in said]
    return max(held, key=lambda other: len(other.words), default=None)


def _row(old: _MarginLine | None, new: _MarginLine | None) -> ChangeRow:
    return ChangeRow(
        change=kind_of_change(old, new),
        section=next(line.section for line in (old, new) if line),
        page=old.page if old else None,
        other_page=new.page if new else None,
        before=old.text if old else None,
        after=new.text if new else None,
    )


def _as_running(document: Document, line: Leftover) -> RunningLine:
    page = document.pages[line.page - 1]
    text = without_page_number(line.text, [str(page.number), page.label or ""])
    return RunningLine(text, [page.number], at_foot=line.start > len(page.text) - line.end)


def _first_page(line: RunningLine) -> int:
    return line.pages[0]


def _margin_line(line: RunningLine) -> _MarginLine:
    section = "Running footer" if line.at_foot else "Running header"
    return _MarginLine(split_words(line.text), line.text, _first_page(line), section)


def _in_a_row(texts: Sequence[str]) -> str:
    """The words of these texts, with a space on each side of each. Their case is mere style."""
    return " ".join(["", *split_words(" ".join(texts).casefold()), ""])
