"""Tables that only the alignment of their text shows.

Each starts from a *seed*, one row of several cells. `growth` adds the rows above and below that fit
its `columns`, `borders` finds its header and its end, and `false_tables` judges the result.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise

from reader.formats.pdf.cells import LEADER, is_lead
from reader.formats.pdf.cutter import Cutter
from reader.formats.pdf.geometry import Piece, PieceRow
from reader.formats.pdf.tables.aligned.borders import TableBounds, find_bounds
from reader.formats.pdf.tables.aligned.columns import AlignedColumns
from reader.formats.pdf.tables.aligned.excluded_text import is_contents, side_blocks
from reader.formats.pdf.tables.aligned.growth import grow_body
from reader.formats.pdf.tables.aligned.header import add_named_columns, header_rows
from reader.formats.pdf.tables.cell_text import (
    holds_amount,
    holds_amount_or_date,
    holds_date,
    holds_words,
    is_aside,
    is_caption,
    is_page_number,
    merged,
    with_signs,
    without_pieces,
)
from reader.formats.pdf.tables.false_tables import TableEvidence, TableVerdict, classify
from reader.formats.pdf.tables.found import CellLine, FoundTable, PageRules, amount_columns
from reader.formats.pdf.tables.rows import group_rows
from reader.formats.pdf.tables.thresholds import (
    CAPTION_LINES,
    FOOT_LINES,
    HEAD_LINES,
    HEAD_ROOM,
    JUSTIFIED_GAP,
    LEAST_COLUMNS,
    NARROWEST_TYPED_LETTER,
    RULE_REACH,
    TYPED_LINE_INK,
    TYPED_LINE_LENGTH,
    TYPED_RULE_LENGTH,
    WIDE_TABLE,
    WIDEST_TYPED_LETTER,
)

_DASHES = "-=_─═+"
_OUT_OF = re.compile(r"[1-9]\d{0,2} ?/ ?[1-9]\d{0,2}")  # like "2 / 9"
_DATE_AND_TEXT = re.compile(
    r"(?:\d\d?\.\d\d\.|\d\d/\d\d|\d{1,4}([./-])\d\d\1\d{2,4}) (?![-–]|\d{4}$)"
)
_PAGE_IN_CONTENTS = re.compile(r"\d{1,3}")


def aligned_tables(
    pieces: Sequence[Piece], rows: list[PieceRow], rules: PageRules, cutter: Cutter
) -> Iterator[FoundTable]:
    """The tables among these rows. `pieces` are all those of the page, in the order of drawing."""
    if not may_hold_table(rows):
        return
    if blocks := side_blocks(pieces, rows):
        rows = without_pieces(rows, blocks)
    search = _TableSearch(pieces, [row for row in rows if not _is_typed_rule(row)], rules, cutter)
    tried: set[int] = set()
    for seed in search.seeds():
        if seed not in tried and search.rows[seed]:
            table, body = search.grow(seed)
            tried.update(body)
            if table:
                yield table


def may_hold_table(rows: Sequence[PieceRow]) -> bool:
    """Whether any row could start a table. On a page of prose none does."""
    return any(map(_may_seed, rows))


def _may_seed(row: PieceRow) -> bool:
    """Whether the row has several cells. A bullet is no cell, nor is a title's page number."""
    if len(row) == 3 and row[1].text.endswith(LEADER) and is_lead(row[0]):
        row = row[1:]  # a numbered title with its leader, and a page
    if len(row) != 2:
        return len(row) > 2
    first, second = row
    if first.text.endswith(LEADER) and _PAGE_IN_CONTENTS.fullmatch(second.text):
        return False
    return not is_lead(first) or holds_amount(second)


def _is_typed_rule(row: PieceRow) -> bool:
    """Whether the row is a rule typed as dashes."""
    return row[0].text[0] in _DASHES and all(
        len(piece.text) >= TYPED_RULE_LENGTH and not piece.text.strip(_DASHES + " ")
        for piece in row
    )


def _page_number_rows(rows: Sequence[PieceRow]) -> Iterator[int]:
    """The rows at the page's head and foot that hold its number, which looks like a figure."""
    ratios = [index for index, row in enumerate(rows) if _OUT_OF.fullmatch(row[-1].text)]
    indexes = range(len(rows))
    for index in {*indexes[:HEAD_LINES], *indexes[-FOOT_LINES:]}:
        row = rows[index]
        is_lone_ratio = ratios == [index] and len(row) < WIDE_TABLE
        if is_lone_ratio or is_page_number(row[0].text) or is_page_number(row[-1].text):
            yield index


def _as_cells(row: PieceRow) -> PieceRow:
    """The row with the pieces of each cell as one."""
    if len(row) == 1:
        return row
    return [reduce(merged, row)] if _is_typewritten_prose(row) else with_signs(row)


def _with_dates_apart(rows: list[PieceRow], cutter: Cutter) -> list[PieceRow]:
    """The rows, with the date that opens each entry cut from the text that it is drawn with."""
    dated = [row for row in rows if _DATE_AND_TEXT.match(row[0].text)]
    starts = Counter(round(row[0].left) for row in dated if any(map(holds_amount, row[1:])))
    if max(starts.values(), default=0) <= 1:
        return rows

    def cells(piece: Piece) -> PieceRow:
        if not _DATE_AND_TEXT.match(piece.text) or len(parts := cutter.cut_off_word(piece)) == 1:
            return [piece]
        return [parts[0], *cells(parts[1])]

    return [cells(row[0]) + row[1:] if round(row[0].left) in starts else row for row in rows]


