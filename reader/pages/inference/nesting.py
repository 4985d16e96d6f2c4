"""Which heading lies inside which: by the custom of their words, else by their type."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from reader.pages.draft import Heading
from reader.pages.inference.false_headings import name_of
from reader.pages.inference.headings import MUCH_LARGER, Candidate
from reader.pages.inference.setting import LARGER

_ORDER = (
    *("annex", "part", "book", "title", "chapter", "item", "roman", "section", "subsection"),
    *("article", "statement", "note", "paragraph", "decimal", "bracket", "letter", "plain"),
)
# The frame of an annual report is often set smaller than the headings inside it.
_FRAME = ("annex", "part", "item", "note")


class _Style(NamedTuple):
    """Headings of one style are siblings."""

    rank: float  # lower holds higher
    scale: float = 0  # only for those without a number
    emphasis: int = 0


class _Styled(NamedTuple):
    candidate: Candidate
    style: _Style


def nest(candidates: Sequence[Candidate]) -> list[Heading]:
    styled = _styled(candidates)
    titles = _title_styles(styled)
    headings: list[Heading] = []
    path: list[_Styled] = []
    for inner in styled:
        candidate = inner.candidate
        if any(_repeats(candidate, outer.candidate) for outer in path):
            continue
        siblings = [depth for depth, outer in enumerate(path) if outer.style == inner.style]
        del path[min(siblings, default=len(path)) :]
        while path and (path[-1].style in titles or not _holds(path[-1], inner)):
            path.pop()
        path.append(inner)
        shares_page = bool(headings) and headings[-1].page == candidate.page
        line = 0 if candidate.letterhead and not shares_page else candidate.line
        headings.append(Heading(candidate.title, len(path), candidate.page, line))
    return headings


def _title_styles(styled: Sequence[_Styled]) -> set[_Style]:
    """Those that open the document and never come again: they hold nothing."""
    pages = defaultdict(list)
    for candidate, style in styled:
        pages[style].append(candidate.page)
    front = styled[0].candidate.page if styled else 0
    goes_on = bool(styled) and styled[-1].candidate.page > front + 1
    return {
        style
        for style, used in pages.items()
        if style.scale
        and used[-1] == front
        and (goes_on or (style == styled[0].style and len(used) == 1))
    }


def _repeats(candidate: Candidate, outer: Candidate) -> bool:
    """An open section's heading starts nothing when it comes again, as at the top of a page."""
    at_top = candidate.line < 4 and candidate.page > outer.page
    framing = _kind(candidate) in _FRAME
    if not (at_top or framing) or name_of(candidate) != name_of(outer):
        return False
    return (at_top and framing) or candidate.title.lower() in outer.title.lower()


def _kind(candidate: Candidate) -> str:
    if not (label := candidate.label):
        return "statement" if candidate.statement else "plain"
    # "Section 2.01" ranks with "2.1".
    return "decimal" if label.number[1:] and label.kind == "section" else label.kind


def _ranks(candidates: Sequence[Candidate]) -> dict[str, float]:
    ranks: dict[str, float] = {kind: rank for rank, kind in enumerate(_ORDER)}
    kinds = [_kind(candidate) for candidate in candidates if candidate.label]
    counts = Counter(kinds)
    # Sections hold articles in European law; in American contracts articles hold sections.
    if counts["section"] > counts["article"] > 0:
        ranks["section"] = ranks["article"] + 0.5
    # Roman numbers or letters are the main divisions only where the document starts with them.
    if "roman" not in kinds[:3]:
        ranks["roman"] = ranks["letter"] - 0.5
    if kinds[:1] == ["letter"] and kinds[1:2] != ["letter"] and counts["letter"] > 1:
        ranks["letter"] = ranks["item"] + 0.5
    return ranks


def _styled(candidates: Sequence[Candidate]) -> list[_Styled]:
    ranks = _ranks(candidates)

    def by_number(candidate: Candidate) -> _Style:
        kind, label = _kind(candidate), candidate.label
        dotted = label and "." in candidate.title[: label.end].split()[-1]
        deep = label and (kind == "decimal" or (dotted and kind in ("article", "chapter")))
        return _Style(ranks[kind] + (min(len(label.number) - 1, 9) / 10 if label and deep else 0))

    # A preface that is set like the chapters is their sibling.
    looks: dict[tuple[float, bool], Counter[_Style]] = defaultdict(Counter)
    for candidate in candidates:
        if candidate.label and candidate.scale >= LARGER and _kind(candidate) not in _FRAME:
            looks[candidate.scale, candidate.bold][by_number(candidate)] += 1

    def by_type(candidate: Candidate) -> _Style:
        if alike := looks.get((candidate.scale, candidate.bold)):
            return alike.most_common(1)[0][0]
        scale = round(candidate.scale, 1) if candidate.scale >= LARGER else 1
        return _Style(ranks["plain"], scale, 2 * candidate.title.isupper() + candidate.bold)

    return [_Styled(c, by_type(c) if _kind(c) == "plain" else by_number(c)) for c in candidates]


def _holds(outer: _Styled, inner: _Styled) -> bool:
    above, below = outer.candidate, inner.candidate
    if above.statement and not above.title.lower().startswith("notes"):
        return False
    if outer.style.scale and inner.style.scale:
        return outer.style > inner.style
    if outer.style.scale:
        return _kind(below) not in ("annex", "part", "item") and above.scale >= LARGER * below.scale
    if inner.style.scale:
        return _kind(above) in _FRAME or below.scale < MUCH_LARGER * above.scale
    if above.scale >= MUCH_LARGER * below.scale and _kind(below) in ("decimal", "paragraph"):
        return True
    return outer.style.rank < inner.style.rank
