"""Rows that count as entries though something speaks against it."""

from collections.abc import Sequence

from reader.notes import Note
from reader.phrases import clip, some
from reader.sheets.entries.row import Row
from reader.sheets.entries.rows import Rows
from reader.sheets.entries.weighing import DOUBTFUL
from reader.sheets.labels import mentions

_IF_SO = "If they are {}, leave them out with where."
_MAX_SPANS = 200


def find_doubts(table: Rows, rows: Sequence[Row]) -> list[Note]:
    """A total that adds up with a row vouches for it, unless that may be an opening balance."""
    entries = [row for row in rows if not row.left_out and any(row.figures)]
    categories = _categories(table, entries)
    totals = [row for row in rows if row.left_out == "total"][-_MAX_SPANS:]
    spans = [sorted((r.number, r.match.start)) for r in totals if r.match and not r.match.based]
    doubted = [
        row
        for row in entries
        if row.weight >= DOUBTFUL or row in categories or _opens(row)
        if row.label or row.match or len(entries) > 2
        if (row is rows[0] and row.shape == 2) or not any(a < row.number < b for a, b in spans)
    ]
    notes = []
    if named := next((row for row in doubted if row in categories), None):
        column = clip(table.columns[named.place].name, 40)
        says = f'Rows where {column} is "{named.text}" (first: row {named.number}) count as data. '
        notes.append(Note("doubt", says + _IF_SO.format("totals"), "where"))
        doubted = [row for row in doubted if row not in categories]
    if sums := [row.number for row in doubted if row.match]:
        says = f"Rows that are the sum of the rows beside them, yet count as data: {some(sums)}. "
        notes.append(Note("doubt", says + _IF_SO.format("subtotals"), "where"))
    if odd := [f"{row.number} ({clip(row.name, 40)})" for row in doubted if not row.match]:
        says = f"Rows that are unlike the others, yet count as data: {some(odd)}. "
        notes.append(Note("doubt", says + _IF_SO.format("totals or balances"), "where"))
    return notes


def _opens(row: Row) -> bool:
    return row.kind == "balance" and row.named > 2 and mentions(row.text, "OPENINGS")


def _categories(table: Rows, entries: Sequence[Row]) -> set[Row]:
    """`Total` among `Men` and `Women`. In a dated list it is the firm, unless it towers."""
    found = {
        row
        for row in entries
        if row.kind == "total" and row.named > 1
        if row.named > 2 or mentions(row.text, "CATEGORY_TOTALS")
    }
    others = [abs(row.figures[-1]) for row in entries if row not in found and row.count == 1]
    towering = 1.5 * max(others, default=0)

    def is_firm(row: Row) -> bool:
        texts = mentions(table.columns[row.place].name, "TEXT_NAMES")
        return row.named == 2 and (texts or (table.dated and abs(row.figures[-1]) < towering))

    return {row for row in found if not is_firm(row)}
