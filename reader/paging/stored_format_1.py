"""Keeps the cursors and stored queries of format 1 working, since users may still hold them.

Nothing writes this format any more, and no other module knows how it differs from today's:

- a query's mark also counted the notes and facts that lead its result;
- a cursor counted its position from the top of the result, those notes and facts included.

A later release may give a result more notes, so the old count is recovered from the mark.
"""

from dataclasses import replace
from itertools import product

from reader.paging.bodies.body import Body
from reader.paging.cursors import POSITION_ZERO, Cursor
from reader.paging.marks import checksum, shape_of
from reader.paging.queries import StoredQuery
from reader.paging.results import Listing, Result
from reader.paging.spills import Spills

NOTE_COUNTS, FACT_COUNTS = range(100), range(8)  # what a result may have had
POSITIONS_END = 1 << 31  # format 1 wrote positions below this, and today's lie far above

_ORDER_UNCHECKED = (
    "an earlier release began this, perhaps in another order: repeat the call to be sure"
)


def resume_format_1(
    query: StoredQuery, cursor: Cursor, body: Body, spills: Spills
) -> tuple[Cursor, Result] | None:
    """Today's cursor for the same place, with its result; None if the result is not the same."""
    result = body.result
    old_lead = _lead_counted_in(query.mark, result)
    if old_lead is None:
        return None
    from_top = (cursor.item or 0) + POSITION_ZERO
    if from_top >= POSITIONS_END:  # a later release gave this cursor, for the old query
        return cursor, result
    try:
        if _differs_from_spill(query, body, spills):
            return None
    except _CannotCompare:
        if query.arguments.keys() & {"sort", "group_by"}:
            result = replace(result, remark=_ORDER_UNCHECKED)
    if from_top == 0 or from_top < old_lead:  # among the notes, which are shown again
        return replace(cursor, item=None, offset=0), result
    return replace(cursor, item=from_top - old_lead), result


class _CannotCompare(Exception):
    """No spill shows what the result held when the cursor was given."""


def _lead_counted_in(mark: str, result: Result) -> int | None:
    """How many notes and facts the result had when it got this mark; None if it never did."""
    shape = shape_of(result)
    for notes, facts in product(NOTE_COUNTS, FACT_COUNTS):
        if checksum(f"({shape}, {notes}, {facts})") == mark:
            return notes + facts
    return None


def _differs_from_spill(query: StoredQuery, body: Body, spills: Spills) -> bool:
    """Whether today's rows or pages are other than those that the old release spilled."""
    if isinstance(body.result, Listing):  # its spill holds the notes too
        raise _CannotCompare
    try:
        with spills.path_of(query.id, body.suffix).open("rb") as file:
            return any(file.read(len(block)) != block for block in body.export())
    except OSError:
        raise _CannotCompare from None
