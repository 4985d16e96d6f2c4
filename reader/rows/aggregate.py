"""`aggregate_rows`: one row for each group."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from reader.call import Call, Target
from reader.errors import ReaderError
from reader.paging.results import Rows
from reader.phrases import counted, quoted
from reader.rows.query.briefing import brief
from reader.rows.query.cautions import (
    ColumnUse,
    agreement,
    columns_named_in,
    left_out_note,
    notes_for,
    summary_ending,
)
from reader.rows.query.compute import compute_columns
from reader.rows.query.delivery import deliver
from reader.rows.query.fields import Field
from reader.rows.query.groups import Grouping, group
from reader.rows.query.inputs import Input, OpenedInput, query_input
from reader.rows.query.kinds import names_kind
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
from reader.rows.query.unlike import carry_qualifiers, unlike_amounts
from reader.rows.query.where import merged_years, narrow
from reader.rows.query.where.conditions import Condition, comparisons, read_conditions
from reader.rows.query.wrong_names import NoColumn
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
    arguments: object  # all of them as they came, in which to look for the columns in use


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
        arguments=naming,
    )
    options = ReadOptions(header_row, read_as or {})
    asked = Input(call.resolve(file), sheet, options, every_row=names_kind(naming))
    return query_input(call, asked, partial(_aggregate, call, asked.target, request))


def _aggregate(call: Call, target: Target, request: AggregateRequest, opened: OpenedInput) -> Rows:
    """Takes one table through the steps of the query."""
    whole = _without_other_doubts(opened.rows, request).entries()
    rows = look_up(call, whole, target, request.lookup)
    rows = compute_columns(rows, request.compute)
    grouping = _read_grouping(rows, request)
    rows = narrow(rows, request.where, "where")
    rows = rows.noting(*merged_years(rows, grouping.keys, "group_by"))
    use = _use(rows, grouping, request)
    notes = (*notes_for(rows, use), *unlike_amounts(rows, use.added, grouping.keys))
    groups = group(replace(rows, notes=notes), grouping)

    summary = f"grouped from {counted(rows.height, 'row')}"
    if rows.height < whole.height:
        summary += f" matching ({whole.height:,} in {whole.whole})"
    all_shown = not request.having and (request.limit is None or request.limit >= groups.height)
    takes_all = all_shown and _entries_in(rows) == _entries_in(whole)
    agreed = agreement(call, rows, use.summed_whole if takes_all else (), groups.notes)
    order = read_order(groups, request.sort, request.limit, request.per)
    summary += summary_ending(rows, agreed)
    carry = partial(carry_qualifiers, rows, _sources(grouping))
    result = deliver(groups, groups.fields, order, summary, carry)
    return replace(result, notes=brief(result.notes, rows.routine, left_out_note(rows), agreed))


def _sources(grouping: Grouping) -> dict[str, str]:
    """The groups' columns that hold the values of a column of the rows, each with that one."""
    keys = {key.name: key.name for key in grouping.keys}
    return keys | {m.name: m.field.name for m in grouping.measures if m.field and not m.counts}


def _entries_in(rows: Selection) -> int:
    return rows.height - rows.non_entries().height


def _without_other_doubts(rows: Selection, request: AggregateRequest) -> Selection:
    """The table less the doubts about rows that `where` would drop, whatever their kind."""
    if not (request.where and rows.doubted_rows):
        return rows
    try:
        doubted = compute_columns(rows.among(rows.doubted_rows), request.compute)
        return rows.doubting_only(narrow(doubted, request.where, "where").row_numbers())
    except NoColumn:  # a lookup brings it, or the query itself will be refused
        return rows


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


def _use(rows: Selection, grouping: Grouping, request: AggregateRequest) -> ColumnUse:
    measured = [(m.function, m.field.name) for m in grouping.measures if m.field]
    return ColumnUse(
        named=columns_named_in(rows, request.arguments),
        added=[name for function, name in measured if function in ("sum", "mean")],
        summed_whole=[name for function, name in measured if function == "sum"],
    )
