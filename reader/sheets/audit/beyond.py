"""Whether the rest of the sheet shows that a table is only a part of its list."""

from collections.abc import Sequence
from math import log2
from typing import NamedTuple

from reader.language.figures import same_amount
from reader.sheets.arithmetic import bits_of
from reader.sheets.audit.account import ColumnAccount
from reader.sheets.audit.audited_table import AuditedRow, outside_row
from reader.sheets.formulas import reach_of
from reader.sheets.layout.lines import SheetLine
from reader.sheets.table import ROW


class LargerTotal(NamedTuple):
    """A total under the table that adds other rows to its entries."""

    line: AuditedRow
    first_row: int  # of the rows that it adds up


def larger_total(account: ColumnAccount) -> LargerTotal | None:
    """The column's first larger total, known by its formula or by arithmetic."""
    position = int(account.at)
    lines = [line for line in account.table.elsewhere if _figure(line, position)]
    if not lines or not account.count:
        return None
    return _by_formula(account, lines) or _by_arithmetic(account, lines)


def _figure(line: SheetLine, position: int) -> float:
    cell = line.cells.get(position)
    return cell.number or 0 if cell else 0


def _by_formula(account: ColumnAccount, lines: Sequence[SheetLine]) -> LargerTotal | None:
    """A total whose formula adds rows of the table and some of these lines."""
    position, first = int(account.at), account.rows[0]
    last = max([account.rows[-1], *(figure.line.row for figure in account.uncounted)])
    below = {line.row: line for line in lines if line.row > last}
    cells = account.table.markup.cells
    formulas = cells.filter(position=position).select(ROW, "formula").drop_nulls()
    for row, formula in formulas.iter_rows():
        if row not in below or "-" in formula:
            continue
        reach = reach_of(formula, row, position)
        in_column = [area for area in reach.areas if area.left == area.right == position]
        takes_table = any(area.top <= last and area.bottom >= first for area in in_column)
        takes_more = any(
            area.top <= line.row <= area.bottom for area in in_column for line in lines
        )
        if reach.adds and takes_table and takes_more:
            return LargerTotal(
                outside_row(below[row]), min(first, *(area.top for area in in_column))
            )
    return None


def _by_arithmetic(account: ColumnAccount, lines: Sequence[SheetLine]) -> LargerTotal | None:
    """Adds up the column down the sheet, with the table as one figure, and skips its subtotals."""
    position, first = int(account.at), account.rows[0]
    items: list[tuple[int, float, SheetLine | None]] = [(first, account.sum, None)]
    items += [(line.row, _figure(line, position), line) for line in lines]
    starts: dict[float, int] = {}  # by the running sum, the row that follows
    added = 0.0
    for row, figure, line in sorted(items, key=lambda item: item[0]):
        start = starts.get(round(added - figure, 2))
        if start is None or line is None:
            starts.setdefault(round(added, 2), row)
            added += figure
        elif start <= first < row and _is_more(figure, account, len(lines)):
            return LargerTotal(outside_row(line), start)
    return _by_pair(account, [line for line in lines if line.row > first])


def _is_more(figure: float, account: ColumnAccount, lines: int) -> bool:
    """Whether the figure is not the table's own sum, and no chance among so many lines."""
    needed = 2 * log2(lines + 1)  # any two of them could have met
    return not same_amount(figure, account.sum) and bits_of(figure, account.step) >= needed


def _by_pair(account: ColumnAccount, below: Sequence[SheetLine]) -> LargerTotal | None:
    """A total that is the table's sum and one more figure, such as a second table's total."""
    seen: set[float] = set()
    for line in below:
        figure, row = _figure(line, int(account.at)), outside_row(line)
        is_sum = round(figure - account.sum, 2) in seen and _is_more(figure, account, len(below))
        if is_sum and row.has_label("total"):
            return LargerTotal(row, account.rows[0])
        seen.add(round(figure, 2))
    return None
