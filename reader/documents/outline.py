"""read_outline: the tree of sections, with the pages and the tokens that each takes."""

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
from reader.workspace.references import Place
from reader.workspace.source import Source


def read_outline(
    call: Call, *, file: str, section: str | None = None, depth: int | None = None
) -> Listing:
    if depth == 0:
        raise ReaderError("depth counts from 1, the top headings. Raise it or leave it out.")
    if call.recall(file) is not None:
        raise ReaderError("A result has no outline. Give read_outline the document's path.")
    source = call.open(file)
    document = read_document(call, source)
    costs = read_costs(call, source, document)
    sections, count = document.sections, len(document.pages)
    chosen, top = range(len(sections)), 0
    notes: list[Note] = []
    summary = f"{counted(count, 'page')}, {costs.whole:,} tokens"
    if any(page.text for page in document.pages):
        summary += f", in {LANGUAGE_NAMES[document.language]}"
    if section and section.strip():
        chosen, notes, _ = find_section(document, section, [source.place.page or 0])
        top = sections[chosen[0]].level
    # A title that holds all the rest is no level to choose from.
    above = top or int(sum(one.level == 1 for one in sections) == 1)
    shown = [index for index in chosen if not depth or sections[index].level <= above + depth]
    if shown:
        of = f"depth {depth} has {len(shown):,} of " if len(shown) < len(chosen) else ""
        summary += f"; {of}{counted(len(chosen), 'section')} (pages, tokens)"
    entries = [_entry(sections[index], costs.sections[index], top) for index in shown]
    attached = [] if top else [_attachment(source, name) for name in document.attachments]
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
        keys=["attachments"] * bool(attached) + ["sections"],
        advice="Give section to see inside one.",
    )


def _attachment(source: Source, name: str) -> Entry:
    if source.holder:
        return Entry("attachments", f"attached, cannot be opened: {name}", {"name": name})
    file = source.ref_to(Place(attachment=name))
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
        notes.append(Note("doubt", f"Scans read by OCR: pages {write_ranges(recognised, 12)}."))
    if not document.paginated:
        notes.append(Note("hint", "This format has no pages: each is a numbered part of the text."))
    return [
        *notes,
        Note("hint", "filter_rows queries its sheets: figures, links, sections, tables, terms."),
    ]
