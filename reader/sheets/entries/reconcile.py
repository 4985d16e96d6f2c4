"""Lets a total that does not add up show which row was misjudged.

Total Energies is an entry if the next total needs it, and a memo line is none if it does not.
"""

from collections.abc import Iterator, Sequence
from operator import add, sub

from reader.sheets.entries.row import Row, column_sums
from reader.sheets.entries.sweep import Scale
from reader.sheets.labels import LIKELY
from reader.sheets.thresholds import MAX_SINGLE_SUSPECTS, RECONCILING_BITS


def reconcile(rows: Sequence[Row], scale: Scale) -> None:
    """Changes the rows that keep a total from adding up its section, or the last total all rows."""
    section: list[Row] = []
    failures = 0
    for row in rows:
        is_mended = _claims_a_sum(row) and _mend(row, section, scale)
        failures += _claims_a_sum(row)
        if is_mended or (row.closes_run and row.is_trusted) or failures > MAX_SINGLE_SUSPECTS:
            section, failures = [], 0
        else:
            section.append(row)
    totals = [at for at, row in enumerate(rows) if row.kind == "total" and row.has_amount]
    if totals and _claims_a_sum(rows[totals[-1]]):
        _mend(rows[totals[-1]], rows[: totals[-1]], scale)


def restore_beside_totals(rows: Sequence[Row]) -> None:
    """Restores the entries on whose row a shorter table at the side has its total."""
    for above, row, below in zip(rows, rows[1:], rows[2:], strict=False):
        if row.kind == "total" and row.proof and _only_ends_some_columns(row, above, below):
            row.restore()


def _only_ends_some_columns(row: Row, above: Row, below: Row) -> bool:
    """Whether the list runs on through the row, in other columns than those that it adds up."""
    hits = row.proof.hits if row.proof else ()
    if below.left_out or below.number > row.number + 1 or any(below.figures[at] for at in hits):
        return False
    # Its label, if it has one, is a cell more than the next entry has.
    is_named_alike = row.filled > below.filled or (row.filled == below.filled and not row.label)
    columns = zip(above.figures, row.figures, below.figures, strict=True)
    return is_named_alike and bool(below.filled) and any(map(all, columns))


def _claims_a_sum(row: Row) -> bool:
    """Whether the row is or is called a total, and does not add up a run in all its columns."""
    is_called = row.has_label("total") and row.is_announced and not row.settled
    adds_up = bool(row.proof and row.proof.run and not row.proof.misses)
    return row.has_amount and not adds_up and (row.kind == "total" or is_called)


def _mend(total: Row, section: Sequence[Row], scale: Scale) -> bool:
    """Changes the first set of suspects with which more columns add up to the total."""
    counted = column_sums([row for row in section if not row.left_out], scale.width)
    fitting = scale.exact_columns(total.figures, counted)
    fitting |= {*total.proof.hits} if total.proof and total.proof.run else set()
    for suspects in _suspects(section):
        are_left_out = suspects[0].left_out
        if are_left_out and len(suspects) == 1 and not any(counted):
            continue  # the total only repeats it
        sums = list(map(add if are_left_out else sub, counted, column_sums(suspects, scale.width)))
        columns = scale.exact_columns(total.figures, sums)
        gained = [scale.bits(total.figures[at], at) for at in columns - fitting]
        if columns > fitting and max(gained) >= RECONCILING_BITS:
            _change(suspects)
            total.leave_out()
            return True
    return False


def _change(rows: Sequence[Row]) -> None:
    for row in rows:
        if row.left_out:
            row.restore()
        else:
            row.leave_out("total" if row.has_label("total") else "other")


def _suspects(section: Sequence[Row]) -> Iterator[Sequence[Row]]:
    """Sets of rows that may have been misjudged, each all left out or all counted."""
    undecided = [row for row in section if row.has_amount and not row.settled]
    dropped = [row for row in undecided if row.left_out and _may_be_entry(row)]
    odd = [row for row in undecided if not row.left_out and _may_be_no_entry(row)]
    unproved = [row for row in dropped if not row.closes_run]
    labelled = [row for row in odd if row.has_label("total")]
    yield from filter(None, (unproved, labelled, odd))
    for group in (dropped, odd):
        yield from ([row] for row in group[-MAX_SINGLE_SUSPECTS:])


def _may_be_entry(row: Row) -> bool:
    is_proved = bool(row.proof and row.proof.run and not row.proof.misses and row.is_announced)
    return not (is_proved or row.has_label("balance", least=LIKELY))


def _may_be_no_entry(row: Row) -> bool:
    """Whether the row is odd, other than by a label that entries have too, such as Shipping."""
    return row.is_odd and not row.dated and not row.has_label("adjustment", "tax")
