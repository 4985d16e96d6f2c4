"""Text without case or accents, and the keys that match through it.

Folding every cell on every call would cost thirty times the filter itself. So a column's distinct
values are folded once and kept, a test runs on those, and the cells are only looked up.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl

from reader.errors import ReaderError
from reader.language.folding import LETTERS, MARKS, UNSEEN
from reader.paging.cells import column
from reader.rows.query.fields import DATES, NUMBERS, Field, Origin

MAX_KEPT_VALUES = 200_000

# A column whose values come so often in its first rows is counted without a pass to size it.
_OPENING_ROWS = 100_000
_OPENING_REPEATS = 20

_NEEDS_FOLDING = "[^\x00-_a-\x7f]"  # all but ASCII, and the backtick: lower case is not enough


@dataclass(frozen=True)
class Spellings:
    """The distinct values of a text column."""

    values: pl.DataFrame | None  # value, count, folded, rank; None when there are too many
    ascii: bool = False  # where there are too many: lower case is all the folding that they need


def _fold_cells(cells: pl.Expr) -> pl.Expr:
    """The cells as `fold` would give them."""
    parts = cells.str.replace_many(MARKS).str.normalize("NFKD").str.replace_all(UNSEEN, "")
    return parts.str.to_lowercase().str.replace_many(LETTERS).str.strip_chars()


def spellings_of(origin: Origin) -> Spellings:
    """The values of a stored column, surveyed once and then remembered."""
    return origin.recall("values") or _keep(origin, survey(origin.frame, origin.name))


def learn(fields: Sequence[Field]) -> None:
    """Surveys the text columns of one small table together, which is far quicker if it is wide."""
    texts = [stored for field in fields for stored in field.stored if stored.type == "text"]
    origins = [text.origin for text in texts if text.origin and not text.origin.recall("values")]
    if not origins:
        return
    numbered = origins[0].frame.select(column(o.name).alias(f"c{n}") for n, o in enumerate(origins))
    values = _counted(numbered.unpivot(variable_name="column", value_name="cell"), "column")
    by_column = values.partition_by("column", as_dict=True, include_key=False)
    none = values.drop("column").clear()
    for number, origin in enumerate(origins):
        _keep(origin, Spellings(by_column.get((f"c{number}",), none)))


def survey(frame: pl.LazyFrame, name: str) -> Spellings:
    """Counts and folds the distinct values of a column, unless it has too many."""
    cells, cell = frame.select(column(name).alias("cell")), pl.col("cell")

    def distinct(rows: pl.LazyFrame) -> int:
        return int(rows.select(cell.approx_n_unique()).collect().item())

    repeats = _OPENING_REPEATS * distinct(cells.head(_OPENING_ROWS)) < _OPENING_ROWS
    if repeats or distinct(cells) <= MAX_KEPT_VALUES:
        values = _counted(cells)
        if values.height <= MAX_KEPT_VALUES:
            return Spellings(values)
    plain = cells.select((~cell.str.contains(_NEEDS_FOLDING)).all())
    return Spellings(None, plain.collect().item())


def _counted(cells: pl.LazyFrame, *apart: str) -> pl.DataFrame:
    """The distinct values in the column "cell", with their count, folded form and rank."""
    return (
        cells.group_by(*apart, value="cell")
        .agg(count=pl.len())
        .drop_nulls("value")
        .with_columns(folded=_fold_cells(pl.col("value")))
        .sort(*apart, "folded", "value")
        .with_columns(rank=pl.col("folded").rle_id())
        .collect()
    )


def _keep(origin: Origin, spellings: Spellings) -> Spellings:
    size = 0 if spellings.values is None else int(spellings.values.estimated_size())
    origin.remember("values", spellings, size)
    return spellings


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
        return _fold_cells(field.as_text)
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
    if passing.is_empty():
        return pl.lit(False)
    if len(passing) == 1:
        only: str = passing[0]
        return field.cells == only
    return field.cells.is_in(passing.implode())


def _looked_up(field: Field, values: pl.DataFrame, name: str) -> pl.Expr:
    dtype = values[name].dtype
    return field.cells.replace_strict(
        values["value"], values[name], default=None, return_dtype=dtype
    )


def can_match(ours: Field, theirs: Field) -> bool:
    """Whether a cell of one column could be the same key as a cell of the other."""
    types = {ours.type, theirs.type}
    return len(types) == 1 or "text" in types or types in (set(NUMBERS), set(DATES))


def comparable(ours: Field, theirs: Field, argument: str) -> tuple[pl.Expr, pl.Expr]:
    """The cells of two key columns in one type, so that equal keys are equal."""
    if not can_match(ours, theirs):
        raise ReaderError(
            f"{argument}: {ours.name} ({ours.type}) cannot match {theirs.name} ({theirs.type}). "
            "Name columns of one type."
        )
    types = {ours.type, theirs.type}
    if types == set(DATES):
        return ours.cells.dt.date(), theirs.cells.dt.date()
    if len(types) == 1 and "text" not in types and not (ours.strays or theirs.strays):
        return ours.cells, theirs.cells
    if "text" in types and types & set(NUMBERS):
        # A code kept as text on one side, 0042, is the number 42 on the other.
        zeros = r"^0+(\d+)$"
        return folded(ours).str.replace(zeros, "$1"), folded(theirs).str.replace(zeros, "$1")
    return folded(ours), folded(theirs)
