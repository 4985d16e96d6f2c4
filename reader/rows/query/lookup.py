"""`lookup`: match each row with at most one row of another table."""

from reader.call import Call, Target
from reader.errors import ReaderError
from reader.rows.query.selection import Selection
from reader.rows.query.shapes import as_list

MAX_LOOKUPS = 8


def look_up(call: Call, rows: Selection, own: Target, raw: object) -> Selection:
    """`own` is the query's `file`, where the other table is unless the lookup names another."""
    items = as_list(raw)
    if len(items) > MAX_LOOKUPS:
        raise ReaderError(f"lookup lists {MAX_LOOKUPS} tables at most. Use two calls.")
    for item in items:
        from reader.rows.query.joining import join  # most first calls have no lookup

        rows = join(call, rows, own, item)
    return rows
