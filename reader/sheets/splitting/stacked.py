"""Where one table ends and another begins under it."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise, takewhile

import polars as pl

from reader.language.folding import fold
from reader.sheets.grid import Merge, positions
from reader.sheets.labels import is_label, mentions, read_label
from reader.sheets.layout import header
from reader.sheets.layout.lines import VALUES, Kind, Line, column_kinds, read_lines
from reader.sheets.table import ROW

MAX_TABLES = 200
_FEW_CELLS = 20_000  # all their lines are looked at
_MAX_SUSPECTS, _AROUND, _TOP = 600, 6, 150
_VALUE = r"^(?:[A-Z]{3}|Fr\.)?[^A-Za-z]*[0-9][^A-Za-z]*(?:[A-Z]{1,3})?$"
_YEAR = r"^(?:19|20)[0-9]{2}(?:[/-][0-9]{2,4})?$"


def find_starts(
    piece: pl.DataFrame, merges: Sequence[Merge], declared: Collection[int]
) -> list[tuple[int, int | None]]:
    """The first row of each table with its titles, and its header's row if a form precedes it.

    `declared` are the rows that the workbook calls headers.
    """
    suspects = {*_suspects(piece), *declared} - {piece[ROW][0]}
    starts: list[tuple[int, int | None]] = [(piece[ROW][0], None)]
    lines = _lines_around(piece, suspects) if suspects else []
    while lines and len(starts) < MAX_TABLES:
        names, first = header.find_header(lines[:_TOP], merges)
        top = next(at for at, line in enumerate(lines) if line.row == first)
        if _holds_table(lines[:top], declared):
            cut: int | None = top
        else:
            cut = _next_header(lines, top, len(names), suspects, declared)
            if cut is None:
                break
            if _is_form(lines[top:cut], lines[cut:], declared):
                starts[-1], lines = (starts[-1][0], lines[cut].row), lines[cut:]
                continue
        lines = lines[_with_titles(lines, cut or 0) :]
        starts.append((lines[0].row, None))
    return starts


def _suspects(piece: pl.DataFrame) -> list[int]:
    """Rows of words under a row with values, and in a small sheet those after a blank row."""
    worded = piece
    # The last row mostly shows which columns hold values, and each of those leaves few rows.
    for at in sorted(positions(piece), key=lambda at: not re.match(_VALUE, piece[at][-1] or "")):
        value = worded[at].str.contains(_VALUE)
        if value.any():
            worded = worded.filter((~value | worded[at].str.contains(_YEAR)).fill_null(True))
    leading = (worded[ROW] == piece[ROW].head(worded.height)).sum()
    found: list[int] = []
    if 0 < leading < worded.height or (not leading and worded.height):
        cells = pl.sum_horizontal(pl.exclude(ROW).is_not_null())
        worded = worded.slice(int(leading)).filter(cells > 1)
        if worded.height > _MAX_SUSPECTS:  # lines that go on with the text of the row above
            worded = worded.filter(cells == cells.max())
        found += worded[ROW].head(_MAX_SUSPECTS).to_list()
    if piece.height * piece.width <= _FEW_CELLS:
        gaps = piece[ROW].filter(piece[ROW].diff() > 1).to_list()
        found += [row + step for row in gaps for step in (0, 1, 2)]
    return found


def _lines_around(piece: pl.DataFrame, rows: Collection[int]) -> list[Line]:
    if piece.height * piece.width > _FEW_CELLS:
        places = piece[ROW].search_sorted(pl.Series(list(rows)))
        near = {at + step for at in places for step in range(-_AROUND, _AROUND + 1)}
        near |= {*range(_TOP), *range(piece.height - _AROUND, piece.height)}
        piece = piece[sorted(at for at in near if 0 <= at < piece.height)]
    return read_lines(piece)


def _next_header(
    lines: Sequence[Line],
    top: int,
    height: int,
    suspects: Collection[int],
    declared: Collection[int],
) -> int | None:
    names, body = lines[top : top + height], top + height
    kinds = column_kinds(_block(lines, body - 1, 30))
    for at in range(body + 1, len(lines)):
        if lines[at].row in declared:
            return at
        if lines[at].row not in suspects or len(lines[at].cells) < 2:
            continue
        if any(_folded(lines[at]) == _folded(own) for own in names):
            if _starts_anew(lines, top, at):
                return at
        elif _is_header(lines, at, names, kinds) and not _precedes(lines, at, names):
            return at
    return None


def _precedes(lines: Sequence[Line], at: int, names: Sequence[Line]) -> bool:
    """Whether it is a title over the same header again."""
    worded = takewhile(lambda line: not header.has_amounts(line), lines[at + 1 : at + 4])
    return any(_folded(line) == _folded(own) for line in worded for own in names)


def _is_header(
    lines: Sequence[Line], at: int, names: Sequence[Line], kinds: Mapping[int, Kind]
) -> bool:
    line, below = lines[at], _block(lines, at, 5)
    own = column_kinds(below)
    texts = _folded(line)
    if header.is_form(line) or len(set(texts)) < min(len(texts), 2 + (len(texts) > 3)):
        return False
    if line.has_values and not (_is_yearly(line, names) or _is_dated(line, own)):
        return False
    words = [place for place, cell in line.cells.items() if cell.kind != "mark"]
    over_own = sum(own.get(place) in VALUES for place in words)
    over_upper = sum(kinds.get(place) in VALUES for place in words)
    start = _with_titles(lines, at)
    gap = lines[start].row - lines[start - 1].row - 1
    closed = is_label(lines[start - 1].label, "total", "balance") or start < at
    known = {text for name in names for text in _folded(name)} & set(texts)
    if not over_own:  # a table of texts, or one that has no rows
        set_off = gap > 0 and over_upper > 1 and len(words) > 2
        return set_off and not any(other.has_values for other in below)
    if sum(place in line.cells for place in own) < 0.6 * len(own):
        return False
    alike = (
        all(kinds.get(place, kind) == kind for place, kind in own.items())
        and own.keys() <= kinds.keys()
    )
    signs = (gap > 0) + (gap > 1) + closed + (over_own > 1) + (over_own > 2) + (not alike)
    signs += bool(known) + any(mentions(text, "AMOUNT_NAMES") for text in texts[1:])
    return signs >= (2 if gap else 3)


def _is_yearly(line: Line, names: Sequence[Line]) -> bool:
    """An amount may look like a year. Years come in a row, or near those of the first header."""
    texts = [cell.text for cell in line.cells.values() if cell.kind in VALUES]
    if not all(re.match(_YEAR, text) for text in texts):
        return False
    known = [int(year) for name in names for year in re.findall(r"\b(?:19|20)\d\d\b", name.text)]
    years = [int(text[:4]) for text in texts]
    near = any(abs(years[0] - year) < 3 for year in known)
    return near or any(abs(one - other) == 1 for one, other in pairwise(years))


def _is_dated(line: Line, kinds: Mapping[int, Kind]) -> bool:
    """Dates that name columns of figures."""
    valued = [(cell.kind, kinds.get(at)) for at, cell in line.cells.items() if cell.kind in VALUES]
    return all(pair == ("date", "number") for pair in valued)


def _starts_anew(lines: Sequence[Line], top: int, at: int) -> bool:
    """A header that comes again: after a grand total or under a title of its own, not a page's."""
    start = _with_titles(lines, at)
    titles = [line for line in lines[start:at] if not line.has_values or header.is_form(line)]
    near = [
        cell.text
        for line in lines[max(start - 2, top + 1) : at + 2]
        for cell in line.cells.values()
    ]
    if any(mentions(text, "PAGE_MARKS") or mentions(text, "PART_TOTALS") for text in near):
        return False
    closing, opening = _total(lines[start - 1]), lines[at + 1 : at + 2]
    if any(_carries(lines[start - 1], line) for line in opening) or _has_grand_total(lines, top):
        return False
    first = {_undated(line) for line in lines[:top]}
    return closing or (bool(first) and any(_undated(line) not in first for line in titles))


