"""From the pieces of text that a page draws to its lines in reading order.

The order of drawing is usually the order of reading, so it is changed only on clear signs.
`marginal_titles` and `overprint` first take out what would pass for cells, and `tables/` takes its
pieces. `rows` and `gathering` make lines of the others, and `blocks` orders the lines.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, Protocol

from reader.formats.pdf.cells import join_pieces
from reader.formats.pdf.cutter import Cutter, PlacedCharacters
from reader.formats.pdf.geometry import PageArea, Piece, PieceRow, as_lines, by_baseline
from reader.formats.pdf.layout.blocks import is_drawn_out_of_order, order_blocks
from reader.formats.pdf.layout.halves import join_halves
from reader.formats.pdf.layout.marginal_titles import put_marginal, take_marginal
from reader.formats.pdf.layout.overprint import settle_overlaps
from reader.formats.pdf.layout.rows import read_rows
from reader.formats.pdf.tables import FoundTable, find_tables, loose_amounts
from reader.formats.pdf.tables.found import PageRules
from reader.formats.pdf.text.corrected import CorrectedText
from reader.pages.draft import Line, PageTable


class Artwork(PageRules, Protocol):
    """A page's `Drawing`, or the empty one of a scan."""

    @property
    def charts(self) -> Sequence[PageArea]: ...


class _LaidTable(NamedTuple):
    table: PageTable
    lines: list[Line]
    turn: int  # how many pieces were drawn before its first


def lay_out(
    characters: PlacedCharacters, corrected: CorrectedText, pieces: list[Piece], drawing: Artwork
) -> tuple[list[Line], list[PageTable]]:
    """The page's lines in reading order, and the tables among them."""
    pieces, titles = take_marginal(pieces)
    rows = by_baseline(pieces)
    if (settled := settle_overlaps(characters, corrected, pieces, rows)) is not pieces:
        pieces, rows = settled, by_baseline(settled)
    cutter = Cutter(characters, corrected)
    found, pieces = find_tables(pieces, rows, drawing, cutter, drawing.charts)
    units, tables = _in_drawing_order(pieces, join_halves(found))
    lines = list(chain.from_iterable(units))
    if is_drawn_out_of_order(lines, has_tables=bool(tables)):
        lines = order_blocks(units)
    return put_marginal(lines, titles), sorted(tables)


def _in_drawing_order(
    pieces: Sequence[Piece], found: Sequence[FoundTable]
) -> tuple[list[list[Line]], list[PageTable]]:
    """The page's units, each a line or all the rows of a table; and its tables.

    A table stands where its first piece was drawn.
    """
    if not found:
        return _as_units(read_rows(pieces)), []
    in_tables = {piece for table in found for piece in table.pieces}
    rows = read_rows([piece for piece in pieces if piece not in in_tables])
    units, tables = _as_units(rows), []
    turn_of = {piece: turn for turn, piece in enumerate(pieces)}
    turns = [turn_of[row[0]] for row in rows]
    laid = [
        _LaidTable(*each.as_lines(), min(map(turn_of.__getitem__, each.pieces))) for each in found
    ]
    amounts = loose_amounts(pieces, found)
    for table, lines, turn in sorted(laid, key=lambda each: each.lines[0].y):
        at = next((n for n, other in enumerate(turns) if other > turn), len(turns))
        turns.insert(at, turn)
        units.insert(at, lines)
        tables.append(table._replace(loose=amounts))
    return units, tables


def _as_units(rows: Sequence[PieceRow]) -> list[list[Line]]:
    lines = as_lines([row[0] if len(row) == 1 else _joined(row) for row in rows])
    return [[line] for line in lines]


def _joined(row: PieceRow) -> Line:
    """The row as one line, in the type of its longest piece."""
    like = max(row, key=lambda piece: len(piece.text))
    return Line(join_pieces(row), like.y, like.size, like.bold, row[0].left, row[-1].right)
