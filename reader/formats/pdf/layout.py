"""From the pieces of text that a page draws to its lines in reading order.

The order of drawing is usually the order of reading, so it is changed only on clear signs.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from reader.formats.pdf.blocks import order_blocks
from reader.formats.pdf.cells import is_prose, join_pieces
from reader.formats.pdf.characters import Characters
from reader.formats.pdf.cutter import Cutter
from reader.formats.pdf.drawing import Drawing
from reader.formats.pdf.gathering import gather
from reader.formats.pdf.geometry import Piece, Row, by_baseline
from reader.formats.pdf.margins import put_marginal, take_marginal
from reader.formats.pdf.overprint import settle_overlaps
from reader.formats.pdf.tables import Found, find_tables
from reader.formats.pdf.wording import Wording
from reader.pages.draft import Line, PageTable, lines_of

LONG_CLIMB = 60  # points that the drawing goes back up the page, for more than a formula


def lay_out(
    characters: Characters, wording: Wording, pieces: list[Piece], drawing: Drawing
) -> tuple[list[Line], list[PageTable]]:
    pieces, titles = take_marginal(pieces)
    rows = by_baseline(pieces)
    if (settled := settle_overlaps(characters, wording, pieces, rows)) is not pieces:
        pieces, rows = settled, by_baseline(settled)
    found, pieces = find_tables(pieces, rows, drawing, Cutter(characters, wording), drawing.charts)
    lines, tables = _arrange(pieces, found)
    return put_marginal(lines, titles), tables


def _arrange(pieces: Sequence[Piece], found: Sequence[Found]) -> tuple[list[Line], list[PageTable]]:
    """A table's rows stand together, where its first piece was drawn."""
    owners = {piece: number for number, table in enumerate(found) for piece in table.pieces}
    rows = _rows([piece for piece in pieces if piece not in owners] if owners else pieces)
    rows = _split_columns(rows) if len(rows) < len(pieces) - len(owners) else rows
    if any(b[0].y < a[0].y + 1 for a, b in pairwise(rows)):
        rows = gather(rows)
    lines = lines_of([row[0][:6] if len(row) == 1 else _join(row) for row in rows])
    tables, laid = zip(*[table.lay() for table in found], strict=True) if found else ((), ())
    units = [[line] for line in lines]
    if found:
        turns = {piece: turn for turn, piece in enumerate(pieces)}
        for table, own in sorted(zip(found, laid, strict=True), key=lambda both: both[1][0].y):
            turn = min(turns[piece] for piece in table.pieces)
            at = next((n for n, row in enumerate(rows) if turns[row[0]] > turn), len(rows))
            rows.insert(at, [pieces[turn]])
            units.insert(at, own)
        lines = [line for unit in units for line in unit]
    climb = max((a.y - b.y for a, b in pairwise(lines)), default=0)
    back = any(b.y < a.y - a.size and b.right <= a.left for a, b in pairwise(lines))
    if (
        back
        or climb > (0 if found else LONG_CLIMB)
        or (climb > 0 and min(line.y for line in lines) < lines[0].y - 2)
    ):
        lines = order_blocks(units)
    return lines, sorted(tables)


def _rows(pieces: Sequence[Piece]) -> list[Row]:
    rows: list[Row] = []
    last = None
    for piece in pieces:
        if (
            last
            and piece.left > last.right - last.size
            and abs(piece.y - last.y) < 0.55 * max(piece.size, last.size)
        ):
            rows[-1].append(piece)
        else:
            rows.append([piece])
        last = piece
    return rows


def _join(row: Row) -> Line:
    like = max(row, key=lambda piece: len(piece.text))
    return Line(join_pieces(row), like.y, like.size, like.bold, row[0].left, row[-1].right)


def _split_columns(rows: list[Row]) -> list[Row]:
    """Columns of prose that were drawn across the page, a line of each in turn."""
    across = [i for i, row in enumerate(rows) if len(row) > 1 and all(map(is_prose, row))]
    if len(across) < 4 or len(across) * 2 < across[-1] - across[0]:
        return rows
    starts = Counter(round(piece.left) for i in across for piece in rows[i][1:])
    gutters = sorted(x - 2 for x, count in starts.items() if count * 2 > len(across))
    pieces = [piece for i in across for piece in rows[i]]
    # The cells of a table each start afresh; the lines of a paragraph run on.
    if not gutters or sum(piece.text[0].islower() for piece in pieces) * 4 < len(pieces):
        return rows

    def in_columns(index: int) -> bool:
        row = rows[index]
        if any(piece.left < x < piece.right for piece in row for x in gutters):
            return False
        nearest = rows[min(max(index, across[0]), across[-1])][0]
        return abs(row[0].y - nearest.y) <= 2 * nearest.size * (
            max(across[0] - index, index - across[-1], 0)
        )

    split: list[Row] = []
    for inside, indexes in groupby(range(len(rows)), in_columns):
        stretch = [rows[index] for index in indexes]
        if inside:
            flat = [piece for row in stretch for piece in row]
            stretch = _rows(sorted(flat, key=lambda p: sum(p.left > x for x in gutters)))
        split += stretch
    return split
