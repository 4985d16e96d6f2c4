"""The tables of one page: from ruling lines where they make a grid, else from alignment."""

from collections.abc import Sequence

from reader.formats.pdf.cutter import Cutter
from reader.formats.pdf.geometry import Area, Piece, Row, Rule, by_baseline
from reader.formats.pdf.tables.aligned import aligned_tables
from reader.formats.pdf.tables.found import Found, Lines, kind_of
from reader.formats.pdf.tables.ruled import cut_at_walls, ruled_tables

__all__ = ["Found", "find_tables"]


def find_tables(
    pieces: list[Piece], rows: list[Row], lines: Lines, cutter: Cutter, charts: Sequence[Area]
) -> tuple[list[Found], list[Piece]]:
    """Also the pieces, as the tables have cut them. `rows` are the same pieces, by baseline."""
    walls: Sequence[Rule] = lines.down
    if walls and (cut := cut_at_walls(pieces, walls, cutter)) is not pieces:
        pieces, rows = cut, by_baseline(cut)
    found = list(ruled_tables(rows, lines)) if walls else []
    charts = [chart for chart in charts if not _is_table(chart, rows)]
    if found or charts:
        taken = {piece for table in found for piece in table.pieces}
        rows = [
            free
            for row in rows
            if (free := [p for p in row if p not in taken and not _is_in(p, charts)])
        ]
    if any(len(row) > 1 for row in rows):
        found += aligned_tables(pieces, rows, lines, cutter)
    return found, pieces


def _is_table(chart: Area, rows: Sequence[Row]) -> bool:
    """Whatever is drawn there, a chart has few lines with several long figures."""
    level = (row for row in rows if chart.top < row[0].y < chart.bottom)
    figures = (
        sum(len(p.text) > 4 and kind_of(p.text) == "amount" and _is_in(p, [chart]) for p in row)
        for row in level
    )
    return sum(count > 2 for count in figures) > 2


def _is_in(piece: Piece, charts: Sequence[Area]) -> bool:
    x, y = (piece.left + piece.right) / 2, piece.y
    return any(chart.meets(Area(x, y, x, y), 3 * piece.size) for chart in charts)
