"""Tables that only the alignment of their text shows. Each grows from its fullest line."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from reader.formats.pdf.cells import LEADER, is_lead
from reader.formats.pdf.cutter import Cutter
from reader.formats.pdf.geometry import Piece, Row, Rule
from reader.formats.pdf.tables.columns import Columns
from reader.formats.pdf.tables.false_tables import Signs, as_cells, is_contents, set_apart, verdict
from reader.formats.pdf.tables.found import (
    Found,
    Lines,
    amount_columns,
    counts_pages,
    is_aside,
    is_caption,
    kind_of,
)
from reader.formats.pdf.tables.header import add_named_columns, header_rows
from reader.formats.pdf.tables.rows import FARTHEST, group_rows, is_full, runs_on
from reader.pages.numbering import BARE, read_label

# In type sizes: the widest gap between two lines of a table, and between two of its header.
TABLE_GAP, HEADER_GAP = 4.2, 2.4
MOST_BETWEEN = 14  # lines of one piece between two lines of cells
MOST_HEADER = 9  # lines
HEAD_ROOM = 10  # lines from the top of a page, where a table from the page before goes on
SENTENCE = 60  # characters


def aligned_tables(
    pieces: Sequence[Piece], rows: list[Row], lines: Lines, cutter: Cutter
) -> Iterator[Found]:
    """`pieces` are in the order of drawing."""
    if not any(map(_may_seed, rows)):
        return
    if apart := set_apart(pieces, rows):
        rows = [free for row in rows if (free := [p for p in row if p not in apart])]
    page = _Page(pieces, rows, lines, cutter)
    seeds = [index for index, row in enumerate(page.rows) if _may_seed(row)]
    seeds.sort(key=lambda index: _promise(page.rows[index]), reverse=True)
    tried: set[int] = set()
    for seed in seeds:
        if seed not in tried and page.rows[seed]:
            table, body = page.grow(seed)
            tried.update(body)
            if table:
                yield table


def _may_seed(row: Row) -> bool:
    """A list's number and its text are no row, nor are a title and its page."""
    if len(row) == 3 and row[1].text.endswith(LEADER) and is_lead(row[0]):
        row = row[1:]
    if len(row) != 2:
        return len(row) > 2
    if row[0].text.endswith(LEADER) and row[1].text.isdigit() and len(row[1].text) < 4:
        return False
    return not is_lead(row[0]) or kind_of(row[1].text) == "amount"


def _is_title(row: Row) -> bool:
    """A table's caption, or the heading of an article or an annex."""
    first = row[0]
    if len(row) == 1 and (first.bold or first.text.isupper()) and (label := read_label(first.text)):
        return label.kind not in BARE or is_caption(first)
    return is_caption(first)


def _promise(row: Row) -> tuple[bool, int]:
    return any(kind_of(piece.text) == "amount" for piece in row[1:]), len(row)


def _gap(above: Row, below: Row) -> float:
    return abs(below[0].y - above[0].y) / max(above[0].size, below[0].size)


