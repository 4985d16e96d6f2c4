"""The lines of a table's body, with what all of them together say about its rows."""

from itertools import pairwise
from math import inf
from statistics import median_high

from reader.formats.pdf.geometry import Piece
from reader.formats.pdf.tables.cell_text import holds_words, is_full, runs_on
from reader.formats.pdf.tables.found import CellLine, first_of, has_amounts
from reader.formats.pdf.tables.thresholds import (
    LABEL_MARGIN,
    STACKED_KEYS,
    TIGHT_PITCH,
    WIDE_GAPS,
    WORDS_AMONG_KEYS,
    WRAP_GAP,
)


class TableBody:
    """A table's lines, before they are grouped into rows.

    A *label* is a text in the first column. An *anchor* is a line of which a row has only one:
    the line with its amounts or, in a table of words, the line that opens it.
    """

    def __init__(self, lines: list[CellLine], amounts: set[int]) -> None:
        self.lines, self.amounts = lines, amounts
        self.label_column = min(map(min, lines))
        self.right_edges = _right_edges(lines)
        self._second_column = self._second_column_start()
        self.gaps = gaps_above(lines)
        if amounts:
            self.anchors = [has_amounts(line, amounts) for line in lines]
        else:
            self.anchors = [self.opens_row(index) for index in range(len(lines))]

        # Lines nearer than this are nearer than rows are, so they are likely of one cell.
        self.tight_gap = min(TIGHT_PITCH * self._row_pitch(), WRAP_GAP)
        self.has_tight_lines = min(self.gaps[1:], default=0) < self.tight_gap

        labels = [line[self.label_column] for line in lines if self.label_column in line]
        # Keys are dates or numbers in place of labels. They do not wrap.
        self.has_keys = sum(map(holds_words, labels)) < WORDS_AMONG_KEYS * len(labels)
        # A statement may print the value date under the booking date.
        self.has_stacked_keys = self.has_keys and len(labels) > STACKED_KEYS * sum(self.anchors)

    def _second_column_start(self) -> float:
        lefts = [
            piece.left
            for line in self.lines
            for at, piece in line.items()
            if at != self.label_column
        ]
        return min(lefts, default=self.right_edges[self.label_column])

    def _row_pitch(self) -> float:
        """The usual gap between the last line of a row and the first of the next."""
        anchors = self.anchors
        between_anchors = [
            self.gaps[index]
            for index in range(1, len(anchors))
            if anchors[index - 1] and anchors[index]
        ]
        if self.amounts and len(between_anchors) > 1:
            return median_high(between_anchors)
        # There is about one wide gap for each anchor: take one of the narrower among those.
        widest_first = sorted(self.gaps[1:], reverse=True)
        wide = widest_first[: max(int(WIDE_GAPS * sum(anchors)), 1)]
        return wide[-1] if wide else 0

    def label(self, index: int) -> Piece | None:
        """The line's label, if there is such a line and it has one."""
        return self.lines[index].get(self.label_column) if index < len(self.lines) else None

    def label_limit(self, label: Piece) -> float:
        """The x at which labels of this size wrap: a margin short of the second column."""
        return self._second_column - LABEL_MARGIN * label.size

    def opens_row(self, index: int) -> bool:
        """Whether the line has a label and more, and is not just the line above, wrapped."""
        line, above = self.lines[index], self.lines[index - 1] if index else {}
        if self.label_column not in line or len(line) == 1:
            return False
        under_full_cells = all(
            at in above and is_full(above[at], piece, self.right_edges[at])
            for at, piece in line.items()
        )
        return not (under_full_cells and any(map(runs_on, line.values())))

    def is_wrap(self, above: Piece, below: Piece, at: int) -> bool:
        """Whether two pieces of column `at` read as two lines of one cell."""
        return runs_on(below) or is_full(above, below, self.right_edges[at] - below.size)

    def wraps(self, index: int, at: int) -> bool:
        """Whether a cell of column `at` wraps onto this line from the one before."""
        above, line = self.lines[index - 1], self.lines[index]
        return at in above and at in line and self.is_wrap(above[at], line[at], at)


def _right_edges(lines: list[CellLine]) -> dict[int, float]:
    """How far the longest text of each column reaches."""
    edges: dict[int, float] = {}
    for line in lines:
        for at, piece in line.items():
            edges[at] = max(edges.get(at, piece.right), piece.right)
    return edges


def gaps_above(lines: list[CellLine]) -> list[float]:
    """For each line, the distance to the one above in type sizes. For the first it is infinite."""
    pairs = pairwise(map(first_of, lines))
    return [inf] + [(below.y - above.y) / max(above.size, below.size) for above, below in pairs]


def is_group_heading(cells: CellLine) -> bool:
    """Whether the cells are one text like "Current assets:", which heads the rows below."""
    return len(cells) == 1 and first_of(cells).text.endswith(":")
