"""When a printed figure is a sum, and how much it says that it is. Nothing here judges a row."""

import re
from collections.abc import Iterable
from math import log2, sqrt

import polars as pl

from reader.language.figures import HALF_CENT
from reader.sheets.table import Column
from reader.sheets.thresholds import MAX_ROUNDING_SHARE, ROUND_FIGURE_BITS

CENT = 0.01

_CASH_ROUNDING = 0.026  # Swiss totals are rounded to five cents
_NOISE = 1e-9  # of binary fractions
_NANOSECONDS_AN_HOUR = 3.6e12
_PERCENTAGE = re.compile(r"([0-9]{1,2}(?:[.,][0-9]+)?)\s?%")
_UNITS = (24, 60, 100, 1000, 1 / 24, 1 / 60, 1 / 100, 1 / 1000)  # days, minutes, cents, thousands


def figures_of(at: str, column: Column) -> pl.Expr:
    """The cells of a column of numbers or times, as floats. A time counts as hours."""
    if column.type == "time":
        return pl.col(at).cast(pl.Int64) / _NANOSECONDS_AN_HOUR
    return pl.col(at).cast(pl.Float64).fill_nan(None)


def step_of(column: Column) -> float:
    """The last decimal place of the column's figures."""
    return CENT if column.decimals is None else 10.0**-column.decimals


def is_exact(figure: float, added: float, step: float) -> bool:
    """Whether a figure is the sum to its last place, or to the cent."""
    return abs(figure - added) <= max(min(step / 2, HALF_CENT), abs(figure) * _NOISE)


def is_near(figure: float, added: float, count: int, step: float) -> bool:
    """Whether a figure is the sum of `count` others, each of which may have been rounded."""
    rounding = max(step * min(count / 2, sqrt(count)), _CASH_ROUNDING)
    return abs(figure - added) <= max(min(rounding, abs(figure) * MAX_ROUNDING_SHARE), _NOISE)


def bits_of(figure: float, grain: float) -> float:
    """How unlikely it is that a sum meets this figure by chance, among multiples of `grain`.

    1,500 among multiples of 500 is one of three figures, and 1,523.45 among cents one of 152,345.
    Round figures meet more often than the grain would suggest.
    """
    digits = f"{abs(figure):.12g}".partition("e")[0].replace(".", "").strip("0")
    significant = int(digits) if digits.isdecimal() else 1
    return min(log2(max(abs(figure) / grain, 1)), log2(significant) + ROUND_FIGURE_BITS)


def is_other_sum(figure: float, cells: pl.Series, step: float) -> bool:
    """Whether a figure is the cells' mean, their sum in another unit, or that of one sign."""
    if cells.is_empty():
        return False
    added, positive = float(cells.sum()), float(cells.filter(cells > 0).sum())
    sums = [added / len(cells), positive, added - positive, 2 * positive - added]
    sums += [added * unit for unit in _UNITS]
    rounding = max(min(step / 2, abs(figure) * MAX_ROUNDING_SHARE), HALF_CENT)
    return any(other and abs(abs(figure) - abs(other)) <= rounding for other in sums)


def rates_in(text: str, figures: Iterable[float]) -> list[float]:
    """The percentages in a row's text, and those of its figures that could be rates."""
    written = [float(rate.replace(",", ".")) / 100 for rate in _PERCENTAGE.findall(text)]
    return written + [figure for figure in figures if 0 < figure < 1]
