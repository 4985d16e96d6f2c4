"""How far the clause at an anchor reaches."""

from bisect import bisect_right
from operator import attrgetter

from reader.facts.anchors import Anchor, Anchors
from reader.facts.divisions import Division
from reader.facts.prose import Prose
from reader.language.quotes import Span

_OPENING = 5  # characters of markup before a number


def extent(prose: Prose, anchors: Anchors, anchor: Anchor) -> Span:
    """A section of the outline ends with it; another clause, at one that is not inside it."""
    start, key = anchor.offset, anchor.division.key
    line = prose.text.rfind("\n", 0, start) + 1
    start = line if start - line < _OPENING and line in prose.headings else start
    if section := prose.headings.get(start):
        return start, max(prose.offset(*section.end), start)
    if anchor.division.family == "attachment":
        later = (at for at, _ in anchors.attachments if at > start)
        return start, next(later, len(prose.text))
    end, inner = len(prose.text), set()
    after = bisect_right(anchors.in_order, start + _OPENING, key=attrgetter("offset"))
    for at in range(after, len(anchors.in_order)):
        other = anchors.in_order[at]
        if other.division.key.startswith(f"{key}."):
            inner.add(other.offset)
        elif not _is_inside(other.division, anchor.division):
            end = other.offset
            break
    headings = prose.heading_starts[bisect_right(prose.heading_starts, start) :]
    return start, min(next((at for at in headings if at not in inner), end), end)


def _is_inside(other: Division, outer: Division) -> bool:
    """A clause is inside a part, and so is an item "1." inside clause 4.2 or Article 4."""
    if outer.family == "part":
        return other.family == "clause"
    if other.word or "." in other.key or not other.key.isdigit():
        return False
    first = outer.key.partition(".")[0]
    return bool(outer.word) or (first.isdigit() and int(other.key) != int(first) + 1)
