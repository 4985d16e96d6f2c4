"""A page from the words that Tesseract recognised on it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from statistics import median

from reader.formats.pdf.cutter import Cutter
from reader.formats.pdf.geometry import (
    POINTS_PER_INCH,
    Area,
    Matrix,
    Piece,
    Rule,
    by_baseline,
    moved,
)
from reader.formats.pdf.ocr.tesseract import ScannedWord
from reader.formats.pdf.tables import FoundTable, find_tables
from reader.formats.pdf.text.corrected import CorrectedText
from reader.formats.pdf.thresholds import (
    CAPITAL_HEIGHT,
    CELL_GAP,
    FIGURE_GAP,
    INK_GAP,
    MOST_SKEW,
    TAIL_DEPTH,
)
from reader.pages.draft import DraftPage, Line, PageTable

PITCH, SIZE = 12, 10  # Tesseract gives the order and the paragraphs; lines are spaced to show them

_TAILED = frozenset("gjpqyQç,;()[]|/")
_WALLS = "|[]_"  # what ruling lines are read as


def read_scanned(words: Sequence[ScannedWord], resolution: int) -> DraftPage:
    """The page in Tesseract's order, with each table where its first word is."""
    if not words:
        return DraftPage([], "ocr")
    page = _ScannedPage(words, resolution)
    setter = _Setter(words, page)
    for _, paragraph in groupby(range(len(words)), lambda at: words[at].paragraph):
        for _, line in groupby(paragraph, lambda at: words[at].line):
            setter.add_line(list(line))
        setter.end_paragraph()
    height = setter.lines[-1].y if setter.lines else 0
    return DraftPage(setter.lines, "ocr", height, tables=setter.tables)


class _Setter:
    """Sets a scan's lines and tables one below the other, at an even pitch."""

    def __init__(self, words: Sequence[ScannedWord], page: "_ScannedPage") -> None:
        self.lines: list[Line] = []
        self.tables: list[PageTable] = []
        self._words, self._y = words, -PITCH
        self._waiting = page.tables()
        self._table_of = {
            at: table for table in self._waiting for p in table.pieces for at in page.words_of(p)
        }

    def add_line(self, indexes: Sequence[int]) -> None:
        """Adds any table that these words are the first of, and then the words outside tables."""
        free = []
        for at in indexes:
            if at not in self._table_of:
                free.append(self._words[at].text)
            elif self._table_of[at] in self._waiting:
                self._add_table(self._table_of[at])
        text = " ".join(free)
        only_walls = self._table_of and not text.strip(_WALLS + " ")
        if text and not only_walls:
            self._y += PITCH
            self.lines.append(Line(text, self._y, SIZE))

    def end_paragraph(self) -> None:
        if self.lines and self.lines[-1].y == self._y:
            self._y += PITCH

    def _add_table(self, found: FoundTable) -> None:
        self._waiting.remove(found)
        table, rows = found.as_lines()
        ys = [self._y + PITCH * n for n in range(1, len(rows) + 1)]
        self.lines += [row._replace(y=y, size=SIZE) for row, y in zip(rows, ys, strict=True)]
        self.tables.append(table._replace(ys=ys))
        self._y = ys[-1]


