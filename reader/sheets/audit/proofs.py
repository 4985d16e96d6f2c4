"""Accounts for each figure of a column that is not counted: it is proved, or it stays open."""

from collections.abc import Sequence
from itertools import accumulate, combinations, groupby
from math import inf

import polars as pl

from reader.language.figures import HALF_CENT, is_year
from reader.sheets.arithmetic import is_exact, is_other_sum, rates_in
from reader.sheets.audit.account import ColumnAccount, UncountedFigure
from reader.sheets.audit.audited_table import AuditedRow
from reader.sheets.formulas import reach_of
from reader.sheets.labels import LIKELY, SURE, WEAK, mentions
from reader.sheets.table import ROW
from reader.sheets.thresholds import (
    EARLIER_FIGURES,
    MAX_BLOCK_ROWS,
    MAX_OPEN_FIGURES,
    MIN_SIGNIFICANT_RUN,
    TOWERING_SHARE,
)


class FigureProofs:
    """Which uncounted figures of a column stay open. All columns' accounts must be made first."""

    def __init__(self, account: ColumnAccount) -> None:
        self._account, self._uncounted, self._fits = account, account.uncounted, account.fits
        self.gross: UncountedFigure | None = None  # the last total, if tax or the like leads to it
        self.memos: list[UncountedFigure] = []  # under the total of everything
        self.open = self._find_open()

    def _find_open(self) -> list[UncountedFigure]:
        uncounted = self._uncounted
        for at, figure in enumerate(uncounted):
            earlier = [*uncounted[: min(at, 1)], *uncounted[max(at - EARLIER_FIGURES, 0) : at]]
            if not figure.proved:
                figure.proved = self._follows(figure, earlier) or self._is_no_amount(figure)
        for _, group in groupby(uncounted, key=lambda other: other.place):
            block = list(group)
            if not self._prove_parts(block):
                self._account_for_bridges(block)
        self._excuse_within_totals()
        # Past so many, the column is in doubt whatever the rest are.
        for figure in [other for other in uncounted if not other.proved][-MAX_OPEN_FIGURES:]:
            figure.proved = not figure.is_bridged and self._restates(figure)
        return self._without_memos([other for other in uncounted if not other.proved])

    def _follows(self, figure: UncountedFigure, earlier: Sequence[UncountedFigure]) -> bool:
        """Whether the figure follows from earlier ones: as a balance, a net, a share or a rate."""
        for base in reversed(earlier):
            since = figure.before - base.before
            fits = any(self._fits(figure.value, base.value + sign * since) for sign in (1, -1))
            if fits and (base.proved or (since and _may_open(base))):
                base.proved, figure.run = True, range(base.place, figure.place)
                return True
        known = [base.value for base in earlier if base.proved]
        rates = rates_in(" ".join(figure.line.texts), figure.line.figures.values())
        results = [value * rate for value in (*known, figure.before) for rate in rates]
        for one, other in combinations(known, 2):
            results += [one + other, one - other, one / other, other / one]
        return any(self._fits(figure.value, result) for result in results)

    def _is_no_amount(self, figure: UncountedFigure) -> bool:
        """Whether it is a balance, which `chain` checks, a heading, or a rate on a total's row."""
        account, line = self._account, figure.line
        if line.has_label("balance", least=LIKELY):
            return line.is_sparse or line.has_label("balance", least=SURE) or not figure.place
        if line.is_sparse and ((account.grand_total and not figure.place) or _is_lone_year(line)):
            return True
        # One row alone, amid the entries, may be the total of a table at the side.
        is_alone = figure.place < account.count and len(self._uncounted) <= 2
        is_total = line.adds_up and (line.has_label("total") or not is_alone)
        return abs(figure.value) <= account.largest and (is_total or line.has_label("breakdown"))

    def _prove_parts(self, block: Sequence[UncountedFigure]) -> bool:
        """Proves figures that stand together and make up a total, or the entry above them."""
        account, place = self._account, block[0].place
        parts = [part for part in block if not part.proved]
        if not parts or (len(parts) == 1 and not parts[0].line.is_sparse):
            return False
        if parts[0].line.has_label("adjustment") and parts[-1].line.has_label("total"):
            return False  # a discount, and what is left after it
        wholes = [account.sum, *(total.value for total in block if total.is_sum)]
        wholes += [account.figures[place - 1]] if place else []
        added = sum(part.value for part in parts)
        if are_parts := any(is_exact(added, whole, account.step) for whole in wholes):
            for part in parts:
                part.proved = True
        return are_parts

    def _account_for_bridges(self, block: Sequence[UncountedFigure]) -> None:
        """Goes through the lines that lead from the sum of the entries to a further total.

        Those of an invoice are accounted for. Any others may be entries, whatever else they are.
        """
        if len(block) < 2:
            return
        net = next((total for total in reversed(block) if total.is_sum), None)
        start = net.value if net else block[0].before
        has_net_total = is_taxed = False
        steps: list[UncountedFigure] = []
        for figure in block:
            if steps and not figure.is_sum and self._leads_to(start, steps, figure):
                adjusts = has_net_total and all(step.line.has_label("adjustment") for step in steps)
                self._close_bridge(start, steps, figure, of_invoice=is_taxed or adjusts)
                start, steps = figure.value, []
            elif not figure.is_sum:
                steps.append(figure)
                is_taxed |= figure.line.has_label("tax")
                figure.proved |= (
                    has_net_total and is_taxed and figure.line.has_label("tax", "adjustment")
                )
            has_net_total |= figure.proved

    def _close_bridge(
        self,
        start: float,
        steps: Sequence[UncountedFigure],
        total: UncountedFigure,
        *,
        of_invoice: bool,
    ) -> None:
        """Proves the total that the steps lead to, and the steps too if they are an invoice's."""
        is_added = self._fits(total.value, start + sum(step.value for step in steps))
        for step in steps:
            step.proved = of_invoice or (step.proved and not is_added)
            step.is_bridged = is_added
        total.proved = True
        if is_added or of_invoice:
            self.gross = total

    def _leads_to(
        self, start: float, steps: Sequence[UncountedFigure], total: UncountedFigure
    ) -> bool:
        """Whether the steps, each added or taken off, make the total. A rate among them is none."""
        if len(steps) > MAX_BLOCK_ROWS:
            return False
        ends = {start}
        for step in steps:
            signs = (1, -1, 0) if step.line.has_label("tax", "adjustment") else (1, -1)
            ends = {round(end + sign * step.value, 6) for end in ends for sign in signs}
        return any(self._fits(total.value, end) for end in ends - {round(start, 6)})

    def _excuse_within_totals(self) -> None:
        """Proves the odd rows that a total or a chain of balances adds up without."""
        reach = inf  # the first place of the runs that end further down
        for figure in reversed(self._uncounted):
            if figure.place > reach and figure.line.is_odd:
                figure.proved |= not figure.is_bridged
            if figure.run and len(figure.run) > 1 and figure.run.start < figure.place:
                reach = min(reach, figure.run.start)
            elif figure.place <= reach:
                reach = inf

    def _restates(self, figure: UncountedFigure) -> bool:
        """Whether a formula works the figure out, or it is a statistic of the counted figures."""
        account, line = self._account, figure.line
        if self._is_worked_out(line.row):
            return True
        if not account.count or (figure.place < account.count and not line.is_odd):
            return False
        start = max(
            (other.place for other in self._uncounted if other.place < figure.place), default=0
        )
        section = account.figures[start : figure.place] if figure.place else account.figures
        sets = (account.with_zeros, account.figures, section)
        if any(is_other_sum(figure.value, cells, account.step) for cells in sets):
            return True
        if line.has_label("total", least=WEAK if figure.place == account.count else LIKELY):
            return figure.value == len(section) or _is_among(figure.value, section)
        return line.has_label("result") and figure.value in (
            account.count,
            account.smallest,
            account.largest,
        )

    def _is_worked_out(self, row: int) -> bool:
        """Whether the cell's formula takes other rows, and does more than add up its own column."""
        position = int(self._account.at)
        cells = self._account.table.markup.cells.filter(pl.col(ROW) == row, position=position)
        if not (formula := cells["formula"].first()):
            return False
        reach = reach_of(str(formula), row, position)
        others = [area for area in reach.areas if area.top != row]
        if any(area.left <= position <= area.right for area in others):
            return not reach.adds
        return bool(others) and reach.gathers

    def _without_memos(self, unproved: Sequence[UncountedFigure]) -> list[UncountedFigure]:
        """Sets apart the few figures under a total of everything, which ends the list."""
        total = self._account.grand_total
        if total is None or total.place < self._account.count or not _closes_the_list(total):
            return list(unproved)
        below = [figure for figure in self._uncounted if figure.line.row > total.line.row]
        if not _may_be_entries(total, below):
            self.memos = [figure for figure in below if not (figure.proved or figure.is_bridged)]
        return [figure for figure in unproved if figure not in self.memos]


