"""The clause, attachment or item that each mention leads to."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from reader.facts.clauses.anchors import Anchors
from reader.facts.clauses.divisions import RELATIVE, Division
from reader.facts.clauses.items import ClauseItem, ItemPath, find_item, list_items, write_path
from reader.facts.clauses.openings import Anchor
from reader.facts.links.citations import Owner
from reader.facts.links.mentions import Mention, find_mentions
from reader.facts.prose import Prose
from reader.facts.records import BODY, CrossReference
from reader.language.quotes import Span

# Drafters count the limbs of a sentence with the others too: (i), (v), and (x), (y), (z).
_ITEM_LETTERS = set("abcdefghjklmnopqrstu")


class Links:
    """A document's cross-references, in order."""

    def __init__(self, prose: Prose, anchors: Anchors) -> None:
        self._text, self._anchors = prose.text, anchors
        self._extent = cache(anchors.extent)
        self._items = cache(partial(list_items, prose.text))
        mentions = find_mentions(prose, anchors)
        self._mentions = [one for one in mentions if one.owner is not Owner.OUTSIDE]
        self.long_ranges = [one for one in self._mentions if one.has_long_range]
        outside = (one for one in mentions if one.owner is Owner.OUTSIDE)
        # The names under which parts of laws and of other documents are cited.
        self.cited_outside = {str(division) for one in outside for division in one.named}

    def __iter__(self) -> Iterator[CrossReference]:
        for mention in self._mentions:
            for division, paths in zip(mention.named, mention.items, strict=True):
                yield from self._links(mention, division, paths)
            for division in mention.implied:
                yield from self._links(mention, division, ())

    def _links(
        self, mention: Mention, division: Division, paths: Sequence[ItemPath]
    ) -> Iterator[CrossReference]:
        """The link to one division of a mention, or a link to each of its items that is named."""
        if division.word in RELATIVE and not (division.is_dotted or division.is_lettered):
            return
        link = partial(CrossReference, mention.start, mention.end)
        anchor = self._anchor(mention, division)
        if anchor is None:
            if self._dangles(mention, division):
                yield from (link(str(division), "", None) for _ in paths or [()])
            return
        target, clause = _target_name(mention, division, anchor), self._extent(anchor)
        if not paths:
            yield link(target, "", clause)
        for path in paths:
            item, span = self._item(clause, path)
            if span is None and mention.owner is Owner.UNSURE:
                span = clause
            yield link(target, item, span)

    def _anchor(self, mention: Mention, division: Division) -> Anchor | None:
        """Where the division starts. "Section 2 of Exhibit B" can be nowhere but in Exhibit B."""
        anchors = self._anchors
        if mention.attachment:
            anchor = anchors.find(division, mention.attachment.key)
            is_inside = anchor and anchors.attachment_at(anchor.offset) == mention.attachment.key
            return anchor if is_inside else None
        within = BODY if mention.owner is Owner.BODY else anchors.attachment_at(mention.start)
        return anchors.find(division, within)

    def _dangles(self, mention: Mention, division: Division) -> bool:
        """Whether a division that was not found is one that the document surely should have."""
        if mention.owner is Owner.UNSURE or mention.attachment or division not in mention.named:
            return False
        # A number once cited as a law's ("Section 365(n) of the Code") is then cited bare.
        return str(division) not in self.cited_outside and self._anchors.knows(division)

    def _item(self, clause: Span, path: ItemPath) -> tuple[str, Span | None]:
        """The name and span of the item, as far as the clause has it. No span if it dangles."""
        items = self._items(clause)
        if found := find_item(items, path):
            return write_path(item.name for item in found), (found[-1].start, found[-1].end)
        if self._lacks_letter(clause, items, path[0]):
            return write_path(path[:1]), None
        return "", clause

    def _lacks_letter(self, clause: Span, items: Sequence[ClauseItem], letter: str) -> bool:
        """Whether the clause letters its paragraphs, and nowhere shows this letter."""
        start, end = clause
        is_lettered = any(item.is_lettered_paragraph for item in items)
        return is_lettered and letter in _ITEM_LETTERS and f"{letter})" not in self._text[start:end]


def _target_name(mention: Mention, division: Division, anchor: Anchor) -> str:
    """The division as its heading spells it, like "Article IV", after any attachment."""
    headed = anchor.division
    is_same = headed.word == division.word and headed.key == division.key
    name = str(headed if is_same else division)
    return f"{mention.attachment}, {name}" if mention.attachment else name
