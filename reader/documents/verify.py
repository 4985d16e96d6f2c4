"""`verify_quote`: whether and where words stand in a document."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial
from itertools import islice
from typing import Any

from reader.call import Call
from reader.documents.near_miss import Difference, nearest_passage, void_words
from reader.documents.verdicts import verify_all
from reader.errors import ReaderError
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

LONGEST_QUOTE = 20_000  # characters
MOST_PLACES = 1_000
MOST_DIFFERENCES = 8
CONTEXT = 40  # characters shown on either side
LONGEST_SHOWN = 400
FEW_WORDS = 8

_SPACED_NUMBER = re.compile(r"(?<![\d.,])\d{1,3}(?:[ \u00a0\u202f]\d{3})+(?!\d)")
_BEFORE, _AFTER = (
    "|".join(words) for words in zip(*by_language("NEGATIONS").values(), strict=True)
)
_NEGATION = re.compile(rf"\b({_BEFORE})[\s']+$")
_NEGATION_AFTER = re.compile(rf"\s+({_AFTER})\b")


def verify_quote(
    call: Call,
    *,
    file: str | None = None,
    quote: str | None = None,
    quotes: Sequence[Mapping[str, Any]] = (),
) -> Listing:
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
    spans = list(islice(full_text.find(quote), MOST_PLACES))
    whole = [span for span in spans if not _number_cut(full_text.text, span)]
    # "12 500" may be one number or two cells. A long passage can simply happen to start or end
    # there; a short quote is about its figure. English does not group digits with spaces.
    if not whole and (len(quote.split()) >= FEW_WORDS or document.language == "en"):
        whole = spans
    if whole:
        return _found(source, document, full_text, whole)
    return _not_found(source, document, full_text, quote, spans)


def _found(
    source: Source, document: Document, full_text: FullText, spans: Sequence[Span]
) -> Listing:
    cited = source.place.page
    span = next((span for span in spans if cited in _pages(full_text, span)), spans[0])
    pages = _pages(full_text, span)
    notes = []
    if cited is not None and cited not in pages:
        notes.append(
            Note("doubt", f"The words are not on page {cited}, as cited, but on page {pages[0]}.")
        )
    starts = sorted({full_text.place(start)[0] for start, _ in spans})
    if others := [page for page in starts if page != pages[0]]:
        more = " and maybe further on" if len(spans) == MOST_PLACES else ""
        notes.append(Note("hint", f"They also stand on page {write_ranges(others, 12)}{more}."))
    if number := _number_cut(full_text.text, span):
        notes.append(
            Note("doubt", f'The quote takes only part of "{number}", which may be one number.')
        )
    if negation := _NEGATION.search(plain(full_text.text[max(span[0] - 16, 0) : span[0]])):
        notes.append(
            Note("doubt", f'In the source, "{negation[0].strip()}" comes just before these words.')
        )
    if negation := _NEGATION_AFTER.match(full_text.text, span[1]):
        notes.append(Note("doubt", f'In the source, "{negation[1]}" comes just after these words.'))
    if any(document.pages[page - 1].state == "ocr" for page in pages):
        notes.append(Note("doubt", "This text comes from OCR: confirm figures with view_page."))
    where = f"page{'s' if len(pages) > 1 else ''} {write_span(pages[0], pages[-1])}"
    return Listing(
        ref=source.ref(page=pages[0]),
        summary=f"verified, on {where}",
        total=len(spans),
        notes=notes,
        facts={"verified": True, "page": pages[0]},
        entries=[_passage(source, document, full_text, span, "matches")],
        keys=["matches"],
    )


def _not_found(
    source: Source, document: Document, full_text: FullText, quote: str, cut: Sequence[Span]
) -> Listing:
    notes = unread_notes(document, "checked")
    if not cut and (void := void_words(document, quote)):
        page, label = void
        why = "hidden from a reader" if label == "Hidden" else "struck through"
        return Listing(
            ref=source.ref(page=page),
            summary=f"NOT verified: on page {page}, these words or some of them are {why}",
            total=0,
            notes=notes,
            facts={"verified": False, "page": page},
            entries=[],
        )
    if cut:
        span, differences = cut[0], []
        notes.insert(
            0, Note("doubt", f'The quote takes only part of "{_number_cut(full_text.text, span)}".')
        )
    elif miss := nearest_passage(full_text, quote, source.place.page):
        span, differences = miss.span, miss.differences
    else:
        return Listing(
            ref=source.ref(),
            summary="NOT verified: these words were not found, and no passage is close",
            total=0,
            notes=notes,
            facts={"verified": False},
            entries=[],
        )
    page = full_text.place(span[0])[0]
    entries = [_passage(source, document, full_text, span, "nearest")]
    entries += [Entry("differences", _told(d), asdict(d)) for d in differences[:MOST_DIFFERENCES]]
    if (more := len(differences) - MOST_DIFFERENCES) > 0:
        entries.append(Entry("differences", f"And {more:,} more differences.", None))
    return Listing(
        ref=source.ref(page=page),
        summary=f"NOT verified. The nearest wording is on page {page}",
        total=0,
        notes=notes,
        facts={"verified": False, "page": page},
        entries=entries,
    )


def _pages(full_text: FullText, span: Span) -> range:
    return range(full_text.place(span[0])[0], full_text.place(span[1] - 1)[0] + 1)


def _number_cut(text: str, span: Span) -> str | None:
    """A number with spaces between its thousands, if the span starts or ends inside one."""
    for edge in span:
        for number in _SPACED_NUMBER.finditer(text, max(edge - 24, 0), edge + 24):
            if number.start() < edge < number.end():
                return number[0]
    return None


def _passage(
    source: Source, document: Document, full_text: FullText, span: Span, key: str
) -> Entry:
    """The source's own words. A true quote is known to the caller, so its middle may be cut."""
    start, end = span
    before, inside = full_text.text[max(start - CONTEXT, 0) : start], full_text.text[start:end]
    after = full_text.text[end : end + CONTEXT]
    if key == "matches" and len(inside) > LONGEST_SHOWN:
        inside = f"{inside[: LONGEST_SHOWN // 2]}[…]{inside[-LONGEST_SHOWN // 2 :]}"
    if start > CONTEXT:
        before = "…" + re.sub(r"^\S*\s+", "", before)
    if end + CONTEXT < len(full_text.text):
        after = re.sub(r"\s+\S*$", "", after) + "…"
    text = " ".join(f"{before}{inside}{after}".split())
    page, offset = full_text.place(start)
    section = document.section_at(page, offset)
    title = section.heading if section else None
    data = {"page": page, "ref": source.ref(page=page), "section": title, "text": text}
    return Entry(key, f"{clip(title)}\n{text}" if title else text, data)


def _told(difference: Difference) -> str:
    quote, source = clip(difference.quote), clip(difference.source)
    if not quote:
        return f'The quote leaves out "{source}".'
    if not source:
        return f'The quote adds "{quote}".'
    return f'The quote has "{quote}" where the source has "{source}".'