def _total(line: Line) -> bool:
    labels = (read_label(cell.text) for cell in line.cells.values() if cell.kind == "word")
    return line.has_values and any(own and own.kind in ("total", "balance") for own in labels)


def _carries(last: Line, first: Line) -> bool:
    figures = [{cell.number for cell in line.cells.values()} - {None, 0} for line in (last, first)]
    carried = any(is_label(cell.text, "balance") for cell in first.cells.values())
    return carried and (bool(figures[0] & figures[1]) or not _total(last))


def _has_grand_total(lines: Sequence[Line], top: int) -> bool:
    """A last total that is the sum of those of the sections makes them one table."""
    *sections, grand = [line for line in lines[top:] if _total(line)] or lines[-1:]
    for at, cell in grand.cells.items():
        parts = [own for line in sections if at in line.cells and (own := line.cells[at].number)]
        if cell.number and len(parts) > 1 and abs(sum(parts) - cell.number) < 0.01:
            return True
    return False


def _holds_table(lines: Sequence[Line], declared: Collection[int]) -> bool:
    """Whether what was taken for a preamble has a header over rows that are alike."""
    for at, line in enumerate(lines):
        if line.row in declared:
            return True
        if len(line.cells) > 1 and not line.has_values and not header.is_form(line):
            rows = [row for row in _block(lines, at, 9) if _is_entry(row, line)]
            if len(rows) > 2 or (len(rows) == 2 and mentions(line.text, "AMOUNT_NAMES")):
                return True
    return False


