"""A document once it has been read: clean page text and a tree of sections."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from reader.language import Language
from reader.pages.contents import Contents
from reader.pages.markers import has_picture

PageState = Literal["text", "ocr", "blank", "picture", "scan", "garbled", "failed"]
UNREAD: tuple[PageState, ...] = ("scan", "garbled", "failed")


@dataclass(frozen=True)
class Page:
    number: int  # physical, from 1
    text: str  # "\n" between lines, "\t" between cells; running headers and footers are gone; NFC
    state: PageState = "text"
    label: str | None = None  # the printed number, where it differs
    unsure: Sequence[str] = ()  # the figures that OCR read with low confidence


@dataclass(frozen=True)
class Section:
    """The text from a heading up to the next heading of the same or a higher level."""

    title: str  # with its number: "Article 12 – Durée"
    level: int  # from 1
    start: tuple[int, int]  # page number, offset in that page's text
    end: tuple[int, int]  # exclusive
    number: str = ""  # printed before the heading, where a bookmark's title leaves it out

    @property
    def heading(self) -> str:
        return f"{self.number} {self.title}" if self.number else self.title


Extent = tuple[float, float]  # left and right, in points
Spanned = tuple[int, int, int, int]  # a merged cell's top, left, bottom and right, from 0
Role = Literal["row", "repeat", "carry", "rest"]
"""A repeat of the header, a line that carries a sum over a page, or the rest of the row above."""


class TableRow(NamedTuple):
    page: int
    cells: Sequence[str]  # may hold remarks and raised marks, as in a draft
    role: Role = "row"


class LooseAmount(NamedTuple):
    """An amount that is printed on a table's page, and is in no table. Places are in points."""

    page: int
    y: float
    left: float
    right: float
    text: str


class DocumentTable(NamedTuple):
    """A table, with its rows from all the pages that it runs over."""

    rows: Sequence[TableRow]
    spans: Sequence[tuple[int, int, int]]  # for each page: its number, and offsets in its text
    merges: Sequence[Spanned] = ()
    columns: Sequence[Extent] = ()  # only in a PDF
    loose: Sequence[LooseAmount] = ()


class RunningLine(NamedTuple):
    """A header or footer that was taken out of the pages' text."""

    text: str  # without its page number
    pages: Sequence[int]  # where pages are parts, only the one in which it starts to run
    at_foot: bool = False
    # Where pages are parts: the starts and ends of what it runs over, as a Section's, if known.
    stretches: Sequence[tuple[tuple[int, int], tuple[int, int]]] = ()


@dataclass(frozen=True)
class Document:
    """What the tools read of a file: its pages, its outline and its tables."""

    pages: Sequence[Page]
    sections: Sequence[Section]  # in reading order
    inferred: bool  # the outline comes from the text, not from bookmarks or heading styles
    language: Language
    # Differs whenever the text or outline of one file does (a new format, pages since
    # recognised): part of the cache key of all that is derived from them.
    edition: str
    running: Sequence[str] = ()  # samples of the headers and footers that were left out
    paginated: bool = True  # False where the pages are parts that we cut (Word, text)
    wrapped: bool = True  # False where each line is a whole paragraph (Word)
    # What became of recognising the scans: no engine, at work, some left for later, or finished.
    ocr: Literal["absent", "running", "postponed", "done"] = "absent"
    tables: Sequence[DocumentTable] = ()  # in reading order; the first is the sheet "table 1"
    attachments: Sequence[str] = ()  # each opens as file.pdf#attachment=NAME
    running_lines: Sequence[RunningLine] = ()  # all of which `running` has samples

    @cached_property
    def unread(self) -> list[Page]:
        """The pages whose text is not known."""
        return [page for page in self.pages if page.state in UNREAD]

    @cached_property
    def with_pictures(self) -> list[int]:
        """The numbers of the pages that show a picture, whose words are not in their text."""
        return [p.number for p in self.pages if p.state == "picture" or has_picture(p.text)]

    @cached_property
    def contents(self) -> Contents:
        """Its tables of contents, found at first use: reading a page needs none."""
        return Contents([page.text for page in self.pages])

    @cached_property
    def _starts(self) -> list[tuple[int, int]]:
        return [section.start for section in self.sections]

    @cached_property
    def table_spans(self) -> dict[int, list[tuple[int, int, int]]]:
        """For each page, the number of each table on it and its offsets there."""
        spans: dict[int, list[tuple[int, int, int]]] = {}
        for number, table in enumerate(self.tables, 1):
            for page, start, end in table.spans:
                spans.setdefault(page, []).append((number, start, end))
        return spans

    def sheets_at(self, page: int, start: int = 0, end: int | None = None) -> list[str]:
        """The names of the tables that a page touches, or this span of its text."""
        return [
            f"table {number}"
            for number, first, last in self.table_spans.get(page, ())
            if start < last and (end is None or first < end)
        ]

    def section_at(self, page: int, offset: int) -> Section | None:
        """The innermost section that holds this character."""
        index = bisect_right(self._starts, (page, offset))
        return self.sections[index - 1] if index else None

    def texts_of(self, section: Section) -> Iterator[tuple[Page, str]]:
        """Each page of a section, with the part of its text that lies inside."""
        (first, begin), (last, end) = section.start, section.end
        for page in self.pages[first - 1 : last]:
            stop = end if page.number == last else None
            yield page, page.text[begin if page.number == first else 0 : stop]
