"""`aggregate_rows`: one row for each group."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from reader.call import Call, Target
from reader.errors import ReaderError
from reader.notes import Note
from reader.paging.results import Rows
from reader.phrases import counted, quoted
from reader.rows.query.cautions import checks_as_summary, notes_for
from reader.rows.query.compute import compute_columns
from reader.rows.query.delivery import deliver
from reader.rows.query.fields import Field
from reader.rows.query.groups import Grouping, group
from reader.rows.query.inputs import Input, OpenedInput, query_input
from reader.rows.query.lookup import look_up
from reader.rows.query.measures import (
    ENDS,
    MAX_MEASURES,
    Measure,
    looks_like_measure,
    read_measure,
    split_measures,
)
from reader.rows.query.ordering import RowOrder, read_keys, read_order, row_order, split_direction
from reader.rows.query.selection import Selection
from reader.rows.query.where import merged_years, narrow
from reader.rows.query.where.conditions import Condition, comparisons, read_conditions
from reader.sheets.table import ReadOptions, plain_name


@dataclass(frozen=True)
class AggregateRequest:
    """The arguments of `aggregate_rows` that say what to do with the table."""

    lookup: object
    compute: object
    where: Sequence[Condition]
    group_by: Sequence[str]
    measures: Sequence[str]
    order_by: Sequence[str]
    having: Sequence[Condition]
    sort: Sequence[str]
    limit: int | None
    per: Sequence[str]
    text: str  # every name and value in them, in which to look for the columns in use


def aggregate_rows(
    call: Call,
    *,
    file: str,
    sheet: str | Sequence[str] | None = None,
    header_row: int | None = None,
    read_as: Mapping[str, str] | None = None,
    lookup: object = None,
    compute: object = None,
    where: object = None,
    group_by: Sequence[str] = (),
    measures: Sequence[str] = (),
    order_by: Sequence[str] = (),
    having: object = None,
    sort: Sequence[str] = (),
    limit: int | None = None,
    per: Sequence[str] = (),
) -> Rows:
    naming = [lookup, compute, where, group_by, measures, order_by, having, sort, per]
    request = AggregateRequest(
        lookup=lookup,
        compute=compute,
        where=read_conditions(where, "where"),
        group_by=group_by,
        measures=measures,
        order_by=order_by,
        having=read_conditions(having, "having"),
        sort=sort,
        limit=limit,
        per=per,
        text=" ".join(_texts(naming)),
    )
    asked = Input(call.resolve(file), sheet, ReadOptions(header_row, read_as or {}))
    return query_input(call, asked, partial(_aggregate, call, asked.target, request))


def _aggregate(call: Call, target: Target, request: AggregateRequest, opened: OpenedInput) -> Rows:
    """Takes one table through the steps of the query."""
    whole, _ = opened.rows.without_totals()
    rows = look_up(call, whole, target, request.lookup)
    rows = compute_columns(rows, request.compute)
    grouping = _read_grouping(rows, request)
    rows = narrow(rows, request.where, "where")
    rows = rows.noting(*merged_years(rows, grouping.keys, "group_by"))

    summary = f"grouped from {counted(rows.height, 'row')}"
    if rows.height < whole.height:
        rows = rows.unconfirmed()
        summary += f" matching ({whole.height:,} in {whole.whole})"
    notes = _cautions(rows, grouping, request.text)
    rows = replace(rows, notes=tuple(note for note in notes if note.kind != "check"))

    groups = group(rows, grouping)
    order = read_order(groups, request.sort, request.limit, request.per)
    return deliver(groups, groups.fields, order, summary + checks_as_summary(notes))


def _read_grouping(rows: Selection, request: AggregateRequest) -> Grouping:
    keys = rows.find_all(request.group_by, "group_by")
    measures = _listed_measures(rows, keys, request.measures)
    measures, aliases = _with_implied(rows, keys, measures, _names_of_results(request))
    measures = measures or [Measure("count()", "count", None)]
    order = RowOrder()
    if any(measure.function in ENDS for measure in measures):
        order = row_order(rows, read_keys(rows, request.order_by, "order_by"))
    elif request.order_by:
        raise ReaderError(
            "order_by only says which row first() and last() take. To order the groups, use sort."
        )
    return Grouping(keys, measures, order, request.having, aliases)


def _names_of_results(request: AggregateRequest) -> list[str]:
    """The names in `having` and `sort`, which refer to the groups' columns."""
    names = []
    for condition in comparisons(request.having):
        names += [name for name in (condition.column, condition.value_column) if name]
    return names + [name for name, _ in map(split_direction, request.sort)]


def _listed_measures(
    rows: Selection, keys: Sequence[Field], written: Sequence[str]
) -> list[Measure]:
    """The measures that `measures` lists."""
    written = [piece for text in written for piece in split_measures(rows, text)]
    if len(written) > MAX_MEASURES:
        raise ReaderError(f"measures lists {MAX_MEASURES} at most. Use two calls.")
    measures = [read_measure(rows, text, "measures") for text in dict.fromkeys(written)]
    names = [field.name for field in keys] + [measure.name for measure in measures]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ReaderError(
            f'Two columns would be called {quoted(repeated[0])}. Name one apart: "sum(x) as y".'
        )
    return measures


def _with_implied(
    rows: Selection, keys: Sequence[Field], given: Sequence[Measure], names: Sequence[str]
) -> tuple[list[Measure], dict[str, str]]:
    """The measures with those that only `having` or `sort` names, and their other spellings."""
    measures, aliases = list(given), {}
    taken = {plain_name(key.name) for key in keys} | {plain_name(m.name) for m in measures}
    for name in names:
        if plain_name(name) in taken or not looks_like_measure(name):
            continue
        measure = read_measure(rows, name, "having or sort")
        if same := next((known for known in measures if known.same_as(measure)), None):
            aliases[name] = same.name
        else:
            measures.append(measure)
            taken.add(plain_name(measure.name))
    return measures, aliases


def _cautions(rows: Selection, grouping: Grouping, text: str) -> list[Note]:
    """The notes on the columns that the call's text names, and on its sums."""
    summed = [m.field.name for m in grouping.measures if m.field and m.function == "sum"]
    apart = [key.name for key in grouping.keys]
    return notes_for(rows, _columns_named_in(rows, text), summed, apart)


def _columns_named_in(rows: Selection, text: str) -> list[str]:
    """The columns whose names stand in the text as whole words. `*` names them all."""
    text = plain_name(text)
    if "*" in text.split():
        return [field.name for field in rows.fields]
    return [field.name for field in rows.fields if _stands_in(plain_name(field.name), text)]


def _stands_in(name: str, text: str) -> bool:
    return name in text and bool(re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", text))


def _texts(value: object) -> Iterator[str]:
    """Every value in nested lists and objects, as text."""
    if isinstance(value, Mapping | list | tuple):
        for inner in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(inner)
    elif value is not None:
        yield str(value)
