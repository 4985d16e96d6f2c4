"""view_page: a page as an image, with a quote highlighted so that a person can check it."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from reader.call import Call, error_about
from reader.documents.quoted_document import QuotedDocument, QuoteParts
from reader.errors import ReaderError
from reader.formats import picture
from reader.formats.pdf.view import Drawn
from reader.language.quotes import Span, locate
from reader.notes import Note
from reader.pages.markers import masked
from reader.pages.ranges import require_page, write_ranges
from reader.paging.results import Picture
from reader.phrases import clip
from reader.reading.documents import recognised_words, require_document
from reader.workspace.jobs import Job
from reader.workspace.source import Source

_NO_LAYOUT = Note(
    "hint", "This format has no pages: the image shows the part's text, not its layout."
)


def view_page(
    call: Call, *, file: str, page: int | None = None, quote: str | None = None
) -> Picture:
    """The image of `page`, or of the first page that `quote` stands on."""
    if call.recall(file) is not None:
        raise ReaderError("A result cannot be shown. Give view_page the document's path.")
    source = call.open(file)
    require_document(source)
    quote = (quote or "").strip()
    printed = is_printed(source)
    # A picture alone needs no reading, so it need not wait for a long file or for OCR.
    quoted = QuotedDocument.read(call, source) if quote or not printed else None
    parts = quoted.parts(list(quoted.full_text.find(quote)), page) if quoted and quote else {}
    number = _page_to_show(source, page, quote, parts)
    if quoted and not printed:
        drawn = _draw_text_part(call, quoted, number, parts.get(number, []))
    else:
        drawn = _draw_printed_page(call, source, number, parts.get(number, []))
    notes = [] if printed else [_NO_LAYOUT]
    if quote:
        notes += _notes_on_quote(parts, number, drawn)
    highlighted = ", quote highlighted" if drawn.highlighted else ""
    return Picture(
        ref=source.ref(page=number),
        summary=f"page {number} of {drawn.pages}{highlighted}",
        total=1,
        notes=notes,
        image=drawn.image,
        mime_type=drawn.mime_type,
    )


def is_printed(source: Source) -> bool:
    """Whether the file has pages that can be drawn as they look."""
    return source.name.lower().endswith((".pdf", *picture.SUFFIXES))


def _page_to_show(source: Source, page: int | None, quote: str, parts: QuoteParts) -> int:
    """The page asked for, or else the reference's, or else the quote's, or else the first."""
    asked = source.place.page if page is None else page
    if asked is not None:
        return asked
    if quote and not parts:
        raise ReaderError(
            f'"{clip(quote)}" was not found in {source.name}. verify_quote gives the nearest '
            "wording; or give page to see a page anyway."
        )
    return min(parts, default=1)


def _notes_on_quote(parts: QuoteParts, number: int, drawn: Drawn) -> Iterator[Note]:
    """Why the quote is not highlighted on page `number`, and where else it stands."""
    is_here = number in parts
    if is_here and not drawn.highlighted:
        says = "The quote is in this page's text, but could not be marked in the image."
        yield Note("omission", says)
    if not is_here:
        yield Note("omission", f"The quote is not on page {number}, so nothing is highlighted.")
    if others := sorted(parts.keys() - {number}):
        stands = "also stands" if is_here else "stands"
        yield Note("hint", f"It {stands} on page {write_ranges(others, 8)}.")


def _draw_printed_page(call: Call, source: Source, number: int, quotes: list[str]) -> Drawn:
    """The page as it is printed. On a scan, the quote is sought among the recognised words."""
    words = recognised_words(call, source) if quotes else None
    return _in_worker(call, source, _render, source.path, number, quotes, words)


def _draw_text_part(call: Call, quoted: QuotedDocument, number: int, quotes: list[str]) -> Drawn:
    """The text of one part of a file that has no pages."""
    pages = quoted.document.pages
    require_page(number, len(pages))
    text = pages[number - 1].text
    spans = [span for quote in quotes for span in locate(masked(text), quote)]
    return _in_worker(call, quoted.source, _typeset, text, spans, len(pages))


def _in_worker(call: Call, source: Source, draw: Callable[..., Drawn], *arguments: Any) -> Drawn:
    """What `draw` gives in a worker. An image is neither cached nor under a query's limits."""
    try:
        return Job(call.workspace.pool).run(draw, *arguments, stall=call.seconds_for_a_task())
    except ReaderError as error:
        raise error_about(source.name, error) from None


def _render(path: Path, number: int, quotes: list[str], words: Path | None) -> Drawn:
    from reader.formats.pdf.view.page_image import draw_page

    return draw_page(path, number, quotes, words)


def _typeset(text: str, spans: list[Span], pages: int) -> Drawn:
    from reader.documents.text_image import draw_text

    return draw_text(text, spans, pages)
