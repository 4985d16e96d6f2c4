"""What the text of a cell looks like, how it stands to its neighbours, and which pieces are one."""

import re
from collections.abc import Container, Iterable
from functools import lru_cache

from reader.formats.pdf.cells import LEADER, between
from reader.formats.pdf.geometry import Piece, PieceRow
from reader.formats.pdf.tables.thresholds import (
    LETTER_BODY,
    LINED_UP,
    MARK_GAP,
    MARK_LENGTH,
    MARK_SIZE,
    SAME_PLACE,
    SIGN_WIDTH,
    SUFFIX_GAP,
    TOUCHING_GAP,
)
from reader.language import pattern
from reader.language.figures import Shape, shape_of
from reader.pages.captions import is_numbered_caption
from reader.pages.draft import BREAK
from reader.pages.markers import RAISED, as_seen
from reader.pages.numbering import BARE, read_label

_OPENING_SIGNS = frozenset(("$", "€", "£", "(", "$(", "•", "▪", "●", "◦"))
_CLOSING_SIGNS = frozenset((")", "%", ")%", "%)"))
_PAGE_NUMBER = re.compile(pattern("PAGE_NUMBERS"), re.IGNORECASE)
_LIST_ITEM = re.compile(r"\(?(?:[a-z]|[ivx]{2,4})\) [A-ZÀ-Þ]")
_NOTE_MARK = re.compile(r"(?P<letter>\([a-z]\))|\(\d\d?\)|\d\d?")


@lru_cache(maxsize=8192)
def cell_shape(text: str) -> Shape:
    """The shape of a piece's text, less its hidden words, raised marks and leader."""
    return shape_of(as_seen(text).removesuffix(LEADER).strip())


def holds_amount(piece: Piece) -> bool:
    return cell_shape(piece.text) is Shape.AMOUNT


def holds_date(piece: Piece) -> bool:
    return cell_shape(piece.text) is Shape.DATE


def holds_words(piece: Piece) -> bool:
    return cell_shape(piece.text) is Shape.WORD


def holds_amount_or_date(piece: Piece) -> bool:
    return cell_shape(piece.text) in (Shape.AMOUNT, Shape.DATE)


def is_aside(piece: Piece) -> bool:
    """Whether the piece is a remark in brackets, like "(In millions)" under a header."""
    return piece.text[0] == "(" and piece.text[-1] == ")" and " " in piece.text


def is_caption(piece: Piece) -> bool:
    """Whether the piece opens like "Table 3"."""
    return is_numbered_caption(piece.text)


def is_title(row: PieceRow) -> bool:
    """Whether the row is a table's caption, or the heading of an article or an annex."""
    first = row[0]
    if len(row) == 1 and (first.bold or first.text.isupper()) and (label := read_label(first.text)):
        return label.kind not in BARE or is_caption(first)
    return is_caption(first)


def is_page_number(text: str) -> bool:
    """Whether the text is like "Page 3 of 9". A bare number is not: it may be a cell."""
    return text[0].isalpha() and bool(_PAGE_NUMBER.fullmatch(text))


def runs_on(piece: Piece) -> bool:
    """Whether the piece opens in lower case, and so began on the line above. "(a) Cash" did not."""
    return piece.text.lstrip("(")[:1].islower() and not _LIST_ITEM.match(piece.text)


def is_full(above: Piece, below: Piece, right_edge: float) -> bool:
    """Whether the line above had to wrap: it ends unfinished, or the next word would not fit."""
    if above.text.endswith((",", "/", "-", BREAK)):
        return True
    word_length = len(below.text.partition(" ")[0]) + 1
    word_width = (below.right - below.left) * word_length / len(below.text)
    return " " in above.text and above.right + word_width > right_edge


def same_font(one: Piece, other: Piece) -> bool:
    return one.size == other.size and one.bold == other.bold


def line_up(piece: Piece, other: Piece) -> bool:
    """Whether two pieces share their left edge, their right edge or their middle."""
    left, right = other.left - piece.left, other.right - piece.right
    return min(abs(left), abs(right), abs(left + right) / 2) < LINED_UP * piece.size


def is_bolder(piece: Piece, than: Piece) -> bool:
    return piece.bold and not than.bold


def middle(piece: Piece) -> float:
    """The x halfway along the piece."""
    return (piece.left + piece.right) / 2


def body_y(piece: Piece) -> float:
    """A y inside the piece's letters. Its baseline may touch the rule below."""
    return piece.y - LETTER_BODY * piece.size


def gap_between(above: PieceRow, below: PieceRow) -> float:
    """The distance between two baselines, in type sizes."""
    return abs(below[0].y - above[0].y) / max(above[0].size, below[0].size)


def without_pieces(rows: Iterable[PieceRow], taken: Container[Piece]) -> list[PieceRow]:
    """The rows less these pieces, and less the rows that this empties."""
    return [rest for row in rows if (rest := [piece for piece in row if piece not in taken])]


def merged(first: Piece, second: Piece) -> Piece:
    """Two pieces of one cell as one, in the type of the longer. The result cannot be cut again."""
    text = first.text.replace(BREAK, "-") + between(first, second).replace("\t", " ") + second.text
    longer = first if len(first.text) >= len(second.text) else second
    right = max(first.right, second.right)
    return Piece(text, longer.y, longer.size, longer.bold, first.left, right, span=(0, 0))


def with_signs(row: PieceRow) -> PieceRow:
    """The row, with currency signs, bullets, brackets and note marks joined to their cells."""
    cells = row[:1]
    for piece in row[1:]:
        before = cells[-1]
        if _are_one_cell(before, piece):
            cells[-1] = merged(before, piece)
        elif _is_note_mark(before, piece):
            cells[-1] = before._replace(text=before.text + RAISED + piece.text)
        elif before.text.endswith(" $") and not holds_words(piece):
            # The sign stands at the left of its column, so it was read with the figure before.
            right = before.right - SIGN_WIDTH * before.size
            cells[-1] = before._replace(text=before.text.removesuffix(" $"), right=right)
            cells.append(piece._replace(text=f"$ {piece.text}"))
        else:
            cells.append(piece)
    return cells


def _are_one_cell(before: Piece, piece: Piece) -> bool:
    """Whether one of two neighbours is only a sign or a short suffix of the other."""
    if before.text in _OPENING_SIGNS:
        return True
    if piece.text in _CLOSING_SIGNS and before.text[-1] in "0123456789)—":
        return True
    gap = piece.left - before.right
    if len(piece.text) > MARK_LENGTH or abs(gap) >= SUFFIX_GAP * piece.size:
        return False
    return piece.size < before.size or gap < TOUCHING_GAP * piece.size


def _is_note_mark(before: Piece, piece: Piece) -> bool:
    """Whether the piece is a note's mark that stands a little apart, as if in its own column."""
    if len(piece.text) > MARK_LENGTH or not (mark := _NOTE_MARK.fullmatch(piece.text)):
        return False
    raised = piece.size < MARK_SIZE * before.size and piece.y < before.y - SAME_PLACE
    return (raised or bool(mark["letter"])) and piece.left - before.right < MARK_GAP * before.size
