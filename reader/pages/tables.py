"""A document's tables: the parts that its pages hold are joined, and given the same columns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, compress

from reader.pages.continuation import (
    Extent,
    Part,
    adjoins,
    carried_rows,
    carries,
    count_repeats,
    ends_cells,
    first_wrapping,
    goes_on,
    match_columns,
    with_rest,
)
from reader.pages.document import DocumentTable, Role, Spanned, TableRow
from reader.pages.draft import DeclaredRow, DraftPage, Line

Place = tuple[float, float, float]  # of a line on its page: y, left and right


@dataclass
class Joined:
    parts: list[Part]
    columns: list[Extent]
    merges: Sequence[Spanned]
    places: list[tuple[int, Place, Role]] = field(default_factory=list)


def join_tables(pages: Sequence[DraftPage]) -> tuple[list[list[Line]], list[Joined]]:
    """The pages' lines, in which each row has its cells in its table's columns and a last tab."""
    lines = [list(page.lines) for page in pages]
    tables: list[Joined] = []
    unclosed: list[Joined] = []
    for number, page in enumerate(pages, 1):
        parts = _parts(number, page, pages[number - 2] if unclosed else None)
        own = [Joined([part], list(part.columns), part.table.merges) for part in parts]
        pairs = ((table, at) for table in unclosed[:-4:-1] for at in range(min(len(parts), 4)))
        goes_on = next(((t, at) for t, at in pairs if _join(t, parts[at], pages)), None)
        tables += [table for at, table in enumerate(own) if not goes_on or at != goes_on[1]]
        if goes_on:
            own[goes_on[1]] = goes_on[0]
        unclosed = own
    tables = [table for table in tables if any(part.table.sure for part in table.parts)]
    for table in tables:
        for part in table.parts:
            for index, row, role in zip(part.indexes, part.rows, part.roles, strict=True):
                line = lines[part.page - 1][index]
                lines[part.page - 1][index] = Line("\t".join(row) + "\t", *line[1:])
                table.places.append((part.page, (line.y, line.left, line.right), role))
    return lines, tables


def placed_tables(tables: Sequence[Joined], pages: list[list[Line]]) -> list[DocumentTable]:
    """Takes the last tabs off the rows' lines again."""
    found: dict[int, dict[Place, int]] = {}
    rows: list[list[tuple[int, int, list[str], Role]]] = [[] for _ in tables]
    for table, own in zip(tables, rows, strict=True):
        for page, place, role in table.places:
            lines = pages[page - 1]
            if page not in found:
                found[page] = _by_place(lines)
            line = lines[index := found[page][place]]
            lines[index] = Line(line.text.rstrip("\t"), *line[1:])
            own.append((page, index, line.text[:-1].split("\t"), role))
    return _spanned(rows, [table.merges for table in tables], pages)


def _by_place(lines: Sequence[Line]) -> dict[Place, int]:
    return {(line.y, line.left, line.right): at for at, line in enumerate(lines) if line.size}


def declared_tables(
    tables: Sequence[Sequence[DeclaredRow]], pages: list[list[Line]]
) -> list[DocumentTable]:
    used = {row.page for table in tables for row in table}
    found = {page: {line.y: n for n, line in enumerate(pages[page - 1])} for page in used}
    rows: list[list[tuple[int, int, list[str], Role]]] = [
        [(row.page, found[row.page][row.y], list(row.cells), "row") for row in table]
        for table in tables
    ]
    return _spanned(rows, [()] * len(rows), pages)


def _spanned(
    tables: Sequence[Sequence[tuple[int, int, list[str], Role]]],
    merges: Sequence[Sequence[Spanned]],
    pages: Sequence[Sequence[Line]],
) -> list[DocumentTable]:
    starts = {
        page: [0, *accumulate([len(line.text) + 1 for line in pages[page - 1]])]
        for page in {row[0] for rows in tables for row in rows}
    }
    found = []
    for rows, own in zip(tables, merges, strict=True):
        indexes: dict[int, list[int]] = {}
        for page, index, _, _ in rows:
            indexes.setdefault(page, []).append(index)
        spans = [(n, starts[n][min(at)], starts[n][max(at) + 1] - 1) for n, at in indexes.items()]
        found.append(DocumentTable([TableRow(n, cells, r) for n, _, cells, r in rows], spans, own))
    return sorted(found, key=lambda table: table.spans[0])


