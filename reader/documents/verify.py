"""`verify_quote`: whether and where words stand in a document."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from reader.call import Call
from reader.documents.near_miss import Difference, nearest_passage, void_words
from reader.documents.thresholds import (
    FEW_WORDS,
    LONGEST_QUOTE,
    LONGEST_QUOTE_SHOWN,
    MOST_DIFFERENCES,
    MOST_OCCURRENCES,
    QUOTE_CONTEXT,
)
from reader.documents.verdicts import verify_all
from reader.errors import ReaderError
from reader.facts.context import text_before
from reader.formats import kind_of
from reader.language import by_language
from reader.language.folding import plain
from reader.language.quotes import Span, letters
from reader.notes import Note
from reader.pages.document import Document
from reader.pages.ranges import write_ranges, write_span
from reader.paging.results import Entry, Listing
from reader.phrases import clip
from reader.reading.documents import read_document
from reader.reading.full_text import FullText, read_full_text
from reader.reading.unread import unread_notes
from reader.workspace.source import Source

_SPACED_NUMBER = re.compile(r"(?<![\d.,])\d{1,3}(?:[ \u00a0\u202f]\d{3})+(?!\d)")
_SPACED_NUMBER_REACH = 24  # characters
_BEFORE, _AFTER = (
    "|".join(words) for words in zip(*by_language("NEGATIONS").values(), strict=True)
)
_NEGATION = re.compile(rf"\b({_BEFORE})[\s']+$")
_NEGATION_REACH = 16  # characters
_NEGATION_AFTER = re.compile(rf"\s+({_AFTER})\b")


class _Checked(NamedTuple):
    """The document that a quote is checked against."""

    source: Source
    document: Document
    full_text: FullText

    def page_at(self, offset: int) -> int:
        page, _ = self.full_text.place(offset)
        return page

    def pages_of(self, span: Span) -> range:
        start, end = span
        return range(self.page_at(start), self.page_at(end - 1) + 1)


def verify_quote(
    call: Call,
    *,
    file: str | None = None,
    quote: str | None = None,
    quotes: Sequence[Mapping[str, Any]] = (),
) -> Listing:
    """Whether one `quote` stands in `file`, or each of `quotes` in its file."""
    if quotes and quote is None:
        return verify_all(partial(_verify, call), quotes, file)
    if file is None or quote is None or quotes:
        raise ReaderError("verify_quote needs either `file` and `quote`, or `quotes`.")
    return _verify(call, file, quote)


def _verify(call: Call, file: str, quote: str) -> Listing:
    if len(quote) > LONGEST_QUOTE:
        raise ReaderError(
            f"quote has {len(quote):,} characters; the limit is {LONGEST_QUOTE:,}. "
            "Check it in parts."
        )
    if not letters(quote):
        raise ReaderError("quote has no letter or digit. Give the words that you mean to cite.")
    source = call.open(file)
    if kind_of(source) == "table":
        raise ReaderError(
            f"{source.name} is a table, and verify_quote checks documents. To check a cell, give "
            "its value to search, or its row's reference to filter_rows."
        )
    document = read_document(call, source)
    full_text = read_full_text(call, source, document)
    checked = _Checked(source, document, full_text)
    spans = list(islice(full_text.find(quote), MOST_OCCURRENCES))
    if whole := [span for span in spans if not _number_cut(full_text.text, span)]:
        return _verified(checked, whole)
    if not spans:
        return _not_found(checked, quote)
    # "12 500" may be one number or two cells. A long passage can simply happen to start or end
    # there; a short quote is about its figure. English does not group digits with spaces.
    if len(quote.split()) >= FEW_WORDS or document.language == "en":
        return _verified(checked, spans)
    says = f'The quote takes only part of "{_number_cut(full_text.text, spans[0])}".'
    return _nearly(checked, spans[0], notes=[Note("doubt", says)])


def _verified(checked: _Checked, spans: Sequence[Span]) -> Listing:
    """The verdict on a quote that stands at these spans. One on the cited page is shown."""
    cited = checked.source.place.page
    span = next((span for span in spans if cited in checked.pages_of(span)), spans[0])
    pages = checked.pages_of(span)
    noun = "pages" if len(pages) > 1 else "page"
    return Listing(
        ref=checked.source.ref(page=pages[0]),
        summary=f"verified, on {noun} {write_span(pages[0], pages[-1])}",
        total=len(spans),
        notes=[*_notes_on_pages(checked, spans, pages), *_doubts(checked, span)],
        facts={"verified": True, "page": pages[0]},
        entries=[_passage(checked, span, "matches")],
        keys=["matches"],
    )


def _notes_on_pages(checked: _Checked, spans: Sequence[Span], shown: range) -> Iterator[Note]:
    cited = checked.source.place.page
    if cited is not None and cited not in shown:
        yield Note("doubt", f"The words are not on page {cited}, as cited, but on page {shown[0]}.")
    if others := sorted({checked.page_at(start) for start, _ in spans} - {shown[0]}):
        more = " and maybe further on" if len(spans) == MOST_OCCURRENCES else ""
        yield Note("hint", f"They also stand on page {write_ranges(others, 12)}{more}.")


def _doubts(checked: _Checked, span: Span) -> Iterator[Note]:
    """Why a quote that is true to the letter may still mislead."""
    text, (start, end) = checked.full_text.text, span
    if number := _number_cut(text, span):
        yield Note("doubt", f'The quote takes only part of "{number}", which may be one number.')
    if negation := _NEGATION.search(plain(text_before(text, start, _NEGATION_REACH))):
        word = negation[0].strip()
        yield Note("doubt", f'In the source, "{word}" comes just before these words.')
    if negation := _NEGATION_AFTER.match(text, end):
        yield Note("doubt", f'In the source, "{negation[1]}" comes just after these words.')
    if any(checked.document.pages[page - 1].state == "ocr" for page in checked.pages_of(span)):
        yield Note("doubt", "This text comes from OCR: confirm figures with view_page.")


def _not_found(checked: _Checked, quote: str) -> Listing:
    """The verdict on a quote that stands nowhere, with the best reason that can be given."""
    if void := void_words(checked.document, quote):
        why = "hidden from a reader" if void.label == "Hidden" else "struck through"
        summary = f"NOT verified: on page {void.page}, these words or some of them are {why}"
        return _not_verified(checked, summary, void.page)
    if miss := nearest_passage(checked.full_text, quote, checked.source.place.page):
        return _nearly(checked, miss.span, differences=miss.differences)
    summary = "NOT verified: these words were not found, and no passage is close"
    return _not_verified(checked, summary, None)


def _nearly(
    checked: _Checked,
    span: Span,
    differences: Sequence[Difference] = (),
    notes: Sequence[Note] = (),
) -> Listing:
    """The verdict on a false quote that comes close to this span."""
    entries = [_passage(checked, span, "nearest")]
    for difference in differences[:MOST_DIFFERENCES]:
        entries.append(Entry("differences", _told(difference), asdict(difference)))
    if (more := len(differences) - MOST_DIFFERENCES) > 0:
        entries.append(Entry("differences", f"And {more:,} more differences.", None))
    page = checked.pages_of(span).start
    summary = f"NOT verified. The nearest wording is on page {page}"
    return _not_verified(checked, summary, page, entries, notes)


def _not_verified(
    checked: _Checked,
    summary: str,
    page: int | None,
    entries: Sequence[Entry] = (),
    notes: Sequence[Note] = (),
) -> Listing:
    return Listing(
        ref=checked.source.ref(page=page),
        summary=summary,
        total=0,
        notes=[*notes, *unread_notes(checked.document, "checked")],
        facts={"verified": False} if page is None else {"verified": False, "page": page},
        entries=list(entries),
    )


def _number_cut(text: str, span: Span) -> str | None:
    """A number with spaces between its thousands, if the span starts or ends inside one."""
    for edge in span:
        low, high = max(edge - _SPACED_NUMBER_REACH, 0), edge + _SPACED_NUMBER_REACH
        for number in _SPACED_NUMBER.finditer(text, low, high):
            if number.start() < edge < number.end():
                return number[0]
    return None


def _passage(checked: _Checked, span: Span, key: str) -> Entry:
    """The source's own words, under their heading."""
    start, end = span
    text = _in_context(checked.full_text.text, start, end, is_true=key == "matches")
    page, offset = checked.full_text.place(start)
    section = checked.document.section_at(page, offset)
    title = section.heading if section else None
    data = {"page": page, "ref": checked.source.ref(page=page), "section": title, "text": text}
    return Entry(key, f"{clip(title)}\n{text}" if title else text, data)


def _in_context(text: str, start: int, end: int, *, is_true: bool) -> str:
    """The span with a few words around. The caller knows a true quote, so its middle may be cut."""
    before, inside = text_before(text, start, QUOTE_CONTEXT), text[start:end]
    after = text[end : end + QUOTE_CONTEXT]
    if is_true and len(inside) > LONGEST_QUOTE_SHOWN:
        half = LONGEST_QUOTE_SHOWN // 2
        inside = f"{inside[:half]}[…]{inside[-half:]}"
    if start > QUOTE_CONTEXT:
        before = "…" + re.sub(r"^\S*\s+", "", before)
    if end + QUOTE_CONTEXT < len(text):
        after = re.sub(r"\s+\S*$", "", after) + "…"
    return " ".join(f"{before}{inside}{after}".split())


def _told(difference: Difference) -> str:
    quote, source = clip(difference.quote), clip(difference.source)
    if not quote:
        return f'The quote leaves out "{source}".'
    if not source:
        return f'The quote adds "{quote}".'
    return f'The quote has "{quote}" where the source has "{source}".'
