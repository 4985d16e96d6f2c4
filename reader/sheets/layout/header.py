"""Finds the header: the rows that name the columns, under any titles and over the data."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import median_high

from reader.sheets.grid import Merge
from reader.sheets.labels import is_label, mentions
from reader.sheets.layout.lines import VALUES, Kind, Line, column_kinds

MAX_HEADER_ROWS = 6
_FEWEST_DETAILS = 5  # fewer such rows are more rows of the header
_LOOKAHEAD = 30  # the lines under a row that show what its columns hold
_LABEL_LENGTH = 40  # a lone text that is longer is a title
_YEAR = re.compile(r"(?:18|19|20)\d\d|2100")
_PERIOD = re.compile(rf"(?:{_YEAR.pattern})(?: ?[-–/] ?(?:{_YEAR.pattern}|\d\d))?")
_TABLE_NUMBER = re.compile(
    r"(?i:tab(?:le|elle|leau|ella|\.)|tavola|figure) ?[A-Z]?\d|[TG] ?\d+\.\d|[a-z]{2}-[dfie]-\d"
)
_FIELD = re.compile(r"[^:]*[^\W\d][^:]?\s?:\s+\S")
_CODE = re.compile(r"\d{6}|[A-Z]{2}\d\d ?\d{4}")  # an account's number, or a time stamp
_UNIT = re.compile(r"[(\[].*[)\]]")


def find_header(lines: Sequence[Line], merges: Sequence[Merge]) -> tuple[list[Line], int]:
    """The header's lines (none if the table has no header), and the row where the table starts."""
    start = next((at for at in range(len(lines)) if not _is_preamble(lines, at)), 0)
    later = next(
        (
            at
            for at in range(start, min(start + _LOOKAHEAD, len(lines) - 1))
            if _names_all(lines, at)
        ),
        start,
    )
    floor = later if _is_form_over(lines, start, later) else 0
    start = max(start, floor)
    if _is_data(lines, start) or _is_worded_first_row(lines, start):
        while start and _continues_data(lines, start - 1):
            start -= 1
        if not (start and _is_sparse_header(lines, start - 1)):
            return [], lines[start].row
        start -= 1
    end = start + 1
    if find_details(lines, end):
        return [lines[start]], lines[start].row
    while end < min(len(lines), start + MAX_HEADER_ROWS) and _extends(lines, start, end, merges):
        end += 1
    if end == start + MAX_HEADER_ROWS:  # no header is so tall: these are rows of details
        end = start + 1
    columns = sorted({*column_kinds(_below(lines, end - 1)), *lines[end - 1].cells})
    while end - start > 1 and _is_title(lines[start], lines[start + 1 : end], columns, merges):
        start += 1
    while start > floor and end - start < MAX_HEADER_ROWS:
        above, header = lines[start - 1], lines[start:end]
        apart = above.row + 1 < header[0].row
        if apart and (len(above.cells) < 2 or not _repeats(header) or above.left == columns[0]):
            break
        if _is_title(above, header, columns, merges):
            break
        start -= 1
    return list(lines[start:end]), lines[start].row


def find_details(lines: Sequence[Line], at: int) -> Sequence[Line]:
    """Rows like `Unit | %` and `Release date | ...` between a time series' names and its data."""
    end = next((n for n in range(at, len(lines)) if not _opens_with_word(lines[n])), at)
    details, data = lines[at:end], lines[end : end + _LOOKAHEAD]
    if len(details) < _FEWEST_DETAILS or len(data) < 2 or any(map(_opens_with_word, data[:3])):
        return ()
    kinds = column_kinds(data)
    unlike = [line for line in details if _compare(line, kinds)[1] > (min(kinds) in line.cells)]
    dated = all(line.left == min(kinds) for line in (*details, data[0])) and (
        data[0].cells[data[0].left].kind == "date" or _YEAR.match(data[0].label)
    )
    return details if dated and 2 * len(unlike) > len(details) else ()


