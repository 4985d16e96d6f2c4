"""The sheet `unlisted`: the sentences that speak of days, months or years and give no duration."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from reader.facts.figures.durations import find_time_words
from reader.facts.figures.figure import Figure
from reader.facts.prose import Prose

_START = attrgetter("start")


class UnlistedRow(NamedTuple):
    page: int
    section: str | None
    text: str  # the word for a unit of time
    sentence: str


def unlisted_sentences(prose: Prose, figures: Sequence[Figure]) -> list[UnlistedRow]:
    """A row for each such sentence, given the document's figures in their order."""
    rows, done = [], 0
    for start, end in find_time_words(prose.text, prose.document.language):
        if start < done or _is_inside_a_figure(figures, start):
            continue
        first, done = prose.bounds(start, end)
        low, high = (bisect_left(figures, edge, key=_START) for edge in (first, done))
        if not any(figure.kind == "duration" for figure in figures[low:high]):
            place = prose.page(start), prose.section(start)
            rows.append(UnlistedRow(*place, prose.written[start:end], prose.sentence(start, end)))
    return rows


def _is_inside_a_figure(figures: Sequence[Figure], offset: int) -> bool:
    before = bisect_right(figures, offset, key=_START)
    return before > 0 and offset < figures[before - 1].end
