"""A page from the words that were recognised on it, laid out like any other."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from statistics import median

from reader.formats.pdf.geometry import PageArea, Piece, Rule
from reader.formats.pdf.layout import lay_out
from reader.formats.pdf.ocr.columns import column_by_column
from reader.formats.pdf.ocr.engine import ScannedWord
from reader.formats.pdf.text.corrected import CorrectedText
from reader.formats.pdf.thresholds import CELL_GAP, FIGURE_GAP, INK_GAP
from reader.pages.draft import DraftPage

_WALLS = "|[]_"  # what ruling lines are read as


def read_scanned(words: Sequence[ScannedWord], height: float, sure: float) -> DraftPage:
    """The page of these upright words, measured in points. Below `sure`, a figure is unsure."""
    page = _ScannedPage(words)
    if not (pieces := page.pieces()):
        return DraftPage([], "ocr", height)
    lines, tables = lay_out(page, page.text, column_by_column(pieces), page)
    unsure = [word.text for word in words if word.confidence < sure]
    figures = [text.strip(_WALLS) for text in unsure if any(map(str.isdigit, text))]
    return DraftPage(lines, "ocr", height, tables=tables, unsure=list(dict.fromkeys(figures)))


class _ScannedPage:
    """A scan's words, which stand in for the characters and the drawing that it lacks."""

    across: Sequence[Rule] = ()
    down: Sequence[Rule] = ()
    edges: Sequence[Rule] = ()
    charts: Sequence[PageArea] = ()

    def __init__(self, words: Sequence[ScannedWord]) -> None:
        self._words = words
        self._starts = [0, *accumulate(len(word.text) + 1 for word in words)]
        self.text = CorrectedText(" ".join([word.text for word in words]))
        # A line's own size is too rough to tell a heading by, so all get the page's.
        self._size = max(round(median([word.size for word in words] or [0]), 1), 1)

    def lefts(self, indexes: Sequence[int]) -> list[float]:
        """Where each character's word begins."""
        return [self._word_at(index).area.left for index in indexes]

    def rights(self, indexes: Sequence[int]) -> list[float]:
        """Where each character's word ends."""
        return [self._word_at(index).area.right for index in indexes]

    def objects(self, indexes: Sequence[int]) -> list[None]:
        return [None] * len(indexes)

    def pieces(self) -> list[Piece]:
        """The runs of words, in the engine's order. A wall or a wide gap parts two."""
        runs: list[list[int]] = []
        for at, word in enumerate(self._words):
            if not word.text.strip(_WALLS):
                continue
            if runs and runs[-1][-1] == at - 1 and self._touch(self._words[at - 1], word):
                runs[-1].append(at)
            else:
                runs.append([at])
        return [piece for piece in map(self._piece, runs) if piece.text]

    def _word_at(self, character: int) -> ScannedWord:
        return self._words[bisect_right(self._starts, character) - 1]

    def _touch(self, first: ScannedWord, second: ScannedWord) -> bool:
        """Whether only a space parts the two words."""
        figures = first.text[-1].isdigit() and second.text[0].isdigit()
        gap = (second.area.left - first.area.right) / max(self._size, first.size)
        return first.line == second.line and gap < INK_GAP + (FIGURE_GAP if figures else CELL_GAP)

    def _piece(self, run: list[int]) -> Piece:
        words = [self._words[at] for at in run]
        span = self._starts[run[0]], self._starts[run[-1] + 1] - 1
        text, y = self.text.read(*span).strip("|_"), median(word.baseline for word in words)
        return Piece(text, y, self._size, False, words[0].area.left, words[-1].area.right, span)
