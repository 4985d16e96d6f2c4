"""Whether PDF tables sum to what they print: `python -m benchmarks.printed_totals FOLDER`.

The truth is found without the reader, in the boxes of PDFium's characters, so scans have none.
A *total* is an amount to which the amounts right above it add up. A *running balance* is a whole
column whose every step is an amount on the same line. Each is then looked for among the reader's
tables, and compared with `aggregate_rows`.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from enum import StrEnum
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2 as pdfium

from benchmarks.in_process import all_items, new_reader
from benchmarks.measure import heading, row
from reader import Reader, ReaderError

SAME_LINE = 3  # points between the feet of two amounts on one line
WIDEST_SPACE = 0.9  # heights of a digit: a wider space parts two amounts, not thousands
MOST_TERMS = 400
LEAST_STEPS = 3  # of a running balance, and terms of a total that has no label
LEAST_TOTAL = 100  # cents: smaller figures, such as shares, add up by chance
LEAST_WHOLE_TOTAL = 100_000  # cents: the same for whole numbers
ROUNDING = 100  # cents by which a total of whole numbers may be off
LEAST_HELD = 0.3  # share of a sum's terms, from which a column is taken to be its own

_ENTRIES = [{"column": "_kind", "op": "eq", "value": "entry"}]
_AMOUNT = re.compile(
    r"(?<![\w.,'’/:])(?P<sign>[-−(][$€£]? ?)?"
    r"(?P<whole>\d{1,3}(?:[ \xa0\u202f'’.,]\d{3})+|\d{1,2}(?:,\d\d)+,\d{3}|[1-9]\d{0,6}|0)"
    r"(?:[.,](?P<cents>\d\d|[-–]{1,2}))?(?![.,'’/:-]?\d| ?%)"
)
_TOTAL = re.compile(
    r"(?i)tota[lu]|summ?e?\b|gesamt|betrag|nett?o?\b|imponibile|importo|montant|payer|amount|due\b"
)
_BALANCE = re.compile(r"(?i)balance|saldo|solde|kontostand")
_TAX_OR_TOTAL = re.compile(
    r"(?i)total|summe|netto|imponibile|\b(?:tva|vat|iva|mwst|ust|[cis]?gst|tax|ht)\b|steuer"
)


class Amount(NamedTuple):
    """A figure as it is printed. Amounts sort in reading order."""

    page: int
    y: float
    left: float
    right: float
    cents: int
    has_cents: bool
    line: str

    def shares_column(self, other: "Amount") -> bool:
        return self.left < other.right and other.left < self.right

    def shares_line(self, other: "Amount") -> bool:
        return self.page == other.page and abs(self.y - other.y) < SAME_LINE

    def brings_forward(self, total: "Amount") -> bool:
        """Whether it repeats a total of the page before, in the same column."""
        is_repeat = self.page == total.page + 1 and self.cents == total.cents
        return is_repeat and self.shares_column(total)


class PrintedSum(NamedTuple):
    """The amounts of one column that the file itself proves to belong together."""

    terms: list[Amount]
    end: Amount  # their total, or the last of their running balance
    is_balance: bool = False

    @property
    def cents(self) -> int:
        return sum(abs(term.cents) if self.is_balance else term.cents for term in self.terms)


class ReadColumn(NamedTuple):
    """A column of numbers as the reader gives it."""

    sheet: str
    name: str
    pages: range
    entries: list[int]  # in cents


class Verdict(StrEnum):
    """From the best to the worst."""

    RIGHT = "right"
    DOUBTED = "right, with a doubt"
    AMONG_OTHERS = "right for its own rows, but the column has more, as a balance sheet has"
    MISSED = "in no column of numbers"
    WARNED = "wrong, with a doubt"
    WRONG = "wrong, without a doubt"


def printed_amounts(path: Path) -> list[Amount]:
    amounts: list[Amount] = []
    with closing(pdfium.PdfDocument(path)) as pdf:
        for number, page in enumerate(pdf, 1):
            with closing(page), closing(page.get_textpage()) as text:
                amounts += _amounts_on(number, text)
    return sorted(set(amounts))


def _amounts_on(page: int, textpage: Any) -> Iterator[Amount]:
    text = _text_with_tabs(textpage)
    for line in re.finditer(r"[^\r\n]+", text):
        for found in _AMOUNT.finditer(text, *line.span()):
            left, foot, _, _ = textpage.get_charbox(found.start("whole"))
            right = textpage.get_charbox(found.end() - 1)[2]
            fraction = found["cents"] or ""
            cents = 100 * int(re.sub(r"\D", "", found["whole"]))
            cents += int(fraction) if fraction.isdigit() else 0
            signed = -cents if found["sign"] else cents
            yield Amount(page, -round(foot), left, right, signed, bool(fraction), line[0])


def _text_with_tabs(textpage: Any) -> str:
    """One character for each of PDFium's, with a tab for a wide space between two digits."""
    codes = (pdfium.raw.FPDFText_GetUnicode(textpage, at) for at in range(textpage.count_chars()))
    text = "".join(chr(code) if code < 0x110000 else "?" for code in codes)

    def parted(space: re.Match[str]) -> str:
        _, foot, right, top = textpage.get_charbox(space.start() - 1)
        gap = textpage.get_charbox(space.end())[0] - right
        return " " if 0 <= gap < WIDEST_SPACE * (top - foot) else "\t"

    return re.sub(r"(?<=\d)[ \xa0](?=\d)", parted, text)


