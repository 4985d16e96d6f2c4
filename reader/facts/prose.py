"""A document as one run of text, so that a figure or a sentence may cross a page break."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import accumulate

from reader.facts.context import opens_line
from reader.facts.thresholds import HEADING_MARKUP, LONGEST_SENTENCE_SHOWN
from reader.language.folding import even
from reader.language.quotes import Span
from reader.pages.document import Document, Section
from reader.pages.markers import REMARK
from reader.pages.sentences import sentence_breaks

PageOffset = tuple[int, int]  # a page, and an offset in its text

_BLOCK = 2_000  # characters that are split into sentences at a time
_OVERLAP = 40  # characters read on each side of a block, since a break may straddle its edge

_BEFORE_PARAGRAPH = re.compile(
    r"\n[ \t]*(?=\n|[•▪·*#|]|- )"  # an empty line, a bullet or Markdown's signs
    r"|(?<=[.;:])[ \t]*\n(?=\(?\w{1,3}\)|\d+\.|[–—] )"  # a list's next item
)
_INSIDE_A_SENTENCE = re.compile(r"[\w,)][ \t]*\n\s*\n[a-zà-ÿ]{2}")
_LINE_END = re.compile("\n")
_TABLE_ROW = re.compile(r"^(?:[^\t\n]*\t){2}.*", re.MULTILINE)


def one_line(text: str) -> str:
    """The text with one space for each run of white space."""
    return " ".join(text.split())


class Prose:
    """A document's pages, joined. Offsets count in this text, and lead back to the pages.

    Hidden and struck words are left out, and so are pictures, unless it is to be `whole`.
    `written` has the file's own characters. `text` has the same offsets, with one form for each
    sort of space, hyphen and apostrophe: patterns search that.
    """

    def __init__(self, document: Document, *, whole: bool = False) -> None:
        self.document = document
        pages = [page.text.rstrip() + "\n" for page in document.pages]
        self._page_starts = [0, *accumulate(map(len, pages))]
        joined = "".join(pages)
        dropped = [] if whole else [r for r in REMARK.finditer(joined) if r["void"] or r["picture"]]
        # The pages from which hidden or struck words were left out.
        self.voided = sorted(
            {self._page_at(remark.start()) for remark in dropped if remark["void"]}
        )
        # The stretches that are kept: their starts and ends among the pages, and their starts here.
        self._kept_starts = [0, *map(_end_with_its_space, dropped)]
        self._kept_ends = [*(remark.start() for remark in dropped), len(joined)]
        stretches = zip(self._kept_starts, self._kept_ends, strict=True)
        kept = [joined[start:end] for start, end in stretches]
        self._starts_here = [0, *accumulate(map(len, kept[:-1]))]
        self.written = "".join(kept)
        self.text = even(self.written)
        self._sentence_ends = cache(self._sentence_ends_in)

    def offset(self, page: int, offset: int) -> int:
        """The offset here of an offset in a page's text."""
        joined = min(self._page_starts[page - 1] + offset, self._page_starts[page])
        stretch = bisect_right(self._kept_starts, joined) - 1
        inside = min(joined, self._kept_ends[stretch]) - self._kept_starts[stretch]
        return self._starts_here[stretch] + inside

    def place(self, offset: int) -> PageOffset:
        """The page of an offset here, and the offset in that page's text."""
        stretch = bisect_right(self._starts_here, offset) - 1
        joined = self._kept_starts[stretch] + offset - self._starts_here[stretch]
        page = self._page_at(joined)
        return page, joined - self._page_starts[page - 1]

    def _page_at(self, joined: int) -> int:
        return min(bisect_right(self._page_starts, joined), len(self.document.pages))

    def places(self, start: int, end: int) -> tuple[PageOffset, PageOffset]:
        """Where a passage starts and ends on the pages, without the spaces around it."""
        passage = self.text[start:end]
        page, last = self.place(start + max(len(passage.rstrip()) - 1, 0))
        start += len(passage) - len(passage.lstrip() or passage)
        return self.place(start), (page, last + 1)

    def span_of(self, section: Section) -> Span:
        """Where a section starts and ends here."""
        return self.offset(*section.start), self.offset(*section.end)

    def page(self, offset: int) -> int:
        return self.place(offset)[0]

    def section(self, offset: int) -> str | None:
        """The heading of the innermost section that holds this offset."""
        section = self.document.section_at(*self.place(offset))
        return section.heading if section else None

    @cached_property
    def headings(self) -> dict[int, Section]:
        """The sections, by where they start. Of two at one place, the outer."""
        return {self.offset(*section.start): section for section in self.document.sections[::-1]}

    @cached_property
    def heading_starts(self) -> list[int]:
        return sorted(self.headings)

    def bounds(self, start: int, end: int) -> Span:
        """The span of the sentence, or the sentences, that these characters stand in."""
        back = range(start // _BLOCK, -1, -1)
        on = range(end // _BLOCK, len(self.text) // _BLOCK + 1)
        before = (at for block in back for at in self._sentence_ends(block)[::-1] if at <= start)
        after = (at for block in on for at in self._sentence_ends(block) if at >= end)
        return next(before, 0), next(after, len(self.text))

    def sentence(self, start: int, end: int) -> str:
        """The sentence around these characters. One that is too long is cut, with "…"."""
        first, last = self.bounds(start, end)
        room = max(0, LONGEST_SENTENCE_SHOWN - (end - start))
        left = max(first, start - max(room // 2, room - (last - end)))
        right = min(last, end + room - (start - left))
        words = self.written[left:right].split()
        if left > first:
            words[0] = "…"
        if right < last:
            words[-1] = "…"
        return " ".join(words)

    def _sentence_ends_in(self, block: int) -> list[int]:
        """The ends of sentences in one block of the text. Most callers need only a few blocks."""
        low, high = block * _BLOCK, (block + 1) * _BLOCK
        start, end = max(low - _OVERLAP, 0), high + _OVERLAP
        ends = {sentence_end for sentence_end, _ in sentence_breaks(self.text, start, end)}
        ends.update(self._paragraph_ends(start, end))
        edges = self._layout_edges
        ends.update(edges[bisect_left(edges, low) : bisect_left(edges, high)])
        return sorted(at for at in ends if low <= at < high)

    def _paragraph_ends(self, start: int, end: int) -> Iterator[int]:
        text, document = self.text, self.document
        for found in _BEFORE_PARAGRAPH.finditer(text, start, end):
            # Old filings leave empty lines inside a sentence.
            if not (document.paginated and _INSIDE_A_SENTENCE.match(text, found.start() - 1)):
                yield found.end()
        if not document.wrapped:
            yield from (found.end() for found in _LINE_END.finditer(text, start, end))

    @cached_property
    def _layout_edges(self) -> list[int]:
        """The starts and ends of headings and of a PDF's table rows. No sentence crosses them."""
        text, edges = self.text, set(self.headings)
        if self.document.wrapped and "\t" in text:
            edges.update(at for row in _TABLE_ROW.finditer(text) for at in row.span())
        for start, section in self.headings.items():
            end = text.find("\n", start, start + len(section.heading) + HEADING_MARKUP)
            if end >= 0 and not text[end + 1 : end + 2].islower():
                edges.add(end)
        return sorted(edges)


def _end_with_its_space(remark: re.Match[str]) -> int:
    """Where a remark ends, with the space after it or, if it has a line to itself, that line."""
    text, (start, end) = remark.string, remark.span()
    fills_its_line = opens_line(text, start) and text[end] == "\n"
    return end + 1 if text[end] == " " or fills_its_line else end
