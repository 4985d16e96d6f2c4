"""Finds the header: the rows that name the columns, under any titles and over the data.

It goes by the kinds of the cells: a header has words where the rows under it have values. One row
is found first. The header then grows down by `_extends`, and up as far as `_is_title` allows.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from reader.sheets.grid import Merge
from reader.sheets.labels import is_label
from reader.sheets.layout import cues
from reader.sheets.layout.lines import (
    VALUES,
    LineCell,
    LineInContext,
    SheetLine,
    blank_rows_between,
    column_kinds,
    fit_of,
)
from reader.sheets.layout.preamble import find_preamble
from reader.sheets.thresholds import (
    LOOKAHEAD_LINES,
    MAX_HEADER_ROWS,
    MAX_NAME_LENGTH,
    MIN_DETAIL_ROWS,
    OPENING_LINES,
)

_UNIT = re.compile(r"[(\[].*[)\]]")  # `(kg)` or `[%]`
_AMOUNT = re.compile(r".*[.,](?:\d\d|\d{5,})")  # `1,000` is a size, and `03.2026` a month


class SheetHeader(NamedTuple):
    """The rows that name a table's columns."""

    lines: list[SheetLine]  # empty if the table has no header
    first_row: int  # where the table starts, with its header or without


def find_header(lines: Sequence[SheetLine], merges: Sequence[Merge]) -> SheetHeader:
    """The header among the first lines of a table."""
    preamble = find_preamble(lines)
    start = preamble.length
    if cues.is_data(LineInContext(lines, start)) or _is_worded_first_row(lines, start):
        # Narrow rows of data, or a header with few names, may have passed for the preamble.
        while start > 0 and _continues_data(lines, start - 1):
            start -= 1
        if start == 0 or not _is_sparse_header(LineInContext(lines, start - 1)):
            return SheetHeader([], lines[start].row)
        start -= 1
    if find_details(lines, start + 1):
        return SheetHeader([lines[start]], lines[start].row)
    end = _find_end(lines, start, merges)
    highest = preamble.length if preamble.is_form else 0
    start = _find_top(lines, start, end, highest, merges)
    return SheetHeader(list(lines[start:end]), lines[start].row)


def _is_worded_first_row(lines: Sequence[SheetLine], at: int) -> bool:
    """Whether the line is data but for its label, like `Under 1` over ages or `Total` over years.

    That is believed only under a line of names that leaves the label's column unnamed.
    """
    candidate = LineInContext(lines, at)
    line = candidate.line
    if at == 0 or lines[at - 1].width == 1 or lines[at - 1].left <= line.left:
        return False
    fits_but_for_label = candidate.fit.matching > 0 and candidate.fit.mismatching == 1
    return line.label_kind == "word" and fits_but_for_label and not cues.is_series(candidate)


def _continues_data(lines: Sequence[SheetLine], at: int) -> bool:
    """Whether the line at `at` is one more row of the data right under it."""
    line = lines[at]
    if not line.has_values or cues.is_keyed(line) or blank_rows_between(line, lines[at + 1]):
        return False
    return cues.is_data(LineInContext(lines, at))


def _is_sparse_header(candidate: LineInContext) -> bool:
    """Whether the line over the data names some columns, and is no title, key or row of data."""
    is_lone_title = candidate.line.width == 1 and not candidate.is_indented
    return not (is_lone_title or cues.is_keyed(candidate.line) or cues.is_data(candidate))


def _named_columns(header: Sequence[SheetLine]) -> set[int]:
    return {position for line in header for position in line.cells}


def _repeats_names(header: Sequence[SheetLine]) -> bool:
    """Whether two columns would get the same name from these rows, so that one more is needed."""
    names = [
        tuple(line.cells[position].text for line in header if position in line.cells)
        for position in _named_columns(header)
    ]
    return len(set(names)) < len(names)


# == Growing down: is the next line more names, or the first row of data?


def _find_end(lines: Sequence[SheetLine], start: int, merges: Sequence[Merge]) -> int:
    """The index of the first line under the header that begins at `start`."""
    for end in range(start + 1, start + MAX_HEADER_ROWS):
        if end == len(lines) or not _extends(lines[start:end], LineInContext(lines, end), merges):
            return end
    return start + 1  # no header is so tall: these are rows of details


