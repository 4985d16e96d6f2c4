"""Tables that were read become a Selection: one alone, or several matched by column name.

`files` reads them, and `date_order` makes them agree on their dates. `columns` matches their
columns, and `accounts` follows each account's balances through them. `lacking`, `twins` and `notes`
word what the reply must say.
"""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import polars as pl

from reader.notes import Note
from reader.phrases import counted
from reader.rows.query.fields import Field, Origin
from reader.rows.query.kinds import kind_columns
from reader.rows.query.selection import FILE, POSITION, SHEET, Selection, from_frame
from reader.rows.query.stack.accounts import AccountFindings, follow_accounts
from reader.rows.query.stack.columns import StackedColumn, stacked_columns
from reader.rows.query.stack.lacking import lacking_doubts
from reader.rows.query.stack.notes import (
    all_names,
    in_brief,
    merged_checks,
    merged_notes,
    stacked_line,
)
from reader.rows.query.stack.parts import SourceTable
from reader.rows.query.stack.twins import twin_doubts
from reader.sheets.table import ROW

__all__ = ["SourceTable", "single", "stack"]

T = TypeVar("T")

_POSITIONS_PER_TABLE = 2**32  # in a stack; more than any table has rows
# The bytes that a remembered stack is counted as.
_CELL_BYTES = 16
_TABLE_BYTES = 2000
_MOST_BYTES = 32 * 2**20


def single(part: SourceTable) -> Selection:
    """The rows of one table."""
    if part.table.statements:
        follow = partial(follow_accounts, [part.table], labels=[""], one_file=True)
        found = _remembered("accounts", [part], follow)
        table = found.applied_to(part.table, 0)
        part = replace(part, table=replace(table, notes=[*table.notes, *found.notes]))
    table = part.table
    internal = [pl.col(ROW).alias(POSITION)]
    if table.left_out:
        internal += kind_columns(table, part.memory)
    frame = table.frame.with_columns(internal)
    whole = "the file" if table.sheet is None else "the sheet"
    rows = from_frame(frame, table.height, part.fields, whole, part.source.ref(sheet=table.sheet))
    return replace(
        rows,
        whole="the sheet's first table" if table.regions else whole,
        notes=tuple(table.notes),
        checks=tuple(table.checks),
        marks=tuple(part.marks()),
        has_totals=bool(table.left_out),
        file_fields=rows.fields,
        compound_fields=rows.fields if len(table.header_rows) > 1 else (),
        regions=table.regions,
        complete=True,
    )


def stack(parts: Sequence[SourceTable]) -> Selection:
    """The rows of several tables, one under the other, with `_file` and `_sheet`."""
    one_file = len({part.source.name for part in parts}) == 1
    rows = _remembered("stack", parts, partial(_stack, parts, one_file))
    return replace(rows, ref=parts[0].source.ref() if one_file else None)


def _stack(parts: Sequence[SourceTable], one_file: bool) -> Selection:
    labels = [part.label(one_file) for part in parts]
    found = follow_accounts([part.table for part in parts], labels, one_file)
    parts = [replace(part, table=found.applied_to(part.table, n)) for n, part in enumerate(parts)]
    tables, columns = [part.table for part in parts], stacked_columns(parts)
    rows = _stacked_rows(parts, labels, columns)
    entries = rows.entries()
    of_tables = merged_notes(tables, labels)
    notes = (
        stacked_line(labels),
        *found.notes,
        *_twins(entries, parts, columns, found),
        *lacking_doubts(entries, columns, tables, labels),
        *in_brief(of_tables),
    )
    details = (*all_names(labels), *(note for note in of_tables if note not in notes))
    return replace(rows, notes=notes, details=details, checks=merged_checks(tables, labels))


def _stacked_rows(
    parts: Sequence[SourceTable], labels: Sequence[str], columns: Sequence[StackedColumn]
) -> Selection:
    """The rows without notes. Unless they are big, they are gathered once for all later steps."""
    has_totals = any(part.table.left_out for part in parts)
    frames, marks = [], []
    for index, (part, label) in enumerate(zip(parts, labels, strict=True)):
        offset = index * _POSITIONS_PER_TABLE
        cells = [pl.col(ROW), (pl.col(ROW) + offset).alias(POSITION)]
        cells += [cell for column in columns for cell in column.cells_of(index)]
        cells.append(pl.lit(part.source.name).alias(FILE))
        cells.append(pl.lit(part.table.sheet, pl.String).alias(SHEET))
        if has_totals:
            cells += kind_columns(part.table, part.memory, label)
        frames.append(part.table.frame.select(cells))
        marks += part.marks(label, offset)
    fields = [*(column.common for column in columns), Field(FILE, "text"), Field(SHEET, "text")]
    height = sum(part.table.height for part in parts)
    rows = from_frame(pl.concat(frames), height, fields, counted(len(parts), "table"))
    frame = rows.frame if rows.big else rows.collect(rows.frame).rechunk().lazy()
    if key := _key(parts):
        fields = [replace(f, origin=Origin(key, frame, f.name, parts[0].memory)) for f in fields]
    rows = replace(rows, frame=frame, fields=tuple(fields))
    return replace(rows, marks=tuple(marks), has_totals=has_totals, complete=True)


def _twins(
    entries: Selection,
    parts: Sequence[SourceTable],
    columns: Sequence[StackedColumn],
    found: AccountFindings,
) -> list[Note]:
    """The doubt on repeated rows, where no balance tells of one of the two files."""
    files = {part.source.name for part in parts}
    open_parts = {*range(len(parts))} - found.followed
    if len(files) < 2 or not open_parts:
        return []
    settled = files - {parts[n].source.name for n in open_parts}
    # A balance that only the other file prints must not tell the rows apart.
    fields = [column.common for column in columns if not open_parts.isdisjoint(column.members)]
    return list(twin_doubts(entries, fields, settled))


def _key(parts: Sequence[SourceTable]) -> str | None:
    """A name for the parts' content, if each has a lasting one."""
    contents = [(part.table.key, part.source.name) for part in parts]
    if not all(key for key, _ in contents):
        return None
    return hashlib.sha256(ascii(contents).encode()).hexdigest()


def _remembered(what: str, parts: Sequence[SourceTable], work_out: Callable[[], T]) -> T:
    """What `work_out` gives for these parts, from memory after the first time."""
    key, memory = _key(parts), parts[0].memory
    known: T | None = memory.get(f"{what} {key}") if key else None
    if known is None:
        known = work_out()
        cells = sum(part.table.height * len(part.table.columns) for part in parts)
        if key:
            weight = cells * _CELL_BYTES + len(parts) * _TABLE_BYTES
            memory.put(f"{what} {key}", known, min(weight, _MOST_BYTES))
    return known
