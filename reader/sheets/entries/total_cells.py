"""Figures that are no entries on a row that is one: a short column's total, and memos under it.

The row must be summed in its other columns, so only the cell is left out.
"""

from collections.abc import Collection, Iterator, Sequence

from reader.sheets.arithmetic import is_exact
from reader.sheets.entries.row import Row, RowShape
from reader.sheets.entries.sweep import Scale
from reader.sheets.labels import mentions
from reader.sheets.thresholds import (
    BOOKING_BITS,
    MAX_MEMO_CELLS,
    MAX_MISSING_ROWS,
    MIN_SIGNIFICANT_RUN,
    ODD_BITS,
    STANDING_OUT_BITS,
)


def find_total_cells(
    rows: Sequence[Row], scale: Scale, stated: Collection[tuple[int, int]]
) -> Iterator[tuple[Row, int]]:
    """Each entry with a column in which it holds the sum of all figures above, or follows that.

    `stated` are the rows' numbers and the columns in which a formula adds up other rows.
    """
    filled = [row for row in rows if row.has_amount]
    end = max((row.number for row in filled if not row.left_out), default=0)
    for at in range(scale.width):
        column = [row for row in filled if row.figures[at]]
        yield from ((row, at) for row in _total_and_memos(column, at, scale, stated, end))


def _total_and_memos(
    column: Sequence[Row], at: int, scale: Scale, stated: Collection[tuple[int, int]], end: int
) -> list[Row]:
    """The entries from the column's total on. `end` is the number of the table's last entry."""
    if (place := _last_sum(column, at, scale.steps[at])) is None:
        return []
    total, below = column[place], column[place + 1 :]
    if total.left_out:
        return _memos(total, below)
    above = [row for row in column[:place] if not row.left_out]
    needed = _bits_needed(total, above, ends_early=total.number < end and not below)
    is_proved = (total.number, at) in stated or scale.bits(total.figures[at], at) >= needed
    return [total, *below] if is_proved and not any(row.left_out for row in below) else []


def _last_sum(column: Sequence[Row], at: int, step: float) -> int | None:
    """The place of the last figure that adds up all entries above, if few entries follow."""
    entries = [row for row in column if not row.left_out]
    added, above = sum(row.figures[at] for row in entries), sum(row.count for row in entries)
    count = above
    for place in reversed(range(len(column))):
        row = column[place]
        if count - above > MAX_MEMO_CELLS:
            break
        if not row.left_out:
            added, above = added - row.figures[at], above - row.count
        if row.count == 1 and above > 1 and is_exact(row.figures[at], added, step):
            return place
    return None


def _memos(total: Row, below: Sequence[Row]) -> list[Row]:
    """The entries under a column's total, if they stand apart and no later total takes them."""
    lines = [row for row in below if not row.left_out]
    is_significant = total.has_label("total") or bool(
        total.proof and total.proof.terms >= MIN_SIGNIFICANT_RUN
    )
    if (
        not (lines and is_significant)
        or total.kind != "total"
        or mentions(total.text, "PART_TOTALS")
    ):
        return []
    is_apart = lines[0].number > total.number + 1 and len(lines) == len(below)
    are_like_entries = any(row.dated or row.shape is RowShape.FULL for row in lines)
    return lines if is_apart and not are_like_entries else []


def _bits_needed(row: Row, above: Sequence[Row], *, ends_early: bool) -> float:
    """How unlikely the row's sum must be as chance, to be its column's total.

    Little is asked if the column has no gaps and ends with the row, before the list does. In a
    journal, which has dates or gaps, a payment may well settle all the debits above it.
    """
    is_entry_elsewhere = sum(map(bool, row.figures)) > 1
    count = sum(other.count for other in above)
    has_gaps = row.number - above[0].number > count + MAX_MISSING_ROWS
    if has_gaps or row.dated or not is_entry_elsewhere or count < MIN_SIGNIFICANT_RUN:
        return BOOKING_BITS
    return STANDING_OUT_BITS if ends_early else ODD_BITS
