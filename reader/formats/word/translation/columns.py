"""The columns of a table whose file states only where each row's cells begin and end."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise

from reader.formats.word.markup import Element, W
from reader.formats.word.translation.writer import add

SAME_EDGE = 100  # twentieths of a point, between the cells of two rows that share a column


def span_columns(edges_by_row: Mapping[Element, Sequence[int]]) -> None:
    """Says of each cell in these rows of one table how many columns it spans."""
    columns = _distinct(chain.from_iterable(edges_by_row.values()))
    for row, edges in edges_by_row.items():
        places = pairwise(bisect_right(columns, edge) for edge in edges)
        for cell, (left, right) in zip(row.iterchildren(W + "tc"), places, strict=False):
            add(cell, "tcPr", "gridSpan", val=str(max(right - left, 1)))


def _distinct(edges: Iterable[int]) -> list[int]:
    """The edges in order, where those that nearly meet are one."""
    distinct: list[int] = []
    for edge in sorted(set(edges)):
        if not distinct or edge - distinct[-1] > SAME_EDGE:
            distinct.append(edge)
    return distinct