class _Page:
    """A row that a table has taken is empty."""

    def __init__(
        self, pieces: Sequence[Piece], rows: list[Row], lines: Lines, cutter: Cutter
    ) -> None:
        self._turns = {piece: turn for turn, piece in enumerate(pieces)}
        self._sources, self._lines, self._cutter = rows, lines, cutter
        self.rows = [row if len(row) == 1 else as_cells(row) for row in rows]
        for index in {*range(len(rows))[:3], *range(len(rows))[-4:]}:
            if counts_pages(rows[index]):
                self.rows[index] = []

    def grow(self, seed: int) -> tuple[Found | None, range]:
        columns = Columns(self._cutter)
        columns.add(self.rows[seed])
        rows = list(self.rows)
        last = self._extend(rows, columns, seed, 1)
        first = self._extend(rows, columns, seed, -1)
        if first < seed:  # it may have found more columns
            last = self._extend(rows, columns, last, 1)
        body = range(first, last + 1)
        if is_contents(rows[first : last + 1]):
            return None, body
        columns.merge_strays(rows[first : last + 1])
        if len(columns.lefts) < 2:
            return None, body
        top, start = self._header(rows, columns, first)
        end = self._tail(rows, columns, last)
        names, own = rows[top:start], rows[start:end]
        if names:
            own = columns.split(own, max(names, key=len))
            add_named_columns(names, columns)
        placed = [columns.place(row) for row in own]
        if names and len(own[0]) == 1 and is_aside(own[0][0]):
            placed[0] = {0: own[0][0]._replace(right=columns.lefts[0])}
        amounts = amount_columns(placed)
        edges = [
            edge for edge in self._lines.edges if rows[top][0].y - 20 < edge.at < own[-1][0].y + 20
        ]
        grouped = group_rows(placed, amounts, edges)
        captioned = any(row and is_caption(row[0]) for row in rows[max(top - 3, 0) : top])
        by_rows = self._is_drawn_by_rows(self._sources[start:end])
        sure = verdict(grouped, amounts, Signs(bool(names), captioned, by_rows, edges))
        if sure is None or not (sure or top < HEAD_ROOM):
            return None, body
        header, merges = header_rows(names, columns, self._lines.across)
        pieces = [piece for row in self._sources[top:end] for piece in row]
        self.rows[top:end] = [[]] * (end - top)
        return Found(header + grouped, columns.extents, pieces, merges, sure), body

    def _is_drawn_by_rows(self, rows: Sequence[Row]) -> bool:
        full = [row for row in rows if len(row) > 1]
        drawn = sorted((p for row in full for p in row), key=self._turns.__getitem__)
        returns = sum(b.right < a.left for a, b in pairwise(drawn))
        return returns >= 0.3 * (len(full) - 1) and (len(full) < 4 or returns > 1)

    def _extend(self, rows: list[Row], columns: Columns, start: int, step: int) -> int:
        """The farthest line of cells, down or up, that belongs with the line at `start`."""
        reached = index = start
        while 0 <= (index := index + step) < len(rows) and abs(index - reached) <= MOST_BETWEEN:
            if not rows[index] or _gap(rows[index - step], rows[index]) > TABLE_GAP:
                break
            if len(rows[index]) > 1 and columns.takes(rows[index]):
                reached = index
                continue
            row = columns.recut(rows[index])
            amounts, others = columns.figures(row)
            if _is_title(row):
                break
            if len(row) == 1 and self._interrupts(row[0], columns):
                if not self._is_long_label(rows, index, columns):
                    break
                continue
            if others and not amounts and self._heads(rows, index, columns):
                break
            if len(row) > 1 or (amounts and len(columns.under(row[0])) == 1):
                far = _gap(rows[index - step], row) > HEADER_GAP or abs(index - reached) > 1
                foreign = any(not columns.under(p) and kind_of(p.text) != "date" for p in row)
                if not columns.fits(row) or (far and foreign and not amounts):
                    break
                if step < 0 and any(columns.figured) and self._is_apart(row, columns, amounts):
                    continue
                columns.add(row)
                reached = index
            rows[index] = row
        return reached

    def _is_apart(self, row: Row, columns: Columns, amounts: int) -> bool:
        """Going up, a line without figures belongs only if one with figures comes above it."""
        return not amounts and not any(
            kind_of(piece.text) in ("amount", "blank", "date") for piece in row
        )

    def _is_long_label(self, rows: list[Row], index: int, columns: Columns) -> bool:
        """It heads a group of rows: it is set like them, close to them, and spares a column."""
        above, [piece], below = rows[index - 1], rows[index], rows[index + 1 : index + 2]
        if not (index and above and below and below[0] and columns.figures(above)[0]):
            return False
        close = max(_gap(above, [piece]), _gap([piece], below[0])) < FARTHEST
        return (
            close
            and piece.size == above[0].size
            and columns.under(piece).start == 0
            and piece.right < columns.lefts[-1]
        )

    def _interrupts(self, piece: Piece, columns: Columns) -> bool:
        under = columns.under(piece)
        outside = piece.right < columns.lefts[0] - 6 * piece.size or piece.left > columns.rights[-1]
        crosses = len(under) > 1 and (len(piece.text) > SENTENCE or not any(columns.figured))
        return outside or (crosses and (under.stop == len(columns.lefts) or len(under) > 2))

    def _heads(self, rows: list[Row], index: int, columns: Columns) -> bool:
        """Words over the amounts, unless they stand among the rows like any other."""
        above, below = rows[index - 1] if index else [], rows[index + 1 : index + 2]
        row = rows[index]
        if not above or row[-1].bold > above[-1].bold:
            return True
        if len(row) == 1 and len(under := columns.under(row[0])) > 1:
            # A heading across the rows that follow it.
            return not (below and below[0] and columns.figures(below[0])[0]) or (
                under.start > 0 and not columns.figures(above)[0]
            )
        if any(kind_of(piece.text) == "date" for piece in row[:-1]) and len(above) > 1:
            return False
        usual = _gap(row, below[0]) if below and below[0] else FARTHEST
        previous = (each for each in rows[max(index - 3, 0) : index] if each)
        among = any(columns.figures(each)[0] for each in previous)
        return not among or _gap(above, row) > 1.25 * max(usual, 1.2)

    def _header(self, rows: list[Row], columns: Columns, first: int) -> tuple[int, int]:
        """Where the header begins, and where the body does: labels may stand between them."""
        start = first
        while start and first - start < MOST_HEADER and self._is_label(rows, start - 1, columns):
            start -= 1
        top = start
        while top and start - top < MOST_HEADER and rows[top - 1]:
            wordy = any(len(piece.text) > 2 * SENTENCE for piece in rows[top - 1])
            row = rows[top - 1] if wordy else columns.recut(rows[top - 1])
            if not self._names(row, rows[top], columns, lowest=top == start):
                break
            rows[top := top - 1] = row
        while top < start and len(rows[top]) == 1 and self._is_overline(rows, top, start, columns):
            top += 1
        if top < start:
            return top, start
        label = rows[first][0]
        while first > start and runs_on(label) and _gap(rows[first - 1], rows[first]) < FARTHEST:
            label = rows[first := first - 1][0]
        return first, first

    def _is_label(self, rows: list[Row], index: int, columns: Columns) -> bool:
        row = rows[index]
        if not row or _is_title(row) or _gap(row, rows[index + 1]) > TABLE_GAP:
            return False
        if len(row) > 1:  # the first line of a row whose figures stand on its last
            return kind_of(row[0].text) == "date" and not any(columns.figures(row))
        if is_aside(row[0]) and columns.under(row[0]).start:
            return True
        under = columns.under(row[0])
        above = next((own for own in rows[:index][::-1][:MOST_HEADER] if len(own) != 1), [])
        if len(under) == 1 and above and not columns.figured[under.start]:
            # The end of a cell from the page before, under the header.
            if above[0].bold > row[0].bold or self._is_closed(above[0].y, row[0].y, columns):
                return True
        return under.stop <= 1 and not self._interrupts(row[0], columns)

    def _names(self, row: Row, below: Row, columns: Columns, *, lowest: bool) -> bool:
        size = row[0].size
        if _is_title(row) or _gap(row, below) > (TABLE_GAP if lowest else HEADER_GAP):
            return False
        if size > 1.3 * below[0].size or (columns.figures(row)[0] and lowest and len(row) < 2):
            return False
        if any(len(piece.text) > SENTENCE and len(columns.under(piece)) > 1 for piece in row):
            return False
        if (
            row[0].right < columns.lefts[0] - 6 * size
            or row[-1].left > columns.rights[-1] + 9 * size
        ):
            return False
        if lowest and _gap(row, below) > HEADER_GAP and len(row) * 2 < len(columns.lefts):
            return False
        if lowest:
            return len(row) > 1 or columns.under(row[0]).start > 0
        if len(row) == 1 and not self._is_name(row[0], below, columns):
            return False
        # The line over a header closes it.
        return not self._is_closed(row[0].y, below[0].y, columns) and not columns.figures(row)[0]

    def _is_name(self, piece: Piece, below: Row, columns: Columns) -> bool:
        under = columns.under(piece)
        if piece.text.endswith(":") or (not under.start and len(under) > 1):
            return False
        ruled = any(piece.y < rule.at < below[0].y - 2 for rule in self._lines.across)
        return _gap([piece], below) < (FARTHEST if under.start else 1.4) or (
            ruled and under.start > 0
        )

    def _is_closed(self, top: float, bottom: float, columns: Columns) -> bool:
        left, right = columns.rights[0] - 5, columns.lefts[-1] + 5
        edges: Sequence[Rule] = self._lines.edges
        return any(top < e.at < bottom - 2 and e.start < left and e.end > right for e in edges)

    def _is_overline(self, rows: list[Row], top: int, start: int, columns: Columns) -> bool:
        """A lone text above the names, which is not the first line of one of them."""
        piece, under = rows[top][0], columns.under(rows[top][0])
        if under.start == 0:
            below = rows[top + 1][0]
            tight = top + 1 < start and _gap(rows[top], rows[top + 1]) < 1.3
            level = len(under) == 1 and abs(piece.left - below.left) < 2 * piece.size
            return not (tight and level and piece[2:4] == below[2:4] and len(piece.text) < 30)
        middle = (piece.left + piece.right - columns.lefts[0] - columns.rights[-1]) / 2
        centred = abs(middle) < 3 * piece.size and len(piece.text) > 25 and len(under) != 1
        larger = piece.size > 1.1 * rows[top + 1][0].size
        return centred or larger or (piece.text[0] in "([" and len(under) != 1)

    def _tail(self, rows: list[Row], columns: Columns, last: int) -> int:
        """Past the further lines of the last row's cells."""
        above = {columns.under(piece).start: piece for piece in rows[last]}
        pairs = pairwise(rows[max(last - 8, 0) : last + 1])
        pitch = min((_gap(a, b) for a, b in pairs if a and b and _gap(a, b) > 0.8), default=1.3)
        end = last + 1
        while end < len(rows) and len(rows[end]) == 1 and end - last < MOST_BETWEEN:
            piece, under = rows[end][0], columns.under(rows[end][0])
            before = above.get(under.start)
            if not before or _gap(rows[end - 1], rows[end]) > min(1.15 * pitch, FARTHEST):
                break
            if len(under) != 1 or kind_of(before.text) == "amount" or piece.left < before.left - 2:
                break
            if self._is_closed(before.y, piece.y, columns) or piece.size < 0.75 * before.size:
                break
            ends = runs_on(piece) or is_full(before, piece, columns.rights[0])
            if not under.start and not (ends and piece.size == before.size):
                break
            above[under.start], end = piece, end + 1
        return end
