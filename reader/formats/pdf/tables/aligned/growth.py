"""How far up and down the body of a table without lines reaches."""

from enum import Enum, auto

from reader.formats.pdf.cells import is_prose
from reader.formats.pdf.geometry import Piece, PieceRow
from reader.formats.pdf.tables.aligned.columns import AlignedColumns
from reader.formats.pdf.tables.cell_text import (
    cell_shape,
    gap_between,
    holds_amount,
    holds_date,
    is_bolder,
    is_title,
    line_up,
)
from reader.formats.pdf.tables.thresholds import (
    BODY_LOOKBACK,
    HEADER_GAP,
    LEAST_COLUMNS,
    MOST_LINES_BETWEEN,
    MOST_LINES_PASSED,
    OVERLAPPING,
    SENTENCE,
    SET_OFF,
    SINGLE_SPACING,
    TABLE_GAP,
    TITLE_SIZE,
    WIDE_TABLE,
    WIDEST_SPACING,
    WRAP_GAP,
)
from reader.language.figures import Shape
from reader.pages.tables_across_pages.continuation import closes_table

_DOWN, _UP = 1, -1


class _Fit(Enum):
    """How a row stands to the table that grows towards it."""

    CELLS = auto()  # it is a row of the table
    BETWEEN = auto()  # a label or a wrapped line: it belongs only if a row of cells lies beyond it
    END = auto()  # the table stops before it


def grow_body(rows: list[PieceRow], columns: AlignedColumns, seed: int) -> range:
    """The rows around the seed that fit its columns. Both `columns` and `rows` adapt to them."""
    last = _Growth(rows, columns, seed, _DOWN).run()
    first = _Growth(rows, columns, seed, _UP).run()
    if first < seed:  # the rows above may have shown more columns, which further rows below fit
        last = _Growth(rows, columns, last, _DOWN).run()
    return range(first, last + 1)


class _Growth:
    """One walk from a row of the table, up or down."""

    def __init__(
        self, rows: list[PieceRow], columns: AlignedColumns, start: int, step: int
    ) -> None:
        self._rows, self._columns, self._start, self._step = rows, columns, start, step
        self._reached = start  # the farthest row of cells so far

    def run(self) -> int:
        """The farthest row of cells that belongs to the table."""
        index = self._start + self._step
        while True:
            fit = self._visit(index) if self._is_in_reach(index) else _Fit.END
            if fit is _Fit.CELLS:
                self._reached = index
            elif fit is _Fit.END:
                if (entry := self._next_entry()) is None:
                    return self._reached
                index = self._reached = entry
                self._rows[entry] = self._columns.recut(self._rows[entry])
                self._columns.add(self._rows[entry])
            index += self._step

    def _next_entry(self) -> int | None:
        """The next row that is set like the table's, past any text or space but no new header."""
        rows, columns, step = self._rows, self._columns, self._step
        if columns.are_all_words:
            return None
        least_cells = LEAST_COLUMNS
        for index in range(self._reached + step, self._reached + step * MOST_LINES_PASSED, step):
            row = _row_at(rows, index)
            if not row or gap_between(rows[index - step], row) > WIDEST_SPACING or is_title(row):
                break
            if columns.is_beside(row):
                continue
            if len(row) > 1 or not is_prose(row[0]):  # measuring each line of prose would be slow
                row = columns.recut(row)
            if len(row) >= least_cells and _is_entry(row, rows[self._start] + rows[self._reached]):
                upper = rows[min(index, self._reached)]
                return None if closes_table([piece.text for piece in upper]) else index
            if _heads_amounts(row, columns) or (len(row) == 1 and self._opens_another_table(index)):
                break
            if any(len(columns.under(piece)) > 1 for piece in row):
                least_cells = WIDE_TABLE  # after prose, a label and a figure may be anything
        return None

    def _is_in_reach(self, index: int) -> bool:
        row = _row_at(self._rows, index)
        if not row or abs(index - self._reached) > MOST_LINES_BETWEEN:
            return False
        return gap_between(self._rows[index - self._step], row) <= TABLE_GAP

    def _visit(self, index: int) -> _Fit:
        """Judges one row, and adds it to the columns if it is a row of cells."""
        rows, columns = self._rows, self._columns
        if len(rows[index]) > 1 and columns.add_if_plain(rows[index]):
            return _Fit.CELLS
        row = columns.recut(rows[index])
        if is_title(row) or (len(row) == 1 and self._opens_another_table(index)):
            return _Fit.END
        if len(row) == 1 and interrupts(row[0], columns):
            return _Fit.END
        shapes = columns.shapes_under_amounts(row)
        has_amounts = Shape.AMOUNT in shapes
        if not has_amounts and shapes - {Shape.BLANK} and _is_header(rows, index, columns):
            return _Fit.END
        return self._visit_cells(index, row, has_amounts=has_amounts)

    def _visit_cells(self, index: int, row: PieceRow, *, has_amounts: bool) -> _Fit:
        """Judges a row that is no title, prose or header by how its pieces fit the columns."""
        columns, gap = self._columns, gap_between(self._rows[index - self._step], row)
        if len(row) == 1 and not self._is_lone_cell(row[0], gap, has_amounts=has_amounts):
            self._rows[index] = row
            return _Fit.BETWEEN
        far = gap > HEADER_GAP or abs(index - self._reached) > 1
        if not columns.fits(row) or (far and not has_amounts and _opens_a_column(row, columns)):
            return _Fit.END
        if self._step == _UP and not columns.are_all_words and may_be_names(row):
            return _Fit.BETWEEN
        columns.add(row)
        self._rows[index] = row
        return _Fit.CELLS

    def _is_lone_cell(self, piece: Piece, gap: float, *, has_amounts: bool) -> bool:
        """Whether a piece alone on its line is an amount, or a cell centred on its neighbours."""
        centred = gap < OVERLAPPING and self._columns.are_all_words
        return (has_amounts or centred) and len(self._columns.under(piece)) == 1

    def _opens_another_table(self, index: int) -> bool:
        """Whether a lone text is a title: in larger type, or with the header again under it."""
        rows = self._rows
        if rows[index][0].size > TITLE_SIZE * rows[self._start][0].size:
            return True
        names = [piece.text for piece in _row_at(rows, index + 1)]
        if len(names) <= 1 or not {Shape.WORD, Shape.YEAR}.issuperset(map(cell_shape, names)):
            return False
        return any([piece.text for piece in row] == names for row in rows[:index])


