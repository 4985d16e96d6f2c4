"""What a document's passages depend on: its definitions, and the clauses that its links lead to."""

from reader.facts.clauses.anchors import Anchors
from reader.facts.links.targets import Links
from reader.facts.prose import Prose
from reader.facts.records import Clause, CrossReferences, DefinedTerm
from reader.facts.terms.definitions import find_definitions
from reader.pages.document import Document


def find_cross_references(document: Document) -> CrossReferences:
    """The document's clauses, the links between them and its defined terms, in one pass."""
    prose = Prose(document)
    anchors = Anchors(prose)
    clauses = [
        Clause(str(anchor.division), *anchors.extent(anchor))
        for anchor in anchors.in_order
        if anchor.division.family == "clause"
    ]
    definitions = [
        DefinedTerm(one.term, one.start, one.end, one.refers, anchors.attachment_at(one.start))
        for one in find_definitions(prose)
    ]
    return CrossReferences(clauses, list(Links(prose, anchors)), definitions, anchors.attachments)
