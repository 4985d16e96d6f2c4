"""Tables that were read become a Selection: one alone, or several matched by column name."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import polars as pl

from reader.notes import Note
from reader.phrases import counted, listed
from reader.rows.query.fields import DATES, NUMBERS, Field, Origin, extent_of
from reader.rows.query.kinds import kind_columns
from reader.rows.query.selection import FILE, POSITION, SHEET, Selection, from_frame
from reader.rows.thresholds import (
    EXAMPLES,
    LISTED_FEW_COLUMNS,
    LISTED_STACKED,
    LISTED_TABLES,
    STACK_NOTES,
)
from reader.sheets.dtypes import DTYPES
from reader.sheets.table import ROW, ColumnType, Mark, Table, plain_name
from reader.workspace.memory import Memory
from reader.workspace.source import Source

_POSITIONS_PER_TABLE = 2**32  # in a stack; more than any table has rows


@dataclass(frozen=True)
class SourceTable:
    """One table that was read, and where from."""

    source: Source
    table: Table
    memory: Memory[Any]

    @property
    def fields(self) -> list[Field]:
        frame, key = self.table.frame, self.table.key
        return [
            Field(**vars(c), origin=Origin(key, frame, c.name, self.memory) if key else None)
            for c in self.table.columns
        ]

    def marks(self, label: str = "", offset: int = 0) -> list[Mark]:
        """The table's marks by POSITION, each with a text that names its row."""
        return [
            Mark(row + offset, kind, f"{label} {text or f'row {row}'}".strip())
            for row, kind, text in self.table.marks
        ]


def single(part: SourceTable) -> Selection:
    """The rows of one table."""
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
        read=rows.fields,
        joined=rows.fields if len(table.header_rows) > 1 else (),
        regions=table.regions,
        complete=True,
    )


class StackedColumn(NamedTuple):
    """One column of a stack."""

    common: Field
    members: dict[int, Field]  # its field in each part that has it, by the part's index


def stack(parts: Sequence[SourceTable]) -> Selection:
    """The rows of several tables, one under the other, with `_file` and `_sheet`."""
    one_file = len({part.source.name for part in parts}) == 1
    labels = [_label(part, one_file) for part in parts]
    columns = [StackedColumn(_common_field(parts, same), same) for same in _same_columns(parts)]
    has_totals = any(part.table.left_out for part in parts)
    frames, marks = [], []
    for index, (part, label) in enumerate(zip(parts, labels, strict=True)):
        cells = _stacked_cells(part, index, columns)
        if has_totals:
            cells += kind_columns(part.table, part.memory, label)
        frames.append(part.table.frame.select(cells))
        marks += part.marks(label, index * _POSITIONS_PER_TABLE)
    frame = pl.concat(frames)
    height = sum(part.table.height for part in parts)
    fields = _stacked_fields(parts, columns, frame)
    ref = parts[0].source.ref() if one_file else None
    return replace(
        from_frame(frame, height, fields, counted(len(parts), "table"), ref),
        notes=_stack_notes(labels, [*_notes_of(parts, labels), *_gaps(columns, labels)]),
        checks=_checks_of(parts, labels),
        marks=tuple(marks),
        has_totals=has_totals,
        complete=True,
    )


def _stacked_cells(
    part: SourceTable, index: int, columns: Sequence[StackedColumn]
) -> list[pl.Expr]:
    """What to select from one part to give it the stack's columns."""
    cells = [pl.col(ROW), (pl.col(ROW) + index * _POSITIONS_PER_TABLE).alias(POSITION)]
    for stacked in columns:
        cells += _converted(stacked.members.get(index), stacked.common)
    cells.append(pl.lit(part.source.name).alias(FILE))
    cells.append(pl.lit(part.table.sheet, pl.String).alias(SHEET))
    return cells


def _stacked_fields(
    parts: Sequence[SourceTable], columns: Sequence[StackedColumn], frame: pl.LazyFrame
) -> list[Field]:
    """The stack's fields. They have an origin if every part's content has a lasting name."""
    fields = [*(stacked.common for stacked in columns), Field(FILE, "text"), Field(SHEET, "text")]
    if not all(part.table.key for part in parts):
        return fields
    contents = [(part.table.key, part.source.name) for part in parts]
    key = hashlib.sha256(repr(contents).encode()).hexdigest()
    return [replace(f, origin=Origin(key, frame, f.name, parts[0].memory)) for f in fields]


def _gaps(columns: Sequence[StackedColumn], labels: Sequence[str]) -> list[Note]:
    """Notes on the columns that some tables lack."""
    lacking = defaultdict(list)
    for stacked in columns:
        if absent := [label for at, label in enumerate(labels) if at not in stacked.members]:
            lacking[listed(absent, LISTED_TABLES)].append(stacked.common.name)
    return [
        Note("doubt", f"{tables}: no column {listed(names, LISTED_FEW_COLUMNS)}.")
        for tables, names in lacking.items()
    ]


def _stack_notes(labels: Sequence[str], notes: Sequence[Note]) -> tuple[Note, ...]:
    """What was stacked, then the notes. Of too many, doubts and omissions are kept first."""
    stacked = Note("hint", f"Stacked: {listed(labels, LISTED_STACKED)}.")
    room = STACK_NOTES - 1
    if len(notes) <= room:
        return (stacked, *notes)
    gravest_first = sorted(notes, key=lambda note: note.kind not in ("doubt", "omission"))
    more = f"{counted(len(notes) - room, 'more note')}: see read_headers on each table."
    return (stacked, *gravest_first[:room], Note("omission", more))


