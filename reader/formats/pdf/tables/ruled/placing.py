"""Places text in the bands and columns of a grid, and adds the lines that the grid leaves out."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from reader.formats.pdf.geometry import Extent, Piece, PieceRow, Rule
from reader.formats.pdf.tables.cell_text import (
    body_y,
    holds_amount,
    holds_amount_or_date,
    holds_date,
    with_signs,
)
from reader.formats.pdf.tables.found import CellLine, put
from reader.formats.pdf.tables.ruled.grid import RuledGrid
from reader.formats.pdf.tables.thresholds import (
    GAP_ROWS,
    LETTER_HEIGHT,
    LETTER_WIDTH,
    MOST_GAPS_TRIED,
    OVERHANG,
    ROWS_BESIDE_WALL,
    ROWS_PER_CROSSING,
    SAME_PLACE,
    TABLE_ROWS,
    USUAL_WALL,
    WHOLE_WALL,
)
from reader.formats.pdf.thresholds import FIGURE_GAP

Bands = dict[int, list[CellLine]]  # the lines of text in each band of a grid


class PlacedText:
    """A grid's text, by band and column."""

    def __init__(self, grid: RuledGrid, rows: list[PieceRow]) -> None:
        self._grid = grid
        self.bands: Bands = defaultdict(list)
        self.pieces: dict[int, list[Piece]] = defaultdict(list)  # the page's pieces, by band
        self.unruled_gaps: list[Extent] = []  # where two cells seem to share a column
        for row in rows:
            by_band: dict[int, PieceRow] = defaultdict(list)
            for piece in row:
                by_band[bisect_left(grid.ys, body_y(piece)) - 1].append(piece)
            for band, pieces in by_band.items():
                self._add_line(self.bands[band], with_signs(pieces))
                self.pieces[band] += pieces

    def _add_line(self, band: list[CellLine], row: PieceRow) -> None:
        """Adds the row to the band. Text that opens a merged cell goes to its first column."""
        grid, first_line = self._grid, band[0] if band else {}
        line: CellLine = {}
        previous = -1
        for piece in row:
            at = _column_of(grid, piece)
            if at and grid.wall_shares[at] < WHOLE_WALL and at not in first_line:
                start = _start_of_merged_cell(grid, piece, at)
                at = start if start > previous else at
            if at in line and _are_two_cells(line[at], piece):
                self.unruled_gaps.append((line[at].right, piece.left))
            put(line, at, piece)
            previous = at
        band.append(line)


def place_text(grid: RuledGrid, rows: list[PieceRow], edges: Sequence[Rule]) -> PlacedText:
    """The rows' text in the grid, which gains any floor and walls that the text shows it lacks."""
    while True:
        if floor := _floor_under_header(grid, rows, edges):
            grid.add_header_floor(floor)
        text = PlacedText(grid, rows)
        column_count = grid.column_count
        for gap in dict.fromkeys(text.unruled_gaps[:MOST_GAPS_TRIED]):
            _add_wall_in(gap, grid, rows)
        if grid.column_count == column_count:
            return text


def _column_of(grid: RuledGrid, piece: Piece) -> int:
    """The column that holds the piece's first letter."""
    x = piece.left + min(LETTER_WIDTH * piece.size, (piece.right - piece.left) / 2)
    return min(max(bisect_left(grid.xs, x) - 1, 0), len(grid.xs) - 2)


def _start_of_merged_cell(grid: RuledGrid, piece: Piece, at: int) -> int:
    """The first column of the merged cell in which the piece is centred, or else its own, `at`."""
    start, y = at, body_y(piece)
    while start and not grid.has_wall(start, y):
        start -= 1
    if piece.right > grid.xs[at + 1] + OVERHANG:
        return start
    walls_are_usual = min(grid.wall_shares[start + 1 : at + 1], default=1) > USUAL_WALL
    starts_at_its_wall = piece.left - grid.xs[at] <= piece.size
    return start if walls_are_usual and not starts_at_its_wall and not holds_amount(piece) else at


def _are_two_cells(before: Piece, piece: Piece) -> bool:
    """Whether a gap within one column follows a date, or comes before a figure."""
    if piece.left - before.right <= FIGURE_GAP * piece.size:
        return False
    return holds_date(before) or holds_amount_or_date(piece)


def _floor_under_header(
    grid: RuledGrid, rows: list[PieceRow], edges: Sequence[Rule]
) -> Rule | None:
    """The edge that ends a shaded header which has no line under it."""
    for above, below in pairwise(row for row in rows if row[0].y < grid.ys[1]):
        if _is_header_over(above, below):
            top, bottom = above[0].y, below[0].y - LETTER_HEIGHT * below[0].size
            for edge in edges:
                if top < edge.at < bottom and grid.is_spanned_by(edge):
                    return edge
    return None


def _is_header_over(above: PieceRow, below: PieceRow) -> bool:
    """Whether several names stand over a line that is lighter, or the first with amounts."""
    if len(above) == 1:
        return False
    if all(piece.bold for piece in above) and not all(piece.bold for piece in below):
        return True
    return any(map(holds_amount, below)) and not any(map(holds_amount, above))


def _add_wall_in(gap: Extent, grid: RuledGrid, rows: list[PieceRow]) -> None:
    """Adds a wall if the column's text keeps clear of some place in the gap."""
    start, end = gap
    at = bisect_left(grid.xs, start)
    if not 0 < at < len(grid.xs) or not grid.xs[at - 1] < start < end < grid.xs[at]:
        return
    column = _text_between(rows, grid.xs[at - 1], grid.xs[at])
    if (x := _clear_place(column, gap)) is None:
        return
    # A name over both new columns has a line under it that spares the other columns.
    has_group_name = len(column[0]) == 1 and column[0][0].y < grid.ys[1]
    has_tiers = grid.band_count >= TABLE_ROWS and not grid.whole_floors[1]
    grid.add_wall(x, under_header=has_group_name and has_tiers)


def _text_between(rows: list[PieceRow], left: float, right: float) -> list[PieceRow]:
    inside = ([piece for piece in row if left < piece.left < right] for row in rows)
    return [with_signs(row) for row in inside if row]


def _clear_place(column: list[PieceRow], gap: Extent) -> float | None:
    """An x in the gap that has text on both sides in many rows, and that few pieces cross."""
    start, end = gap
    crossings = {
        x: sum(piece.left < x < piece.right for row in column for piece in row)
        for x in (end - SAME_PLACE, (start + end) / 2, start + SAME_PLACE)
    }
    for x in sorted(crossings, key=crossings.__getitem__):
        before = sum(row[0].right < x for row in column)
        after = sum(row[-1].left > x for row in column)
        needed = max(GAP_ROWS, ROWS_BESIDE_WALL * len(column), ROWS_PER_CROSSING * crossings[x])
        if min(before, after) >= needed:
            return x
    return None
