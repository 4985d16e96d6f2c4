"""`group_by` and `having`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

import polars as pl

from reader.notes import Note
from reader.phrases import counted, listed, quoted
from reader.rows.query.conditions import Condition
from reader.rows.query.fields import Field, cells_of
from reader.rows.query.measures import ARITHMETIC, ENDS, Measure, fit_sums, work_out
from reader.rows.query.nearest import explain
from reader.rows.query.offloading import Shelf
from reader.rows.query.ordering import Key, sort_terms
from reader.rows.query.predicates import Predicates
from reader.rows.query.selection import MAX_HELD_CELLS, POSITION, Selection
from reader.rows.query.sequence import RowOrder
from reader.rows.query.spellings import known_values

MAX_GROUPED_CELLS = 12_000_000  # of keys, in one pass

Engine = Literal["streaming", "in-memory"]


def group(
    rows: Selection,
    keys: Sequence[Field],
    measures: Sequence[Measure],
    order: RowOrder,
    having: Sequence[Condition],
    aliases: Mapping[str, str],
) -> Selection:
    """The groups that pass `having`, in the order of their keys."""
    rows = rows.widened(len(measures))
    worked = [work_out(rows, measure, order) for measure in measures]
    figures = [figure for _, own in worked for figure in own]
    by = cells_of(keys)
    shares = _shares(rows, by) if having else [rows.frame]
    plans = [share.group_by(by).agg(figures) if by else share.select(figures) for share in shares]
    keys = [replace(key, part=None) for key in keys]
    made = {field.name: field for field, _ in worked}
    groups = Selection(
        pl.concat(plans, parallel=False),
        0,
        (*keys, *made.values()),
        "the groups (which have only those of group_by and measures)",
        rows.ref,
        rows.notes,
        numbered=False,
        aliases={alias: made[name] for alias, name in aliases.items()},
    )
    predicates = Predicates(groups, "having")
    tests = [predicates.test(condition) for condition in having]
    passing = [plan.filter(tests) if tests else plan for plan in plans]
    terms = [*sort_terms([Key(key) for key in keys])[0], *cells_of(keys)]
    engine = "streaming" if rows.big else "in-memory"
    frame, height, floats = rows.run(_work_out, passing, terms, engine)
    fields = [
        replace(field, type="number", decimals=0) if field.name in floats else field
        for field in groups.fields
    ]
    notes = [
        *predicates.notes,
        *([Note("guess", order.note, "order_by")] if order.note else []),
        *_left_out(rows, measures),
    ]
    if not height and rows.height:
        unfiltered = replace(groups, big=rows.big, heavy=rows.heavy, offload=rows.offload)
        notes.append(explain(unfiltered, having, tests))
    groups = replace(groups, frame=frame, height=height, fields=tuple(fields), offload=rows.offload)
    groups = replace(groups, big=height * len(fields) > MAX_HELD_CELLS).widened(0)
    return groups.noting(*notes, *_spelt_apart(groups, keys))


def _work_out(
    shelf: Shelf, shares: Sequence[pl.LazyFrame], order: Sequence[pl.Expr], engine: Engine
) -> tuple[pl.LazyFrame, int, list[str]]:
    groups, floats = fit_sums(pl.concat([share.collect(engine=engine) for share in shares]))
    if order:
        groups = groups.sort(order, nulls_last=True)
    return shelf.put(groups.with_row_index(POSITION)), groups.height, floats


def _shares(rows: Selection, by: Sequence[pl.Expr]) -> list[pl.LazyFrame]:
    """The rows in parts that share no group. Looking for duplicates makes a group of nearly every
    row, and those of a big table would not fit in memory at once."""
    if not rows.big or len(by) < 2:
        return [rows.frame]
    mark = pl.struct(by).hash()
    groups = rows.collect(rows.frame.select(mark.approx_n_unique())).item()
    count = groups * len(by) // MAX_GROUPED_CELLS + 1
    return (
        [rows.frame.filter(mark % count == n) for n in range(count)] if count > 1 else [rows.frame]
    )


def _left_out(rows: Selection, measures: Sequence[Measure]) -> list[Note]:
    """The cells that a measure passed over, where the reader might not expect it."""
    skipping = (*ARITHMETIC, "min", "max")
    mixed = {f.name: f for m in measures if (f := m.field) and f.strays and m.function in skipping}
    ends = {f.name: f for m in measures if (f := m.field) and m.function in ENDS}
    notes = []
    for field in mixed.values():
        strays = field.stray.cells.drop_nulls()
        if all(m.function == "sum" for m in measures if m.field is field):
            strays = strays.filter(strays.str.contains(r"[^-–—]"))  # a dash is nothing
        count, example = rows.collect(rows.frame.select(n=strays.len(), one=strays.first())).row(0)
        if count:
            notes.append(
                Note(
                    "omission",
                    f"{field.name}: {counted(count, 'cell')} of another type left out, "
                    f"such as {quoted(example)}.",
                )
            )
    for field in ends.values():
        if empty := rows.collect(rows.frame.select(field.is_empty.sum())).item():
            notes.append(
                Note(
                    "omission", f"{field.name}: first and last skip {counted(empty, 'empty cell')}."
                )
            )
    return notes


def _spelt_apart(groups: Selection, keys: Sequence[Field]) -> list[Note]:
    """Groups keep each spelling apart, unlike `where`, so say when that splits a name."""
    notes = []
    for key in keys:
        values = known_values(key)
        if values is None or values["rank"].n_unique() == values.height:
            continue
        names = groups.collect(groups.frame.select(key.cells.unique())).to_series()
        present = values.filter(pl.col("value").is_in(names.implode()))
        twins = present.filter(pl.col("rank").is_duplicated())["value"]
        if len(twins):
            shown = listed([quoted(value) for value in twins.head(4)], 4, len(twins))
            notes.append(
                Note(
                    "doubt", f"{key.name} has groups that differ only by case or accents: {shown}."
                )
            )
    return notes
