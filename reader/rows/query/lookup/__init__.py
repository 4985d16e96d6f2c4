"""`lookup`: match each row with at most one row of another table.

`joining` reads one lookup and brings its columns in. With `once` or `near`, `matching` decides
which row goes with which, and `pairing` is its algorithm for days. `outcomes` words the notes.
"""

from reader.call import Call, Target
from reader.coercion import as_list
from reader.errors import ReaderError
from reader.rows.query.selection import Selection

MAX_LOOKUPS = 8


def look_up(call: Call, rows: Selection, file: Target, raw: object) -> Selection:
    """The rows after each lookup. The other table is in `file`, unless a lookup names its own."""
    items = as_list(raw)
    if len(items) > MAX_LOOKUPS:
        raise ReaderError(f"lookup lists {MAX_LOOKUPS} tables at most. Use two calls.")
    for item in items:
        from reader.rows.query.lookup.joining import join  # most first calls have no lookup

        rows = join(call, rows, file, item)
    return rows
