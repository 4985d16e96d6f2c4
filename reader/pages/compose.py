"""From a draft to a Document: headers out, words mended, sections placed."""

from collections.abc import Sequence
from typing import NamedTuple

from reader.language.small_words import detect_language
from reader.pages import thresholds
from reader.pages.bookmarks import place_marks
from reader.pages.document import Document, DocumentTable, Page, Section
from reader.pages.draft import Draft, DraftPage, Heading, Line
from reader.pages.hyphens import mend_hyphens
from reader.pages.markers import OURS, PICTURE, RAISED, as_seen, defuse, printed
from reader.pages.running.stripping import Stripped, keep_declared, strip_running
from reader.pages.tables_across_pages import declared_tables, join_tables, placed_tables


class _Body(NamedTuple):
    """A draft's text once it is cleaned."""

    stripped: Stripped
    lines: list[list[Line]]  # of each page
    tables: Sequence[DocumentTable]


def compose(draft: Draft, edition: str) -> Document:
    """The document that a draft makes. `edition` names this reading of its file."""
    stripped, lines, tables = _printed_body(draft) if draft.paginated else _declared_body(draft)
    pages = [
        _page(number, page, page_lines)
        for number, (page, page_lines) in enumerate(zip(stripped.pages, lines, strict=True), 1)
    ]
    headings, inferred = _outline(draft, [_seen(page_lines) for page_lines in lines])
    return Document(
        pages=pages,
        sections=_sections(headings, lines, pages),
        inferred=inferred,
        language=detect_language([page.text for page in pages]),
        edition=edition,
        running=stripped.samples,
        running_lines=stripped.lines,
        paginated=draft.paginated,
        wrapped=draft.wrapped,
        tables=tables,
        attachments=draft.attachments,
    )


def _printed_body(draft: Draft) -> _Body:
    """The text of a PDF, in which only the layout shows headers, tables and broken words."""
    stripped = strip_running(draft.pages)
    lines, joined = join_tables(stripped.pages)
    lines = mend_hyphens(lines)
    return _Body(stripped, lines, placed_tables(joined, lines))


def _declared_body(draft: Draft) -> _Body:
    """The text of a format that declares its headers and tables, and breaks no word."""
    stripped = keep_declared(draft)
    lines = [list(page.lines) for page in draft.pages]
    return _Body(stripped, lines, declared_tables(draft.tables, lines))


def _page(number: int, draft: DraftPage, lines: Sequence[Line]) -> Page:
    """The page with its text as replies give it. One without text is a scan, or blank."""
    text = printed("\n".join([line.text for line in lines]))
    label = _label(number, draft.label)
    if draft.state != "text":
        return Page(number, text, draft.state, label, tuple(draft.unsure))
    if draft.pictured and all(line.text.startswith(PICTURE, len(OURS)) for line in lines):
        return Page(number, "", "scan", label)
    if not text.strip():
        return Page(number, text, "scan" if draft.pictured else "blank", label)
    return Page(number, text, "text", label)


def _label(number: int, label: str | None) -> str | None:
    """A page's printed number where it differs, made fit to stand inside a marker's brackets."""
    if label is None or label == str(number):
        return None
    return defuse(label).replace("]", ")").replace("[", "(")


def _outline(draft: Draft, pages: Sequence[Sequence[Line]]) -> tuple[list[Heading], bool]:
    """The headings, and whether they are inferred."""
    declared = place_marks(draft.marks, pages, exact=not draft.paginated)
    if len(declared) >= thresholds.OUTLINE_HEADINGS:
        return declared, False
    from reader.pages.inference import complete_outline

    recognised = {number for number, page in enumerate(draft.pages, 1) if page.state == "ocr"}
    return complete_outline(declared, pages, recognised)


def _seen(lines: list[Line]) -> list[Line]:
    """The lines less what is hidden or struck and the marks of notes, which make no heading."""
    if not _is_marked("".join([line.text for line in lines])):
        return lines
    return [_seen_line(line) if _is_marked(line.text) else line for line in lines]


def _is_marked(text: str) -> bool:
    return OURS in text or RAISED in text


def _seen_line(line: Line) -> Line:
    text = as_seen(line.text).strip()
    return line._replace(text=text, size=line.size if text else 0)


def _sections(
    headings: Sequence[Heading], lines: Sequence[Sequence[Line]], pages: Sequence[Page]
) -> list[Section]:
    """One section for each heading, up to the next of the same or a higher level."""
    starts = [_start(heading, lines, pages) for heading in headings]
    ends = [(len(pages), len(pages[-1].text))] * len(headings)
    levels = []  # with no gaps, whatever levels the headings declare
    unclosed: list[int] = []
    for index, heading in enumerate(headings):
        while unclosed and headings[unclosed[-1]].level >= heading.level:
            closed = unclosed.pop()
            ends[closed] = max(_end_before(starts[index], pages), starts[closed])
        unclosed.append(index)
        levels.append(len(unclosed))
    return [
        Section(printed(heading.title), level, start, end, printed(heading.number))
        for heading, level, start, end in zip(headings, levels, starts, ends, strict=True)
    ]


def _start(
    heading: Heading, lines: Sequence[Sequence[Line]], pages: Sequence[Page]
) -> tuple[int, int]:
    """The heading's page, and its offset in that page's text."""
    above = lines[heading.page - 1][: heading.line]
    offset = sum([len(line.text) for line in above]) + heading.line  # one break after each
    return heading.page, min(offset, len(pages[heading.page - 1].text))


def _end_before(start: tuple[int, int], pages: Sequence[Page]) -> tuple[int, int]:
    """The end of the section before `start`. At the top of a page, it is on the one before."""
    page, offset = start
    if offset or page == 1:
        return start
    previous = pages[page - 2]
    return previous.number, len(previous.text)
