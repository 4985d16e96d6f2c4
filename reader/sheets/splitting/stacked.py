"""Finds where one table ends and another begins under it."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

import polars as pl

from reader.language.figures import PERIOD, YEAR
from reader.language.folding import fold
from reader.sheets.grid import Merge
from reader.sheets.labels import is_label, mentions, read_label
from reader.sheets.layout import cues
from reader.sheets.layout.header import find_header
from reader.sheets.layout.lines import (
    VALUES,
    CellKind,
    LineInContext,
    SheetLine,
    blank_rows_between,
    column_kinds,
)
from reader.sheets.sides import sign_in_name
from reader.sheets.splitting.candidates import find_candidates, lines_around
from reader.sheets.splitting.sections import rows_under_one_total
from reader.sheets.table import ROW
from reader.sheets.thresholds import (
    ENTRY_SEARCH_LINES,
    LINES_TO_REPEATED_HEADER,
    LOOKAHEAD_LINES,
    MANY_VALUE_COLUMNS,
    MAX_TITLE_LINES,
    MIN_AMOUNT_TABLE_ENTRIES,
    MIN_DISTINCT_NAMES,
    MIN_DISTINCT_NAMES_IF_WIDE,
    MIN_NAMED_SHARE,
    MIN_NAMES,
    MIN_SIGNS_AFTER_BLANK,
    MIN_SIGNS_WITHOUT_BLANK,
    MIN_TABLE_ENTRIES,
    MIN_TEXT_TABLE_NAMES,
    MIN_UPPER_TABLE_LINES,
    NEAR_LINES,
    NEAR_YEARS,
    OPENING_LINES,
    PAGE_BREAK_LINES,
    SEARCHED_LINES,
)
from reader.workspace.worker import advance

_PAGE_NUMBER = r"\b[0-9]{1,2}(?: ?/ ?[0-9]{1,2})?$"  # at the end of a title


class TableStart(NamedTuple):
    """Where one of several stacked tables begins."""

    row: int  # the first, with the table's titles
    header_row: int | None = None  # known only if a form precedes the header


class _UpperTable(NamedTuple):
    """The table whose end is looked for."""

    top: int  # the index of its first line, under its titles
    header: Sequence[SheetLine]
    kinds: Mapping[int, CellKind]

    def is_named_by(self, line: SheetLine) -> bool:
        """Whether the line repeats a row of this table's header."""
        return any(_folded(line) == _folded(names) for names in self.header)


def find_starts(
    piece: pl.DataFrame, merges: Sequence[Merge], declared: Collection[int]
) -> list[TableStart]:
    """Where each table starts. `declared` are the rows that the workbook calls headers."""
    starts = [TableStart(piece[ROW][0])]
    candidates = {*find_candidates(piece), *declared} - {starts[0].row}
    lines = lines_around(piece, candidates) if candidates else []
    candidates -= rows_under_one_total(lines, candidates)
    while lines:  # each turn drops one table's lines
        advance()
        upper = _first_table(lines, merges)
        if _holds_table(lines[: upper.top], declared, lines[upper.top]):
            cut = upper.top
        elif (later := _next_header(lines, upper, candidates, declared)) is None:
            break
        elif _is_form(lines[upper.top : later], lines[later:], declared):
            starts[-1] = starts[-1]._replace(header_row=lines[later].row)
            lines = lines[later:]
            continue
        else:
            cut = later
        lines = lines[_first_title(lines, cut) :]
        starts.append(TableStart(lines[0].row))
    return starts


def _first_table(lines: Sequence[SheetLine], merges: Sequence[Merge]) -> _UpperTable:
    header = find_header(lines[:SEARCHED_LINES], merges)
    top = next(at for at, line in enumerate(lines) if line.row == header.first_row)
    body = _rows_from(lines, top + len(header.lines), LOOKAHEAD_LINES)
    return _UpperTable(top, header.lines, column_kinds(body))