def _extends(
    header: Sequence[SheetLine], candidate: LineInContext, merges: Sequence[Merge]
) -> bool:
    """Whether the line right under the header is one more row of it.

    Apart from a few lines that are known by their look, that depends on what the line has in the
    columns of values (numbers, dates): values like theirs, something else, or nothing.
    """
    if not candidate.below or _is_form_or_balance(candidate.line):
        return False
    if _is_filler_or_periods(candidate):
        return True
    merged = _is_merged_with(header, candidate.line, merges)
    if candidate.fit.matching:
        # Values where the data has values are data, unless they are years or the like, and the
        # header calls for another row.
        called_for = candidate.fit.matching > 1 and _completes(header, candidate)
        upper = header[-1]
        is_entry = _is_labelled_series(upper, candidate) and not _has_groups(upper, candidate.line)
        return (merged or (called_for and not is_entry)) and cues.is_series(candidate)
    if merged:
        return True
    if candidate.fit.mismatching:  # words where the data has values
        return _names_value_columns(header, candidate)
    return _names_text_columns(header, candidate)


def _is_labelled_series(upper: SheetLine, candidate: LineInContext) -> bool:
    """Whether the line is like `North | 1 | 2 | 3`, under a line that names its label's column."""
    line = candidate.line
    is_labelled = line.label_kind == "word" and line.left == upper.left and upper.width > 1
    return is_labelled and cues.is_evenly_spaced(line) and not cues.is_years_over_figures(candidate)


def _has_groups(names: SheetLine, line: SheetLine) -> bool:
    """Whether a name may span columns of the line: it stands twice running, or over a gap."""
    return names.width < line.width or any(one == other for one, other in pairwise(names.texts))


def could_be_entry(lines: Sequence[SheetLine], last: SheetLine, merges: Sequence[Merge]) -> bool:
    """Whether the header's last line has amounts, or a series that the rows below might hold."""
    at = lines.index(last)
    candidate = LineInContext(lines, at)
    if _has_amount_over_numbers(candidate):
        return True
    if at == 0 or not candidate.below or not _is_labelled_series(lines[at - 1], candidate):
        return False
    upper = lines[at - 1]
    if blank_rows_between(upper, last) or any(merge.top == upper.row for merge in merges):
        return False
    numbers = {at: cell.number for at, cell in last.cells.items() if cell.number is not None}
    under = candidate.texts_under(numbers)
    if not under or not all(text.isdecimal() for text in under):
        return False
    return min(map(int, under)) <= max(numbers.values()) <= max(map(int, under))


def _has_amount_over_numbers(candidate: LineInContext) -> bool:
    """Whether a figure like `314.60` would name a column of numbers, and is no step of a series."""
    cells = candidate.line.cells.items()
    figures = [cell.text for at, cell in cells if cell.kind == candidate.kinds.get(at) == "number"]
    return any(map(_AMOUNT.fullmatch, figures)) and not cues.is_series(candidate)


def _is_form_or_balance(line: SheetLine) -> bool:
    """Whether the line is a form's fields or an opening balance, which follow many a header."""
    return cues.is_form(line) or (line.has_values and is_label(line.label, "balance"))


def _is_filler_or_periods(candidate: LineInContext) -> bool:
    """Whether the line is `(1) | (2) | (3)`, dashes or periods, in a way that no entry could be."""
    if candidate.is_indented:
        return cues.is_filler(candidate.line) or cues.is_periods(candidate)
    in_brackets = all(text.startswith("(") for text in candidate.line.texts)
    return cues.is_filler(candidate.line) and (in_brackets or not candidate.fit.matching)


def _is_merged_with(header: Sequence[SheetLine], line: SheetLine, merges: Sequence[Merge]) -> bool:
    """Whether a merged cell reaches from the header down into the line."""
    return any(header[0].row <= merge.top < line.row <= merge.bottom for merge in merges)


def _completes(header: Sequence[SheetLine], candidate: LineInContext) -> bool:
    """Whether the line supplies what the header lacks: a missing name, or a way to tell two apart.

    The first column does not count, since it often has no name.
    """
    unnamed = candidate.kinds.keys() - _named_columns(header) - {candidate.first_column}
    return not unnamed.isdisjoint(candidate.line.cells) or _repeats_names(header)


def _names_text_columns(header: Sequence[SheetLine], candidate: LineInContext) -> bool:
    """Whether a line with nothing in the columns of values names the columns of text.

    Words over words look like data. So the line must complete the header, and differ from the
    rows below: by leaving the first column to the header, or by being the only one without values.
    """
    if candidate.line.has_values or not _completes(header, candidate):
        return False
    leaves_first_column = candidate.is_indented and header[0].left == candidate.first_column
    return leaves_first_column or all(row.has_values for row in candidate.below if row.width > 1)


