"""The file checks us: do the entries add up to its own totals?

A note of the kind "check" says only what they agree with. The query words the rest.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, takewhile

import polars as pl

from reader.language.numbers import figure
from reader.notes import Note, NoteKind
from reader.phrases import clip, some
from reader.sheets.entries.arithmetic import UNITS, is_near
from reader.sheets.entries.row import Row
from reader.sheets.entries.rows import Rows
from reader.sheets.entries.statements import SURE
from reader.sheets.labels import mentions
from reader.sheets.layout.lines import SheetLine, labelled_figures
from reader.sheets.table import ROW

_MAX_EXPLAINED = 12  # totals of a column that do not add up, for which other meanings are tried
_MAX_KINDS = 12  # values of a column by which a total may pick its rows
_CENT = 0.006


class _Run:
    """The entries among some rows."""

    def __init__(self, rows: Iterable[Row], width: int) -> None:
        self.rows = [row for row in rows if not row.left_out]
        self.count = sum(row.count for row in self.rows)
        figures = ([0.0] * width, *(row.figures for row in self.rows))
        self.sums: list[float] = [*map(sum, zip(*figures, strict=True))]


class Checks:
    """`at` is always a column's place in the rows' `figures`."""

    def __init__(self, table: Rows, rows: Sequence[Row], around: Sequence[SheetLine]) -> None:
        self._table, self._rows = table, rows
        self._printed = list(labelled_figures(around, "total"))
        self._all = _Run(rows, len(table.numeric))
        self._totals = [row for row in rows if row.left_out == "total"]
        self._runs: dict[Row, list[_Run]] = {}

    def of_totals(self, at: int) -> Note | None:
        if not any(row.figures[at] for row in self._all.rows):
            return None
        totals = [row for row in self._totals if row.cells[at] is not None]
        unmatched = [row for row in totals if not (row.match and at in row.match.columns)]
        for row in unmatched[-_MAX_EXPLAINED:]:
            if run := self._missed(row, at):
                return self._mismatch(at, row.number, row.text, row.figures[at], run)
        for row in reversed(totals):
            if self._fits(row.figures[at], self._all, at):
                rounded = abs(row.figures[at] - self._all.sums[at]) > self._table.steps[at] / 2
                slack = f" of {figure(row.figures[at])}, but for rounding" * rounded
                return self._note("check", f"the file's own total{slack}", at)
        return self._of_sections(totals, at) or self._of_lines(at)

    def of_parts(self) -> Note | None:
        """Why "of which" rows among the entries are left out."""
        part = next((r for r in self._rows if r.kind == "breakdown" and any(r.figures)), None)
        if not (part and self._totals):
            return None
        at, total = part.figures.index(max(part.figures)), self._totals[-1]
        says = (
            f"In {clip(self._name(at), 40)}, the other rows add up to more than row {total.number} "
            f'({clip(total.text, 40)}) with the "of which" rows, which sums leave out.'
        )
        return (
            self._note("guess", says, at) if self._fits(total.figures[at], self._all, at) else None
        )

    def _missed(self, total: Row, at: int) -> _Run | None:
        """The entries that a total should be the sum of, unless it is or means something else."""
        if total not in self._runs:
            self._runs[total] = self._runs_of(total)
        runs, own = [run for run in self._runs[total] if run.sums[at]], total.figures[at]
        beside = takewhile(lambda row: row.left_out != "total", self._above(total))
        extra = sum(row.figures[at] for row in beside if row.left_out)  # a balance, or tax
        opening = next((row.figures[at] for row in self._rows if row.left_out == "balance"), 0)
        empty = not own and self._runs[total] and not self._runs[total][1].sums[at]  # its section
        if (
            empty
            or not runs
            or any(self._fits(own - n, run, at) for run in runs for n in (0, extra, opening))
        ):
            return None
        alone = all(row.label != total.label for row in self._totals if row is not total)
        grand = total is self._rows[-1] and total.named > 1 and alone
        grand &= not mentions(total.text, "PART_TOTALS")
        run = self._all if grand else min(runs, key=lambda run: abs(run.sums[at] - own))
        return None if self._means_otherwise(total, run, at) else run

    def _runs_of(self, total: Row) -> list[_Run]:
        """The runs that it may claim to be the sum of."""
        unnamed = not total.label and (total.match or not total.text)
        if not (total.kind == "total" or unnamed or total.stated >= SURE):
            return []
        above, match = self._above(total), total.match
        before = next((row for row in above if row.left_out == "total" or not row.left_out), None)
        if before and before.left_out and (not match or match.based):
            # Right under another total it is mostly that one with tax, or in another unit.
            closers = sum(row.left_out == "total" and row.kind != "result" for row in above)
            if closers < 2 or above[0].left_out == "annex" or total.uses:
                return []
        below = self._rows[len(above) + 1 :]
        runs = [takewhile(lambda row: row.left_out != "total", side) for side in (above, below)]
        low, high = sorted((total.number, match.start if match and match.start else total.number))
        matched = (row for row in self._rows if low < row.number < high)
        return [*(_Run(run, len(total.figures)) for run in (matched, *runs, above)), self._all]

    def _above(self, row: Row) -> Sequence[Row]:
        """From the nearest."""
        return self._rows[: self._rows.index(row)][::-1]

    def _means_otherwise(self, total: Row, run: _Run, at: int) -> bool:
        """A rate, a mean, a count, the sum in another unit, or that of one kind of entry."""
        own = total.figures[at]
        figures = [row.figures[at] for row in run.rows if row.figures[at] and row.count == 1] or [0]
        if total.stated < SURE or total.match:
            rates = total.match and max(map(abs, figures)) < 1
            if rates or own == run.count or 0 < min(figures) <= own <= max(figures):
                return True
        converted = (run.sums[at] * unit for unit in (*UNITS, 1 / run.count))
        others = chain(converted, self._parts(run, at))
        return bool(own) and any(abs(abs(own) - abs(other)) < _CENT for other in others)

    def _parts(self, run: _Run, at: int) -> Iterator[float]:
        table, numbers = self._table, [row.number for row in run.rows]
        out = [row.number for row in self._rows if row.left_out]
        inside = pl.col(ROW).is_between(min(numbers), max(numbers)) & ~pl.col(ROW).is_in(out)
        cells = table.figure(table.numeric[at])
        texts = [pl.col(name) for name, own in table.columns.items() if own.type == "text"]
        for kind in (cells > 0, *texts[:_MAX_KINDS]):
            kinds = table.frame.filter(inside).group_by(kind.alias("kind"))
            sums = kinds.agg(pl.len(), sum=cells.sum()).collect()
            if sums.height <= _MAX_KINDS:
                yield from sums.filter((pl.col("len") > 1) | (sums.height == 2))["sum"]

    def _of_sections(self, totals: Sequence[Row], at: int) -> Note | None:
        """With no total of everything, those of the sections may still cover every entry."""
        sections, end = [], -2
        for row in totals:
            if (match := row.match) and at in match.columns and not match.based:
                low, high = sorted((match.start, row.number))
                if low >= end:
                    sections.append(row)
                    end = high - (match.start > row.number)
        covered = sum(row.figures[at] for row in sections)
        if len(sections) > 1 and self._fits(covered, self._all, at):
            rows = some([row.number for row in sections])
            return self._note("check", f"the file's own totals taken together (rows {rows})", at)
        if len(sections) != 1 or mentions((total := sections[0]).text, "PART_TOTALS"):
            return None
        first, last = self._all.rows[0].number, self._all.rows[-1].number
        follow = total.named and first < total.number <= totals[-1].number < last
        precede = total.match and first <= total.match.start < total.number
        if follow or (precede and (total.kind == "total" or total.stated >= SURE)):
            return self._mismatch(at, total.number, total.text, total.figures[at], self._all)
        return None

    def _of_lines(self, at: int) -> Note | None:
        """A total that is printed over the header, or among the footnotes."""
        numeric, added = self._table.numeric, self._all.sums[at]
        for line, _, numbers in self._printed:
            if any(abs(abs(own) - abs(added)) < _CENT for own in numbers.values()):
                return self._note("check", f"the file's own total (row {line.row})", at)
        if len(self._printed) == 1 and not self._totals:
            line, text, numbers = self._printed[0]
            own = numbers.get(int(numeric[at]), 0)
            if self._all.count < abs(own) and not mentions(text, "PART_TOTALS"):
                return self._mismatch(at, line.row, text, own, self._all)
        return None

    def _mismatch(self, at: int, row: int, text: str, printed: float, run: _Run) -> Note:
        numbers = [own.number for own in run.rows]
        whole = run.count == self._all.count
        rows = "the other rows" if whole else f"rows {min(numbers)}-{max(numbers)}"
        more = abs(run.sums[at]) > abs(printed)
        cause = "some may be subtotals" if more else "rows may be missing or unread"
        says = (
            f"In {clip(self._name(at), 40)}, {rows} add up to {'more' if more else 'less'} than "
            f"row {row} ({clip(text or 'no label', 40)}): {figure(run.sums[at])} against "
            f"{figure(printed)}; {cause}, or the file's total is wrong."
        )
        return self._note("doubt", says, at)

    def _fits(self, total: float, run: _Run, at: int) -> bool:
        return is_near(abs(total), abs(run.sums[at]), run.count, self._table.steps[at])

    def _note(self, kind: NoteKind, says: str, at: int) -> Note:
        return Note(kind, says, columns=(self._name(at),))

    def _name(self, at: int) -> str:
        return self._table.columns[self._table.numeric[at]].name
