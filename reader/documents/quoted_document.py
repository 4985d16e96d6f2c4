"""A document as quotes are checked against it, and highlighted in it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reader.call import Call
from reader.documents.thresholds import LONGEST_QUOTE_SHOWN, QUOTE_CONTEXT
from reader.language.quotes import Span, letters
from reader.pages.document import Document
from reader.pages.running.remarks import margin_at, with_running_lines
from reader.paging.results import Entry
from reader.phrases import clip
from reader.reading.documents import read_document
from reader.reading.full_text import FullText, read_full_text
from reader.workspace.source import Source

QuoteParts = dict[int, list[str]]
"""For each page, the words of a quote that stand on it: a quote may run over a page break."""

_MASKED = re.compile(" {9,}")  # the spaces that stand for hidden text or a picture


class QuotedDocument(NamedTuple):
    source: Source
    as_read: Document
    document: Document  # the same, with its running lines as text
    full_text: FullText

    @staticmethod
    def read(call: Call, source: Source) -> "QuotedDocument":
        as_read = read_document(call, source)
        document = with_running_lines(as_read)
        return QuotedDocument(source, as_read, document, read_full_text(call, source, document))

    def pages_of(self, span: Span, wanted: int | None = None) -> range:
        """The pages of a span; of a running line, the page `wanted` or cited if it has it."""
        start, end = span
        first, last = (self.full_text.place(offset)[0] for offset in (start, end - 1))
        wanted = wanted or self.source.place.page
        if wanted and self.margin(span) and self._runs_on(wanted, span):
            first = last = wanted
        return range(first, last + 1)

    def margin(self, span: Span) -> str | None:
        """The word "Header" or "Footer", if the span lies in one."""
        page, offset = self.full_text.place(span[0])
        return margin_at(self.document.pages[page - 1].text, offset)

    def _runs_on(self, page: int, span: Span) -> bool:
        here = (line.text for line in self.as_read.running_lines if page in line.pages)
        return letters(self.full_text.text[slice(*span)]) in letters("".join(here))

    def parts(self, spans: Sequence[Span], wanted: int | None = None) -> QuoteParts:
        """The words of these spans by page, as a page's image is searched for them."""
        parts: QuoteParts = {}
        for span in spans:
            for page, words in zip(self.pages_of(span, wanted), self._cut(span), strict=False):
                part = _MASKED.sub("\n", words)  # what was masked may stand there in the file
                if part.strip() and part not in parts.setdefault(page, []):
                    parts[page].append(part)
        return parts

    def _cut(self, span: Span) -> Iterator[str]:
        """The span's text on each of its pages."""
        start, end = span
        while start < end:
            page_end = self.full_text.end_of_page(start)
            yield self.full_text.text[start : min(end, page_end)]
            start = page_end + 1

    def passage(self, span: Span, key: str) -> Entry:
        """The source's own words, under their heading."""
        text = self._in_context(span, is_true=key == "matches")
        page = self.pages_of(span).start
        section = self.document.section_at(*self.full_text.place(span[0]))
        title = self.margin(span) or (section.heading if section else None)
        data = {"page": page, "ref": self.source.ref(page=page), "section": title, "text": text}
        return Entry(key, f"{clip(title)}\n{text}" if title else text, data)

    def _in_context(self, span: Span, *, is_true: bool) -> str:
        """The span with a few words around. The caller knows a true quote, so it may be cut."""
        text, (start, end) = self.full_text.text, span
        low, high = self.full_text.piece_around(start)
        before = text[max(start - QUOTE_CONTEXT, low) : start]
        inside = text[start:end]
        after = text[end : min(end + QUOTE_CONTEXT, high)]
        if is_true and len(inside) > LONGEST_QUOTE_SHOWN:
            half = LONGEST_QUOTE_SHOWN // 2
            inside = f"{inside[:half]}[…]{inside[-half:]}"
        if start - low > QUOTE_CONTEXT:
            before = "…" + re.sub(r"^\S*\s+", "", before)
        if end + QUOTE_CONTEXT < high:
            after = re.sub(r"\s+\S*$", "", after) + "…"
        return " ".join(f"{before}{inside}{after}".split())
