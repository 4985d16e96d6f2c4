"""Whether a table goes on over a page break, and in which columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from reader.language import pattern
from reader.language.currencies import CODES
from reader.language.folding import fold
from reader.pages.document import DocumentTable, Role
from reader.pages.draft import DraftPage, Line, PageTable
from reader.pages.markers import as_seen

Extent = tuple[float, float]
LEVEL = 4  # points by which a column's edge may move from page to page
MOST_HEADER = 6  # rows
MOST_BETWEEN = 16  # lines of a page's head, or of its foot
FOOT = 0.86  # of the page's height
_DIGITS = re.compile(r"\d+")
_LETTERS, _WORD = re.compile(r"[^\W\d_]+"), re.compile(r"\w+")
_DATE = re.compile(r"\d{1,4}[./-]\d\d?[./-](?:\d{2,4})?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_FIGURE = re.compile(rf"\W{{0,3}}(?:(?:{CODES}) )?\d[\d\W]*(?:[A-Za-z]{{2,3}}\.?)?")


@dataclass
class Part:
    page: int
    table: PageTable
    indexes: list[int]  # of its rows among the page's lines
    rows: list[list[str]]
    roles: list[Role]
    columns: list[Extent]


def may_continue(first: DocumentTable, second: DocumentTable) -> bool:
    """Whether a table that was not joined to the one before could still be its rest."""
    head, pages = first.rows[0].cells, second.rows[0].page - first.rows[-1].page
    row = next((own.cells for own in second.rows if sum(map(bool, own.cells)) > 1), ())
    if pages > 1 or len(row) < 3 or abs(len(head) - len(row)) > 1:
        return False
    if _words("CLOSING").search(fold(" ".join(first.rows[-1].cells))):
        return False
    amounts = any(is_figure(cell) and not _YEAR.fullmatch(cell) for cell in row[1:])
    again = sum(old == new != "" for old, new in zip(head, row, strict=False)) >= 0.75 * len(head)
    return amounts or (pages == 1 and (again or head == row) and not any(map(is_figure, row)))


@cache
def _words(topic: str) -> re.Pattern[str]:
    return re.compile(pattern(topic))


def is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(as_seen(cell)))


def carries(row: Sequence[str]) -> bool:
    """An entry may have the same label, like "Übertrag", but then with a date, sum and balance."""
    cells = list(filter(None, row))
    if sum(map(len, cells)) > 110 or not (figures := list(filter(is_figure, cells))):
        return False
    words = " ".join(_LETTERS.findall(" ".join([cell for cell in cells if cell not in figures])))
    entry = len(figures) > 2 and _DATE.fullmatch(figures[0])
    return not entry and bool(_words("CARRIED").fullmatch(fold(words)))


def carried_rows(feet: Sequence[Sequence[str]], heads: Sequence[Sequence[str]]) -> list[bool]:
    """For the rows before a break and those after. One with a date must have its twin across it."""
    before, after = (
        [next(filter(None, row[::-1])) if carries(row) else "" for row in own]
        for own in (feet, heads)
    )
    return [
        bool(total) and (total in others or not any(map(_DATE.fullmatch, row)))
        for rows, totals, others in ((feet, before, after), (heads, after, before))
        for row, total in zip(rows, totals, strict=True)
    ]


def count_repeats(head: Sequence[Sequence[str]], rows: Sequence[Sequence[str]]) -> int:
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


def match_columns(columns: Sequence[Extent], part: Part, headed: bool) -> list[float] | None:
    """For each column of the part, that of the table; halfway between two for a new one."""
    shifts = (0.0, columns[0][0] - part.columns[0][0])  # facing pages have other margins
    for shift in shifts:
        places: list[float] = []
        level = 0
        for left, right in [(left + shift, right + shift) for left, right in part.columns]:
            shared = [min(right, end) - max(left, start) for start, end in columns]
            at = max(range(len(shared)), key=shared.__getitem__)
            start, end = columns[at]
            moved = min(abs(left - start), abs(right - end), abs(left + right - start - end) / 2)
            level += shared[at] > 0 and moved < LEVEL
            places.append(at if shared[at] > 0 else sum(e <= left for _, e in columns) - 0.5)
        least = 2 if headed else max(2, 0.66 * len(places))
        if level >= least and (headed or len(set(places)) >= len(places) - (len(places) > 3)):
            return places
    return None


def goes_on(last: Part, part: Part, places: Sequence[float]) -> bool:
    """Whether its first full row is like the rows before, and no header of its own."""
    row = next((row for row in part.rows if sum(map(bool, row)) > 1), part.rows[0])
    for cell, at in zip(row, places, strict=True):
        above = [own[int(at)] for own in last.rows[1:][-12:] if at % 1 == 0 and own[int(at)]]
        if cell and above and sum(map(is_figure, above)) > 0.7 * len(above):
            years = _YEAR.fullmatch(cell) and not any(map(str.isdigit, above))
            if years or (not is_figure(cell) and len(cell) > 3 and not carries(row)):
                return False
    return True


def _heads(line: Line) -> bool:
    return line.bold or line.text.endswith(":") or line.text.isupper()


def first_wrapping(before: Sequence[Part]) -> int:
    """A lone text in column 0 heads a group of rows, unless a long table has had none."""
    rows = [row for own in before for row, r in zip(own.rows, own.roles, strict=True) if r == "row"]
    return 0 if len(rows) > MOST_BETWEEN and all(any(row[1:]) for row in rows) else 1


def ends_cells(last: Part, row: Sequence[str], line: Line, first_column: int) -> bool:
    """Whether a page's first row only ends the last of the page before, perhaps in a reference."""
    if row[0] and (first_column or any(row[1:]) or _heads(line)):
        return False
    pairs = zip(row[1:], last.rows[-1][1:], strict=True)
    return not any(is_figure(new) and (not old or is_figure(old)) for new, old in pairs)


