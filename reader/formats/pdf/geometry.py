"""Where things stand on a page, in points, once its text is upright: x to the right, y down."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from reader.formats.pdf.thresholds import SAME_LINE
from reader.pages.draft import Line, lines_of

CharSpan = tuple[int, int]  # start and end, among a page's characters
Extent = tuple[float, float]  # left and right
Matrix = tuple[float, float, float, float, float, float]

POINTS_PER_INCH = 72


class Piece(NamedTuple):
    """Words on one baseline with no wide gap between them. Its first fields are a `Line`'s."""

    text: str
    y: float
    size: float
    bold: bool
    left: float
    right: float
    span: CharSpan


PieceRow = list[Piece]  # on one baseline, from left to right

by_left, by_y = attrgetter("left"), attrgetter("y")


class PageArea(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def surface(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def surrounds(self, other: "PageArea") -> bool:
        return self.holds(other.left, other.top) and self.holds(other.right, other.bottom)

    def nearest(self, x: float, y: float) -> tuple[float, float]:
        """The point of the area that is closest to this one."""
        return min(max(x, self.left), self.right), min(max(y, self.top), self.bottom)

    def within(self, other: "PageArea") -> "PageArea":
        """The part that lies inside the other area. It has no surface if there is none."""
        return PageArea(
            *other.nearest(self.left, self.top), *other.nearest(self.right, self.bottom)
        )

    def meets(self, other: "PageArea", reach: float = 0) -> bool:
        """Whether the areas overlap, or are less than `reach` apart."""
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


def as_lines(pieces: Iterable[Piece | Line]) -> list[Line]:
    """Each piece as a line. Every line of a file passes here, so its fields are not named."""
    fields = len(Line._fields)
    return lines_of([piece[:fields] for piece in pieces])


def around(areas: Iterable[PageArea]) -> PageArea:
    """The smallest area that holds all of these."""
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return PageArea(min(lefts), min(tops), max(rights), max(bottoms))


def moved(left: float, top: float, right: float, bottom: float, by: Matrix) -> PageArea:
    """The smallest upright area that holds this rectangle once the matrix has transformed it."""
    a, b, c, d, e, f = by
    if not (b or c):
        x0, x1, y0, y1 = a * left + e, a * right + e, d * top + f, d * bottom + f
        return PageArea(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
    (x0, x1), (x2, x3) = sorted((a * left, a * right)), sorted((c * top, c * bottom))
    (y0, y1), (y2, y3) = sorted((b * left, b * right)), sorted((d * top, d * bottom))
    return PageArea(x0 + x2 + e, y0 + y2 + f, x1 + x3 + e, y1 + y3 + f)


def then(first: Sequence[float], second: Matrix) -> Matrix:
    """The matrix that does what `first` does, and then what `second` does."""
    a, b, c, d, e, f = first
    p, q, r, s, t, u = second
    return (
        a * p + b * r, a * q + b * s,
        c * p + d * r, c * q + d * s,
        e * p + f * r + t, e * q + f * s + u,
    )  # fmt: skip


class Cluster(NamedTuple):
    area: PageArea
    members: int


def clusters(areas: Iterable[PageArea], reach: float) -> list[Cluster]:
    """The areas that lie within reach of each other, as one, with how many they are."""
    found: list[Cluster] = []
    for area in areas:
        members = 1
        while near := [other for other in found if area.meets(other.area, reach)]:
            found = [other for other in found if other not in near]
            area = around([area, *(other.area for other in near)])
            members += sum(other.members for other in near)
        found.append(Cluster(area, members))
    return found


def by_baseline(pieces: Iterable[Piece]) -> list[PieceRow]:
    """The pieces as rows, from top to bottom. A row's largest piece sets its baseline."""
    rows: list[PieceRow] = []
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
