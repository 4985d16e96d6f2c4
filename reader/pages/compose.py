"""From a draft to a Document: headers out, words mended, sections placed."""

from collections.abc import Sequence

from reader.language.small_words import detect_language
from reader.pages.bookmarks import place_marks
from reader.pages.document import Document, Page, Section
from reader.pages.draft import Draft, DraftPage, Heading, Line
from reader.pages.hyphens import mend_hyphens
from reader.pages.markers import OURS, PICTURE, RAISED, as_seen, defuse, printed
from reader.pages.running import strip_running
from reader.pages.tables import declared_tables, join_tables, placed_tables

FEW_MARKS = 3  # fewer ("Cover", a stray heading style) make no outline


def compose(draft: Draft, edition: str) -> Document:
    if draft.paginated:
        drafts, running_lines, running = strip_running(draft.pages)
        lines, joined = join_tables(drafts)
        lines = mend_hyphens(lines)
        tables = placed_tables(joined, lines)
    else:
        drafts, running_lines, running = list(draft.pages), (), list(map(printed, draft.running))
        lines = [list(page.lines) for page in drafts]
        tables = declared_tables(draft.tables, lines)
    pages = [_page(n, *both) for n, both in enumerate(zip(drafts, lines, strict=True), 1)]
    seen = [_seen(own) for own in lines]
    headings, inferred = place_marks(draft.marks, seen), False
    if len(headings) < FEW_MARKS:
        from reader.pages.inference import complete_outline

        headings, inferred = complete_outline(headings, seen)
    return Document(
        pages=pages,
        sections=_sections(headings, lines, pages),
        inferred=inferred,
        language=detect_language([page.text for page in pages]),
        edition=edition,
        running=running,
        running_lines=running_lines,
        paginated=draft.paginated,
        wrapped=draft.wrapped,
        tables=tables,
        attachments=draft.attachments,
    )


def _page(number: int, draft: DraftPage, lines: Sequence[Line]) -> Page:
    text = printed("\n".join([line.text for line in lines]))
    state = draft.state
    if state == "text" and draft.pictured and all(line.text[1:8] == PICTURE for line in lines):
        text, state = "", "scan"
    elif state == "text" and not text.strip():
        state = "scan" if draft.pictured else "blank"
    label = draft.label and defuse(draft.label).replace("]", ")").replace("[", "(")
    return Page(number, text, state, None if label == str(number) else label)


def _seen(lines: list[Line]) -> list[Line]:
    """What is hidden or struck is no heading, and a note's mark is no part of one."""
    whole = "".join([line.text for line in lines])
    if OURS not in whole and RAISED not in whole:
        return lines
    return [
        line._replace(text=text, size=line.size if text else 0)
        if (OURS in line.text or RAISED in line.text) and [text := as_seen(line.text).strip()]
        else line
        for line in lines
    ]


def _sections(
    headings: Sequence[Heading], lines: Sequence[Sequence[Line]], pages: Sequence[Page]
) -> list[Section]:
    starts = [
        (
            page,
            min(
                sum([len(line.text) for line in lines[page - 1][:index]]) + index,
                len(pages[page - 1].text),
            ),
        )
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
        Section(printed(heading.title), level, start, end, printed(heading.number))
        for heading, level, start, end in zip(headings, levels, starts, ends, strict=True)
    ]
