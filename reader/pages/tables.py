"""A document's tables: the parts that its pages hold are joined, and given the same columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate

from reader.language import pattern
from reader.language.folding import fold
from reader.pages.document import DocumentTable, Role, Spanned, TableRow
from reader.pages.draft import DeclaredRow, DraftPage, Line, PageTable
from reader.pages.markers import as_seen

Extent = tuple[float, float]
Place = tuple[float, float]  # of a line on its page: y and left

LEVEL = 4  # points by which a column's edge may move from page to page
MOST_HEADER = 6  # rows
MOST_BETWEEN = 16  # lines of a page's head, or of its foot
FOOT = 0.86  # of the page's height

_DIGITS = re.compile(r"\d+")
_YEAR = re.compile(r"(?:19|20)\d\d")
_FIGURE = re.compile(r"\W{0,3}(?:[A-Z]{3} )?\d[\d\W]*(?:[A-Za-z]{2,3}\.?)?")


@dataclass
class _Part:
    page: int
    table: PageTable
    indexes: list[int]  # of its rows among the page's lines
    rows: list[list[str]]
    roles: list[Role]
    columns: list[Extent]


@dataclass
class Joined:
    parts: list[_Part]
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
                table.places.append((part.page, (line.y, line.left), role))
    return lines, tables


def placed_tables(tables: Sequence[Joined], pages: list[list[Line]]) -> list[DocumentTable]:
    """Takes the last tabs off the rows' lines again."""
    found: dict[int, dict[Place, int]] = {}
    rows: list[list[tuple[int, int, list[str], Role]]] = [[] for _ in tables]
    for table, own in zip(tables, rows, strict=True):
        for page, place, role in table.places:
            lines = pages[page - 1]
            if page not in found:
                found[page] = {(line.y, line.left): n for n, line in enumerate(lines) if line.size}
            line = lines[index := found[page][place]]
            lines[index] = Line(line.text.rstrip("\t"), *line[1:])
            own.append((page, index, line.text[:-1].split("\t"), role))
    return _spanned(rows, [table.merges for table in tables], pages)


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


def may_continue(first: DocumentTable, second: DocumentTable) -> bool:
    """Whether a table that was not joined to the one on the page before could still be its rest."""
    head, row = first.rows[0].cells, second.rows[0].cells
    if second.rows[0].page != first.rows[-1].page + 1 or len(head) != len(row) or len(row) < 3:
        return False
    if _words("CLOSING").search(fold(" ".join(first.rows[-1].cells))):
        return False
    amounts = any(_is_figure(cell) and not _YEAR.fullmatch(cell) for cell in row[1:])
    return amounts or (list(head) == list(row) and not any(map(_is_figure, row)))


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


def _parts(number: int, page: DraftPage, before: DraftPage | None) -> list[_Part]:
    """Without the rows that were running headers."""
    if not page.tables:
        return []
    found = {(line.y, line.left): index for index, line in enumerate(page.lines) if line.size}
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
            parts.append(_Part(number, table, indexes, rows, ["row"] * len(rows), columns))
    return sorted(parts, key=lambda part: part.indexes[0])


def _is_running(row: Line, before: DraftPage) -> bool:
    """Whether the page before has the same line at the same height, and in no table."""
    tabled = any(abs(y - row.y) < 1 for own in before.tables if len(own.ys) > 1 for y in own.ys)
    level = (line.text.split() for line in before.lines if abs(line.y - row.y) < 1)
    return not tabled and row.text.split() in level


@cache
def _words(topic: str) -> re.Pattern[str]:
    return re.compile(pattern(topic))


def _is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(as_seen(cell)))


def _carries(row: Sequence[str]) -> bool:
    if sum(map(len, row)) > 110:
        return False
    labels = [fold(cell) for cell in row if cell and not _is_figure(cell)]
    words = re.sub(r"[\W\d_]+", " ", " ".join(labels)).strip()
    return any(map(_is_figure, row)) and bool(_words("CARRIED").fullmatch(words))


def _join(table: Joined, part: _Part, pages: Sequence[DraftPage]) -> bool:
    """Adds the part to the table, if that is where it belongs."""
    first, last = table.parts[0], table.parts[-1]
    start = int(_carries(part.rows[0]))
    repeats = _repeats(first.rows, part.rows[start:])
    same = repeats and len(part.columns) == len(table.columns)
    places = list(range(len(part.columns))) if same else _places(table, part, bool(repeats))
    if places is None or not (repeats or _goes_on(last, part, places)):
        return False
    carried = any(map(_carries, [*last.rows[-2:], *part.rows[: start + repeats + 1]]))
    if not _adjoins(last, part, pages, known=bool(repeats) or carried, carried=carried):
        return False
    _align(table, part, places)
    part.roles[start : start + repeats] = ["repeat"] * repeats
    body = start + repeats
    for own, indexes in (
        (last, range(len(last.rows))[-2:]),
        (part, range(len(part.rows))[: body + 1]),
    ):
        for index in indexes:
            if own.roles[index] == "row" and _carries(own.rows[index]):
                own.roles[index] = "carry"
    body += part.roles[body : body + 1] == ["carry"]
    for row in part.rows[body : body + 1]:
        if not row[0] and not any(map(_is_figure, row)):
            part.roles[body] = "rest"
    table.parts.append(part)
    return True


