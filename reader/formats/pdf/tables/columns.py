"""The columns of a table without lines, as its rows show them one after the other."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from reader.formats.pdf.cutter import Cutter
from reader.formats.pdf.geometry import Extent, Piece, Row
from reader.formats.pdf.tables.found import Cells, kind_of, merged

CLEAR_GAP, SPACE = 0.38, 0.2  # in type sizes; the second is enough between cells that line up
LEVEL = 0.3  # in type sizes: edges that differ by less are aligned


class Columns:
    """They never overlap."""

    def __init__(self, cutter: Cutter) -> None:
        self._cutter = cutter
        self.lefts: list[float] = []
        self.rights: list[float] = []
        self.figured: list[bool] = []  # it holds amounts, and is not the first

    @property
    def extents(self) -> list[Extent]:
        return list(zip(self.lefts, self.rights, strict=True))

    def under(self, piece: Piece) -> range:
        """The columns that it overlaps. If none, the range starts where a new one would."""
        return range(bisect_right(self.rights, piece.left), bisect_left(self.lefts, piece.right))

    def add(self, row: Row) -> None:
        for piece in row:
            under, amount = self.under(piece), kind_of(piece.text) == "amount"
            at = under.start
            if not under:
                self.insert(at, piece, amount and at > 0)
            elif len(under) == 1:
                self.lefts[at] = min(self.lefts[at], piece.left)
                self.rights[at] = max(self.rights[at], piece.right)

    def takes(self, row: Row) -> bool:
        """Adds the usual row at little cost: a piece a column, and amounts where they belong."""
        places, last, figured = [], -1, False
        for piece in row:
            at = bisect_right(self.rights, piece.left)
            if at <= last or bisect_left(self.lefts, piece.right) != at + 1:
                return False
            figured = figured or (self.figured[at] and kind_of(piece.text) == "amount")
            places.append(last := at)
        if figured:
            for at, piece in zip(places, row, strict=True):
                if piece.left < self.lefts[at]:
                    self.lefts[at] = piece.left
                if piece.right > self.rights[at]:
                    self.rights[at] = piece.right
        return figured

    def insert(self, at: int, piece: Piece, figured: bool = False) -> None:
        self.lefts.insert(at, piece.left)
        self.rights.insert(at, piece.right)
        self.figured.insert(at, figured)

    def recut(self, row: Row) -> Row:
        """Cells that stand too close to have been told apart."""
        return [part for piece in row for part in self._parts(piece)]

    def _parts(self, piece: Piece) -> Row:
        if " " not in piece.text or len(under := self.under(piece)) < 2:
            return [piece]
        ends, starts = (
            self.rights[under.start : under.stop - 1],
            self.lefts[under.start + 1 : under.stop],
        )
        xs = sorted([*ends, *starts, *[(a + b) / 2 for a, b in zip(ends, starts, strict=True)]])
        for least, suits in ((CLEAR_GAP, self._is_within), (SPACE, self._is_flush)):
            parts = self._cutter.cut(piece, xs, least)
            places = [self.under(part) for part in parts]
            if len({own.start for own in places if len(own) == 1}) == len(parts) > 1 and all(
                suits(part, own.start) for part, own in zip(parts, places, strict=True)
            ):
                return parts
        return [piece]

    def _is_within(self, piece: Piece, at: int) -> bool:
        slack = 1.5 * piece.size
        near = piece.left > self.lefts[at] - slack and piece.right < self.rights[at] + 2 * slack
        return not at or near or abs(piece.left - self.lefts[at]) < 1

    def _is_flush(self, piece: Piece, at: int) -> bool:
        return min(abs(piece.left - self.lefts[at]), abs(piece.right - self.rights[at])) < 0.7

    def fits(self, row: Row) -> bool:
        """Whether its pieces stand one under each column. A label may run over several."""
        good = bad = 0
        last = -1
        for piece in row:
            under = self.under(piece)
            if len(under) == 1 and under.start > last:
                good += 1
            elif len(under) > 1 and piece is row[0] and not any(self.figured[: under.stop]):
                good += 0
            elif under or not 0 < under.start < len(self.lefts):
                bad += 2 if under else 1
            last = max(last, under.stop - 1)
        return good > 0 and bad <= good

    def figures(self, row: Row) -> tuple[int, int]:
        """How many amounts it has under the columns of amounts, and how many other texts."""
        kinds = [kind_of(p.text) for p in row if any(self.figured[at] for at in self.under(p))]
        return kinds.count("amount"), len(kinds) - kinds.count("amount") - kinds.count("blank")

    def place(self, row: Row) -> Cells:
        line: Cells = {}
        for piece in row:
            at, stop = bisect_right(self.rights, piece.left), bisect_left(self.lefts, piece.right)
            if stop <= at:
                at = self.nearest(piece)
            elif stop > at + 1 and kind_of(piece.text) == "amount":
                at = stop - 1
            line[at] = merged(line[at], piece) if at in line else piece
        return line

    def nearest(self, piece: Piece) -> int:
        return min(
            range(len(self.lefts)),
            key=lambda at: max(self.lefts[at] - piece.right, piece.left - self.rights[at]),
        )

    def merge_strays(self, rows: Sequence[Row]) -> None:
        """Neighbours that no line fills both, as short labels and indented ones, are one."""
        if any(len(row) == len(self.lefts) for row in rows):
            return
        filled = [{self.under(piece).start for piece in row} for row in rows]
        for at in range(len(self.lefts) - 1, 0, -1):
            gap = (self.lefts[at] - self.rights[at - 1]) / rows[0][0].size
            alike = not (self.figured[at] or self.figured[at - 1]) and gap < 3
            named = any(not any(n in own for own in filled[1:]) for n in (at - 1, at))
            named &= at - 1 in filled[0] or at in filled[0]
            if (
                alike or gap < 0.5 or (named and len(rows) > 2 and not any(self.figured))
            ) and not any(at in own and at - 1 in own for own in filled):
                self.figured[at - 1] |= self.figured[at]
                del self.lefts[at], self.rights[at - 1], self.figured[at]
                filled = [{n - (n >= at) for n in own} for own in filled]

    def split(self, rows: list[Row], names: Row) -> list[Row]:
        """Two names over one column part it, if its cells have a gap there."""
        for first, second in pairwise(names):
            under = self.under(second)
            if len(under) != 1 or under != self.under(first) or self.figured[under.start]:
                continue
            x = second.left - 1
            crossing = [p for row in rows for p in row if p.left < x - 2 and x + 2 < p.right]
            cut = {piece: self._cutter.cut(piece, [x], 0.1) for piece in crossing}
            if sum(len(parts) > 1 for parts in cut.values()) >= 0.8 * len(cut):
                rows = [[part for p in row for part in cut.get(p, (p,))] for row in rows]
                at = under.start
                ends = [p.right for row in rows for p in row if self.lefts[at] < p.right < x + 1]
                self.insert(
                    at, first._replace(left=self.lefts[at], right=max([first.right, *ends]))
                )
                self.lefts[at + 1] = max(x + 0.5, self.rights[at] + 0.1)
        return rows


def is_aligned(pieces: Sequence[Piece]) -> bool:
    """Whether most of a column's pieces share an edge or their middle with the one before."""
    level = sum(
        min(abs(a.left - b.left), abs(a.right - b.right), abs(a.left + a.right - b.left - b.right))
        < LEVEL * a.size * (6 if kind_of(a.text) == "amount" else 1)
        for a, b in pairwise(pieces)
    )
    return level >= 0.5 * (len(pieces) - 1)
