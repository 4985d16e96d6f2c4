"""From the call to its result: the stored one for a cursor or a result id, else a new run's."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import polars as pl

from reader.call import Call, Earlier
from reader.errors import ReaderError
from reader.notes import Note, doubts_in
from reader.paging.results import Rows
from reader.phrases import counted, quoted, some
from reader.rows.query.briefing import brief
from reader.rows.query.cautions import (
    ColumnUse,
    agreement,
    concerns,
    left_out_note,
    notes_for,
    summary_ending,
)
from reader.rows.query.fields import Field
from reader.rows.query.kinds import names_kind
from reader.rows.query.selection import Selection
from reader.rows.sql.entry_points import perform
from reader.rows.sql.handover import NamedTable, hand_over, hashed, read_tables
from reader.rows.sql.result import StoredResult
from reader.rows.sql.task import QueryFindings, SqlTask, stored_at, touch

MAX_SQL_LENGTH = 100_000
MAX_STRAY_COLUMNS = 4  # in a note

_STRING_OR_COMMENT = r"""(?s)("[^"]*")|'[^']*'|--[^\n]*|/\*.*?\*/"""  # or a name, which is kept
_NOTE_BYTES = 1000  # that a remembered note is counted as


def query_rows(call: Call, *, sql: str, tables: object) -> Rows:
    if len(sql) > MAX_SQL_LENGTH:
        raise ReaderError(
            f"sql is over the limit of {MAX_SQL_LENGTH:,} characters. Put long lists of values "
            "in a file, and name it in tables."
        )
    code = re.sub(_STRING_OR_COMMENT, r" \1 ", sql)
    named = read_tables(call, tables, every_row=names_kind(code))
    return _reply(call, _result(call, sql, tables, named), named)


def _reply(call: Call, stored: StoredResult, named: Sequence[NamedTable]) -> Rows:
    """The stored rows, with the notes on the tables that the query read."""
    read = [
        _queried_table(call, table, number, stored.findings, is_one_of_several=len(named) > 1)
        for number, table in enumerate(named)
        if stored.findings.used[number] is not None
    ]
    notes = [*(note for table in read for note in table.notes), *stored.notes]
    routine = [note for table in read for note in table.routine]
    waiting = [note for table in read for note in table.waiting]
    if len(read) != 1:
        summary = f"from {', '.join(_name_and_size(t.table) for t in read) or 'no table'}"
        left_out = [
            note.about(t.table.name) for t in read if (note := left_out_note(t.table.entries))
        ]
        return stored.rows(None, summary, brief([*notes, *left_out], routine + left_out), waiting)
    rows = read[0].table.entries
    agreed = agreement(call, rows, read[0].use.summed_whole, notes)
    summary = f"from {_size(read[0].table)}{summary_ending(rows, agreed)}"
    notes = brief(notes, routine, left_out_note(rows), agreed)
    return stored.rows(rows.ref, summary, notes, waiting)


class QueriedTable(NamedTuple):
    """A table that the query read, and what the reply must say of it."""

    table: NamedTable
    use: ColumnUse
    notes: Sequence[Note]
    routine: Sequence[Note]
    waiting: Sequence[Note]  # doubts about sums that a query on the result may still take


def _queried_table(
    call: Call, table: NamedTable, number: int, findings: QueryFindings, is_one_of_several: bool
) -> QueriedTable:
    """What the reply must say of the query's n-th table. Among several, each note names it."""
    fields, rows = table.fields, table.entries
    if filtered_out := {*findings.filtered_out}:
        rows = rows.doubting_only({*rows.doubted_rows} - filtered_out)
        rows = replace(
            rows, marks=tuple(mark for mark in rows.marks if mark.row not in filtered_out)
        )
    used = [fields[place] for place in findings.used[number] or ()]
    names = [field.name for field in used]
    use = ColumnUse(
        named=names,
        added=[fields[place].name for place in findings.added[number]],
        summed_whole=[fields[place].name for place in findings.checked[number]],
    )

    def named(notes: Iterable[Note]) -> list[Note]:
        return [note.about(table.name) if is_one_of_several else note for note in notes]

    waiting = [note for note in doubts_in(rows.checks) if concerns(note, names)]
    notes = named(_notes(call, table, rows, use, used))
    return QueriedTable(table, use, notes, named(rows.routine), named(waiting))


def _name_and_size(table: NamedTable) -> str:
    return f"{table.name} ({table.rows.ref or table.asked.file}, {_size(table)})"


def _notes(
    call: Call, table: NamedTable, rows: Selection, use: ColumnUse, used: Sequence[Field]
) -> list[Note]:
    """One table's notes. They are remembered: on a big table they take longer than the query."""
    key = "sql notes " + hashed(
        (table.key, rows.notes, rows.checks, rows.marks, rows.every_row, use)
    )
    notes: list[Note] | None = call.memory.get(key)
    if notes is None:
        notes = [*notes_for(rows, use), *_strays(table, used)]
        if table.key:
            call.memory.put(key, notes, _NOTE_BYTES * (1 + len(notes)))
    return notes


def _result(call: Call, sql: str, raw: object, tables: Sequence[NamedTable]) -> StoredResult:
    """The rows that a cursor's or a result id's mark names, if they are stored; else new ones."""
    caller, state = call.access.caller.name, call.workspace.state
    versions = sorted({source.digest for source in call.sources.values()})
    key = hashed((caller, sql, raw, versions))
    earlier = stored_at(state, key, call.mark or "")
    if call.mark and touch(earlier) and (stored := StoredResult.if_marked(earlier, call.mark)):
        return stored
    given = [hand_over(call, tables, number, sql) for number in range(len(tables))]
    task = SqlTask(sql, given, caller, state, key)
    path = _run(call, task)
    if call.mark and path != earlier:
        path = _run(call, replace(task, first_format=True))
    if call.mark and path != earlier:
        raise ReaderError("its rows are no longer stored, and the query now gives others.")
    return StoredResult(path)


def _run(call: Call, task: SqlTask) -> Path:
    path = call.work(perform, task)
    call.workspace.quota.make_room(path, path.stat().st_size)
    return path


def _size(table: NamedTable) -> str:
    return counted(table.entries.height, "row")


def _strays(table: NamedTable, used: Sequence[Field]) -> list[Note]:
    """A note on the cells that SQL does not see, since a column has only one type there."""
    counts = _strays_by_column(table.entries, [field for field in used if field.strays])
    if not counts:
        return []
    says = (
        f"Of another type, and so left out as NULL: {some([*counts.values()], MAX_STRAY_COLUMNS)}"
    )
    if isinstance(table.asked.target, Earlier):
        return [Note("omission", f"{says}. filter_rows shows them.")]
    value = json.dumps({next(iter(counts)): "text"}, ensure_ascii=False)
    return [Note("omission", says, "read_as", "gives a column as text", value, tuple(counts))]


def _strays_by_column(rows: Selection, mixed: Sequence[Field]) -> dict[str, str]:
    """For each field that has strays in these rows, their count and an example in words."""
    if not mixed:
        return {}
    figures: dict[str, pl.Expr] = {}
    for number, field in enumerate(mixed):
        strays = field.stray.cells.drop_nulls()
        figures |= {f"count {number}": strays.len(), f"example {number}": strays.first()}
    found = rows.collect(rows.frame.select(**figures)).row(0, named=True)
    counts = {}
    for number, field in enumerate(mixed):
        if count := found[f"count {number}"]:
            example = quoted(found[f"example {number}"])
            counts[field.name] = f"{counted(count, 'cell')} of {field.name} (such as {example})"
    return counts
