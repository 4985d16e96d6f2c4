"""A document once it has been read: clean page text and a tree of sections."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from reader.language import Language

PageState = Literal["text", "ocr", "blank", "picture", "scan", "garbled", "failed"]
UNREAD: tuple[PageState, ...] = ("scan", "garbled", "failed")


@dataclass(frozen=True)
class Page:
    number: int  # physical, from 1
    text: str  # "\n" between lines, "\t" between cells; running headers and footers are gone; NFC
    state: PageState = "text"
    label: str | None = None  # the printed number, where it differs


@dataclass(frozen=True)
class Section:
    """From its heading up to the next heading of the same or a higher level."""

    title: str  # with its number: "Article 12 – Durée"
    level: int  # from 1
    start: tuple[int, int]  # page number, offset in that page's text
    end: tuple[int, int]  # exclusive
    number: str = ""  # printed before the heading, where a bookmark's title leaves it out

    @property
    def heading(self) -> str:
        return f"{self.number} {self.title}" if self.number else self.title


@dataclass(frozen=True)
class Document:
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
    # What became of recognising the scans: Tesseract is absent, is at work, or has finished.
    ocr: Literal["absent", "running", "done"] = "absent"

    @cached_property
    def unread(self) -> list[Page]:
        return [page for page in self.pages if page.state in UNREAD]

    @cached_property
    def _starts(self) -> list[tuple[int, int]]:
        return [section.start for section in self.sections]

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
