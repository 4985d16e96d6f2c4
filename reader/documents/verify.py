"""`verify_quote`: whether and where words stand in a document."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import islice
from typing import Any

from reader.call import Call
from reader.documents.attachments import attachments_of, open_attachment
from reader.documents.evidence.gathering import save_evidence
from reader.documents.near_miss import Difference, nearest_passage, void_words
from reader.documents.quoted_document import QuotedDocument
from reader.documents.thresholds import FEW_WORDS, LONGEST_QUOTE, MOST_DIFFERENCES, MOST_OCCURRENCES
from reader.documents.verdicts import QuoteVerdict, list_verdicts, verify_all
from reader.errors import Disturbed, Pending, ReaderError
from reader.facts.context import text_before
from reader.formats import kind_of
from reader.language import by_language
from reader.language.folding import plain
from reader.language.quotes import Span, letters
from reader.notes import Note
from reader.pages.ranges import write_pages, write_ranges, write_span
from reader.paging.results import Entry, Listing
from reader.phrases import clip
from reader.reading.coverage import Coverage
from reader.workspace.source import Source

_SPACED_NUMBER = re.compile(r"(?<![\d.,])\d{1,3}(?:[ \u00a0\u202f]\d{3})+(?!\d)")
_SPACED_NUMBER_REACH = 24  # characters
_BEFORE, _AFTER = map("|".join, zip(*by_language("NEGATIONS").values(), strict=True))
_NEGATION_BEFORE = re.compile(rf"\b({_BEFORE})[\s']+$")
_NEGATION_REACH = 16  # characters
_NEGATION_AFTER = re.compile(rf"\s+({_AFTER})\b")


def verify_quote(
    call: Call,
    *,
    file: str | None = None,
    quote: str | None = None,
    quotes: Sequence[Mapping[str, Any]] = (),
) -> Listing:
    """Whether one `quote` stands in `file`, or each of `quotes` in its file."""
    if quotes and quote is None:
        verdicts = verify_all(partial(_verify, call), quotes, file)
        reply = list_verdicts(verdicts)
    elif file is not None and quote is not None and not quotes:
        verdicts = [_verify(call, file, quote)]
        reply = verdicts[0].reply
    else:
        raise ReaderError("verify_quote needs either `file` and `quote`, or `quotes`.")
    return replace(reply, pdf=partial(save_evidence, call.aside(), verdicts))


def _verify(call: Call, file: str, quote: str) -> QuoteVerdict:
    if len(quote) > LONGEST_QUOTE:
        raise ReaderError(
            f"quote has {len(quote):,} characters; the limit is {LONGEST_QUOTE:,}. "
            "Check it in parts."
        )
    if not letters(quote):
        raise ReaderError("quote has no letter or digit. Give the words that you mean to cite.")
    main, coverage = _read(call, call.open(file)), Coverage("checked")
    missed = []
    for quoted in _with_attachments(call, main, coverage):
        if spans := _true_spans(quoted, quote):
            return _verified(quoted, quote, spans, is_attached=quoted is not main)
        name = "" if quoted is main else quoted.source.name
        coverage.add_pages(quoted.as_read, name)
        coverage.add_pictures(quoted.as_read.with_pictures, name)
        missed.append(quoted)
    return _not_verified(missed, quote, coverage)


def _read(call: Call, source: Source) -> QuotedDocument:
    if kind_of(source) == "table":
        raise ReaderError(
            f"{source.name} is a table, and verify_quote checks documents. To check a cell, give "
            "its value to search, or its row's reference to filter_rows."
        )
    return QuotedDocument.read(call, source)


def _with_attachments(
    call: Call, holder: QuotedDocument, coverage: Coverage
) -> Iterator[QuotedDocument]:
    """The document, then those attached to it. `coverage` is told of those not read."""
    yield holder
    for member in attachments_of(call, holder.source, holder.as_read).values():
        if member.inline:  # like the pictures on a page
            continue
        try:
            yield _read(call, open_attachment(member))
        except (Pending, Disturbed):
            raise
        except ReaderError as error:
            coverage.add_failures({member.name: error})


def _true_spans(quoted: QuotedDocument, quote: str) -> list[Span]:
    """Where the quote stands, as far as it cuts no number there."""
    spans = list(islice(quoted.full_text.find(quote), MOST_OCCURRENCES))
    whole = [span for span in spans if not _number_cut(quoted.full_text.text, span)]
    # "12 500" may be one number or two cells. A long passage can simply happen to start or end
    # there; a short quote is about its figure. English does not group digits with spaces.
    may_cut = len(quote.split()) >= FEW_WORDS or quoted.document.language == "en"
    return whole or (spans if may_cut else [])


def _verified(
    quoted: QuotedDocument, quote: str, spans: Sequence[Span], *, is_attached: bool
) -> QuoteVerdict:
    """The verdict on a quote that stands at these spans. One on the cited page is shown."""
    cited = quoted.source.place.page
    span = next((span for span in spans if cited in quoted.pages_of(span)), spans[0])
    pages = quoted.pages_of(span)
    noun = "pages" if len(pages) > 1 else "page"
    where = " of an attachment" if is_attached else ""
    reply = Listing(
        ref=quoted.source.ref(page=pages[0]),
        summary=f"verified, on {noun} {write_span(pages[0], pages[-1])}{where}",
        total=len(spans),
        notes=[*_notes_on_pages(quoted, spans, pages), *_warnings(quoted, span)],
        facts={"verified": True, "page": pages[0]},
        entries=[quoted.passage(span, "matches")],
        keys=["matches"],
    )
    return QuoteVerdict(quote, reply, quoted, span)


def _notes_on_pages(quoted: QuotedDocument, spans: Sequence[Span], shown: range) -> Iterator[Note]:
    cited = quoted.source.place.page
    if cited is not None and cited not in shown:
        says = f"The words are not on page {cited}, as cited, but on page {shown[0]}."
        yield Note("caution", says)
    if others := sorted({quoted.pages_of(span).start for span in spans} - {shown[0]}):
        more = " and maybe further on" if len(spans) == MOST_OCCURRENCES else ""
        yield Note("hint", f"They also stand on page {write_ranges(others, 12)}{more}.")


def _warnings(quoted: QuotedDocument, span: Span) -> Iterator[Note]:
    """Why a quote that is true to the letter may still mislead."""
    text, (start, end) = quoted.full_text.text, span
    if number := _number_cut(text, span):
        yield Note("doubt", f'The quote takes only part of "{number}", which may be one number.')
    if negation := _NEGATION_BEFORE.search(plain(text_before(text, start, _NEGATION_REACH))):
        word = negation[0].strip()
        yield Note("caution", f'In the source, "{word}" comes just before these words.')
    if negation := _NEGATION_AFTER.match(text, end):
        yield Note("caution", f'In the source, "{negation[1]}" comes just after these words.')
    if any(quoted.document.pages[page - 1].state == "ocr" for page in quoted.pages_of(span)):
        says = "This text comes from OCR: confirm figures with view_page."
        yield Note("doubt" if any(map(str.isdigit, text[start:end])) else "caution", says)


def _not_verified(missed: Sequence[QuotedDocument], quote: str, coverage: Coverage) -> QuoteVerdict:
    """The verdict on a quote that none of these documents has, with the best reason to be given."""
    explained = ((one, reply) for one in missed if (reply := _explained(one, quote)))
    quoted, reply = next(explained, (missed[0], None))
    if reply is None:
        found = coverage.negative("these words were not found")
        reply = _false_reply(quoted, f"NOT verified: {found}, and no passage is close", None)
    notes = [*reply.notes, *coverage.notes(claims_all=True), *_misreading(quoted, reply)]
    return QuoteVerdict(quote, replace(reply, notes=notes), quoted)


def _explained(quoted: QuotedDocument, quote: str) -> Listing | None:
    """The reply on a false quote that cuts a number, has void words, or is close to a passage."""
    if span := next(quoted.full_text.find(quote), None):
        says = f'The quote takes only part of "{_number_cut(quoted.full_text.text, span)}".'
        return replace(_near_miss_reply(quoted, span, ()), notes=[Note("caution", says)])
    if void := void_words(quoted.document, quote):
        why = "hidden from a reader" if void.label == "Hidden" else "struck through"
        summary = f"NOT verified: on page {void.page}, these words or some of them are {why}"
        return _false_reply(quoted, summary, void.page)
    miss = nearest_passage(quoted.full_text, quote, quoted.source.place.page)
    return _near_miss_reply(quoted, miss.span, miss.differences) if miss else None


def _misreading(quoted: QuotedDocument, reply: Listing) -> list[Note]:
    """A doubt if OCR read the page that a false quote is close to or, if there is none, any."""
    near = reply.facts.get("page")
    recognised = [page.number for page in quoted.document.pages if page.state == "ocr"]
    if not (pages := [page for page in recognised if near in (None, page)]):
        return []
    return [Note("doubt", f"OCR may have misread {write_pages(pages)}: check with view_page.")]


def _near_miss_reply(
    quoted: QuotedDocument, span: Span, differences: Sequence[Difference]
) -> Listing:
    """The reply on a false quote that comes close to this span."""
    entries = [quoted.passage(span, "nearest")]
    for difference in differences[:MOST_DIFFERENCES]:
        entries.append(Entry("differences", _in_words(difference), asdict(difference)))
    if (more := len(differences) - MOST_DIFFERENCES) > 0:
        entries.append(Entry("differences", f"And {more:,} more differences.", None))
    page = quoted.pages_of(span).start
    return _false_reply(
        quoted, f"NOT verified. The nearest wording is on page {page}", page, entries
    )


def _false_reply(
    quoted: QuotedDocument, summary: str, page: int | None, entries: Sequence[Entry] = ()
) -> Listing:
    return Listing(
        ref=quoted.source.ref(page=page),
        summary=summary,
        total=0,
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


def _in_words(difference: Difference) -> str:
    quote, source = clip(difference.quote), clip(difference.source)
    if not quote:
        return f'The quote leaves out "{source}".'
    if not source:
        return f'The quote adds "{quote}".'
    return f'The quote has "{quote}" where the source has "{source}".'