def _is_typewritten_prose(row: PieceRow) -> bool:
    """Whether the row is one line in a fixed-width font, justified with extra spaces."""
    letters, size = sum([len(piece.text) for piece in row]), row[0].size
    if letters <= TYPED_LINE_LENGTH:
        return False
    inked = sum([piece.right - piece.left for piece in row])
    if not NARROWEST_TYPED_LETTER < inked / (letters * size) < WIDEST_TYPED_LETTER:
        return False
    widest_gap = max(piece.left - before.right for before, piece in pairwise(row)) / size
    dense = inked > TYPED_LINE_INK * (row[-1].right - row[0].left) and widest_gap < JUSTIFIED_GAP
    return dense and not holds_date(row[0]) and sum(map(holds_amount_or_date, row[1:])) <= 1


class _TableSearch:
    """The search for tables on one page. A row that no further table may take is empty."""

    def __init__(
        self, pieces: Sequence[Piece], rows: list[PieceRow], rules: PageRules, cutter: Cutter
    ) -> None:
        self._pieces = pieces
        self._printed_rows, self._rules, self._cutter = rows, rules, cutter
        self.rows = _with_dates_apart(list(map(_as_cells, rows)), cutter)
        for index in _page_number_rows(rows):
            self.rows[index] = []

    def seeds(self) -> list[int]:
        """The rows that may start a table: first those with amounts, and of those the fullest."""

        def rank(index: int) -> tuple[bool, int]:
            row = self.rows[index]
            return any(map(holds_amount, row[1:])), len(row)

        seeds = [index for index, row in enumerate(self.rows) if _may_seed(row)]
        return sorted(seeds, key=rank, reverse=True)

    def grow(self, seed: int) -> tuple[FoundTable | None, range]:
        """The table around the seed, if it is one, and the rows that were tried as its body."""
        rows = list(self.rows)  # growing cuts them at this table's columns
        columns = AlignedColumns(self._cutter, rows[seed])
        body = grow_body(rows, columns, seed)
        if _is_only_a_pair_of_texts(rows, body) or is_contents(rows, body):
            return None, body
        columns.merge_strays(rows[body.start : body.stop])
        if len(columns.lefts) == 1:
            return None, body
        return self._take_table(rows, columns, find_bounds(self._rules, rows, columns, body)), body

    def _take_table(
        self, rows: list[PieceRow], columns: AlignedColumns, bounds: TableBounds
    ) -> FoundTable | None:
        """The table within these bounds, whose rows it takes from the page, unless it is text."""
        top, start, end = bounds
        beside = _rows_beside(rows, columns, bounds)
        header, body = rows[top:start], [rows[n] for n in range(start, end) if n not in beside]
        if not body:
            return None
        lines = _place_body(header, body, columns)
        amounts = amount_columns(lines)
        evidence = self._evidence(rows, bounds)
        body_rows = group_rows(lines, amounts, evidence.edges)
        verdict = classify(body_rows, amounts, evidence)
        may_end_a_table = verdict is TableVerdict.FRAGMENT and top < HEAD_ROOM
        if verdict is not TableVerdict.TABLE and not may_end_a_table:
            return None
        names, merges = header_rows(header, columns, self._rules.across)
        pieces = [p for n in range(top, end) if n not in beside for p in self._printed_rows[n]]
        self.rows[top:end] = [[]] * (end - top)
        return FoundTable(
            names + body_rows, columns.extents, pieces, merges, sure=not may_end_a_table
        )

    def _evidence(self, rows: list[PieceRow], bounds: TableBounds) -> TableEvidence:
        top, start, end = bounds
        highest, lowest = rows[top][0].y - RULE_REACH, rows[end - 1][0].y + RULE_REACH
        above = rows[max(top - CAPTION_LINES, 0) : top]
        return TableEvidence(
            has_header=top < start,
            has_caption=any(is_caption(row[0]) for row in above if row),
            edges=[edge for edge in self._rules.edges if highest < edge.at < lowest],
            printed_rows=self._printed_rows[start:end],
            page_pieces=self._pieces,
        )


def _is_only_a_pair_of_texts(rows: list[PieceRow], body: range) -> bool:
    """Whether the body is one line of two texts, like a footer. No header makes that a table."""
    is_pair = len(body) == 1 and len(rows[body.start]) == LEAST_COLUMNS
    return is_pair and all(map(holds_words, rows[body.start]))


def _rows_beside(rows: list[PieceRow], columns: AlignedColumns, bounds: TableBounds) -> set[int]:
    """The lone texts that only stand beside the body. One for each entry are its labels."""
    top, start, end = bounds
    names_end = max((row[-1].right for row in rows[top:start]), default=0)
    outside = (index for index in range(start, end) if columns.is_beside(rows[index]))
    beside = {n for n in outside if not columns.rights[-1] < rows[n][0].left < names_end}
    return beside if 2 * len(beside) < end - start else set()


def _place_body(
    header: list[PieceRow], body: list[PieceRow], columns: AlignedColumns
) -> list[CellLine]:
    """The body's lines by column, once the header has shown any further columns."""
    if not header:
        return list(map(columns.place, body))
    body = columns.split(body, max(header, key=len))
    add_named_columns(header, columns)
    columns.fold_details(body, header)
    lines = list(map(columns.place, body))
    if len(body[0]) == 1 and is_aside(aside := body[0][0]):  # it belongs to no column of figures
        lines[0] = {0: aside._replace(right=columns.lefts[0])}
    return lines
