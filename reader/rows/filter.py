"""`filter_rows`: the rows that match, with the numbers that a spreadsheet shows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from reader.call import Call
from reader.notes import Note
from reader.paging.results import Rows
from reader.rows.query.briefing import brief
from reader.rows.query.cautions import columns_named_in, concerns, left_out_note
from reader.rows.query.compute import compute_columns
from reader.rows.query.delivery import deliver
from reader.rows.query.fields import Field
from reader.rows.query.inputs import Input, OpenedInput, query_input
from reader.rows.query.kinds import names_kind
from reader.rows.query.lookup import look_up
from reader.rows.query.ordering import read_order
from reader.rows.query.selection import FILE, SHEET, Selection
from reader.rows.query.spellings import known_values
from reader.rows.query.where import merged_years, narrow
from reader.rows.query.where.conditions import ColumnCondition, read_conditions
from reader.rows.thresholds import WHOLE_ROUTINE_NOTES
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
    naming = [lookup, compute, where, columns, sort, per]
    options = ReadOptions(header_row, read_as or {})
    asked = Input(call.resolve(file), sheet, options, every_row=names_kind(naming))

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
            rows = _without_other_doubts(rows).unconfirmed()
        if asked.every_row and not names_kind(where):  # it is only shown, and chooses no rows
            rows = replace(rows, every_row=False)
        result = deliver(rows.noting(*merged_years(rows, order.per, "per")), shown, order, summary)
        notes = _on_columns(result.notes, columns_named_in(rows, naming), shown)
        routine = rows.routine if len(rows.routine) > WHOLE_ROUTINE_NOTES else ()
        return replace(result, notes=brief(notes, routine, left_out_note(rows)))

    return query_input(call, asked, query)


def _without_other_doubts(rows: Selection) -> Selection:
    """The rows less the doubts about rows that are no longer among them."""
    doubted = rows.doubted_rows
    return rows.doubting_only(rows.among(doubted).row_numbers()) if doubted else rows


def _on_columns(notes: Sequence[Note], named: Sequence[str], shown: Sequence[Field]) -> list[Note]:
    """The notes on the columns in use. A doubt about one that merely shows is only a caution."""
    visible = {field.name for field in shown}
    kept = []
    for note in notes:
        if concerns(note, named):
            kept.append(note)
        elif concerns(note, visible):
            kept.append(note._replace(kind="caution") if note.kind == "doubt" else note)
    return kept


def _shown(rows: Selection, columns: Sequence[str]) -> list[Field]:
    """The columns to show: `_row`, those asked for, and in a stack the table that a row is from."""
    chosen = rows.find_all(columns, "columns") or list(rows.fields)
    for field in rows.fields:
        if field.name in (FILE, SHEET) and all(field.name != other.name for other in chosen):
            names = known_values(field)
            if names is None or names.height > 1:
                chosen.append(field)
    return [Field(ROW, "integer"), *(field for field in chosen if field.name != ROW)]
