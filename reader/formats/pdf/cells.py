"""What a piece of text looks like, and what parts it from the next on its line."""

import re
from collections.abc import Sequence
from itertools import pairwise

from reader.formats.pdf.geometry import Piece
from reader.formats.pdf.thresholds import CELL_GAP, FIGURE_GAP
from reader.pages.draft import BREAK
from reader.pages.markers import RAISED

LEADER = " …"  # what is left of a row of dots

_LEADS = re.compile(r"[$€£(•▪■●◦·*–-]|\(?\w{1,4}[.)]|\d+(?:\.\w+)+\.?")


def is_prose(piece: Piece) -> bool:
    return piece.text.count(" ") >= 3


def is_lead(piece: Piece) -> bool:
    """A bullet, a clause's number or a currency sign."""
    return bool(_LEADS.fullmatch(piece.text))


def join_pieces(pieces: Sequence[Piece]) -> str:
    """Pieces on one baseline, from left to right. A tab parts cells."""
    text = pieces[0].text
    for before, piece in pairwise(pieces):
        text += between(before, piece, len(pieces) == 2) + piece.text
    return text[:-1].replace(BREAK, "-") + text[-1]


def between(before: Piece, piece: Piece, only_two: bool = False) -> str:
    gap = (piece.left - before.right) / max(piece.size, before.size)
    figures = before.text[-1].isdigit() and piece.text[0].isdigit()
    if gap > (FIGURE_GAP if figures else CELL_GAP):
        leads = before.text in "$€£" or (
            (only_two or piece.text.endswith(LEADER)) and is_lead(before)
        )
        return " " if leads or piece.text in (")", "%") else "\t"
    raised = before.y - piece.y > 1.5 and piece.size < before.size and len(piece.text) < 5
    if raised and gap < 0.4 and before.text[-1].isalnum() and piece.text[-1] in "0123456789)":
        return RAISED
    return " " if gap > 0.15 or (before.text[-1].isalnum() and piece.text[0].isdigit()) else ""
