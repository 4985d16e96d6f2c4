"""Finds the character that parts the cells of a delimited file."""

import re
from collections import Counter
from collections.abc import Sequence

from reader.sheets.thresholds import MIN_NAMES

NO_SEPARATOR = "\x1f"  # for a file of one column: no text holds it

_SEPARATORS = "\t;,|"  # the first wins a tie
_SAMPLE_ROWS = 200
_SAMPLE_LINES = 2_000  # to find those rows in, since a quoted cell may hold line breaks
_QUOTED_CELL = re.compile(r'(?<![^\t;,|\n]) ?"[^"]*+(?:""[^"]*+)*+" ?(?![^\t;,|\n])')
_SPACED = re.compile(r'"[^"]*"(?: (?:"[^"]*"|-?[\d.]+))+')
_OTHER_THAN_COMMA = re.compile(r"[;\t|]")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d+(?: ?[€%])?(?:[;\t|]|$))")
_COMMA_NUMBER = re.compile(r"-?[\d.' ]+(?:,\d+)?(?: ?[€%])?")
_COMMA_PROSE = re.compile(r"[^,\d]+, [^,\d]+")  # `Smith, Ada`


def find_separator(sample: str) -> str:
    """The separator that parts the most lines, into the same number of cells."""
    opening = "\n".join(sample.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES])
    if _is_parted_by_spaces(opening):
        return " "
    unquoted = _QUOTED_CELL.sub("q", opening).split("\n")[:_SAMPLE_ROWS]
    lines = [line for line in unquoted if line.strip()]
    if not lines:
        return NO_SEPARATOR
    best = max(_SEPARATORS, key=lambda separator: _score(separator, lines))
    if best in lines[0]:
        return best
    # The first line is a title, or else the name of the only column.
    if best == "," and _commas_are_in_cells(lines, sample):
        return NO_SEPARATOR
    return best if _parts_a_table(best, lines) else NO_SEPARATOR


def _is_parted_by_spaces(text: str) -> bool:
    """Whether most lines are quoted texts and numbers between spaces, as PX-Web can export."""
    lines = [line for line in text.split("\n")[:_SAMPLE_ROWS] if line]
    return sum(1 for line in lines if _SPACED.fullmatch(line)) > len(lines) / 2


def _score(separator: str, lines: Sequence[str]) -> int:
    """The lines that the separator parts, plus those that it parts into the commonest width."""
    if separator == ",":
        lines = [_without_decimal_commas(line) for line in lines]
    widths = Counter(count for line in lines if (count := line.count(separator)))
    return widths.total() + max(widths.values(), default=0)


def _without_decimal_commas(line: str) -> str:
    """The line without the commas of `12,50`, if it has another separator."""
    return _DECIMAL_COMMA.sub("", line) if _OTHER_THAN_COMMA.search(line) else line


def _commas_are_in_cells(lines: Sequence[str], sample: str) -> bool:
    """Whether the lines with a comma are all numbers, or all prose with no title set above it."""
    with_comma = [line for line in lines if "," in line]
    if all(map(_COMMA_NUMBER.fullmatch, with_comma)):
        return True
    has_title = "\n\n" in sample[: sample.find(",")]
    return not has_title and all(map(_COMMA_PROSE.fullmatch, with_comma))


def _parts_a_table(separator: str, lines: Sequence[str]) -> bool:
    """Whether the separator is in half the lines, or in a run of them under a long title.

    One column of prose has it only here and there. A header without rows has it several times.
    """
    parted = [index for index, line in enumerate(lines) if separator in line]
    opens_a_run = len(parted) > 1 and parted[1] == parted[0] + 1
    is_header = len(parted) == 1 and _is_names(lines[parted[0]].split(separator))
    return opens_a_run or is_header or len(parted) >= len(lines) / 2


def _is_names(cells: Sequence[str]) -> bool:
    """Whether the cells are several, and start with letters, where prose has spaces."""
    return len(cells) >= MIN_NAMES and all(cell[:1].isalpha() for cell in cells)
