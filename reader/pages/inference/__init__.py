"""An outline for a document that declares none: find headings, drop the false ones, nest."""

from collections.abc import Sequence

from reader.pages.draft import Heading, Line
from reader.pages.inference.false_headings import drop_false_headings
from reader.pages.inference.headings import find_headings
from reader.pages.inference.nesting import nest


def infer_outline(pages: Sequence[Sequence[Line]]) -> list[Heading]:
    return nest(drop_false_headings(find_headings(pages)))
