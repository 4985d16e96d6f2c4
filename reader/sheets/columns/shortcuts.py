"""The quick way through a big file, once its first piece has shown how a column is written.

If all the cells of a column in a later piece are written that way too, they cannot change its
reading, so they are converted directly and never looked at one spelling at a time.
"""

from dataclasses import dataclass

import polars as pl

from reader.sheets.columns import dates
from reader.sheets.columns.inference import ColumnReading
from reader.sheets.columns.spellings import TIDY
from reader.sheets.columns.tally import Tally
from reader.sheets.labels import may_be_label
from reader.sheets.thresholds import MAX_DECIMALS, REPETITIVE_SHARE

_WHOLE = "0|[1-9][0-9]{0,14}"
_THOUSANDS_MARKS = "'’ \u00a0\u202f"  # beside the point or the comma
_ANY_DECIMALS = 30  # digits, in a column that has no fixed number of them


@dataclass(frozen=True)
class Shortcut:
    """A direct conversion of one column, and the test of whether a piece allows it."""

    fits: pl.Expr  # whether every cell is written the usual way
    value: pl.Expr
    counts: tuple[str, ...]  # the fields of Tally that each such cell adds to


def find_shortcut(at: str, reading: ColumnReading, tally: Tally) -> Shortcut | None:
    """The shortcut for a column, if its cells so far are all written in one plain way."""
    cells = pl.col(at)
    checked = cells.unique() if tally.spellings < REPETITIVE_SHARE * tally.filled else cells
    if reading.source in ("point", "comma") and (usual := _usual_numbers(cells, reading, tally)):
        pattern, value = usual
        return Shortcut(checked.str.contains(pattern).all(), value, ("filled", "numbers"))
    if reading.source in dates.ORDERS and tally.plain_dates == tally.dates > 0:
        pattern, value = dates.ISO, dates.iso_moment(cells)
        if reading.type == "date":
            pattern, value = dates.ISO_DAY + "$", cells.str.to_date("%Y-%m-%d", strict=False)
        counts = ("filled", "dates", "plain_dates", *dates.ORDERS)
        return Shortcut(checked.str.contains(pattern).all(), value, counts)
    if reading.type == "text" and tally.filled > tally.marks:
        fits = checked.str.contains(TIDY).all() & ~may_be_label(checked).any()
        return Shortcut(fits, cells, ("filled",))
    return None


def _usual_numbers(
    cells: pl.Expr, reading: ColumnReading, tally: Tally
) -> tuple[str, pl.Expr] | None:
    """The pattern of the numbers that cannot change the reading, and their value."""
    if reading.source == "comma":
        mark, thousands_mark, places = ",", ".", tally.comma_places
        agreeing, disagreeing = tally.only_comma, tally.only_point
    else:
        mark, thousands_mark, places = ".", ",", tally.point_places
        agreeing, disagreeing = tally.only_point, tally.only_comma
    if disagreeing or (places and not agreeing) or tally.credits:
        return None
    whole, bare = _WHOLE, cells
    if agreeing and tally.plain < tally.numbers:  # perhaps with thousands marks
        separators = _THOUSANDS_MARKS + thousands_mark
        whole += f"|[1-9][0-9]{{0,2}}(?:[{separators}][0-9]{{3}}){{1,4}}"
        decimal_comma = {",": "."} if mark == "," else {}
        bare = cells.str.replace_many(dict.fromkeys(separators, "") | decimal_comma)
    if not places:
        return f"^-?(?:{whole})$", bare.cast(pl.Int64)
    most = places if places <= MAX_DECIMALS else _ANY_DECIMALS
    return f"^-?(?:{whole})(?:[{mark}][0-9]{{1,{most}}})?$", bare.cast(pl.Float64)
