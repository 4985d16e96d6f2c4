"""Whether the rows and columns of a page's table go on from a table of the page before."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from reader.language import pattern
from reader.language.figures import is_date, is_figure, is_year
from reader.language.folding import fold
from reader.pages.document import DocumentTable, Extent, Role
from reader.pages.draft import DraftPage, Line, PageTable
from reader.pages.markers import as_seen
from reader.pages.tables_across_pages.thresholds import (
    CARRY_LENGTH,
    COLUMN_DRIFT,
    COLUMNS_TO_MERGE,
    ENTRY_FIGURES,
    FIGURE_COLUMN,
    LEVEL_COLUMNS,
    LONG_TABLE,
    MOST_HEADER_ROWS,
    PLACEHOLDER_LENGTH,
    RECENT_ROWS,
    REST_GAP,
    SAME_HEADER,
    SAME_SIZE,
    SEQUEL_COLUMNS,
)

_LETTERS = re.compile(r"[^\W\d_]+")


@dataclass
class TablePart:
    """What one page holds of a table."""

    page: int
    table: PageTable
    indexes: list[int]  # of its rows among the page's lines
    rows: list[list[str]]
    roles: list[Role]
    columns: list[Extent]


@cache
def phrases(topic: str) -> re.Pattern[str]:
    """The vocabulary's phrases for a topic, in all languages."""
    return re.compile(pattern(topic))


def _holds_figure(cell: str) -> bool:
    """Whether the cell is a figure. A date like "June 30, 2025" is more often a column's name."""
    text = as_seen(cell).strip()
    return is_figure(text) and not (is_date(text) and _LETTERS.search(text))


def _is_full(row: Sequence[str]) -> bool:
    """Whether the row has several cells filled, unlike a heading or the end of a wrapped cell."""
    return sum(map(bool, row)) > 1


def closes_table(row: Sequence[str]) -> bool:
    """Whether the row is like "Total" or "Closing balance"."""
    return bool(phrases("CLOSING").search(fold(" ".join(row))))


def may_continue(first: DocumentTable, second: DocumentTable) -> bool:
    """Whether a table that was not joined to the one before could still be its rest."""
    header, breaks = first.rows[0].cells, second.rows[0].page - first.rows[-1].page
    opening = next((row.cells for row in second.rows if _is_full(row.cells)), ())
    if len(opening) < SEQUEL_COLUMNS or abs(len(header) - len(opening)) > 1:
        return False
    if breaks > 1 or closes_table(first.rows[-1].cells):
        return False
    if any(_holds_figure(cell) and not is_year(cell) for cell in opening[1:]):
        return True  # it has no header of its own
    return breaks == 1 and _is_header_again(header, opening)


def _is_header_again(header: Sequence[str], row: Sequence[str]) -> bool:
    """Whether the row has most of the header's names. With years, it may be for another period."""
    again = sum(old == new != "" for old, new in zip(header, row, strict=False))
    alike = header == row or again >= SAME_HEADER * len(header)
    return alike and not any(map(_holds_figure, row))


def carries_sum(row: Sequence[str]) -> bool:
    """Whether the row is like "Carried forward 1,200.00".

    An entry may have the same label, like "Übertrag", but then with a date, a sum and a balance.
    """
    cells = list(filter(None, row))
    if sum(map(len, cells)) > CARRY_LENGTH or not (figures := list(filter(_holds_figure, cells))):
        return False
    if len(figures) >= ENTRY_FIGURES and is_date(figures[0]):
        return False
    label = " ".join([cell for cell in cells if cell not in figures])
    return bool(phrases("CARRIED").fullmatch(fold(" ".join(_LETTERS.findall(label)))))


def carried_rows(rows: Sequence[Sequence[str]], across: Sequence[Sequence[str]]) -> list[int]:
    """Which of the rows on one side of a page break carry a sum over it.

    A row with a date may be an entry, so it counts only if a row `across` has the same sum.
    """
    sums_across = {_last_cell(row) for row in across if carries_sum(row)}
    return [
        index
        for index, row in enumerate(rows)
        if carries_sum(row) and (_last_cell(row) in sums_across or not any(map(is_date, row)))
    ]


def _last_cell(row: Sequence[str]) -> str:
    return next(filter(None, reversed(row)))


def count_repeats(header: Sequence[Sequence[str]], rows: Sequence[Sequence[str]]) -> int:
    """How many of a table's first rows come again at the start of `rows`."""
    count = 0
    for old, new in zip(header[:MOST_HEADER_ROWS], rows, strict=False):
        if _without_spaces(old) != _without_spaces(new):
            break
        count += 1
    if not any(any(row[1:]) for row in rows[:count]):  # only labels of groups of rows
        return 0
    while count > 1 and not any(rows[count - 1][1:]):  # the label of a group of rows
        count -= 1
    return count


def _without_spaces(row: Sequence[str]) -> str:
    return "".join("".join(row).split())


def match_columns(
    columns: Sequence[Extent], part: TablePart, *, repeats_header: bool
) -> list[float] | None:
    """For each column of the part, the number of the table's; halfway between two for a new one."""
    if repeats_header and len(part.columns) == len(columns):
        return list(range(len(columns)))
    for shift in (0.0, columns[0][0] - part.columns[0][0]):  # facing pages have other margins
        matches = [_match((left + shift, right + shift), columns) for left, right in part.columns]
        if _are_enough(matches, repeats_header=repeats_header):
            return [match.place for match in matches]
    return None