def _next_header(
    lines: Sequence[SheetLine],
    upper: _UpperTable,
    candidates: Collection[int],
    declared: Collection[int],
) -> int | None:
    """The index of the next table's header, if there is one."""
    for at in range(upper.top + len(upper.header) + 1, len(lines)):
        line = lines[at]
        if line.row in declared:
            return at
        if line.row in candidates and line.width > 1 and _opens_table(lines, at, upper):
            return at
    return None


def _opens_table(lines: Sequence[SheetLine], at: int, upper: _UpperTable) -> bool:
    """Whether the line is the header of a new table, with the same names or with others."""
    if upper.is_named_by(lines[at]):
        return _starts_anew(lines, at, upper.top)
    return _is_header(lines, at, upper) and not _is_title_over_same_header(lines, at, upper)


# == A header with other names


def _is_header(lines: Sequence[SheetLine], at: int, upper: _UpperTable) -> bool:
    """Whether the line is the header of another table, and not a row of words within `upper`."""
    line, rows = lines[at], _unbroken_rows_from(lines, at + 1, NEAR_LINES)
    kinds = column_kinds(rows)
    if not _could_be_names(LineInContext([line, *rows], 0), upper):
        return False
    after_blank = _blank_rows_before(lines, _first_title(lines, at)) > 0
    if not _count_names_over_values(line, kinds):
        return after_blank and _heads_table_of_texts(line, rows, upper)
    if len(kinds.keys() & line.cells.keys()) < MIN_NAMED_SHARE * len(kinds):
        return False
    signs = [*_signs_of_a_break(lines, at), *_signs_of_a_header(line, kinds, upper)]
    return signs.count(True) >= (MIN_SIGNS_AFTER_BLANK if after_blank else MIN_SIGNS_WITHOUT_BLANK)


def _could_be_names(candidate: LineInContext, upper: _UpperTable) -> bool:
    """Whether the line has distinct texts, no fields, and no values but years, dates or a count."""
    line = candidate.line
    wide = line.width > MIN_DISTINCT_NAMES_IF_WIDE
    min_distinct = MIN_DISTINCT_NAMES_IF_WIDE if wide else MIN_DISTINCT_NAMES
    if cues.is_form(line) or len(set(_folded(line))) < min_distinct:
        return False
    if not line.has_values or cues.counts_columns(candidate):
        return True
    return _names_years(line, upper) or _names_dates(line, candidate.kinds)


def _names_years(line: SheetLine, upper: _UpperTable) -> bool:
    """Whether the line's values are years: they follow each other, or those of the first header.

    Their look is not enough, since an amount may look like a year.
    """
    texts = [cell.text for cell in line.cells.values() if cell.kind in VALUES]
    if not all(re.fullmatch(PERIOD, text) for text in texts):
        return False
    years = [_years_in(text)[0] for text in texts]
    known = _years_in(" ".join(names.text for names in upper.header))
    near_known = any(abs(years[0] - year) <= NEAR_YEARS for year in known)
    return near_known or any(abs(left - right) == 1 for left, right in pairwise(years))


def _years_in(text: str) -> list[int]:
    return [int(year) for year in re.findall(rf"\b{YEAR}\b", text)]


def _names_dates(line: SheetLine, kinds: Mapping[int, CellKind]) -> bool:
    """Whether the line's values are all dates over columns of figures."""
    values = {at: cell for at, cell in line.cells.items() if cell.kind in VALUES}
    return all(cell.kind == "date" and kinds.get(at) == "number" for at, cell in values.items())


def _name_positions(line: SheetLine) -> list[int]:
    return [at for at, cell in line.cells.items() if cell.kind != "mark"]


def _count_names_over_values(line: SheetLine, kinds: Mapping[int, CellKind]) -> int:
    return sum(1 for at in _name_positions(line) if kinds.get(at) in VALUES)


def _heads_table_of_texts(line: SheetLine, rows: Sequence[SheetLine], upper: _UpperTable) -> bool:
    """Whether several names stand where `upper` has values, over texts alone or over nothing."""
    return (
        len(_name_positions(line)) >= MIN_TEXT_TABLE_NAMES
        and _count_names_over_values(line, upper.kinds) > 1
        and not any(row.has_values for row in rows)
    )


