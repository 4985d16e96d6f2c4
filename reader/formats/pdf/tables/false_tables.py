"""What only lines up like a table: prose, formulas, lists, forms and signature blocks."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import chain, pairwise

from reader.formats.pdf.cells import is_lead, is_prose
from reader.formats.pdf.geometry import Piece, PieceRow, Rule
from reader.formats.pdf.tables.cell_text import holds_amount, holds_date, holds_words, runs_on
from reader.formats.pdf.tables.found import CellLine, CellRow, filled_columns, first_of
from reader.formats.pdf.tables.thresholds import (
    AMOUNT_LEVEL,
    FEW_NOTES,
    FORM_LABELS,
    FORMULA_MARGIN,
    FORMULA_SIGNS,
    FULL_LINES,
    INDEX_LENGTH,
    LEAST_FILLED,
    LEVEL_PIECES,
    LINES_PER_NOTE,
    MOST_OF_COLUMN,
    OVERLAPPING,
    PROSE_LINES,
    RAGGED_EDGE,
    REGULAR_FILLED,
    RETURNS_PER_ROW,
    RULED_LINES,
    RULED_ROWS,
    RUN_ON_LINES,
    STRAIGHT_COLUMNS,
    SUBSCRIPT_WEIGHT,
    SYMBOL_LENGTH,
    TABLE_ROWS,
    WIDE_TABLE,
    WORD_LEVEL,
)

_FIELD_LABEL = re.compile(r"[^:]{1,20}:(?: |$)|.*:$")
_CLAUSE_NUMBER = re.compile(r"[A-Z] ?\d{1,2}(?:\.\d{1,2})*|\d{1,2}(?:\.\d{1,2})+")
_MATHS = re.compile(r"[=^{}|\u0391-\u03c9\u2190-\u2211\u2213-\u22ff]")
_WORD = re.compile(r"[^\W\d_]{3}")


class TableVerdict(Enum):
    """What a block of aligned text is."""

    TABLE = auto()
    FRAGMENT = auto()  # too little to be a table, unless it ends one from the page before
    TEXT = auto()


@dataclass
class TableEvidence:
    """What speaks for a table, apart from the text of its body."""

    has_header: bool
    has_caption: bool
    edges: Sequence[Rule]  # the horizontal lines and edges of shading at its height
    printed_rows: Sequence[PieceRow]  # its body, before any piece was cut or merged
    page_pieces: Sequence[Piece]  # in the order of drawing

    @cached_property
    def drawn_by_rows(self) -> bool:
        """Whether the drawing often returns to the left. Prose goes column after column."""
        full_rows = [row for row in self.printed_rows if len(row) > 1]
        cells = set(chain(*full_rows))
        drawn = [piece for piece in self.page_pieces if piece in cells]
        returns = sum(piece.right < before.left for before, piece in pairwise(drawn))
        if len(full_rows) > TABLE_ROWS and returns <= 1:
            return False
        return returns >= RETURNS_PER_ROW * (len(full_rows) - 1)


def classify(rows: list[CellRow], amounts: set[int], evidence: TableEvidence) -> TableVerdict:
    """Whether rows of aligned text are a table. `amounts` are their columns of figures.

    Figures in columns are nearly always a table. Words line up for many other reasons, so a table
    of words alone needs more evidence.
    """
    block = _AlignedBlock(rows)
    if not _is_grid(block) or is_formula(block.lines) or _is_prose_with_notes(block, amounts):
        return TableVerdict.TEXT
    if amounts:
        return _classify_figures(block, amounts, evidence)
    return _classify_words(block, evidence)


class _AlignedBlock:
    """The rows that may be a table, with the counts by which they are judged."""

    def __init__(self, rows: list[CellRow]) -> None:
        self.lines = [line for row in rows for line in row]
        self.columns: dict[int, list[Piece]] = defaultdict(list)  # each from the top down
        for line in self.lines:
            for at, piece in line.items():
                self.columns[at].append(piece)
        self.first_column = self.columns[min(self.columns)]
        self.last_column = self.columns[max(self.columns)]
        self.height, self.width = len(rows), len(self.columns)
        cell_counts = [len(filled_columns(row)) for row in rows]
        self.filled_cells = sum(cell_counts)
        self.full_rows = sum(count > 1 for count in cell_counts)  # those with several cells


def _is_grid(block: _AlignedBlock) -> bool:
    """Whether there are cells side by side, in straight columns that are not nearly empty."""
    if not block.full_rows:
        return False
    straight = sum(map(_is_straight, block.columns.values()))
    return (
        straight >= STRAIGHT_COLUMNS * block.width
        and block.filled_cells >= LEAST_FILLED * block.height * block.width
    )


def _is_straight(column: Sequence[Piece]) -> bool:
    """Whether most of a column's pieces share an edge or their middle with the one above."""
    level = 0
    for above, piece in pairwise(column):
        left, right = above.left - piece.left, above.right - piece.right
        shift = min(abs(left), abs(right), abs(left + right)) / above.size
        if shift < WORD_LEVEL or (shift < AMOUNT_LEVEL and holds_amount(above)):
            level += 1
    return level >= LEVEL_PIECES * (len(column) - 1)


def _is_prose_with_notes(block: _AlignedBlock, amounts: set[int]) -> bool:
    """Whether one column is running text, with something beside only a few of its lines."""
    if block.full_rows >= FEW_NOTES * block.height:
        return False
    return any(
        len(column) > LINES_PER_NOTE * block.full_rows and is_running_text(column)
        for at, column in block.columns.items()
        if at not in amounts
    )


