"""A page from the words that Tesseract recognised on it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from statistics import median

from reader.formats.pdf.cells import CELL_GAP, FIGURE_GAP
from reader.formats.pdf.cutter import Cutter
from reader.formats.pdf.geometry import Area, Matrix, Piece, Rule, by_baseline, moved
from reader.formats.pdf.tables import Found, find_tables
from reader.formats.pdf.tesseract import Word
from reader.formats.pdf.wording import Wording
from reader.pages.draft import DraftPage, Line

PITCH, SIZE = 12, 10  # Tesseract gives the order and the paragraphs; lines are spaced to show them
MOST_SKEW = 40  # in thousandths
CAPITAL, TAIL = 0.72, 0.2  # heights in type sizes: of a capital, and of what hangs below the line

_TAILED = frozenset("gjpqyQç,;()[]|/")
_WALLS = "|[]_"  # what ruling lines are read as


def read_scanned(words: Sequence[Word], resolution: int) -> DraftPage:
    if not words:
        return DraftPage([], "ocr")
    page = _Page(words, resolution)
    found = page.tables()
    owners = {at: table for table in found for p in table.pieces for at in page.words_of(p)}
    lines: list[Line] = []
    tables = []
    y = -PITCH
    for _, paragraph in groupby(enumerate(words), lambda each: each[1].paragraph):
        for _, run in groupby(paragraph, lambda each: each[1].line):
            own = list(run)
            for table in [owners[at] for at, _ in own if at in owners]:
                if table in found:
                    found.remove(table)
                    laid, rows = table.lay()
                    ys = [y + PITCH * n for n in range(1, len(rows) + 1)]
                    lines += [
                        row._replace(y=at, size=SIZE) for row, at in zip(rows, ys, strict=True)
                    ]
                    tables.append(laid._replace(ys=ys))
                    y = ys[-1]
            text = " ".join([word.text for at, word in own if at not in owners])
            if text.strip(_WALLS + " ") if owners else text:
                lines.append(Line(text, y := y + PITCH, SIZE))
        y += PITCH * bool(lines and lines[-1].y == y)
    return DraftPage(lines, "ocr", lines[-1].y if lines else 0, tables=tables)


class _Page:
    """It stands in for the characters and the drawing of a page that has neither."""

    across: Sequence[Rule] = ()
    down: Sequence[Rule] = ()
    edges: Sequence[Rule] = ()

    def __init__(self, words: Sequence[Word], resolution: int) -> None:
        self._words = words
        upright = _upright(words, 72 / resolution)
        self._areas = [moved(*word.area, upright) for word in words]
        self._starts = [0, *accumulate(len(word.text) + 1 for word in words)]
        self._wording = Wording(" ".join([word.text for word in words]))
        plain = [a for a, w in zip(self._areas, words, strict=True) if _TAILED.isdisjoint(w.text)]
        heights = sorted(area.bottom - area.top for area in plain or self._areas)
        self._size = max(heights[len(heights) * 2 // 3] / CAPITAL, 1)
        feet = [
            area.bottom - TAIL * self._size * (not _TAILED.isdisjoint(word.text))
            for area, word in zip(self._areas, words, strict=True)
        ]
        slope = self._slope(feet)
        self._ys = [
            y - slope * (a.left + a.right) / 2 for y, a in zip(feet, self._areas, strict=True)
        ]
        self._areas = [
            area._replace(left=area.left + slope * y, right=area.right + slope * y)
            for area, y in zip(self._areas, feet, strict=True)
        ]

    def _slope(self, feet: Sequence[float]) -> float:
        """That at which the most words share their baselines."""
        xs = [(area.left + area.right) / 2 for area in self._areas]

        def sharpness(slope: float) -> int:
            levels = Counter([round(y - slope * x) for x, y in zip(xs, feet, strict=True)])
            return sum((count + levels[level + 1]) ** 2 for level, count in levels.items())

        return max(
            (step / 1000 for step in sorted(range(-MOST_SKEW, MOST_SKEW + 1), key=abs)),
            key=sharpness,
        )

    def sides(self, indexes: Sequence[int], *, right: bool) -> tuple[list[float], list[float]]:
        """Right only for the first and the last letter of a word."""
        areas = [self._areas[bisect_right(self._starts, index) - 1] for index in indexes]
        return [area.right if right else area.left for area in areas], []

    def objects(self, indexes: Sequence[int]) -> list[None]:
        return [None] * len(indexes)

    def words_of(self, piece: Piece) -> range:
        start, end = (bisect_right(self._starts, at) for at in (piece.span[0], piece.span[1] - 1))
        return range(start - 1, end)

    def tables(self) -> list[Found]:
        runs: list[list[int]] = []
        for at, word in enumerate(self._words):
            if not word.text.strip(_WALLS):
                continue
            if runs and runs[-1][-1] == at - 1 and self._touch(at - 1, at):
                runs[-1].append(at)
            else:
                runs.append([at])
        pieces = list(map(self._piece, runs))
        cutter = Cutter(self, self._wording)
        return find_tables(pieces, by_baseline(pieces), self, cutter, ())[0] if pieces else []

    def _touch(self, before: int, after: int) -> bool:
        first, second = self._words[before], self._words[after]
        figures = first.text[-1].isdigit() and second.text[0].isdigit()
        gap = (self._areas[after].left - self._areas[before].right) / self._size
        return first[2:] == second[2:] and gap < 0.15 + (FIGURE_GAP if figures else CELL_GAP)

    def _piece(self, run: list[int]) -> Piece:
        span = self._starts[run[0]], self._starts[run[-1] + 1] - 1
        text, y = self._wording.read(*span).strip("|_"), median(self._ys[at] for at in run)
        return Piece(
            text, y, self._size, False, self._areas[run[0]].left, self._areas[run[-1]].right, span
        )


def _upright(words: Sequence[Word], scale: float) -> Matrix:
    """Tesseract reads a scan that lies on its side, but gives its words' places as they lie."""
    steps = [(a.area, b.area) for a, b in pairwise(words) if a[2:] == b[2:]]
    dx = sum(_middle(b)[0] - _middle(a)[0] for a, b in steps)
    dy = sum(_middle(b)[1] - _middle(a)[1] for a, b in steps)
    x, y = (
        (scale if dx >= 0 else -scale, 0.0)
        if abs(dx) >= abs(dy)
        else (0.0, scale if dy > 0 else -scale)
    )
    return x, -y, y, x, 0, 0


def _middle(area: Area) -> tuple[float, float]:
    return (area.left + area.right) / 2, (area.top + area.bottom) / 2
