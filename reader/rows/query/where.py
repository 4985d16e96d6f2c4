"""The step that keeps some rows: `where`, and `having`."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from reader.notes import Note
from reader.phrases import counted
from reader.rows.query.conditions import Comparison, Condition
from reader.rows.query.extent import extent_of
from reader.rows.query.fields import Field
from reader.rows.query.nearest import explain
from reader.rows.query.predicates import Predicates
from reader.rows.query.selection import Selection


def narrow(rows: Selection, conditions: Sequence[Condition], argument: str) -> Selection:
    """A small table's matches are collected; a big one's are only counted."""
    if not conditions:
        return rows
    predicates = Predicates(rows, argument)
    tests = [predicates.test(condition) for condition in conditions]
    plan = rows.frame.filter(tests)
    if rows.big:
        height = rows.collect(plan.select(pl.len())).item()
        kept = replace(rows, frame=plan if height else plan.clear(), height=height, complete=False)
    else:
        found = rows.collect(plan)
        kept = replace(rows, frame=found.lazy(), height=found.height, found=found, complete=False)
    if kept.height:
        notes = [*merged_years(kept, predicates.fields, argument), *_empties_kept(kept, conditions)]
    else:
        notes = [explain(rows, conditions, tests)] if rows.height else []
    return kept.noting(*predicates.notes, *notes)


def merged_years(rows: Selection, fields: Sequence[Field], argument: str) -> list[Note]:
    """A note for each month, week or quarter among `fields` that takes in several years."""
    notes = []
    for field in {field.name: field for field in fields}.values():
        if field.part is None or field.part[1] in ("year", "weekday"):
            continue
        dates, part = field.part
        if dates.origin and (extent := extent_of(rows.frame, dates)).filled:
            ends = (extent.low, extent.high)
            if len({end.isocalendar().year if part == "week" else end.year for end in ends}) == 1:
                continue
        year = dates.cells.dt.iso_year() if part == "week" else dates.cells.dt.year()
        apart = [field.cells]
        by_year = any(other.part == (dates, "year") for other in fields)
        if by_year and argument in ("group_by", "per"):
            apart.append(dates.cells.dt.year().alias("apart " + field.name))
        low, high = (name + field.name for name in ("low ", "high "))
        years = rows.frame.group_by(apart).agg(year.min().alias(low), year.max().alias(high))
        merged = years.filter(pl.col(low) < pl.col(high))
        first, last = rows.collect(merged.select(pl.min(low), pl.max(high))).row(0)
        if first is not None:
            remedy = f"add {dates.name}.year to {argument}"
            if by_year and part == "week":
                remedy = "an ISO week can straddle New Year"
            notes.append(
                Note("doubt", f"{field.name} merges several years ({first} to {last}); {remedy}.")
            )
    return notes


def _empties_kept(rows: Selection, conditions: Sequence[Condition]) -> list[Note]:
    notes = []
    for condition in conditions:
        if isinstance(condition, Comparison) and condition.op in ("ne", "not_in"):
            field = rows.find(condition.column, "where")
            if empty := rows.collect(rows.frame.select(field.is_empty.sum())).item():
                notes.append(
                    Note(
                        "doubt",
                        f"{condition.op} keeps {counted(empty, 'row')} where {field.name} is "
                        "empty; add not_empty to drop such rows.",
                        "where",
                    )
                )
    return notes
