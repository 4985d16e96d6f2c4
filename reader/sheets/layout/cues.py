"""What one line looks like: a form's fields, a rule, a series of years, a row of data."""

import re
from collections.abc import Sequence
from itertools import pairwise

from reader.language import pattern
from reader.language.figures import YEAR_OF_A_SERIES
from reader.sheets.labels import is_label, mentions
from reader.sheets.layout.lines import LineInContext, SheetLine
from reader.sheets.thresholds import (
    FORM_FIELD_SHARE,
    MAX_SERIES_DIGITS,
    MIN_SERIES_LENGTH,
    OPENING_LINES,
)

_YEAR = re.compile(YEAR_OF_A_SERIES)
_PERIOD = re.compile(rf"{YEAR_OF_A_SERIES}(?: ?[-–/] ?(?:{YEAR_OF_A_SERIES}|\d\d))?")
_DIGITS = re.compile(r"[\d.,']+")
_TABLE_NUMBER = re.compile(
    rf"(?i:{pattern('SHEET_CAPTIONS')}) ?[A-Z]?\d"  # Table 3
    r"|[TG] ?\d+\.\d|[a-z]{2}-[dfie]-\d"  # T 1.2 and je-d-01, of the Swiss statistical office
)
_FIELD = re.compile(r"[^:]*[^\W\d][^:]?\s?:\s+\S")  # `Name: X` in one cell


def has_amounts(line: SheetLine) -> bool:
    """Whether the line holds a number that is no year, week or size, as a header seldom does."""
    return any(cell.kind == "number" and not cell.text.isdecimal() for cell in line.cells.values())


def opens_with_year(line: SheetLine) -> bool:
    """Whether the line's label is like `2019` or `2019 Q1`."""
    return bool(_YEAR.match(line.label))


def is_rule(line: SheetLine) -> bool:
    """Whether the line is a rule typed as dashes."""
    return line.width > 1 and not line.text.strip("-–=_*()| ")


def is_filler(line: SheetLine) -> bool:
    """Whether a row of a header names nothing: dashes for units, or the columns' numbers."""
    texts = [text.strip("()") for text in line.texts]
    return (line.width >= MIN_SERIES_LENGTH and _counts_from_one(texts)) or is_rule(line)


def is_numbered_title(line: SheetLine) -> bool:
    """Whether the line is a table's number and its title, like `Table 3 | Population`."""
    return line.width == 2 and sum(1 for text in line.texts if _TABLE_NUMBER.match(text)) == 1


# == Forms


def is_keyed(line: SheetLine) -> bool:
    """Whether the line is like `Account: | 1234`, as exports put over their table."""
    return line.label.endswith(":") and (line.width == 1 or not line.texts[-1].endswith(":"))


def is_form(line: SheetLine) -> bool:
    """Whether the line holds fields like `Name: X` or a balance, and so names no columns."""
    texts = line.texts
    keys = [key for key, value in pairwise(texts) if key.endswith(":") and not value.endswith(":")]
    cells_in_fields = 2 * len(keys) + sum(1 for text in texts if _FIELD.match(text))
    if cells_in_fields / line.width > FORM_FIELD_SHARE:
        return True
    return (bool(keys) and has_amounts(line)) or _states_balance(line)


def _states_balance(line: SheetLine) -> bool:
    """Whether the line is like `Opening balance | 1200`. A column named Balance has no amount."""
    labelled = line.has_values and any(is_label(text, "balance") for text in line.texts)
    return labelled and (has_amounts(line) or line.width == 2)


def has_field(line: SheetLine) -> bool:
    """Whether a line that is known to be no entry belongs to a form.

    It accepts more than `is_form`, since an entry too may have a date after a word.
    """
    return (
        is_form(line)
        or _has_labelled_dates(line)
        or _has_fields_without_colons(line)
        or mentions(line.text, "PAGE_MARKS")
    )


def _has_labelled_dates(line: SheetLine) -> bool:
    """Whether the line has dates, each after a word, like `From | 1.3.26 | to | 31.3.26`."""
    kinds = [cell.kind for cell in line.cells.values()]
    return 0 < kinds.count("date") == list(pairwise(kinds)).count(("word", "date"))


def _has_fields_without_colons(line: SheetLine) -> bool:
    """Whether the line is several known keys and their values: `Name | Ada | Month | May`."""
    keys = line.texts[::2]
    paired = len(keys) > 1 and line.width == 2 * len(keys)
    return paired and all(mentions(key, "FIELDS") for key in keys)


# == Numbers that are names


def is_series(candidate: LineInContext) -> bool:
    """Whether the line's numbers name the columns: years, or evenly spaced weeks or sizes."""
    if is_years_over_figures(candidate):
        return True
    opening = candidate.below[:OPENING_LINES]
    return is_evenly_spaced(candidate.line) and not any(map(is_evenly_spaced, opening))


def counts_columns(candidate: LineInContext) -> bool:
    """Whether the line is a label and then `1 | 2 | 3 | 4`, over several rows that are not."""
    numbers = candidate.line.texts[1:]
    counts = len(numbers) > MIN_SERIES_LENGTH and _counts_from_one(numbers)
    return counts and len(candidate.below) > 1 and is_series(candidate)


def _counts_from_one(texts: Sequence[str]) -> bool:
    return all(text == str(number) for number, text in enumerate(texts, 1))


def is_years_over_figures(candidate: LineInContext) -> bool:
    """Whether the line's numbers are all years, and their columns are not columns of years."""
    numbers = {at: cell.text for at, cell in candidate.line.cells.items() if cell.kind == "number"}
    if not numbers or not all(map(_YEAR.fullmatch, numbers.values())):
        return False
    under = candidate.texts_under(numbers)
    others = [text for text in under if not _YEAR.fullmatch(text)]
    return len(others) > len(under) / 2 or any(map(_DIGITS.fullmatch, others))


def is_evenly_spaced(line: SheetLine) -> bool:
    """Whether the line's numbers are whole, and rise or fall in equal steps."""
    texts = [cell.text for cell in line.cells.values() if cell.kind == "number"]
    if len(texts) < MIN_SERIES_LENGTH:
        return False
    if not all(text.isdecimal() and len(text) <= MAX_SERIES_DIGITS for text in texts):
        return False
    steps = {int(right) - int(left) for left, right in pairwise(texts)}
    return len(steps) == 1 and steps != {0}


def is_periods(candidate: LineInContext) -> bool:
    """Whether the line says when each column was measured: `2019`, `2010-2019`, `2004/09`."""
    line = candidate.line
    if line.width == 1 or not all(map(_PERIOD.fullmatch, line.texts)):
        return False
    under = candidate.texts_under(line.cells)
    return sum(1 for text in under if _PERIOD.fullmatch(text)) < len(under) / 2


# == Data


def is_data(candidate: LineInContext) -> bool:
    """Whether the line is a row like those under it, and so no header."""
    line = candidate.line
    if not candidate.below:
        return line.has_values
    if candidate.fit.mismatching or is_series(candidate):
        return False
    if candidate.fit.matching:
        return not _has_empty_corner(candidate)
    if any(lower.cells == line.cells for lower in candidate.below):
        return False  # a header that is printed again
    # No value tells, but words that come again in their columns are no names.
    return line.width > 1 and candidate.count_recurring() > line.width / 2


def _has_empty_corner(candidate: LineInContext) -> bool:
    """Whether only this line lacks a label in the first column, as a cross table's header does."""
    first = candidate.first_column
    labelled = all(first in lower.cells for lower in candidate.below)
    return candidate.is_indented and candidate.kinds[first] == "word" and labelled