def _classify_figures(
    block: _AlignedBlock, amounts: set[int], evidence: TableEvidence
) -> TableVerdict:
    """Three rows with figures make a table. Fewer need a header, or more columns of figures."""
    if block.full_rows >= TABLE_ROWS:
        return TableVerdict.TABLE
    several_rows = block.full_rows > 1
    if evidence.has_header and (several_rows or block.width >= WIDE_TABLE):
        return TableVerdict.TABLE
    return TableVerdict.TABLE if several_rows and len(amounts) > 1 else TableVerdict.FRAGMENT


def _classify_words(block: _AlignedBlock, evidence: TableEvidence) -> TableVerdict:
    """Words make a table if they are set like one, and have enough rows and a mark of a table."""
    if _is_prose(block) or _is_form(block) or not _is_set_like_a_table(block, evidence):
        return TableVerdict.TEXT
    if block.full_rows >= TABLE_ROWS and _has_mark_of_a_table(block, evidence):
        return TableVerdict.TABLE
    if block.width >= WIDE_TABLE and (block.full_rows > 1 or _opens_with_dates(block)):
        return TableVerdict.FRAGMENT
    return TableVerdict.TEXT


def _is_prose(block: _AlignedBlock) -> bool:
    """Whether every column is running text, or the numbers of its clauses."""
    return all(
        (len(column) >= PROSE_LINES and is_running_text(column))
        or all(_CLAUSE_NUMBER.fullmatch(piece.text) for piece in column)
        for column in block.columns.values()
    )


def _is_form(block: _AlignedBlock) -> bool:
    """Whether many cells are labels like "Name:", as in a form or a signature block."""
    texts = [piece.text for line in block.lines for piece in line.values()]
    labels = sum(1 for text in texts if _FIELD_LABEL.match(text))
    return labels >= FORM_LABELS * block.full_rows


def _is_set_like_a_table(block: _AlignedBlock, evidence: TableEvidence) -> bool:
    """Whether anything says that the text is read across, and not one column after the other."""
    return (
        evidence.drawn_by_rows
        or evidence.has_caption
        or _opens_with_dates(block)
        or _is_ruled(block, evidence)
        or _is_regular(block)
    )


def _has_mark_of_a_table(block: _AlignedBlock, evidence: TableEvidence) -> bool:
    """Whether something tells the block from a list, or from terms beside their definitions."""
    if evidence.has_caption or _is_ruled(block, evidence):
        return True
    if _opens_with_bullets(block):
        return block.width - 1 >= WIDE_TABLE  # the bullets are no column
    return block.width >= WIDE_TABLE or _has_bold_header(block) or _opens_with_dates(block)


def _is_ruled(block: _AlignedBlock, evidence: TableEvidence) -> bool:
    """Whether several lines run across all columns: one a row, unless it is drawn by rows."""
    left, right = block.first_column[0].right, block.last_column[0].left
    count = sum(edge.start < left and edge.end > right for edge in evidence.edges)
    return count >= RULED_LINES and (evidence.drawn_by_rows or count > RULED_ROWS * block.height)


def _is_regular(block: _AlignedBlock) -> bool:
    """Whether the block is wide, with nearly every cell filled and none wrapped."""
    return (
        block.width >= WIDE_TABLE
        and len(block.lines) == block.height
        and block.filled_cells > REGULAR_FILLED * block.height * block.width
    )


def _opens_with_dates(block: _AlignedBlock) -> bool:
    return sum(map(holds_date, block.first_column)) > MOST_OF_COLUMN * len(block.first_column)


def _opens_with_bullets(block: _AlignedBlock) -> bool:
    return sum(map(is_lead, block.first_column)) > MOST_OF_COLUMN * len(block.first_column)


def _has_bold_header(block: _AlignedBlock) -> bool:
    first, last = block.lines[0], block.lines[-1]
    return all(piece.bold for piece in first.values()) and not first_of(last).bold


def is_running_text(lines: Sequence[Piece]) -> bool:
    """Whether the lines are a paragraph: many reach its right edge, and some open in lower case."""
    right = max(line.right for line in lines)
    full = sum(
        right - line.right < RAGGED_EDGE * (right - line.left) and is_prose(line) for line in lines
    )
    if full < FULL_LINES * len(lines):
        return False
    return sum(map(runs_on, lines)) >= RUN_ON_LINES * len(lines)


def is_formula(lines: Sequence[CellLine]) -> bool:
    """Whether the lines are a formula or a diagram, with more signs and letters than words."""
    pieces = [piece for line in lines for piece in line.values()]
    signs = sum(1 for piece in pieces if _MATHS.search(piece.text))
    if signs > FORMULA_SIGNS * len(pieces):
        return True
    symbols = sum(len(piece.text) <= SYMBOL_LENGTH and holds_words(piece) for piece in pieces)
    for_formula = signs + symbols + SUBSCRIPT_WEIGHT * _count_subscripts(lines)
    margin = FORMULA_MARGIN * len(pieces)
    return for_formula > margin and for_formula > margin + _count_words_and_figures(pieces)


def _count_words_and_figures(pieces: Sequence[Piece]) -> int:
    words = sum(1 for piece in pieces if _WORD.search(piece.text))
    figures = sum(len(piece.text) > INDEX_LENGTH and not holds_words(piece) for piece in pieces)
    return words + figures


def _count_subscripts(lines: Sequence[CellLine]) -> int:
    """How many lines overlap the one above in another size, as indices and exponents do."""
    return sum(
        below.y - above.y < OVERLAPPING * max(above.size, below.size) and above.size != below.size
        for above, below in pairwise(map(first_of, lines))
    )
