"""Finds where a table starts, under its preamble: titles, a form, an export's details."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

from reader.sheets.layout import cues
from reader.sheets.layout.lines import Fit, LineInContext, SheetLine, blank_rows_between, fit_of
from reader.sheets.thresholds import (
    BRIEF_BLOCK_LINES,
    BRIEF_SUMMARY_LINES,
    LOOKAHEAD_LINES,
    MAX_KEYED_WIDTH,
    MAX_REMARK_SHARE,
    MIN_FORM_LINES,
    MIN_NAMES,
    NARROW_BLOCK_WIDTH,
    NEAR_LINES,
    PREAMBLE_WIDTH_SHARE,
)

_CODE = re.compile(r"\d{6}|[A-Z]{2}\d\d ?\d{4}")  # an account's number, or a time stamp


class Preamble(NamedTuple):
    """What stands above a table."""

    length: int  # in lines; the next line is the table's first
    is_form: bool  # if so, none of its lines can be an upper row of the header


def find_preamble(lines: Sequence[SheetLine]) -> Preamble:
    """The lines above the table.

    Most are recognised one by one. A form can be as wide as a table, so it is recognised by the
    full header that follows it.
    """
    start = next((at for at in range(len(lines)) if not _is_preamble(lines, at)), 0)
    following = range(start, min(start + LOOKAHEAD_LINES, len(lines) - 1))
    full_header = next((at for at in following if _names_all_columns(lines, at)), start)
    if full_header > start and _is_form_over(lines[start:full_header], _near(lines, full_header)):
        return Preamble(full_header, is_form=True)
    return Preamble(start, is_form=False)


def _near(lines: Sequence[SheetLine], at: int) -> LineInContext:
    return LineInContext(lines, at, NEAR_LINES)


# == Single lines


def _is_preamble(lines: Sequence[SheetLine], at: int) -> bool:
    """Whether the line at `at` stands above the table."""
    line, below = lines[at], LineInContext(lines, at).below
    if not below:
        return False
    if _is_failed_formulas(line):
        return True
    if line.width == 1 and any(lower.width > 1 for lower in lines[at:]):
        return not _is_one_column(below) or any(map(_looks_like_names, lines[at:]))
    return _is_title_or_detail(line, _usual_width(below)) or _has_better_header(lines, at)


def _is_failed_formulas(line: SheetLine) -> bool:
    """Whether the line is all errors like `#REF!`, which some exports keep in a hidden row."""
    return all(cell.kind == "mark" and len(cell.text) > 1 for cell in line.cells.values())


def _is_one_column(lines: Sequence[SheetLine]) -> bool:
    """Whether the lines are one column, in which a few rows may have a remark beside them."""
    return sum(1 for line in lines if line.width > 1) < MAX_REMARK_SHARE * len(lines)


def _looks_like_names(line: SheetLine) -> bool:
    return line.width >= MIN_NAMES and not line.has_values


def _usual_width(lines: Sequence[SheetLine]) -> int:
    """The width of a typical line, leaving out lone labels."""
    return median_high([line.width for line in lines if line.width > 1] or [1])


def _is_title_or_detail(line: SheetLine, table_width: int) -> bool:
    """Whether the line is too narrow for the table, or is written as a title, key or comment."""
    return (
        line.width <= PREAMBLE_WIDTH_SHARE * table_width
        or (line.width < table_width and cues.is_numbered_title(line))
        or (line.width <= MAX_KEYED_WIDTH and cues.is_keyed(line))
        or (line.width != table_width and line.label.startswith("# "))
    )


# == A block of details or a summary, before the real table


class _Contest(Enum):
    """Which of two lines opens the table."""

    FIRST_WINS = auto()
    RIVAL_WINS = auto()
    UNDECIDED = auto()


class _Block(NamedTuple):
    """The lines from a possible header down to a rival, a later line that may be the header."""

    lines: Sequence[SheetLine]
    width: int  # of the widest
    has_blank_row: bool  # among them, or between them and the rival
    lines_after: int  # how many follow them, the rival included

    @property
    def is_narrow(self) -> bool:
        return self.width <= NARROW_BLOCK_WIDTH


def _has_better_header(lines: Sequence[SheetLine], at: int) -> bool:
    """Whether the line opens a block of details or a summary, and the real table comes later."""
    width = 0
    for later in range(at + 1, min(len(lines) - 1, at + LOOKAHEAD_LINES)):
        width = max(width, lines[later - 1].width)
        has_blank_row = lines[later].row - lines[at].row > later - at
        block = _Block(lines[at:later], width, has_blank_row, len(lines) - later)
        rival = LineInContext(lines, later)
        if _is_rival(block, rival) and (outcome := _contest(block, rival)) != _Contest.UNDECIDED:
            return outcome == _Contest.RIVAL_WINS
    return False


def _is_rival(block: _Block, rival: LineInContext) -> bool:
    """Whether a later line could be a header: it has names, and a blank row or width parts it."""
    line = rival.line
    if line.width <= PREAMBLE_WIDTH_SHARE * block.width or line.text == block.lines[0].text:
        return False
    if not block.has_blank_row and block.width > PREAMBLE_WIDTH_SHARE * line.width:
        return False
    return _is_all_words(line) or (block.is_narrow and cues.is_series(rival))


def _contest(block: _Block, rival: LineInContext) -> _Contest:
    """Whether the table starts with the block's first line or with the rival."""
    if _is_keys_over_wide_table(block, rival.line):
        return _Contest.RIVAL_WINS
    if _is_all_words(rival.line) and not rival.fit.mismatching:
        return _Contest.UNDECIDED  # words over words may be any row
    if _is_stray_in_table(block, rival):
        return _Contest.FIRST_WINS
    if rival.line.width > block.width:
        if len(block.lines) > 1:
            return _Contest.RIVAL_WINS
        if block.is_narrow:  # right above the rival, it may be the upper row of the same header
            return _Contest.RIVAL_WINS if block.has_blank_row else _Contest.FIRST_WINS
    return _Contest.RIVAL_WINS if _is_brief_summary(block, rival) else _Contest.UNDECIDED


