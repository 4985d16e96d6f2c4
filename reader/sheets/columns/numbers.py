"""How numbers are spelled. Each text is read both with a decimal point and with a decimal comma."""

import polars as pl

from reader.language import words
from reader.language.currencies import CURRENCY
from reader.language.numbers import (
    CREDITED,
    DEBITED,
    DIGITS,
    DRESSED,
    LOOKALIKES,
    NEGATIVE,
    POWER,
    RESPELLINGS,
    WITH_COMMA,
    WITH_POINT,
)
from reader.sheets.grid import STORED
from reader.sheets.thresholds import MAX_DECIMALS

PLAIN = r"^-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?$"
THOUSANDS_OR_DECIMALS = r"^-?[1-9][0-9]{0,2}\.[0-9]{3}$"

_SIGNS = "".join(LOOKALIKES) + STORED + r"\-+()%.,' "
CANDIDATE = (
    rf"^[{_SIGNS}]*{CURRENCY}?[{_SIGNS}0-9]+(?:[eE][-+]?[0-9]+)?{CURRENCY}?[{_SIGNS}]*"
    rf"(?:[0-9]{{2}}|(?:{'|'.join(words('SIDE_MARKS')).replace('/', '|')})\.?\)?)?$"
)

_LEADING_ZERO = r"^0[0-9]+(?:\.[0-9]+)?$|^\+[0-9]{10,}$"  # or a telephone number
_LETTERED = r"^S?FRS?[0-9]+$|^[A-Z]{3}0[0-9]+$"  # a region, a VAT number, an article
_RUPEE = "^`"  # the fonts of Indian banks draw their currency's sign for it
_TOO_LONG = r"^-?[0-9]{16,}$"  # a 64-bit float holds 15 digits
_EXACT_BELOW = 2.0**53  # and every whole number below this


def read_plain(cells: pl.DataFrame) -> pl.DataFrame:
    """Adds `point` and `comma` to cells that match PLAIN, as most numbers do. It is fast."""
    text = pl.col("text")
    value = text.cast(pl.Float64)
    return cells.with_columns(
        plain=True,
        point=value,
        comma=pl.when(text.str.contains(THOUSANDS_OR_DECIMALS))
        .then((value * 1000).round())
        .when(~text.str.contains(".", literal=True))
        .then(value),
    )


def read_numbers(cells: pl.DataFrame) -> pl.DataFrame:
    """Adds `point` and `comma` (null where the text is no such number), `code` and `unit`."""
    text, normalized, digits = pl.col("text"), pl.col("normalized"), pl.col("digits")
    negative = normalized.str.contains(NEGATIVE)
    readable = normalized.str.contains(DRESSED) & ~text.str.contains(_TOO_LONG)
    stored = text.str.ends_with(STORED)
    unit = normalized.str.extract(f"{CURRENCY}|%", 0)
    usual = text.str.strip_suffix(STORED).str.replace(_RUPEE, "₹")
    for spelling, replacement in RESPELLINGS:
        usual = usual.str.replace(spelling, replacement)

    def value(spelling: str, bare: pl.Expr) -> pl.Expr:
        number = (bare + pl.col("power")).cast(pl.Float64, strict=False)
        fits = pl.col("readable") & digits.str.contains(spelling) & number.is_finite()
        return pl.when(fits).then(number * pl.col("sign") + 0.0)

    return (
        cells.lazy()
        .with_columns(normalized=usual.str.replace_many(LOOKALIKES))
        .with_columns(
            digits=normalized.str.extract(DIGITS, 0).str.replace_all(" ", "'", literal=True),
            power=pl.when(normalized.str.contains("%", literal=True))
            .then(pl.lit("e-2"))
            .otherwise(normalized.str.extract(POWER, 0).fill_null("")),
            sign=pl.when(negative).then(-1.0).otherwise(1.0),
            readable=readable,
        )
        .with_columns(
            point=value(WITH_POINT, _without(digits, ",'")),
            comma=value(WITH_COMMA, _without(digits, ".'").str.replace(",", ".", literal=True)),
            code=text.str.contains(f"{_LEADING_ZERO}|{_LETTERED}|{_TOO_LONG}"),
            unit=pl.when("readable").then(unit),
            side=pl.when(~pl.col("readable"))
            .then(None)
            .when(text.str.contains(DEBITED))
            .then(-1)
            .when(text.str.contains(CREDITED))
            .then(1)
            .cast(pl.Int8),
            bracketed=pl.col("readable") & normalized.str.contains("(", literal=True),
        )
        .with_columns(comma=pl.when(stored).then("point").otherwise("comma"))
        .drop("normalized", "digits", "power", "sign", "readable")
        .collect(engine="in-memory")
    )


def decimal_places(value: pl.Expr) -> pl.Expr:
    """The most decimals that any value has; over MAX_DECIMALS if one is too big to be exact."""
    too_many = MAX_DECIMALS + 1
    enough = (pl.when((value.round(n) == value).all()).then(n) for n in range(too_many))
    inexact = (value.abs() >= _EXACT_BELOW).any()
    return pl.when(inexact).then(too_many).otherwise(pl.coalesce(*enough, too_many))


def _without(text: pl.Expr, characters: str) -> pl.Expr:
    for character in characters:
        text = text.str.replace_all(character, "", literal=True)
    return text