def _repeats(head: Sequence[Sequence[str]], rows: Sequence[Sequence[str]]) -> int:
    """How many rows of the header come again."""
    count = 0
    for old, new in zip(head[:MOST_HEADER], rows, strict=False):
        if "".join("".join(old).split()) != "".join("".join(new).split()):
            break
        count += 1
    named = any(sum(map(bool, row)) > 1 for row in rows[:count])
    while count > 1 and not any(rows[count - 1][1:]):  # the label of a group of rows
        count -= 1
    return count if named else 0


def _places(table: Joined, part: _Part, headed: bool) -> list[float] | None:
    """For each column of the part, that of the table; halfway between two for a new one."""
    shifts = (0.0, table.columns[0][0] - part.columns[0][0])  # facing pages have other margins
    for shift in shifts:
        places: list[float] = []
        level = 0
        for left, right in [(left + shift, right + shift) for left, right in part.columns]:
            shared = [min(right, end) - max(left, start) for start, end in table.columns]
            at = max(range(len(shared)), key=shared.__getitem__)
            start, end = table.columns[at]
            moved = min(abs(left - start), abs(right - end), abs(left + right - start - end) / 2)
            level += shared[at] > 0 and moved < LEVEL
            places.append(at if shared[at] > 0 else sum(e <= left for _, e in table.columns) - 0.5)
        least = 2 if headed else max(2, 0.66 * len(places))
        if level >= least and (headed or len(set(places)) >= len(places) - (len(places) > 3)):
            return places
    return None


def _goes_on(last: _Part, part: _Part, places: Sequence[float]) -> bool:
    """Whether its first full row is like the rows before, and no header of its own."""
    row = next((row for row in part.rows if sum(map(bool, row)) > 1), part.rows[0])
    for cell, at in zip(row, places, strict=True):
        above = [own[int(at)] for own in last.rows[1:][-12:] if at % 1 == 0 and own[int(at)]]
        if cell and above and sum(map(_is_figure, above)) > 0.7 * len(above):
            years = _YEAR.fullmatch(cell) and not any(map(str.isdigit, above))
            if years or (not _is_figure(cell) and len(cell) > 3 and not _carries(row)):
                return False
    return True


def _adjoins(
    last: _Part, part: _Part, pages: Sequence[DraftPage], *, known: bool, carried: bool
) -> bool:
    """Whether nothing stands between them but what any page has at its head or its foot."""
    above, below = pages[last.page - 1], pages[part.page - 1]
    end, start = above.lines[last.indexes[-1]], below.lines[part.indexes[0]]
    heads = [line for line in below.lines if line.size and line.y < start.y]
    feet = [line for line in above.lines if line.size and line.y > end.y]
    if any(_words("CONTINUED").search(fold(line.text)) for line in heads[-3:] + feet[:2]):
        return True
    if len(heads) > MOST_BETWEEN or len(feet) > MOST_BETWEEN:
        return False
    old = [line for line in above.lines if line.y < above.lines[last.indexes[0]].y]
    news = _novel(heads, old)
    rest = [
        line
        for line in _novel(feet, below.lines[part.indexes[-1] + 1 :])
        if line.y < FOOT * above.height and line.size > 0.9 * end.size
    ]
    if carried:
        return len(rest) < 4
    titled = any(
        _words("CAPTIONS").match(fold(line.text))
        or line.bold
        or line.size > 1.1 * end.size
        or line.text.endswith(":")
        for line in news
    )
    closed = _words("CLOSING").search(fold(" ".join(last.rows[-1])))
    full = end.y > 0.7 * above.height
    # The same heading with another year or account opens another table.
    shapes = {_DIGITS.sub("", line.text) for line in old}
    if titled or any(_DIGITS.sub("", line.text) in shapes for line in news):
        return False
    if not known:
        return not closed and len(news) + len(rest) <= full + (len(part.rows) < 2)
    return len(rest) <= full and len(news) <= (3 if full and not closed else 0)


def _leads_in(line: Line, others: Sequence[Line]) -> bool:
    return line.text.endswith(":") and all(line.text != other.text for other in others)


def _novel(lines: Sequence[Line], others: Sequence[Line]) -> list[Line]:
    """Those that say something that the others do not, page numbers aside."""
    if not lines:
        return []
    known = set(re.findall(r"\w+", fold(" ".join([line.text for line in others]))))
    return [
        line
        for line in lines
        for text in [_words("PAGE_NUMBERS").sub("", fold(line.text))]
        if not _carries(line.text.split("\t")) and not _carries(text.rsplit(" ", 1))
        if not known.issuperset(re.findall(r"\w+", text)) or _leads_in(line, others)
    ]


def _align(table: Joined, part: _Part, places: Sequence[float]) -> None:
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