def _names_value_columns(header: Sequence[SheetLine], candidate: LineInContext) -> bool:
    """Whether a line with words in the columns of values names them.

    It could also be the heading of a section, or an entry with remarks in place of its figures.
    """
    line = candidate.line
    if _is_section_heading(header, candidate):
        return False
    only_over_values = all(candidate.kinds.get(position) in VALUES for position in line.cells)
    only_units = all(map(_UNIT.fullmatch, line.texts))
    if only_over_values or only_units or _completes(header, candidate):
        return True
    if candidate.fit.mismatching == 1:
        return False  # one word among an entry's texts is a remark
    return candidate.is_indented or _is_second_row_of_names(header[-1], candidate)


def _is_section_heading(header: Sequence[SheetLine], candidate: LineInContext) -> bool:
    """Whether the line is a lone text that follows a blank row, or has its like further down."""
    line = candidate.line
    if line.width > 1:
        return False
    return blank_rows_between(header[-1], line) > 0 or any(
        heading.cells.keys() == line.cells.keys() and not heading.has_values and row.width > 1
        for heading, row in pairwise(candidate.below)
    )


def _is_second_row_of_names(upper: SheetLine, candidate: LineInContext) -> bool:
    """Whether a line as full as an entry is names too: their second halves, codes or units."""
    if candidate.count_recurring():
        return False
    if _is_wrapped(upper, candidate):
        return True
    value_columns = [at for at, kind in candidate.kinds.items() if kind in VALUES]
    names = {cell.text for at, cell in candidate.line.cells.items() if at in value_columns}
    return candidate.fit.mismatching == len(value_columns) and len(names) > 1


def _is_wrapped(upper: SheetLine, candidate: LineInContext) -> bool:
    """Whether the names run on from `upper` into the line, as typed before cells could wrap.

    A hyphen shows it, or that the line clings to `upper` and is parted from the data.
    """
    line, following = candidate.line, candidate.below[0]
    if any(cell.text.endswith("-") for at, cell in upper.cells.items() if at in line.cells):
        return True
    parted_from_data = blank_rows_between(line, following) > 0 or not following.has_values
    return parted_from_data and not blank_rows_between(upper, line)


# == Growing up: is the line above a title, or does it name groups of columns?


def _find_top(
    lines: Sequence[SheetLine], start: int, end: int, highest: int, merges: Sequence[Merge]
) -> int:
    """The index of the header's first line, once titles are shed and labels of groups taken in.

    The header so far is `lines[start:end]`. It may grow up to the line at `highest`.
    """
    last = LineInContext(lines, end - 1)
    columns = sorted({*last.kinds, *last.line.cells})
    while end - start > 1 and _is_title(lines[start], lines[start + 1 : end], columns, merges):
        start += 1
    while start > highest and end - start < MAX_HEADER_ROWS:
        above, header = lines[start - 1], lines[start:end]
        if _is_cut_off(above, header, columns) or _is_title(above, header, columns, merges):
            break
        start -= 1
    return start


def _is_cut_off(line: SheetLine, header: Sequence[SheetLine], columns: Sequence[int]) -> bool:
    """Whether a blank row parts the line from the header. Only needed groups reach across one."""
    if not blank_rows_between(line, header[0]):
        return False
    names_groups = line.width > 1 and line.left != columns[0] and _repeats_names(header)
    return not names_groups


def _is_title(
    line: SheetLine, header: Sequence[SheetLine], columns: Sequence[int], merges: Sequence[Merge]
) -> bool:
    """Whether a line right over the header is about the whole table, and not about some columns.

    `columns` are the positions of the table's columns, from left to right. The line's wording
    decides first, then its merged cells, and last where its cells stand.
    """
    if _reads_as_title(line) or _is_merged_across_table(line, columns, merges):
        return True
    if _is_merged_over_group(line, columns, merges):
        return False
    if list(line.cells) == [columns[0]]:  # alone in the corner: a title, or that column's name
        return not _is_merged_down(line, merges)
    if _stands_over_unnamed_columns(line, header, columns):
        return _has_long_text(line)
    if line.width == 1:
        return not _is_lone_group_label(line, header, columns)
    return _is_title_in_pieces(line, header, columns)


