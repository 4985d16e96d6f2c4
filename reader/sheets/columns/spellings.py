"""Every distinct cell of every column, read in all the ways that it can be.

Columns repeat themselves, so reading each spelling once is what keeps a whole-column look cheap.
"""

from collections.abc import Callable, Sequence

import polars as pl

from reader.language import by_language
from reader.language.currencies import CURRENCY
from reader.sheets.columns import dates, numbers
from reader.sheets.grid import STORED

# A row of the result is one spelling in one column. A reading that does not fit it is null.
SCHEMA = pl.Schema(
    {
        "position": pl.String(),
        "raw": pl.String(),
        "count": pl.UInt32(),
        "text": pl.String(),  # `raw` once tidied; null if that leaves nothing
        "point": pl.Float64(),
        "comma": pl.Float64(),
        **dict.fromkeys(dates.ORDERS, pl.Datetime("us")),
        "time": pl.Time(),
        "hours": pl.Float64(),
        "side": pl.Int8(),  # of an amount that ends in DR or CR
        "truth": pl.Boolean(),
        "unit": pl.String(),
        **dict.fromkeys(("plain", "code", "bracketed", "mark"), pl.Boolean()),
        **dict.fromkeys(("zoned", "dashed", "date_shaped"), pl.Boolean()),
    }
)

_TRUTHS = {
    word: truth
    for pairs in by_language("TRUTHS").values()
    for word, truth in zip(pairs.split(), (True, False), strict=False)
}
# What stands in for a value: errors, "not available", and statisticians' signs and flags.
_MARK = (
    r"(?i)^(?:[-–—−.…:*/\\?_x†‡·•() ]{1,5}|#[a-zäöü/0-9_ ]+[!?]?|#+|err:[0-9]+"
    r"|n[./ ]{0,2}[acdrsv]\.?|k\.? ?a\.?|nan|null|none|nil|-?inf(?:inity)?|tb[cd]|s|\\n"
    r"|[\[(][a-z]{1,4}[\])]|[<>≤≥~]=? ?[0-9.,' ]+%?"
    r"|-?[0-9][0-9.,' ]*(?:\*+|[¹²³⁴⁵⁶⁷⁸⁹]+\)?| [a-fpru]| ?[\[(][a-z0-9]{1,2}[\])]))$"
)
_PRICE = rf"^{CURRENCY}\.? ?[0-9]+[.,][0-9]+$"  # `CHF 12.50` has the shape of `May 12.50`
_BLANKS = " \t\r\n\0\ufeff\u200b\u00a0\u2007\u2009\u202f\u3000"
_INNER = f"\r{STORED}\u0300-\u036f\u1161-\u11c2\u3099\u309a"  # with accents stored apart
TIDY = f"^[^{_BLANKS}{_INNER}](?:[^{_INNER}]*[^{_BLANKS}{_INNER}])?$"


def tidy(text: pl.Expr) -> pl.Expr:
    """The text without outer spaces, with one kind of line end and one way to store an accent."""
    tidied = text.str.strip_chars(_BLANKS).str.replace_all(r"\r\n?", "\n").str.normalize("NFC")
    return pl.when(tidied != "").then(tidied)


def as_shown(text: pl.Expr) -> pl.Expr:
    """The text without the mark of a stored number."""
    return text.str.strip_suffix(STORED)


def read_spellings(columns: Sequence[pl.Series]) -> pl.DataFrame:
    """One row of SCHEMA for each distinct cell. `columns` are text, and named by position."""
    if not columns:
        return SCHEMA.to_frame()
    counted = (pl.col(c.name).alias("raw").value_counts().implode().alias(c.name) for c in columns)
    distinct = pl.DataFrame(columns).lazy().select(counted).collect(engine="in-memory")
    rest = (
        distinct.unpivot(variable_name="position")
        .explode("value")
        .unnest("value")
        .drop_nulls("raw")
        .with_columns(text="raw")
    )
    read = [SCHEMA.to_frame()]

    def take(pattern: str, reader: Callable[[pl.DataFrame], pl.DataFrame], but: str = "") -> None:
        nonlocal rest
        if rest.height and (matches := rest["text"].str.contains(pattern).fill_null(False)).any():
            if but:
                matches &= ~rest["text"].str.contains(but).fill_null(False)
            read.append(reader(rest.filter(matches)))
            rest = rest.filter(~matches)

    take(numbers.PLAIN, numbers.read_plain)
    take(dates.ISO, dates.read_iso)
    if not rest["raw"].str.contains(TIDY).all():
        rest = rest.with_columns(text=tidy(pl.col("raw")))
    take(dates.TIME_CANDIDATE, dates.read_times)
    if rest["text"].str.contains("[0-9][-./, a-zA-Z]").any():  # spares compiling a long pattern
        take(dates.DATE_CANDIDATE, dates.read_dates, but=_PRICE)
    take(numbers.CANDIDATE, numbers.read_numbers)
    take(f"(?i)^(?:{'|'.join(_TRUTHS)})$", _read_truths)
    spellings = pl.concat([*read, rest], how="diagonal")
    unread = pl.all_horizontal(pl.col("point", "comma", *dates.ORDERS, "hours").is_null())
    return spellings.with_columns(mark=pl.when(unread).then("text").str.contains(_MARK))


def _read_truths(cells: pl.DataFrame) -> pl.DataFrame:
    return cells.with_columns(truth=pl.col("text").str.to_lowercase().replace_strict(_TRUTHS))
