"""What a piece of text looks like, and what parts it from the next on its line."""

import re
from collections.abc import Sequence
from itertools import pairwise

from reader.formats.pdf.geometry import Piece
from reader.formats.pdf.thresholds import (
    CELL_GAP,
    FIGURE_GAP,
    MARK_GAP,
    MARK_LENGTH,
    PROSE_SPACES,
    RISE,
    WORD_GAP,
)
from reader.pages.draft import BREAK
from reader.pages.markers import RAISED

LEADER = " …"  # what is left of a row of dots

_LEADS = re.compile(r"[$€£(•▪■●◦·*–-]|\(?\w{1,4}[.)]|\d+(?:\.\w+)+\.?")


def is_prose(piece: Piece) -> bool:
    """Whether the piece has more words than a label or a figure."""
    return piece.text.count(" ") >= PROSE_SPACES


def is_lead(piece: Piece) -> bool:
    """Whether the piece only leads to the next: a bullet, a clause's number or a currency sign."""
    return bool(_LEADS.fullmatch(piece.text))


def join_pieces(pieces: Sequence[Piece]) -> str:
    """The text of pieces that stand on one baseline, from left to right. A tab parts cells."""
    text = pieces[0].text
    for before, piece in pairwise(pieces):
        text += between(before, piece, len(pieces) == 2) + piece.text
    return text[:-1].replace(BREAK, "-") + text[-1]


def between(before: Piece, piece: Piece, only_two: bool = False) -> str:
    """What parts two neighbours: a tab, a space, the sign of a raised figure, or nothing.

    `only_two` says that their line holds no other piece.
    """
    gap = (piece.left - before.right) / max(piece.size, before.size)
    last, first = before.text[-1], piece.text[0]
    if gap > (FIGURE_GAP if last.isdigit() and first.isdigit() else CELL_GAP):
        return " " if _share_a_cell(before, piece, only_two) else "\t"
    if gap < MARK_GAP and _is_raised_mark(before, piece):
        return RAISED
    return " " if gap > WORD_GAP or (last.isalnum() and first.isdigit()) else ""


def _share_a_cell(before: Piece, piece: Piece, only_two: bool) -> bool:
    """Whether a wide gap only sets a sign apart from its figure, or a bullet from its text."""
    if before.text in ("$", "€", "£") or piece.text in (")", "%"):
        return True
    return (only_two or piece.text.endswith(LEADER)) and is_lead(before)


def _is_raised_mark(before: Piece, piece: Piece) -> bool:
    """Whether the piece is a note's mark or a power: a short figure, small and above the line."""
    raised = before.y - piece.y > RISE and piece.size < before.size
    if not raised or len(piece.text) >= MARK_LENGTH:
        return False
    return before.text[-1].isalnum() and piece.text[-1] in "0123456789)"
