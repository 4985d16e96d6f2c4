"""The sheet `lines`: a document's text as rows, so that SQL can pick a figure out of many files."""

from collections.abc import Iterator
from dataclasses import replace

from reader.call import Call
from reader.notes import Note
from reader.pages.document import Document
from reader.pages.markers import masked
from reader.pages.ranges import write_ranges
from reader.reading.documents import read_document
from reader.reading.unread import MAX_RANGES, unread_notes
from reader.sheets.table import Column, Table
from reader.workspace.source import Source

SHEET = "lines"

_COLUMNS = (
    Column("page", "integer"),
    Column("line", "integer"),
    Column("section", "text"),
    Column("text", "text"),
)


def read_lines(call: Call, source: Source) -> Table:
    """Each line that a person sees. `line` counts within its page, as `read_pages` gives it."""
    from reader.sheets.dtypes import table_of

    document = read_document(call, source, with_scans=True)
    table = table_of(list(_rows(document)), _COLUMNS)
    return replace(table, sheet=SHEET, notes=list(_notes(document)))


def _rows(document: Document) -> Iterator[tuple[int, int, str | None, str]]:
    for page in document.pages:
        offset = 0
        for number, line in enumerate(page.text.split("\n"), 1):
            seen = masked(line)
            if text := seen.strip(" ") if seen == line else " ".join(filter(None, seen.split(" "))):
                section = document.section_at(page.number, offset)
                yield page.number, number, section.heading if section else None, text
            offset += len(line) + 1


def _notes(document: Document) -> Iterator[Note]:
    yield from (note._replace(kind="doubt") for note in unread_notes(document, "read"))
    if recognised := [page.number for page in document.pages if page.state == "ocr"]:
        yield Note("caution", f"OCR can misread: pages {write_ranges(recognised, MAX_RANGES)}.")
    unseen = [p.number for p in document.pages if "[Hidden: " in p.text or "[Struck: " in p.text]
    if unseen:
        says = f"Hidden or struck text is left out: pages {write_ranges(unseen, MAX_RANGES)}."
        yield Note("omission", says)
