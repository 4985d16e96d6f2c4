"""Tables whose columns are parted by lines. A *wall* is a vertical line, a *floor* a horizontal."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter

from reader.formats.pdf.cutter import Cutter
from reader.formats.pdf.geometry import Extent, Piece, PieceRow, Rule
from reader.formats.pdf.tables.cell_text import body_y, holds_amount, is_caption, without_pieces
from reader.formats.pdf.tables.found import CellLine, CellRow, FoundTable, PageRules, filled_columns
from reader.formats.pdf.tables.ruled.bands import table_in_grid
from reader.formats.pdf.tables.ruled.grid import find_grids
from reader.formats.pdf.tables.thresholds import (
    LEAST_COLUMNS,
    NAME_ABOVE_GRID,
    NAME_OVERHANG,
    OVERHANG,
    SAME_PLACE,
)


def cut_at_walls(pieces: list[Piece], walls: Sequence[Rule], cutter: Cutter) -> list[Piece]:
    """The pieces, cut wherever a wall runs through one. It is the same list if none does."""
    xs = [wall.at for wall in walls]
    parts = {}
    for piece in pieces:
        first = bisect_left(xs, piece.left + OVERHANG)
        end = bisect_left(xs, piece.right - OVERHANG)
        if first < end:
            y = body_y(piece)
            if crossing := [wall.at for wall in walls[first:end] if wall.start < y < wall.end]:
                parts[piece] = cutter.cut_at_walls(piece, crossing)
    return [part for piece in pieces for part in parts.get(piece, (piece,))] if parts else pieces


def ruled_tables(rows: Sequence[PieceRow], rules: PageRules) -> Iterator[FoundTable]:
    """The tables in the page's grids, the smallest first, since a frame may hold other grids."""
    taken: set[Piece] = set()
    for grid in sorted(find_grids(rules.across, rules.down), key=attrgetter("height")):
        inside = without_pieces(grid.text_inside(rows), taken)
        if inside and (table := table_in_grid(grid, inside, rules.edges)):
            top = grid.ys[0]
            above = [row for row in rows if row[0].y < top + SAME_PLACE and taken.isdisjoint(row)]
            table = _with_header_above(table, above, top)
            taken.update(table.pieces)
            yield table


def _with_header_above(table: FoundTable, above: list[PieceRow], top: float) -> FoundTable:
    """The table with the column names that stand over its top line, if it opens with amounts."""
    amounts = {at for line in table.rows[0] for at, piece in line.items() if holds_amount(piece)}
    header = _names_above(table.columns, above, top) if amounts else []
    if len(filled_columns(header)) < max(LEAST_COLUMNS, len(amounts)):
        return table
    return table._replace(
        rows=[header, *table.rows],
        pieces=[*[piece for line in header for piece in line.values()], *table.pieces],
        merges=[(first + 1, left, last + 1, right) for first, left, last, right in table.merges],
    )


def _names_above(columns: list[Extent], above: list[PieceRow], top: float) -> CellRow:
    """The lines close above `top` that hold words, each within one of the columns."""
    header: CellRow = []
    for row in reversed(above):
        if top - row[0].y > NAME_ABOVE_GRID * row[0].size:
            break
        line = _one_in_each_column(row, columns)
        if not line or is_caption(row[0]) or any(map(holds_amount, row)):
            break
        if header and max(line) == 0:  # a lone text at the left, over the names, is a title
            break
        header.insert(0, line)
        top = row[0].y
    return header


def _one_in_each_column(row: PieceRow, columns: list[Extent]) -> CellLine:
    """The row by column, or nothing if a piece is outside its column or shares it."""
    lefts = [left for left, _ in columns]
    line: CellLine = {}
    for piece in row:
        at = bisect_right(lefts, piece.left + NAME_OVERHANG) - 1
        if at < 0 or at in line or piece.right >= columns[at][1] + NAME_OVERHANG:
            return {}
        line[at] = piece
    return line