def _reads_as_title(line: SheetLine) -> bool:
    """Whether the line holds what names never do: fields, amounts, a rule or a table's number."""
    return (
        cues.is_keyed(line)
        or cues.has_field(line)
        or cues.has_amounts(line)
        or cues.is_rule(line)
        or cues.is_numbered_title(line)
    )


def _is_merged_across_table(
    line: SheetLine, columns: Sequence[int], merges: Sequence[Merge]
) -> bool:
    """Whether a merged cell of the line covers all the columns."""
    return any(
        span.left <= columns[0] and span.right >= columns[-1] for span in _spans(line, merges)
    )


def _is_merged_over_group(line: SheetLine, columns: Sequence[int], merges: Sequence[Merge]) -> bool:
    """Whether a merged cell of the line covers some columns after the first."""
    return any(span.left > columns[0] for span in _spans(line, merges))


def _spans(line: SheetLine, merges: Sequence[Merge]) -> list[Merge]:
    """The merged cells that start in the line and cover several columns."""
    return [merge for merge in merges if merge.top == line.row and merge.right > merge.left]


def _is_merged_down(line: SheetLine, merges: Sequence[Merge]) -> bool:
    """Whether a merged cell starts in the line and reaches into the header under it."""
    return any(merge.top == line.row < merge.bottom for merge in merges)


def _has_long_text(line: SheetLine) -> bool:
    return any(len(text) > MAX_NAME_LENGTH for text in line.texts)


def _stands_over_unnamed_columns(
    line: SheetLine, header: Sequence[SheetLine], columns: Sequence[int]
) -> bool:
    """Whether every cell of the line is within the table, over a gap in the header."""
    named = _named_columns(header)
    return all(at not in named and columns[0] <= at <= columns[-1] for at in line.cells)


def _is_lone_group_label(
    line: SheetLine, header: Sequence[SheetLine], columns: Sequence[int]
) -> bool:
    """Whether a line's only cell is a short label over inner columns, which the header needs.

    The header needs it if its names repeat, or if it is a cross table's, with an empty corner.
    """
    named = _named_columns(header)
    over_inner_columns = columns[0] < line.left < columns[-1] or named == {line.left}
    needed = _repeats_names(header) or columns[0] not in named
    return over_inner_columns and needed and not _has_long_text(line)


def _is_title_in_pieces(
    line: SheetLine, header: Sequence[SheetLine], columns: Sequence[int]
) -> bool:
    """Whether several cells are a title and its date or unit, and not labels of groups."""
    first, last = columns[0], columns[-1]
    fills_most_columns = line.width > ceil(len(columns) / 2)
    if fills_most_columns or not _named_columns(header).issuperset(columns):
        return False
    if _repeats_names(header):  # groups are needed, but do not stand at the two edges alone
        return list(line.cells) == [first, last]
    if _has_long_text(line) or any(_is_date_or_key(cell) for cell in line.cells.values()):
        return True
    leftmost, second, *_ = line.cells
    # A title starts at the left edge, and goes on in the next cell or at the right edge.
    return leftmost <= first and second in (first + 1, last)


def _is_date_or_key(cell: LineCell) -> bool:
    return cell.kind == "date" or ":" in cell.text


# == Details between the header and the data


def find_details(lines: Sequence[SheetLine], at: int) -> Sequence[SheetLine]:
    """The rows like `Unit | %` from `at` on, between a time series' names and its data."""
    end = next((index for index in range(at, len(lines)) if not _opens_with_word(lines[index])), at)
    details, data = lines[at:end], lines[end : end + LOOKAHEAD_LINES]
    if len(details) < MIN_DETAIL_ROWS or not _is_time_series(data):
        return ()
    kinds = column_kinds(data)
    if any(line.left != min(kinds) for line in (*details, data[0])):
        return ()
    # Each has a word over the dates. One more cell that does not fit sets it apart from the data.
    unlike_data = [line for line in details if fit_of(line, kinds).mismatching > 1]
    return details if len(unlike_data) > len(details) / 2 else ()


def _is_time_series(data: Sequence[SheetLine]) -> bool:
    """Whether several lines follow, the first of which opens with a date or a year."""
    if len(data) <= 1 or any(map(_opens_with_word, data[:OPENING_LINES])):
        return False
    return data[0].label_kind == "date" or cues.opens_with_year(data[0])


def _opens_with_word(line: SheetLine) -> bool:
    return line.label_kind == "word" and not cues.opens_with_year(line)
