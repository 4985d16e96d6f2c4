"""`group_by` and `having`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import polars as pl

from reader.notes import Note
from reader.phrases import counted, listed, quoted
from reader.rows.query.fields import Field, cells_of
from reader.rows.query.measures import ARITHMETIC, ENDS, Measure, fit_sums, work_out
from reader.rows.query.offloading import RowStore
from reader.rows.query.ordering import RowOrder, SortKey, sort_terms
from reader.rows.query.selection import MAX_HELD_CELLS, POSITION, Selection
from reader.rows.query.spellings import known_values
from reader.rows.query.where.conditions import Condition
from reader.rows.query.where.nearest import explain
from reader.rows.query.where.predicates import Predicates
from reader.rows.thresholds import LISTED_GROUPS

MAX_GROUPED_CELLS = 12_000_000  # of keys, in one pass

PolarsEngine = Literal["streaming", "in-memory"]


@dataclass(frozen=True)
class Grouping:
    """What `aggregate_rows` asks of its rows."""

    keys: Sequence[Field]
    measures: Sequence[Measure]
    order: RowOrder  # for first() and last()
    having: Sequence[Condition]
    aliases: Mapping[str, str]  # the names of measures, by their spellings in `having` and `sort`


def group(rows: Selection, grouping: Grouping) -> Selection:
    """The groups that pass `having`, in the order of their keys."""
    rows = rows.widened(len(grouping.measures))
    keys = [replace(key, part=None) for key in grouping.keys]
    plans, measured = _plans(rows, grouping)
    every_group = _planned_groups(rows, plans, [*keys, *measured], grouping.aliases)
    predicates = Predicates(every_group, "having")
    tests = [predicates.test(condition) for condition in grouping.having]
    passing = [plan.filter(tests) for plan in plans] if tests else plans
    groups = _collected(rows, every_group, passing, keys)

    notes = list(predicates.notes)
    if grouping.order.note:
        notes.append(Note("guess", grouping.order.note, "order_by"))
    notes += _strays_left_out(rows, grouping.measures)
    notes += _empty_cells_skipped(rows, grouping.measures)
    if rows.height and not groups.height:
        every_group = replace(every_group, big=rows.big, heavy=rows.heavy, offload=rows.offload)
        notes.append(explain(every_group, grouping.having, tests))
    return groups.noting(*notes, *_spelt_apart(groups, keys))


def _plans(rows: Selection, grouping: Grouping) -> tuple[list[pl.LazyFrame], list[Field]]:
    """The plans that together give every group, and the fields of the measures."""
    fields, figures = [], []
    for measure in grouping.measures:
        field, aggregations = work_out(rows, measure, grouping.order)
        fields.append(field)
        figures += aggregations
    if not (by := cells_of(grouping.keys)):
        return [rows.frame.select(figures)], fields
    shares = _shares(rows, by) if grouping.having else [rows.frame]
    return [share.group_by(by).agg(figures) for share in shares], fields


def _planned_groups(
    rows: Selection,
    plans: Sequence[pl.LazyFrame],
    fields: Sequence[Field],
    aliases: Mapping[str, str],
) -> Selection:
    """The groups before any is worked out or counted, in which `having` finds its names."""
    by_name = {field.name: field for field in fields}
    return Selection(
        frame=pl.concat(plans, parallel=False),
        height=0,
        fields=tuple(fields),
        whole="the groups (which have only those of group_by and measures)",
        ref=rows.ref,
        notes=tuple(note._replace(columns=(), rows=()) for note in rows.notes),
        numbered=False,
        aliases={alias: by_name[name] for alias, name in aliases.items()},
    )


def _collected(
    rows: Selection, planned: Selection, plans: Sequence[pl.LazyFrame], keys: Sequence[Field]
) -> Selection:
    """The groups that the plans give, sorted by their keys."""
    terms, _ = sort_terms([SortKey(key) for key in keys])
    engine = "streaming" if rows.big else "in-memory"
    frame, height, floats = rows.run(_run_plans, plans, [*terms, *cells_of(keys)], engine)
    fields = tuple(
        replace(field, type="number", decimals=0) if field.name in floats else field
        for field in planned.fields
    )
    groups = replace(planned, frame=frame, height=height, fields=fields, offload=rows.offload)
    return replace(groups, big=height * len(fields) > MAX_HELD_CELLS).widened(0)


def _run_plans(
    store: RowStore, shares: Sequence[pl.LazyFrame], order: Sequence[pl.Expr], engine: PolarsEngine
) -> tuple[pl.LazyFrame, int, list[str]]:
    """The groups, their count, and the sums that became floats. It may run in a worker."""
    groups, floats = fit_sums(pl.concat([share.collect(engine=engine) for share in shares]))
    if order:
        groups = groups.sort(order, nulls_last=True)
    return store.put(groups.with_row_index(POSITION)), groups.height, floats


def _shares(rows: Selection, by: Sequence[pl.Expr]) -> list[pl.LazyFrame]:
    """The rows in parts that share no group.

    Looking for duplicates makes a group of nearly every row, and those of a big table would not fit
    in memory at once.
    """
    if not rows.big or len(by) < 2:
        return [rows.frame]
    hashes = pl.struct(by).hash()
    groups = rows.collect(rows.frame.select(hashes.approx_n_unique())).item()
    count = groups * len(by) // MAX_GROUPED_CELLS + 1
    if count == 1:
        return [rows.frame]
    return [rows.frame.filter(hashes % count == n) for n in range(count)]


def _measured_by(measures: Sequence[Measure], functions: Sequence[str]) -> list[Field]:
    """The fields that one of these functions is asked of, each once."""
    fields = {m.field.name: m.field for m in measures if m.field and m.function in functions}
    return list(fields.values())


def _strays_left_out(rows: Selection, measures: Sequence[Measure]) -> Iterator[Note]:
    """Notes on the cells of another type that a measure passed over."""
    for field in _measured_by(measures, (*ARITHMETIC, "min", "max")):
        if not field.strays:
            continue
        strays = field.stray.cells.drop_nulls()
        if all(m.function == "sum" for m in measures if m.field is field):
            strays = strays.filter(strays.str.contains(r"[^-–—]"))  # a dash is nothing
        count, example = rows.collect(rows.frame.select(n=strays.len(), one=strays.first())).row(0)
        if count:
            says = f"{counted(count, 'cell')} of another type left out, such as {quoted(example)}"
            yield Note("omission", f"{field.name}: {says}.")


def _empty_cells_skipped(rows: Selection, measures: Sequence[Measure]) -> Iterator[Note]:
    """Notes on the empty cells that first() and last() passed over."""
    for field in _measured_by(measures, ENDS):
        if empty := rows.collect(rows.frame.select(field.is_empty.sum())).item():
            says = f"first and last skip {counted(empty, 'empty cell')}"
            yield Note("omission", f"{field.name}: {says}.")


def _spelt_apart(groups: Selection, keys: Sequence[Field]) -> list[Note]:
    """Notes on names that are split over groups: unlike `where`, these keep spellings apart."""
    notes = []
    for key in keys:
        values = known_values(key)
        if values is None or values["rank"].n_unique() == values.height:
            continue
        names = groups.collect(groups.frame.select(key.cells.unique())).to_series()
        present = values.filter(pl.col("value").is_in(names.implode()))
        twins = present.filter(pl.col("rank").is_duplicated())["value"]
        if len(twins):
            first = [quoted(value) for value in twins.head(LISTED_GROUPS)]
            shown = listed(first, LISTED_GROUPS, len(twins))
            says = f"{key.name} has groups that differ only by case or accents: {shown}."
            notes.append(Note("caution", says))
    return notes