def printed_totals(amounts: Sequence[Amount]) -> Iterator[PrintedSum]:
    """Each amount that is the sum of those above it, on its page and the one before."""
    for index, total in enumerate(amounts):
        if abs(total.cents) < (LEAST_TOTAL if total.has_cents else LEAST_WHOLE_TOTAL):
            continue
        terms: list[Amount] = []
        rest = total.cents
        for term in _column_above(amounts, index):
            if term.cents == total.cents or len(terms) == MOST_TERMS:
                break
            terms.insert(0, term)
            if not (rest := rest - term.cents):
                yield PrintedSum(terms, total)
                break


def through_page_breaks(totals: Iterable[PrintedSum]) -> list[PrintedSum]:
    """The totals, where a sum that is brought forward gives way to the terms that make it."""
    joined: list[PrintedSum] = []
    for total in totals:
        first, *others = total.terms
        if carried := next((each for each in joined if first.brings_forward(each.end)), None):
            joined.remove(carried)
            total = total._replace(terms=[*carried.terms, *others])
        joined.append(total)
    return joined


def _column_above(amounts: Sequence[Amount], index: int) -> Iterator[Amount]:
    """The amounts over one, upwards, that are written like it and are not zero."""
    below = amounts[index]
    for at in reversed(range(index)):
        amount = amounts[at]
        if amount.page < below.page - 1:
            return
        alike = amount.has_cents == below.has_cents and amount.shares_column(amounts[index])
        if alike and amount.cents and not amount.shares_line(below):
            yield (below := amount)


def _is_named_total(total: PrintedSum) -> bool:
    """Whether the total's line says so, or says nothing under several terms. Others are chance."""
    if re.search(r"[^\W\d]{4}", total.end.line):
        return bool(_TOTAL.search(total.end.line))
    return len({term.cents for term in total.terms}) >= LEAST_STEPS


def sums_of_entries(totals: Sequence[PrintedSum]) -> Iterator[PrintedSum]:
    """The totals of a table's own lines: not of other totals, nor a net amount with its tax."""
    ends = {total.end for total in totals}
    for total in totals:
        labelled = sum(bool(_TAX_OR_TOTAL.search(term.line)) for term in total.terms)
        if (
            _is_named_total(total)
            and ends.isdisjoint(total.terms)
            and 2 * labelled < len(total.terms)
        ):
            yield total


