"""Columns that say what the amounts beside them are: debit or credit, and in which currency."""

import re
from collections.abc import Mapping
from functools import cache

import polars as pl

from reader.language import words
from reader.language.currencies import CURRENCY
from reader.language.folding import fold
from reader.sheets.labels import mentions
from reader.sheets.table import Column, of_type
from reader.sheets.thresholds import MAX_SIDE_VALUES

_LONG_WORD = r"\w{4,}"  # in a name, "in" or "S" is seldom a side
_CARD_BRANDS = "(?i)^(?:visa|master ?card|maestro|amex|american express|v ?pay|diners|discover)"


@cache
def _sides() -> dict[str, int]:
    """The sign of each folded word for a side: -1 for a debit, and 1 for a credit."""
    pairs = (pair.split("/") for pair in words("SIDES"))
    return {word: sign for pair in pairs for word, sign in zip(pair, (-1, 1), strict=True)}


def side_column(sample: pl.DataFrame, columns: Mapping[str, Column]) -> str | None:
    """The column that has one word for debit and one for credit, if there is one.

    `columns` are by their names in `sample`, the table's first rows.
    """
    for name, values in _few_values(sample, columns).items():
        signs = [sign_of(value) for value in values]
        are_sides = all(signs) and len(set(signs)) == len({fold(value) for value in values})
        if are_sides and not _names_cards(name, sample, columns):
            return name
    return None


def _names_cards(at: str, sample: pl.DataFrame, columns: Mapping[str, Column]) -> bool:
    """Whether debit and credit are kinds of card: by the column's name, or the brands before it."""
    name, order = columns[at].name, list(columns)
    if mentions(name, "CARD_NAMES"):
        return True
    if at == order[0] or any(map(sign_of, re.findall(r"\w+", name))):
        return False
    before = sample[order[order.index(at) - 1]].drop_nulls().cast(pl.String)
    return not before.is_empty() and before.str.contains(_CARD_BRANDS).all()


def sign_of(text: str) -> int:
    """-1 for a debit, 1 for a credit, else 0."""
    return _sides().get(fold(text).rstrip("."), 0)


def sign_in_name(name: str) -> int:
    """The sign of the last word for a side in a column's name, like `Debit CHF`; else 0."""
    signs = map(sign_of, reversed(re.findall(_LONG_WORD, name)))
    return next(filter(None, signs), 0)


def signs_of(cells: pl.Expr) -> pl.Expr:
    """`sign_of` for a whole column, but null where that gives 0."""
    word = cells.str.to_lowercase().str.normalize("NFD").str.replace_all("[\u0300-\u036f.]", "")
    return word.replace_strict(_sides(), default=None, return_dtype=pl.Int8)


def currency_columns(sample: pl.DataFrame, columns: Mapping[str, Column]) -> list[str]:
    """The columns of currencies."""
    found = _few_values(sample, columns)
    return [name for name, values in found.items() if _are_currencies(values)]


def _are_currencies(values: set[str]) -> bool:
    """Whether all are known codes in any case, or one is and the others look like codes."""
    if all(re.fullmatch(CURRENCY, value.upper()) for value in values):
        return True
    looks = (re.fullmatch(f"{CURRENCY}|[A-Z]{{3}}", value) for value in values)
    return any(re.fullmatch(CURRENCY, value) for value in values) and all(looks)


def _few_values(sample: pl.DataFrame, columns: Mapping[str, Column]) -> dict[str, set[str]]:
    """The distinct cells of each column of text that has only a few."""
    found = {name: {*sample[name].to_list()} - {None} for name in of_type(columns, "text")}
    return {name: values for name, values in found.items() if 0 < len(values) <= MAX_SIDE_VALUES}