def _is_all_words(line: SheetLine) -> bool:
    return all(cell.kind == "word" for cell in line.cells.values())


def _is_keys_over_wide_table(block: _Block, rival: SheetLine) -> bool:
    """Whether keys and values end in a blank row, over a line that is clearly wider."""
    set_off = blank_rows_between(block.lines[-1], rival) > 0
    return block.is_narrow and set_off and rival.width > block.width + 1


def _is_stray_in_table(block: _Block, rival: LineInContext) -> bool:
    """Whether the block is names over rows like those under the rival, which is then a stray."""
    first, second, *_ = *block.lines, rival.line
    if rival.line.width > block.width or first.has_values:
        return False
    fit = fit_of(second, rival.kinds)
    return fit.matching > 0 and not fit.mismatching


def _is_brief_summary(block: _Block, rival: LineInContext) -> bool:
    """Whether the block is a few keys or figures, set apart from a longer table."""
    length = len(block.lines)
    if not block.has_blank_row or length > BRIEF_BLOCK_LINES or length >= block.lines_after:
        return False
    if block.is_narrow:
        return True
    return length <= BRIEF_SUMMARY_LINES and any(
        line.has_values and not cues.is_series(LineInContext([line, *rival.below], 0))
        for line in block.lines
    )


# == A form that runs into the header


def _names_all_columns(lines: Sequence[SheetLine], at: int) -> bool:
    """Whether the line is distinct words right over all columns of entries that have values."""
    candidate = _near(lines, at)
    line, rows = candidate.line, [lower for lower in candidate.below if lower.width > 1]
    # Where a form has just ended, a header is expected, so a smaller one is believed.
    ends_form = at > 0 and cues.is_form(lines[at - 1]) and not all(map(cues.is_form, rows))
    min_value_columns = 1 if ends_form else 2
    return (
        line.width > min_value_columns
        and _is_distinct_names(line)
        and _are_entries(rows, candidate)
        and candidate.kinds.keys() <= line.cells.keys()
        and candidate.fit.mismatching >= min_value_columns
    )


def _is_distinct_names(line: SheetLine) -> bool:
    return _is_all_words(line) and len(set(line.texts)) == line.width and not cues.is_form(line)


def _are_entries(rows: Sequence[SheetLine], header: LineInContext) -> bool:
    """Whether the rows under a header start with values that fit, and do not end as a form."""
    if not rows or not rows[0].has_values:
        return False
    return not fit_of(rows[0], header.kinds).mismatching and not cues.is_keyed(rows[-1])


def _is_form_over(block: Sequence[SheetLine], header: LineInContext) -> bool:
    """Whether the lines over a full header are a form, and neither a table nor more header rows."""
    if _belongs_to_table(block, header):
        return False
    if cues.is_form(block[0]) or (len(block) == 1 and cues.has_field(block[0])):
        return True
    has_fields = any(map(cues.has_field, block))
    has_values = any(line.has_values for line in block)
    if has_fields and (has_values or block[0].width < header.line.width):
        return True
    if has_values and _has_like_rows(block[1:]):
        return False  # a table of its own
    return _cannot_be_header_rows(block, header)


def _belongs_to_table(block: Sequence[SheetLine], header: LineInContext) -> bool:
    """Whether the block has the same header, or several rows like the entries under it."""
    entries = [line for line in block if _is_like_entries(line, header)]
    return len(entries) > 1 or any(line.text == header.line.text for line in block)


def _is_like_entries(line: SheetLine, header: LineInContext) -> bool:
    """Whether the line has several values where the entries do, or one and all their columns."""
    fit = fit_of(line, header.kinds)
    if fit == Fit(matching=1, mismatching=0):
        return line.cells.keys() == header.kinds.keys() and not cues.is_form(line)
    return fit.matching > 1


def _has_like_rows(lines: Sequence[SheetLine]) -> bool:
    """Whether two neighbours have the same kinds of cell in the same columns."""
    shapes = [{at: cell.kind for at, cell in line.cells.items()} for line in lines]
    return any(upper == lower for upper, lower in pairwise(shapes))


def _cannot_be_header_rows(block: Sequence[SheetLine], header: LineInContext) -> bool:
    """Whether the block holds what the upper rows of a header never do."""
    if cues.has_amounts(block[0]) or any(_CODE.search(line.text) for line in block):
        return True
    # Statisticians put years and groups over a header. Over dated entries nobody does.
    dated = "date" in header.kinds.values()
    return dated and (len(block) >= MIN_FORM_LINES or any(line.has_values for line in block))
