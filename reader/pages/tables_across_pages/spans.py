"""Finds each table's rows in the final text of the pages."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from reader.pages.document import DocumentTable, LooseAmount, TableRow
from reader.pages.draft import DeclaredRow, Line, LinePlace
from reader.pages.tables_across_pages.joining import JoinedTable, indexes_by_place
from reader.pages.tables_across_pages.thresholds import SAME_LINE


class _RowLine(NamedTuple):
    """A table's row, and which of its page's lines it is."""

    row: TableRow
    line_index: int


def placed_tables(tables: Sequence[JoinedTable], pages: list[list[Line]]) -> list[DocumentTable]:
    """The tables that `join_tables` found, at their places in the pages' final lines."""
    used = {page for table in tables for page, _, _ in table.places}
    indexes = {page: indexes_by_place(pages[page - 1]) for page in used}
    rows = [_take_rows(table, indexes, pages) for table in tables]
    rows_at = {(row.page, index) for table_rows in rows for row, index in table_rows}
    placed = [
        found._replace(
            merges=table.merges, columns=table.columns, loose=_loose(table, rows_at, pages)
        )
        for table, found in zip(tables, _with_spans(rows, pages), strict=True)
    ]
    return sorted(placed, key=lambda table: table.spans[0])


def _take_rows(
    table: JoinedTable, indexes: dict[int, dict[LinePlace, int]], pages: list[list[Line]]
) -> list[_RowLine]:
    """The table's rows, from lines that then lose the tabs at their end."""
    rows = []
    for page, place, role in table.places:
        index = indexes[page][place]
        line = pages[page - 1][index]
        rows.append(_RowLine(TableRow(page, line.text[:-1].split("\t"), role), index))
        pages[page - 1][index] = line._replace(text=line.text.rstrip("\t"))
    return rows


def _loose(
    table: JoinedTable, rows_at: set[tuple[int, int]], pages: list[list[Line]]
) -> list[LooseAmount]:
    """The loose amounts of the table's pages, less those that became a row or a running footer."""
    amounts = []
    for part in table.parts:
        if part.table.loose:
            lines = enumerate(pages[part.page - 1])
            ys = [line.y for index, line in lines if (part.page, index) not in rows_at]
            found = (LooseAmount(part.page, *amount) for amount in part.table.loose)
            amounts += [each for each in found if any(abs(each.y - y) < SAME_LINE for y in ys)]
    return amounts


def declared_tables(
    tables: Sequence[Sequence[DeclaredRow]], pages: list[list[Line]]
) -> list[DocumentTable]:
    """The tables of a format that marks them as such, as Word and Markdown do."""
    used = {row.page for table in tables for row in table}
    indexes = {page: {line.y: n for n, line in enumerate(pages[page - 1])} for page in used}
    rows = [
        [_RowLine(TableRow(row.page, list(row.cells)), indexes[row.page][row.y]) for row in table]
        for table in tables
    ]
    return sorted(_with_spans(rows, pages), key=lambda table: table.spans[0])


def _with_spans(
    tables: Sequence[Sequence[_RowLine]], pages: Sequence[Sequence[Line]]
) -> list[DocumentTable]:
    """The tables, each with its offsets in the text of its pages."""
    line_starts = {
        page: [0, *accumulate([len(line.text) + 1 for line in pages[page - 1]])]
        for page in {row.page for rows in tables for row, _ in rows}
    }
    return [DocumentTable([row for row, _ in rows], _spans(rows, line_starts)) for rows in tables]


def _spans(
    rows: Sequence[_RowLine], line_starts: dict[int, list[int]]
) -> list[tuple[int, int, int]]:
    by_page: dict[int, list[int]] = defaultdict(list)
    for row, index in rows:
        by_page[row.page].append(index)
    return [
        (page, line_starts[page][min(indexes)], line_starts[page][max(indexes) + 1] - 1)
        for page, indexes in by_page.items()
    ]
