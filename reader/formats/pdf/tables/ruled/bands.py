"""The table that a grid's text makes: its rows and merged cells, and whether it is one at all."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain, pairwise

from reader.formats.pdf.geometry import Piece, PieceRow, Rule
from reader.formats.pdf.tables.cell_text import (
    body_y,
    holds_amount,
    holds_amount_or_date,
    is_caption,
)
from reader.formats.pdf.tables.false_tables import is_formula
from reader.formats.pdf.tables.found import (
    CellLine,
    CellRow,
    FoundTable,
    amount_columns,
    filled_columns,
    first_of,
    has_amounts,
)
from reader.formats.pdf.tables.rows import group_rows
from reader.formats.pdf.tables.ruled.grid import RuledGrid
from reader.formats.pdf.tables.ruled.placing import Bands, place_text
from reader.formats.pdf.tables.thresholds import (
    CELL_INSET,
    DIAGRAM_LABEL,
    GAP_ROWS,
    GRID_FILLED,
    GRID_FULL_ROWS,
    HEADER_FIGURE_LINES,
    LEAST_COLUMNS,
    LONGEST_CELL,
    LONGEST_GROUP_NAME,
    NEW_ROW_GAP,
    TABLE_ROWS,
    TALL_CELL_BANDS,
    TALL_CELL_FILLED,
    UNRULED_LIST_LINES,
    UNRULED_ROWS,
    WHOLE_WALL,
)
from reader.pages.document import Spanned

_LastBands = dict[tuple[int, int], int]  # by the first band and the column of a tall cell


def table_in_grid(
    grid: RuledGrid, rows: list[PieceRow], edges: Sequence[Rule]
) -> FoundTable | None:
    """The table that these rows of text make in the grid, if they make one."""
    text = place_text(grid, rows, edges)
    if len(text.unruled_gaps) >= max(GAP_ROWS, UNRULED_ROWS * len(rows)):
        return None  # the walls are not its columns: alignment will find those
    bands = _without_title_and_notes(grid, text.bands)
    if len(filled_columns(chain(*bands.values()))) < LEAST_COLUMNS:
        return None
    pieces = [piece for band in bands for piece in text.pieces[band]]
    bands, last_bands = _gather_tall_cells(grid, bands)
    return _table_of_bands(grid, bands, last_bands, pieces, edges)


def _table_of_bands(
    grid: RuledGrid,
    bands: Bands,
    last_bands: _LastBands,
    pieces: list[Piece],
    edges: Sequence[Rule],
) -> FoundTable | None:
    """The bands as a table without its empty columns, unless they are a frame, chart or diagram."""
    lines = list(chain(*bands.values()))
    used = sorted(filled_columns(lines))
    amounts = amount_columns(lines) if len(lines) > len(bands) else set()
    rows: list[CellRow] = []
    first_rows = {}  # the number of each band's first row
    for band, band_lines in bands.items():
        first_rows[band] = len(rows)
        several = _has_several_entries(band_lines, amounts, used[0], is_first=not rows)
        if several or _is_unruled_list(band_lines, amounts, used[0], len(bands)):
            rows += group_rows(band_lines, amounts, edges)
        else:
            rows.append(band_lines)
    if _is_frame(rows) or _is_diagram(lines) or _is_mostly_empty(grid, rows, len(used)):
        return None
    merges = _merged_cells(grid, bands, first_rows, last_bands, used)
    columns = [(grid.xs[at] + CELL_INSET, grid.xs[at + 1] - CELL_INSET) for at in used]
    if len(used) < grid.column_count:
        rows = _renumbered(rows, used)
    return FoundTable(rows, columns, pieces, merges, sure=len(rows) > 1)


def _without_title_and_notes(grid: RuledGrid, bands: Bands) -> Bands:
    """The bands in order, less those at the top and the bottom that are only inside the frame."""
    order = sorted(bands)
    while order and _is_title_or_note(grid, bands[order[0]], at_top=True):
        del order[0]
    while order and _is_title_or_note(grid, bands[order[-1]], at_top=False):
        del order[-1]
    return {band: bands[band] for band in order}


def _is_title_or_note(grid: RuledGrid, band: list[CellLine], *, at_top: bool) -> bool:
    """Whether a band with no inner wall is a caption or plain text, and not a name over columns."""
    first, *others = band[0].values()
    if any(grid.has_wall(wall, body_y(first)) for wall in range(1, grid.column_count)):
        return False
    if any(map(holds_amount, others)):
        return False
    if is_caption(first):
        return True
    if any(len(line) > 1 for line in band):
        return False
    return not at_top or sum(len(first_of(line).text) for line in band) > LONGEST_GROUP_NAME


def _gather_tall_cells(grid: RuledGrid, bands: Bands) -> tuple[Bands, _LastBands]:
    """The bands with the text of each tall cell moved to its first, and where those cells end."""
    last_bands: _LastBands = {}
    if all(grid.whole_floors[band] for band in list(bands)[1:]):
        return bands, last_bands
    for at in range(grid.column_count):
        for run in _runs_without_floor(grid, bands, at):
            if _is_tall_cell([bands[band] for band in run], at):
                last_bands[run[0], at] = run[-1]
                lower = chain(*[bands[band] for band in run[1:]])
                bands[run[0]] += [{at: line.pop(at)} for line in lower if at in line]
    filled = {band: list(filter(None, lines)) for band, lines in bands.items() if any(lines)}
    return filled, last_bands


def _runs_without_floor(grid: RuledGrid, bands: Bands, column: int) -> list[list[int]]:
    """The runs of several bands between which no floor crosses the column."""
    runs: list[list[int]] = []
    for band in bands:
        floors = range(runs[-1][-1] + 1, band + 1) if runs else ()
        if runs and not any(grid.has_floor(floor, column) for floor in floors):
            runs[-1].append(band)
        else:
            runs.append([band])
    return [run for run in runs if len(run) > 1]


def _is_tall_cell(run: list[list[CellLine]], at: int) -> bool:
    """Whether these bands have one text in the column. Floors may also just stop short of it."""
    pieces = [line[at] for band in run for line in band if at in line]
    if not pieces or sum(map(holds_amount_or_date, pieces)) > 1:
        return False
    filled = sum(at in filled_columns(band) for band in run)
    return filled <= TALL_CELL_BANDS or filled < TALL_CELL_FILLED * len(run)


def _has_several_entries(
    band: list[CellLine], amounts: set[int], label_column: int, *, is_first: bool
) -> bool:
    """Whether a band has several lines of amounts, each of which is a row."""
    entries = _lines_of_amounts(band, amounts)
    if not is_first:
        return len(entries) > 1
    # The first band may be a header with figures in its names, but then it has no labels.
    labelled = sum(label_column in line for line in entries)
    return labelled > 1 or len(entries) > HEADER_FIGURE_LINES


def _lines_of_amounts(band: list[CellLine], amounts: set[int]) -> list[CellLine]:
    return [line for line in band if len(line) > 1 and has_amounts(line, amounts)]


def _is_unruled_list(
    band: list[CellLine], amounts: set[int], label_column: int, band_count: int
) -> bool:
    """Whether a band holds several rows of words: it is the whole body, or its cells begin anew."""
    is_whole_body = band_count < TABLE_ROWS and not amounts
    if is_whole_body and sum(len(line) > 1 for line in band) >= UNRULED_LIST_LINES:
        return True
    restarts = any(_begins_anew(above, line, label_column) for above, line in pairwise(band))
    return restarts and not _lines_of_amounts(band, amounts)


def _begins_anew(above: CellLine, line: CellLine, label_column: int) -> bool:
    """Whether a label and other cells all open with a capital, after white space."""
    if label_column not in line or len(line) == 1:
        return False
    label = line[label_column]
    spaced = label.y - first_of(above).y > NEW_ROW_GAP * label.size
    return spaced and all(piece.text[0].isupper() for piece in line.values())


def _is_frame(rows: list[CellRow]) -> bool:
    """Whether the lines only frame text: no cells stand side by side, or one is a page long."""
    side_by_side = any(len(filled_columns(row)) > 1 for row in rows)
    return not side_by_side or max(map(len, rows)) > LONGEST_CELL


def _is_diagram(lines: list[CellLine]) -> bool:
    """Whether the boxes hold only short labels and signs."""
    longest = max(len(piece.text) for line in lines for piece in line.values())
    return longest <= DIAGRAM_LABEL and is_formula(lines)


def _is_mostly_empty(grid: RuledGrid, rows: list[CellRow], used_columns: int) -> bool:
    """Whether the grid is that of a chart, or of a form that is not filled in."""
    cell_counts = [len(filled_columns(row)) for row in rows]
    if sum(cell_counts) >= GRID_FILLED * grid.column_count * max(grid.band_count, len(rows)):
        return False
    full_rows = sum(count > 1 for count in cell_counts)
    return full_rows < GRID_FULL_ROWS * len(rows) or used_columns <= grid.column_count / 2


def _merged_cells(
    grid: RuledGrid,
    bands: Bands,
    first_rows: dict[int, int],
    last_bands: _LastBands,
    used: list[int],
) -> list[Spanned]:
    """The cells that span several rows, or several of the `used` columns."""
    if not last_bands and min(grid.wall_shares[1:-1]) > WHOLE_WALL:
        return []
    merges: list[Spanned] = []
    for band, lines in bands.items():
        filled = filled_columns(lines)
        for at in filled:
            last_band = last_bands.get((band, at), band)
            top = first_rows[band]
            bottom = max(row for other, row in first_rows.items() if other <= last_band)
            left = used.index(at)
            right = bisect_left(used, _end_of_cell(grid, band, at, filled)) - 1
            if right > left or bottom > top:
                merges.append((top, left, bottom, right))
    return sorted(merges)


def _end_of_cell(grid: RuledGrid, band: int, at: int, filled: set[int]) -> int:
    """The first column after `at` that has a wall before it in this band, or text of its own."""
    y = (grid.ys[band] + grid.ys[band + 1]) / 2
    end = at + 1
    while end < grid.column_count and end not in filled and not grid.has_wall(end, y):
        end += 1
    return end


def _renumbered(rows: list[CellRow], used: list[int]) -> list[CellRow]:
    """The rows with the `used` columns numbered from 0."""
    numbers = {at: number for number, at in enumerate(used)}
    return [[{numbers[at]: piece for at, piece in line.items()} for line in row] for row in rows]
