"""`filter_rows`: the rows that match, with the numbers that a spreadsheet shows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from reader.call import Call
from reader.paging.results import Rows
from reader.rows.query.compute import compute_columns
from reader.rows.query.delivery import deliver
from reader.rows.query.fields import Field
from reader.rows.query.inputs import Input, OpenedInput, query_input
from reader.rows.query.lookup import look_up
from reader.rows.query.ordering import read_order
from reader.rows.query.selection import FILE, SHEET, Selection
from reader.rows.query.spellings import known_values
from reader.rows.query.where import merged_years, narrow
from reader.rows.query.where.conditions import ColumnCondition, read_conditions
from reader.sheets.table import ROW, ReadOptions


def filter_rows(
    call: Call,
    *,
    file: str,
    sheet: str | Sequence[str] | None = None,
    header_row: int | None = None,
    read_as: Mapping[str, str] | None = None,
    lookup: object = None,
    compute: object = None,
    where: object = None,
    columns: Sequence[str] = (),
    sort: Sequence[str] = (),
    limit: int | None = None,
    per: Sequence[str] = (),
) -> Rows:
    written = read_conditions(where, "where")
    asked = Input(call.resolve(file), sheet, ReadOptions(header_row, read_as or {}))

    def query(opened: OpenedInput) -> Rows:
        whole, conditions = opened.rows, written
        if opened.source and opened.table and opened.row is not None and not conditions:
            conditions = [ColumnCondition(ROW, "eq", (opened.row,))]
            whole = replace(whole, ref=opened.source.ref(sheet=opened.table.sheet, row=opened.row))
        rows = compute_columns(look_up(call, whole, asked.target, lookup), compute)
        shown = _shown(rows, columns)
        order = read_order(rows, sort, limit, per)
        rows = narrow(rows, conditions, "where")
        summary = f"in {whole.whole}"
        if conditions or rows.height < whole.height:
            summary = f"matching ({whole.height:,} {summary})"
        return deliver(rows.noting(*merged_years(rows, order.per, "per")), shown, order, summary)

    return query_input(call, asked, query)


def _shown(rows: Selection, columns: Sequence[str]) -> list[Field]:
    """The columns to show: `_row`, those asked for, and in a stack the table that a row is from."""
    chosen = rows.find_all(columns, "columns") or list(rows.fields)
    for field in rows.fields:
        if field.name in (FILE, SHEET) and all(field.name != other.name for other in chosen):
            names = known_values(field)
            if names is None or names.height > 1:
                chosen.append(field)
    return [Field(ROW, "integer"), *(field for field in chosen if field.name != ROW)]