def _opens_with_word(line: Line) -> bool:
    return line.cells[line.left].kind == "word" and not _YEAR.match(line.label)


def is_filler(line: Line) -> bool:
    """A last header row that names nothing: dashes for units, or the columns' numbers."""
    texts = [cell.text.strip("()") for cell in line.cells.values()]
    counting = len(texts) > 2 and texts == [str(number + 1) for number in range(len(texts))]
    return counting or _is_rule(line)


def _is_rule(line: Line) -> bool:
    return len(line.cells) > 1 and not line.text.strip("-–=_*()| ")


def has_amounts(line: Line) -> bool:
    """Whether it holds a number that is no year, week or size, as a header seldom does."""
    return any(cell.kind == "number" and not cell.text.isdecimal() for cell in line.cells.values())


def _below(lines: Sequence[Line], at: int) -> Sequence[Line]:
    return lines[at + 1 : at + 1 + _LOOKAHEAD]


def _is_keyed(line: Line) -> bool:
    """Like `Account: | 1234`, as exports put over their table."""
    last = line.cells[max(line.cells)].text
    return line.label.endswith(":") and (len(line.cells) == 1 or not last.endswith(":"))


def is_form(line: Line) -> bool:
    """Fields like `Name: X`, an account's balance, or an export's details: no names of columns."""
    cells = line.cells.values()
    keys = sum(
        one.text.endswith(":") and not two.text.endswith(":") for one, two in pairwise(cells)
    )
    fields = 2 * keys + sum(bool(_FIELD.match(cell.text)) for cell in cells)
    if 3 * fields > 2 * len(cells) or (keys and has_amounts(line)):
        return True
    stated = line.has_values and any(is_label(cell.text, "balance") for cell in cells)
    return stated and (has_amounts(line) or len(cells) == 2)


def _has_field(line: Line) -> bool:
    """Like `is_form`, for a line that is no entry: a date after a word, or a page's number."""
    kinds = [cell.kind for cell in line.cells.values()]
    dated = 0 < kinds.count("date") == list(pairwise(kinds)).count(("word", "date"))
    keys = [cell.text for cell in line.cells.values()][::2]
    fields = len(kinds) == 2 * len(keys) > 2 and all(mentions(key, "FIELDS") for key in keys)
    return is_form(line) or dated or fields or mentions(line.text, "PAGE_MARKS")


def _is_preamble(lines: Sequence[Line], at: int) -> bool:
    line, below = lines[at], _below(lines, at)
    if not below:
        return False
    width = len(line.cells)
    if all(cell.kind == "mark" and len(cell.text) > 1 for cell in line.cells.values()):
        return True  # the failed formulas that some exports keep in a hidden first row
    wide = [len(other.cells) for other in below if len(other.cells) > 1]
    if width == 1 and any(len(other.cells) > 1 for other in lines[at:]):
        # A title, unless it heads one column in which a few rows have a remark.
        return 4 * len(wide) >= len(below) or any(map(_is_names, lines[at:]))
    usual = median_high(wide) if wide else 1
    if width < usual and _is_numbered_title(line):
        return True
    if 2 * width <= usual and not _names_values(lines, at):
        return True
    if (_is_keyed(line) and width <= 3) or (line.label.startswith("# ") and width != usual):
        return True
    return _has_better_header(lines, at)


