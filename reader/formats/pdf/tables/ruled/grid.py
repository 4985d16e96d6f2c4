"""The grids that a page's ruling lines make."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from reader.formats.pdf.geometry import PieceRow, Rule
from reader.formats.pdf.tables.cell_text import body_y
from reader.formats.pdf.tables.thresholds import (
    FLOOR_SHORTFALL,
    MOST_BOX_WALLS,
    MOST_RULES,
    NARROWEST_CELL,
    OVERHANG,
    ROW_REACH,
    TOUCH,
    WALL_UNDER_HEADER,
    WHOLE_WALL,
)


def find_grids(across: Sequence[Rule], down: Sequence[Rule]) -> Iterator["RuledGrid"]:
    """Each set of lines that touch, if it has a wall inside it."""
    if len(across) + len(down) > MOST_RULES:
        return
    for floors, walls in _touching(across, down):
        for grid in _boxes(RuledGrid(sorted(floors), sorted(walls)), sorted(floors), walls):
            if grid.column_count > 1 and grid.band_count > 0:
                yield grid


def _boxes(grid: "RuledGrid", floors: list[Rule], walls: list[Rule]) -> Iterator["RuledGrid"]:
    """The grid, cut between tables that share a frame, as an invoice's lines and its taxes do."""
    if not (cuts := list(_new_columns_at(grid))):
        yield grid
        return
    for top, bottom in pairwise([grid.ys[0] - TOUCH, *cuts, grid.ys[-1] + TOUCH]):
        clipped = (Rule(wall.at, max(wall.start, top), min(wall.end, bottom)) for wall in walls)
        down = sorted(wall for wall in clipped if _length(wall) > NARROWEST_CELL)
        across = [floor for floor in floors if top - TOUCH < floor.at < bottom + TOUCH]
        if across and down:
            yield RuledGrid(across, down)


def _new_columns_at(grid: "RuledGrid") -> Iterator[float]:
    """The floors at which some walls have ended for good, and others begin."""
    if min(grid.wall_shares[1:-1], default=1) > WHOLE_WALL or len(grid.xs) > MOST_BOX_WALLS:
        return
    middles = [(top + bottom) / 2 for top, bottom in pairwise(grid.ys)]
    bands = [{at for at in range(1, grid.column_count) if grid.has_wall(at, y)} for y in middles]
    above: set[int] = set()
    for band, walls in enumerate(bands):
        ended, begun = above.difference(*bands[band:]), walls - above
        if ended and begun and len(ended) != len(begun):  # as many have only moved
            yield grid.ys[band]
            above = set()
        above |= walls


class _TouchingRules(NamedTuple):
    floors: set[Rule]
    walls: list[Rule]


def _touching(across: Sequence[Rule], down: Sequence[Rule]) -> list[_TouchingRules]:
    """The lines in groups: two walls are in one if they meet the same floor."""
    ys = [rule.at for rule in across]
    groups: list[_TouchingRules] = []
    for wall in down:
        level = across[bisect_left(ys, wall.start - TOUCH) : bisect_right(ys, wall.end + TOUCH)]
        floors = {rule for rule in level if rule.start - TOUCH < wall.at < rule.end + TOUCH}
        walls = [wall]
        for group in [group for group in groups if not floors.isdisjoint(group.floors)]:
            groups.remove(group)
            floors, walls = floors | group.floors, walls + group.walls
        if floors:
            groups.append(_TouchingRules(floors, walls))
    return groups


class RuledGrid:
    """Walls at `xs` and floors at `ys`, any of which may be drawn only in part.

    Column n lies between walls n and n + 1, and *band* n between floors n and n + 1.
    """

    def __init__(self, floors: list[Rule], walls: list[Rule]) -> None:
        self.xs, self._walls = _by_place(walls, floors)
        self.ys, self._floors = _by_place(floors, walls)
        whole_width = self.xs[-1] - self.xs[0] - 2 * FLOOR_SHORTFALL
        # For each wall, the share of the grid's height over which it is drawn.
        self.wall_shares = [sum(map(_length, wall)) / (self.height or 1) for wall in self._walls]
        self.whole_floors = [max(map(_length, floor)) > whole_width for floor in self._floors]

    @property
    def height(self) -> float:
        return self.ys[-1] - self.ys[0]

    @property
    def column_count(self) -> int:
        return len(self.xs) - 1

    @property
    def band_count(self) -> int:
        return len(self.ys) - 1

    def text_inside(self, rows: Sequence[PieceRow]) -> Iterator[PieceRow]:
        """What each row at the grid's height has inside it, which may be nothing."""
        left, right, top, bottom = self.xs[0] - OVERHANG, self.xs[-1], self.ys[0], self.ys[-1]
        for row in rows:
            if top - ROW_REACH < row[0].y < bottom + ROW_REACH:
                yield [p for p in row if left <= p.left < right and top < body_y(p) < bottom]

    def has_wall(self, wall: int, y: float) -> bool:
        """Whether that wall is drawn at this height."""
        return any(rule.start <= y <= rule.end for rule in self._walls[wall])

    def has_floor(self, floor: int, column: int) -> bool:
        """Whether that floor is drawn across the middle of this column."""
        x = (self.xs[column] + self.xs[column + 1]) / 2
        return any(rule.start <= x <= rule.end for rule in self._floors[floor])

    def is_spanned_by(self, edge: Rule) -> bool:
        return (
            edge.start < self.xs[0] + FLOOR_SHORTFALL and edge.end > self.xs[-1] - FLOOR_SHORTFALL
        )

    def add_header_floor(self, edge: Rule) -> None:
        """Parts the first band in two."""
        self.ys.insert(1, edge.at)
        self._floors.insert(1, [edge])
        self.whole_floors.insert(1, True)

    def add_wall(self, x: float, *, under_header: bool) -> None:
        """Parts a column in two, from the top or from under the first band."""
        at = bisect_left(self.xs, x)
        self.xs.insert(at, x)
        self._walls.insert(at, [Rule(x, self.ys[1 if under_header else 0], self.ys[-1])])
        self.wall_shares.insert(at, WALL_UNDER_HEADER if under_header else 1)


def _by_place(rules: list[Rule], crossing: list[Rule]) -> tuple[list[float], list[list[Rule]]]:
    """Where parallel rules stand, and the rules at each place. An open side is a place too."""
    start, end = min(rule.start for rule in crossing), max(rule.end for rule in crossing)
    places: list[float] = []
    groups: list[list[Rule]] = []
    for rule in sorted([Rule(start, 0, 0), *rules, Rule(end, 0, 0)]):
        if not places or rule.at - places[-1] > NARROWEST_CELL:
            places.append(rule.at)
            groups.append([])
        groups[-1].append(rule)
    return places, groups


def _length(rule: Rule) -> float:
    return rule.end - rule.start
