"""An outline for a document that declares none: find headings, weed them, nest them."""

from collections.abc import Sequence

from reader.documents.reading.draft import Heading, Line
from reader.documents.reading.inference.headings import find_headings
from reader.documents.reading.inference.nesting import nest
from reader.documents.reading.inference.weeding import weed


def infer_outline(pages: Sequence[Sequence[Line]]) -> list[Heading]:
    return nest(weed(find_headings(pages)))
