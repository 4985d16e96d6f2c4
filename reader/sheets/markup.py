"""What a workbook says about its cells beside their values: formulas, looks, comments, tables."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import polars as pl

from reader.language.currencies import CURRENCY, currency_code
from reader.sheets.areas import Area
from reader.sheets.table import ROW

# What cannot be read from some files, for `Markup.unavailable`.
BY_RULES = "the colours that its conditional formats give"
ALL_MARKUP = "formulas, formats, comments, fills or hidden rows; save it as xlsx"

PLACE = {ROW: pl.Int64(), "position": pl.Int64()}
SCHEMA = pl.Schema(
    PLACE
    | dict.fromkeys(("formula", "comment", "format", "fill"), pl.String())
    | dict.fromkeys(("emphasized", "struck"), pl.Boolean())
)


class Style(NamedTuple):
    """How a cell looks."""

    format: str | None = None  # as Excel writes it; None for General
    fill: str | None = None  # "#FFC7CE red"
    emphasized: bool = False  # bold, or with a rule above it
    struck: bool = False


class ExcelTable(NamedTuple):
    """A range that the workbook declares to be a table."""

    name: str
    area: Area
    has_header: bool = True
    has_totals: bool = False


@dataclass(frozen=True)
class Markup:
    """A sheet's markup. Unless all was asked for, `cells` has only what bears on its reading."""

    cells: pl.DataFrame = field(default_factory=SCHEMA.to_frame)  # formulas are in A1 style, no =
    hidden_rows: Sequence[int] = ()
    hidden_columns: Collection[int] = ()
    filtered: bool = False  # a filter is set
    levels: Mapping[int, int] = field(default_factory=dict)  # of the rows in an outline
    tables: Sequence[ExcelTable] = ()
    uncomputed: Sequence[tuple[int, int]] = ()  # formulas with no stored value: row, position
    unavailable: str = ""  # what cannot be read from this file, in words

    @property
    def durations(self) -> list[int]:
        """The columns that have cells in a format like `[h]:mm`."""
        if self.cells.is_empty():
            return []
        formats = self.cells.select("position", "format").drop_nulls().unique()
        return sorted({at for at, format in formats.iter_rows() if is_duration_format(format)})


def joined_cells(
    styled: pl.DataFrame, styles: Mapping[str, Style], *others: pl.DataFrame
) -> pl.DataFrame:
    """The frames joined into one row of SCHEMA for each cell.

    All have PLACE. `styled` has a `style`, a key of `styles`; the others have columns of SCHEMA.
    """
    cells = SCHEMA.to_frame()
    if styled.height:
        looks = {"style": pl.String()} | {name: SCHEMA[name] for name in Style._fields}
        known = pl.DataFrame([(key, *style) for key, style in styles.items()], looks, orient="row")
        others = (styled.join(known, on="style").drop("style"), *others)
    if filled := [frame for frame in others if frame.height]:
        same = pl.concat([cells, *filled], how="diagonal").group_by(*PLACE)
        cells = same.agg(pl.all().drop_nulls().first()).sort(*PLACE)
    return cells


def text_frame(name: str, cells: Sequence[tuple[int, int, str]]) -> pl.DataFrame:
    """A frame of (row, position, text), whose texts are in the column `name`."""
    return pl.DataFrame(cells, PLACE | {name: pl.String()}, orient="row")


def relevant_styles(
    styles: Mapping[str, Style], *, everything: bool, small: bool
) -> dict[str, Style]:
    """The styles whose cells are worth finding. In a big sheet, totals are known without bold."""
    mixed = len({currency_of(style.format) for style in styles.values()} - {None}) > 1
    return {
        key: style
        for key, style in styles.items()
        if (everything and any(style))
        or style.struck
        or (small and style.emphasized)
        or is_duration_format(style.format)
        or (mixed and currency_of(style.format))
    }


def is_duration_format(format: str | None) -> bool:
    """Whether a number format shows a duration, like `[h]:mm`."""
    return bool(format and re.search(r"\[(?:h+|m+|s+)\]", format, re.IGNORECASE))


def currency_of(format: str | None) -> str | None:
    """The currency in a format: `[$€-407]`, `"CHF"` or `\\$`. `[$-807]` only names a locale."""
    shown = re.sub(r'[_*].|[\\"]', "", re.sub(r"\[\$([^\]-]*)[^\]]*\]", r" \1 ", format or ""))
    found = re.search(rf"(?<![A-Za-z]){CURRENCY}(?![A-Za-z])", shown) if format else None
    return currency_code(found[0]) if found else None
