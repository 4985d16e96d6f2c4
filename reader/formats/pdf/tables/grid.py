"""A grid of ruling lines, and the table that its text makes."""

from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise
from operator import itemgetter

from reader.formats.pdf.cells import FIGURE_GAP
from reader.formats.pdf.geometry import Extent, Piece, Row, Rule
from reader.formats.pdf.tables.false_tables import is_formula
from reader.formats.pdf.tables.found import (
    Cells,
    Found,
    Lines,
    amount_columns,
    first_of,
    has_amounts,
    is_caption,
    kind_of,
    put,
    with_signs,
)
from reader.formats.pdf.tables.rows import group_rows
from reader.pages.document import Spanned

NARROWEST = 4  # points between two lines that have a cell between them
LONGEST_CELL = 40  # lines: more is a page's frame around columns of text
LONGEST_HEAD = 55  # characters: a longer text across the whole table is a title or a note


def _levels(rules: list[Rule], crossing: list[Rule]) -> tuple[list[float], list[list[Rule]]]:
    """Where the lines stand, and the lines at each place. An open side counts too."""
    start, end = min(rule.start for rule in crossing), max(rule.end for rule in crossing)
    places: list[float] = []
    lines: list[list[Rule]] = []
    for rule in sorted([Rule(start, 0, 0), *rules, Rule(end, 0, 0)]):
        if not places or rule.at - places[-1] > NARROWEST:
            places.append(rule.at)
            lines.append([])
        lines[-1].append(rule)
    return places, lines


def _passes(rules: list[Rule], at: float) -> bool:
    return any(rule.start <= at <= rule.end for rule in rules)


def _restarts(lines: list[Cells], first: int) -> bool:
    """Whether all cells begin anew after white space, as a further row does."""
    return any(
        first in line
        and len(line) > 1
        and line[first].y - first_of(above).y > 1.5 * line[first].size
        and all(piece.text[0].isupper() for piece in line.values())
        for above, line in pairwise(lines)
    )


