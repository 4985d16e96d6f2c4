"""`group_by` and `having`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl

from reader.notes import Note
from reader.phrases import counted, listed, quoted
from reader.tables.query.conditions import Condition
from reader.tables.query.fields import Field, cells_of
from reader.tables.query.measures import ARITHMETIC, ENDS, Measure, fit_sums, work_out
from reader.tables.query.nearest import explain
from reader.tables.query.ordering import Key, sort_terms
from reader.tables.query.predicates import Predicates
from reader.tables.query.selection import POSITION, Selection
from reader.tables.query.sequence import RowOrder
from reader.tables.query.spellings import known_values

MAX_GROUPED_CELLS = 12_000_000  # of keys, in one pass


def group(
    rows: Selection,
    keys: Sequence[Field],
    measures: Sequence[Measure],
    order: RowOrder,
    having: Sequence[Condition],
    aliases: Mapping[str, str],
) -> Selection:
    """The groups that pass `having`, in the order of their keys."""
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
    passing = [rows.collect(plan.filter(tests) if tests else plan) for plan in plans]
    held, fields = fit_sums(pl.concat(passing), groups.fields)
    notes = [
        *predicates.notes,
        *([Note("guess", order.note, "order_by")] if order.note else []),
        *_left_out(rows, measures),
    ]
    if held.is_empty() and rows.height:
        notes.append(explain(replace(groups, big=rows.big), having, tests))
    notes += _spelt_apart(held, keys)
    if keys:
        terms, _ = sort_terms([Key(key) for key in keys])
        held = held.sort(*terms, *cells_of(keys), nulls_last=True)
    held = held.with_row_index(POSITION)
    groups = replace(groups, frame=held.lazy(), height=held.height, found=held)
    return replace(groups, fields=tuple(fields)).noting(*notes)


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


def _spelt_apart(groups: pl.DataFrame, keys: Sequence[Field]) -> list[Note]:
    """Groups keep each spelling apart, unlike `where`, so say when that splits a name."""
    notes = []
    for key in keys:
        values = known_values(key)
        if values is None or values["rank"].n_unique() == values.height:
            continue
        present = values.filter(pl.col("value").is_in(groups[key.name].implode()))
        twins = present.filter(pl.col("rank").is_duplicated())["value"]
        if len(twins):
            shown = listed([quoted(value) for value in twins.head(4)], 4, len(twins))
            notes.append(
                Note(
                    "doubt", f"{key.name} has groups that differ only by case or accents: {shown}."
                )
            )
    return notes
