"""Joins the parts of each table over page breaks, and gives them the same columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from reader.pages.document import Extent, Role, Spanned
from reader.pages.draft import DraftPage, Line, LinePlace, PageTable
from reader.pages.tables_across_pages.continuation import (
    TablePart,
    carried_rows,
    carries_sum,
    count_repeats,
    ends_cells,
    first_wrapping_column,
    match_columns,
    opens_like_body,
    with_cell_ends,
)
from reader.pages.tables_across_pages.page_break import PageBreak
from reader.pages.tables_across_pages.thresholds import (
    CARRY_ROWS,
    FIRST_PARTS,
    LAST_TABLES,
    SAME_HEIGHT,
)


@dataclass
class JoinedTable:
    """A table, with its parts so far."""

    parts: list[TablePart]
    columns: list[Extent]
    merges: Sequence[Spanned]
    places: list[tuple[int, LinePlace, Role]] = field(default_factory=list)  # each row's page first


def join_tables(pages: Sequence[DraftPage]) -> tuple[list[list[Line]], list[JoinedTable]]:
    """The pages' lines and their tables. A row's line has all its columns, and a last tab."""
    tables: list[JoinedTable] = []
    open_tables: list[JoinedTable] = []  # those on the page before
    for number, page in enumerate(pages, 1):
        parts = _parts(number, page, pages[number - 2] if open_tables else None)
        continued = _join_one(open_tables, parts, pages)
        open_tables = []
        for index, part in enumerate(parts):
            if not (table := continued.get(index)):
                table = JoinedTable([part], list(part.columns), part.table.merges)
                tables.append(table)
            open_tables.append(table)
    tables = [table for table in tables if any(part.table.sure for part in table.parts)]
    return _with_rows_written(pages, tables), tables


def _with_rows_written(pages: Sequence[DraftPage], tables: list[JoinedTable]) -> list[list[Line]]:
    """The pages' lines, with each row in its table's columns. The tables note where those stand."""
    lines = [list(page.lines) for page in pages]
    for table in tables:
        for part in table.parts:
            page = lines[part.page - 1]
            for index, row, role in zip(part.indexes, part.rows, part.roles, strict=True):
                line = page[index] = page[index]._replace(text="\t".join(row) + "\t")
                table.places.append((part.page, (line.y, line.left, line.right), role))
    return lines


def indexes_by_place(lines: Sequence[Line]) -> dict[LinePlace, int]:
    """The index of each line that is in the flow of text."""
    return {(line.y, line.left, line.right): at for at, line in enumerate(lines) if line.size}


def _parts(number: int, page: DraftPage, before: DraftPage | None) -> list[TablePart]:
    """The page's tables from the top down, without the rows that were running headers."""
    if not page.tables:
        return []
    found = indexes_by_place(page.lines)
    parts = []
    for table in page.tables:
        indexes = [found[place] for place in table.places if place in found]
        if indexes and before and _is_running_header(page.lines[indexes[0]], before):
            del indexes[0]
        if not indexes:
            continue
        if indexes[0] != found.get(table.places[0]):  # merges count from the first row
            table = table._replace(merges=())
        parts.append(_part(number, page, table, indexes))
    return sorted(parts, key=lambda part: part.indexes[0])


def _part(number: int, page: DraftPage, table: PageTable, indexes: list[int]) -> TablePart:
    cells = [page.lines[index].text.split("\t") for index in indexes]
    rows = [row + [""] * (len(table.columns) - len(row)) for row in cells]
    table = table._replace(sure=table.sure and len(rows) > 1)
    columns = [(left, right) for left, right in table.columns]  # JSON has made lists of them
    return TablePart(number, table, indexes, rows, ["row"] * len(rows), columns)


