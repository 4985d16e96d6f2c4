"""Where the wording of a definition starts and ends."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from reader.facts.context import LookBehind, opens_line
from reader.facts.prose import Prose
from reader.facts.records import ITEM_DEPTH, ClauseMark
from reader.facts.terms.candidate import TermCandidate
from reader.facts.thresholds import LONGEST_DEFINITION, MOST_MARKS_IN_A_DEFINITION
from reader.language import phrase
from reader.language.quotes import Span

# A colon opens a list, and a semicolon or an "and" goes on with it.
_GOES_ON = LookBehind(rf"(?:[:;,]|\b{phrase('LISTING')})\s*", reach=12)
_EMPTY_LINE = re.compile(r"\n\s*\n")
_LINE_END = re.compile(r"\n")


class DefinitionExtents:
    """The extents of a document's definitions. Each may be ended by the next."""

    def __init__(
        self, prose: Prose, marks: Sequence[ClauseMark], candidates: Iterable[TermCandidate]
    ) -> None:
        self._prose = prose
        self._marks = [mark for mark in marks if mark.sure]
        leads = {candidate.lead for candidate in candidates if candidate.lead is not None}
        self._entries = {lead for lead in leads if opens_line(prose.text, lead)}
        self._borders = sorted({*self._entries, *prose.headings, len(prose.text)})

    def of(self, candidate: TermCandidate) -> Span:
        """The definition's paragraph if it opens one, or else its sentence; with any list after."""
        if candidate.lead is None:
            return self._prose.bounds(candidate.start, candidate.end)
        limit = self._limit(candidate, candidate.lead)
        if candidate.lead in self._entries:
            start, ends = candidate.lead, self._paragraph_ends(candidate.end, limit)
        else:
            start, first_end = self._prose.bounds(candidate.start, candidate.end)
            ends = self._sentence_ends(first_end, limit)
        closed = (end for end in ends if not _GOES_ON.before(self._prose.text, end))
        return start, min(next(closed, limit), limit)

    def _limit(self, candidate: TermCandidate, lead: int) -> int:
        """The furthest that a definition can reach: to the next entry, heading or clause."""
        border = self._borders[bisect_right(self._borders, candidate.end)]
        limit = min(border, lead + LONGEST_DEFINITION, self._next_clause(candidate, lead))
        return max(limit, candidate.end)

    def _next_clause(self, candidate: TermCandidate, lead: int) -> int:
        """Where the next clause starts; if the definition is a list's item, the next item."""
        after = bisect_left(self._marks, candidate.start, key=attrgetter("start"))
        deepest = ITEM_DEPTH - 1
        if after and self._marks[after - 1].start >= lead:
            deepest = max(deepest, self._marks[after - 1].depth)
        following = self._marks[after : after + MOST_MARKS_IN_A_DEFINITION]
        starts = (mark.start for mark in following if mark.depth <= deepest)
        return next(starts, len(self._prose.text))

    def _paragraph_ends(self, start: int, limit: int) -> Iterator[int]:
        breaks = _EMPTY_LINE if self._prose.document.wrapped else _LINE_END
        return (found.start() for found in breaks.finditer(self._prose.text, start, limit))

    def _sentence_ends(self, end: int, limit: int) -> Iterator[int]:
        """This end of a sentence, and those that follow it up to `limit`."""
        yield end
        while end < limit:
            _, end = self._prose.bounds(end, end + 1)
            yield end
