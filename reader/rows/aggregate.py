"""`aggregate_rows`: one row for each group."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from reader.call import Call
from reader.errors import ReaderError
from reader.paging.results import Rows
from reader.phrases import counted, quoted
from reader.rows.query.cautions import notes_for
from reader.rows.query.compute import compute as add_computed
from reader.rows.query.conditions import comparisons, read_conditions
from reader.rows.query.fields import Field
from reader.rows.query.groups import group
from reader.rows.query.inputs import Input, Opened, query_input
from reader.rows.query.lookup import look_up
from reader.rows.query.measures import (
    ENDS,
    MAX_MEASURES,
    Measure,
    looks_like_measure,
    read_measure,
    split_measures,
)
from reader.rows.query.ordering import deliver, read_keys, read_order, split_direction
from reader.rows.query.selection import Selection, plain_name
from reader.rows.query.sequence import RowOrder, row_order
from reader.rows.query.where import merged_years, narrow
from reader.sheets.table import ReadOptions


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
    arguments = [lookup, compute, where, group_by, measures, order_by, having, sort, per]

    def query(opened: Opened) -> Rows:
        whole, _ = opened.rows.without_totals()
        rows = add_computed(look_up(call, whole, asked.target, lookup), compute)

        keys = rows.find_all(group_by, "group_by")
        later = [
            name for c in comparisons(on_groups) for name in (c.column, c.value_column) if name
        ]
        later += [split_direction(name)[0] for name in sort]
        wanted, aliases = _measures(rows, keys, measures, later)
        sequence = RowOrder()
        if any(measure.function in ENDS for measure in wanted):
            sequence = row_order(rows, read_keys(rows, order_by, "order_by"))
        elif order_by:
            raise ReaderError(
                "order_by only says which row first() and last() take. "
                "To order the groups, use sort."
            )

        rows = narrow(rows, conditions, "where")
        rows = rows.noting(*merged_years(rows, keys, "group_by"))
        if rows.height < whole.height:  # the file's totals confirm all its rows, not these
            rows = replace(rows, checks=tuple(n for n in rows.checks if n.kind != "check"))
        summed = [m.field.name for m in wanted if m.field and m.function == "sum"]
        notes = notes_for(rows, _named(rows, arguments), summed, [key.name for key in keys])
        rows = replace(rows, notes=tuple(note for note in notes if note.kind != "check"))
        groups = group(rows, keys, wanted, sequence, on_groups, aliases)
        summary = f"grouped from {counted(rows.height, 'row')}"
        if rows.height < whole.height:
            summary += f" matching ({whole.height:,} in {whole.whole})"
        # Good news alone takes no note, so that a note still means that something needs a look.
        summary += "".join(f"; {note.says.rstrip('.')}" for note in notes if note.kind == "check")
        return deliver(groups, groups.fields, read_order(groups, sort, limit, per), summary)

    return query_input(call, asked, query)


def _named(rows: Selection, arguments: object) -> list[str]:
    """The columns whose names stand anywhere in the arguments."""
    text = plain_name(" ".join(_texts(arguments)))
    spelt = {f.name: rf"(?<![^\W_]){re.escape(plain_name(f.name))}(?![^\W_])" for f in rows.fields}
    return [
        name
        for name, own in spelt.items()
        if "*" in text.split() or (plain_name(name) in text and re.search(own, text))
    ]


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, Mapping | list | tuple):
        for inner in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(inner)
    elif value is not None:
        yield str(value)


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