def _parts(number: int, page: DraftPage, before: DraftPage | None) -> list[Part]:
    """Without the rows that were running headers."""
    if not page.tables:
        return []
    found = _by_place(page.lines)
    parts = []
    for table in page.tables:
        indexes = [found[place] for place in table.places if place in found]
        if indexes and before and _is_running(page.lines[indexes[0]], before):
            del indexes[0]
        if indexes and indexes[0] != found.get(table.places[0]):
            table = table._replace(merges=())
        cells = [page.lines[index].text.split("\t") for index in indexes]
        rows = [row + [""] * (len(table.columns) - len(row)) for row in cells]
        columns = [(left, right) for left, right in table.columns]
        if rows:
            table = table._replace(sure=table.sure and len(rows) > 1)
            parts.append(Part(number, table, indexes, rows, ["row"] * len(rows), columns))
    return sorted(parts, key=lambda part: part.indexes[0])


def _is_running(row: Line, before: DraftPage) -> bool:
    """Whether the page before has the same line at the same height, and in no table."""
    tabled = any(abs(y - row.y) < 1 for own in before.tables if len(own.ys) > 1 for y in own.ys)
    level = (line.text.split() for line in before.lines if abs(line.y - row.y) < 1)
    return not tabled and row.text.split() in level


def _join(table: Joined, part: Part, pages: Sequence[DraftPage]) -> bool:
    """Adds the part to the table, if that is where it belongs."""
    first, last = table.parts[0], table.parts[-1]
    start = int(carries(part.rows[0]))
    repeats = count_repeats(first.rows, part.rows[start:])
    same = repeats and len(part.columns) == len(table.columns)
    places = (
        list(range(len(part.columns)))
        if same
        else match_columns(table.columns, part, bool(repeats))
    )
    if places is None or not (repeats or goes_on(last, part, places)):
        return False
    page, wrapping = pages[part.page - 1], first_wrapping(table.parts[-2:])
    if not (body := start + repeats):
        part = with_rest(part, page, wrapping)
    feet, heads = range(len(last.rows))[-2:], range(len(part.rows))[: body + 1]
    carried = carried_rows(last.rows[feet.start :], part.rows[: heads.stop])
    if not adjoins(last, part, pages, known=bool(repeats) or any(carried), carried=any(carried)):
        return False
    _align(table, part, places)
    edges = [(last, index) for index in feet] + [(part, index) for index in heads]
    for own, index in compress(edges, carried):
        own.roles[index] = "carry"
    part.roles[start:body] = ["repeat"] * repeats
    body += part.roles[body : body + 1] == ["carry"]
    for row in part.rows[body : body + 1]:
        if ends_cells(last, row, page.lines[part.indexes[body]], wrapping):
            part.roles[body] = "rest"
    table.parts.append(part)
    return True


def _align(table: Joined, part: Part, places: Sequence[float]) -> None:
    """A column that only one of them has is added to the other, empty."""
    order = sorted({*range(len(table.columns)), *places})
    if len(order) > len(table.columns):
        for earlier in table.parts:
            earlier.rows = _spread(earlier.rows, range(len(table.columns)), order)
        own = dict(zip(places, part.columns, strict=True))
        table.columns = [own[at] if at % 1 else table.columns[int(at)] for at in order]
        table.merges = [(t, order.index(a), b, order.index(z)) for t, a, b, z in table.merges]
    if list(places) != order:
        part.rows = _spread(part.rows, places, order)


def _spread(
    rows: Sequence[Sequence[str]], places: Sequence[float], order: list[float]
) -> list[list[str]]:
    spread = [[""] * len(order) for _ in rows]
    for row, cells in zip(rows, spread, strict=True):
        for cell, at in zip(row, map(order.index, places), strict=True):
            cells[at] = f"{cells[at]} {cell}".strip()
    return spread
