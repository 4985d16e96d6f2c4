"""Table rows that keep their words but not their columns, as when a debit becomes a credit."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from reader.documents.compare.records import ChangeRow
from reader.pages.document import Document
from reader.pages.markers import printed


class _Row(NamedTuple):
    sheet: str
    page: int
    text: str  # with a bar between its cells
    columns: tuple[int, ...]  # of its filled cells


def column_changes(old: Document, new: Document) -> Iterator[ChangeRow]:
    """A change for each row that has the same filled cells in both, and other empty ones."""
    # A PDF's label that is set to the right falls into one column or another by its length.
    first = 1 if old.paginated or new.paginated else 0
    theirs = _rows_with_empty_cells(new)
    for key, rows in _rows_with_empty_cells(old).items():
        others = theirs.get(key, [])
        if len(rows) != len(others):  # some came or went, so their order pairs nothing
            rows, others = _without(rows, others), _without(others, rows)
        for row, other in zip(rows, others, strict=False):
            if row.columns[first:] != other.columns[first:]:
                yield ChangeRow("changed", row.sheet, row.page, other.page, row.text, other.text)


def _rows_with_empty_cells(document: Document) -> dict[object, list[_Row]]:
    """Those rows, grouped by their width and their filled cells."""
    rows: dict[object, list[_Row]] = defaultdict(list)
    for number, table in enumerate(document.tables, 1):
        for page, cells, role in table.rows:
            if role == "row" and not all(cells):
                filled = tuple(column for column, cell in enumerate(cells) if cell)
                row = _Row(f"table {number}", page, printed(f"| {' | '.join(cells)} |"), filled)
                rows[len(cells), *filter(None, cells)].append(row)
    return rows


def _without(rows: list[_Row], others: list[_Row]) -> list[_Row]:
    texts = {other.text for other in others}
    return [row for row in rows if row.text not in texts]
