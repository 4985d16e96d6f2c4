"""The `links` sheet: every internal cross-reference, and the page that it leads to."""

from collections.abc import Iterable
from typing import NamedTuple

from reader.facts.clauses.anchors import Anchors
from reader.facts.links.targets import Links
from reader.facts.prose import Prose, one_line
from reader.facts.records import CrossReference
from reader.facts.thresholds import LONGEST_RANGE
from reader.notes import Note
from reader.pages.ranges import write_pages


class LinkRow(NamedTuple):
    page: int
    section: str | None
    text: str
    target: str
    target_page: int | None
    sentence: str


def list_links(prose: Prose) -> tuple[list[LinkRow], list[Note]]:
    """The sheet's rows in reading order, and notes on what is left out."""
    links = Links(prose, Anchors(prose))
    rows = [_row(prose, link) for link in _one_a_page(prose, links)]
    notes = []
    if pages := [prose.page(mention.start) for mention in links.long_ranges]:
        says = f"A range of over {LONGEST_RANGE} clauses has rows only for its ends: see "
        notes.append(Note("doubt", f"{says}{write_pages(pages)}."))
    if links.cited_outside:
        notes.append(Note("omission", "Citations of laws and other documents are left out."))
    return rows, notes


def _row(prose: Prose, link: CrossReference) -> LinkRow:
    return LinkRow(
        page=prose.page(link.start),
        section=prose.section(link.start),
        text=one_line(prose.written[link.start : link.end]),
        target=link.target if link.leads_to else link.name,
        target_page=_target_page(prose, link),
        sentence=prose.sentence(link.start, link.end),
    )


def _target_page(prose: Prose, link: CrossReference) -> int | None:
    return prose.page(link.leads_to[0]) if link.leads_to else None


def _one_a_page(prose: Prose, links: Iterable[CrossReference]) -> list[CrossReference]:
    """The links, with one for all the items of a clause that a mention names on the same page."""
    by_destination = {
        (link.start, link.target, _target_page(prose, link) or link.item): link for link in links
    }
    return list(by_destination.values())
