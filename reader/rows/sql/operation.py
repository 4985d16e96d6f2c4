"""From the call to its result: the stored one for a cursor or a result id, else a new run's."""

import json
from collections.abc import Sequence
from dataclasses import replace

from reader.call import Call, Earlier
from reader.errors import ReaderError
from reader.notes import Note
from reader.paging.results import Rows
from reader.phrases import counted, quoted, some
from reader.rows.query.cautions import notes_for
from reader.rows.query.fields import Field
from reader.rows.sql.result import Stored
from reader.rows.sql.tables import Named, hand_over, hashed, read_tables, touch
from reader.rows.sql.task import Findings, Task, perform, stored_at

MAX_SQL_LENGTH = 100_000
MAX_STRAY_COLUMNS = 4  # in a note


def answer(call: Call, sql: str, raw: object) -> Rows:
    if len(sql) > MAX_SQL_LENGTH:
        raise ReaderError(
            f"sql is over the limit of {MAX_SQL_LENGTH:,} characters. Put long lists of values "
            "in a file, and name it in tables."
        )
    tables = read_tables(call, raw)
    stored = _result(call, sql, raw, tables)
    read, notes = [], []
    for table, used in zip(tables, stored.findings.used, strict=True):
        if used is not None:
            own = _notes(call, table, [table.fields[place] for place in used], stored.findings)
            notes += [note.about(table.name) if len(tables) > 1 else note for note in own]
            read.append(table)
    if len(read) != 1:
        each = [f"{own.name} ({own.rows.ref or own.asked.file}, {_size(own)})" for own in read]
        return stored.rows(None, f"from {', '.join(each) or 'no table'}", notes)
    checks = "".join(f"; {note.says.rstrip('.')}" for note in notes if note.kind == "check")
    notes = [note for note in notes if note.kind != "check"]
    return stored.rows(read[0].rows.ref, f"from {_size(read[0])}{checks}", notes)


def _notes(call: Call, table: Named, used: Sequence[Field], findings: Findings) -> list[Note]:
    """They are remembered, since on a big table they take longer than the query."""
    rows, names = table.entries, [field.name for field in used]
    key = "sql notes " + hashed((table.key, rows.notes, names, findings.sums, findings.whole))
    notes: list[Note] | None = call.memory.get(key)
    if notes is None:
        if not findings.whole:  # the file's totals confirm all its rows, not some
            rows = replace(rows, checks=tuple(n for n in rows.checks if n.kind != "check"))
        notes = [*notes_for(rows, names, names if findings.sums else ()), *_strays(table, used)]
        if table.key:
            call.memory.put(key, notes, 1000 * (1 + len(notes)))
    return notes


def _result(call: Call, sql: str, raw: object, tables: Sequence[Named]) -> Stored:
    caller, state = call.access.caller.name, call.workspace.state
    versions = sorted({source.digest for source in call.sources.values()})
    key = hashed((caller, sql, raw, versions))
    earlier = stored_at(state, key, call.mark or "")
    if call.mark and touch(earlier) and (stored := Stored.if_marked(earlier, call.mark)):
        return stored
    given = [hand_over(call, table, number) for number, table in enumerate(tables)]
    path = call.work(perform, Task(sql, given, caller, state, key))
    call.workspace.quota.make_room(path, path.stat().st_size)
    if call.mark and path != earlier:
        raise ReaderError("its rows are no longer stored, and the query now gives others.")
    return Stored(path)


def _size(table: Named) -> str:
    return counted(table.entries.height, "row")


def _strays(table: Named, used: Sequence[Field]) -> list[Note]:
    """A column has one type in SQL, so its other cells are missing there."""
    mixed, rows = [field for field in used if field.strays], table.entries
    if not mixed:
        return []
    cells = [field.stray.cells.drop_nulls() for field in mixed]
    figures = [figure for own in cells for figure in (own.len(), own.first())]
    found = rows.collect(rows.frame.select(f.alias(str(n)) for n, f in enumerate(figures))).row(0)
    told = {
        field.name: f"{counted(count, 'cell')} of {field.name} (such as {quoted(example)})"
        for field, count, example in zip(mixed, found[::2], found[1::2], strict=True)
        if count
    }
    if not told:
        return []
    says = f"Of another type, and so left out as NULL: {some([*told.values()], MAX_STRAY_COLUMNS)}"
    if isinstance(table.asked.target, Earlier):
        return [Note("omission", f"{says}. filter_rows shows them.")]
    value = json.dumps({next(iter(told)): "text"}, ensure_ascii=False)
    return [Note("omission", says, "read_as", "gives a column as text", value, tuple(told))]
