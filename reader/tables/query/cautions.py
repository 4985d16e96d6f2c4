"""What a reply that works out figures must say about the rows and columns behind them."""

from collections.abc import Collection

from reader.notes import Note
from reader.phrases import listed
from reader.tables.query.selection import Selection


def notes_for(rows: Selection, used: Collection[str]) -> list[Note]:
    """All of them, `rows.notes` included. `used` are the exact names of the query's columns."""
    rows, _ = rows.without_totals()
    notes = [note for note in rows.notes if not note.columns or {*note.columns} & {*used}]
    if rows.left_out:
        notes.append(Note("omission", f"Total rows were left out: {listed(rows.left_out, 5)}."))
    return notes