def running_balances(amounts: Sequence[Amount]) -> Iterator[PrintedSum]:
    """For each run of lines whose last amount is a balance, the columns that move it."""
    lines = [line for line in _lines([a for a in amounts if a.has_cents]) if len(line) > 1]
    for oldest_first in (True, False):
        ordered = lines if oldest_first else lines[::-1]
        steps = [(_mover(before[-1], line), before, line) for before, line in pairwise(ordered)]
        breaks = [
            line[-1] for mover, *pair in steps if not mover and _are_entries(pair) for line in pair
        ]
        for moves, group in groupby(steps, lambda step: step[0] is not None):
            run = list(group)
            first_line, end = run[0][1], run[-1][2][-1]
            if moves and len(run) >= LEAST_STEPS and {first_line[-1], end}.isdisjoint(breaks):
                yield from _by_column([mover for mover, _, _ in run if mover], first_line, end)


def _are_entries(lines: Sequence[Sequence[Amount]]) -> bool:
    """Whether two lines have a balance and are no totals. Unless linked, they break the chain."""
    before, after = (line[-1] for line in lines)
    return before.shares_column(after) and not _TOTAL.search(f"{before.line} {after.line}")


def _lines(amounts: Sequence[Amount]) -> list[list[Amount]]:
    lines: list[list[Amount]] = []
    for amount in amounts:
        if not lines or not lines[-1][0].shares_line(amount):
            lines.append([])
        lines[-1].append(amount)
    return [sorted(line, key=lambda amount: amount.left) for line in lines]


def _mover(before: Amount, line: Sequence[Amount]) -> Amount | None:
    """The amount that leads from the balance before to that of this line."""
    *others, balance = line
    step = abs(balance.cents - before.cents) if balance.shares_column(before) else 0
    return next((amount for amount in others if step and abs(amount.cents) == step), None)


def _by_column(movers: list[Amount], first_line: list[Amount], end: Amount) -> Iterator[PrintedSum]:
    """The movers of each column, with that of the first line, which no balance precedes."""
    while movers:
        column = [amount for amount in movers if amount.shares_column(movers[0])] or movers[:1]
        movers = [amount for amount in movers if amount not in column]
        first = [a for a in first_line[:-1] if a.cents and a.shares_column(column[0])]
        first = [amount for amount in first if not _BALANCE.search(amount.line)]
        yield PrintedSum(first + column, end, is_balance=True)


def read_columns(reader: Reader, file: str, pages: set[int]) -> Iterator[ReadColumn]:
    """The columns of numbers in the reader's tables on these pages."""
    for _, number, first, last, *_ in all_items(reader, reader.filter_rows(file, sheet="tables")):
        sheet, spanned = f"table {number}", range(first, last + 1)
        if pages.isdisjoint(spanned):
            continue
        columns = reader.read_headers(file=file, sheet=sheet).data["columns"][:-1]
        if names := [each["name"] for each in columns if each["type"] in ("integer", "number")]:
            reply = reader.filter_rows(file, sheet=sheet, columns=names, where=_ENTRIES)
            rows = all_items(reader, reply)
            for at, name in enumerate(names, 1):
                cells = [row[at] for row in rows if isinstance(row[at], int | float)]
                yield ReadColumn(sheet, name, spanned, [round(100 * cell) for cell in cells])


def _digits(cents: int) -> str:
    """What is left of an amount however its sign and its decimal mark are read."""
    return str(abs(cents)).rstrip("0")


def _held(printed: PrintedSum, column: ReadColumn) -> float:
    """The share of the sum's terms that are among the column's entries."""
    if not any(term.page in column.pages for term in printed.terms):
        return 0
    terms = Counter(_digits(term.cents) for term in printed.terms)
    return (terms & Counter(map(_digits, column.entries))).total() / terms.total()


