"""A document's clauses, links and definitions, by their offsets in its `Prose`.

These are apart from the patterns that find them, which only a worker compiles.
"""

from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from reader.language.quotes import Span

ITEM_DEPTH = 10  # that of a clause's outermost items; all clauses are less deep
BODY = ""  # in place of an attachment's key: the text before the first attachment


class Clause(NamedTuple):
    name: str  # "2.4" or "Article 2"
    start: int
    end: int


class ClauseMark(NamedTuple):
    """The number or letter that heads a clause or an item."""

    start: int
    end: int
    depth: int  # 0 for "Article 2", 2 for "2.4", from ITEM_DEPTH on for items
    sure: bool  # it is in sequence with others; if not, it only looks the part


class CrossReference(NamedTuple):
    """A mention of one of the document's own clauses or attachments."""

    start: int
    end: int
    target: str
    item: str  # "(b)(ii)", as far as the clause has such items
    leads_to: Span | None  # None where it dangles

    @property
    def name(self) -> str:
        return self.target + self.item


class DefinedTerm(NamedTuple):
    term: str
    start: int  # of its definition
    end: int
    refers: bool  # the definition only says where the meaning is given
    attachment: str  # the key of the one that holds it, or BODY


class AttachmentStart(NamedTuple):
    offset: int
    key: str  # "b" for Exhibit B, or BODY


class CrossReferences(NamedTuple):
    """All that a passage may depend on."""

    clauses: list[Clause]
    links: list[CrossReference]
    definitions: list[DefinedTerm]
    attachments: list[AttachmentStart]  # first the body


def attachment_at(attachments: Sequence[AttachmentStart], offset: int) -> str:
    """The key of the attachment that holds this offset, or BODY."""
    return attachments[bisect_right(attachments, offset, key=attrgetter("offset")) - 1].key
