"""Text without case or accents.

Folding every cell on every call would cost thirty times the filter itself. So a column's distinct
values are folded once and kept, a test runs on those, and the cells are only looked up.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl

from reader.tables.query.fields import Field, Origin, column
from reader.workspace.memory import Memory

MAX_KEPT_VALUES = 200_000

_ACCENTS = "[\u0300-\u036f]"
_LETTERS = {"ß": "ss", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "ς": "σ", "’": "'"}
_LETTER_TABLE = str.maketrans(_LETTERS)


@dataclass(frozen=True)
class Spellings:
    values: pl.DataFrame | None  # value, count, folded, rank; None when there are too many
    distinct: int  # an estimate when there are too many
    ascii: bool = False


_KEPT: Memory[Spellings] = Memory(room=128 * 2**20)


def unaccented(text: str) -> str:
    return re.sub(_ACCENTS, "", unicodedata.normalize("NFKD", text)).translate(_LETTER_TABLE)


def fold_value(text: str) -> str:
    """What `fold_cells` makes of a cell, but for the outer spaces, which are kept."""
    return unaccented(text).lower().translate(_LETTER_TABLE)


def fold_cells(cells: pl.Expr) -> pl.Expr:
    bare = cells.str.normalize("NFKD").str.replace_all(_ACCENTS, "").str.to_lowercase()
    return bare.str.replace_many(_LETTERS).str.strip_chars()


def spellings_of(origin: Origin) -> Spellings:
    key = f"{origin.key}/{origin.name}"
    if (spellings := _KEPT.get(key)) is None:
        spellings = survey(origin.frame, origin.name)
        size = 0 if spellings.values is None else int(spellings.values.estimated_size())
        _KEPT.put(key, spellings, size + 2000)
    return spellings


def survey(frame: pl.LazyFrame, name: str) -> Spellings:
    value = pl.col("value")
    cells = frame.select(column(name).alias("value")).drop_nulls()
    if frame.select(pl.len()).collect().item() > MAX_KEPT_VALUES:
        distinct = cells.select(value.approx_n_unique()).collect().item()
        if distinct > MAX_KEPT_VALUES:
            plain = cells.select((value.str.len_bytes() == value.str.len_chars()).all())
            return Spellings(None, distinct, plain.collect().item())
    values = (
        cells.group_by("value")
        .agg(count=pl.len())
        .with_columns(folded=fold_cells(value))
        .sort("folded", "value")
        .with_columns(rank=pl.col("folded").rle_id())
        .collect()
    )
    return Spellings(values, values.height)


def known_values(field: Field) -> pl.DataFrame | None:
    """Every value that a text field can hold, if they are kept."""
    return spellings_of(field.origin).values if field.origin and field.type == "text" else None


def folded(field: Field) -> pl.Expr:
    """The field's cells as folded text, whatever its type."""
    if (values := known_values(field)) is not None:
        return _looked_up(field, values, "folded")
    if field.type == "text" and field.origin and spellings_of(field.origin).ascii:
        return field.cells.str.to_lowercase().str.strip_chars()
    if field.type == "text" or field.strays:
        return fold_cells(field.as_text)
    return field.as_text


def alphabetical(field: Field) -> pl.Expr:
    """A key that sorts a text field without case or accents."""
    values = known_values(field)
    return folded(field) if values is None else _looked_up(field, values, "rank")


def where_folded(field: Field, test: Callable[[pl.Expr], pl.Expr]) -> pl.Expr:
    """True on the cells whose folded text passes the test."""
    if (values := known_values(field)) is None:
        return test(folded(field))
    plan = values.lazy().filter(test(pl.col("folded"))).select("value")
    return _one_of(field, plan.collect(engine="in-memory").to_series())


def where_spelt(field: Field, words: Sequence[str]) -> pl.Expr:
    """True on the cells that fold to one of these words."""
    if len(words) != 1:
        among = pl.Series(words, dtype=pl.String).implode()
        return where_folded(field, lambda text: text.is_in(among))
    if (values := known_values(field)) is None:
        return folded(field) == words[0]
    return _one_of(field, values["value"].filter(values["folded"] == words[0]))


def _one_of(field: Field, passing: pl.Series) -> pl.Expr:
    if len(passing) == 1:
        only: str = passing[0]
        return field.cells == only
    return field.cells.is_in(passing.implode())


def _looked_up(field: Field, values: pl.DataFrame, name: str) -> pl.Expr:
    dtype = values[name].dtype
    return field.cells.replace_strict(
        values["value"], values[name], default=None, return_dtype=dtype
    )
