"""A group's label that stands once, above or beside its rows, belongs to each of them."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import polars as pl

from reader.sheets.table import ROW, Column

_MAX_LEVELS = 4


class Filled(NamedTuple):
    frame: pl.DataFrame
    columns: list[str]  # by position
    headings: dict[int, str]  # the rows that held nothing but such a label


def fill_groups(
    frame: pl.DataFrame,
    columns: Mapping[str, Column],
    totals: Collection[int],
    kept: Collection[str],
) -> Filled:
    """Only the first columns can be groups. `kept` are those to leave as they are."""
    filled = Filled(frame, [], {})
    names = list(columns)
    figures = [at for at in names if columns[at].type in ("integer", "number")]
    entry = ~pl.col(ROW).is_in(list(totals))
    for level, at in enumerate(names[: min(_MAX_LEVELS, len(names) - 2)]):
        amounts = [other for other in figures if int(other) > int(at)]
        if at in kept or not amounts or 4 * frame[at].null_count() < frame.height:
            break
        valued = pl.any_horizontal(pl.col(amounts).is_not_null())
        named = pl.any_horizontal(pl.col(names[level + 1 :]).exclude(amounts[-1]).is_not_null())
        rows = filled.frame.filter(entry & (valued | pl.col(at).is_not_null()))
        if not _is_group(rows.select(ROW, own=pl.col(at), valued=valued, named=named), columns[at]):
            break
        alone = pl.col(at).is_not_null() & pl.all_horizontal(pl.col(names[level + 1 :]).is_null())
        headings = frame.filter(entry & alone).select(ROW, pl.col(at).cast(pl.String))
        label = pl.when(entry).then(at).fill_null(strategy="forward")
        whole = filled.frame.with_columns(
            pl.when(entry & valued).then(label).otherwise(at).alias(at)
        )
        filled = Filled(whole, [*filled.columns, at], filled.headings | dict(headings.iter_rows()))
    return filled


def _is_group(rows: pl.DataFrame, column: Column) -> bool:
    """It is in the first row, never twice running, and missing from many rows that have a name."""
    labels, blank = rows["own"].drop_nulls(), rows.filter(pl.col("own").is_null())
    if column.strays or len(labels) < 2 or rows["own"][0] is None or not blank["named"].all():
        return False
    if column.type == "date" and not (labels.is_sorted() or labels.is_sorted(descending=True)):
        return False
    heads = (
        rows["own"].is_not_null() & rows["own"].shift(-1, fill_value=labels[0]).is_null()
    ).sum()
    many = 3 * blank.height >= rows["valued"].sum() and heads > 1
    return (
        many
        and column.type != "number"
        and (column.type == "date" or not (labels == labels.shift()).any())
    )