class Grid:
    """A band lies between two lines across, and holds one row unless its figures say otherwise."""

    def __init__(self, floors: list[Rule], walls: list[Rule]) -> None:
        self.xs, self._walls = _levels(walls, floors)
        self.ys, self._floors = _levels(floors, walls)
        height, width = self.ys[-1] - self.ys[0] or 1, self.xs[-1] - self.xs[0]
        self._heights = [sum(r.end - r.start for r in own) / height for own in self._walls]
        self._whole = [any(r.end - r.start > width - 8 for r in own) for own in self._floors]
        self._crowded: list[Extent] = []  # gaps before figures, in which no line stands

    def table(self, rows: list[Row], lines: Lines) -> Found | None:
        self._close_header(rows, lines)
        bands: dict[int, list[Cells]] = defaultdict(list)
        sources: dict[int, list[Piece]] = defaultdict(list)
        self._crowded = []
        for row in rows:
            own: dict[int, Row] = defaultdict(list)
            for piece in row:
                own[bisect_left(self.ys, piece.y - 0.3 * piece.size) - 1].append(piece)
            for band, pieces in own.items():
                bands[band].append(self._place(with_signs(pieces), bands[band][:1]))
                sources[band] += pieces
        if self._crowded and self._add_wall(rows):
            return self.table(rows, lines)
        if len(self._crowded) >= max(2, 0.4 * len(rows)):
            return None
        order = sorted(bands)
        for end in (0, -1):
            while order and self._is_aside(bands[order[end]], top=end == 0):
                del bands[order.pop(end)]
        pieces = [piece for band in order for piece in sources[band]]
        if len({at for band in order for line in bands[band] for at in line}) < 2:
            return None
        depths = {} if all(self._whole[band] for band in order[1:]) else self._lift(bands)
        return self._found({band: bands[band] for band in order}, depths, pieces, lines)

    def _close_header(self, rows: list[Row], lines: Lines) -> None:
        """A shaded header may have no line under it."""
        for above, below in pairwise(row for row in rows if row[0].y < self.ys[1]):
            lighter = not all(p.bold for p in below) and all(p.bold for p in above)
            figured = [any(kind_of(p.text) == "amount" for p in row) for row in (above, below)]
            if len(above) > 1 and (lighter or figured == [False, True]):
                for edge in lines.edges:
                    wide = edge.start < self.xs[0] + 4 and edge.end > self.xs[-1] - 4
                    if wide and above[0].y < edge.at < below[0].y - 0.5 * below[0].size:
                        self.ys.insert(1, edge.at)
                        self._floors.insert(1, [edge])
                        self._whole.insert(1, True)
                        return

    def _place(self, row: Row, above: list[Cells]) -> Cells:
        """Text in a merged cell goes to the first of its columns. A cell's further lines stay."""
        line: Cells = {}
        last = -1
        for piece in row:
            x = piece.left + min(0.6 * piece.size, (piece.right - piece.left) / 2)
            at = min(max(bisect_left(self.xs, x) - 1, 0), len(self.xs) - 2)
            if at and self._heights[at] < 0.98 and not any(at in line for line in above):
                y = piece.y - 0.3 * piece.size
                spreads = piece.right > self.xs[at + 1] + 2
                start = at
                while start and not _passes(self._walls[start], y):
                    start -= 1
                usual = min(self._heights[start + 1 : at + 1], default=1) > 0.5
                usual &= piece.left - self.xs[at] > piece.size  # else it starts at its own wall
                if start > last and (spreads or (usual and kind_of(piece.text) != "amount")):
                    at = start
            if at in line and piece.left - line[at].right > FIGURE_GAP * piece.size:
                kinds = kind_of(line[at].text), kind_of(piece.text)
                if kinds[0] == "date" or kinds[1] in ("amount", "date"):
                    self._crowded.append((line[at].right, piece.left))
            put(line, at, piece)
            last = at
        return line

    def _add_wall(self, rows: list[Row]) -> bool:
        """Where the text keeps clear of a place in such a gap, a line is merely left out."""
        for start, end in dict.fromkeys(self._crowded[:12]):
            at = bisect_left(self.xs, start)
            if not 0 < at < len(self.xs) or not self.xs[at - 1] < start < end < self.xs[at]:
                continue
            inside = [[p for p in row if self.xs[at - 1] < p.left < self.xs[at]] for row in rows]
            inside = [with_signs(row) for row in inside if row]
            crossings = {
                x: sum(p.left < x < p.right for row in inside for p in row)
                for x in (end - 1, (start + end) / 2, start + 1)
            }
            for x, crossing in sorted(crossings.items(), key=itemgetter(1)):
                before = sum(row[0].right < x for row in inside)
                after = sum(row[-1].left > x for row in inside)
                if min(before, after) >= max(2, 0.25 * len(inside), 4 * crossing):
                    # A name over the group has a line under it that spares other columns.
                    grouped = len(inside[0]) == 1 and inside[0][0].y < self.ys[1]
                    grouped &= len(self.ys) > 3 and not self._whole[1]
                    self.xs.insert(at, x)
                    self._walls.insert(at, [Rule(x, self.ys[grouped], self.ys[-1])])
                    self._heights.insert(at, 0.9 if grouped else 1)
                    return True
        return False

    def _is_aside(self, band: list[Cells], *, top: bool) -> bool:
        first = first_of(band[0])
        y = first.y - 0.3 * first.size
        if any(_passes(walls, y) for walls in self._walls[1:-1]):
            return False
        length = sum(len(piece.text) for line in band for piece in line.values())
        worded = all(kind_of(piece.text) != "amount" for piece in list(band[0].values())[1:])
        alone = all(len(line) == 1 for line in band)
        return worded and (is_caption(first) or (alone and (length > LONGEST_HEAD or not top)))

    def _lift(self, bands: dict[int, list[Cells]]) -> dict[tuple[int, int], int]:
        """Moves the text of a cell that spans bands to its first, and gives its last."""
        depths = {}
        for at, (left, right) in enumerate(pairwise(self.xs)):
            runs: list[list[int]] = []
            for band in sorted(bands):
                floors = range(runs[-1][-1] + 1, band + 1) if runs else ()
                if runs and not any(_passes(self._floors[n], (left + right) / 2) for n in floors):
                    runs[-1].append(band)
                else:
                    runs.append([band])
            for run in runs:
                filled = [(band, line) for band in run for line in bands[band] if at in line]
                count = len({band for band, _ in filled})
                figures = sum(kind_of(line[at].text) in ("amount", "date") for _, line in filled)
                # Lines that stop short of a column merge none of its many entries.
                if len(run) > 1 and filled and figures < 2 and (count < 4 or count * 2 < len(run)):
                    depths[run[0], at] = run[-1]
                    bands[run[0]] += [{at: line.pop(at)} for band, line in filled if band != run[0]]
        return depths

    def _found(
        self,
        bands: dict[int, list[Cells]],
        depths: dict[tuple[int, int], int],
        pieces: list[Piece],
        lines: Lines,
    ) -> Found | None:
        bands = {band: own for band in bands if (own := list(filter(None, bands[band])))}
        every = [line for own in bands.values() for line in own]
        used = sorted({at for line in every for at in line})
        amounts = amount_columns(every) if len(every) > len(bands) else set()
        rows: list[list[Cells]] = []
        firsts = {}
        for band, own in bands.items():
            firsts[band] = len(rows)
            figures = sum(len(line) > 1 and has_amounts(line, amounts) for line in own)
            listed = len(bands) < 3 and not amounts and sum(len(line) > 1 for line in own) > 3
            named = sum(used[0] in line and has_amounts(line, amounts) for line in own)
            listed = listed or (not figures and _restarts(own, used[0]))
            if figures > (1 if rows or named > 1 else 2) or listed:
                rows += group_rows(own, amounts, lines.edges)
            else:
                rows.append(own)
        filled = [{at for line in row for at in line} for row in rows]
        full = sum(len(columns) > 1 for columns in filled)
        if not full or max(map(len, rows)) > LONGEST_CELL or self._is_diagram(every):
            return None
        if sum(map(len, filled)) < 0.2 * (len(self.xs) - 1) * max(len(self.ys) - 1, len(rows)) and (
            full < 0.6 * len(rows) or len(used) * 2 < len(self.xs)
        ):
            return None  # a chart's grid, or a form that is not filled in
        merges = self._merges(bands, firsts, depths, used)
        if len(used) < len(self.xs) - 1:
            number = {at: n for n, at in enumerate(used)}
            rows = [[{number[at]: p for at, p in line.items()} for line in row] for row in rows]
        columns = [(self.xs[at] + 1, self.xs[at + 1] - 1) for at in used]
        return Found(rows, columns, pieces, merges, sure=len(rows) > 1)

    def _is_diagram(self, lines: list[Cells]) -> bool:
        figured = any(len(piece.text) > 8 for line in lines for piece in line.values())
        return not figured and is_formula(lines)

    def _merges(
        self,
        bands: dict[int, list[Cells]],
        firsts: dict[int, int],
        depths: dict[tuple[int, int], int],
        used: list[int],
    ) -> list[Spanned]:
        merges: list[Spanned] = []
        if not depths and min(self._heights[1:-1]) > 0.98:
            return merges
        for band, own in bands.items():
            filled = {at for line in own for at in line}
            y = (self.ys[band] + self.ys[band + 1]) / 2
            for at in filled:
                end = at + 1
                while end <= used[-1] and end not in filled and not _passes(self._walls[end], y):
                    end += 1
                last = max(firsts[b] for b in firsts if b <= depths.get((band, at), band))
                left, right = used.index(at), bisect_left(used, end) - 1
                if right > left or last > firsts[band]:
                    merges.append((firsts[band], left, last, right))
        return sorted(merges)
