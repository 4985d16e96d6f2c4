"""`aggregate_rows`: one row for each group."""

from collections.abc import Mapping, Sequence

from reader.call import Call
from reader.errors import ReaderError
from reader.notes import Note
from reader.paging.results import Rows
from reader.phrases import counted, listed, quoted
from reader.sheets.table import ReadOptions
from reader.tables.query.compute import compute as add_computed
from reader.tables.query.conditions import comparisons, read_conditions
from reader.tables.query.fields import Field
from reader.tables.query.groups import group
from reader.tables.query.inputs import Input, read_input
from reader.tables.query.lookup import look_up
from reader.tables.query.measures import (
    ENDS,
    MAX_MEASURES,
    Measure,
    looks_like_measure,
    read_measure,
    split_measures,
)
from reader.tables.query.ordering import deliver, read_keys, read_order, split_direction
from reader.tables.query.selection import Selection, plain_name
from reader.tables.query.sequence import RowOrder, row_order
from reader.tables.query.where import merged_years, narrow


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
    conditions, on_groups = read_conditions(where, "where"), read_conditions(having, "having")
    asked = Input(call.resolve(file), sheet, ReadOptions(header_row, read_as or {}))
    whole, totals = read_input(call, asked).rows.without_totals()
    if totals:
        whole = whole.noting(Note("omission", f"Total rows were left out: {listed(totals, 5)}."))
    rows = add_computed(look_up(call, whole, asked.target, lookup), compute)

    keys = rows.find_all(group_by, "group_by")
    later = [name for c in comparisons(on_groups) for name in (c.column, c.value_column) if name]
    later += [split_direction(name)[0] for name in sort]
    wanted, aliases = _measures(rows, keys, measures, later)
    sequence = RowOrder()
    if any(measure.function in ENDS for measure in wanted):
        sequence = row_order(rows, read_keys(rows, order_by, "order_by"))
    elif order_by:
        raise ReaderError(
            "order_by only says which row first() and last() take. To order the groups, use sort."
        )

    rows = narrow(rows, conditions, "where")
    rows = rows.noting(*merged_years(rows, keys, "group_by"))
    groups = group(rows, keys, wanted, sequence, on_groups, aliases)
    summary = f"grouped from {counted(rows.height, 'row')}"
    if rows.height < whole.height:
        summary += f" matching ({whole.height:,} in {whole.whole})"
    return deliver(groups, groups.fields, read_order(groups, sort, limit, per), summary)


def _measures(
    rows: Selection, keys: Sequence[Field], written: Sequence[str], later: Sequence[str]
) -> tuple[list[Measure], dict[str, str]]:
    """The measures, with any that only `having` or `sort` names, and their other spellings."""
    written = [piece for text in written for piece in split_measures(rows, text)]
    if len(written) > MAX_MEASURES:
        raise ReaderError(f"measures lists {MAX_MEASURES} at most. Use two calls.")
    measures = [read_measure(rows, text, "measures") for text in dict.fromkeys(written)]
    names = [field.name for field in keys] + [measure.name for measure in measures]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ReaderError(
            f'Two columns would be called {quoted(repeated[0])}. Name one apart: "sum(x) as y".'
        )
    aliases = {}
    for name in later:
        if plain_name(name) in map(plain_name, names) or not looks_like_measure(name):
            continue
        measure = read_measure(rows, name, "having or sort")
        if same := next((known for known in measures if known.same_as(measure)), None):
            aliases[name] = same.name
        else:
            measures.append(measure)
            names.append(measure.name)
    return measures or [Measure("count()", "count", None)], aliases