class Scorer:
    """Judges the reader's sums for one file."""

    def __init__(self, reader: Reader, path: Path) -> None:
        self._amounts = amounts = printed_amounts(path)
        self._reader, self._file = reader, str(path)
        self._totals = through_page_breaks(printed_totals(amounts))
        balances = list(running_balances(amounts))
        # An entry of a statement is the sum of the amounts above it only by chance.
        lines = {(term.page, term.y) for balance in balances for term in balance.terms}
        totals = [t for t in sums_of_entries(self._totals) if (t.end.page, t.end.y) not in lines]
        self._sums = [*totals, *balances]
        self._columns: list[ReadColumn] = []
        if pages := {term.page for printed in self._sums for term in printed.terms}:
            with suppress(ReaderError):
                self._columns = list(read_columns(reader, self._file, pages))

    def verdicts(self) -> Iterator[tuple[Verdict, str]]:
        """For each line of totals and each running balance, the verdict on its worst column."""
        by_line = defaultdict(list)
        for printed in self._sums:
            by_line[printed.end.page, printed.end.y].append(self._judge(printed))
        for judged in by_line.values():
            yield max(judged, key=lambda each: list(Verdict).index(each[0]))

    def _judge(self, printed: PrintedSum) -> tuple[Verdict, str]:
        says = f"page {printed.end.page}: {len(printed.terms)} make {printed.cents / 100:.2f}"
        holders = [column for column in self._columns if _held(printed, column) >= LEAST_HELD]
        if not holders:
            return Verdict.MISSED, says
        column = max(holders, key=lambda c: (_held(printed, c), printed.cents == sum(c.entries)))
        reply = self._reader.aggregate_rows(
            file=self._file, sheet=column.sheet, measures=[f"sum({column.name})"]
        )
        given = round(100 * (reply.data["rows"][0][0] or 0))
        says += f"; sum({column.name}) of {column.sheet} is {given / 100:.2f}"
        doubtful = bool(reply.data.get("doubtful"))
        if self._is_right(printed, column, given):
            return Verdict.DOUBTED if doubtful else Verdict.RIGHT, says
        if self._is_among_others(printed, column):
            return Verdict.AMONG_OTHERS, says
        return Verdict.WARNED if doubtful else Verdict.WRONG, says

    def _is_right(self, printed: PrintedSum, column: ReadColumn, given: int) -> bool:
        """Whether the sum is the printed one, that of all the column's groups, or a grand total."""
        if printed.is_balance:
            return given == sum(column.entries) and sum(map(abs, column.entries)) == printed.cents
        if _held(printed, column) < 1:
            return False
        groups = [s.cents for s in self._sums if not s.is_balance and _held(s, column) == 1]
        end = printed.end
        below = (a for a in self._amounts if a > end and a.page <= end.page + 1)
        grand = [a.cents for a in below if a.shares_column(end) and a.cents not in column.entries]
        slack = 0 if end.has_cents else ROUNDING
        right_sums = [end.cents, sum(groups), *grand]
        return any(abs(abs(given) - abs(cents)) <= slack for cents in right_sums)

    def _is_among_others(self, printed: PrintedSum, column: ReadColumn) -> bool:
        """Whether the column has all the terms and no total, as of one group in an account."""
        others = Counter(map(abs, column.entries))
        others.subtract(abs(term.cents) for term in printed.terms)
        totals = [t.end for t in self._totals if t == printed or printed.end in t.terms]
        return min(others.values()) >= 0 and not any(others[abs(t.cents)] for t in totals)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with PDFs, at any depth")
    parser.add_argument("--list", action="store_true", help="name each sum that is not right")
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    counts: Counter[Verdict] = Counter()
    files: dict[Verdict, set[Path]] = defaultdict(set)
    with new_reader(folder) as reader:
        for path in sorted(folder.rglob("*.[pP][dD][fF]")):
            with suppress(pdfium.PdfiumError):
                for verdict, says in Scorer(reader, path).verdicts():
                    counts[verdict] += 1
                    files[verdict].add(path)
                    if arguments.list and verdict is not Verdict.RIGHT:
                        print(f"{verdict.name} {path.relative_to(folder)}, {says}", flush=True)
    heading("A printed total or running balance", "Count", "Share", "Files")
    for verdict in Verdict:
        share = counts[verdict] / max(counts.total(), 1)
        row([verdict, counts[verdict], f"{share:.1%}", len(files[verdict])])


if __name__ == "__main__":
    main()
