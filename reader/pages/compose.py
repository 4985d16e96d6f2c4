"""From a draft to a Document: headers out, words mended, sections placed."""

from collections.abc import Sequence

from reader.language.small_words import detect_language
from reader.pages.bookmarks import place_marks
from reader.pages.document import Document, Page, Section
from reader.pages.draft import Draft, DraftPage, Heading, Line
from reader.pages.hyphens import mend_hyphens
from reader.pages.markers import OURS
from reader.pages.running import strip_running

# A long file with one or two bookmarks ("Cover", or the names of merged files) has no outline.
FEW_MARKS, LONG_FILE = 3, 20


def compose(draft: Draft, edition: str) -> Document:
    if draft.paginated:
        drafts, running = strip_running(draft.pages)
        lines = mend_hyphens([page.lines for page in drafts])
    else:
        drafts, running = list(draft.pages), list(draft.running)
        lines = [list(page.lines) for page in drafts]
    pages = [_page(n, *both) for n, both in enumerate(zip(drafts, lines, strict=True), 1)]

    headings = place_marks(draft.marks, lines)
    inferred = False
    if not headings or (len(headings) < FEW_MARKS and len(pages) > LONG_FILE):
        from reader.pages.inference import infer_outline

        found = infer_outline(lines)
        if not headings or len(found) >= FEW_MARKS:
            headings, inferred = found, True
    return Document(
        pages=pages,
        sections=_sections(headings, lines, pages),
        inferred=inferred,
        language=detect_language([page.text for page in pages]),
        edition=edition,
        running=running,
        paginated=draft.paginated,
        wrapped=draft.wrapped,
    )


def _page(number: int, draft: DraftPage, lines: Sequence[Line]) -> Page:
    text = "\n".join([line.text for line in lines]).replace(OURS, "[")
    state = draft.state
    if state == "text" and not text.strip():
        state = "scan" if draft.pictured else "blank"
    return Page(number, text, state, None if draft.label == str(number) else draft.label)


def _sections(
    headings: Sequence[Heading], lines: Sequence[Sequence[Line]], pages: Sequence[Page]
) -> list[Section]:
    starts = [
        (page, sum([len(line.text) for line in lines[page - 1][:index]]) + index)
        for _, _, page, index, _ in headings
    ]
    ends = [(len(pages), len(pages[-1].text))] * len(headings)
    levels = []
    unclosed: list[int] = []
    for index, heading in enumerate(headings):
        page, offset = starts[index]
        # What ends at the very top of a page has nothing on that page.
        end = (page, offset) if offset or page == 1 else (page - 1, len(pages[page - 2].text))
        while unclosed and headings[unclosed[-1]].level >= heading.level:
            closed = unclosed.pop()
            ends[closed] = max(end, starts[closed])
        unclosed.append(index)
        levels.append(len(unclosed))
    return [
        Section(heading.title, level, start, end, heading.number)
        for heading, level, start, end in zip(headings, levels, starts, ends, strict=True)
    ]