class _ScannedPage:
    """A scan's words, upright and straightened.

    For finding tables, it stands in for the characters and the drawing that a scan lacks.
    """

    across: Sequence[Rule] = ()
    down: Sequence[Rule] = ()
    edges: Sequence[Rule] = ()

    def __init__(self, words: Sequence[ScannedWord], resolution: int) -> None:
        self._words = words
        self._starts = [0, *accumulate(len(word.text) + 1 for word in words)]
        self._text = CorrectedText(" ".join([word.text for word in words]))
        upright = _upright(words, POINTS_PER_INCH / resolution)
        areas = [moved(*word.area, upright) for word in words]
        self._size = _type_size(words, areas)
        feet = [
            area.bottom if _TAILED.isdisjoint(word.text) else area.bottom - TAIL_DEPTH * self._size
            for area, word in zip(areas, words, strict=True)
        ]
        xs = [(area.left + area.right) / 2 for area in areas]
        slope = _skew(xs, feet)
        self._ys = [y - slope * x for x, y in zip(xs, feet, strict=True)]
        self._areas = [
            area._replace(left=area.left + slope * y, right=area.right + slope * y)
            for area, y in zip(areas, feet, strict=True)
        ]

    def lefts(self, indexes: Sequence[int]) -> list[float]:
        """Where each character's word begins."""
        return [self._areas[self._word_at(index)].left for index in indexes]

    def rights(self, indexes: Sequence[int]) -> list[float]:
        """Where each character's word ends."""
        return [self._areas[self._word_at(index)].right for index in indexes]

    def objects(self, indexes: Sequence[int]) -> list[None]:
        return [None] * len(indexes)

    def words_of(self, piece: Piece) -> range:
        start, end = piece.span
        return range(self._word_at(start), self._word_at(end - 1) + 1)

    def tables(self) -> list[FoundTable]:
        pieces = list(map(self._piece, self._runs()))
        if not pieces:
            return []
        found, _ = find_tables(pieces, by_baseline(pieces), self, Cutter(self, self._text), ())
        return found

    def _word_at(self, character: int) -> int:
        return bisect_right(self._starts, character) - 1

    def _runs(self) -> list[list[int]]:
        """The words of each piece. A wall or a wide gap parts two pieces."""
        runs: list[list[int]] = []
        for at, word in enumerate(self._words):
            if not word.text.strip(_WALLS):
                continue
            if runs and runs[-1][-1] == at - 1 and self._touch(at - 1, at):
                runs[-1].append(at)
            else:
                runs.append([at])
        return runs

    def _touch(self, before: int, after: int) -> bool:
        """Whether only a space parts the two words."""
        first, second = self._words[before], self._words[after]
        figures = first.text[-1].isdigit() and second.text[0].isdigit()
        gap = (self._areas[after].left - self._areas[before].right) / self._size
        widest = INK_GAP + (FIGURE_GAP if figures else CELL_GAP)
        return first.shares_line_with(second) and gap < widest

    def _piece(self, run: list[int]) -> Piece:
        span = self._starts[run[0]], self._starts[run[-1] + 1] - 1
        text, y = self._text.read(*span).strip("|_"), median(self._ys[at] for at in run)
        left, right = self._areas[run[0]].left, self._areas[run[-1]].right
        return Piece(text, y, self._size, False, left, right, span)


def _upright(words: Sequence[ScannedWord], scale: float) -> Matrix:
    """The matrix from pixels to points on the upright page.

    Tesseract reads a scan that lies on its side, but gives its words' places as they lie.
    """
    steps = [_step(a.area, b.area) for a, b in pairwise(words) if a.shares_line_with(b)]
    dx, dy = sum(x for x, _ in steps), sum(y for _, y in steps)
    if abs(dx) >= abs(dy):
        x, y = scale if dx >= 0 else -scale, 0.0
    else:
        x, y = 0.0, scale if dy > 0 else -scale
    return x, -y, y, x, 0, 0


def _step(a: Area, b: Area) -> tuple[float, float]:
    """The way from the middle of one area to that of the other."""
    return (b.left + b.right - a.left - a.right) / 2, (b.top + b.bottom - a.top - a.bottom) / 2


def _type_size(words: Sequence[ScannedWord], areas: Sequence[Area]) -> float:
    """The page's type size, from its words without tails. The taller of those have capitals."""
    plain = [area for area, word in zip(areas, words, strict=True) if _TAILED.isdisjoint(word.text)]
    heights = sorted(area.bottom - area.top for area in plain or areas)
    return max(heights[len(heights) * 2 // 3] / CAPITAL_HEIGHT, 1)


def _skew(xs: Sequence[float], feet: Sequence[float]) -> float:
    """The slope at which the most words share their baselines; of equals, the flattest."""

    def sharpness(slope: float) -> int:
        levels = Counter([round(y - slope * x) for x, y in zip(xs, feet, strict=True)])
        return sum((count + levels[level + 1]) ** 2 for level, count in levels.items())

    thousandths = sorted(range(-MOST_SKEW, MOST_SKEW + 1), key=abs)
    return max((step / 1000 for step in thousandths), key=sharpness)
