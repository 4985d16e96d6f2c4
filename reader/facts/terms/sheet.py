"""The `terms` sheet: every definition of a term, and how often the term is used."""

from typing import NamedTuple

from reader.facts.prose import Prose, one_line
from reader.facts.terms.definitions import Definition, find_definitions
from reader.facts.thresholds import LONGEST_DEFINITION_SHOWN
from reader.notes import Note


class TermRow(NamedTuple):
    term: str
    page: int
    section: str | None
    definition: str
    uses: int


def list_terms(prose: Prose) -> tuple[list[TermRow], list[Note]]:
    """The sheet's rows in reading order. It has no notes of its own."""
    return [_row(prose, definition) for definition in find_definitions(prose)], []


def _row(prose: Prose, definition: Definition) -> TermRow:
    return TermRow(
        term=definition.term,
        page=prose.page(definition.candidate.start),
        section=prose.section(definition.candidate.start),
        definition=_shown(prose, definition),
        uses=definition.uses,
    )


def _shown(prose: Prose, definition: Definition) -> str:
    """The definition's wording on one line. One that is too long is cut, with "…"."""
    candidate = definition.candidate
    if candidate.lead is None:
        return prose.sentence(candidate.start, candidate.end)
    text = one_line(prose.written[definition.start : definition.end])
    if len(text) <= LONGEST_DEFINITION_SHOWN:
        return text
    return text[:LONGEST_DEFINITION_SHOWN].rpartition(" ")[0] + " …"