def _is_among(value: float, figures: pl.Series) -> bool:
    """Whether a total lies among positive figures, as a rate does and no sum can."""
    return (figures > 0).all() and (figures < value).any() and (figures >= value).any()


def _is_lone_year(line: AuditedRow) -> bool:
    cells = [*line.texts, *(f"{figure:g}" for figure in line.figures.values())]
    return len(cells) == 1 and is_year(cells[0])


def _may_be_entries(total: UncountedFigure, below: Sequence[UncountedFigure]) -> bool:
    """Whether the figures under a total are many, dated, or nearly add up to one of their own.

    Few are many if they look like entries, or if the total is that of a part, like `Total North`.
    """
    unproved = [figure.line for figure in below if not figure.proved]
    is_of_part = total.line.has_label("total") and not total.line.has_label("total", least=LIKELY)
    plain = [line for line in unproved if is_of_part or not line.is_odd]
    if len(unproved) > MAX_BLOCK_ROWS or len(plain) >= MIN_SIGNIFICANT_RUN:
        return True
    if any(line.is_dated for line in unproved):
        return True
    sums = accumulate(figure.value for figure in below)
    for figure, added in list(zip(below[1:], sums, strict=False))[1:]:
        slack = TOWERING_SHARE * abs(figure.value) if figure.line.has_label("total") else HALF_CENT
        if abs(figure.value - added) < slack:
            return True
    return False


def _may_open(figure: UncountedFigure) -> bool:
    """Whether the figure looks like an opening balance. A total under entries is none."""
    if figure.place and figure.line.has_label("total"):
        return False
    return figure.line.is_sparse or (figure.line.has_label("balance") and figure.line.is_dated)


def _closes_the_list(total: UncountedFigure) -> bool:
    is_significant = total.line.has_label("total") or total.place >= MIN_SIGNIFICANT_RUN
    return is_significant and not mentions(total.line.text, "PART_TOTALS")