def _is_running_header(row: Line, before: DraftPage) -> bool:
    """Whether the page before has the same line at the same height, and in no table."""
    rows_before = (y for table in before.tables if len(table.ys) > 1 for y in table.ys)
    if any(abs(y - row.y) < SAME_HEIGHT for y in rows_before):
        return False
    level = (line.text.split() for line in before.lines if abs(line.y - row.y) < SAME_HEIGHT)
    return row.text.split() in level


def _join_one(
    tables: list[JoinedTable], parts: list[TablePart], pages: Sequence[DraftPage]
) -> dict[int, JoinedTable]:
    """Joins at most one of a page's parts to a table. Gives that table, by the part's index."""
    for table in reversed(tables[-LAST_TABLES:]):
        for index, part in enumerate(parts[:FIRST_PARTS]):
            if _join(table, part, pages):
                return {index: table}
    return {}


def _join(table: JoinedTable, part: TablePart, pages: Sequence[DraftPage]) -> bool:
    """Adds the part to the table, if that is where it belongs."""
    last, page = table.parts[-1], pages[part.page - 1]
    start = 1 if carries_sum(part.rows[0]) else 0
    header = range(start, start + count_repeats(table.parts[0].rows, part.rows[start:]))
    places = match_columns(table.columns, part, repeats_header=bool(header))
    if places is None or not (header or opens_like_body(last, part, places)):
        return False
    first_wrapping = first_wrapping_column(table.parts[-2:])
    if header.stop == 0:
        part = with_cell_ends(part, page, first_wrapping)
    foot, head = last.rows[-CARRY_ROWS:], part.rows[: header.stop + 1]
    carried_out, carried_in = carried_rows(foot, head), carried_rows(head, foot)
    page_break, carries = PageBreak(last, part, pages), bool(carried_out or carried_in)
    repeats_header = bool(header) or _stands_under(table.parts[0].rows[0], part, page)
    if not page_break.lets_table_go_on(repeats_header=repeats_header, carries=carries):
        return False
    _align(table, part, places)
    _set_roles(last, [index - len(foot) for index in carried_out], "carry")
    _set_roles(part, carried_in, "carry")
    _set_roles(part, header, "repeat")
    body = header.stop + 1 if header.stop in carried_in else header.stop
    if body < len(part.rows):
        line = page.lines[part.indexes[body]]
        if ends_cells(last, part.rows[body], line, first_wrapping):
            part.roles[body] = "rest"
    table.parts.append(part)
    return True


def _stands_under(header: Sequence[str], part: TablePart, page: DraftPage) -> bool:
    """Whether the header is the line over the part. Over a lone row, it is not found as a row."""
    first = part.indexes[0]
    return first > 0 and count_repeats([header], [page.lines[first - 1].text.split("\t")]) > 0


def _set_roles(part: TablePart, indexes: Iterable[int], role: Role) -> None:
    for index in indexes:
        part.roles[index] = role


def _align(table: JoinedTable, part: TablePart, places: Sequence[float]) -> None:
    """Gives the table and the part the same columns: one that either lacks is added, empty."""
    old_places = range(len(table.columns))
    order = sorted({*old_places, *places})
    if len(order) > len(table.columns):
        for earlier in table.parts:
            earlier.rows = _spread(earlier.rows, old_places, order)
        extents = dict(zip(places, part.columns, strict=True))
        extents.update(enumerate(table.columns))
        table.columns = [extents[place] for place in order]
        table.merges = [
            (top, order.index(left), bottom, order.index(right))
            for top, left, bottom, right in table.merges
        ]
    if list(places) != order:
        part.rows = _spread(part.rows, places, order)


def _spread(
    rows: Sequence[Sequence[str]], places: Sequence[float], order: list[float]
) -> list[list[str]]:
    """The rows with one cell for each place in `order`. Cells of the same place are joined."""
    spread = [[""] * len(order) for _ in rows]
    for row, cells in zip(rows, spread, strict=True):
        for cell, at in zip(row, map(order.index, places), strict=True):
            cells[at] = f"{cells[at]} {cell}".strip()
    return spread
