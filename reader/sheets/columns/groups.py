"""Fills down a label that stands once for several rows, merged or not."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from reader.notes import Note
from reader.phrases import clip, quoted, some
from reader.sheets.columns.dates import ISO_DAY
from reader.sheets.grid import STORED, Merge, filled_positions, row_is_in
from reader.sheets.labels import mentions
from reader.sheets.table import HEADING, ROW, Column, LeftOut, of_type
from reader.sheets.thresholds import (
    MAX_GROUP_LEVELS,
    MIN_EMPTY_SHARE,
    MIN_UNLABELLED_SHARE,
    NAME_LENGTH,
)

_AMOUNT = f"^-?[0-9.e-]+{STORED}?$"  # as a workbook's loader writes a number


def fill_merged_labels(piece: pl.DataFrame, merges: Sequence[Merge]) -> pl.DataFrame:
    """The piece of text cells, with a label that is merged down repeated in each of its rows.

    Amounts are not repeated, or a sum would count them twice. A first column holds none.
    """
    spans: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for merge in merges:
        if merge.bottom > merge.top:
            spans[str(merge.left)].append((merge.top, merge.bottom))
    first = str(min(filled_positions(piece), default=0))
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


class TypedTable(NamedTuple):
    """A table on its way through the steps, whose columns are still named by position."""

    frame: pl.LazyFrame
    columns: Mapping[str, Column]
    left_out: Sequence[LeftOut]
    notes: Sequence[Note] = ()


def with_group_labels(table: TypedTable, kept: Collection[str]) -> TypedTable:
    """The table, with each group's label filled down into the empty cells under it.

    Only the first columns can be groups. `kept` are those to leave as they are.
    """
    frame = table.frame.collect()
    filled, positions = frame, list(table.columns)
    left_out = {known.row: known for known in table.left_out}
    is_entry = ~row_is_in([row for row, kind, _ in table.left_out if kind != "heading"])
    names = []
    # A group needs two columns after it: its rows' names, and their figures.
    for level, at in enumerate(positions[:-2][:MAX_GROUP_LEVELS]):
        later = {other: table.columns[other] for other in positions[level + 1 :]}
        amounts = of_type(later, "integer", "number")
        if at in kept or not amounts or frame[at].null_count() < MIN_EMPTY_SHARE * frame.height:
            break
        label, valued = pl.col(at), _has_any(amounts)
        named = _has_any([other for other in later if other != amounts[-1]])
        rows = filled.filter(is_entry & (valued | label.is_not_null()))
        if not _is_group(rows.select(label=label, valued=valued, named=named), table.columns[at]):
            break
        headings = frame.filter(is_entry & label.is_not_null() & ~_has_any(later))
        for row, text in headings.select(ROW, label.cast(pl.String)).rows():
            left_out[row] = LeftOut(row, "heading", clip(text))
        label_above = pl.when(is_entry).then(label).fill_null(strategy="forward")
        filled = filled.with_columns(
            pl.when(is_entry & valued).then(label_above).otherwise(label).alias(at)
        )
        names.append(table.columns[at].name)
    if not names:
        return table
    notes = [*table.notes, _filled_note(names)]
    return TypedTable(filled.lazy(), table.columns, sorted(left_out.values()), notes)


def _has_any(positions: Collection[str]) -> pl.Expr:
    """Whether each row has a cell in one of these columns."""
    return pl.any_horizontal(pl.col(list(positions)).is_not_null())


def _filled_note(names: Sequence[str]) -> Note:
    listed = some([clip(name, NAME_LENGTH) for name in names])
    says, value = f"{listed}: empty cells take the label above them", quoted({names[0]: "text"})
    return Note("guess", says, "read_as", "leaves them empty", value, tuple(names))


def with_headings(table: TypedTable) -> TypedTable:
    """A dated ledger, with the column `_heading`: the account or section that each row is under.

    Its headings stand among the dates or texts of the entries, where none can be filled down.
    """
    headings = {row: label for row, kind, label in table.left_out if kind == "heading"}
    headings = {row: label for row, label in headings.items() if not mentions(label, "PAGE_MARKS")}
    is_dated = bool(of_type(table.columns, "date", "datetime"))
    is_taken = any(column.name == HEADING for column in table.columns.values())
    if len(headings) < 2 or not is_dated or is_taken:
        return table
    at = str(max(map(int, table.columns)) + 1)
    heading = pl.col(ROW).replace_strict(headings, default=None, return_dtype=pl.String)
    frame = table.frame.with_columns(heading.fill_null(strategy="forward").alias(at))
    return table._replace(frame=frame, columns={**table.columns, at: Column(HEADING, "text")})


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
