"""Totals that stand on an entry's row: those of a short column, or of a small table at the side.

The row must be summed in its other columns, so only the cell is left out.
"""

from collections.abc import Collection, Iterator, Sequence

from reader.sheets.arithmetic import is_exact
from reader.sheets.entries.row import Row
from reader.sheets.entries.sweep import Scale
from reader.sheets.thresholds import BOOKING_BITS, MIN_TELLING_RUN, ODD_BITS, STANDING_OUT_BITS


def find_total_cells(
    rows: Sequence[Row], scale: Scale, stated: Collection[tuple[int, int]]
) -> Iterator[tuple[Row, int]]:
    """Each entry with a column that it ends with the sum of all the figures above.

    `stated` are the rows' numbers and the columns in which a formula adds up other rows.
    """
    entries = [row for row in rows if not row.left_out and row.has_amount]
    totals = [row for row in rows if row.left_out and row.has_amount]
    for at in range(scale.width):
        *above, last = [row for row in entries if row.figures[at]] or [rows[0]]
        figure, added = last.figures[at], sum(row.figures[at] for row in above)
        if last.count > 1 or len(above) < 2 or not is_exact(figure, added, scale.steps[at]):
            continue
        is_added = any(is_exact(row.figures[at], 2 * figure, scale.steps[at]) for row in totals)
        is_telling = scale.bits(figure, at) >= _bits_needed(last, above, entries[-1])
        if not is_added and (is_telling or (last.number, at) in stated):
            yield last, at


def _bits_needed(row: Row, above: Sequence[Row], end: Row) -> float:
    """Fewer are asked if the column ends before the list does, and has no gaps until then."""
    is_entry_elsewhere = sum(map(bool, row.figures)) > 1
    count = sum(other.count for other in above)
    if not is_entry_elsewhere or count < MIN_TELLING_RUN:
        return BOOKING_BITS
    ends_early = row is not end and row.number - above[0].number <= 2 * count
    if row.dated:
        return ODD_BITS if ends_early else BOOKING_BITS
    return STANDING_OUT_BITS if ends_early else ODD_BITS
