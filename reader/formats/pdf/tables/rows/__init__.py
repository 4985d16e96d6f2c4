"""Which lines of a table make one row: by ruling lines, else by a layout, else line by line."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import compress, groupby

from reader.formats.pdf.geometry import Rule
from reader.formats.pdf.tables.cell_text import body_y
from reader.formats.pdf.tables.found import CellLine, CellRow, first_of, has_amounts
from reader.formats.pdf.tables.rows.body import TableBody, gaps_above, is_group_heading
from reader.formats.pdf.tables.rows.layouts import by_last_lines, by_middles, by_spacing
from reader.formats.pdf.tables.rows.wrapping import line_by_line
from reader.formats.pdf.tables.thresholds import (
    OVERLAPPING,
    ROW_RULE_LENGTH,
    RULED_ROWS,
    RULED_WORD_ROWS,
    TABLE_ROWS,
)


def group_rows(lines: list[CellLine], amounts: set[int], edges: Sequence[Rule]) -> list[CellRow]:
    """The lines, grouped into rows. `amounts` are the columns of figures."""
    if _is_one_entry_a_line(lines, amounts):
        return [[line] for line in lines]
    body = TableBody(lines, amounts)
    bands = _band_numbers(lines, edges)
    ruled = _are_rows_ruled(body, bands)
    if not ruled and (laid_out := by_middles(body) or by_last_lines(body) or by_spacing(body)):
        return laid_out
    rows = []
    for _, run in groupby(range(len(lines)), bands.__getitem__):
        band = list(run)
        rows += [band] if ruled and _is_one_row(body, band) else line_by_line(body, band)
    return [[lines[index] for index in row] for row in rows]


def _is_one_entry_a_line(lines: list[CellLine], amounts: set[int]) -> bool:
    """Whether every line has amounts and none overlaps the next, so that no cell wraps."""
    are_entries = all(has_amounts(line, amounts) for line in lines)
    return are_entries and min(gaps_above(lines)) > OVERLAPPING


def _band_numbers(lines: list[CellLine], edges: Sequence[Rule]) -> list[int]:
    """For each line, how many rules run across the table above it."""
    left = min(first_of(line).left for line in lines)
    right = max(piece.right for line in lines for piece in line.values())
    lengths: dict[float, float] = defaultdict(float)
    for edge in edges:
        lengths[edge.at] += max(min(edge.end, right) - max(edge.start, left), 0)
    ys = [y for y, length in lengths.items() if length > ROW_RULE_LENGTH * (right - left)]
    return [bisect_left(ys, body_y(first_of(line))) for line in lines]


def _are_rows_ruled(body: TableBody, bands: list[int]) -> bool:
    """Whether rules part the rows from each other, and not just the header or the total."""
    anchors, anchored_bands = sum(body.anchors), len(set(compress(bands, body.anchors)))
    if body.amounts:
        return anchored_bands > 1 and anchored_bands >= RULED_ROWS * anchors
    return anchored_bands >= TABLE_ROWS and anchored_bands > RULED_WORD_ROWS * anchors


def _is_one_row(body: TableBody, band: list[int]) -> bool:
    """Whether the lines between two rules are one row, as they are unless several open one."""
    if is_group_heading(body.lines[band[0]]):
        return False
    further_anchors = [index for index in band if body.anchors[index]][1:]
    if not further_anchors:
        return True
    return not body.amounts and any(
        body.wraps(index, at) for index in further_anchors for at in body.lines[index]
    )
