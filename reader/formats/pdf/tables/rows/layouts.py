"""Three layouts that show all the rows of a table at once. Each gives none if it does not fit."""

from bisect import bisect_left
from itertools import compress, count, pairwise
from typing import NamedTuple

from reader.formats.pdf.geometry import Piece
from reader.formats.pdf.tables.cell_text import line_up
from reader.formats.pdf.tables.found import CellLine, CellRow, filled_columns, first_of
from reader.formats.pdf.tables.rows.body import TableBody
from reader.formats.pdf.tables.thresholds import (
    CENTRING_SLACK,
    OVERHANG,
    OVERLAPPING,
    SAME_LEADING,
    SPACED_ANCHORS,
    SPACED_WRAPS,
    TABLE_ROWS,
    WIDEST_LEADING,
    WRAP_GAP,
)


def by_middles(body: TableBody) -> list[CellRow]:
    """The rows, if their cells are centred: they reach as far below their figures as above."""
    if not body.amounts or min(body.gaps) > OVERLAPPING:
        return []
    ys = [first_of(line).y for line in body.lines]
    slack = CENTRING_SLACK * first_of(body.lines[0]).size
    rows, start = [], 0
    for anchor in compress(range(len(ys)), body.anchors):
        if anchor < start:  # the row above would have two
            return []
        bottom = 2 * ys[anchor] - ys[start]  # the row's top, mirrored at its figures
        end = bisect_left(ys, bottom + slack)
        if end < len(ys) and ys[end - 1] < bottom - slack:
            return []
        rows.append(body.lines[start:end])
        start = end
    return rows if start == len(ys) and len(rows) < len(ys) else []


def by_last_lines(body: TableBody) -> list[CellRow]:
    """The rows, if their cells end level with their figures, as a spreadsheet sets them."""
    if not body.amounts or not body.anchors[-1] or min(body.gaps) < OVERLAPPING:
        return []
    if not _wraps_onto_anchors(body):
        return []
    ends = [index + 1 for index in compress(count(), body.anchors)]
    return [body.lines[start:end] for start, end in pairwise([0, *ends])]


def _wraps_onto_anchors(body: TableBody) -> bool:
    """Whether the lines between anchors all run on into the anchor below, not from that above."""
    into, out_of = [], []
    for index, (after_anchor, is_anchor) in enumerate(pairwise(body.anchors), 1):
        if is_anchor and not after_anchor:
            into.append(_texts_wrap(body, index, body.lines[index - 1]))
        elif after_anchor and not is_anchor:
            out_of.append(_texts_wrap(body, index, body.lines[index]))
    if not into or not all(into):
        return False
    if body.anchors[0]:  # then only the wraps themselves tell this from cells that hang down
        return len(into) > 1 and not all(out_of)
    may_be_centred = bool(out_of) and all(out_of) and min(body.gaps) < body.tight_gap
    return not may_be_centred


def _texts_wrap(body: TableBody, index: int, cells: CellLine) -> bool:
    """Whether the cells have no label, and each of their columns wraps onto line `index`."""
    if body.label_column in cells or body.gaps[index] > WRAP_GAP:
        return False
    above, below = body.lines[index - 1 : index + 1]
    return all(body.wraps(index, at) and not _is_outdented(above[at], below[at]) for at in cells)


def _is_outdented(above: Piece, below: Piece) -> bool:
    """Whether the lower text starts further left, and not since it is centred or set right."""
    return below.left < above.left - OVERHANG and not line_up(above, below)


class _ColumnStep(NamedTuple):
    """The way from one piece of a column down to the next."""

    gap: float  # in type sizes
    lines: range  # those that it passes, and the one where it ends
    is_wrap: bool


def by_spacing(body: TableBody) -> list[CellRow]:
    """The rows, if they stand further apart than the lines of a wrapped cell."""
    if body.amounts and sum(body.anchors) > SPACED_ANCHORS * len(body.lines):
        return []
    steps = _steps_within_cells(body)
    if sum(step.is_wrap for step in steps) <= SPACED_WRAPS * len(steps):
        return []
    spans = _spans_held_together(body, steps)
    return [body.lines[span] for span in spans] if _are_whole_rows(body, spans) else []


def _spans_held_together(body: TableBody, steps: list[_ColumnStep]) -> list[slice]:
    """The runs of lines that these steps, or their own overlap, hold together."""
    inner = {index for step in steps for index in step.lines}
    starts = [
        index for index, gap in enumerate(body.gaps) if index not in inner and gap > OVERLAPPING
    ]
    return [slice(start, end) for start, end in pairwise([*starts, len(body.lines)])]


def _steps_within_cells(body: TableBody) -> list[_ColumnStep]:
    """The steps down a column that are as short as the table's closest lines allow."""
    steps = []
    last_lines: dict[int, int] = {}
    for index, line in enumerate(body.lines):
        for at, piece in line.items():
            if at in last_lines:
                above = body.lines[last_lines[at]][at]
                gap, passed = (piece.y - above.y) / piece.size, range(last_lines[at] + 1, index + 1)
                steps.append(_ColumnStep(gap, passed, body.is_wrap(above, piece, at)))
            last_lines[at] = index
    leading = min([WIDEST_LEADING] + [step.gap for step in steps if step.gap > OVERLAPPING])
    return [step for step in steps if step.gap < SAME_LEADING * leading]


def _are_whole_rows(body: TableBody, spans: list[slice]) -> bool:
    """Whether each span but the header has a label, and none has two lines of amounts."""
    if len(spans) < TABLE_ROWS:
        return False
    if body.amounts and any(sum(body.anchors[span]) > 1 for span in spans):
        return False
    return all(body.label_column in filled_columns(body.lines[span]) for span in spans[1:])
