"""Where two tables stand side by side, and not one table with a spacer column in it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

import polars as pl

from reader.language.folding import fold
from reader.sheets.grid import Merge, positions, without_blank_rows
from reader.sheets.labels import is_label, may_be_label, read_label
from reader.sheets.layout import header
from reader.sheets.layout.lines import Kind, Line, column_kinds, read_lines
from reader.sheets.table import ROW

_FEW_CELLS = 20_000
_SEARCHED = 60  # lines at each end
_MAX_CUTS = 30


@dataclass(frozen=True)
class _Side:
    names: Sequence[Line]
    body: Sequence[Line]  # its first and last lines
    rows: pl.Series  # of all its body
    kinds: Sequence[Kind]

    @property
    def stands_alone(self) -> bool:
        return "number" in self.kinds and ("word" in self.kinds or "date" in self.kinds)

    @property
    def totals(self) -> bool:
        valued = [line for line in self.body if line.has_values]
        return any(is_label(line.label, "total") for line in valued[1:])


def find_cut(piece: pl.DataFrame, merges: Sequence[Merge], declared: Collection[int]) -> int | None:
    """The first column of the second table. `declared` are those of the workbook's tables."""
    filled = sorted(int(at) for at in positions(piece) if piece[at].null_count() < piece.height)
    spaced = [right for left, right in pairwise(filled) if right > left + 1]
    cuts = sorted({*spaced, *_labelled(piece, filled), *declared} & {*filled[1:]})[:_MAX_CUTS]
    for cut, end in pairwise([*cuts, filled[-1] + 1] if cuts else ()):
        left = _side(piece, [at for at in filled if at < cut], merges)
        right = _side(piece, [at for at in filled if cut <= at < end], merges)
        if left and right and _overlap(left, right):
            both = left.stands_alone and right.stands_alone and left.totals and right.totals
            if cut in declared or both or (cut in spaced and _differ(left, right)):
                return cut
    return None


def _labelled(piece: pl.DataFrame, filled: Sequence[int]) -> list[int]:
    """A second column that holds totals' labels, as in a balance sheet with no spacer."""
    if len(filled) < 4 or piece.height * piece.width > _FEW_CELLS:
        return []
    has = piece.slice(1).select(may_be_label(pl.col(str(at))).any() for at in filled).row(0)
    return [at for at, labels in zip(filled, has, strict=True) if labels][1:]


def _side(piece: pl.DataFrame, columns: Sequence[int], merges: Sequence[Merge]) -> _Side | None:
    cells = without_blank_rows(piece.select(ROW, *map(str, columns)))
    rest = cells.slice(_SEARCHED).tail(_SEARCHED)
    if len(lines := read_lines(pl.concat([cells.head(_SEARCHED), rest]))) < 2:
        return None
    names, first = header.find_header(lines, merges)
    first = names[-1].row + 1 if names else first
    if not (body := [line for line in lines if line.row >= first]):
        return None
    valued = [line for line in body if line.has_values][:3] or body
    return _Side(
        names, body, cells[ROW].filter(cells[ROW] >= first), [*column_kinds(valued).values()]
    )


def _overlap(left: _Side, right: _Side) -> bool:
    tops = [(side.names or side.body)[0].row for side in (left, right)]
    return bool(max(tops) <= min(left.rows[-1], right.rows[-1]))


def _differ(left: _Side, right: _Side) -> bool:
    """The two halves of one table have the same rows, but for its totals and its sparse columns."""
    if not (left.stands_alone or right.stands_alone):
        return False
    both = left.stands_alone and right.stands_alone
    for one, other in ((left, right), (right, left)):
        own = {line.row: line for line in other.body}.get(one.names[-1].row if one.names else 0)
        if both and own and own.has_values:
            return True  # its header stands beside the other's entries
        end = other.rows[-1]
        longer = [line for line in one.body if line.row > end and not read_label(line.label)]
        solid = other.rows.len() >= one.rows.filter(one.rows <= end).len() - 2
        if both and solid and any(len(line.cells) > 1 and line.has_values for line in longer):
            return True
        if one is right and left.stands_alone and solid and len(longer) > 2 and right.names:
            return "number" not in right.kinds
    names = [
        {fold(c.text) for line in s.names[-1:] for c in line.cells.values()} for s in (left, right)
    ]
    return both and right.kinds[0] != "number" and bool(names[0] & names[1])
