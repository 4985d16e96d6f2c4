"""Codes that are stored as numbers, and get their leading zeros from a format like `00000`."""

import re
from collections.abc import Mapping

import polars as pl

from reader.sheets.markup import PLACE, Markup, Style

_PADDED = r"^(0{2,})(?:;.*)?$"


def padded_styles(styles: Mapping[str, Style]) -> dict[str, int]:
    """The styles that show 1400 as 01400, with their number of digits."""
    zeros = {key: re.match(_PADDED, style.format or "") for key, style in styles.items()}
    return {key: len(found[1]) for key, found in zeros.items() if found}


def with_padding(chosen: dict[str, Style], styles: Mapping[str, Style]) -> dict[str, Style]:
    """The chosen styles, and those of all `styles` that pad."""
    return chosen | {key: styles[key] for key in padded_styles(styles)}


def with_padded_codes(exact: pl.DataFrame, markup: Markup) -> pl.DataFrame:
    """The corrections of a sheet, in which each stored `number` that is padded has its `text`."""
    digits = pl.col("format").str.extract(_PADDED).str.len_bytes()
    padded = markup.cells.select(*PLACE, digits=digits).drop_nulls()
    if padded.is_empty():
        return exact
    number = pl.col("number")
    code = number.cast(pl.Int64, strict=False).cast(pl.String).str.zfill(pl.col("digits"))
    text = pl.coalesce("text", pl.when(number >= 0, number == number.floor()).then(code))
    return exact.join(padded, list(PLACE), how="left").with_columns(text=text).drop("digits")
