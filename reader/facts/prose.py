"""A document as one run of text, so that a figure or a sentence may cross a page break."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate

from reader.language.dates import MONTH
from reader.language.folding import even
from reader.language.small_words import ABBREVIATIONS
from reader.pages.document import Document

SENTENCE_LENGTH = 600

_ABBREVIATION = re.compile(rf"(?i)(?:\b(?:{ABBREVIATIONS}|[nvz]|pp?)|\.\w)$")
_STOP = re.compile(
    r"[.!?][\"”»)\]]?(?=\s{1,9}(?:[\"“«„(\[]\s?)?[A-ZÀ-Þ\d])"
    r"|\n[ \t]*(?=\n|[•▪·*#|]|- )"
    r"|(?<=[.;:])[ \t]*\n(?=\(?\w{1,3}\)|\d+\.|[–—] )"
)
_ROW = re.compile(r"^(?:[^\t\n]*\t){2}.*", re.MULTILINE)
_MONTH_AHEAD = re.compile(rf"\s+(?:(?i:{MONTH})\b|Quartal|Tag)")
_ORDINAL = re.compile(r"(?<![\w.,'])\d\d?$")


def one_line(text: str) -> str:
    return " ".join(text.split())


class Prose:
    def __init__(self, document: Document) -> None:
        self.document = document
        pages = [page.text.rstrip() + "\n" for page in document.pages]
        self._page_starts = [0, *accumulate(map(len, pages))]
        self.written = "".join(pages)
        self.text = even(self.written)

    def offset(self, page: int, offset: int) -> int:
        return min(self._page_starts[page - 1] + offset, self._page_starts[page])

    def page(self, offset: int) -> int:
        return min(bisect_right(self._page_starts, offset), len(self.document.pages))

    def section(self, offset: int) -> str | None:
        page = self.page(offset)
        section = self.document.section_at(page, offset - self._page_starts[page - 1])
        return section.heading if section else None

    def sentence(self, start: int, end: int) -> str:
        """The sentence around these characters. One that is too long is cut, with "…"."""
        first = self._stops[bisect_right(self._stops, start) - 1]
        last = self._stops[bisect_left(self._stops, end)]
        room = max(0, SENTENCE_LENGTH - (end - start))
        left = max(first, start - max(room // 2, room - (last - end)))
        right = min(last, end + room - (start - left))
        words = self.written[left:right].split()
        if left > first:
            words[0] = "…"
        if right < last:
            words[-1] = "…"
        return " ".join(words)

    @cached_property
    def _stops(self) -> list[int]:
        stops = {0, len(self.text)}
        stops.update(stop.end() for stop in _STOP.finditer(self.text) if self._ends(stop))
        if not self.document.wrapped:
            stops.update(end.end() for end in re.finditer("\n", self.text))
        elif "\t" in self.text:
            stops.update(at for row in _ROW.finditer(self.text) for at in row.span())
        for section in self.document.sections:
            start = self.offset(*section.start)
            stops.add(start)
            heading_end = self.text.find("\n", start, start + len(section.heading) + 8)
            if heading_end >= 0 and not self.text[heading_end + 1 : heading_end + 2].islower():
                stops.add(heading_end)
        return sorted(stops)

    def _ends(self, stop: re.Match[str]) -> bool:
        if stop[0] != ".":
            return True
        at = stop.start()
        if _ABBREVIATION.search(self.text, max(0, at - 5), at):
            return False
        # German writes "31. Dezember".
        return not (
            _MONTH_AHEAD.match(self.text, at + 1) and _ORDINAL.search(self.text, max(0, at - 2), at)
        )
