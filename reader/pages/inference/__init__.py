"""An outline for a document that declares none: find headings, drop the false ones, nest."""

from collections.abc import Sequence

from reader.pages.draft import Heading, Line
from reader.pages.inference.false_headings import drop_false_headings
from reader.pages.inference.headings import Candidate, find_headings
from reader.pages.inference.nesting import nest
from reader.pages.inference.setting import LARGER
from reader.pages.numbering import BARE

ENOUGH = 3  # headings
LONG_FILE = 20  # pages


def complete_outline(
    declared: list[Heading], pages: Sequence[Sequence[Line]]
) -> tuple[list[Heading], bool]:
    """The outline of a file that declares one or two headings or none, and if it is inferred."""
    candidates = drop_false_headings(find_headings(pages))
    if not declared:
        return nest(candidates), True
    places = {(heading.page, heading.line) for heading in declared}
    others = [c for c in candidates if (c.page, c.line) not in places]
    if sum(len(pages) > LONG_FILE or _is_clear(c) for c in others) < ENOUGH:
        return declared, False
    headings = nest(candidates)
    for heading in declared:
        # It keeps its name, and cuts no section short.
        place = heading.page, heading.line
        before = [h for h in headings if (h.page, h.line) < place]
        same = [h.title.lower() for h in headings if (h.page, h.line) == place]
        if not any(heading.title.lower() in title for title in same):
            headings.insert(
                len(before), heading._replace(level=before[-1].level + 1 if before else 1)
            )
    return headings, True


def _is_clear(candidate: Candidate) -> bool:
    if candidate.label:
        return candidate.label.kind not in BARE or candidate.bold or candidate.scale >= LARGER
    return candidate.scale >= LARGER or candidate.bold
