"""The pieces of a document that a request to read names."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from reader.documents.passages import Passages
from reader.errors import Disturbed, Pending, ReaderError
from reader.notes import Note
from reader.pages.document import Document, Page, Section
from reader.phrases import clip


class Request(NamedTuple):
    pages: str
    sections: Sequence[str]
    expand: bool
    paragraphs: bool  # `section` alone keeps to the outline, and names the article around one


def choose(
    passages: Passages, request: Request, pages: Sequence[int]
) -> tuple[list[Section], list[Note]]:
    """In the order asked for. One that is not found costs no other, and none comes twice."""
    found, notes, errors = [], [], []
    for wanted in request.sections:
        try:
            section, remarks = passages.find(wanted, pages, paragraphs=request.paragraphs)
            found.append(_on_pages(passages.document, section, pages, request.pages))
            notes += remarks
        except (Pending, Disturbed):
            raise
        except ReaderError as error:
            errors.append(error)
    if not found:
        raise ReaderError(" ".join(map(str, errors)))
    notes += [Note("omission", str(error)) for error in errors]
    pieces = list(dict.fromkeys(piece for own in found for piece in own))
    return [one for one in pieces if not any(_holds(other, one) for other in pieces)], notes


def _on_pages(
    document: Document, section: Section, pages: Sequence[int], asked: str
) -> list[Section]:
    if not asked:
        return [section]
    pieces = [
        within(section, page) for page, _ in document.texts_of(section) if page.number in pages
    ]
    if not pieces:
        raise ReaderError(
            f'Section "{clip(section.heading)}" is on pages {section.start[0]}-{section.end[0]}, '
            f'outside pages="{clip(asked)}". Give either pages or section.'
        )
    return pieces


def within(section: Section | None, page: Page) -> Section:
    """The part of a section that lies on a page; with no section, all of the page."""
    start, end = (page.number, 0), (page.number, len(page.text))
    if section is None:
        return Section("", 1, start, end)
    return replace(section, start=max(start, section.start), end=min(end, section.end))


def _holds(outer: Section, inner: Section) -> bool:
    same = (outer.start, outer.end) == (inner.start, inner.end)
    inside = outer.start <= inner.start and inner.end <= outer.end
    return outer.heading < inner.heading if same else inside
