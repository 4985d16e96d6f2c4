"""Tables whose columns are parted by lines."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from reader.formats.pdf.cutter import Cutter
from reader.formats.pdf.geometry import Piece, Row, Rule
from reader.formats.pdf.tables.found import Cells, Found, Lines, is_caption, kind_of
from reader.formats.pdf.tables.grid import Grid

TOUCH = 2.5  # points between two lines that meet
MOST_RULES = 2_000


def cut_at_walls(pieces: list[Piece], walls: Sequence[Rule], cutter: Cutter) -> list[Piece]:
    """The same list if no line runs down through a piece."""
    xs, cut = [wall.at for wall in walls], {}
    for piece in pieces:
        first, end = bisect_left(xs, piece.left + 2), bisect_left(xs, piece.right - 2)
        if first < end:
            y = piece.y - 0.3 * piece.size
            if own := [wall.at for wall in walls[first:end] if wall.start < y < wall.end]:
                cut[piece] = cutter.cut_at_walls(piece, own)
    return [part for piece in pieces for part in cut.get(piece, (piece,))] if cut else pieces


def ruled_tables(rows: Sequence[Row], lines: Lines) -> Iterator[Found]:
    """The smallest first, since a frame around the page may hold others."""
    taken: set[Piece] = set()
    for grid in sorted(_grids(lines.across, lines.down), key=lambda g: g.ys[-1] - g.ys[0]):
        left, right, top, bottom = grid.xs[0] - 2, grid.xs[-1], grid.ys[0], grid.ys[-1]
        inside = [
            own
            for row in rows
            if top - 9 < row[0].y < bottom + 9
            if (
                own := [
                    p
                    for p in row
                    if left <= p.left < right and top < p.y - 0.3 * p.size < bottom
                    if p not in taken
                ]
            )
        ]
        if inside and (table := grid.table(inside, lines)):
            above = [row for row in rows if row[0].y < top + 1 and taken.isdisjoint(row)]
            table = _with_header(table, above, top)
            taken.update(table.pieces)
            yield table


def _with_header(table: Found, above: list[Row], top: float) -> Found:
    """A grid that opens with figures may have the names of its columns over its top line."""
    figured = {
        at for line in table.rows[0] for at, p in line.items() if kind_of(p.text) == "amount"
    }
    lefts = [left for left, _ in table.columns]
    names: list[Cells] = []
    for row in reversed(above if figured else ()):
        line = {bisect_right(lefts, piece.left + 3) - 1: piece for piece in row}
        fits = all(at >= 0 and p.right < table.columns[at][1] + 3 for at, p in line.items())
        if top - row[0].y > 1.5 * row[0].size or len(line) < len(row) or not fits:
            break
        if is_caption(row[0]) or any(kind_of(piece.text) == "amount" for piece in row):
            break
        if names and max(line) == 0:
            break
        names, top = [line, *names], row[0].y
    if len({at for line in names for at in line}) < max(2, len(figured)):
        return table
    return table._replace(
        rows=[names, *table.rows],
        pieces=[*[piece for line in names for piece in line.values()], *table.pieces],
        merges=[(first + 1, left, last + 1, right) for first, left, last, right in table.merges],
    )


def _grids(across: Sequence[Rule], down: Sequence[Rule]) -> Iterator["Grid"]:
    """Each set of lines that touch, if one of them runs down inside it."""
    if len(across) + len(down) > MOST_RULES:
        return
    ys = [rule.at for rule in across]
    groups: list[tuple[set[Rule], list[Rule]]] = []
    for wall in down:
        level = across[bisect_left(ys, wall.start - TOUCH) : bisect_right(ys, wall.end + TOUCH)]
        floors = {rule for rule in level if rule.start - TOUCH < wall.at < rule.end + TOUCH}
        walls = [wall]
        for group in [group for group in groups if not floors.isdisjoint(group[0])]:
            groups.remove(group)
            floors, walls = floors | group[0], walls + group[1]
        if floors:
            groups.append((floors, walls))
    for floors, walls in groups:
        grid = Grid(sorted(floors), sorted(walls))
        if len(grid.xs) > 2 and len(grid.ys) > 1:
            yield grid