def _signs_of_a_break(lines: Sequence[SheetLine], at: int) -> list[bool]:
    """For each sign that a table has ended before the line at `at`, whether it is there."""
    start = _first_title(lines, at)
    blank_rows = _blank_rows_before(lines, start)
    has_title = start < at
    follows_total = is_label(lines[start - 1].label, "total", "balance")
    return [blank_rows > 0, blank_rows > 1, has_title or follows_total]


def _signs_of_a_header(
    line: SheetLine, kinds: Mapping[int, CellKind], upper: _UpperTable
) -> list[bool]:
    """For each sign that the line names columns of these kinds, whether it is there."""
    texts = _folded(line)
    over_values = _count_names_over_values(line, kinds)
    has_other_columns = not kinds.items() <= upper.kinds.items()
    shares_a_name = any(text in texts for names in upper.header for text in _folded(names))
    names_an_amount = any(mentions(text, "AMOUNT_NAMES") for text in texts[1:])
    return [
        over_values > 1,
        over_values >= MANY_VALUE_COLUMNS,
        has_other_columns,
        shares_a_name,
        names_an_amount,
    ]


def _is_title_over_same_header(lines: Sequence[SheetLine], at: int, upper: _UpperTable) -> bool:
    """Whether the header of `upper` comes again just under the line, before any amount."""
    following = lines[at + 1 : at + 1 + LINES_TO_REPEATED_HEADER]
    worded = takewhile(lambda line: not cues.has_amounts(line), following)
    return any(map(upper.is_named_by, worded))


# == The same header again


def _starts_anew(lines: Sequence[SheetLine], at: int, top: int) -> bool:
    """Whether a repeated header opens a new table: after a total, or under a title of its own.

    Otherwise the table that starts at `top` only goes on, on a new page or in a new section.
    """
    start = _first_title(lines, at)
    last_row, first_rows = lines[start - 1], lines[at + 1 : at + 2]
    around = [*lines[max(start - PAGE_BREAK_LINES, top + 1) : at + 1], *first_rows]
    if any(map(_marks_page_break, around)):
        return False
    if any(_carries_over(last_row, row) for row in first_rows):
        return False
    return _is_total(last_row) or _has_new_title(lines[start:at], lines[:top])


def _marks_page_break(line: SheetLine) -> bool:
    """Whether the line holds a page's number or a subtotal."""
    return any(mentions(text, "PAGE_MARKS") or mentions(text, "PART_TOTALS") for text in line.texts)


def _is_total(line: SheetLine) -> bool:
    """Whether the line has values, and the label of a total or a balance in any cell."""
    labels = (read_label(cell.text) for cell in line.cells.values() if cell.kind == "word")
    return line.has_values and any(label.kind in ("total", "balance") for label in labels if label)


def _carries_over(last: SheetLine, first: SheetLine) -> bool:
    """Whether the first row after a header brings forward the balance of the rows before it."""
    if not any(is_label(text, "balance") for text in first.texts):
        return False
    return not _figures(last).isdisjoint(_figures(first)) or not _is_total(last)


def _figures(line: SheetLine) -> set[float]:
    return {cell.number for cell in line.cells.values() if cell.number}


def _has_new_title(titles: Sequence[SheetLine], first_titles: Sequence[SheetLine]) -> bool:
    """Whether a title differs from those over the first header by more than a page's number."""
    known = {re.sub(_PAGE_NUMBER, "", line.text) for line in first_titles}
    worded = [line for line in titles if not line.has_values or cues.is_form(line)]
    return bool(known) and any(re.sub(_PAGE_NUMBER, "", line.text) not in known for line in worded)


# == A table that passed for a preamble, and a form that passed for a table


def _holds_table(lines: Sequence[SheetLine], declared: Collection[int], header: SheetLine) -> bool:
    """Whether a line above this header is one too: declared by the workbook, or over entries."""
    return any(
        line.row in declared or _heads_entries(lines, at, header) for at, line in enumerate(lines)
    )