def _is_form_over(lines: Sequence[Line], at: int, later: int) -> bool:
    """Whether these lines are a form that runs, with or without a blank row, into a header."""
    if not (block := lines[at:later]):
        return False
    shapes = [[(place, cell.kind) for place, cell in line.cells.items()] for line in block]
    kinds = column_kinds(_below(lines, later)[:5])
    entries = [
        line
        for line in block
        if _compare(line, kinds)[0] > 1
        or (
            _compare(line, kinds) == (1, 0)
            and line.cells.keys() == kinds.keys()
            and not is_form(line)
        )
    ]
    if len(entries) > 1 or any(line.text == lines[later].text for line in block):
        return False
    if is_form(block[0]) or (len(block) == 1 and _has_field(block[0])):
        return True
    formed = any(map(_has_field, block))
    valued = any(line.has_values for line in block)
    if valued and not formed and any(one == other for one, other in pairwise(shapes[1:])):
        return False  # the rows of a table
    narrow = len(block[0].cells) < len(lines[later].cells)
    coded = any(_CODE.search(cell.text) for line in block for cell in line.cells.values())
    # Statisticians put years and groups over a header. Over dated entries nobody does.
    dated = "date" in kinds.values()
    return (
        (formed and (narrow or valued))
        or coded
        or has_amounts(block[0])
        or (dated and (valued or len(block) > 2))
    )


def _names_all(lines: Sequence[Line], at: int) -> bool:
    """Distinct words right over all the columns of the entries, among which are values."""
    line, below = lines[at], _below(lines, at)[:5]
    texts = {cell.text for cell in line.cells.values() if cell.kind == "word"}
    rows = [other for other in below if len(other.cells) > 1]
    fewest = 1 if at and is_form(lines[at - 1]) and not all(map(is_form, rows)) else 2
    if not fewest < len(texts) == len(line.cells) or is_form(line) or not rows:
        return False
    kinds = column_kinds(below)
    named = kinds.keys() <= line.cells.keys() and _compare(line, kinds)[1] >= fewest
    return (
        named and rows[0].has_values and not _compare(rows[0], kinds)[1] and not _is_keyed(rows[-1])
    )


def _is_numbered_title(line: Line) -> bool:
    numbers = [cell for cell in line.cells.values() if _TABLE_NUMBER.match(cell.text)]
    return len(line.cells) == 2 and len(numbers) == 1


def _is_names(line: Line) -> bool:
    return len(line.cells) > 2 and not line.has_values


def _names_values(lines: Sequence[Line], at: int) -> bool:
    """Names that stand right over the data, though half its columns have none."""
    line = lines[at]
    return (
        not line.has_values
        and not _is_keyed(line)
        and lines[at + 1].row == line.row + 1
        and lines[at + 1].has_values
        and _is_data(lines, at + 1)
        and not _has_better_header(lines, at)
    )


def _has_better_header(lines: Sequence[Line], at: int) -> bool:
    """Whether this line opens a block of details or a summary, and the real table comes later."""
    first = lines[at]
    widest = len(first.cells)
    for later in range(at + 1, min(len(lines) - 1, at + _LOOKAHEAD)):
        line, below, width = lines[later], _below(lines, later), len(lines[later].cells)
        before, widest = widest, max(widest, width)
        apart = line.row - first.row > later - at
        worded = all(cell.kind == "word" for cell in line.cells.values())
        if 2 * width <= before or line.text == first.text or not (apart or width >= 2 * before):
            continue
        if not (worded or (before <= 2 and is_series(line, below))):
            continue
        if apart and width > before + 1 and before <= 2 and lines[later - 1].row + 1 < line.row:
            return True
        kinds = column_kinds(below)
        if worded and not _compare(line, kinds)[1]:
            continue
        same, different = _compare(lines[at + 1], kinds)
        if width <= before and same and not different and not first.has_values:
            return False  # the table began at `first`, and the later words are stray cells
        brief = later - at <= 5 and len(lines) - later > later - at
        valued = any(other.has_values and not is_series(other, below) for other in lines[at:later])
        if width > before and (later > at + 1 or before <= 2):
            return apart or later > at + 1
        if apart and brief and (before <= 2 or (valued and later - at <= 3)):
            return True
    return False


