"""Which lines of a table make one row: by ruling lines, else by spacing, else by their words."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import compress, count, groupby, pairwise

from reader.formats.pdf.geometry import Piece, Rule
from reader.formats.pdf.tables.found import Cells, first_of, has_amounts, kind_of
from reader.pages.draft import BREAK

# In type sizes: lines that are nearer overlap, and lines further apart are of two cells.
OVERLAPPING, FARTHEST = 0.8, 1.7


def group_rows(lines: list[Cells], amounts: set[int], edges: Sequence[Rule]) -> list[list[Cells]]:
    """`amounts` are the columns of figures. No row has two lines with figures in them."""
    table = _Table(lines, amounts)
    left = min(first_of(line).left for line in lines)
    right = max(piece.right for line in lines for piece in line.values())
    lengths: dict[float, float] = defaultdict(float)
    for edge in edges:
        lengths[edge.at] += max(min(edge.end, right) - max(edge.start, left), 0)
    levels = [y for y, length in lengths.items() if length > 0.4 * (right - left)]
    bands = [bisect_left(levels, first_of(line).y - 0.3 * first_of(line).size) for line in lines]
    anchored = {band for band, is_anchor in zip(bands, table.anchors, strict=True) if is_anchor}
    banded = len(anchored) >= (max(2, 0.8 * sum(table.anchors)) if amounts else 3)
    banded &= len(anchored) > 0.25 * sum(table.anchors)
    for way in () if banded else (table.by_middles, table.by_last_lines, table.by_spacing):
        if found := way():
            return found
    rows = []
    for _, run in groupby(range(len(lines)), bands.__getitem__):
        own = list(run)
        heads = len(lines[own[0]]) == 1 and first_of(lines[own[0]]).text.endswith(":")
        if banded and not heads and table.is_one(own):
            rows.append(own)
        else:
            rows += table.rows(own)
    return [[lines[index] for index in row] for row in rows]


def runs_on(piece: Piece) -> bool:
    """Whether its first letter says that it began on the line above."""
    return piece.text.lstrip("(")[:1].islower()


def is_full(above: Piece, below: Piece, limit: float) -> bool:
    """Whether the first word below would not have fitted on the line above."""
    word = len(below.text.partition(" ")[0]) + 1
    room = (below.right - below.left) * word / len(below.text)
    return above.text.endswith((",", "/", "-", BREAK)) or (
        " " in above.text and above.right + room > limit
    )


class _Table:
    """An anchor is a line that no row has two of."""

    def __init__(self, lines: list[Cells], amounts: set[int]) -> None:
        self._lines, self._amounts = lines, amounts
        self._stub = min(min(line) for line in lines)
        self._rights: dict[int, float] = {}
        for line in lines:
            for at, piece in line.items():
                self._rights[at] = max(self._rights.get(at, piece.right), piece.right)
        others = [p.left for line in lines for at, p in line.items() if at != self._stub]
        self._room = min(others, default=self._rights[self._stub])
        pieces = list(map(first_of, lines))
        self._gaps = [9.0] + [(b.y - a.y) / max(a.size, b.size) for a, b in pairwise(pieces)]
        if amounts:
            self.anchors = [has_amounts(line, amounts) for line in lines]
        else:
            self.anchors = [self._opens(index) for index in range(len(lines))]
        pairs = [i for i in range(1, len(lines)) if self.anchors[i] and self.anchors[i - 1]]
        steps = sorted(self._gaps[i] for i in pairs) if amounts and len(pairs) > 1 else []
        every = sorted(self._gaps[1:]) or [0]
        starts = sorted(g for g, a in zip(self._gaps, self.anchors, strict=True) if a) or [0]
        if steps:
            pitch = steps[len(steps) // 2]
        else:  # rows stand further apart than their lines, if enough gaps are wide
            pitch = every[max(len(every) - max(len(starts) * 2 // 3, 1), 0)]
        self._tight = min(0.88 * pitch, FARTHEST)
        self._spaced = every[0] < self._tight
        keys = [kind_of(line[self._stub].text) for line in lines if self._stub in line]
        self._keyed = keys.count("word") * 2 < len(keys)
        # A statement may print the value date under the booking date.
        self._stacked = self._keyed and len(keys) > 1.7 * sum(self.anchors)

    def _opens(self, index: int) -> bool:
        line, above = self._lines[index], self._lines[index - 1] if index else {}
        if self._stub not in line or len(line) < 2:
            return False
        return not all(
            at in above and is_full(above[at], piece, self._rights[at])
            for at, piece in line.items()
        ) or not any(map(runs_on, line.values()))

    def by_middles(self) -> list[list[Cells]]:
        """The rows, if their cells reach as far below their figures as above."""
        if not self._amounts or min(self._gaps) > OVERLAPPING:
            return []
        ys, size = [first_of(line).y for line in self._lines], first_of(self._lines[0]).size
        ends, askew = [0], 0
        for index in compress(count(), self.anchors):
            if index < ends[-1]:
                return []
            mirrored = 2 * ys[index] - ys[ends[-1]]
            ends.append(bisect_left(ys, mirrored + 0.3 * size))
            askew += ys[ends[-1] - 1] < mirrored - 0.3 * size and ends[-1] < len(ys)
        if askew or ends[-1] < len(ys):
            return []
        rows = [self._lines[start:end] for start, end in pairwise(ends)]
        return rows if any(len(row) > 1 for row in rows) else []

    def by_last_lines(self) -> list[list[Cells]]:
        """The rows, if cells end level with their figures, as a spreadsheet sets them."""
        lines, anchors = self._lines, self.anchors
        if not self._amounts or not anchors[-1] or min(self._gaps) < OVERLAPPING:
            return []
        wraps: dict[tuple[bool, bool], list[bool]] = defaultdict(list)
        for index, (above, line) in enumerate(pairwise(lines), 1):
            if not (anchors[index - 1] and anchors[index]):
                lone = line if anchors[index - 1] else above
                full = self._stub not in lone and all(
                    at in above and at in line and self._wraps(above[at], line[at], at)
                    for at in lone
                )
                wraps[anchors[index - 1], anchors[index]].append(full)
        into, out_of = wraps[False, True], wraps[True, False]
        if not into or not all(into) or (anchors[0] and (len(into) < 2 or all(out_of))):
            return []
        if out_of and all(out_of) and min(self._gaps) < self._tight:
            return []  # spacing tells these from centred cells
        ends = [index + 1 for index, is_anchor in enumerate(anchors) if is_anchor]
        return [lines[start:end] for start, end in pairwise([0, *ends])]

    def by_spacing(self) -> list[list[Cells]]:
        """The rows, if they stand further apart than the lines of a wrapped cell."""
        if self._amounts and 2 * sum(self.anchors) > len(self._lines):
            return []
        steps, lasts = [], dict[int, int]()
        for index, line in enumerate(self._lines):
            for at, piece in line.items():
                if at in lasts:
                    above = self._lines[lasts[at]][at]
                    gap = (piece.y - above.y) / piece.size
                    steps.append((gap, lasts[at], index, self._wraps(above, piece, at)))
                lasts[at] = index
        leading = min([1.4] + [gap for gap, *_ in steps if gap > OVERLAPPING])
        tight = [step for step in steps if step[0] < 1.08 * leading]
        inner = {index for _, first, last, _ in tight for index in range(first + 1, last + 1)}
        starts = [i for i, gap in enumerate(self._gaps) if i not in inner and gap > OVERLAPPING]
        spans = [slice(*span) for span in pairwise([*starts, len(self._lines)])]
        if len(spans) < 3 or sum(wraps for *_, wraps in tight) <= 0.75 * len(tight):
            return []
        rows = [self._lines[span] for span in spans]
        named = all(any(self._stub in line for line in row) for row in rows[1:])
        single = not self._amounts or all(sum(self.anchors[span]) < 2 for span in spans)
        return rows if named and single else []

    def is_one(self, indexes: list[int]) -> bool:
        """Whether lines between the same two rules are one row."""
        further = [index for index in indexes if self.anchors[index]][1:]
        return not further or not (self._amounts or all(map(self._is_terse, further)))

    def _is_terse(self, index: int) -> bool:
        above = self._lines[index - 1]
        return not any(
            at in above and self._wraps(above[at], piece, at)
            for at, piece in self._lines[index].items()
        )

    def rows(self, indexes: list[int]) -> list[list[int]]:
        rows = [[indexes[0]]]
        for index in indexes[1:]:
            if self._joins(rows[-1], index):
                rows[-1].append(index)
            else:
                rows.append([index])
        return rows

    def _joins(self, row: list[int], index: int) -> bool:
        line, gap = self._lines[index], self._gaps[index]
        above = {at: piece for i in row for at, piece in self._lines[i].items()}
        anchored = any(self.anchors[i] for i in row)
        if anchored and self.anchors[index] and self._amounts:
            return gap < OVERLAPPING and above.keys().isdisjoint(line)
        if gap < OVERLAPPING:
            return True
        if gap < self._tight and not self._heads(above):
            wraps = (at in above and self._wraps(above[at], line[at], at) for at in line)
            stacked = self._stacked and anchored and not self.anchors[index]
            rival = self._stub in above and (anchored or len(above) > 1) and self._opens(index)
            return stacked or not rival or all(wraps)
        if gap > FARTHEST:
            return False
        if self._stub not in line:
            if self.anchors[index]:
                return not self._heads(above) and (self._keyed or len(above) > 1 or len(line) > 1)
            return all(
                at in above and kind_of(above[at].text) != "amount" and p.bold <= above[at].bold
                for at, p in line.items()
            )
        if self._keyed:
            return anchored and self._stacked and kind_of(line[self._stub].text) == "date"
        if self._stub not in above or self._heads(above) or (self._spaced and anchored):
            return False
        label, before = line[self._stub], above[self._stub]
        if not anchored:
            if self._spaced and self._wraps_closer(index):
                return False
            fills = is_full(before, label, self._room - 3 * label.size)
            fills &= runs_on(label) or not self._opens_group(before, index)
            return label.bold == before.bold and (fills or runs_on(label) > runs_on(before))
        return not self.anchors[index] and self._ends_label(before, label, index)

    def _wraps(self, above: Piece, below: Piece, at: int) -> bool:
        return runs_on(below) or is_full(above, below, self._rights[at] - below.size)

    def _wraps_closer(self, index: int) -> bool:
        """Whether this label's own next line is clearly nearer than the line above."""
        following = [line.get(self._stub) for line in self._lines[index + 1 : index + 2]]
        goes_on = any(piece and runs_on(piece) for piece in following)
        return goes_on and self._gaps[index + 1] < 0.8 * self._gaps[index]

    def _opens_group(self, heading: Piece, index: int) -> bool:
        """Whether this label and the next are both indented under it."""
        labels = [line.get(self._stub) for line in self._lines[index : index + 2]]
        return len(labels) > 1 and all(own and own.left > heading.left + 1 for own in labels)

    def _heads(self, row: Cells) -> bool:
        return len(row) == 1 and first_of(row).text.endswith(":")

    def _ends_label(self, before: Piece, label: Piece, index: int) -> bool:
        """Whether a label without figures ends the one above, or starts or heads the next."""
        if label.bold != before.bold or label.text.endswith(":"):
            return False
        if runs_on(label) > runs_on(before) or label.text[0] == "(":
            return True
        following = self._lines[index + 1].get(self._stub) if index + 1 < len(self._lines) else None
        if following and (
            runs_on(following)
            or following.left > label.left + 1
            or is_full(label, following, self._room - 3 * label.size)
        ):
            return False
        return label.left > before.left - 1 and is_full(before, label, self._rights[self._stub])
