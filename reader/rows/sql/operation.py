"""From the call to its result: the stored one for a cursor or a result id, else a new run's."""

import json
from collections.abc import Sequence

import polars as pl

from reader.call import Call, Earlier
from reader.errors import ReaderError
from reader.notes import Note
from reader.paging.results import Rows
from reader.phrases import counted, quoted, some
from reader.rows.query.cautions import checks_as_summary, notes_for
from reader.rows.query.fields import Field
from reader.rows.query.selection import Selection
from reader.rows.sql.entry_points import perform
from reader.rows.sql.handover import NamedTable, hand_over, hashed, read_tables, touch
from reader.rows.sql.result import StoredResult
from reader.rows.sql.task import QueryFindings, SqlTask, stored_at

MAX_SQL_LENGTH = 100_000
MAX_STRAY_COLUMNS = 4  # in a note
_NOTE_BYTES = 1000  # as which a remembered note is counted


def query_rows(call: Call, *, sql: str, tables: object) -> Rows:
    if len(sql) > MAX_SQL_LENGTH:
        raise ReaderError(
            f"sql is over the limit of {MAX_SQL_LENGTH:,} characters. Put long lists of values "
            "in a file, and name it in tables."
        )
    named = read_tables(call, tables)
    stored = _result(call, sql, tables, named)
    read, notes = _tables_read(call, named, stored.findings)
    if len(read) != 1:
        return stored.rows(None, f"from {', '.join(map(_described, read)) or 'no table'}", notes)
    (table,) = read
    summary = f"from {_size(table)}{checks_as_summary(notes)}"
    return stored.rows(table.rows.ref, summary, [note for note in notes if note.kind != "check"])


def _tables_read(
    call: Call, tables: Sequence[NamedTable], findings: QueryFindings
) -> tuple[list[NamedTable], list[Note]]:
    """The tables that the query read, and the notes on the columns that it used."""
    read, notes = [], []
    for table, used in zip(tables, findings.used, strict=True):
        if used is None:
            continue
        read.append(table)
        for note in _notes(call, table, [table.fields[place] for place in used], findings):
            notes.append(note.about(table.name) if len(tables) > 1 else note)
    return read, notes


def _described(table: NamedTable) -> str:
    return f"{table.name} ({table.rows.ref or table.asked.file}, {_size(table)})"


def _notes(
    call: Call, table: NamedTable, used: Sequence[Field], findings: QueryFindings
) -> list[Note]:
    """One table's notes. They are remembered: on a big table they take longer than the query."""
    rows, names = table.entries, [field.name for field in used]
    key = "sql notes " + hashed((table.key, rows.notes, names, findings.sums, findings.whole))
    notes: list[Note] | None = call.memory.get(key)
    if notes is None:
        if not findings.whole:
            rows = rows.unconfirmed()
        # Which columns the query adds up or groups by is not known, so any of them may be.
        summed = names if findings.sums else ()
        notes = [*notes_for(rows, names, summed, apart=names), *_strays(table, used)]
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
    given = [hand_over(call, table, number) for number, table in enumerate(tables)]
    path = call.work(perform, SqlTask(sql, given, caller, state, key))
    call.workspace.quota.make_room(path, path.stat().st_size)
    if call.mark and path != earlier:
        raise ReaderError("its rows are no longer stored, and the query now gives others.")
    return StoredResult(path)


def _size(table: NamedTable) -> str:
    return counted(table.entries.height, "row")


def _strays(table: NamedTable, used: Sequence[Field]) -> list[Note]:
    """A note on the cells that SQL does not see, since a column has only one type there."""
    told = _strays_by_column(table.entries, [field for field in used if field.strays])
    if not told:
        return []
    says = f"Of another type, and so left out as NULL: {some([*told.values()], MAX_STRAY_COLUMNS)}"
    if isinstance(table.asked.target, Earlier):
        return [Note("omission", f"{says}. filter_rows shows them.")]
    value = json.dumps({next(iter(told)): "text"}, ensure_ascii=False)
    return [Note("omission", says, "read_as", "gives a column as text", value, tuple(told))]


def _strays_by_column(rows: Selection, mixed: Sequence[Field]) -> dict[str, str]:
    """For each field that has strays in these rows, their count and an example in words."""
    if not mixed:
        return {}
    figures: dict[str, pl.Expr] = {}
    for number, field in enumerate(mixed):
        strays = field.stray.cells.drop_nulls()
        figures |= {f"count {number}": strays.len(), f"example {number}": strays.first()}
    found = rows.collect(rows.frame.select(**figures)).row(0, named=True)
    told = {}
    for number, field in enumerate(mixed):
        if count := found[f"count {number}"]:
            example = quoted(found[f"example {number}"])
            told[field.name] = f"{counted(count, 'cell')} of {field.name} (such as {example})"
    return told