def _compare(line: Line, kinds: Mapping[int, Kind]) -> tuple[int, int]:
    """How many of its cells in columns of values are such a value, and how many something else."""
    pairs = [(cell.kind, kinds[at]) for at, cell in line.cells.items() if kinds.get(at) in VALUES]
    same = sum(own == usual for own, usual in pairs)
    return same, sum(own not in (usual, "mark") for own, usual in pairs)


def is_series(line: Line, below: Sequence[Line]) -> bool:
    """Years, or evenly spaced numbers such as weeks or sizes, which name the columns."""
    numbers = {at: cell.text for at, cell in line.cells.items() if cell.kind == "number"}
    if numbers and all(map(_YEAR.fullmatch, numbers.values())):
        under = [other.cells[at].text for other in below for at in numbers if at in other.cells]
        years = sum(bool(_YEAR.fullmatch(text)) for text in under)
        if 2 * years < len(under) or any(
            re.fullmatch(r"[\d.,']+", t) and not _YEAR.fullmatch(t) for t in under
        ):
            return True
    return _is_even(line) and not any(map(_is_even, below[:3]))


def _is_even(line: Line) -> bool:
    texts = [cell.text for cell in line.cells.values() if cell.kind == "number"]
    if len(texts) < 3 or not all(text.isdecimal() and len(text) < 10 for text in texts):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(texts)}
    return len(steps) == 1 and steps != {0}


def _is_data(lines: Sequence[Line], at: int) -> bool:
    line, below = lines[at], _below(lines, at)
    if not below:
        return line.has_values
    kinds = column_kinds(below)
    same, different = _compare(line, kinds)
    if is_series(line, below):
        return False
    if same:
        stub = min(kinds)
        corner = kinds[stub] == "word" and line.left > stub
        return not different and not (corner and all(stub in other.cells for other in below))
    if different or any(other.cells == line.cells for other in below):
        return False
    echoes = sum(
        any(other.cells.get(position) == cell for other in below)
        for position, cell in line.cells.items()
    )
    return len(line.cells) > 1 and 2 * echoes > len(line.cells)


def _is_worded_first_row(lines: Sequence[Line], at: int) -> bool:
    """`Under 1` over ages, or `Total` over years: figures like the rest, under a sparse header."""
    line, below = lines[at], _below(lines, at)
    if not at or not below or len(lines[at - 1].cells) < 2 or lines[at - 1].left <= line.left:
        return False
    same, different = _compare(line, column_kinds(below))
    worded = line.cells[line.left].kind == "word"
    return worded and same > 0 and different == 1 and not is_series(line, below)


def _continues_data(lines: Sequence[Line], at: int) -> bool:
    line = lines[at]
    return line.has_values and line.row + 1 == lines[at + 1].row and not _is_keyed(line) and (
        _is_data(lines, at)
    )  # fmt: skip


def _is_sparse_header(lines: Sequence[Line], at: int) -> bool:
    line, kinds = lines[at], column_kinds(_below(lines, at))
    if _is_keyed(line) or (len(line.cells) == 1 and line.left <= min(kinds)):
        return False
    return not _is_data(lines, at)


