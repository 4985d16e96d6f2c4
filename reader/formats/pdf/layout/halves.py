"""A list that is printed in halves, side by side under the same header, is one table."""

from collections.abc import Sequence
from itertools import chain

from reader.formats.pdf.geometry import Piece
from reader.formats.pdf.tables.cell_text import holds_amount, holds_words
from reader.formats.pdf.tables.found import CellRow, FoundTable, first_of
from reader.formats.pdf.tables.thresholds import TABLE_ROWS
from reader.formats.pdf.thresholds import LEVEL
from reader.pages.tables_across_pages.continuation import closes_table


def join_halves(tables: Sequence[FoundTable]) -> list[FoundTable]:
    """The tables with each right half under its left, whether it was found with it or apart."""
    joined: list[FoundTable] = []
    for table in sorted(tables, key=lambda table: table.columns[0]):
        table = _stacked(_halves(table)) or table
        for index, left in enumerate(joined):
            if whole := _stacked([left, table]):
                joined[index] = whole
                break
        else:
            joined.append(table)
    return joined


def _names(table: FoundTable) -> list[str]:
    """The text of the first row, by column."""
    header, width = table.rows[0], len(table.columns)
    return [" ".join([line[at].text for line in header if at in line]) for at in range(width)]


def _halves(table: FoundTable) -> list[FoundTable]:
    """The table, cut wherever the name of its first column comes again."""
    names = _names(table)
    starts = [at for at, name in enumerate(names) if name == names[0]]
    if len(starts) == 1 or not names[0]:
        return [table]
    halves = []
    for start, stop in zip(starts, [*starts[1:], len(names)], strict=True):
        rows = [cells for row in table.rows if (cells := _between(row, start, stop))]
        pieces = [] if start else table.pieces
        halves.append(table._replace(rows=rows, columns=table.columns[start:stop], pieces=pieces))
    return halves


def _between(row: CellRow, start: int, stop: int) -> CellRow:
    lines = ({at - start: p for at, p in line.items() if start <= at < stop} for line in row)
    return list(filter(None, lines))


def _stacked(halves: Sequence[FoundTable]) -> FoundTable | None:
    """The halves as one table, if they are those of one list."""
    first, *others = halves
    if not others or not all(_goes_on(first, other) for other in others):
        return None
    rows = [*first.rows, *chain.from_iterable(other.rows[1:] for other in others)]
    return FoundTable(rows, first.columns, [piece for half in halves for piece in half.pieces])


def _goes_on(left: FoundTable, right: FoundTable) -> bool:
    """Whether two tables start level under the same header, and the left is an unfinished list."""
    level = abs(first_of(left.rows[0][0]).y - first_of(right.rows[0][0]).y) < LEVEL
    return level and _names(left) == _names(right) and _is_open_list(left)


def _is_open_list(table: FoundTable) -> bool:
    """Whether the table has names over amounts, and no total as each side of an account has."""
    header, *body = map(_pieces, table.rows)
    if len(table.columns) == 1 or len(table.rows) < TABLE_ROWS or not all(map(holds_words, header)):
        return False
    has_amounts = any(map(holds_amount, chain(*body)))
    return has_amounts and not closes_table([piece.text for piece in body[-1]])


def _pieces(row: CellRow) -> list[Piece]:
    return [piece for line in row for piece in line.values()]
