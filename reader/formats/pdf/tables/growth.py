"""How far up and down the rows of a table without lines reach."""

from reader.formats.pdf.geometry import Piece, Row
from reader.formats.pdf.tables.columns import Columns
from reader.formats.pdf.tables.found import (
    is_caption,
    kind_of,
)
from reader.formats.pdf.tables.rows import FARTHEST, OVERLAPPING
from reader.pages.numbering import BARE, read_label

# In type sizes: the widest gap between two lines of a table, and between two of its header.
TABLE_GAP, HEADER_GAP = 4.2, 2.4
MOST_BETWEEN = 14  # lines of one piece between two lines of cells
SENTENCE = 60  # characters


def is_title(row: Row) -> bool:
    """A table's caption, or the heading of an article or an annex."""
    first = row[0]
    if len(row) == 1 and (first.bold or first.text.isupper()) and (label := read_label(first.text)):
        return label.kind not in BARE or is_caption(first)
    return is_caption(first)


def gap_between(above: Row, below: Row) -> float:
    return abs(below[0].y - above[0].y) / max(above[0].size, below[0].size)


def extend(rows: list[Row], columns: Columns, start: int, step: int) -> int:
    """The farthest line of cells, down or up, that belongs with the line at `start`."""
    reached = index = start
    while 0 <= (index := index + step) < len(rows) and abs(index - reached) <= MOST_BETWEEN:
        if not rows[index] or gap_between(rows[index - step], rows[index]) > TABLE_GAP:
            break
        if len(rows[index]) > 1 and columns.takes(rows[index]):
            reached = index
            continue
        row = columns.recut(rows[index])
        amounts, others = columns.figures(row)
        if is_title(row) or (len(row) == 1 and _opens_another(rows, index, start)):
            break
        if len(row) == 1 and interrupts(row[0], columns):
            if not _is_long_label(rows, index, columns):
                break
            continue
        if others and not amounts and _heads(rows, index, columns):
            break
        # Where cells are centred, no line may have two of them.
        centred = gap_between(rows[index - step], row) < OVERLAPPING and not any(columns.figured)
        if len(row) > 1 or ((amounts or centred) and len(columns.under(row[0])) == 1):
            far = gap_between(rows[index - step], row) > HEADER_GAP or abs(index - reached) > 1
            foreign = any(not columns.under(p) and kind_of(p.text) != "date" for p in row)
            if not columns.fits(row) or (far and foreign and not amounts):
                break
            if step < 0 and any(columns.figured) and _is_apart(row, columns, amounts):
                continue
            columns.add(row)
            reached = index
        rows[index] = row
    return reached


def _opens_another(rows: list[Row], index: int, start: int) -> bool:
    """A title in larger type, or one under which the header comes again."""
    if rows[index][0].size > 1.25 * rows[start][0].size:
        return True
    names = [piece.text for row in rows[index + 1 : index + 2] for piece in row]
    if len(names) < 2 or any(kind_of(name) not in ("word", "year") for name in names):
        return False
    return any([piece.text for piece in row] == names for row in rows[:index])


def _is_apart(row: Row, columns: Columns, amounts: int) -> bool:
    """Going up, a line without figures belongs only if one with figures comes above it."""
    return not amounts and not any(
        kind_of(piece.text) in ("amount", "blank", "date") for piece in row
    )


def _is_long_label(rows: list[Row], index: int, columns: Columns) -> bool:
    """It heads a group of rows: it is set like them, close to them, and spares a column."""
    above, [piece], below = rows[index - 1], rows[index], rows[index + 1 : index + 2]
    if not (index and above and below and below[0] and columns.figures(above)[0]):
        return False
    close = max(gap_between(above, [piece]), gap_between([piece], below[0])) < FARTHEST
    return (
        close
        and piece.size == above[0].size
        and columns.under(piece).start == 0
        and piece.right < columns.lefts[-1]
    )


def interrupts(piece: Piece, columns: Columns) -> bool:
    under = columns.under(piece)
    outside = piece.right < columns.lefts[0] - 6 * piece.size or piece.left > columns.rights[-1]
    crosses = len(under) > 1 and (len(piece.text) > SENTENCE or not any(columns.figured))
    return outside or (crosses and (under.stop == len(columns.lefts) or len(under) > 2))


def _heads(rows: list[Row], index: int, columns: Columns) -> bool:
    """Words over the amounts, unless they stand among the rows like any other."""
    above, below = rows[index - 1] if index else [], rows[index + 1 : index + 2]
    row = rows[index]
    if not above or row[-1].bold > above[-1].bold:
        return True
    if len(row) == 1 and len(under := columns.under(row[0])) > 1:
        # A heading across the rows that follow it.
        return not (below and below[0] and columns.figures(below[0])[0]) or (
            under.start > 0 and (not columns.figures(above)[0] or gap_between(above, row) > 2)
        )
    if any(kind_of(piece.text) == "date" for piece in row[:-1]) and len(above) > 1:
        return False
    usual = gap_between(row, below[0]) if below and below[0] else FARTHEST
    previous = (each for each in rows[max(index - 3, 0) : index] if each)
    among = any(columns.figures(each)[0] for each in previous)
    return not among or gap_between(above, row) > 1.25 * max(usual, 1.2)
