"""What a document's passages depend on: its definitions, and the clauses that its links lead to."""

from reader.facts.anchors import Anchors
from reader.facts.extents import extent
from reader.facts.links import Links
from reader.facts.prose import Prose
from reader.facts.terms import find_definitions
from reader.facts.web import Clause, Defined, Web
from reader.pages.document import Document


def weave(document: Document) -> Web:
    prose = Prose(document)
    anchors = Anchors(prose)
    clauses = [
        Clause(str(anchor.division).strip(), *extent(prose, anchors, anchor))
        for anchor in anchors.in_order
        if anchor.division.family == "clause"
    ]
    definitions = [
        Defined(one.term, *one.span, one.refers, anchors.attachment_at(one.span[0]))
        for one in find_definitions(prose)
    ]
    return Web(clauses, list(Links(prose, anchors)), definitions, anchors.attachments)
