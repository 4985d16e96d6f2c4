"""read_outline: the tree of sections, with the pages and the tokens that each takes."""

from collections.abc import Sequence

from reader.call import Call
from reader.documents.sections import find_section
from reader.errors import ReaderError
from reader.language.small_words import LANGUAGE_NAMES
from reader.notes import Note
from reader.pages.document import Document, Section
from reader.pages.ranges import write_ranges, write_span
from reader.paging.results import Entry, Listing
from reader.phrases import counted
from reader.reading.costs import read_costs
from reader.reading.documents import read_document
from reader.reading.unread import unread_notes
from reader.workspace.source import Source


def read_outline(
    call: Call, *, file: str, section: str | None = None, depth: int | None = None
) -> Listing:
    """The headings of a document, or of one `section`, down to `depth` levels."""
    if depth == 0:
        raise ReaderError("depth counts from 1, the top headings. Raise it or leave it out.")
    if call.recall(file) is not None:
        raise ReaderError("A result has no outline. Give read_outline the document's path.")
    source = call.open(file)
    document = read_document(call, source)
    costs = read_costs(call, source, document)
    sections, count = document.sections, len(document.pages)
    chosen = range(len(sections))
    notes: list[Note] = []
    top = 0  # the level of the section asked for; 0 for the whole document
    if section and section.strip():
        chosen, notes, _ = find_section(document, section, [source.place.page or 0])
        top = sections[chosen[0]].level
    shown = _down_to(depth, sections, chosen, top)
    entries = [_entry(sections[index], costs.sections[index], top) for index in shown]
    attached = [] if top else [_attachment(source, name) for name in document.attachments]
    summary = _size_and_language(document, costs.whole)
    if shown:
        share = f"depth {depth} has {len(shown):,} of " if len(shown) < len(chosen) else ""
        summary += f"; {share}{counted(len(chosen), 'section')} (pages, tokens)"
    if attached:
        summary += f"; {counted(len(attached), 'attachment')}"
    return Listing(
        ref=source.ref(),
        summary=summary,
        total=count,
        notes=notes + _notes(document, whole=not top),
        facts={
            "pages": count,
            "inferred": document.inferred,
            "language": document.language,
            "running": list(document.running),
        },
        entries=attached + entries,
        keys=["attachments", "sections"] if attached else ["sections"],
        advice="Give section to see inside one.",
    )


def _down_to(depth: int | None, sections: Sequence[Section], chosen: range, top: int) -> list[int]:
    """The chosen sections that lie at most `depth` levels below the level `top`."""
    if depth is None:
        return list(chosen)
    # A title that holds all the rest is no level to choose from.
    if not top and [section.level for section in sections].count(1) == 1:
        top = 1
    return [index for index in chosen if sections[index].level <= top + depth]


def _size_and_language(document: Document, tokens: int) -> str:
    size = f"{counted(len(document.pages), 'page')}, {tokens:,} tokens"
    has_text = any(page.text for page in document.pages)
    return f"{size}, in {LANGUAGE_NAMES[document.language]}" if has_text else size


def _attachment(source: Source, name: str) -> Entry:
    file = source.ref_of_member(name)
    return Entry("attachments", f"attached: {file}", {"name": name, "file": file})


def _entry(section: Section, tokens: int, top: int) -> Entry:
    first, last = section.start[0], section.end[0]
    indent = " " * (section.level - max(top, 1))
    return Entry(
        "sections",
        f"{indent}{section.heading} ({write_span(first, last)}, {tokens})",
        {
            "title": section.title,
            "level": section.level,
            "first_page": first,
            "last_page": last,
            "tokens": tokens,
        },
        max(section.level - top, 1),
    )


def _notes(document: Document, *, whole: bool) -> list[Note]:
    notes = []
    if not document.sections:
        notes.append(Note("hint", "No bookmarks or headings were found: use search or read_pages."))
    elif document.inferred:
        notes.append(Note("guess", "The outline is inferred from the text, and may miss headings."))
    notes += unread_notes(document, "read")
    if not whole:
        return notes
    if recognised := [page.number for page in document.pages if page.state == "ocr"]:
        notes.append(Note("caution", f"Scans read by OCR: pages {write_ranges(recognised, 12)}."))
    if not document.paginated:
        notes.append(Note("hint", "This format has no pages: each is a numbered part of the text."))
    return [
        *notes,
        Note("hint", "filter_rows queries its sheets: figures, links, sections, tables, terms."),
    ]
