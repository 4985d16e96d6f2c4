"""Cuts a piece where a table's columns part, which only the places of its characters can tell."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Protocol

from reader.formats.pdf.geometry import Piece, Span
from reader.formats.pdf.wording import Wording

WALL_GAP = 0.3  # in type sizes: a little more than a space
PADDING = 7  # points from a wall to its cell's text, at most

_Gap = tuple[Span, float, float]  # its spaces, where the text before ends and that after begins

_SPACES = re.compile(r"\s+")


class Placed(Protocol):
    def sides(self, indexes: Sequence[int], *, right: bool) -> tuple[list[float], list[float]]: ...
    def objects(self, indexes: Sequence[int]) -> Sequence[int | None]: ...


class Cutter:
    def __init__(self, characters: Placed, wording: Wording) -> None:
        self._characters, self._wording = characters, wording

    def cut(self, piece: Piece, xs: Sequence[float], least: float) -> list[Piece]:
        """At gaps of `least` type sizes or more that hold one of `xs`, which are in order."""
        spaces = _SPACES.finditer(self._wording.text, *piece.span)
        gaps = self._measure(list(map(re.Match.span, spaces)))
        return self._parts(piece, [gap for gap in gaps if _holds(gap, xs, least * piece.size)])

    def cut_at_walls(self, piece: Piece, xs: Sequence[float]) -> list[Piece]:
        """Also with no gap, as where one cell's text touches that of the next, or runs under it."""
        parts = self.cut(piece, xs, WALL_GAP)
        if len(parts) > len(xs):
            return parts
        inked = [index for index in range(*piece.span) if not self._wording.text[index].isspace()]
        gaps = self._measure([(before + 1, after) for before, after in pairwise(inked)])
        wide = WALL_GAP * piece.size
        return self._parts(piece, [g for g in gaps if _holds(g, xs, wide) or self._is_seam(g, xs)])

    def _measure(self, spans: list[Span]) -> Iterator[_Gap]:
        rights = self._characters.sides([start - 1 for start, _ in spans], right=True)[0]
        lefts = self._characters.sides([end for _, end in spans], right=False)[0]
        return zip(spans, rights, lefts, strict=True)

    def _is_seam(self, gap: _Gap, xs: Sequence[float]) -> bool:
        """Whether another text object starts just behind a wall."""
        (start, end), before, after = gap
        index = bisect_left(xs, after + 0.5)
        if not index or after - xs[index - 1] > PADDING or -1 < after - before < 1:
            return False
        return len(set(self._characters.objects([start - 1, end]))) > 1

    def _parts(self, piece: Piece, gaps: list[_Gap]) -> list[Piece]:
        parts, (start, end), left = [], piece.span, piece.left
        for span, before, after in gaps:
            parts.append((left, before, (start, span[0])))
            start, left = span[1], after
        parts.append((left, piece.right, (start, end)))
        cut = [Piece(self._wording.read(*part[2]), *piece[1:4], *part) for part in parts if gaps]
        return [part for part in cut if part.text] or [piece]


def _holds(gap: _Gap, xs: Sequence[float], least: float) -> bool:
    _, before, after = gap
    return after - before >= least and bisect_left(xs, before - 1) < bisect_left(xs, after + 1)
