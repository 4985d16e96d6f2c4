"""What a reply says of pages that have no usable text."""

from collections.abc import Collection

from reader.notes import Note
from reader.pages.document import Document, PageState
from reader.pages.ranges import write_ranges

MAX_RANGES = 12

_CAUSES: dict[PageState, tuple[str, str]] = {
    "scan": ("is a scan", "are scans"),
    "garbled": ("has a garbled text layer", "have a garbled text layer"),
    "failed": ("is damaged or too complex", "are damaged or too complex"),
}
_NEXT_STEP = {
    "absent": "view_page shows a page; OCR needs the extra paged-reader[ocr], or Tesseract.",
    "running": "OCR is still recognising {count}: call again later, or use view_page.",
    "postponed": "OCR ran out of time or memory there, and a later call tries again.",
    "done": "OCR failed there; view_page shows a page.",
}


def unread_notes(document: Document, verb: str, among: Collection[int] | None = None) -> list[Note]:
    """One note for each cause, on all the pages or on those `among`."""
    notes = []
    for state, (one, several) in _CAUSES.items():
        numbers = [
            page.number
            for page in document.unread
            if page.state == state and (among is None or page.number in among)
        ]
        if not numbers:
            continue
        count = len(numbers)
        subject = f"1 page {one} and was" if count == 1 else f"{count:,} pages {several} and were"
        note = f"{subject} not {verb}: {write_ranges(numbers, MAX_RANGES)}."
        if state != "failed":
            note += " " + _NEXT_STEP[document.ocr].format(count=count)
        notes.append(Note("omission", note))
    return notes