class _ColumnMatch(NamedTuple):
    place: float
    is_level: bool  # an edge or the middle is where the table's column has it


def _match(column: Extent, columns: Sequence[Extent]) -> _ColumnMatch:
    """The one of `columns` that this column overlaps most, or else the gap in which it stands."""
    left, right = column
    overlaps = [min(right, end) - max(left, start) for start, end in columns]
    at = overlaps.index(max(overlaps))
    if overlaps[at] <= 0:
        columns_before = sum(end <= left for _, end in columns)
        return _ColumnMatch(columns_before - 0.5, is_level=False)
    start, end = columns[at]
    drift = min(abs(left - start), abs(right - end), abs(left + right - start - end) / 2)
    return _ColumnMatch(at, is_level=drift < COLUMN_DRIFT)


def _are_enough(matches: Sequence[_ColumnMatch], *, repeats_header: bool) -> bool:
    """Whether several columns stay in place; without a header, most, and each keeps to its own."""
    level = sum(match.is_level for match in matches)
    if level <= 1:
        return False
    if repeats_header:
        return True
    merged = len(matches) - len({match.place for match in matches})
    may_merge = 1 if len(matches) >= COLUMNS_TO_MERGE else 0
    return level >= LEVEL_COLUMNS * len(matches) and merged <= may_merge


def opens_like_body(last: TablePart, part: TablePart, places: Sequence[float]) -> bool:
    """Whether the part's first full row is like the rows before, and no header of its own."""
    opening = next(filter(_is_full, part.rows), part.rows[0])
    recent = last.rows[1:][-RECENT_ROWS:]
    for cell, place in zip(opening, places, strict=True):
        if cell and place == int(place):
            above = [text for row in recent if (text := row[int(place)])]
            if _names_figures(cell, above, opening):
                return False
    return True


def _names_figures(cell: str, above: Sequence[str], row: Sequence[str]) -> bool:
    """Whether the row's cell is a year or a word, in a column that had figures above."""
    if sum(map(_holds_figure, above)) <= FIGURE_COLUMN * len(above):
        return False
    if is_year(cell):
        return not any(map(str.isdigit, above))
    return not _holds_figure(cell) and len(cell) > PLACEHOLDER_LENGTH and not carries_sum(row)


def first_wrapping_column(parts: Sequence[TablePart]) -> int:
    """The first column in which a lone text may be the end of a cell.

    In column 0 it heads a group of rows, unless a long table has had no such headings.
    """
    rows = [
        row
        for part in parts
        for row, role in zip(part.rows, part.roles, strict=True)
        if role == "row"
    ]
    return 0 if len(rows) > LONG_TABLE and all(any(row[1:]) for row in rows) else 1


def ends_cells(last: TablePart, row: Sequence[str], line: Line, first_wrapping: int) -> bool:
    """Whether a page's first row only ends the cells of the last row of the page before."""
    if row[0] and (first_wrapping > 0 or any(row[1:]) or _is_heading(line)):
        return False
    return all(map(_may_end, row[1:], last.rows[-1][1:]))


def _may_end(new: str, old: str) -> bool:
    """Whether a cell may end the one above. A figure may end a text, as its reference."""
    if new and _holds_figure(old):  # only its currency or its sign can follow
        return not _holds_figure(new) and _holds_figure(f"{old} {new}")
    return bool(old) or not _holds_figure(new)


def _is_heading(line: Line) -> bool:
    return line.bold or line.text.endswith(":") or line.text.isupper()


def with_cell_ends(part: TablePart, page: DraftPage, first_wrapping: int) -> TablePart:
    """The part with the lines above it that end a cell of the page before."""
    first = part.indexes[0]
    text_columns = [
        at for at in range(first_wrapping, len(part.columns) - 1) if _has_text(part.rows, at)
    ]
    ends: list[list[str]] = []
    for index in reversed(range(first)):
        line = page.lines[index]
        if not _is_set_like_a_cell(line, page.lines[index + 1], page.lines[first].size):
            break
        if (at := _column_holding(line, part.columns, text_columns)) is None:
            break
        ends.insert(0, [""] * len(part.columns))
        ends[0][at] = line.text
    roles: list[Role] = ["rest"] * len(ends)
    indexes = [*range(first - len(ends), first), *part.indexes]
    return replace(part, indexes=indexes, rows=ends + part.rows, roles=roles + part.roles)


def _has_text(rows: Sequence[Sequence[str]], at: int) -> bool:
    return any(row[at] and not _holds_figure(row[at]) for row in rows)


def _is_set_like_a_cell(line: Line, below: Line, size: float) -> bool:
    """Whether the line is one plain text in the table's size, close above the next."""
    close = 0 < below.y - line.y < REST_GAP * line.size
    plain = "\t" not in line.text and not _is_heading(line)
    return close and plain and abs(line.size - size) <= SAME_SIZE


def _column_holding(line: Line, columns: Sequence[Extent], among: list[int]) -> int | None:
    """The column with which the line starts, if it ends before the next one."""
    for at in among:
        (left, _), (next_left, _) = columns[at : at + 2]
        if abs(line.left - left) < COLUMN_DRIFT and line.right < next_left:
            return at
    return None
