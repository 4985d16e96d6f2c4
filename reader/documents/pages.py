"""read_pages: the text of some pages, or of one section from its heading to the next."""

from collections.abc import Sequence
from dataclasses import replace

from reader.call import Call
from reader.documents.sections import find_section
from reader.errors import ReaderError
from reader.notes import Note
from reader.pages.document import UNREAD, Document, Page, PageState
from reader.pages.ranges import read_ranges, write_ranges
from reader.paging.results import Pages, PageText, Result
from reader.phrases import clip
from reader.reading.documents import read_document
from reader.reading.unread import unread_notes

_REMARKS: dict[PageState, str] = {
    "ocr": "OCR",
    "blank": "blank",
    "picture": "only a picture, see view_page",
    "scan": "scan, not read",
    "garbled": "garbled text layer, not read",
    "failed": "damaged, not read",
}


def read_pages(
    call: Call, *, file: str, pages: str | None = None, section: str | None = None
) -> Result:
    pages, section = (pages or "").strip(), (section or "").strip()
    if (earlier := call.recall(file)) is not None:
        return _reopen(earlier, pages, section)
    source = call.open(file)
    document = read_document(call, source)
    count = len(document.pages)
    notes = []
    numbers: Sequence[int] = range(1, count + 1)
    if asked := pages or str(source.place.page or ""):
        numbers, overran = read_ranges(asked, count)
        notes += [Note("hint", f"The document ends at page {count}.")] if overran else []
    if section:
        chosen = document.sections[find_section(document, section, numbers if asked else ())]
        texts = [
            both for both in document.texts_of(chosen) if not pages or both[0].number in numbers
        ]
        title = f'"{clip(chosen.heading)}"'
        if not texts:
            raise ReaderError(
                f"Section {title} is on pages {chosen.start[0]}-{chosen.end[0]}, outside "
                f'pages="{clip(pages)}". Give either pages or section.'
            )
        numbers = [page.number for page, _ in texts]
    else:
        texts = [(page, page.text) for page in (document.pages[n - 1] for n in numbers)]
    if document.ocr == "running" and all(page.state in UNREAD for page, _ in texts):
        # Nothing else was asked for, so this is worth the wait.
        read_document(call, source, with_scans=True)
        return read_pages(call, file=file, pages=pages, section=section)
    summary = f"page{'s' * (len(numbers) > 1)} {write_ranges(numbers, 8)} of {count}"
    return Pages(
        ref=source.ref(page=numbers[0] if asked or section else None),
        summary=f"section {title}, {summary}" if section else summary,
        total=len(texts),
        notes=notes + _notes(document, [page for page, _ in texts]),
        pages=[_page_text(page, text) for page, text in texts],
    )


def _reopen(earlier: Result, pages: str, section: str) -> Result:
    if not isinstance(earlier, Pages):
        raise ReaderError(
            "That result holds no pages. Give rows to filter_rows, or give read_pages a document."
        )
    if section:
        raise ReaderError(f'A result has no sections. Use file="{earlier.ref}" with section.')
    if not pages:
        return earlier
    held = [page.page for page in earlier.pages]
    wanted = set(read_ranges(pages, held[-1])[0])
    kept = [page for page in earlier.pages if page.page in wanted]
    if not kept:
        raise ReaderError(f"That result holds only pages {write_ranges(held, 8)}.")
    summary = f"pages {write_ranges([page.page for page in kept], 8)}, from {earlier.summary}"
    return replace(earlier, summary=summary, total=len(kept), pages=kept)


def _page_text(page: Page, text: str) -> PageText:
    remarks, facts = [], {}
    if page.label:
        remarks.append(f"printed {page.label}")
        facts["label"] = page.label
    if page.state != "text":
        remarks.append(_REMARKS[page.state])
        facts["state"] = page.state
    if page.state == "ocr" and not page.text:
        remarks.append("no text found, see view_page")
    return PageText(page.number, text, remarks, facts)


def _notes(document: Document, pages: Sequence[Page]) -> list[Note]:
    notes = unread_notes(document, "read", {p.number for p in pages if p.state in UNREAD})
    if any(page.state == "ocr" for page in pages):
        notes.append(Note("doubt", "OCR can misread: check figures with view_page."))
    if document.running:
        notes.append(Note("omission", "Running headers and footers are left out."))
    return notes
