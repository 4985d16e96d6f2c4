"""A label that stands once for several rows, merged or not, belongs to each of them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from reader.sheets.columns.dates import ISO_DAY
from reader.sheets.grid import STORED, Merge
from reader.sheets.table import ROW, Column
from reader.sheets.thresholds import MAX_GROUP_LEVELS, MIN_EMPTY_SHARE, MIN_UNLABELLED_SHARE

_AMOUNT = f"^-?[0-9.e-]+{STORED}?$"  # as a workbook's loader writes a number


def fill_merged_labels(piece: pl.DataFrame, merges: Sequence[Merge]) -> pl.DataFrame:
    """The piece of text cells, with a label that is merged down repeated in each of its rows.

    Amounts are not repeated, or a sum would count them twice. A first column holds none.
    """
    spans: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for merge in merges:
        if merge.bottom > merge.top:
            spans[str(merge.left)].append((merge.top, merge.bottom))
    first = next((c.name for c in piece if c.name != ROW and c.null_count() < len(c)), None)
    for at in spans.keys() & set(piece.columns):
        cell = pl.col(at)
        is_label = ~cell.str.contains(_AMOUNT) | cell.str.contains(ISO_DAY) | (at == first)
        labels = (
            pl.DataFrame(spans[at], schema=[ROW, "bottom"], orient="row")
            .join(piece.select(ROW, at).filter(is_label), on=ROW)
            .sort(ROW)
        )
        reach = piece.select(ROW).join_asof(labels, on=ROW)
        label = reach.select(pl.when(pl.col(ROW) <= pl.col("bottom")).then(at)).to_series()
        piece = piece.with_columns(piece[at].fill_null(label))
    return piece


class FilledGroups(NamedTuple):
    frame: pl.DataFrame
    columns: list[str]  # those that were filled down, by position
    headings: dict[int, str]  # the rows that held nothing but such a label


def fill_groups(
    frame: pl.DataFrame,
    columns: Mapping[str, Column],
    totals: Collection[int],
    kept: Collection[str],
) -> FilledGroups:
    """The typed table, with each group's label filled down into the empty cells under it.

    Only the first columns can be groups. `kept` are those to leave as they are.
    """
    filled = FilledGroups(frame, [], {})
    names = list(columns)
    figures = [at for at in names if columns[at].type in ("integer", "number")]
    entry = ~pl.col(ROW).is_in(list(totals))
    # A group needs two columns after it: its rows' names, and their figures.
    for level, at in enumerate(names[:-2][:MAX_GROUP_LEVELS]):
        label, later = pl.col(at), pl.col(names[level + 1 :])
        amounts = [other for other in figures if int(other) > int(at)]
        if at in kept or not amounts or frame[at].null_count() < MIN_EMPTY_SHARE * frame.height:
            break
        valued = pl.any_horizontal(pl.col(amounts).is_not_null())
        named = pl.any_horizontal(later.exclude(amounts[-1]).is_not_null())
        rows = filled.frame.filter(entry & (valued | label.is_not_null()))
        if not _is_group(rows.select(ROW, label=label, valued=valued, named=named), columns[at]):
            break
        alone = label.is_not_null() & pl.all_horizontal(later.is_null())
        headings = dict(frame.filter(entry & alone).select(ROW, label.cast(pl.String)).iter_rows())
        label_above = pl.when(entry).then(label).fill_null(strategy="forward")
        whole = filled.frame.with_columns(
            pl.when(entry & valued).then(label_above).otherwise(label).alias(at)
        )
        filled = FilledGroups(whole, [*filled.columns, at], filled.headings | headings)
    return filled


def _is_group(rows: pl.DataFrame, column: Column) -> bool:
    """Whether the column's labels head groups of rows, and are not just often missing.

    `rows` has each row's `label`, and whether it is `valued` and `named` in later columns.
    """
    label = rows["label"]
    unlabelled = rows.filter(label.is_null())
    groups = (label.is_not_null() & label.is_null().shift(-1, fill_value=False)).sum()
    return (
        groups > 1
        and label[0] is not None
        and unlabelled["named"].all()
        and unlabelled.height >= MIN_UNLABELLED_SHARE * int(rows["valued"].sum())
        and _could_be_group_labels(label.drop_nulls(), column)
    )


def _could_be_group_labels(labels: pl.Series, column: Column) -> bool:
    """Whether the cells are dates in order, or names or codes that never come twice running."""
    if column.strays or column.type == "number":
        return False
    if column.type == "date":
        return labels.is_sorted() or labels.is_sorted(descending=True)
    return not (labels == labels.shift()).any()
