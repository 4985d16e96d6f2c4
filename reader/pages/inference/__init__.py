"""An outline for a document that declares none: find headings, drop the false ones, nest.

`setting` measures a page's lines, `headings` picks candidates with the titles that `titles` reads,
`false_headings` and `sequence` drop what only looks like one, `misread` fills the gaps that OCR
left, and `nesting` gives the levels.
"""

from collections.abc import Collection, Sequence

from reader.pages import thresholds
from reader.pages.draft import Heading, Line
from reader.pages.inference.false_headings import drop_false_headings
from reader.pages.inference.headings import HeadingCandidate, find_headings
from reader.pages.inference.misread import with_misread_headings
from reader.pages.inference.nesting import nest
from reader.pages.numbering import BARE


def complete_outline(
    declared: list[Heading], pages: Sequence[Sequence[Line]], recognised: Collection[int]
) -> tuple[list[Heading], bool]:
    """The outline of a file that declares one or two headings or none, and if it is inferred."""
    candidates = drop_false_headings(find_headings(pages))
    candidates = with_misread_headings(candidates, pages, recognised)
    if declared and not _has_undeclared_outline(declared, candidates, len(pages)):
        return declared, False
    headings = nest(candidates)
    for heading in declared:
        _insert(heading, headings)
    return headings, True


def _has_undeclared_outline(
    declared: Sequence[Heading], candidates: Sequence[HeadingCandidate], page_count: int
) -> bool:
    """Whether enough other headings overrule the declared. In a short file only clear ones do."""
    places = {(heading.page, heading.line) for heading in declared}
    others = [each for each in candidates if (each.page, each.line) not in places]
    if page_count <= thresholds.LONG_FILE:
        others = list(filter(_is_clear, others))
    return len(others) >= thresholds.OUTLINE_HEADINGS


def _is_clear(candidate: HeadingCandidate) -> bool:
    """Whether the type, or a word such as "Article", leaves no doubt that it is a heading."""
    label = candidate.label
    return candidate.stands_out or (label is not None and label.kind not in BARE)


def _insert(declared: Heading, headings: list[Heading]) -> None:
    """Adds a declared heading to the inferred ones, at a level that cuts no section short."""
    place, title = (declared.page, declared.line), declared.title.lower()
    if any((each.page, each.line) == place and title in each.title.lower() for each in headings):
        return
    before = [each for each in headings if (each.page, each.line) < place]
    level = before[-1].level + 1 if before else 1
    headings.insert(len(before), declared._replace(level=level))