def with_rest(part: Part, page: DraftPage, first_column: int) -> Part:
    """With the lines above it that end a cell of the page before."""
    first, indexes, rows = page.lines[part.indexes[0]], list(part.indexes), list(part.rows)
    worded = [
        at
        for at in range(first_column, len(part.columns) - 1)
        if any(row[at] and not is_figure(row[at]) for row in part.rows)
    ]
    while indexes[0]:
        line, below = page.lines[indexes[0] - 1], page.lines[indexes[0]]
        if abs(line.size - first.size) > 0.2 or not 0 < below.y - line.y < 4 * line.size:
            break
        level = (at for at in worded if abs(line.left - part.columns[at][0]) < LEVEL)
        at = next((at for at in level if line.right < part.columns[at + 1][0]), None)
        if at is None or "\t" in line.text or _heads(line):
            break
        indexes.insert(0, indexes[0] - 1)
        rows.insert(0, [line.text * (n == at) for n in range(len(part.columns))])
    added: list[Role] = ["rest"] * (len(rows) - len(part.rows))
    return replace(part, indexes=indexes, rows=rows, roles=added + part.roles)


def adjoins(
    last: Part, part: Part, pages: Sequence[DraftPage], *, known: bool, carried: bool
) -> bool:
    """Whether nothing stands between them but what any page has at its head or its foot."""
    above, below = pages[last.page - 1], pages[part.page - 1]
    end, start = above.lines[last.indexes[-1]], below.lines[part.indexes[0]]
    heads = [line for line in below.lines if line.size and line.y < start.y]
    feet = [line for line in above.lines if line.size and line.y > end.y]
    if len(heads) > MOST_BETWEEN or len(feet) > MOST_BETWEEN:
        return False
    if any(_words("CONTINUED").search(line.text.lower()) for line in heads[-3:] + feet[:2]):
        return True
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
    known = set(_WORD.findall(" ".join([line.text for line in others]).lower()))
    return [
        line
        for line in lines
        for text in [_words("PAGE_NUMBERS").sub("", line.text.lower())]
        if not known.issuperset(_WORD.findall(text)) or _leads_in(line, others)
        if not carries(line.text.split("\t")) and not carries(text.rsplit(" ", 1))
    ]
