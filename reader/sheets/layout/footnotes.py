"""Finds where the table ends and its sources, legends and footnotes begin."""

import re
from collections.abc import Collection, Mapping, Sequence
from statistics import median_high
from typing import NamedTuple

from reader.language import pattern
from reader.sheets.labels import LIKELY, SURE, LabelKind, is_label, mentions, read_label
from reader.sheets.layout.lines import VALUES, CellKind, SheetLine, blank_rows_between, column_kinds
from reader.sheets.thresholds import (
    EXPLANATION_WORDS,
    FOOTNOTE_LENGTH_RATIO,
    FOOTNOTE_WIDTH_SHARE,
    MAX_CLOSING_LINES,
    MAX_FOOTNOTE_WIDTH,
    MIN_FULL_WIDTH,
    PHRASE_WORDS,
    SENTENCE_WORDS,
)

_OPENING = re.compile(
    rf"{pattern('FOOTNOTE_OPENERS')}(?:\(s\))?\s*(?:[:.]|$)"  # `Source:`
    r"|©|\*+\s*\w|[¹²³⁴⁵⁶⁷⁸⁹†]|[(\[]?(?:\d{1,2}|[a-z])[)\]]\s*\S|```"  # a footnote's sign
    r"|[-_=–—]{5,}$|(?:[a-z]|[.…*/–—-]{1,3}|\( ?\)) ?[:=] \w",  # a rule, or a sign's meaning
    re.IGNORECASE,
)
_BRACKETS = re.compile(
    rf"\( ?(?:{pattern('ANY_FIGURE')}|x)? ?\)(?!.*{pattern('NEGATIVE')})", re.IGNORECASE
)


class _Columns(NamedTuple):
    """The columns of the table whose last lines are in question."""

    kinds: Mapping[int, CellKind]
    width: int

    @property
    def first(self) -> int:
        return min(self.kinds)

    def holds_values(self, position: int) -> bool:
        return self.kinds.get(position) in VALUES

    def fitting_values(self, line: SheetLine) -> set[int]:
        """The positions at which the line has a value of its column's kind."""
        cells = line.cells.items()
        return {at for at, cell in cells if cell.kind in VALUES and cell.kind == self.kinds.get(at)}

    def words_among_values(self, line: SheetLine) -> set[int]:
        """The positions at which the line has words in a column of values."""
        cells = line.cells.items()
        return {at for at, cell in cells if cell.kind == "word" and self.holds_values(at)}


def find_footnotes(lines: Sequence[SheetLine], width: int) -> list[SheetLine]:
    """The footnotes among the last lines of a table whose header names `width` columns."""
    if not lines:
        return []
    full = [line for line in lines if line.width >= MIN_FULL_WIDTH] or lines
    columns = _Columns(column_kinds(full), max(width, median_high(line.width for line in full)))
    start = len(lines)
    while start > 1 and _could_be_note(lines[start - 1], columns):
        start -= 1
    for at in range(start, len(lines)):
        if _opens_notes(lines[at], lines[:at], columns):
            while at > start and _is_lone_phrase(lines[at - 1], lines[:start]):
                at -= 1
            return list(lines[at:])
    return []


def holds_no_entries(body: Sequence[SheetLine], names: Mapping[int, str]) -> bool:
    """Whether the lines under these names only close an export of a day without bookings.

    They are footers, totals of zero, and balances that do not move.
    """
    if len(names) < 2 or not 0 < len(body) <= MAX_CLOSING_LINES:
        return False
    dates = {at for at, name in names.items() if mentions(name, "DATE_NAMES")}
    balances = {at for at, name in names.items() if dates and is_label(name, "balance")}
    amounts: set[float] = set()
    for line in body:
        figures = {at: cell.number for at, cell in line.cells.items() if cell.number}
        if dates and _is_called(line, "balance", least=SURE):
            amounts.update(figures.values())
        elif not (figures.keys() <= balances and _is_footer_or_total(line, dates)):
            return False
    return len(amounts) <= 1


def _is_called(line: SheetLine, kind: LabelKind, *, least: int) -> bool:
    labels = (read_label(cell.text) for cell in line.cells.values() if cell.kind == "word")
    return any(label.kind == kind and label.weight >= least for label in labels if label)


def _is_footer_or_total(line: SheetLine, dates: Collection[int]) -> bool:
    """Whether a line without an amount is no entry, where entries have dates in these columns."""
    kinds = [cell.kind for cell in line.cells.values()]
    if "date" in kinds or kinds.count("word") > 1:
        return _is_called(line, "total", least=SURE)
    if _is_called(line, "total", least=LIKELY) or (line.width == 1 and _is_worded_as_note(line)):
        return True
    if "word" not in kinds:
        return bool(dates)
    return line.left in dates and sum(map(str.isalpha, line.label.split())) > 1


