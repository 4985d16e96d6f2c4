"""A document's clauses, links and definitions, by their offsets in its `Prose`.

These are apart from the patterns that find them, which only a worker compiles.
"""

from typing import NamedTuple

from reader.language.quotes import Span

ITEM = 10  # the depth of a clause's outermost items


class Clause(NamedTuple):
    name: str  # "2.4" or "Article 2"
    start: int
    end: int


class Link(NamedTuple):
    start: int
    end: int
    target: str
    item: str  # "(b)(ii)", as far as the clause has such items
    leads_to: Span | None  # None where it dangles

    @property
    def name(self) -> str:
        return self.target + self.item


class Mark(NamedTuple):
    start: int
    end: int
    depth: int  # 0 for "Article 2", 2 for "2.4", from ITEM on for items
    sure: bool  # it is in sequence with others; if not, it only looks the part


class Defined(NamedTuple):
    term: str
    start: int
    end: int
    refers: bool  # it only says where the meaning is given
    attachment: str  # empty in the body


class Web(NamedTuple):
    clauses: list[Clause]
    links: list[Link]
    definitions: list[Defined]
    attachments: list[tuple[int, str]]  # where each starts, and its key; first the body
