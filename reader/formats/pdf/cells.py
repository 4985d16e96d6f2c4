"""The cells of a table: a tab parts them, and an empty one keeps its tab."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from reader.pages.draft import BREAK, Line

CELL_GAP = 1.1  # in type sizes: what no space between two words reaches
FIGURE_GAP = 0.65  # between two figures, less is enough
TABLE_GAP = 5  # in type sizes: rows further apart are of two tables
LONGEST_LABEL = 70  # characters: a longer line without cells is prose, and ends a table

Extent = tuple[float, float]  # left and right

_LEADS = re.compile(r"[$€£(•▪■●◦·*–-]|\(?\w{1,4}[.)]|\d+(?:\.\w+)+\.?")


class _TableRow(Line):
    """Knows where its cells stand, until the page is done."""

    cells: list[Extent]


def join_pieces(pieces: Sequence[Line], like: Line) -> Line:
    """Pieces on one baseline, from left to right, as one line that is set `like` this one."""
    text, cells = pieces[0].text, [*_cells_of(pieces[0])]
    for before, piece in pairwise(pieces):
        between, own = _between(before, piece, len(pieces) == 2), _cells_of(piece)
        text += between + piece.text
        if between == "\t":
            cells += own
        else:
            cells[-1:] = [(cells[-1][0], own[0][1]), *own[1:]]
    text = text[:-1].replace(BREAK, "-") + text[-1]
    row = _TableRow(text, like.y, like.size, like.bold, pieces[0].left, pieces[-1].right)
    row.cells = cells
    return row


def _cells_of(piece: Line) -> list[Extent]:
    return piece.cells if isinstance(piece, _TableRow) else [(piece.left, piece.right)]


def _between(before: Line, piece: Line, only_two: bool) -> str:
    gap = (piece.left - before.right) / max(piece.size, before.size)
    figures = before.text[-1].isdigit() and piece.text[0].isdigit()
    if gap > (FIGURE_GAP if figures else CELL_GAP):
        # A bullet, a clause's number or a currency sign is not a cell of its own.
        leads = before.text in "$€£" or (only_two and _LEADS.fullmatch(before.text))
        return " " if leads or piece.text in (")", "%") else "\t"
    # Also before a footnote's mark, which must not lengthen a figure.
    return " " if gap > 0.15 or (before.text[-1].isalnum() and piece.text[0].isdigit()) else ""


def keep_empty_cells(lines: list[Line]) -> list[Line]:
    """Otherwise last year's figure would pass for this year's."""
    for table in _tables(lines):
        most = max(len(row.cells) for row in table.values())
        if short := [index for index, row in table.items() if len(row.cells) < most]:
            full = [row.cells for row in table.values() if len(row.cells) == most]
            columns = [
                (min(cells)[0], max(c[1] for c in cells)) for cells in zip(*full, strict=True)
            ]
            for index in short:
                lines[index] = _spread(table[index], columns)
    return lines


def _tables(lines: Sequence[Line]) -> Iterator[dict[int, _TableRow]]:
    """The rows of each, by their index among the lines."""
    table: dict[int, _TableRow] = {}
    y = 0.0
    for index, line in enumerate(lines):
        is_row = "\t" in line.text
        if table and (
            not 0 < line.y - y < TABLE_GAP * line.size
            or (not is_row and len(line.text) > LONGEST_LABEL)
        ):
            yield table
            table = {}
        if is_row and isinstance(line, _TableRow):
            table[index] = line
        y = line.y
    if table:
        yield table


def _spread(row: _TableRow, columns: Sequence[Extent]) -> Line:
    """The row as it is, unless each of its cells stands under one column of its own."""
    places = [0]
    for left, right in row.cells:
        under = [n for n, (start, end) in enumerate(columns) if start < right and left < end]
        if len(under) != 1 or (places[1:] and under[0] <= places[-1]):
            return row
        places += under
    cells = zip(pairwise(places), row.text.split("\t"), strict=True)
    return row._replace(text="".join(["\t" * (b - a) + cell for (a, b), cell in cells]))
