"""Tables that only the alignment of their text shows. Each grows from its fullest line."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from reader.formats.pdf.cells import LEADER, is_lead
from reader.formats.pdf.cutter import Cutter
from reader.formats.pdf.geometry import Piece, Row
from reader.formats.pdf.tables.borders import find_end, find_header
from reader.formats.pdf.tables.columns import Columns
from reader.formats.pdf.tables.false_tables import Signs, as_cells, is_contents, set_apart, verdict
from reader.formats.pdf.tables.found import (
    Found,
    Lines,
    amount_columns,
    counts_pages,
    is_aside,
    is_caption,
    kind_of,
)
from reader.formats.pdf.tables.growth import HEADER_GAP, extend, gap_between
from reader.formats.pdf.tables.header import add_named_columns, header_rows
from reader.formats.pdf.tables.rows import group_rows

HEAD_ROOM = 10  # lines from the top of a page, where a table from the page before goes on

_DASHES = "-=_─═+"
_OUT_OF = re.compile(r"[1-9]\d{0,2} ?/ ?[1-9]\d{0,2}")  # a page's number, if no other is so


def aligned_tables(
    pieces: Sequence[Piece], rows: list[Row], lines: Lines, cutter: Cutter
) -> Iterator[Found]:
    """`pieces` are in the order of drawing."""
    if not any(map(_may_seed, rows)):
        return
    if apart := set_apart(pieces, rows):
        rows = [free for row in rows if (free := [p for p in row if p not in apart])]
    rows = [row for row in rows if row[0].text[0] not in _DASHES or not _is_rule(row)]
    page = _Page(pieces, rows, lines, cutter)
    seeds = [index for index, row in enumerate(page.rows) if _may_seed(row)]
    seeds.sort(key=lambda index: _promise(page.rows[index]), reverse=True)
    tried: set[int] = set()
    for seed in seeds:
        if seed not in tried and page.rows[seed]:
            table, body = page.grow(seed)
            tried.update(body)
            if table:
                yield table


def _may_seed(row: Row) -> bool:
    """A list's number and its text are no row, nor are a title and its page."""
    if len(row) == 3 and row[1].text.endswith(LEADER) and is_lead(row[0]):
        row = row[1:]
    if len(row) != 2:
        return len(row) > 2
    if row[0].text.endswith(LEADER) and row[1].text.isdigit() and len(row[1].text) < 4:
        return False
    return not is_lead(row[0]) or kind_of(row[1].text) == "amount"


def _is_rule(row: Row) -> bool:
    """One that is typed."""
    return all(len(piece.text) > 3 and not piece.text.strip(_DASHES + " ") for piece in row)


def _promise(row: Row) -> tuple[bool, int]:
    return any(kind_of(piece.text) == "amount" for piece in row[1:]), len(row)


class _Page:
    """A row that a table has taken is empty."""

    def __init__(
        self, pieces: Sequence[Piece], rows: list[Row], lines: Lines, cutter: Cutter
    ) -> None:
        self._turns = {piece: turn for turn, piece in enumerate(pieces)}
        self._sources, self._lines, self._cutter = rows, lines, cutter
        self.rows = [row if len(row) == 1 else as_cells(row) for row in rows]
        ratios = [at for at, row in enumerate(rows) if _OUT_OF.fullmatch(row[-1].text)]
        for index in {*range(len(rows))[:3], *range(len(rows))[-4:]}:
            if counts_pages(rows[index]) or (ratios == [index] and len(rows[index]) < 3):
                self.rows[index] = []

    def grow(self, seed: int) -> tuple[Found | None, range]:
        columns = Columns(self._cutter)
        columns.add(self.rows[seed])
        rows = list(self.rows)
        last = extend(rows, columns, seed, 1)
        first = extend(rows, columns, seed, -1)
        if first < seed:  # it may have found more columns
            last = extend(rows, columns, last, 1)
        body = range(first, last + 1)
        near = first and rows[first - 1] and gap_between(rows[first - 1], rows[first]) < HEADER_GAP
        if is_contents(rows[first : last + 1], rows[first - 1] if near else []):
            return None, body
        columns.merge_strays(rows[first : last + 1])
        if len(columns.lefts) < 2:
            return None, body
        top, start = find_header(self._lines, rows, columns, first)
        end = find_end(self._lines, rows, columns, last)
        names, own = rows[top:start], rows[start:end]
        if not own:  # all of it is header
            return None, body
        if names:
            own = columns.split(own, max(names, key=len))
            add_named_columns(names, columns)
        placed = [columns.place(row) for row in own]
        if names and len(own[0]) == 1 and is_aside(own[0][0]):
            placed[0] = {0: own[0][0]._replace(right=columns.lefts[0])}
        amounts = amount_columns(placed)
        edges = [
            edge for edge in self._lines.edges if rows[top][0].y - 20 < edge.at < own[-1][0].y + 20
        ]
        grouped = group_rows(placed, amounts, edges)
        captioned = any(row and is_caption(row[0]) for row in rows[max(top - 3, 0) : top])
        by_rows = self._is_drawn_by_rows(self._sources[start:end])
        sure = verdict(grouped, amounts, Signs(bool(names), captioned, by_rows, edges))
        if sure is None or not (sure or top < HEAD_ROOM):
            return None, body
        header, merges = header_rows(names, columns, self._lines.across)
        pieces = [piece for row in self._sources[top:end] for piece in row]
        self.rows[top:end] = [[]] * (end - top)
        return Found(header + grouped, columns.extents, pieces, merges, sure), body

    def _is_drawn_by_rows(self, rows: Sequence[Row]) -> bool:
        full = [row for row in rows if len(row) > 1]
        drawn = sorted((p for row in full for p in row), key=self._turns.__getitem__)
        returns = sum(b.right < a.left for a, b in pairwise(drawn))
        return returns >= 0.3 * (len(full) - 1) and (len(full) < 4 or returns > 1)
