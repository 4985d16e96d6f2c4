"""The `links` sheet: every internal cross-reference, and the page that it leads to."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from reader.facts.anchors import Anchor, Anchors
from reader.facts.citations import Owner
from reader.facts.divisions import RELATIVE, Division
from reader.facts.extents import extent
from reader.facts.items import find_item, list_items
from reader.facts.mentions import Mention, Steps, find_mentions
from reader.facts.prose import Prose, one_line
from reader.facts.web import Link
from reader.language.quotes import Span
from reader.notes import Note

_LETTERS = set("abcdefghjklmnopqrstu")  # the others also count a sentence's own limbs


class Row(NamedTuple):
    page: int
    section: str | None
    text: str
    target: str
    target_page: int | None
    sentence: str


def list_rows(prose: Prose) -> tuple[list[Row], list[Note]]:
    links = Links(prose, Anchors(prose))
    rows = (
        Row(
            page=prose.page(link.start),
            section=prose.section(link.start),
            text=one_line(prose.written[link.start : link.end]),
            target=link.target if link.leads_to else link.name,
            target_page=prose.page(link.leads_to[0]) if link.leads_to else None,
            sentence=prose.sentence(link.start, link.end),
        )
        for link in _one_a_page(prose, links)
    )
    left_out = Note("omission", "Citations of laws and other documents are left out.")
    return list(rows), [left_out] if links.cited else []


class Links:
    def __init__(self, prose: Prose, anchors: Anchors) -> None:
        self._anchors = anchors
        self._extent = cache(partial(extent, prose, anchors))
        self._items = cache(lambda clause: list_items(prose.text, clause))
        self._text = prose.text
        self._mentions = find_mentions(prose, anchors)
        outside = (mention for mention in self._mentions if mention.owner is Owner.OUTSIDE)
        self.cited = {str(one) for mention in outside for one in mention.named}

    def __iter__(self) -> Iterator[Link]:
        for mention in self._mentions:
            if mention.owner is Owner.OUTSIDE:
                continue
            items = [*mention.items, *[()] * len(mention.implied)]
            for division, named in zip((*mention.named, *mention.implied), items, strict=True):
                if not (found := self._target(mention, division)):
                    continue
                target, anchor = found
                clause = self._extent(anchor) if anchor else None
                for steps in named or [()]:
                    item, span = self._narrowed(clause, steps) if clause and steps else ("", clause)
                    sure = mention.owner is not Owner.UNSURE
                    yield Link(
                        mention.start, mention.end, target, item, span if sure else span or clause
                    )

    def _target(self, mention: Mention, division: Division) -> tuple[str, Anchor | None] | None:
        anchors = self._anchors
        within = "" if mention.owner is Owner.BODY else anchors.attachment_at(mention.start)
        prefix, sure = "", mention.owner is not Owner.UNSURE
        if mention.attachment:
            within, prefix, sure = mention.attachment.key, f"{mention.attachment}, ", False
        if division.word in RELATIVE and "." not in division.key:
            return None
        anchor = anchors.find(division, within)
        if anchor and not (mention.attachment and anchors.attachment_at(anchor.offset) != within):
            same = anchor.division.word == division.word and anchor.division.key == division.key
            return prefix + str(anchor.division if same else division), anchor
        # A number once cited as a law's ("Section 365(n) of the Code") is then cited bare.
        own = sure and str(division) not in self.cited and division in mention.named
        return (str(division), None) if own and anchors.knows(division) else None

    def _narrowed(self, clause: Span, steps: Steps) -> tuple[str, Span | None]:
        """An item dangles only where the clause letters its items and nowhere shows that letter."""
        items = self._items(clause)
        if path := find_item(items, steps):
            return _written([item.name for item in path]), (path[-1].start, path[-1].end)
        lettered = any(item.style == "round lower letter" and item.apart for item in items)
        missing = steps[0] in _LETTERS and f"{steps[0]})" not in self._text[slice(*clause)]
        return (_written(steps[:1]), None) if lettered and missing else ("", clause)


def _written(steps: Sequence[str]) -> str:
    return "".join(f"({step})" for step in steps)


def _one_a_page(prose: Prose, links: Links) -> list[Link]:
    """Items of one clause that one mention names share a row, if they start on the same page."""
    kept = {
        (
            link.start,
            link.target,
            prose.page(link.leads_to[0]) if link.leads_to else link.item,
        ): link
        for link in links
    }
    return list(kept.values())
