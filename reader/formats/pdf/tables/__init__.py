"""The tables of one page: from ruling lines where they make a grid, else from alignment.

`ruled/` and `aligned/` find the columns and the lines of text, and `rows/` groups lines into rows.
All their tolerances are in `thresholds.py`.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from reader.formats.pdf.cutter import Cutter
from reader.formats.pdf.geometry import PageArea, Piece, PieceRow, by_baseline
from reader.formats.pdf.tables.aligned import aligned_tables, may_hold_table
from reader.formats.pdf.tables.cell_text import holds_amount, middle, without_pieces
from reader.formats.pdf.tables.found import FoundTable, PageRules
from reader.formats.pdf.tables.page_columns import split_at_gutters
from reader.formats.pdf.tables.ruled import cut_at_walls, ruled_tables
from reader.formats.pdf.tables.thresholds import (
    AXIS_LABEL_LENGTH,
    CHART_REACH,
    TABLE_ROWS,
    WIDE_TABLE,
)
from reader.pages.markers import as_seen

__all__ = ["FoundTable", "find_tables", "loose_amounts"]


def find_tables(
    pieces: list[Piece],
    rows: list[PieceRow],
    rules: PageRules,
    cutter: Cutter,
    charts: Sequence[PageArea],
) -> tuple[list[FoundTable], list[Piece]]:
    """The page's tables, and its text split at their cells' borders.

    `pieces` are in the order of drawing, and `rows` are the same pieces by baseline.
    """
    tables: list[FoundTable] = []
    if rules.down:
        if (cut := cut_at_walls(pieces, rules.down, cutter)) is not pieces:
            pieces, rows = cut, by_baseline(cut)
        tables = list(ruled_tables(rows, rules))
        rows = without_pieces(rows, {piece for table in tables for piece in table.pieces})
    if charts := [chart for chart in charts if not _is_shaded_table(chart, rows)]:
        rows = without_pieces(rows, {piece for piece in pieces if _labels_a_chart(piece, charts)})
    return [*tables, *_aligned_by_page_column(pieces, rows, rules, cutter)], pieces


def _aligned_by_page_column(
    pieces: list[Piece], rows: list[PieceRow], rules: PageRules, cutter: Cutter
) -> Iterator[FoundTable]:
    """The tables without lines, looked for in each of the page's columns apart."""
    if not may_hold_table(rows):
        return
    columns = split_at_gutters(pieces)
    for column in columns:
        column_rows = rows if len(columns) == 1 else _rows_within(set(column), rows)
        yield from aligned_tables(column, column_rows, rules, cutter)


def _rows_within(column: set[Piece], rows: list[PieceRow]) -> list[PieceRow]:
    return by_baseline(piece for piece in chain(*rows) if piece in column)


def loose_amounts(
    pieces: Sequence[Piece], tables: Sequence[FoundTable]
) -> list[tuple[float, float, float, str]]:
    """The amounts that no sure table took, with their places: a sum may be short of them."""
    taken = {piece for table in tables if table.sure for piece in table.pieces}
    amounts = (piece for piece in pieces if piece not in taken and holds_amount(piece))
    return [(piece.y, piece.left, piece.right, as_seen(piece.text)) for piece in amounts]


def _is_shaded_table(chart: PageArea, rows: Sequence[PieceRow]) -> bool:
    """Whether a drawing that was taken for a chart has rows of long amounts, as no chart has."""
    amounts_by_row = [
        sum(_is_long_amount(piece) and _labels_a_chart(piece, [chart]) for piece in row)
        for row in rows
        if chart.top < row[0].y < chart.bottom
    ]
    return sum(count >= WIDE_TABLE for count in amounts_by_row) >= TABLE_ROWS


def _is_long_amount(piece: Piece) -> bool:
    return len(piece.text) > AXIS_LABEL_LENGTH and holds_amount(piece)


def _labels_a_chart(piece: Piece, charts: Sequence[PageArea]) -> bool:
    """Whether the piece stands in or beside a chart, whose labels line up like cells."""
    x, y = middle(piece), piece.y
    return any(chart.meets(PageArea(x, y, x, y), CHART_REACH * piece.size) for chart in charts)
