"""A document as one run of text, so that a figure or a sentence may cross a page break."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import accumulate

from reader.facts.remarks import REMARK
from reader.language.dates import MONTH
from reader.language.folding import even
from reader.language.quotes import Span
from reader.language.small_words import ABBREVIATIONS
from reader.pages.document import Document, Section
from reader.pages.ranges import write_ranges

Place = tuple[int, int]  # a page, and an offset in its text

SENTENCE_LENGTH = 600
BLOCK = 2_000  # characters

_ABBREVIATION = re.compile(rf"(?i)(?:\b(?:{ABBREVIATIONS}|[nvz]|pp?)|\.\w)$")
_CITED = re.compile(r"[a-zà-ÿ,][ '](?:[^\W\d]+\.?|§)\s\d+(?:\.\d+)+$")
_UNFINISHED = re.compile(r"[\w,)][ \t]*\n\s*\n[a-zà-ÿ]{2}")
_STOP = re.compile(
    r"[.!?][\"”»)\]]?(?=\s{1,9}(?:[\"“«„(\[]\s?)?[A-ZÀ-Þ\d§])"
    r"|\n[ \t]*(?=\n|[•▪·*#|]|- )"
    r"|(?<=[.;:])[ \t]*\n(?=\(?\w{1,3}\)|\d+\.|[–—] )"
)
_LINE_END = re.compile("\n")
_ROW = re.compile(r"^(?:[^\t\n]*\t){2}.*", re.MULTILINE)
_MONTH_AHEAD = re.compile(rf"\s+(?:(?i:{MONTH})\b|Quartal|Tag)")
_ORDINAL = re.compile(r"(?<![\w.,'])\d\d?$")


def write_pages(pages: Iterable[int], most: int = 6) -> str:
    numbers = sorted(set(pages))
    return f"page{'s' * (len(numbers) > 1)} {write_ranges(numbers, most)}"


def one_line(text: str) -> str:
    return " ".join(text.split())


def _with_its_space(remark: re.Match[str]) -> Span:
    text, (start, end) = remark.string, remark.span()
    return start, end + (text[end] == " " or text[end] == (text[start - 1 : start] or "\n") == "\n")


class Prose:
    """Hidden and struck words are left out, and so are pictures, unless it is to be `whole`."""

    def __init__(self, document: Document, *, whole: bool = False) -> None:
        self.document = document
        pages = [page.text.rstrip() + "\n" for page in document.pages]
        self._page_starts = [0, *accumulate(map(len, pages))]
        read = "".join(pages)
        remarks = [] if whole else [r for r in REMARK.finditer(read) if r["void"] or r["picture"]]
        self.voided = sorted(
            {bisect_right(self._page_starts, r.start()) for r in remarks if r["void"]}
        )
        # The stretches that are kept: where each starts and ends as read, and where it starts here.
        edges = [0, *(edge for remark in remarks for edge in _with_its_space(remark)), len(read)]
        self._from, self._to = edges[::2], edges[1::2]
        kept = [read[start:end] for start, end in zip(self._from, self._to, strict=True)]
        self._here = [0, *accumulate(map(len, kept[:-1]))]
        self.written = "".join(kept)
        self.text = even(self.written)
        self._stops = cache(self._stops_in)

    def offset(self, page: int, offset: int) -> int:
        read = min(self._page_starts[page - 1] + offset, self._page_starts[page])
        stretch = bisect_right(self._from, read) - 1
        return self._here[stretch] + min(read, self._to[stretch]) - self._from[stretch]

    def place(self, offset: int) -> Place:
        stretch = bisect_right(self._here, offset) - 1
        read = self._from[stretch] + offset - self._here[stretch]
        page = min(bisect_right(self._page_starts, read), len(self.document.pages))
        return page, read - self._page_starts[page - 1]

    def places(self, start: int, end: int) -> tuple[Place, Place]:
        """Where a passage starts and ends on the pages, without the spaces around it."""
        passage = self.text[start:end]
        page, last = self.place(start + max(len(passage.rstrip()) - 1, 0))
        start += len(passage) - len(passage.lstrip() or passage)
        return self.place(start), (page, last + 1)

    def page(self, offset: int) -> int:
        return self.place(offset)[0]

    def section(self, offset: int) -> str | None:
        section = self.document.section_at(*self.place(offset))
        return section.heading if section else None

    @cached_property
    def headings(self) -> dict[int, Section]:
        """By where they start. Of two at one place, the outer."""
        return {self.offset(*section.start): section for section in self.document.sections[::-1]}

    @cached_property
    def heading_starts(self) -> list[int]:
        return sorted(self.headings)

    def bounds(self, start: int, end: int) -> Span:
        """Of the sentence, or the sentences, that these characters stand in."""
        back, on = range(start // BLOCK, -1, -1), range(end // BLOCK, len(self.text) // BLOCK + 1)
        before = (stop for block in back for stop in self._stops(block)[::-1] if stop <= start)
        after = (stop for block in on for stop in self._stops(block) if stop >= end)
        return next(before, 0), next(after, len(self.text))

    def sentence(self, start: int, end: int) -> str:
        """The sentence around these characters. One that is too long is cut, with "…"."""
        first, last = self.bounds(start, end)
        room = max(0, SENTENCE_LENGTH - (end - start))
        left = max(first, start - max(room // 2, room - (last - end)))
        right = min(last, end + room - (start - left))
        words = self.written[left:right].split()
        if left > first:
            words[0] = "…"
        if right < last:
            words[-1] = "…"
        return " ".join(words)

    def _stops_in(self, block: int) -> list[int]:
        """Sentences are told apart a block at a time, since most callers need only a few."""
        text, low, high = self.text, block * BLOCK, (block + 1) * BLOCK
        near = max(low - 20, 0), high + 20
        stops = {stop.end() for stop in _STOP.finditer(text, *near) if self._ends(stop)}
        if not self.document.wrapped:
            stops.update(end.end() for end in _LINE_END.finditer(text, *near))
        stops.update(self._edges[bisect_left(self._edges, low) : bisect_left(self._edges, high)])
        return sorted(stop for stop in stops if low <= stop < high)

    @cached_property
    def _edges(self) -> list[int]:
        """Of headings, and of a PDF's table rows."""
        edges = set(self.headings)
        if self.document.wrapped and "\t" in self.text:
            edges.update(at for row in _ROW.finditer(self.text) for at in row.span())
        for start, section in self.headings.items():
            heading_end = self.text.find("\n", start, start + len(section.heading) + 8)
            if heading_end >= 0 and not self.text[heading_end + 1 : heading_end + 2].islower():
                edges.add(heading_end)
        return sorted(edges)

    def _ends(self, stop: re.Match[str]) -> bool:
        at = stop.start()
        if stop[0] != ".":  # old filings leave empty lines inside a sentence
            return not (self.document.paginated and _UNFINISHED.match(self.text, at - 1))
        if _ABBREVIATION.search(self.text, max(0, at - 5), at):
            return bool(_CITED.search(self.text, max(0, at - 30), at))
        # German writes "31. Dezember".
        return not (
            _MONTH_AHEAD.match(self.text, at + 1) and _ORDINAL.search(self.text, max(0, at - 2), at)
        )
