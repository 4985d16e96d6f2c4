"""A document's clauses, links and definitions, by their offsets in its `Prose`."""

from typing import NamedTuple


class Clause(NamedTuple):
    name: str  # "2.4" or "Article 2"
    start: int
    end: int


class Cited(NamedTuple):
    at: int  # where the link stands
    name: str
    start: int  # -1 where it leads nowhere
    end: int


class Defined(NamedTuple):
    term: str
    start: int
    end: int
    refers: bool  # it only says where the meaning is given
    attachment: str  # empty in the body


class Web(NamedTuple):
    clauses: list[Clause]
    links: list[Cited]
    definitions: list[Defined]
    attachments: list[tuple[int, str]]  # where each starts, and its key; first the body
