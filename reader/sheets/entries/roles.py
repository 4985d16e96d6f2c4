"""What each column is to a row: an amount, or something that says which entry it is."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import polars as pl

from reader.sheets.labels import mentions
from reader.sheets.table import Column, of_type
from reader.sheets.thresholds import MIN_REPEATING_CODES, MIN_RISING_NUMBERS


@dataclass(frozen=True)
class ColumnRoles:
    """A table's columns by their roles. Each is named by its position."""

    amounts: list[str]
    others: list[str]  # texts, dates and codes
    leading: list[str]  # amounts left of the first text, which may as well number the rows
    dates: list[str]
    journals: list[str]  # they name the journal that a row is booked in


def find_roles(head: pl.DataFrame, columns: Mapping[str, Column]) -> ColumnRoles:
    """The roles that the table's first rows suggest. Its last numbers are always amounts."""
    numbers = of_type(columns, "integer", "number")
    codes = {at for at in numbers[:-1] if _is_code(head[at], columns[at])}
    first = next(iter(columns))
    if first in numbers[:-1] and _numbers_the_rows(head[first]):
        codes.add(first)
    amounts = [at for at in numbers if at not in codes] or of_type(columns, "time")
    first_text = int(next(iter(of_type(columns, "text")), 0))
    others = sorted(columns.keys() - amounts, key=int)
    return ColumnRoles(
        amounts,
        others,
        leading=[at for at in amounts[:-1] if int(at) < first_text],
        dates=of_type(columns, "date", "datetime"),
        journals=[at for at in others if mentions(columns[at].name, "JOURNAL_NAMES")],
    )


def _numbers_the_rows(cells: pl.Series) -> bool:
    """Whether the cells are whole numbers that only rise."""
    cells = cells.drop_nulls()
    is_long = len(cells) >= MIN_RISING_NUMBERS
    return cells.dtype.is_integer() and is_long and (cells.diff() > 0).all()


def _is_code(cells: pl.Series, column: Column) -> bool:
    """Whether the numbers are accounts or years: by their name, or since most repeat the last."""
    if mentions(column.name, "NUMBERING_NAMES"):
        return True
    if column.type != "integer" or mentions(column.name, "AMOUNT_NAMES"):
        return False
    values = [value for value in cells.to_list() if value]
    repeats = sum(upper == lower for upper, lower in pairwise(values))
    return len(values) >= MIN_REPEATING_CODES and repeats > len(values) / 2
