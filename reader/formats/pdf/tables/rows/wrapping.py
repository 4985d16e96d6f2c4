"""Rows found line by line: whether each line is more of the row above, or opens the next."""

from typing import NamedTuple

from reader.formats.pdf.geometry import Piece
from reader.formats.pdf.tables.cell_text import (
    holds_amount,
    holds_date,
    is_bolder,
    is_full,
    runs_on,
)
from reader.formats.pdf.tables.found import CellLine
from reader.formats.pdf.tables.rows.body import TableBody, is_group_heading
from reader.formats.pdf.tables.thresholds import CLEARLY_NEARER, OVERLAPPING, SAME_PLACE, WRAP_GAP


class _OpenRow(NamedTuple):
    """The row that a line may continue."""

    cells: CellLine  # the last piece so far in each column
    has_anchor: bool


def line_by_line(body: TableBody, indexes: list[int]) -> list[list[int]]:
    """The numbers of these lines, grouped into rows."""
    rows: list[list[int]] = []
    row = _OpenRow({}, has_anchor=False)
    for index in indexes:
        if rows and _continues(body, row, index):
            rows[-1].append(index)
            row = _OpenRow(row.cells | body.lines[index], row.has_anchor or body.anchors[index])
        else:
            rows.append([index])
            row = _OpenRow(body.lines[index], body.anchors[index])
    return rows


def _continues(body: TableBody, row: _OpenRow, index: int) -> bool:
    """Whether line `index` is more of the row above. Its distance decides, else its text."""
    line, gap = body.lines[index], body.gaps[index]
    if body.amounts and row.has_anchor and body.anchors[index]:
        # A row has one line of amounts, though that may be printed a little askew.
        return gap < OVERLAPPING and row.cells.keys().isdisjoint(line)
    if gap < OVERLAPPING:
        return True
    if gap > WRAP_GAP:
        return False
    if gap < body.tight_gap and not is_group_heading(row.cells):
        return not _opens_row_though_close(body, row, index)
    if body.label_column not in line:
        return _continues_without_label(body, row, index)
    if body.has_keys:
        return _is_value_date(body, row, index)
    return _continues_label(body, row, index)


def _opens_row_though_close(body: TableBody, row: _OpenRow, index: int) -> bool:
    """Whether a line as close as a wrapped one is a row nonetheless, with label and cells."""
    if body.has_stacked_keys and row.has_anchor and not body.anchors[index]:
        return False
    row_is_whole = body.label_column in row.cells and (row.has_anchor or len(row.cells) > 1)
    if not row_is_whole or not body.opens_row(index):
        return False
    return not all(
        at in row.cells and body.is_wrap(row.cells[at], piece, at)
        for at, piece in body.lines[index].items()
    )


def _continues_without_label(body: TableBody, row: _OpenRow, index: int) -> bool:
    """Whether a line with no label brings the row's amounts, or more lines of its texts."""
    line = body.lines[index]
    if body.anchors[index]:
        # One figure under one text is more likely a subtotal under a heading.
        is_entry = body.has_keys or len(row.cells) > 1 or len(line) > 1
        return is_entry and not is_group_heading(row.cells)
    return all(
        at in row.cells and not holds_amount(row.cells[at]) and not is_bolder(piece, row.cells[at])
        for at, piece in line.items()
    )


def _is_value_date(body: TableBody, row: _OpenRow, index: int) -> bool:
    """Whether the line opens with an entry's second date, where entries have two."""
    key = body.lines[index][body.label_column]
    return row.has_anchor and body.has_stacked_keys and holds_date(key)


def _continues_label(body: TableBody, row: _OpenRow, index: int) -> bool:
    """Whether the line's label is a further line of the row's label."""
    before, label = row.cells.get(body.label_column), body.lines[index][body.label_column]
    if not before or is_group_heading(row.cells) or label.bold != before.bold:
        return False
    if not row.has_anchor:
        return _wraps_before_figures(body, before, label, index)
    if body.has_tight_lines or body.anchors[index]:  # a wrapped line would have stood closer
        return False
    return _wraps_after_figures(body, before, label, index)


def _wraps_before_figures(body: TableBody, before: Piece, label: Piece, index: int) -> bool:
    """Whether `before`, which has no figures yet, starts this label rather than heads a group."""
    if body.has_tight_lines and _wraps_closer_below(body, index):
        return False
    if runs_on(label) and not runs_on(before):
        return True
    if not is_full(before, label, body.label_limit(label)):
        return False
    return runs_on(label) or not _is_indented_group(body, before, index)


def _wraps_after_figures(body: TableBody, before: Piece, label: Piece, index: int) -> bool:
    """Whether a label without figures ends the one above, rather than starts or heads the next."""
    if label.text.endswith(":"):
        return False
    if (runs_on(label) and not runs_on(before)) or label.text[0] == "(":
        return True
    if _leads_into_next(body, label, index):
        return False
    outdented = label.left <= before.left - SAME_PLACE
    return not outdented and is_full(before, label, body.right_edges[body.label_column])


def _leads_into_next(body: TableBody, label: Piece, index: int) -> bool:
    """Whether the next line's label runs on from this one, or is indented under it."""
    if not (following := body.label(index + 1)):
        return False
    indented = following.left > label.left + SAME_PLACE
    return runs_on(following) or indented or is_full(label, following, body.label_limit(label))


def _wraps_closer_below(body: TableBody, index: int) -> bool:
    """Whether the label runs on in the next line, which is clearly nearer than the line above."""
    following = body.label(index + 1)
    if not following or not runs_on(following):
        return False
    return body.gaps[index + 1] < CLEARLY_NEARER * body.gaps[index]


def _is_indented_group(body: TableBody, heading: Piece, index: int) -> bool:
    """Whether this line's label and the next are both indented under the heading."""
    labels = body.label(index), body.label(index + 1)
    return all(label and label.left > heading.left + SAME_PLACE for label in labels)
