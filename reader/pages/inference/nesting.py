"""Which heading lies inside which: by the custom of their words, else by their type."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from reader.pages import thresholds
from reader.pages.draft import Heading
from reader.pages.inference.headings import HeadingCandidate

# The kinds of heading, from the outermost.
_ORDER = (
    *("annex", "part", "book", "title", "chapter", "item", "roman", "section", "subsection"),
    *("article", "statement", "note", "paragraph", "decimal", "bracket", "letter", "plain"),
)
# The frame of an annual report is often set smaller than the headings inside it.
_FRAME = ("annex", "part", "item", "note")
_HALF_RANK = 0.5  # puts a kind between two neighbours in `_ORDER`
_LEVEL_RANK = 0.1  # for each further level of a number: "2.1" lies inside "2"
_MOST_LEVELS = 9  # so that no number sinks to the next kind's rank


class _Style(NamedTuple):
    """What makes headings siblings."""

    rank: float  # lower holds higher
    # Only for those that are known by their type alone. In this order, more holds less.
    scale: float = 0
    capitals: bool = False
    bold: bool = False

    @property
    def is_by_type(self) -> bool:
        return self.scale > 0


class _Styled(NamedTuple):
    candidate: HeadingCandidate
    style: _Style


def nest(candidates: Sequence[HeadingCandidate]) -> list[Heading]:
    """The candidates as headings with levels, less the repeats of a section that is open."""
    styles = _Styles(candidates)
    styled = [_Styled(candidate, styles.of(candidate)) for candidate in candidates]
    cover = _cover_styles(styled)
    headings: list[Heading] = []
    path: list[_Styled] = []  # the sections that are open, from the outermost
    for inner in styled:
        candidate = inner.candidate
        if any(_repeats(candidate, outer.candidate) for outer in path):
            continue
        path = [*_holders(path, inner, cover), inner]
        shares_page = bool(headings) and headings[-1].page == candidate.page
        line = 0 if candidate.letterhead and not shares_page else candidate.line
        headings.append(Heading(candidate.title, len(path), candidate.page, line))
    return headings


def _holders(path: list[_Styled], inner: _Styled, cover: set[_Style]) -> list[_Styled]:
    """The open sections that stay open around a new heading."""
    siblings = (depth for depth, outer in enumerate(path) if outer.style == inner.style)
    holders = path[: next(siblings, len(path))]
    while holders and (holders[-1].style in cover or not _holds(holders[-1], inner)):
        holders.pop()
    return holders


def _cover_styles(styled: Sequence[_Styled]) -> set[_Style]:
    """The styles that open the document and never come again: they hold nothing."""
    if not styled:
        return set()
    pages = defaultdict(list)
    for candidate, style in styled:
        pages[style].append(candidate.page)
    first, front = styled[0].style, styled[0].candidate.page
    only_in_front = {s for s, used in pages.items() if s.is_by_type and used[-1] == front}
    if styled[-1].candidate.page > front + 1:
        return only_in_front
    # In a document of a page or two, that leaves only its title.
    return only_in_front & {first} if len(pages[first]) == 1 else set()


def _repeats(candidate: HeadingCandidate, outer: HeadingCandidate) -> bool:
    """Whether an open section's heading only comes again, as it may at the top of a page."""
    at_top = candidate.line < thresholds.TOP_LINES and candidate.page > outer.page
    framing = _kind(candidate) in _FRAME
    if not (at_top or framing) or candidate.identity != outer.identity:
        return False
    return (at_top and framing) or candidate.title.lower() in outer.title.lower()


def _kind(candidate: HeadingCandidate) -> str:
    """The candidate's kind, as `_ORDER` names it."""
    if not (label := candidate.label):
        return "statement" if candidate.statement else "plain"
    # "Section 2.01" ranks with "2.1".
    return "decimal" if label.has_levels and label.kind == "section" else label.kind


def _ranks(candidates: Sequence[HeadingCandidate]) -> dict[str, float]:
    """The rank of each kind: its place in `_ORDER`, unless this document has another custom."""
    ranks: dict[str, float] = {kind: rank for rank, kind in enumerate(_ORDER)}
    kinds = [_kind(candidate) for candidate in candidates if candidate.label]
    counts = Counter(kinds)
    # Sections hold articles in European law; in American contracts articles hold sections.
    if counts["section"] > counts["article"] > 0:
        ranks["section"] = ranks["article"] + _HALF_RANK
    # Roman numbers or letters are the main divisions only where the document starts with them.
    if "roman" not in kinds[: thresholds.OPENING_HEADINGS]:
        ranks["roman"] = ranks["letter"] - _HALF_RANK
    if counts["letter"] > 1 and kinds[0] == "letter" and kinds[1] != "letter":
        ranks["letter"] = ranks["item"] + _HALF_RANK
    return ranks


class _Styles:
    """The style of each heading of one document."""

    def __init__(self, candidates: Sequence[HeadingCandidate]) -> None:
        self._ranks = _ranks(candidates)
        # For each large type, the numbered styles that are set in it.
        self._numbered: dict[tuple[float, bool], Counter[_Style]] = defaultdict(Counter)
        for candidate in candidates:
            if candidate.label and candidate.is_large and _kind(candidate) not in _FRAME:
                self._numbered[candidate.scale, candidate.bold][self._by_kind(candidate)] += 1

    def of(self, candidate: HeadingCandidate) -> _Style:
        return self._by_type(candidate) if _kind(candidate) == "plain" else self._by_kind(candidate)

    def _by_kind(self, candidate: HeadingCandidate) -> _Style:
        levels = min(_further_levels(candidate), _MOST_LEVELS)
        return _Style(self._ranks[_kind(candidate)] + levels * _LEVEL_RANK)

    def _by_type(self, candidate: HeadingCandidate) -> _Style:
        """The style of a heading without a number. A preface set like the chapters has theirs."""
        if alike := self._numbered.get((candidate.scale, candidate.bold)):
            return max(alike, key=alike.__getitem__)
        scale = round(candidate.scale, 1) if candidate.is_large else 1
        return _Style(self._ranks["plain"], scale, candidate.title.isupper(), candidate.bold)


def _further_levels(candidate: HeadingCandidate) -> int:
    """How many levels the number adds: one in "2.1" and "Article 2.1", none in "Article 2-1"."""
    if not (label := candidate.label):
        return 0
    kind = _kind(candidate)
    dotted = "." in candidate.title[: label.end].split()[-1]
    nests = kind == "decimal" or (dotted and kind in ("article", "chapter"))
    return len(label.number) - 1 if nests else 0


def _holds(outer: _Styled, inner: _Styled) -> bool:
    """Whether the section of one heading may hold that of a later one."""
    above, below = outer.candidate, inner.candidate
    if above.statement and not above.title.lower().startswith("notes"):
        return False
    if outer.style.is_by_type and inner.style.is_by_type:
        return outer.style > inner.style
    if outer.style.is_by_type:
        is_outermost = _kind(below) in ("annex", "part", "item")
        return not is_outermost and above.scale >= thresholds.LARGER * below.scale
    if inner.style.is_by_type:
        return _kind(above) in _FRAME or not _is_much_larger(below, above)
    if _is_much_larger(above, below) and _kind(below) in ("decimal", "paragraph"):
        return True
    return outer.style.rank < inner.style.rank


def _is_much_larger(one: HeadingCandidate, other: HeadingCandidate) -> bool:
    return one.scale >= thresholds.MUCH_LARGER * other.scale
