"""How numbers are spelled. Each text is read both with a decimal point and with a decimal comma."""

import polars as pl

from reader.sheets.grid import STORED

PLAIN = r"^-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?$"
THOUSANDS_OR_DECIMALS = r"^-?[1-9][0-9]{0,2}\.[0-9]{3}$"

_UNIT = (
    r"(?:CHF|EUR|USD|GBP|CAD|AUD|JPY|CNY|SEK|NOK|DKK|PLN|CZK|HUF|INR|(?i:s?frs?\.?|euros?)"
    r"|(?:US|CA|AU|NZ|HK|[ACR])?\$|[€£¥₹])"
)
_SAME_UNIT = {"(?i)^s?frs?$": "CHF", "(?i)^(?:€|euros?)$": "EUR", "^£$": "GBP", r"^US\$$": "USD"}
_LOOKALIKES = {
    **dict.fromkeys("−–—‑－", "-"),
    **dict.fromkeys("’‘ʼ´`", "'"),
    **dict.fromkeys("\u00a0\u202f\u2009\u2007", " "),
    **dict(zip("０１２３４５６７８９．，％＋", "0123456789.,%+", strict=True)),
}
_SIGNS = "".join(_LOOKALIKES) + STORED + r"\-+()%.,' "
CANDIDATE = rf"^[{_SIGNS}]*{_UNIT}?[{_SIGNS}0-9]+(?:[eE][-+]?[0-9]+)?{_UNIT}?[{_SIGNS}]*$"

_DIGITS = r"[0-9.,](?:[0-9.,' ]*[0-9])?"
# An exponent needs a sign or a fraction before it: `12E3` is an article's code.
_EXPONENT = r"(?:[eE][-+][0-9]{1,3}|[.,][0-9]+[eE][0-9]{1,3})"
_FORMS = (
    rf"[-+]? ?(?:{_UNIT} ?)?# ?(?:{_UNIT}|%)?",
    rf"{_UNIT} ?[-+] ?#",
    rf"(?:{_UNIT} ?)?# ?- ?{_UNIT}?",
    rf"(?:{_UNIT} ?)?\( ?(?:{_UNIT} ?)?# ?(?:{_UNIT}|%)? ?\) ?{_UNIT}?",
)
_DRESSED = "^(?:" + "|".join(_FORMS).replace("#", f"{_DIGITS}{_EXPONENT}?") + ")$"
_WITH_POINT = (
    r"^(?:[0-9]*|[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+|(?:[' ][0-9]{3})+|(?:,[0-9]{2})+,[0-9]{3}))"
    r"(?:\.[0-9]+)?$"
)
_WITH_COMMA = r"^(?:[0-9]*|[1-9][0-9]{0,2}(?:(?:\.[0-9]{3})+|(?:[' ][0-9]{3})+))(?:,[0-9]+)?$"
_LEADING_ZERO = r"^0[0-9]+(?:\.[0-9]+)?$|^\+[0-9]{10,}$"  # or a telephone number
_LETTERED = r"^S?FRS?[0-9]+$|^[A-Z]{3}0[0-9]+$"  # a region, a VAT number, an article
_TOO_LONG = r"^-?[0-9]{16,}$"  # a 64-bit float holds 15 digits


def read_plain(cells: pl.DataFrame) -> pl.DataFrame:
    """The fast way for cells that match PLAIN, which most numbers do."""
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
    text, even, digits = pl.col("text"), pl.col("even"), pl.col("digits")
    negative = even.str.contains(r"^[^eE]*[-(]|^[^0-9]*[-(]|-[^0-9]*$")
    readable = even.str.contains(_DRESSED) & ~text.str.contains(_TOO_LONG)
    stored = text.str.ends_with(STORED)
    unit = even.str.extract(f"{_UNIT}|%", 0)
    for spelling, code in _SAME_UNIT.items():
        unit = unit.str.replace(spelling, code)

    def value(spelling: str, bare: pl.Expr) -> pl.Expr:
        number = (bare + pl.col("power")).cast(pl.Float64, strict=False)
        fits = pl.col("readable") & digits.str.contains(spelling) & number.is_finite()
        return pl.when(fits).then(number * pl.col("sign") + 0.0)

    return (
        cells.lazy()
        .with_columns(
            even=text.str.strip_suffix(STORED)
            .str.replace(r"(^| )–(\.[0-9]{2})$", "${1}0${2}")  # Swiss `–.50`
            .str.replace_many(_LOOKALIKES)
            .str.replace(r"([0-9][.,])--?", "${1}00")  # Swiss `12.–`
            .str.replace(r"(?i)(frs?)\.", "${1}")
        )
        .with_columns(
            digits=even.str.extract(_DIGITS, 0).str.replace_all(" ", "'", literal=True),
            power=pl.when(even.str.contains("%", literal=True))
            .then(pl.lit("e-2"))
            .otherwise(even.str.extract(r"[eE][-+]?[0-9]+$", 0).fill_null("")),
            sign=pl.when(negative).then(-1.0).otherwise(1.0),
            readable=readable,
        )
        .with_columns(
            point=value(_WITH_POINT, _without(digits, ",'")),
            comma=value(_WITH_COMMA, _without(digits, ".'").str.replace(",", ".", literal=True)),
            code=text.str.contains(f"{_LEADING_ZERO}|{_LETTERED}|{_TOO_LONG}"),
            unit=pl.when("readable").then(unit),
            bracketed=pl.col("readable") & even.str.contains("(", literal=True),
        )
        .with_columns(comma=pl.when(stored).then("point").otherwise("comma"))
        .drop("even", "digits", "power", "sign", "readable")
        .collect(engine="in-memory")
    )


def decimal_places(value: pl.Expr) -> pl.Expr:
    """The most decimals that any value has; 10 if over 9, or if one is too big to be exact."""
    enough = (pl.when((value.round(places) == value).all()).then(places) for places in range(10))
    return pl.when((value.abs() >= 2.0**53).any()).then(10).otherwise(pl.coalesce(*enough, 10))


def _without(text: pl.Expr, characters: str) -> pl.Expr:
    for character in characters:
        text = text.str.replace_all(character, "", literal=True)
    return text