def _extends(lines: Sequence[Line], start: int, at: int, merges: Sequence[Merge]) -> bool:
    """Whether this line is one more row of the header that begins at `start`."""
    header, line, below = lines[start:at], lines[at], _below(lines, at)
    if not below:
        return False
    kinds = column_kinds(below)
    same, different = _compare(line, kinds)
    gaps = {position for position in kinds if all(position not in up.cells for up in header)}
    fills = bool((gaps - {min(kinds)}) & line.cells.keys()) or _repeats(header)
    merged = any(header[0].row <= merge.top < line.row <= merge.bottom for merge in merges)
    if is_form(line) or (is_label(line.label, "balance") and line.has_values):
        return False
    if is_filler(line) and (line.left > min(kinds) or not same):
        return True
    if _is_periods(line, below) and line.left > min(kinds):
        return True
    if same:
        return (merged or (fills and same > 1)) and is_series(line, below)
    if merged:
        return True
    in_text = [position for position in line.cells if kinds.get(position) not in VALUES]
    if not different:  # only names of text columns can be in it
        inset = line.left > min(kinds) == header[0].left
        stub_names = all(other.has_values for other in below if len(other.cells) > 1)
        return fills and not line.has_values and (inset or stub_names)
    if len(line.cells) == 1 and (
        header[-1].row + 1 < line.row or any(_is_section(two, line.left) for two in pairwise(below))
    ):
        return False
    if fills or not in_text or (line.left > min(kinds) and different > 1):
        return True
    if all(_UNIT.fullmatch(cell.text) for cell in line.cells.values()):
        return True
    # A second full row of names, such as codes under labels, or a row of units.
    texts = [cell.text for at, cell in line.cells.items() if kinds.get(at) in VALUES]
    valued = sum(kind in VALUES for kind in kinds.values())
    echoed = any(other.cells.get(at) == line.cells[at] for other in below for at in line.cells)
    if _is_wrapped(header[-1], line, below) and different > 1 and not echoed:
        return True
    return different == valued > 1 and len(set(texts)) > 1 and not echoed


def _is_periods(line: Line, below: Sequence[Line]) -> bool:
    """`2019`, `2010-2019`, `2004/09`: when each column was measured."""
    under = [other.cells[at].text for other in below for at in line.cells if at in other.cells]
    return (
        len(line.cells) > 1
        and all(_PERIOD.fullmatch(cell.text) for cell in line.cells.values())
        and 2 * sum(bool(_PERIOD.fullmatch(text)) for text in under) < len(under)
    )


def _is_wrapped(upper: Line, line: Line, below: Sequence[Line]) -> bool:
    """Names that run on in the next row, as they were typed before cells could wrap."""
    broken = any(cell.text.endswith("-") for at, cell in upper.cells.items() if at in line.cells)
    set_off = upper.row + 1 == line.row and (line.row + 1 < below[0].row or not below[0].has_values)
    return broken or set_off


def _is_section(pair: tuple[Line, Line], position: int) -> bool:
    label, first = pair
    return list(label.cells) == [position] and not label.has_values and len(first.cells) > 1


def _repeats(header: Sequence[Line]) -> bool:
    """Whether two columns would get the same name from these rows alone."""
    names = [
        tuple(line.cells[position].text for line in header if position in line.cells)
        for position in {position for line in header for position in line.cells}
    ]
    return len(set(names)) < len(names)


def _is_title(
    line: Line, header: Sequence[Line], columns: Sequence[int], merges: Sequence[Merge]
) -> bool:
    """Whether a line right over the header is about the table, and not about some columns."""
    named = {position for lower in header for position in lower.cells}
    spans = [merge for merge in merges if merge.top == line.row and merge.right > merge.left]
    first, last = columns[0], columns[-1]
    if _is_keyed(line) or _has_field(line) or has_amounts(line) or _is_rule(line):
        return True
    if any(span.left <= first and span.right >= last for span in spans):
        return True
    if _is_numbered_title(line):
        return True
    if any(span.left > first for span in spans):
        return False
    places = list(line.cells)
    short = all(len(cell.text) <= _LABEL_LENGTH for cell in line.cells.values())
    if places == [first]:
        return not any(merge.top == line.row < merge.bottom for merge in merges)
    if all(position not in named and first <= position <= last for position in places):
        return not short
    if len(places) == 1:
        inner = first < line.left < last or (len(named) == 1 and line.left in named)
        return not (short and inner and (_repeats(header) or first not in named))
    if 2 * len(places) > len(columns) + 1 or not set(columns) <= named:
        return False
    if _repeats(header):
        return places == [first, last]
    dated = any(cell.kind == "date" or ":" in cell.text for cell in line.cells.values())
    return dated or not short or (places[0] <= first and places[1] in (first + 1, last))
