"""Cuts a piece where a table's columns part, which only the places of its characters can tell."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import Protocol

from reader.formats.pdf.geometry import Piece
from reader.formats.pdf.wording import Wording

_SPACES = re.compile(r"\s+")


class Placed(Protocol):
    def sides(self, indexes: Sequence[int], *, right: bool) -> tuple[list[float], list[float]]: ...


class Cutter:
    def __init__(self, characters: Placed, wording: Wording) -> None:
        self._characters, self._wording = characters, wording

    def cut(self, piece: Piece, xs: Sequence[float], least: float) -> list[Piece]:
        """At gaps of `least` type sizes or more that hold one of `xs`, which are in order."""
        spaces = _SPACES.finditer(self._wording.text, *piece.span)
        return self._cut(piece, list(map(re.Match.span, spaces)), xs, least)

    def cut_closely(self, piece: Piece, xs: Sequence[float], least: float) -> list[Piece]:
        """Also with no space, as where one cell's text runs on under that of the next."""
        text = self._wording.text
        inked = [index for index in range(*piece.span) if not text[index].isspace()]
        gaps = [(before + 1, after) for before, after in pairwise(inked)]
        return self._cut(piece, gaps, xs, least)

    def _cut(
        self, piece: Piece, gaps: list[tuple[int, int]], xs: Sequence[float], least: float
    ) -> list[Piece]:
        rights = self._characters.sides([start - 1 for start, _ in gaps], right=True)[0]
        lefts = self._characters.sides([end for _, end in gaps], right=False)[0]
        wide, back = least * piece.size, -1.05 * piece.size
        parts, (start, end), left = [], piece.span, piece.left
        for gap, before, after in zip(gaps, rights, lefts, strict=True):
            if back < after - before < wide and not (after < before - 1 and _at(xs, after, before)):
                continue
            if after < before or bisect_left(xs, before - 1) < bisect_left(xs, after + 1):
                parts.append((left, before, (start, gap[0])))
                start, left = gap[1], after
        if not parts:
            return [piece]
        parts.append((left, piece.right, (start, end)))
        cut = [Piece(self._wording.read(*part[2]), *piece[1:4], *part) for part in parts]
        return [part for part in cut if part.text] or [piece]


def _at(xs: Sequence[float], after: float, before: float) -> bool:
    """Whether a step back leads to just behind one of the places; a ligature steps back too."""
    index = bisect_left(xs, after)
    return index > 0 and after - xs[index - 1] < 4 and before - after < 4
