"""A table as it is found on one page: pieces of text, by row, line and column."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from reader.formats.pdf.cells import LEADER
from reader.formats.pdf.geometry import Extent, Piece, Rule
from reader.formats.pdf.tables.cell_text import cell_shape, merged
from reader.formats.pdf.tables.thresholds import AMOUNT_VOTE, HAIR, LONE_VOTE
from reader.language.figures import Shape
from reader.pages.document import Spanned
from reader.pages.draft import BREAK, INNER_BREAK, SOFT_HYPHEN, Line, PageTable

CellLine = dict[int, Piece]  # one printed line of a table, by column
CellRow = list[CellLine]  # one row of a table: several lines, where its cells wrap

# How much a cell of each shape says that its column is one of amounts.
_VOTES = {Shape.AMOUNT: AMOUNT_VOTE, Shape.YEAR: 0, Shape.BLANK: 0, Shape.WORD: -1, Shape.DATE: -1}
_NO_AMOUNTS = (Shape.WORD, Shape.DATE)
_TRAILING_DOTS = re.compile(rf"(?: ?\.){{4,}}$|{LEADER}$")


class PageRules(Protocol):
    """The straight lines drawn on a page. Each list is in order."""

    @property
    def across(self) -> Sequence[Rule]:
        """The horizontal lines."""

    @property
    def down(self) -> Sequence[Rule]:
        """The vertical lines."""

    @property
    def edges(self) -> Sequence[Rule]:
        """The horizontal lines, and where the background changes colour."""


class FoundTable(NamedTuple):
    """A table found on one page."""

    rows: list[CellRow]
    columns: list[Extent]
    pieces: list[Piece]  # those of the page that it takes
    merges: Sequence[Spanned] = ()
    sure: bool = True  # else it is too small to be a table, unless it goes on from another page

    def as_lines(self) -> tuple[PageTable, list[Line]]:
        """The table as the page keeps it, and one line of the page's text for each row."""
        left, right = self.columns[0][0], self.columns[-1][1]
        lines: list[Line] = []
        for row in self.rows:
            first = row[0][min(row[0])]
            y = max(first.y, lines[-1].y + HAIR) if lines else first.y  # a row is known by its y
            text = _row_text(row, len(self.columns))
            lines.append(Line(text, y, first.size, first.bold, left, right))
        ys = [line.y for line in lines]
        return PageTable(ys, self.columns, self.merges, self.sure), lines


def _row_text(row: CellRow, width: int) -> str:
    """The row's cells up to the last that is filled, with tabs between them and no leaders."""
    cells = [""] * width
    for line in row:
        for at, piece in line.items():
            cells[at] = continued(cells[at], piece.text) if cells[at] else piece.text
    text = "\t".join(cells).rstrip("\t")
    if "…" in text or "...." in text or ". . ." in text:
        text = "\t".join([_TRAILING_DOTS.sub("", cell) for cell in cells]).rstrip("\t")
    return text.replace(BREAK, "-").replace(SOFT_HYPHEN, "-")


def continued(cell: str, more: str) -> str:
    """A cell's text with its next line. A hyphen at the break is marked, to be settled later."""
    if cell[-1] in (BREAK, SOFT_HYPHEN) or (cell[-1] == "-" and cell[-2:-1].isalnum()):
        return cell[:-1] + INNER_BREAK + more
    return f"{cell} {more}"


def first_of(line: CellLine) -> Piece:
    """The line's leftmost piece."""
    return next(iter(line.values()))


def put(line: CellLine, at: int, piece: Piece) -> None:
    """Adds the piece to column `at` of the line, after what that already holds."""
    line[at] = merged(line[at], piece) if at in line else piece


def filled_columns(lines: Iterable[CellLine]) -> set[int]:
    """The columns in which any of the lines has text."""
    return {at for line in lines for at in line}


def amount_columns(lines: Iterable[CellLine]) -> set[int]:
    """The columns that hold amounts. The first never does: its figures name the rows."""
    votes: dict[int, float] = defaultdict(float)
    for line in lines:
        for at, piece in line.items():
            vote = _VOTES[cell_shape(piece.text)]
            votes[at] += vote if len(line) > 1 else min(vote, LONE_VOTE)
    return {at for at, count in votes.items() if count > 0 and at != min(votes)}


def has_amounts(line: CellLine, amounts: set[int]) -> bool:
    """Whether the line has a figure, or a dash for one, in a column of amounts."""
    return any(cell_shape(line[at].text) not in _NO_AMOUNTS for at in amounts if at in line)
