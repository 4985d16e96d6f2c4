"""Where a table without lines begins and ends: its header, and the last lines of its last cells."""

from itertools import pairwise
from typing import NamedTuple

from reader.formats.pdf.geometry import Piece, PieceRow
from reader.formats.pdf.tables.aligned.columns import AlignedColumns
from reader.formats.pdf.tables.aligned.growth import interrupts, may_be_names
from reader.formats.pdf.tables.cell_text import (
    gap_between,
    holds_amount,
    holds_date,
    holds_words,
    is_aside,
    is_bolder,
    is_full,
    is_title,
    middle,
    runs_on,
    same_font,
)
from reader.formats.pdf.tables.found import PageRules
from reader.formats.pdf.tables.thresholds import (
    FULL_HEADER_GAP,
    HEADER_GAP,
    LARGER_TYPE,
    LARGEST_NAME,
    LAST_LINE_SLACK,
    LEFT_REACH,
    LINES_UNDER_HEADER,
    LONGEST_NAMES,
    MOST_HEADER_LINES,
    MOST_LINES_BETWEEN,
    NAME_INDENT,
    NAME_LEADING,
    NAME_LINE_LENGTH,
    NAME_TAIL_LINES,
    NAMED_COLUMNS,
    NOTE_SIZE,
    OVERHANG,
    OVERLAPPING,
    PITCH_LINES,
    RIGHT_REACH,
    RULE_CLEARANCE,
    RULE_INTO_COLUMN,
    SAME_PLACE,
    SENTENCE,
    TABLE_GAP,
    TITLE_LENGTH,
    TITLE_OFF_CENTRE,
    USUAL_LEADING,
    WIDE_TABLE,
    WIDEST_LEADING,
    WRAP_GAP,
)
from reader.language.figures import Shape


class TableBounds(NamedTuple):
    """Indexes into the page's rows."""

    top: int  # the header's first row, or `start` if there is no header
    start: int  # the body's first row
    end: int  # the row after the body's last


def find_bounds(
    rules: PageRules, rows: list[PieceRow], columns: AlignedColumns, body: range
) -> TableBounds:
    """The bounds of the table whose rows of cells are `body`. Cuts its header's `rows` in cells."""
    borders = _Borders(rules, rows, columns)
    start = borders.first_label_above(body.start)
    top = borders.header_top(start)
    if all(len(row) == 1 for row in rows[top:start]) and (far := borders.names_beyond_text(start)):
        top, start = borders.header_top(far), far
    elif top == start:
        top = start = _first_line_of_label(rows, body.start, start)
    elif all(_ends_a_cell(row, rows[body.start], columns) for row in rows[top:start]):
        start = top
    else:
        start = borders.past_header(start)
    return TableBounds(top, start, borders.past_last_cells(body[-1]))


def _ends_a_cell(row: PieceRow, first: PieceRow, columns: AlignedColumns) -> bool:
    """Whether a lone text is set just like a text cell of the `first` row, and so is no name."""
    if len(row) > 1 or columns.are_all_words:
        return False
    return any(holds_words(cell) and _are_set_alike(cell, row[0]) for cell in first[1:])


def _are_set_alike(one: Piece, other: Piece) -> bool:
    """Whether two pieces start at the same x, in the same type."""
    return abs(one.left - other.left) < SAME_PLACE and same_font(one, other)


def _first_line_of_label(rows: list[PieceRow], first: int, highest: int) -> int:
    """Where the label of row `first` begins. With no header, other texts above are not taken."""
    while first > highest:
        reach = WRAP_GAP if runs_on(rows[first][0]) else OVERLAPPING
        if gap_between(rows[first - 1], rows[first]) >= reach:
            break
        first -= 1
    return first


