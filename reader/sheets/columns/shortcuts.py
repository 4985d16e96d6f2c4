"""The quick way through a big file, once its first piece has shown how a column is written.

If all the cells of a column in a later piece are written that way too, they cannot change its
reading, so they are converted directly and never looked at one spelling at a time.
"""

from dataclasses import dataclass

import polars as pl

from reader.sheets.columns import dates
from reader.sheets.columns.inference import Reading
from reader.sheets.columns.spellings import TIDY
from reader.sheets.columns.tally import Tally
from reader.sheets.labels import may_be_label

_WHOLE = "0|[1-9][0-9]{0,14}"


@dataclass(frozen=True)
class Shortcut:
    fits: pl.Expr  # whether every cell is written the usual way
    value: pl.Expr
    counts: tuple[str, ...]  # the fields of Tally that each such cell adds to


def find_shortcut(at: str, reading: Reading, tally: Tally) -> Shortcut | None:
    cells = pl.col(at)
    checked = cells.unique() if 5 * tally.spellings < tally.filled else cells
    if reading.way in ("point", "comma") and (usual := _usual_numbers(cells, reading, tally)):
        pattern, value = usual
        return Shortcut(checked.str.contains(pattern).all(), value, ("filled", "numbers"))
    if reading.way in dates.ORDERS and tally.plain_dates == tally.dates > 0:
        pattern, value = dates.ISO, dates.iso_moment(cells)
        if reading.type == "date":
            pattern, value = dates.ISO_DAY + "$", cells.str.to_date("%Y-%m-%d", strict=False)
        counts = ("filled", "dates", "plain_dates", *dates.ORDERS)
        return Shortcut(checked.str.contains(pattern).all(), value, counts)
    if reading.type == "text" and tally.filled > tally.marks:
        fits = checked.str.contains(TIDY).all() & ~may_be_label(checked).any()
        return Shortcut(fits, cells, ("filled",))
    return None


def _usual_numbers(cells: pl.Expr, reading: Reading, tally: Tally) -> tuple[str, pl.Expr] | None:
    """The pattern of the numbers that bring no news, and their value."""
    comma = reading.way == "comma"
    own, rival = (
        (tally.only_comma, tally.only_point) if comma else (tally.only_point, tally.only_comma)
    )
    places = tally.comma_places if comma else tally.point_places
    if rival or (places and not own) or tally.credits:
        return None
    whole, bare = _WHOLE, cells
    if own and tally.plain < tally.numbers:  # perhaps with thousands marks
        marks = ["'", "’", " ", "\u00a0", "\u202f", "." if comma else ","]
        whole += f"|[1-9][0-9]{{0,2}}(?:[{''.join(marks)}][0-9]{{3}}){{1,4}}"
        bare = cells.str.replace_many([*marks, ","] if comma else marks, [""] * 6 + ["."] * comma)
    decimals = f"(?:[{',' if comma else '.'}][0-9]{{1,{places if places <= 9 else 30}}})?"
    pattern = f"^-?(?:{whole}){decimals if places else ''}$"
    return pattern, bare.cast(pl.Float64 if places else pl.Int64)
