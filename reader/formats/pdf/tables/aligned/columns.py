"""The columns of a table without lines, as its rows show them one after the other."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import chain, pairwise

from reader.formats.pdf.cutter import Cutter
from reader.formats.pdf.geometry import Extent, Piece, PieceRow
from reader.formats.pdf.tables.cell_text import cell_shape, holds_amount, holds_date, merged
from reader.formats.pdf.tables.found import CellLine, put
from reader.formats.pdf.tables.thresholds import (
    CLASH_WEIGHT,
    CLEAR_GAP,
    FLUSH,
    HAIR,
    LEFT_REACH,
    LEFT_SLACK,
    NARROWEST_SPACE,
    OVERHANG,
    RIGHT_SLACK,
    SAME_PLACE,
    SPACE,
    SPLIT_CELLS,
    STRAY_FIGURES_GAP,
    STRAY_WORDS_GAP,
    TABLE_ROWS,
)
from reader.language.figures import Shape


class AlignedColumns:
    """Columns from left to right, which widen as rows are added but never overlap."""

    def __init__(self, cutter: Cutter, seed: PieceRow) -> None:
        self._cutter, self._is_dated = cutter, holds_date(seed[0])
        self.lefts: list[float] = []
        self.rights: list[float] = []
        self.of_amounts: list[bool] = []  # never the first column, whose figures name the rows
        self.add(seed)

    @property
    def extents(self) -> list[Extent]:
        return list(zip(self.lefts, self.rights, strict=True))

    @property
    def are_all_words(self) -> bool:
        return not any(self.of_amounts)

    def under(self, piece: Piece) -> range:
        """The columns that the piece overlaps. If none, the range starts where a new one would."""
        return range(bisect_right(self.rights, piece.left), bisect_left(self.lefts, piece.right))

    def nearest(self, piece: Piece) -> int:
        """The column that is closest to the piece."""
        return min(
            range(len(self.lefts)),
            key=lambda at: max(self.lefts[at] - piece.right, piece.left - self.rights[at]),
        )

    def is_beside(self, row: PieceRow) -> bool:
        """Whether the row is one text that stands beside the table."""
        if len(row) > 1:
            return False
        [piece] = row
        return piece.right < self.lefts[0] - LEFT_REACH * piece.size or piece.left > self.rights[-1]

    def shapes_under_amounts(self, row: PieceRow) -> set[Shape]:
        """The shapes of what the row has in the columns of amounts."""
        return {cell_shape(piece.text) for piece in row if self._meets_amounts(piece)}

    def has_amounts(self, row: PieceRow) -> bool:
        """Whether the row has an amount in a column of amounts."""
        return any(holds_amount(piece) and self._meets_amounts(piece) for piece in row)

    def _meets_amounts(self, piece: Piece) -> bool:
        under = self.under(piece)
        return any(self.of_amounts[under.start : under.stop])

    def fits(self, row: PieceRow) -> bool:
        """Whether the row's pieces mostly stand one in each column. A label may span several."""
        fitting = misfits = 0
        last = -1
        for piece in row:
            under = self.under(piece)
            if len(under) == 1 and under.start > last:
                fitting += 1
            elif not under:
                if under.start in (0, len(self.lefts)):  # between two, it may be a new column
                    misfits += 1
            elif piece is not row[0] or any(self.of_amounts[: under.stop]):
                misfits += CLASH_WEIGHT
            last = max(last, under.stop - 1)
        return fitting > 0 and misfits <= fitting

    def place(self, row: PieceRow) -> CellLine:
        """The row by column. Across several, an amount is in the last and a text in the first."""
        line: CellLine = {}
        for piece in row:
            under = self.under(piece)
            if not under:
                put(line, self.nearest(piece), piece)
            elif len(under) > 1 and holds_amount(piece):
                put(line, under[-1], piece)
            else:
                put(line, under.start, piece)
        return line

    def add(self, row: PieceRow) -> None:
        """Widens the columns to hold the row, and opens one for each piece that is in none."""
        for piece in row:
            under = self.under(piece)
            if not under:
                self.insert(under.start, piece, of_amounts=under.start > 0 and holds_amount(piece))
            elif len(under) == 1:
                self.widen(under.start, piece)

    def add_if_plain(self, row: PieceRow) -> bool:
        """Adds the usual row cheaply: one piece a column, and an amount where one belongs."""
        places, last, has_amount = [], -1, False
        for piece in row:
            at = bisect_right(self.rights, piece.left)
            if at <= last or bisect_left(self.lefts, piece.right) != at + 1:
                return False
            has_amount = has_amount or (self.of_amounts[at] and holds_amount(piece))
            places.append(at)
            last = at
        if has_amount:
            for at, piece in zip(places, row, strict=True):
                self.widen(at, piece)
        return has_amount

    def widen(self, at: int, piece: Piece) -> None:
        if piece.left < self.lefts[at]:
            self.lefts[at] = piece.left
        if piece.right > self.rights[at]:
            self.rights[at] = piece.right

    def insert(self, at: int, piece: Piece, *, of_amounts: bool = False) -> None:
        self.lefts.insert(at, piece.left)
        self.rights.insert(at, piece.right)
        self.of_amounts.insert(at, of_amounts)

    def recut(self, row: PieceRow) -> PieceRow:
        """The row, cut between cells that stand too close to have been told apart."""
        if len(row) > 1 and self._is_detail(row):
            return [reduce(merged, row)]
        return [part for piece in row for part in self._cells_of(piece, self._is_flush)]

    def _is_detail(self, row: PieceRow) -> bool:
        """Whether the row is a text and its amount within a column of text, or indented in one."""
        first, last = self.under(row[0]), self.under(row[-1])
        if len(first) != 1 or first.start == 0 or self.of_amounts[first.start]:
            return False
        is_indented = self._is_dated and row[0].left > self.lefts[first.start] + OVERHANG
        stops_short = not last and last.start == first.stop < len(self.lefts)
        return holds_amount(row[-1]) and (last == first or (is_indented and stops_short))

    def recut_names(self, row: PieceRow) -> PieceRow:
        """A header's last line, cut at any space that gives each column the words above it."""
        if len(row) == 1 or self.are_all_words:
            return row
        return [part for piece in row for part in self._cells_of(piece, lambda *_: True)]

    def _cells_of(self, piece: Piece, at_space: Callable[[Piece, int], bool]) -> PieceRow:
        """The piece cut at clear gaps between columns, or at mere spaces if the parts line up."""
        if " " not in piece.text or len(under := self.under(piece)) <= 1:
            return [piece]
        gutters = [(self.rights[before], self.lefts[at]) for before, at in pairwise(under)]
        xs = sorted(x for start, end in gutters for x in (start, (start + end) / 2, end))
        for least_gap, suits in ((CLEAR_GAP, self._is_within), (SPACE, at_space)):
            parts = self._cutter.cut(piece, xs, least_gap)
            if len(parts) > 1 and self._are_cells(parts, suits):
                return parts
        return [piece]

    def _are_cells(self, parts: PieceRow, suits: Callable[[Piece, int], bool]) -> bool:
        """Whether each part has a column to itself, and suits it."""
        places = [under.start for under in map(self.under, parts) if len(under) == 1]
        return len(set(places)) == len(parts) and all(map(suits, parts, places))

    def _is_within(self, piece: Piece, at: int) -> bool:
        """Whether the piece is a label, starts with its column, or hardly sticks out of it."""
        if at == 0 or abs(piece.left - self.lefts[at]) < SAME_PLACE:
            return True
        return (
            piece.left > self.lefts[at] - LEFT_SLACK * piece.size
            and piece.right < self.rights[at] + RIGHT_SLACK * piece.size
        )

    def _is_flush(self, piece: Piece, at: int) -> bool:
        return min(abs(piece.left - self.lefts[at]), abs(piece.right - self.rights[at])) < FLUSH

    def merge_strays(self, rows: Sequence[PieceRow]) -> None:
        """Makes one column of neighbours that no line fills both, as short and indented labels."""
        if any(len(row) == len(self.lefts) for row in rows):
            return
        filled = [{self.under(piece).start for piece in row} for row in rows]
        for at in range(len(self.lefts) - 1, 0, -1):
            side_by_side = any({at - 1, at} <= columns for columns in filled)
            if not side_by_side and self._is_stray(at, filled, rows[0][0].size):
                self.of_amounts[at - 1] |= self.of_amounts[at]
                self._join_to_previous(at)
                filled = [{n - 1 if n >= at else n for n in columns} for columns in filled]

    def _is_stray(self, at: int, filled: list[set[int]], size: float) -> bool:
        """Whether column `at` belongs with the one before. `filled` has each row's columns."""
        gap = (self.lefts[at] - self.rights[at - 1]) / size
        both_words = not (self.of_amounts[at] or self.of_amounts[at - 1])
        if gap < (STRAY_WORDS_GAP if both_words else STRAY_FIGURES_GAP):
            return True
        # A name that is not right over its cells has opened a column of its own.
        pair, header, body = {at - 1, at}, filled[0], set().union(*filled[1:])
        is_only_a_name = not pair.isdisjoint(header) and not pair <= body
        return is_only_a_name and len(filled) >= TABLE_ROWS and self.are_all_words

    def fold_details(self, body: Sequence[PieceRow], header: Sequence[PieceRow]) -> None:
        """Joins each nameless column that only a payment's details fill to the text before it."""
        unused = set(range(2, len(self.lefts) - 1))
        for row in [*header, *(row for row in body if self.under(row[0]).start == 0)]:
            unused.difference_update(*map(self.under, row))
            if not unused:
                return
        for at in sorted(unused, reverse=True):
            if not self.of_amounts[at - 1]:
                self._join_to_previous(at)

    def _join_to_previous(self, at: int) -> None:
        del self.lefts[at], self.rights[at - 1], self.of_amounts[at]

    def split(self, rows: list[PieceRow], names: PieceRow) -> list[PieceRow]:
        """Parts each column of words that has two names over it, and gives the rows cut there."""
        for first, second in pairwise(names):
            under = self.under(second)
            if len(under) != 1 or under != self.under(first) or self.of_amounts[under.start]:
                continue
            x = second.left - SAME_PLACE
            if cut_rows := self._cut_at(rows, x):
                rows = cut_rows
                self._part_at(under.start, x, first, rows)
        return rows

    def _cut_at(self, rows: list[PieceRow], x: float) -> list[PieceRow] | None:
        """The rows cut at x, if nearly all the pieces that cross it have a space there."""
        crossing = [p for p in chain(*rows) if p.left < x - OVERHANG and x + OVERHANG < p.right]
        parts = {piece: self._cutter.cut(piece, [x], NARROWEST_SPACE) for piece in crossing}
        if sum(len(cut) > 1 for cut in parts.values()) < SPLIT_CELLS * len(parts):
            return None
        return [[part for piece in row for part in parts.get(piece, (piece,))] for row in rows]

    def _part_at(self, at: int, x: float, name: Piece, rows: list[PieceRow]) -> None:
        """Makes two columns of column `at`: one under `name` that ends before x, and the rest."""
        ends = [p.right for p in chain(*rows) if self.lefts[at] < p.right < x + SAME_PLACE]
        self.insert(at, name._replace(left=self.lefts[at], right=max([name.right, *ends])))
        self.lefts[at + 1] = max(x + SAME_PLACE / 2, self.rights[at] + HAIR)
