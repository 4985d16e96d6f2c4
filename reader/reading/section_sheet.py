"""The `sections` sheet: the outline with its costs, and page ranges that do not overlap."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from reader.call import Call
from reader.notes import Note
from reader.pages.document import Document, Section
from reader.pages.ranges import write_span
from reader.reading.costs import read_costs
from reader.workspace.source import Source

PART_TOKENS = 8_000  # pages under no heading come in rows of this size, to fit one reply each


class SectionRow(NamedTuple):
    section: str
    level: int
    first_page: int
    last_page: int
    tokens: int  # from heading to heading, subsections included
    pages: str | None  # this row's share of the pages: none if the next row starts on its page
    pages_tokens: int


def list_sections(
    call: Call, source: Source, document: Document
) -> tuple[list[SectionRow], list[Note]]:
    page_costs = _page_costs(call, source, document)
    section_costs = read_costs(call, source, document).sections
    # The page on which each section starts, and then the one after the last.
    first_pages = [*(section.start[0] for section in document.sections), len(page_costs) + 1]
    title = "(before the first heading)" if document.sections else "(no heading)"
    rows = list(_untitled_rows(title, page_costs[: first_pages[0] - 1]))
    for section, tokens, following in zip(
        document.sections, section_costs, first_pages[1:], strict=True
    ):
        first = section.start[0]
        rows.append(
            SectionRow(
                section=section.heading,
                level=section.level,
                first_page=first,
                last_page=section.end[0],
                tokens=tokens,
                pages=write_span(first, following - 1) if following > first else None,
                pages_tokens=sum(page_costs[first - 1 : following - 1]),
            )
        )
    return rows, _notes(document)


def _untitled_rows(title: str, page_costs: Sequence[int]) -> Iterator[SectionRow]:
    """The rows for a document's first pages, which stand under no heading."""
    for first, last in _ranges_within_budget(page_costs):
        tokens = sum(page_costs[first - 1 : last])
        yield SectionRow(title, 1, first, last, tokens, write_span(first, last), tokens)


def _notes(document: Document) -> list[Note]:
    notes = [
        Note("hint", "Over all rows, `pages` covers each page once, at a cost of `pages_tokens`.")
    ]
    if document.sections and document.inferred:
        notes.append(Note("guess", "The outline is inferred from the text."))
    return notes


def _page_costs(call: Call, source: Source, document: Document) -> list[int]:
    """The costs of an outline that has one section a page."""
    pages = [Section("", 1, (p.number, 0), (p.number, len(p.text))) for p in document.pages]
    by_page = replace(document, sections=pages, edition=f"{document.edition}-by-page")
    return read_costs(call, source, by_page).sections


def _ranges_within_budget(costs: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The first and last page of each run of pages that costs at most `PART_TOKENS`."""
    first, spent = 1, 0
    for page, cost in enumerate(costs, 1):
        if spent and spent + cost > PART_TOKENS:
            yield first, page - 1
            first, spent = page, 0
        spent += cost
    if costs:
        yield first, len(costs)
