"""Text that must be kept out of a table: blocks that stand beside it, and tables of contents."""

import re
from collections.abc import Sequence
from itertools import pairwise

from reader.formats.pdf.cells import is_prose
from reader.formats.pdf.geometry import Piece, PieceRow
from reader.formats.pdf.tables.cell_text import (
    cell_shape,
    gap_between,
    holds_amount,
    holds_amount_or_date,
    holds_words,
    is_page_number,
    without_pieces,
)
from reader.formats.pdf.tables.false_tables import is_running_text
from reader.formats.pdf.tables.thresholds import (
    BLOCK_LINES,
    BLOCK_REACH,
    BLOCK_STEP,
    CONTENTS_ENTRIES,
    HEADER_GAP,
    INDEX_LENGTH,
    RIGHT_REACH,
    SAME_PLACE,
    SHARED_BASELINES,
    TABLE_ROWS,
)
from reader.language.figures import Shape
from reader.pages.contents import has_few_cells, numbers_rise, read_pointer

_WORDS = re.compile(r"[^\W\d_]+")


def side_blocks(pieces: Sequence[Piece], rows: Sequence[PieceRow]) -> set[Piece]:
    """The pieces of blocks, like prose or an address, that share no rows with their neighbours."""
    found: set[Piece] = set()
    for block in sorted(_blocks(pieces), key=len, reverse=True):
        members = set(block)
        top, bottom = block[0].y - BLOCK_REACH, block[-1].y + BLOCK_REACH
        beside = [row for row in rows if top < row[0].y < bottom and not members.issuperset(row)]
        if len(beside) <= 1 or _is_wrapped_cells(block, beside, rows):
            continue
        shared = [row for row in beside if not members.isdisjoint(row)]
        if shared and block[0] in shared[0][1:] and all(map(holds_amount, block[1:])):
            continue  # a name over its amounts, which are centred on the texts at their left
        if _is_column_of_prose(block, beside, shared):
            found |= members
            rows = without_pieces(rows, members)  # it says nothing of the blocks beside it
        elif len(shared) < SHARED_BASELINES * min(len(beside), len(block)):
            found |= members
    return found


def _blocks(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """The runs of pieces that are drawn one after the other, each under the last."""
    runs = [[pieces[0]]]
    for before, piece in pairwise(pieces):
        reach, drop = BLOCK_STEP * piece.size, piece.y - before.y
        if 0 < drop < reach and abs(piece.left - before.left) < reach:
            runs[-1].append(piece)
            continue
        if len(runs[-1]) > BLOCK_LINES and abs(drop) < SAME_PLACE and piece.left > before.right:
            runs[-1].pop()  # the first cell of a row, drawn right after a paragraph
        runs.append([piece])
    return [run for run in runs if len(run) >= BLOCK_LINES]


def _is_wrapped_cells(
    block: Sequence[Piece], beside: Sequence[PieceRow], rows: Sequence[PieceRow]
) -> bool:
    """Whether the block has amounts to its right, and their dates to its left or their header."""
    first = block[0]
    entries = [row for row in beside if row[-1].left > first.right and holds_amount(row[-1])]
    if all(row in entries and row[0].right < first.left for row in beside):
        return True
    above = [row for row in rows if entries and row[0].y < entries[0][0].y and len(row) > 1]
    if not above or len(entries) < len(beside) - 1:
        return False
    names = above[-1]
    is_over = any(abs(name.left - first.left) < SAME_PLACE for name in names)
    return is_over and all(holds_words(name) and not is_prose(name) for name in names)


def _is_column_of_prose(
    block: Sequence[Piece], beside: list[PieceRow], shared: list[PieceRow]
) -> bool:
    """Whether the block is running text. A table's texts share their lines with its figures."""
    if len(block) <= BLOCK_LINES:
        return False
    entries = sum(any(map(holds_amount_or_date, row)) for row in shared)
    return entries < SHARED_BASELINES * len(beside) and is_running_text(block)


def is_contents(rows: Sequence[PieceRow], body: range) -> bool:
    """Whether the body is titles with rising page numbers, which no header calls something else."""
    entries = [row for row in rows[body.start : body.stop] if len(row) > 1]
    last_number = entries[-1][-1]
    if any(_names_figures(row, last_number) for row in (_row_close_above(rows, body), entries[0])):
        return False
    return _end_in_page_numbers(entries) and _are_titles(entries)


def _end_in_page_numbers(entries: Sequence[PieceRow]) -> bool:
    """Whether most rows are short and end in a small number, and those numbers rise."""
    short = [row for row in entries if has_few_cells("\t".join([piece.text for piece in row]))]
    pages = [page for row in short if (page := _page_in(row[-1].text))]
    numbers = [int(page) for page in pages if page.isdecimal()]
    return len(pages) >= CONTENTS_ENTRIES * len(entries) and numbers_rise(numbers)


def _page_in(cell: str) -> str | None:
    """The page to which a cell would point, if it holds nothing else."""
    pointer = read_pointer(f"\t{cell}")
    return pointer.page if pointer and pointer.start == 0 else None


def _row_close_above(rows: Sequence[PieceRow], body: range) -> PieceRow:
    above = rows[body.start - 1] if body.start else []
    return above if above and gap_between(above, rows[body.start]) < HEADER_GAP else []


def _are_titles(entries: Sequence[PieceRow]) -> bool:
    """Whether words stand before the last cell of most rows, and no amounts in the first few."""
    titles = [row[-2] for row in entries]
    if any(map(holds_amount, titles[1:TABLE_ROWS])):
        return False
    return sum(map(holds_words, titles)) > CONTENTS_ENTRIES * len(titles)


def _names_figures(row: PieceRow, figure: Piece) -> bool:
    """Whether the row ends in a name over the figure, like "Staff" or "2025" but not "Page"."""
    if len(row) <= 1 or not row[-1].left < figure.right < row[-1].right + RIGHT_REACH * figure.size:
        return False
    name = row[-1].text
    if len(name) <= INDEX_LENGTH or _says_page(name):
        return False
    return cell_shape(name) is Shape.YEAR or (holds_words(row[-1]) and not _page_in(name))


def _says_page(name: str) -> bool:
    return any(is_page_number(f"{word.removesuffix('s')} 1") for word in _WORDS.findall(name))