def _row_at(rows: list[PieceRow], index: int) -> PieceRow:
    """That row, or an empty one beyond either end of the page."""
    return rows[index] if 0 <= index < len(rows) else []


def _is_entry(row: PieceRow, known: PieceRow) -> bool:
    """Whether the row has an amount, and lines up with these cells of the table."""
    strays = [piece for piece in row if not any(line_up(piece, cell) for cell in known)]
    # A statement's debits and credits take turns, so one amount may be in another column.
    if holds_date(row[0]) and len(strays) == 1:
        return holds_amount(strays[0])
    return not strays and any(map(holds_amount, row[1:]))


def _heads_amounts(row: PieceRow, columns: AlignedColumns) -> bool:
    """Whether the row has names over the amounts, or anything but a sentence over the last."""
    if len(row) > 1 and may_be_names(row) and columns.shapes_under_amounts(row[-2:-1]):
        return True
    last = max(at for at, has_amounts in enumerate(columns.of_amounts) if has_amounts)
    under = columns.under(row[-1])
    is_over = under.start >= last or (under.start > 0 and under.stop > last)
    return is_over and (len(row) > 1 or not is_prose(row[0]))


def _opens_a_column(row: PieceRow, columns: AlignedColumns) -> bool:
    """Whether the row has something outside all columns, and is no entry or detail of one."""
    first, last = columns.under(row[0]), columns.under(row[-1])
    is_inside = bool(first) and first.start > 0 and last.start < len(columns.lefts)
    if (is_inside and holds_amount(row[-1])) or holds_date(row[0]):
        return False
    return any(not columns.under(piece) and not holds_date(piece) for piece in row)


def may_be_names(row: PieceRow) -> bool:
    """Whether the row has only words and years, as a header has."""
    return all(cell_shape(piece.text) in (Shape.WORD, Shape.YEAR) for piece in row)


def interrupts(piece: Piece, columns: AlignedColumns) -> bool:
    """Whether a lone text stands outside the table, or runs across its columns as prose does."""
    if columns.is_beside([piece]):
        return True
    under = columns.under(piece)
    if len(under) <= 1 or (len(piece.text) <= SENTENCE and not columns.are_all_words):
        return False
    return under.stop == len(columns.lefts) or len(under) >= WIDE_TABLE


def _is_header(rows: list[PieceRow], index: int, columns: AlignedColumns) -> bool:
    """Whether words in the columns of amounts are a header, and not one more row of the body."""
    above, row, below = _row_at(rows, index - 1), rows[index], _row_at(rows, index + 1)
    if not above or is_bolder(row[-1], above[-1]):
        return True
    if len(row) == 1 and len(columns.under(row[0])) > 1:
        return True
    if len(above) > 1 and any(map(holds_date, row[:-1])):
        return False
    if not any(map(columns.has_amounts, rows[max(index - BODY_LOOKBACK, 0) : index])):
        return True
    usual_gap = max(gap_between(row, below), SINGLE_SPACING) if below else WRAP_GAP
    return gap_between(above, row) > SET_OFF * usual_gap
