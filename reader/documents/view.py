"""view_page: a page as an image, with a quote highlighted so that a person can check it."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from reader.call import Call
from reader.errors import ReaderError
from reader.formats.pdf.ocr.tesseract import Tesseract, find_tesseract
from reader.formats.pdf.view import Drawn
from reader.language.quotes import locate
from reader.notes import Note
from reader.pages.document import Page
from reader.pages.markers import masked
from reader.pages.ranges import require_page, write_ranges
from reader.paging.results import Picture
from reader.phrases import clip
from reader.reading.documents import read_document, require_document


def view_page(
    call: Call, *, file: str, page: int | None = None, quote: str | None = None
) -> Picture:
    if call.recall(file) is not None:
        raise ReaderError("A result cannot be shown. Give view_page the document's path.")
    source = call.open(file)
    require_document(source)
    number = source.place.page if page is None else page
    quote = (quote or "").strip()
    notes = []
    parts: dict[int, list[str]] = {}
    is_pdf = source.name.lower().endswith(".pdf")
    # A picture alone needs no reading, so it need not wait for a long file or for OCR.
    pages = read_document(call, source).pages if quote or not is_pdf else ()
    if quote:
        parts = _find(pages, quote)
        if number is None and not parts:
            raise ReaderError(
                f'"{clip(quote)}" was not found in {source.name}. verify_quote gives the nearest '
                "wording; or give page to see a page anyway."
            )
        number = min(parts) if number is None else number
    number = 1 if number is None else number
    here = parts.pop(number, [])

    if is_pdf:
        recognised = bool(here) and pages[number - 1].state == "ocr"
        tesseract = find_tesseract() if recognised else None
        drawn = call.run(_render, source.path, number, here, tesseract)
    else:
        require_page(number, len(pages))
        text = pages[number - 1].text
        spans = [span for part in here for span in locate(masked(text), part)]
        drawn = call.run(_typeset, text, spans, len(pages))
        notes.append(
            Note(
                "hint", "This format has no pages: the image shows the part's text, not its layout."
            )
        )
    if quote and not drawn.highlighted:
        notes.append(
            Note(
                "omission",
                "The quote is in this page's text, but could not be marked in the image.",
            )
            if here
            else Note("omission", f"The quote is not on page {number}, so nothing is highlighted.")
        )
    if parts:
        notes.append(
            Note(
                "hint", f"It {'also ' * bool(here)}stands on page {write_ranges(sorted(parts), 8)}."
            )
        )
    return Picture(
        ref=source.ref(page=number),
        summary=f"page {number} of {drawn.pages}{', quote highlighted' * drawn.highlighted}",
        total=1,
        notes=notes,
        image=drawn.image,
        mime_type=drawn.mime_type,
    )


def _find(pages: Sequence[Page], quote: str) -> dict[int, list[str]]:
    """For each page, the words of the quote that stand on it: it may run over a page break."""
    starts = list(accumulate((len(page.text) + 1 for page in pages), initial=0))
    parts: dict[int, list[str]] = {}
    text = masked("\n".join(page.text for page in pages))
    for start, end in locate(text, quote):
        for index in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1)):
            part = text[max(start, starts[index]) : min(end, starts[index + 1] - 1)]
            part = re.sub(" {9,}", "\n", part)  # what was masked may stand there in the file
            if part.strip() and part not in parts.setdefault(index + 1, []):
                parts[index + 1].append(part)
    return parts


def _render(path: Path, number: int, quotes: list[str], tesseract: Tesseract | None) -> Drawn:
    from reader.formats.pdf.view.page_image import draw_page

    return draw_page(path, number, quotes, tesseract)


def _typeset(text: str, spans: list[tuple[int, int]], pages: int) -> Drawn:
    from reader.formats.pdf.view.text_image import draw_text

    return draw_text(text, spans, pages)
