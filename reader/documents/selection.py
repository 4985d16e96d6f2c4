"""The pieces of a document that a request to read names."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from reader.documents.passages import Passages
from reader.errors import Disturbed, Pending, ReaderError
from reader.notes import Note
from reader.pages.document import Document, Page, Section
from reader.phrases import clip


class ReadRequest(NamedTuple):
    """The arguments of read_pages, tidied."""

    pages: str
    sections: Sequence[str]
    expand: bool


def choose(
    passages: Passages, request: ReadRequest, pages: Sequence[int]
) -> tuple[list[Section], list[Note]]:
    """The sections in the order asked for, none twice. One that is not found costs no other."""
    pieces, notes, errors = [], [], []
    for wanted in request.sections:
        try:
            section, remarks = passages.find(wanted, pages)
            pieces += _on_pages(passages.document, section, pages, request.pages)
            notes += remarks
        except (Pending, Disturbed):
            raise
        except ReaderError as error:
            errors.append(error)
    if not pieces:
        raise ReaderError(" ".join(map(str, errors)))
    notes += [Note("omission", str(error)) for error in errors]
    pieces = list(dict.fromkeys(pieces))
    return [one for one in pieces if not any(_holds(other, one) for other in pieces)], notes


def _on_pages(
    document: Document, section: Section, pages: Sequence[int], asked: str
) -> list[Section]:
    """The parts of a section that lie on the pages `asked` for; all of it if none was."""
    if not asked:
        return [section]
    pieces = [
        _part_on(page, section) for page, _ in document.texts_of(section) if page.number in pages
    ]
    if not pieces:
        raise ReaderError(
            f'Section "{clip(section.heading)}" is on pages {section.start[0]}-{section.end[0]}, '
            f'outside pages="{clip(asked)}". Give either pages or section.'
        )
    return pieces


def whole_page(page: Page) -> Section:
    """A page as a section without a title."""
    return Section("", 1, (page.number, 0), (page.number, len(page.text)))


def _part_on(page: Page, section: Section) -> Section:
    whole = whole_page(page)
    return replace(section, start=max(whole.start, section.start), end=min(whole.end, section.end))


def _holds(outer: Section, inner: Section) -> bool:
    """Whether `outer` makes `inner` needless. Of two with the same text, only one does."""
    if (outer.start, outer.end) == (inner.start, inner.end):
        return outer.heading < inner.heading
    return outer.start <= inner.start and inner.end <= outer.end