def _checks_of(parts: Sequence[SourceTable], labels: Sequence[str]) -> tuple[Note, ...]:
    """The first doubts about each column, and the columns that every table confirms."""
    doubts: defaultdict[tuple[str, ...], list[Note]] = defaultdict(list)
    confirmed: list[set[str]] = []
    for part, label in zip(parts, labels, strict=True):
        checks = part.table.checks
        confirmed.append({name for n in checks if n.kind == "check" for name in n.columns})
        for note in checks:
            about_columns = doubts[note.columns]  # a check also fixes its columns' place in order
            if note.kind != "check":
                about_columns.append(note.about(label))
    everywhere = tuple(sorted(set.intersection(*confirmed)))
    agreed = Note("check", "each table's own figures", columns=everywhere)
    return (*(note for notes in doubts.values() for note in notes[:EXAMPLES]), agreed)


def _label(part: SourceTable, one_file: bool) -> str:
    """The shortest name that tells a part from the others."""
    name, sheet = part.source.name, part.table.sheet
    if sheet is None:
        return name
    return sheet if one_file else f"{name}#sheet={sheet}"


def _notes_of(parts: Sequence[SourceTable], labels: Sequence[str]) -> list[Note]:
    """The parts' notes, each said once, with the tables that it is about."""
    about = defaultdict(list)
    for part, label in zip(parts, labels, strict=True):
        for note in part.table.notes:
            about[note].append(label)
    return [
        note if len(tables) == len(parts) else note.about(listed(tables, LISTED_TABLES))
        for note, tables in about.items()
    ]


def _same_columns(parts: Sequence[SourceTable]) -> list[dict[int, Field]]:
    """For each column of the stack, its field in each part that has it."""
    columns: dict[str, dict[int, Field]] = defaultdict(dict)
    # Names that some table tells apart by their case alone, "Total" and "TOTAL", match exactly.
    uses = [Counter(plain_name(c.name) for c in part.table.columns) for part in parts]
    exact = {name for use in uses for name, count in use.items() if count > 1}
    for index, part in enumerate(parts):
        for field in part.fields:
            name = plain_name(field.name)
            columns[field.name if name in exact else name][index] = field
    return list(columns.values())


def _common_field(parts: Sequence[SourceTable], members: dict[int, Field]) -> Field:
    """The field that holds a column of all parts. Cells that do not fit its type become strays."""
    fields = list(members.values())
    kind, strays = fields[0].type, sum(field.strays for field in fields)
    if any(field.type != kind for field in fields):
        filled = _filled_by_type(parts, members)
        kind = _common_type(filled)
        if kind in NUMBERS and _holds_codes(parts, members):
            kind = "text"
        strays += sum(count for other, count in filled.items() if not _fits(other, kind))
    return Field(fields[0].name, kind, 0 if kind == "text" else strays, _common_decimals(fields))


def _filled_by_type(
    parts: Sequence[SourceTable], members: dict[int, Field]
) -> dict[ColumnType, int]:
    """How many cells of a column have each type."""
    filled: dict[ColumnType, int] = defaultdict(int)
    for index, field in members.items():
        filled[field.type] += extent_of(parts[index].table.frame, field).filled
    return filled


def _common_decimals(fields: Sequence[Field]) -> int | None:
    """The most decimals that any of the fields has, or None if those of one are unknown."""
    places = [field.decimals for field in fields if field.type == "number"]
    known = [count for count in places if count is not None]
    return max(known, default=0) if len(known) == len(places) else None


def _common_type(weights: dict[ColumnType, int]) -> ColumnType:
    """The type of most cells, widened from integer to number or from date to datetime."""
    kind = max(weights, key=lambda one: sum(n for t, n in weights.items() if _fits(t, one)))
    if kind in NUMBERS and weights.get("number"):
        return "number"
    return "datetime" if kind in DATES and weights.get("datetime") else kind


def _holds_codes(parts: Sequence[SourceTable], members: dict[int, Field]) -> bool:
    """Whether some part kept digits as text, for their leading zeros. They are codes in all."""
    return any(
        parts[index].table.frame.select(field.cells.str.contains(r"^\d+$").any()).collect().item()
        for index, field in members.items()
        if field.type == "text"
    )


def _fits(kind: ColumnType, common: ColumnType) -> bool:
    """Whether a column of the `common` type holds cells of this kind without loss."""
    return kind == common or (kind, common) in (("integer", "number"), ("date", "datetime"))


def _converted(member: Field | None, common: Field) -> list[pl.Expr]:
    """A part's column in the stack's type, and its strays. It is empty where the part lacks it."""
    value, stray = pl.lit(None), pl.lit(None)
    if member and common.type == "text":
        value = member.as_text
    elif member and _fits(member.type, common.type):
        value = member.cells
        if member.strays:
            stray = member.stray.cells
    elif member:
        stray = member.as_text
    cells = [value.cast(DTYPES[common.type]).alias(common.name)]
    if common.strays:
        cells.append(stray.cast(pl.String).alias(common.stray.name))
    return cells