def _is_entry(row: Line, names: Line) -> bool:
    figures = any(cell.kind == "number" for cell in list(row.cells.values())[1:])
    plain = not row.label.endswith(":") and not is_label(row.label, "balance")
    return figures and plain and row.cells.keys() <= names.cells.keys()


def _is_form(upper: Sequence[Line], lower: Sequence[Line], declared: Collection[int]) -> bool:
    """An invoice's number, date and terms, or an account's details, over the real table."""
    if upper[0].row in declared or _folded(upper[0]) == _folded(lower[0]):
        return False
    rows = [line for line in _block(lower, 0, 3) if line.has_values]
    valued = [line for line in upper[1:] if line.has_values and not header.is_form(line)]
    width = max(len(line.cells) for line in upper)
    if len(valued) < 2:
        return len(rows) > len(valued) or (bool(rows) and width < len(lower[0].cells))
    return bool(rows) and width < len(lower[0].cells) and not _holds_table(upper, ())


def _with_titles(lines: Sequence[Line], at: int) -> int:
    """Where the titles over the header at `at` begin."""
    start = at
    while start > 2 and at - start < _AROUND - 1 and _is_title(lines[start - 1]):
        start -= 1
    return next((n for n in range(start, at + 1) if lines[n - 1].row + 1 < lines[n].row), start)


def _is_title(line: Line) -> bool:
    if len(line.cells) == 1:
        return line.cells[line.left].kind != "number" or bool(re.match(_YEAR, line.label))
    return not _total(line) and (not line.has_values or line.label.endswith(":"))


def _block(lines: Sequence[Line], at: int, most: int) -> list[Line]:
    """The lines under this one, up to the next blank row or row of words after some values."""
    block = list(lines[at + 1 : at + 2])
    for high, low in pairwise(lines[at + 1 : at + 1 + most]):
        ends = high.row + 1 < low.row or (len(low.cells) > 1 and not low.has_values)
        if (ends and any(line.has_values for line in block)) or (
            high.row + 1 < low.row and most < 9
        ):
            break
        block.append(low)
    return block


def _folded(line: Line) -> list[str]:
    return [fold(cell.text) for cell in line.cells.values()]


def _undated(line: Line) -> str:
    """Without a page's number."""
    return re.sub(r"\b[0-9]{1,2}(?: ?/ ?[0-9]{1,2})?$", "", line.text)
