"""Where things stand on a page, in points, once its text is upright: x to the right, y down."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

Span = tuple[int, int]  # of a page's characters
Extent = tuple[float, float]  # left and right
Matrix = tuple[float, float, float, float, float, float]

SAME_LINE = 0.4  # in type sizes: baselines that differ by less are one


class Piece(NamedTuple):
    """Words on one baseline with no wide gap between them. It begins like a `Line`."""

    text: str
    y: float
    size: float
    bold: bool
    left: float
    right: float
    span: Span


PieceRow = list[Piece]  # on one baseline, from left to right
Row = PieceRow

by_left, by_y = attrgetter("left"), attrgetter("y")


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def surface(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def meets(self, other: "Area", reach: float = 0) -> bool:
        return (
            self.left - reach < other.right
            and other.left < self.right + reach
            and self.top - reach < other.bottom
            and other.top < self.bottom + reach
        )


class Rule(NamedTuple):
    """A straight line across or down the page."""

    at: float
    start: float
    end: float


def around(areas: Iterable[Area]) -> Area:
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return Area(min(lefts), min(tops), max(rights), max(bottoms))


def moved(left: float, top: float, right: float, bottom: float, by: Matrix) -> Area:
    a, b, c, d, e, f = by
    if not (b or c):
        x0, x1, y0, y1 = a * left + e, a * right + e, d * top + f, d * bottom + f
        return Area(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
    (x0, x1), (x2, x3) = sorted((a * left, a * right)), sorted((c * top, c * bottom))
    (y0, y1), (y2, y3) = sorted((b * left, b * right)), sorted((d * top, d * bottom))
    return Area(x0 + x2 + e, y0 + y2 + f, x1 + x3 + e, y1 + y3 + f)


def then(first: Sequence[float], second: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    p, q, r, s, t, u = second
    return (
        a * p + b * r, a * q + b * s,
        c * p + d * r, c * q + d * s,
        e * p + f * r + t, e * q + f * s + u,
    )  # fmt: skip


def clusters(areas: Iterable[Area], reach: float) -> list[tuple[Area, int]]:
    """The areas that lie within reach of each other, as one, with how many they are."""
    found: list[tuple[Area, int]] = []
    for area in areas:
        count = 1
        while near := [other for other in found if area.meets(other[0], reach)]:
            found = [other for other in found if other not in near]
            area = around([area, *(other for other, _ in near)])
            count += sum(number for _, number in near)
        found.append((area, count))
    return found


def by_baseline(pieces: Iterable[Piece]) -> list[Row]:
    """From top to bottom."""
    rows: list[Row] = []
    y = size = -1e9
    for piece in sorted(pieces, key=by_y):
        if piece.y - y < SAME_LINE * (size if size > piece.size else piece.size):
            rows[-1].append(piece)
            if piece.size <= size:
                continue
        else:
            rows.append([piece])
        y, size = piece.y, piece.size
    for row in rows:
        if len(row) > 1:
            row.sort(key=by_left)
    return rows