def _heads_entries(lines: Sequence[SheetLine], at: int, header: SheetLine) -> bool:
    """Whether the line is names over enough entries to be a table.

    One entry is enough if the later `header` has all these names too, as in a bill's next section.
    """
    names = lines[at]
    if names.width == 1 or names.has_values or cues.is_form(names):
        return False
    rows = _rows_from(lines, at + 1, ENTRY_SEARCH_LINES)
    entries = sum(1 for row in rows if _is_entry(row, names))
    if entries >= MIN_TABLE_ENTRIES:
        return True
    names_amount = mentions(names.text, "AMOUNT_NAMES")
    if entries and names.width >= MIN_NAMES and {*_folded(names)} <= {*_folded(header)}:
        return names_amount or bool(sign_in_name(names.text))
    return names_amount and entries >= MIN_AMOUNT_TABLE_ENTRIES


def _is_entry(row: SheetLine, names: SheetLine) -> bool:
    """Whether the row has a figure after a plain label, and no cell without a name over it."""
    has_figure = any(cell.kind == "number" for at, cell in row.cells.items() if at != row.left)
    plain = not row.label.endswith(":") and not is_label(row.label, "balance")
    return has_figure and plain and row.cells.keys() <= names.cells.keys()


def _is_form(
    upper: Sequence[SheetLine], lower: Sequence[SheetLine], declared: Collection[int]
) -> bool:
    """Whether `upper` is an invoice's or an account's details, over the real table in `lower`."""
    if upper[0].row in declared or _folded(upper[0]) == _folded(lower[0]):
        return False
    lower_rows = [line for line in _unbroken_rows_from(lower, 1, OPENING_LINES) if line.has_values]
    if not lower_rows:
        return False
    upper_rows = [line for line in upper[1:] if line.has_values and not cues.is_form(line)]
    narrower = max(line.width for line in upper) < lower[0].width
    is_smaller = narrower or (len(upper_rows) <= 1 and len(lower_rows) > len(upper_rows))
    return is_smaller and not _holds_table(upper, (), lower[0])


# == The lines around a header


def _first_title(lines: Sequence[SheetLine], at: int) -> int:
    """The index at which the titles over the header at `at` begin: after a blank row, if any."""
    start, highest = at, max(MIN_UPPER_TABLE_LINES, at - MAX_TITLE_LINES)
    while start > highest and _could_be_title(lines[start - 1]):
        start -= 1
    return next(
        (index for index in range(start, at + 1) if _blank_rows_before(lines, index)), start
    )


def _could_be_title(line: SheetLine) -> bool:
    """Whether the line is a lone text or year, a line of words, or a field."""
    if line.width == 1:
        return line.label_kind != "number" or bool(re.fullmatch(PERIOD, line.label))
    return not _is_total(line) and (not line.has_values or line.label.endswith(":"))


def _blank_rows_before(lines: Sequence[SheetLine], at: int) -> int:
    return blank_rows_between(lines[at - 1], lines[at])


def _rows_from(lines: Sequence[SheetLine], start: int, most: int) -> list[SheetLine]:
    """Up to `most` lines from `start` on. After values, a blank row or a row of words ends them."""
    rows = list(lines[start : start + 1])
    for upper, lower in pairwise(lines[start : start + most]):
        breaks = blank_rows_between(upper, lower) or (lower.width > 1 and not lower.has_values)
        if breaks and any(row.has_values for row in rows):
            break
        rows.append(lower)
    return rows


def _unbroken_rows_from(lines: Sequence[SheetLine], start: int, most: int) -> list[SheetLine]:
    """The lines of `_rows_from`, up to the first blank row even if no value has come yet."""
    rows = _rows_from(lines, start, most)
    return [row for index, row in enumerate(rows) if row.row == rows[0].row + index]


def _folded(line: SheetLine) -> list[str]:
    return [fold(text) for text in line.texts]
