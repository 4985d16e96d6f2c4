"""Cuts a piece where a table's columns part, which only the places of its characters can tell."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol

from reader.formats.pdf.geometry import CharSpan, Piece
from reader.formats.pdf.text.corrected import CorrectedText
from reader.formats.pdf.thresholds import CELL_PADDING, TOUCHING, WALL_GAP, WALL_SLACK, WALL_TOUCH

_SPACES = re.compile(r"\s+")


class PlacedCharacters(Protocol):
    """A page's `Characters`, or the words of a scan in their stead."""

    def lefts(self, indexes: Sequence[int]) -> Sequence[float]: ...
    def rights(self, indexes: Sequence[int]) -> Sequence[float]: ...
    def objects(self, indexes: Sequence[int]) -> Sequence[int | None]: ...


class _Opening(NamedTuple):
    """A place between two characters at which a piece could be cut."""

    spaces: CharSpan  # empty where there are none
    before: float  # where the text before it ends
    after: float  # where the text after it begins

    def holds_one_of(self, xs: Sequence[float], least_width: float) -> bool:
        """Whether the opening is that wide, and one of the sorted `xs` lies in it."""
        if self.after - self.before < least_width:
            return False
        return bisect_left(xs, self.before - WALL_SLACK) < bisect_left(xs, self.after + WALL_SLACK)


class Cutter:
    """Cuts the pieces of one page."""

    def __init__(self, characters: PlacedCharacters, corrected: CorrectedText) -> None:
        self._characters, self._corrected = characters, corrected
        self._measured: dict[CharSpan, list[_Opening]] = {}  # a piece is tried many times

    def cut(self, piece: Piece, xs: Sequence[float], least: float) -> list[Piece]:
        """The piece, cut at gaps of `least` type sizes or more that hold one of the sorted `xs`."""
        wide = least * piece.size
        gaps = [gap for gap in self._spaces_in(piece.span) if gap.holds_one_of(xs, wide)]
        return self._parts(piece, gaps)

    def cut_off_word(self, piece: Piece) -> list[Piece]:
        """The piece's first word and its rest, however close they stand."""
        space = _SPACES.search(self._corrected.text, *piece.span)
        return self._parts(piece, self._measure([space.span()] if space else []))

    def cut_at_walls(self, piece: Piece, xs: Sequence[float]) -> list[Piece]:
        """The piece, cut at these walls even where one cell's text touches that of the next."""
        parts = self.cut(piece, xs, WALL_GAP)
        if len(parts) > len(xs):
            return parts
        inked = [index for index in range(*piece.span) if not self._corrected.text[index].isspace()]
        gaps = self._measure([(before + 1, after) for before, after in pairwise(inked)])
        wide = WALL_GAP * piece.size
        cuts = [gap for gap in gaps if gap.holds_one_of(xs, wide) or self._is_seam(gap, xs)]
        return self._parts(piece, cuts)

    def _spaces_in(self, span: CharSpan) -> list[_Opening]:
        if span not in self._measured:
            spaces = _SPACES.finditer(self._corrected.text, *span)
            self._measured[span] = self._measure(list(map(re.Match.span, spaces)))
        return self._measured[span]

    def _measure(self, spans: list[CharSpan]) -> list[_Opening]:
        rights = self._characters.rights([start - 1 for start, _ in spans])
        lefts = self._characters.lefts([end for _, end in spans])
        return list(map(_Opening, spans, rights, lefts))

    def _is_seam(self, gap: _Opening, xs: Sequence[float]) -> bool:
        """Whether another text object starts just behind a wall."""
        walls_before = bisect_left(xs, gap.after + WALL_TOUCH)
        if not walls_before or gap.after - xs[walls_before - 1] > CELL_PADDING:
            return False
        if abs(gap.after - gap.before) < TOUCHING:
            return False
        start, end = gap.spaces
        return len(set(self._characters.objects([start - 1, end]))) > 1

    def _parts(self, piece: Piece, gaps: list[_Opening]) -> list[Piece]:
        """What the piece has before, between and after these gaps."""
        if not gaps:
            return [piece]
        parts, (start, end), left = [], piece.span, piece.left
        for (first_space, after_spaces), before, after in gaps:
            parts.append(self._part(piece, (start, first_space), left, before))
            start, left = after_spaces, after
        parts.append(self._part(piece, (start, end), left, piece.right))
        return [part for part in parts if part.text] or [piece]

    def _part(self, whole: Piece, span: CharSpan, left: float, right: float) -> Piece:
        text = self._corrected.read(*span)
        return Piece(text, whole.y, whole.size, whole.bold, left, right, span)