def bracket_legend(notes: Sequence[SheetLine]) -> SheetLine | None:
    """The footnote like `( ): fewer than 50 observations`, if there is one."""
    return next((line for line in notes if _BRACKETS.match(line.text)), None)


def _could_be_note(line: SheetLine, columns: _Columns) -> bool:
    """Whether the line is too unlike an entry to end the search for footnotes."""
    if _is_closing_balance(line, columns) or _explains_sign(line, columns):
        return True
    if line.width == 1:
        in_first_of_many = line.left == columns.first and columns.width >= MIN_FULL_WIDTH
        return not line.has_values or in_first_of_many
    if _is_total(line) or line.width > MAX_FOOTNOTE_WIDTH:
        return False
    return _is_keyed_note(line, columns) or _is_sparse_text(line, columns)


def _is_total(line: SheetLine) -> bool:
    return is_label(line.label, "total", "balance")


def _is_closing_balance(line: SheetLine, columns: _Columns) -> bool:
    """Whether the line is a bank's last, whose amount stands wherever there was room."""
    if columns.kinds.get(line.left) != "date" or not is_label(line.label, "balance"):
        return False
    return all(columns.kinds[at] != "number" for at in columns.fitting_values(line))


def _explains_sign(line: SheetLine, columns: _Columns) -> bool:
    """Whether the line has `...` or `1` in one cell and its meaning in the next."""
    _, *later_columns = columns.kinds
    if line.width != 2 or not any(map(columns.holds_values, later_columns)):
        return False
    (_, sign), (position, meaning) = line.cells.items()
    words, among_values = len(meaning.text.split()), columns.holds_values(position)
    if sign.kind == "mark":
        return meaning.kind == "word" and (words > 1 or among_values)
    numbered = bool(re.fullmatch("[1-9]", sign.text))
    return numbered and words >= EXPLANATION_WORDS and (among_values or meaning.text.endswith("."))


def _is_keyed_note(line: SheetLine, columns: _Columns) -> bool:
    """Whether the line is like `Source: | Census`."""
    if not line.label.endswith(":"):
        return False
    return line.width < columns.width or bool(_OPENING.match(line.label))


def _is_sparse_text(line: SheetLine, columns: _Columns) -> bool:
    """Whether the line is narrower than the table, and has no fitting value after its label."""
    if columns.fitting_values(line) - {line.left}:
        return False
    if columns.words_among_values(line) - {line.left}:
        return line.width < columns.width
    return line.width <= FOOTNOTE_WIDTH_SHARE * columns.width


def _opens_notes(line: SheetLine, before: Sequence[SheetLine], columns: _Columns) -> bool:
    """Whether the line is the first footnote. A sparse last row is data unless it stands out."""
    after_blank = blank_rows_between(before[-1], line) > 0
    if _is_total(line):
        return _is_closing_balance(line, columns)
    if _explains_sign(line, columns):
        return not _has_its_like(line, before)
    if columns.width == 1:
        stands_out = after_blank or columns.holds_values(line.left)
        return stands_out and bool(_OPENING.match(line.label))
    if line.left in columns.fitting_values(line):  # it starts as an entry does
        return after_blank and (bool(columns.words_among_values(line)) or _is_sentence(line.text))
    return _is_worded_as_note(line) or _stands_out(line, before, columns)


def _is_worded_as_note(line: SheetLine) -> bool:
    return bool(_OPENING.match(line.text)) or line.label.endswith(":")


def _stands_out(line: SheetLine, before: Sequence[SheetLine], columns: _Columns) -> bool:
    """Whether the line's place or its length sets it apart from the rows before it."""
    if columns.holds_values(line.left):
        return True
    familiar = _has_its_like(line, before[:-1])
    if blank_rows_between(before[-1], line) and (line.width == 1 or not familiar):
        return True
    if familiar and line.left != columns.first:
        return False  # an entry's text that runs on, as others did
    lengths = [len(upper.cells[line.left].text) for upper in before if line.left in upper.cells]
    longest = max(lengths, default=0)
    return _is_sentence(line.label) and len(line.label) > FOOTNOTE_LENGTH_RATIO * longest


def _has_its_like(line: SheetLine, others: Sequence[SheetLine]) -> bool:
    """Whether another line fills just the same columns."""
    return any(other.cells.keys() == line.cells.keys() for other in others)


def _is_sentence(text: str) -> bool:
    return len(text.split()) >= SENTENCE_WORDS


def _is_lone_phrase(line: SheetLine, table: Sequence[SheetLine]) -> bool:
    """Whether the line over a footnote is one more: a phrase, in a table that has no such row."""
    alone = line.width == 1 and len(line.label.split()) >= PHRASE_WORDS and not _is_total(line)
    return alone and all(other.width > 1 for other in table)
