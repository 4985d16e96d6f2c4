"""The step that keeps some rows: `where`, and `having`.

`conditions` checks their shape, `values` reads a value in its column's type, `predicates` makes
the polars expressions, and `nearest` explains why nothing matched.
"""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from reader.notes import Note
from reader.phrases import counted
from reader.rows.query.fields import DatePart, Field, extent_of
from reader.rows.query.selection import Selection
from reader.rows.query.where.conditions import ColumnCondition, Condition
from reader.rows.query.where.nearest import explain
from reader.rows.query.where.predicates import Predicates


def narrow(rows: Selection, conditions: Sequence[Condition], argument: str) -> Selection:
    """The rows that pass all conditions. A small table's are collected, a big one's counted."""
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
        part = field.part
        if part is None or part.unit in ("year", "weekday") or _within_one_year(rows, part):
            continue
        has_year = any(other.part == DatePart(part.dates, "year") for other in fields)
        years_apart = has_year and argument in ("group_by", "per")
        first, last = _years_merged(rows, field, part, years_apart)
        if first is None:
            continue
        remedy = f"add {part.dates.name}.year to {argument}"
        if has_year and part.unit == "week":
            remedy = "an ISO week can straddle New Year"
        says = f"{field.name} merges several years ({first} to {last}); {remedy}."
        notes.append(Note("caution", says))
    return notes


def _within_one_year(rows: Selection, part: DatePart) -> bool:
    """Whether the remembered extent of the dates shows, without a scan, that they share a year."""
    if not part.dates.origin or not (extent := extent_of(rows.frame, part.dates)).filled:
        return False
    if part.unit == "week":
        return bool(extent.low.isocalendar().year == extent.high.isocalendar().year)
    return bool(extent.low.year == extent.high.year)


def _years_merged(
    rows: Selection, field: Field, part: DatePart, years_apart: bool
) -> tuple[int | None, int | None]:
    """The first and last year among the field's values that span several; None if none does."""
    dates = part.dates.cells
    year = dates.dt.iso_year() if part.unit == "week" else dates.dt.year()
    by = [field.cells]
    if years_apart:
        by.append(dates.dt.year().alias(f"apart {field.name}"))
    low, high = f"low {field.name}", f"high {field.name}"
    years = rows.frame.group_by(by).agg(year.min().alias(low), year.max().alias(high))
    merged = years.filter(pl.col(low) < pl.col(high))
    first, last = rows.collect(merged.select(pl.min(low), pl.max(high))).row(0)
    return first, last


def _empties_kept(rows: Selection, conditions: Sequence[Condition]) -> list[Note]:
    """Notes on the empty cells that ne and not_in keep, where SQL would drop them."""
    notes = []
    for condition in conditions:
        if isinstance(condition, ColumnCondition) and condition.op in ("ne", "not_in"):
            field = rows.find(condition.column, "where")
            if empty := rows.collect(rows.frame.select(field.is_empty.sum())).item():
                says = (
                    f"{condition.op} keeps {counted(empty, 'row')} where {field.name} is empty; "
                    "add not_empty to drop such rows."
                )
                notes.append(Note("caution", says, "where"))
    return notes
