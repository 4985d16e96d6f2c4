"""Tables of contents: lines that name a heading and its page, or only list the headings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from reader.language import pattern
from reader.pages import thresholds

_ENDING_LENGTH = 24  # characters that hold the end of a leader and a page number
_LAST_SIGNS = frozenset("0123456789ivx")
_PAGE_AT_END = re.compile(
    rf"(?:(?P<dots>(?:\. ?\. ?\.|…)\s*(?:(?i:{pattern('PAGE')}) )?)|(?P<tab>\t)|\.\.| )"
    r"(?:[A-Z]-)?(?P<page>\d{1,4}|[ivx]{1,5})$"
)
# The first words of a line, after its number.
_TITLE = re.compile(r"\W*(?:(?:\w+ )?[\dIVX][\d.IVX]*(?:\W+|(?<=\d)))?([^\W\d]+(?: [^\W\d]+){0,2})")


class Leader(Enum):
    """What leads from a title to its page number, from the surest sign to the weakest."""

    DOTS = "dots"
    TAB = "tab"
    SPACE = "space"


class PagePointer(NamedTuple):
    """The end of a line that may point to a page: the ".... 12" of "Definitions .... 12"."""

    leader: Leader
    start: int  # of the leader, in the line
    page: str  # as printed: "12" or "iv"


class ContentsEntry(NamedTuple):
    """A line of a table of contents. Offsets are in the text of the page that it stands on."""

    page: int
    start: int
    number_start: int  # of the page number, which runs to the end
    end: int


def read_pointer(line: str) -> PagePointer | None:
    """The page number that a line may end in. By itself that shows little: prices end so too."""
    if line[-1:] not in _LAST_SIGNS:
        return None
    match = _PAGE_AT_END.search(line, max(len(line) - _ENDING_LENGTH, 0))
    if not match:
        return None
    leader = Leader.DOTS if match["dots"] else Leader.TAB if match["tab"] else Leader.SPACE
    return PagePointer(leader, match.start(), match["page"])


def has_few_cells(line: str) -> bool:
    """Whether a line has no more cells than an entry needs, unlike a row of figures."""
    return line.count("\t") < thresholds.CONTENTS_CELLS


def numbers_rise(numbers: Sequence[int]) -> bool:
    """Whether these may be the page numbers of a table of contents, which hardly ever fall."""
    falls = sum(1 for before, after in pairwise(numbers) if before > after)
    return falls <= thresholds.CONTENTS_FALLS * len(numbers)


class Contents:
    """A document's tables of contents, from the text of each of its pages."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts

    @cached_property
    def entries(self) -> list[ContentsEntry]:
        """The entries in reading order: runs of lines with rising numbers that name headings."""
        pages = self._lines()
        runs = [run for run in _rising_runs(pages) if len(run) >= thresholds.CONTENTS_ENTRIES]
        titles = _titles(pages) if runs else set()
        return [line.entry for run in runs if _names_headings(run, titles) for line in run]

    @cached_property
    def pages(self) -> frozenset[int]:
        """The pages that hold little else, with page numbers or without."""
        pages = self._lines()
        entries_on = Counter(entry.page for entry in self.entries)
        filled = [n for n, count in entries_on.items() if _fill_a_page(count, pages[n - 1])]
        return frozenset({*filled, *_pages_of_bare_headings(pages)})

    def _lines(self) -> list[list[str]]:
        return [text.split("\n") for text in self._texts]


class _NumberedLine(NamedTuple):
    entry: ContentsEntry
    text: str
    number: int
    position: int  # among all the lines of the document


def _numbered_lines(pages: Sequence[Sequence[str]]) -> Iterator[_NumberedLine]:
    """The lines that end in a number that could be one of the document's pages."""
    highest = thresholds.PRINTED_PER_PAGE * len(pages) + thresholds.PRINTED_PAGES_SPARE
    lines_above = 0
    for page, lines in enumerate(pages, 1):
        end = -1
        for position, line in enumerate(lines, lines_above):
            end += len(line) + 1
            pointer = read_pointer(line) if line[-1:].isdecimal() else None
            if pointer and int(pointer.page) <= highest and has_few_cells(line):
                entry = ContentsEntry(page, end - len(line), end - len(pointer.page), end)
                yield _NumberedLine(entry, line, int(pointer.page), position)
        lines_above += len(lines)


def _rising_runs(pages: Sequence[Sequence[str]]) -> list[list[_NumberedLine]]:
    runs: list[list[_NumberedLine]] = []
    for line in _numbered_lines(pages):
        if runs and _continues(runs[-1][-1], line):
            runs[-1].append(line)
        else:
            runs.append([line])
    return runs


def _continues(last: _NumberedLine, line: _NumberedLine) -> bool:
    near = line.position - last.position <= thresholds.CONTENTS_STEP_LINES
    return near and last.number <= line.number


def _title(line: str) -> str:
    """The line's first words after its number, in lower case."""
    match = _TITLE.match(line)
    return match[1].lower() if match else ""


def _titles(pages: Sequence[Sequence[str]]) -> set[str]:
    """The first words of every line that could be a heading, since it ends in no number."""
    return {_title(line) for lines in pages for line in lines if not line[-1:].isdigit()} - {""}


def _names_headings(run: Sequence[_NumberedLine], titles: set[str]) -> bool:
    """Whether most of a run's titles stand again elsewhere, as those of a price list do not."""
    named = [line for line in run if _title(line.text) in titles]
    return len(named) > len(run) / 2


def _fill_a_page(entries: int, lines: Sequence[str]) -> bool:
    """Whether so many entries make a page of these lines a page of contents."""
    least = max(thresholds.CONTENTS_PAGE_ENTRIES, thresholds.CONTENTS_PAGE_SHARE * len(lines))
    return entries >= least


def _pages_of_bare_headings(pages: Sequence[Sequence[str]]) -> Iterator[int]:
    """The pages of contents without page numbers: mostly short lines that come again later."""
    short = [[line.lower() for line in lines if _may_be_heading(line)] for lines in pages]
    times = Counter(line for lines in short for line in lines)
    last_page = {line: page for page, lines in enumerate(short, 1) for line in lines}
    for page, lines in enumerate(short, 1):
        listed = [
            line
            for line in lines
            if last_page[line] > page and times[line] <= thresholds.LISTED_HEADING_TIMES
        ]
        if len(listed) >= thresholds.LISTED_HEADINGS and _are_most_of(listed, pages[page - 1]):
            yield page


def _may_be_heading(line: str) -> bool:
    is_short = 0 < len(line) <= thresholds.LISTED_HEADING_LENGTH
    return is_short and line[0].isalnum() and line[-1].isalpha() and line.count("\t") <= 1


def _are_most_of(some: Sequence[str], lines: Sequence[str]) -> bool:
    return sum(map(len, some)) > sum(map(len, lines)) / 2
