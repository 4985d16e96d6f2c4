"""The errors for a name that is no column of a query's rows."""

import re
from collections.abc import Sequence

from reader.errors import ReaderError
from reader.language.dates import read_period
from reader.language.figures import COMPACT_DATE
from reader.language.folding import fold
from reader.paging.cells import column
from reader.phrases import closest, listed, quoted, some
from reader.rows.query.fields import DATE_PARTS, DATES, Field, read_as_json
from reader.rows.thresholds import (
    DATE_SAMPLE_ROWS,
    EXAMPLES,
    LISTED_COLUMNS,
    LISTED_FEW_COLUMNS,
    LISTED_REGIONS,
    WORDS_IN_A_DATE,
)
from reader.sheets.table import Region

# A date that was read as a number: a spreadsheet's count of days (46112), or 20260331.
_DAY_NUMBER = rf"[2-6][0-9]{{4}}(?:\.[0-9]+)?|{COMPACT_DATE}"


class NoColumn(ReaderError):
    """A query names a column that its table lacks. Another table of the sheet may have it."""

    column = ""  # as it was asked for


def no_column(
    name: str, argument: str, whole: str, fields: Sequence[Field], regions: Sequence[Region]
) -> NoColumn:
    """The error for an unknown name in the call's `argument`. `whole` names the table."""
    names = [field.name for field in fields]
    sentences = [f"{argument}: no column {quoted(name)} in {whole}."]
    if alike := closest(name, names, EXAMPLES):
        sentences.append(f"Closest: {listed(alike)}.")
    sentences.append(f"Columns: {listed(names, LISTED_COLUMNS)}.")
    if regions:
        sentences.append(choice_of_tables(regions))
    missing = NoColumn(" ".join(sentences))
    missing.column = name
    return missing


def choice_of_tables(regions: Sequence[Region]) -> str:
    """What an error tells a caller whose columns are not those of one table of the sheet."""
    tables = [
        f"{quoted(region.sheet)} ({listed(region.columns, LISTED_FEW_COLUMNS)})"
        for region in regions
    ]
    return (
        f"The sheet's tables: {some(tables, LISTED_REGIONS)}. Give one as sheet, with its own "
        "columns' names; to combine two, use lookup or query_rows."
    )


def refuse_false_date_part(field: Field, unit: str, argument: str, takes_read_as: bool) -> None:
    """Raises for a name like `Date.hour` or `Price.month`."""
    if field.type in DATES:
        parts = ", ".join(f"{field.name}.{known}" for known in DATE_PARTS)
        raise ReaderError(f"{argument}: a date has no part {quoted(unit)}. Use {parts}.")
    if fold(unit) in DATE_PARTS:
        remedy = "Name a column of dates."
        if takes_read_as and _could_be_dates(field):
            read_as = read_as_json(field, "dmy")
            remedy = f"If these are dates, add read_as={read_as}; else name another column."
        raise ReaderError(
            f"{argument}: {field.name} is a column of type {field.type}, so it has no "
            f"{fold(unit)}. {remedy}"
        )


def _could_be_dates(field: Field) -> bool:
    """Whether some cell of a stored column would be a date, were it read as one."""
    if field.origin is None:
        return False
    cells = column(field.origin.name).drop_nulls().cast(str).head(DATE_SAMPLE_ROWS)
    return any(map(_could_be_date, field.origin.frame.select(cells).collect().to_series()))


def _could_be_date(cell: str) -> bool:
    if re.fullmatch(_DAY_NUMBER, cell):
        return True
    return len(re.findall(r"\w+", cell)) >= WORDS_IN_A_DATE and read_period(cell) is not None
