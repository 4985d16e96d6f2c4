"""Runs the audit, and words what it finds as notes on the sum of each column.

A "check" says only what the sum agrees with: the query words the rest.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from reader.language.numbers import figure
from reader.notes import Note, NoteKind
from reader.paging.results import STRAY
from reader.phrases import quoted, some
from reader.sheets.areas import Area
from reader.sheets.arithmetic import is_exact
from reader.sheets.audit.account import ColumnAccount, UncountedFigure
from reader.sheets.audit.audited_table import AuditedRow, AuditedTable
from reader.sheets.audit.beyond import larger_total
from reader.sheets.audit.chain import Chain, ends_of, follow_balances
from reader.sheets.audit.labelled import called_totals, totals_like_others, towering_total
from reader.sheets.audit.proofs import FigureProofs
from reader.sheets.audit.running import RunningBalance, follow_running_balance
from reader.sheets.audit.suspects import (
    SumLike,
    counted_sums,
    find_sum_like,
    summary_rows,
    unconfirmed,
)
from reader.sheets.audit.two_sides import counted_nets, two_sides
from reader.sheets.columns.dates import ISO_DAY
from reader.sheets.grid import row_is_in
from reader.sheets.labels import LIKELY, WEAK, mentions
from reader.sheets.table import KIND, ROW, Balances
from reader.sheets.thresholds import MANY_ODD_ROWS, MAX_NAMED_SUSPECTS

_AMOUNT_TEXT = (
    r"^[^\p{L}0-9]{0,3}(?:\p{L}{1,3}[. ] ?)?[0-9][\P{L}OoIl]*(?:\p{L}{1,3}\.?)?$"  # `ca. 300`
    r"|^\p{L}+\.? [0-9][0-9'’ .,]*[.,][0-9]{2}$"  # `about 12.50`
    r"|^-?[0-9][0-9'’ .,]*[.,][0-9]{2} \p{L}+$"  # `12.50 paid`
)
_LISTED_CELLS = 3  # in a doubt
_MAY_BE_MISREAD = "entries may be missing, doubled or misread"


class Findings(NamedTuple):
    """What the audit adds to a table."""

    checks: Sequence[Note] = ()
    balances: Balances | None = None


def audit(table: AuditedTable) -> Findings:
    """The notes on the sum of each column of figures, and the balances that were proved."""
    if not table.figure_columns:
        return Findings()
    running = follow_running_balance(table)
    chain = follow_balances(table, running.movers if running else None)
    called, sum_like = [*called_totals(table), *totals_like_others(table)], find_sum_like(table)
    columns = [at for at in table.figure_columns if not (running and at == running.column)]
    accounts: Iterable[ColumnAccount] = (ColumnAccount(table, at) for at in columns)
    if table.uncounted:  # a row that adds up in one column may have a rate in another
        accounts = list(accounts)
    notes = list(_on_running_balance(table, running))
    for account in accounts:
        notes += _ColumnReport(account, running, chain).notes(called, sum_like.get(account.at, {}))
    return Findings(notes, running.ends if running else ends_of(table, chain))


def _on_running_balance(table: AuditedTable, running: RunningBalance | None) -> Iterator[Note]:
    if running:
        name = table.name(running.column)
        says = f"{name} is a running balance, whose sum means nothing; see last({name})."
        yield Note("caution", says, columns=(table.columns[running.column].name,))


def _numbers(suspects: Sequence[AuditedRow]) -> tuple[int, ...]:
    """The rows' numbers, or none if they are so many that there may be more."""
    return tuple(row.row for row in suspects) if len(suspects) < MAX_NAMED_SUSPECTS else ()


def _passes_for_grand_total(
    last: UncountedFigure, earlier: Sequence[UncountedFigure], count: int
) -> bool:
    """Whether the last of a column's totals is meant for all of its `count` figures."""
    if not earlier:
        return not last.line.has_label("balance", "result")
    starts = [total.run.start for total in earlier if total.run]
    if not (last.run and any(start in last.run for start in starts)):
        return False  # it is one section's, like the others
    is_of_all_above = last.run.start == 0
    skips_first = last.place == count and min(last.run.start, *starts) > 0
    is_unique = all(total.line.text != last.line.text for total in earlier)
    return skips_first or (
        is_unique and last.line.has_label("total", least=WEAK if is_of_all_above else LIKELY)
    )


def _gathers_totals(final: UncountedFigure, account: ColumnAccount) -> bool:
    """Whether a total under all entries is the sum of the totals above it."""
    if final.run or final.place < account.count or not final.line.has_label("total"):
        return False
    totals = [other.value for other in account.uncounted if other.is_sum]
    return len(totals) > 1 and account.fits(final.value, sum(totals))