class _Borders:
    """Judges the rows above and below a table's rows of cells."""

    def __init__(self, rules: PageRules, rows: list[PieceRow], columns: AlignedColumns) -> None:
        self._rules, self._rows, self._columns = rules, rows, columns

    def _is_ruled_off(self, above: Piece, below: Piece) -> bool:
        """Whether a line runs between the two, from the first column to the last."""
        top, bottom = above.y, below.y - RULE_CLEARANCE
        left = self._columns.rights[0] - RULE_INTO_COLUMN
        right = self._columns.lefts[-1] + RULE_INTO_COLUMN
        return any(
            top < edge.at < bottom and edge.start < left and edge.end > right
            for edge in self._rules.edges
        )

    # Between the header and the first row of cells

    def first_label_above(self, first: int) -> int:
        """The highest of the labels and wrapped lines that stand right above row `first`."""
        start = first
        while start and first - start < MOST_HEADER_LINES and self._is_of_the_body(start - 1):
            start -= 1
        return start

    def _is_of_the_body(self, index: int) -> bool:
        """Whether a row above the body is a label, or an early line of the first row's cells."""
        row, below = self._rows[index], self._rows[index + 1]
        if not row or is_title(row) or gap_between(row, below) > TABLE_GAP:
            return False
        if len(row) > 1:  # the first line of an entry whose figures stand on its last
            return holds_date(row[0]) and self._spares_amounts(row)
        if gap_between(row, below) < OVERLAPPING and self._spares_amounts(row):
            return True
        return self._is_label_or_cell(index, row[0])

    def _spares_amounts(self, row: PieceRow) -> bool:
        return self._columns.shapes_under_amounts(row) <= {Shape.BLANK}

    def _is_label_or_cell(self, index: int, piece: Piece) -> bool:
        """Whether a lone text is a label, a remark like "(In millions)", or a line of a cell."""
        columns = self._columns
        under = columns.under(piece)
        if under.start > 0 and is_aside(piece):
            return True
        in_one_text_column = len(under) == 1 and not columns.of_amounts[under.start]
        if in_one_text_column and (self._wraps_down(index) or self._is_under_a_header(index)):
            return True
        return under.stop <= 1 and not interrupts(piece, columns)

    def _wraps_down(self, index: int) -> bool:
        """Whether a lone text is a cell's first line, in a row whose figures come later."""
        row, below, columns = self._rows[index], self._rows[index + 1], self._columns
        piece, at = row[0], columns.under(row[0]).start
        if at == 0 or columns.are_all_words or gap_between(row, below) >= WRAP_GAP:
            return False
        alike = (more for more in below if _are_set_alike(more, piece))
        return any(is_full(piece, more, columns.rights[at]) for more in alike)

    def _is_under_a_header(self, index: int) -> bool:
        """Whether a finished header stands above, so that a lone text ends the last page's cell."""
        piece, nearby = self._rows[index][0], self._rows[max(index - MOST_HEADER_LINES, 0) : index]
        names = next((row for row in reversed(nearby) if len(row) != 1), None)
        if not names:
            return False
        return is_bolder(names[0], piece) or self._is_ruled_off(names[0], piece)

    # The header

    def header_top(self, start: int) -> int:
        """The first line of column names above row `start`, or `start` if there is none."""
        rows, top = self._rows, start
        while top and start - top < MOST_HEADER_LINES and rows[top - 1]:
            row = self._as_names(rows[top - 1])
            is_names = self._is_lowest_names if top == start else self._is_upper_names
            if not self._may_be_names(row, rows[top]) or not is_names(row, rows[top]):
                break
            top -= 1
            rows[top] = self._columns.recut_names(row) if top + 1 == start else row
        while top < start and len(rows[top]) == 1 and self._is_title_over_names(top, start):
            top += 1
        return top

    def names_beyond_text(self, start: int) -> int | None:
        """The row after a full header that only a few lines of text part from row `start`."""
        rows, columns = self._rows, self._columns
        if columns.are_all_words:
            return None
        for index in reversed(range(max(start - LINES_UNDER_HEADER - 1, 0), start)):
            row = rows[index]
            if not row or is_title(row) or gap_between(row, rows[index + 1]) > FULL_HEADER_GAP:
                break
            if len(row) > 1:
                names = self._as_names(row)
                return index + 1 if self._names_all_columns(names) and columns.fits(names) else None
        return None

    def _as_names(self, row: PieceRow) -> PieceRow:
        """The row cut at the columns, unless it is so long that it must be prose."""
        too_long = any(len(piece.text) > LONGEST_NAMES for piece in row)
        return row if too_long else self._columns.recut(row)

    def _may_be_names(self, row: PieceRow, below: PieceRow) -> bool:
        """Whether the row is no title or sentence, and stands over the table."""
        columns, size = self._columns, row[0].size
        if is_title(row) or size > LARGEST_NAME * below[0].size:
            return False
        if any(len(piece.text) > SENTENCE and len(columns.under(piece)) > 1 for piece in row):
            return False
        return (
            row[0].right >= columns.lefts[0] - LEFT_REACH * size
            and row[-1].left <= columns.rights[-1] + RIGHT_REACH * size
        )

    def _is_lowest_names(self, row: PieceRow, body: PieceRow) -> bool:
        """Whether the row is the header's last line. The more columns it names, the further off."""
        columns, gap = self._columns, gap_between(row, body)
        if gap > (FULL_HEADER_GAP if self._names_all_columns(row) else TABLE_GAP):
            return False
        if gap > HEADER_GAP and len(row) < NAMED_COLUMNS * len(columns.lefts):
            return False
        return len(row) > 1 or (columns.under(row[0]).start > 0 and not columns.has_amounts(row))

    def _names_all_columns(self, row: PieceRow) -> bool:
        """Whether the row is several words that reach from the first column to the last."""
        columns = self._columns
        return (
            len(row) >= WIDE_TABLE
            and columns.under(row[0]).start == 0
            and columns.under(row[-1]).stop == len(columns.lefts)
            and all(map(holds_words, row))
        )

    def _is_upper_names(self, row: PieceRow, below: PieceRow) -> bool:
        """Whether the row is one more line of the header. A rule may part only its tiers."""
        if gap_between(row, below) > HEADER_GAP or self._columns.has_amounts(row):
            return False
        if len(row) == 1 and not self._is_lone_name(row[0], below):
            return False
        is_tier = len(row) > 1 and self._columns.under(row[0]).start > 0 and may_be_names(row)
        return is_tier or not self._is_ruled_off(row[0], below[0])

    def _is_lone_name(self, piece: Piece, below: PieceRow) -> bool:
        """Whether a lone text is close enough to the names below, or underlined, to be one."""
        under, gap = self._columns.under(piece), gap_between([piece], below)
        if piece.text.endswith(":"):
            return False
        if under.start == 0:
            return len(under) <= 1 and gap < WIDEST_LEADING
        bottom = below[0].y - RULE_CLEARANCE
        return gap < WRAP_GAP or any(piece.y < rule.at < bottom for rule in self._rules.across)

    def _is_title_over_names(self, top: int, start: int) -> bool:
        """Whether the lone text that opens the header is a title or a remark, and no name."""
        piece, below, columns = self._rows[top][0], self._rows[top + 1][0], self._columns
        under = columns.under(piece)
        if under.start == 0:
            return not (top + 1 < start and len(under) == 1 and _is_first_line_of(below, piece))
        if piece.size > LARGER_TYPE * below.size:
            return True
        off_centre = abs(middle(piece) - (columns.lefts[0] + columns.rights[-1]) / 2)
        is_centred = off_centre < TITLE_OFF_CENTRE * piece.size and len(piece.text) > TITLE_LENGTH
        return len(under) != 1 and (is_centred or piece.text[0] in "([")

    def past_header(self, start: int) -> int:
        """Where the body begins. A name's last line, like "(1996)", may look like a cell."""
        rows = self._rows
        for index in range(start, min(start + NAME_TAIL_LINES, len(rows) - 1)):
            above, row, below = rows[index - 1 : index + 2]
            if not (row and below and self._may_end_names(above, row)):
                break
            ends_bold = is_bolder(row[0], below[0]) and self._columns.under(row[0]).start > 0
            if ends_bold or self._is_ruled_off(row[0], below[0]):
                return index + 1
        return start

    def _may_end_names(self, above: PieceRow, row: PieceRow) -> bool:
        """Whether the row is set like a further line of the names above, and is no labelled row."""
        if gap_between(above, row) > NAME_LEADING or not same_font(row[0], above[-1]):
            return False
        if self._is_ruled_off(above[0], row[0]):
            return False
        if self._columns.under(row[0]).start > 0:
            return True
        return not self._columns.has_amounts(row) and (len(above) > 1 or len(row) > 1)

    # The end

    def past_last_cells(self, last: int) -> int:
        """The row after the further lines of the cells of row `last`."""
        rows, columns = self._rows, self._columns
        last_cells = _last_cells(rows, last)
        lowest = {columns.under(piece).start: piece for piece in last_cells}
        reach = min(LAST_LINE_SLACK * _closest_lines(rows, last), WRAP_GAP)
        end = last + 1
        while end < len(rows) and len(rows[end]) == 1 and end - last < MOST_LINES_BETWEEN:
            [piece] = rows[end]
            at = columns.under(piece).start
            before = lowest.get(at)
            # An amount has no further lines. One on a further line is a reference inside a text.
            if not before or (holds_amount(before) and before in last_cells):
                break
            if gap_between(rows[end - 1], rows[end]) > reach or not self._is_more_of(before, piece):
                break
            lowest[at] = piece
            end += 1
        return end

    def _is_more_of(self, before: Piece, piece: Piece) -> bool:
        """Whether a lone text under the table is the next line of a cell, and not a note."""
        under = self._columns.under(piece)
        if len(under) != 1 or piece.left < before.left - OVERHANG:
            return False
        if piece.size < NOTE_SIZE * before.size or self._is_ruled_off(before, piece):
            return False
        if under.start > 0:
            return True
        wraps = runs_on(piece) or is_full(before, piece, self._columns.rights[0])
        return wraps and piece.size == before.size


def _is_first_line_of(name: Piece, piece: Piece) -> bool:
    """Whether a short text is set as the line above the first column's name."""
    return (
        gap_between([piece], [name]) < NAME_LEADING
        and abs(piece.left - name.left) < NAME_INDENT * piece.size
        and same_font(piece, name)
        and len(piece.text) < NAME_LINE_LENGTH
    )


def _last_cells(rows: list[PieceRow], last: int) -> PieceRow:
    """The pieces of the last row. Centred cells begin half a line above its figures."""
    above = rows[last - 1] if last else []
    centred = bool(above) and gap_between(above, rows[last]) < OVERLAPPING
    return above + rows[last] if centred else rows[last]


def _closest_lines(rows: list[PieceRow], last: int) -> float:
    """The least gap between two of the table's last lines that do not overlap."""
    pairs = pairwise(rows[max(last - PITCH_LINES, 0) : last + 1])
    gaps = [gap_between(above, below) for above, below in pairs if above and below]
    return min((gap for gap in gaps if gap > OVERLAPPING), default=USUAL_LEADING)
