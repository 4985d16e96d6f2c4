"""Labels that a workbook carries itself: a sum at the foot of a column names its entries.

Nothing here uses the reader. openpyxl gives the formulas and their stored values.
"""

import csv
import math
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import openpyxl
from openpyxl.utils import get_column_letter

FEWEST_ENTRIES = 3
MOST_ROWS = 3_000  # of a sheet; longer ones are plain lists, and slow to label
MOST_COLUMNS = 60
MOST_SHEETS = 3  # of one workbook, whose sheets are often copies of each other
MOST_FIGURES_BELOW = 8  # memo lines under a total; with more, it is not at the foot of its column

_TERM = r"([A-Z]{1,2})(\d+)(?::([A-Z]{1,2})(\d+))?"
_SUMMING = re.compile(r"SUM\(|SUBTOTAL\((?:9|109),|[()$ =]")
_NUMBER = re.compile(r"\s*-?(?!(?:19|20)\d\d\s*$)[1-9][\d.,]*\s*")
_TAX = re.compile(r"\b(?:vat|[cis]?gst|tax|mwst|ust|tva|iva|ppn)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Label:
    """One column of one sheet, and what its author's formula adds up."""

    sheet: str
    column: str  # its letter
    total_row: int
    entries: dict[int, float]  # by row

    @property
    def total(self) -> float:
        return math.fsum(self.entries.values())


@dataclass(frozen=True)
class _Column:
    figures: dict[int, float]  # by row
    added_rows: dict[int, list[int]]  # of each cell that only adds up cells of this column
    texts: dict[int, str]  # of each row, left of this column

    def entries_of(self, row: int) -> list[int]:
        """The rows that this one adds up in the end, through any subtotals."""
        if row not in self.added_rows:
            return [row] if row in self.figures else []
        return [entry for added in self.added_rows[row] for entry in self.entries_of(added)]


def labelled_sheets(path: Path) -> Iterator[tuple[Label, list[tuple]]]:
    """A label for each sheet that has a fair one, with the sheet's values."""
    with warnings.catch_warnings(action="ignore"):
        formulas = openpyxl.load_workbook(path, read_only=True)
        values = openpyxl.load_workbook(path, read_only=True, data_only=True)
        found = 0
        for sheet in formulas.worksheets:
            written = _cells(sheet)
            if sheet.sheet_state != "visible" or not _may_hold_a_sum(written):
                continue
            stored = _cells(values[sheet.title])
            if label := next(_labels(sheet.title, written, stored), None):
                yield label, stored
                found += 1
            if found == MOST_SHEETS:
                return


def write_csv(rows: list[tuple], path: Path) -> None:
    """The sheet's values alone, with no formula or look to tell its totals."""
    width = max(at + 1 for row in rows for at, cell in enumerate(row) if cell is not None)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([_as_text(cell) for cell in row[:width]] for row in rows)


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return "" if cell is None else str(cell).removesuffix(" 00:00:00")


def _cells(sheet) -> list[tuple]:
    return list(sheet.iter_rows(1, MOST_ROWS + 1, 1, MOST_COLUMNS, values_only=True))


def _may_hold_a_sum(written: list[tuple]) -> bool:
    too_long = len(written) > MOST_ROWS and any(written[MOST_ROWS])
    texts = (cell for row in written for cell in row if isinstance(cell, str))
    return not too_long and any(text.startswith("=") and "SU" in text for text in texts)


def _labels(sheet: str, written: list[tuple], stored: list[tuple]) -> Iterator[Label]:
    """The labels of the columns from the right, since amounts stand right of quantities."""
    for at in reversed(range(MOST_COLUMNS)):
        letter = get_column_letter(at + 1)
        figures = {n: row[at] for n, row in enumerate(stored, 1) if type(row[at]) in (int, float)}
        if any(isinstance(row[at], str) and _NUMBER.fullmatch(row[at]) for row in stored):
            continue  # SUM skips a number that is stored as text, which nobody means it to
        added = {n: _added_rows(row[at], letter, n) for n, row in enumerate(written, 1)}
        if not any(added.values()):
            continue
        texts = {n: " ".join(map(_as_text, row[:at])) for n, row in enumerate(stored, 1)}
        column = _Column(figures, {n: rows for n, rows in added.items() if rows}, texts)
        total_row = max(column.added_rows, key=lambda n: (len(column.entries_of(n)), -n))
        if _adds_each_once(column, total_row) and _is_only_sum(column, total_row):
            entries = {n: figures[n] for n in column.entries_of(total_row)}
            yield Label(sheet, letter, total_row, entries)


def _added_rows(formula: object, letter: str, row: int) -> list[int]:
    """The rows that a formula adds, if it does nothing but add cells above it in its column."""
    if not (isinstance(formula, str) and formula.startswith("=")):
        return []
    rows: list[int] = []
    for term in filter(None, re.split("[+,]", _SUMMING.sub("", formula.upper()))):
        cells = re.fullmatch(_TERM, term)
        if not cells or {cells[1], cells[3] or letter} != {letter}:
            return []
        rows += range(int(cells[2]), int(cells[4] or cells[2]) + 1)
    is_a_sum = len(rows) > 1 or "SU" in formula.upper()
    return rows if rows and is_a_sum and max(rows) < row else []


def _adds_each_once(column: _Column, total_row: int) -> bool:
    """Whether the total takes each figure above it once, but for a year in the header.

    Otherwise its author made a slip, or the column serves several lists.
    """
    entries = column.entries_of(total_row)
    amounts = [column.figures[n] for n in entries]
    if sum(map(bool, amounts)) < FEWEST_ENTRIES or len(set(entries)) < len(entries):
        return False
    if not math.isclose(math.fsum(amounts), column.figures.get(total_row, math.inf), abs_tol=1e-6):
        return False
    others = set(column.figures) - set(entries) - set(column.added_rows)
    skipped = [n for n in others if n < total_row and column.figures[n]]
    return all(n < min(entries) and column.figures[n] in range(1900, 2100) for n in skipped)


def _is_only_sum(column: _Column, total_row: int) -> bool:
    """Whether a caller can mean no other sum: of a list below, or of an invoice's net amounts."""
    below = [n for n in column.figures if n > total_row and column.figures[n]]
    sums_below = [n for n in column.added_rows if n > total_row]
    if len(below) > MOST_FIGURES_BELOW or any(
        total_row not in column.added_rows[n] for n in sums_below
    ):
        return False
    running = accumulate((column.figures[n] for n in below), initial=column.figures[total_row])
    pairs = list(zip(below, running, strict=False))[1:]
    if any(math.isclose(column.figures[n], added) for n, added in pairs):
        return False  # it is a subtotal of a total that was typed in
    last_subtotal = max((n for n in column.added_rows if n < total_row), default=total_row)
    closing = [n for n in column.entries_of(total_row) if n > last_subtotal]
    return not any(_TAX.search(column.texts[n]) for n in closing)