class _ColumnReport:
    """What is to be said of one column's sum."""

    def __init__(
        self, account: ColumnAccount, running: RunningBalance | None, chain: Chain
    ) -> None:
        self._account, self._table, self._at = account, account.table, account.at
        self._columns = (account.table.columns[account.at].name,)
        self._proofs = FigureProofs(account)
        self._running = running if running and account.at in running.movers else None
        self._chain = chain if account.at in chain.movers else Chain({})

    def notes(self, called: Sequence[AuditedRow], sum_like: Mapping[int, SumLike]) -> list[Note]:
        """The doubts; or else a caution about lines under the total; or else the agreement."""
        if doubts := list(self._doubts(called, sum_like)):
            return doubts
        if says := self._on_lines_below():
            return [self._note("caution", says)]
        agreed = self._agreement()
        return [Note("check", agreed, columns=self._columns)] if agreed else []

    def _note(self, kind: NoteKind, says: str, rows: Sequence[int] = (), across: int = 0) -> Note:
        says = f"In {self._table.name(self._at)}, {says}."
        return Note(kind, says, columns=self._columns, rows=tuple(rows), across=across)

    def _doubts(
        self, called: Sequence[AuditedRow], sum_like: Mapping[int, SumLike]
    ) -> Iterator[Note]:
        account = self._account
        if says := self._on_open_figures(self._proofs.open) or self._on_unreached_total():
            yield self._note("doubt", says)
        summing = [
            *counted_sums(account, sum_like),
            *counted_nets(account),
            *towering_total(account),
            *summary_rows(account),
        ]
        if suspects := self._unconfirmed([*called, *summing]):
            yield self._note("doubt", self._on_suspects(suspects), _numbers(suspects))
        for says in (self._on_balances(), self._on_larger_total(), self._on_unread_cells()):
            if says:
                yield self._note("doubt", says)
        if sides := two_sides(account):
            says = f"{sides.evidence}; where {ROW} lt {sides.second_starts} gives one side"
            rows = account.rows.to_list() if account.count < MANY_ODD_ROWS else []
            yield self._note("doubt", says, rows, across=sides.second_starts)

    def _on_open_figures(self, unproved: Sequence[UncountedFigure]) -> str:
        """A doubt about the figures that are left out with no proof."""
        if not unproved:
            return ""
        kind_of = self._table.left_out.get
        totals = [other for other in unproved if kind_of(other.line.row) == "total"]
        if totals and self._account.count and len(totals) == len(unproved):
            return self._on_mismatch(totals[-1], self._claimed_run(totals[-1]))
        others = [other for other in unproved if other not in totals[-1:]] or unproved
        amount, added = sum(other.value for other in others), self._account.sum
        kinds = {kind_of(other.line.row) for other in others}
        override = f"where {KIND} in {quoted(['entry', *sorted(filter(None, kinds))])} counts them"
        if None in kinds:
            override = "a range in sheet takes in rows under the table, and read_as stray cells"
        return (
            f"nothing proves that {some([other.line.name for other in others])} "
            f"{'is no entry' if len(others) == 1 else 'are no entries'}: the sum is "
            f"{figure(added)} without, and {figure(added + amount)} with; {override}"
        )

    def _claimed_run(self, total: UncountedFigure) -> range:
        """The counted figures that come nearest to a total: all, or those of its section."""
        account = self._account
        places = [
            other.place
            for other in account.uncounted
            if other.is_sum or other.line.has_label("total")
        ]
        start = max((place for place in places if place < total.place), default=0)
        runs = [range(account.count), range(start, total.place)]
        return min(filter(None, runs), key=lambda run: abs(account.sum_of(run) - total.value))

    def _on_mismatch(self, total: UncountedFigure, run: range) -> str:
        """A doubt that gives a total beside the sum of the run that it claims to add up."""
        added = self._account.sum_of(run)
        is_whole = len(run) == self._account.count
        rows = "the other rows" if is_whole else self._account.name_of(run)
        verb = "adds" if len(run) == 1 and not is_whole else "add"
        is_more = abs(added) > abs(total.value)
        cause = "some may be no entries" if is_more else "rows may be missing or unread"
        kind = self._table.left_out.get(total.line.row)
        override = f"; where {KIND} eq {quoted(kind)} gives the file's figures" if kind else ""
        return (
            f"{rows} {verb} up to {'more' if is_more else 'less'} than {total.line.name}: "
            f"{figure(added)} against {figure(total.value)}; {cause}, or the file's total is "
            f"wrong{override}"
        )

    def _on_unreached_total(self) -> str:
        """A doubt if the last total passes for that of everything, and leaves entries out."""
        account = self._account
        totals = [other for other in account.uncounted if other.is_sum]
        if not totals:
            return self._on_total_above()
        last = totals[-1]
        if account.grand_total or self._proofs.gross or mentions(last.line.text, "PART_TOTALS"):
            return ""
        is_chained = self._chain.whole or self._running
        if _gathers_totals(final := account.uncounted[-1], account):
            last, is_grand = final, True
        else:
            is_grand = _passes_for_grand_total(last, totals[:-1], account.count)
        return self._on_mismatch(last, range(account.count)) if is_grand and not is_chained else ""

    def _on_total_above(self) -> str:
        """A doubt if the one total over the header, in this column, is not the sum."""
        account, totals = self._account, self._table.totals_around
        if len(totals) != 1 or not account.count or self._agreeing_line():
            return ""
        row, text, numbers = totals[0]
        value = numbers.get(int(self._at), 0)
        if abs(value) <= account.count or mentions(text, "PART_TOTALS"):
            return ""
        return self._on_mismatch(
            UncountedFigure(AuditedRow(row, [text], {}), value, 0, 0), range(account.count)
        )

    def _agreeing_line(self) -> int | None:
        """The row of a total above or under the table that is exactly the sum."""
        for row, _, numbers in self._table.totals_around:
            added, step = abs(self._account.sum), self._account.step
            if added and any(is_exact(abs(number), added, step) for number in numbers.values()):
                return row
        return None

    def _unconfirmed(self, suspects: Sequence[AuditedRow]) -> list[AuditedRow]:
        if self._chain.whole:
            return []
        running = self._running
        chained = running.rows if running and not running.first_break else range(0)
        rows = {row.row: row for row in suspects}
        return unconfirmed(self._account, [rows[number] for number in sorted(rows)], chained)

    def _on_suspects(self, suspects: Sequence[AuditedRow]) -> str:
        added, named = self._account.sum, some([row.name for row in suspects])
        rest = added - sum(row.figures[self._at] for row in suspects)
        more = "" if _numbers(suspects) else " at least"
        return (
            f"rows that may be totals or balances count as data: {named}{more}. The sum is "
            f"{figure(added)} with them, and {figure(rest)} without; where on {ROW} leaves them out"
        )

    def _on_balances(self) -> str:
        running, link = self._running, self._chain.broken
        if running and running.first_break:
            return (
                f"from balance to balance the rows add up to {figure(running.booked)}, but "
                f"{self._table.name(running.column)} moves by {figure(running.moved)} (first at "
                f"row {running.first_break}): {_MAY_BE_MISREAD}"
            )
        if link is None or (running and not self._chain.is_inside):
            return ""
        start, end, booked = link
        moved = figure(end.amount - start.amount)
        net = " net" if len(self._chain.movers) > 1 else ""
        return (
            f"the rows add up to {figure(booked)}{net}, but the balance goes from "
            f"{figure(start.amount)} to {figure(end.amount)}, by {moved} "
            f"(rows {start.row} and {end.row}): {_MAY_BE_MISREAD}"
        )

    def _on_larger_total(self) -> str:
        if (found := larger_total(self._account)) is None:
            return ""
        positions = [int(at) for at in self._table.columns]
        top = min(found.first_row, self._table.top)
        whole = Area(top, positions[0], found.line.row, positions[-1])
        return (
            f"{found.line.name} adds other rows to this table's: "
            f"{figure(found.line.figures[self._at])} against {figure(self._account.sum)}; "
            f"the range {whole.name()} in sheet reads them all"
        )

    def _on_unread_cells(self) -> str:
        """A doubt about texts that may be figures: in the column, or pushed out of it."""
        table, at = self._table, self._at
        if not table.columns[at].strays:
            return ""
        text, left = pl.col(STRAY + at), str(int(at) - 1)
        if left in table.columns and table.columns[left].type == "text":
            is_short = pl.col([*table.columns][-1]).is_null() & text.is_not_null()
            is_shifted = is_short & pl.col(left).str.contains(_AMOUNT_TEXT)
            text = pl.when(is_shifted).then(left).otherwise(text)
        is_total = row_is_in([cell.row for cell in table.total_cells if cell.column == at])
        is_amount = text.str.contains(_AMOUNT_TEXT) & ~text.str.contains(ISO_DAY)
        cells = table.frame.filter(table.is_counted, ~is_total, is_amount)
        found = cells.select(ROW, text.alias("text")).collect()
        if found.is_empty():
            return ""
        listed = [f"row {row} ({quoted(cell)})" for row, cell in found.head(_LISTED_CELLS).rows()]
        rows = some(listed, _LISTED_CELLS, found.height)
        return f"cells that may be figures are not read as such, and the sum lacks them: {rows}"

    def _on_lines_below(self) -> str:
        """A caution about the tax or the memo lines under the entries."""
        account = self._account
        if self._proofs.gross and self._proofs.gross.place == account.count:
            gross, name = figure(self._proofs.gross.value), self._proofs.gross.line.name
            return f"the lines under the entries bring the sum to {gross}, in {name}"
        if self._proofs.memos and (reached := account.grand_total):
            memos = some(
                [f"{figure(memo.value)} in {memo.line.name}" for memo in self._proofs.memos]
            )
            return f"the list ends with its total in row {reached.line.row}; under it stand {memos}"
        return ""

    def _agreement(self) -> str:
        """What the sum agrees with, if anything."""
        account = self._account
        if total := account.grand_total:
            if is_exact(abs(total.value), abs(account.sum), account.step):
                return "the file's own total"
            return f"the file's own total of {figure(total.value)}, but for rounding"
        if self._running and account.count and account.rows[-1] <= self._running.last_row:
            return "the running balance"
        if self._chain.whole:
            return "the opening and closing balances"
        row = self._agreeing_line()
        return f"the file's own total (row {row})" if row else ""
