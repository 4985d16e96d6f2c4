"""Weighs all the evidence that a row is no entry. This is the one place where that is decided.

No single sign proves it. Total is also a firm, an undated row may be a pending payment, and an
amount may equal the two above it by chance.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from reader.sheets.entries import blocks
from reader.sheets.entries.arithmetic import Arithmetic, is_towering
from reader.sheets.entries.hierarchy import (
    find_hierarchy,
    find_kin,
    find_namesakes,
    find_opening,
    find_steps,
)
from reader.sheets.entries.row import Match, Row

DOUBTFUL, ENOUGH = 3, 4
_ROUNDS = 4  # a total that is found shortens the runs of the totals around it


def weigh(rows: Sequence[Row], steps: Sequence[float]) -> None:
    """Sets each row's `match`, `weight` and `left_out`."""
    sums = Arithmetic(rows, steps)
    scale = _Scale(rows, sums)
    scale.settle()
    for reconsider in (find_namesakes, find_kin, find_steps, find_hierarchy, find_opening):
        if reconsider(rows, sums):
            scale.settle()
    blocks.extend(rows, sums)


class _Scale:
    def __init__(self, rows: Sequence[Row], sums: Arithmetic) -> None:
        self._sums = sums
        self._filled = filled = [row for row in rows if not row.is_lone or row.label or row.stated]
        self._numbered = {row.number: row for row in filled}
        self._above = {low: high for high, low in pairwise(filled)}
        self._below = dict(pairwise(filled))
        self._peers: dict[Row, int] = {}
        self._starts: set[int] = set()  # the rows after which the totals' runs begin

    def settle(self) -> None:
        for row in self._filled:
            self._judge(row)
        for turn in range(_ROUNDS):
            before = [row.left_out for row in self._filled]
            for down in (True, False):
                for row, match in self._sums.sweep(down=down):
                    if match and _is_better(match, row.match, down=down):
                        row.match = match
                    # At first a likely total is taken for one, to see if the next then adds up.
                    self._judge(row, ENOUGH if turn or not row.match else DOUBTFUL)
            supposed = [row.left_out for row in self._filled]
            self._starts = {row.match.start for row in self._filled if row.left_out and row.match}
            self._compare_peers()
            if before == supposed == [row.left_out for row in self._filled]:
                break
        if turn:
            self._match_anew()

    def _match_anew(self) -> None:
        """A total may have added up only while another row was supposed to be one."""
        totals = {row for row in self._filled if row.left_out}
        for row in totals:
            row.match = None
        for down in (True, False) if totals else ():
            for row, match in self._sums.sweep(down=down):
                if match and row in totals and _is_better(match, row.match, down=down):
                    row.match = match

    def _judge(self, row: Row, enough: int = ENOUGH) -> None:
        row.weight = self._own_weight(row) + self._peers.get(row, 0)
        taxes = row.kind == "tax" and not (row.match and row.match.weight > 1)  # or is their base
        if row.weight < enough:
            row.left_out = ""
        else:
            row.left_out = "annex" if taxes else "balance" if row.kind == "balance" else "total"

    def _own_weight(self, row: Row) -> int:
        if row.is_lone and not row.stated:  # a total that has lost its figures, or a heading
            return ENOUGH * (row.kind == "total" and row.named > 1)
        if not (row.label or row.shape > 0 or row.match or row.stated or row.support):
            return 0
        # Where rows have nothing but a label, a total cannot show by what it lacks.
        sure = row.kind == "total" and row.named > 1
        plain = not row.shape and (
            sure or (row.kind in ("total", "result", "tax") and bool(row.match))
        )
        shape = min(row.shape, 1) if row.kind == "tax" else row.shape
        shape -= row.shape == 1 and row.named < 2 and not row.match  # any entry may lack a cell
        shape -= row.shape == 2 and bool(row.text) and not row.label and not _stands_out(row)
        looks = min(row.stressed, 2) if row.shape >= 0 or row.match else 0
        own = row.named + plain + shape + self._place(row) + self._arithmetic(row)
        return own + looks + row.stated + row.support

    def _place(self, row: Row) -> int:
        """Totals and balances stand at the ends of a table, or of its sections."""
        above, below = self._above.get(row), self._below.get(row)
        outer = above is None or below is None
        if not (row.named or row.shape == 2):
            crowns = above is not None and above.left_out == "total" and row.shape >= 0
            return self._spans(row) * (outer + crowns)
        if row.kind == "balance" and row.named > 1:
            beside = [other for other in (above, below) if other]
            if row.shape < 0 and not row.match and any(own.text == row.text for own in beside):
                return 0  # a journal may open with many entries called "Opening balance"
            opens = above is not None and above.number + 1 < row.number
            return 2 * (outer or opens or any(other.left_out for other in beside))
        end = self._filled[-1]
        if above is None and not row.label and row.number in self._starts:
            return 2  # a total leaves it out
        if above is None and not (row.label or end.label) and end.left_out and end.has == row.has:
            return 1 + bool(end.match and end.match.start < row.number)  # balances, in any language
        ending = self._filled[-4:]
        last = row in ending and all(own.left_out for own in ending[ending.index(row) + 1 :])
        return outer or last or bool(row.named and below and below.apart)

    def _spans(self, row: Row) -> bool:
        """It is the sum of all the rows up to the table's edge."""
        least = 2 if row is self._filled[-1] and len(self._filled) > 3 else 3
        match = None if row.side else row.match
        return bool(match and match.weight >= least and match.start not in self._numbered)

    def _arithmetic(self, row: Row) -> int:
        match = row.match
        if not match or match.weight < 2:
            return max(match.weight if match else 0, self._inexact(row))
        below, base = self._below.get(row), self._numbered.get(match.start)
        # The last of a balance sheet's liabilities is the assets' total less the others.
        if match.based and base and below and below.kind == "total":
            same = (below.figures[at] == base.figures[at] for at in match.columns)
            if any(same):
                return -max(row.stated, 0) - 1
        return match.weight + self._independent(row, match)

    def _inexact(self, row: Row) -> int:
        """For a row with a label of a total, or with none, that is no plain sum."""
        if not row.named and (row.text or row.shape < 2):
            return 0
        ends = row in self._filled[-8 if row.named else -1 :]
        if ends and self._sums.is_otherwise(row, list(self._run_to(row))):
            return 2
        return row.kind in ("total", "") and is_towering(row, self._run_to(row))

    def _run_to(self, row: Row) -> Iterator[Row]:
        """The entries above it, from the nearest, back to the total before them."""
        other = self._above.get(row)
        for _ in range(3):  # the other lines of its own block
            if other and other.named and (other.left_out or other.label == row.label):
                other = self._above.get(other)
        while other and other.left_out != "total":
            if not other.left_out:
                yield other
            other = self._above.get(other)

    def _independent(self, row: Row, match: Match) -> int:
        """Net, tax and gross add up together or not at all; three unrelated columns settle it."""
        beside = self._above.get(row) if match.start < row.number else self._below.get(row)
        if match.based or beside is None or match.weight < DOUBTFUL:
            return 0
        big = [at for at in match.columns if abs(row.figures[at]) >= 100]
        shares = {round(beside.figures[at] / row.figures[at], 3) for at in big}
        return 2 * (len(shares) > 2)

    def _compare_peers(self) -> None:
        """Rows that look alike are alike: a subtotal that is wrong, or 0, is one all the same."""
        alike: defaultdict[Hashable, list[Row]] = defaultdict(list)
        for row in self._filled:
            label = (row.label, row.text if row.shape < 0 else "") if row.named else None
            if label or not row.is_lone:
                alike[label, row.has, row.shape, row.stressed].append(row)
        for peers in alike.values():
            sure = {row: self._is_plain_total(row) for row in peers if any(row.figures)}
            count, size = sum(sure.values()), sum(row.count for row in sure)
            # Rows of a kind that mostly adds up are totals, unless that kind is the table itself.
            adding = 2 * count > size > 1 and 3 * size < 2 * len(self._filled)
            for row in peers:
                others, agreeing = size - (row in sure), count - sure.get(row, False)
                if adding or (row.named and agreeing and 2 * agreeing >= others):
                    weak = row.named == 1 and row.shape < 1 and any(row.figures)
                    self._peers[row] = 1 if weak and not self._arithmetic(row) else 2
                else:
                    usual = (row.named or row.shape > 0) and others > 1 and 2 * agreeing <= others
                    marked = row.named or row.stated >= ENOUGH or self._spans(row)
                    very_usual = not marked and 5 * agreeing < others - 5
                    self._peers[row] = -bool(usual) - very_usual
        for row in self._filled:
            self._judge(row)

    def _is_plain_total(self, row: Row) -> bool:
        if row.named or row.stated:
            return self._own_weight(row) >= ENOUGH
        return row.match is not None and row.match.weight > 1


def _stands_out(row: Row) -> bool:
    """More than by an empty cell, and by being the sum of two rows."""
    return row.undated or row.apart or bool(row.stressed or (row.match and row.match.weight > 2))


def _is_better(match: Match, old: Match | None, *, down: bool) -> bool:
    """Totals mostly stand under their rows, so that reading wins a tie."""
    if old is None or match.weight > old.weight:
        return True
    return down and (match.weight, len(match.columns)) >= (old.weight, len(old.columns))
