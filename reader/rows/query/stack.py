"""Several tables as one, matched by column name."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from reader.notes import Note
from reader.phrases import clip, counted, listed
from reader.rows.query.extent import extent_of
from reader.rows.query.fields import DATES, NUMBERS, Field, Origin
from reader.rows.query.selection import (
    FILE,
    POSITION,
    SHEET,
    TOTAL,
    Selection,
    from_frame,
    plain_name,
)
from reader.sheets.dtypes import DTYPES
from reader.sheets.table import ROW, ColumnType, Mark, Table
from reader.workspace.memory import Memory
from reader.workspace.source import Source

MAX_NOTES = 8


@dataclass(frozen=True)
class Part:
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

    def totals(self, label: str = "") -> pl.Expr:
        names = {
            row: f"{label} row {row} ({clip(text, 40)})".strip() for row, text in self.table.totals
        }
        named = pl.col(ROW).replace_strict(names, default=None, return_dtype=pl.String)
        return (named if names else pl.lit(None, pl.String)).alias(TOTAL)

    def marks(self, label: str = "", offset: int = 0) -> list[Mark]:
        return [
            Mark(row + offset, kind, f"{label} {text or f'row {row}'}".strip())
            for row, kind, text in self.table.marks
        ]


def single(part: Part) -> Selection:
    table = part.table
    own = [pl.col(ROW).alias(POSITION), *([part.totals()] if table.totals else [])]
    frame = table.frame.with_columns(own)
    whole = "the file" if table.sheet is None else "the sheet"
    rows = from_frame(frame, table.height, part.fields, whole, part.source.ref(sheet=table.sheet))
    return replace(
        rows,
        whole="the sheet's first table" if table.regions else whole,
        notes=tuple(table.notes),
        checks=tuple(table.checks),
        marks=tuple(part.marks()),
        has_totals=bool(table.totals),
        read=rows.fields,
        joined=rows.fields if len(table.header_rows) > 1 else (),
        complete=True,
    )


def stack(parts: Sequence[Part]) -> Selection:
    one_file = len({part.source.name for part in parts}) == 1
    labels = [_label(part, one_file) for part in parts]
    notes = [Note("hint", f"Stacked: {listed(labels, 24)}."), *_notes_of(parts, labels)]
    has_totals = any(part.table.totals for part in parts)
    row = pl.col(ROW)
    cells = [[row, (row + (index << 32)).alias(POSITION)] for index in range(len(parts))]
    fields, gaps = [], defaultdict(list)
    for members in _same_columns(parts):
        field = _common_field(parts, members)
        fields.append(field)
        for index, own in enumerate(cells):
            own += _converted(members.get(index), field)
        if absent := [label for index, label in enumerate(labels) if index not in members]:
            gaps[listed(absent, 4)].append(field.name)
    notes += [
        Note("doubt", f"{tables}: no column {listed(names, 6)}.") for tables, names in gaps.items()
    ]
    frame = pl.concat(
        part.table.frame.select(
            *own,
            pl.lit(part.source.name).alias(FILE),
            pl.lit(part.table.sheet, pl.String).alias(SHEET),
            *([part.totals(label)] if has_totals else []),
        )
        for part, own, label in zip(parts, cells, labels, strict=True)
    )
    fields += [Field(FILE, "text"), Field(SHEET, "text")]
    if all(part.table.key for part in parts):
        key = hashlib.sha256(
            repr([(p.table.key, p.source.name) for p in parts]).encode()
        ).hexdigest()
        fields = [
            replace(field, origin=Origin(key, frame, field.name, parts[0].memory))
            for field in fields
        ]
    if len(notes) > MAX_NOTES:
        notes[1:] = sorted(notes[1:], key=lambda note: note.kind not in ("doubt", "omission"))
        rest = len(notes) - MAX_NOTES
        notes[MAX_NOTES:] = [
            Note("omission", f"{counted(rest, 'more note')}: see read_headers on each table.")
        ]
    height = sum(part.table.height for part in parts)
    ref = parts[0].source.ref() if one_file else None
    rows = from_frame(frame, height, fields, counted(len(parts), "table"), ref)
    marks = (m for n, part in enumerate(parts) for m in part.marks(labels[n], n << 32))
    return replace(
        rows,
        notes=tuple(notes),
        checks=_checks_of(parts, labels),
        marks=tuple(marks),
        has_totals=has_totals,
        complete=True,
    )


def _checks_of(parts: Sequence[Part], labels: Sequence[str]) -> tuple[Note, ...]:
    """The first doubts about each column, and the columns that every table confirms."""
    doubts: defaultdict[tuple[str, ...], list[Note]] = defaultdict(list)
    confirmed: list[set[str]] = []
    for part, label in zip(parts, labels, strict=True):
        checks = part.table.checks
        confirmed.append({name for n in checks if n.kind == "check" for name in n.columns})
        for note in checks:
            doubts[note.columns] += [note.about(label)] * (note.kind != "check")
    everywhere = tuple(sorted(set.intersection(*confirmed)))
    agreed = Note("check", "each table's own figures", columns=everywhere)
    return (*(note for own in doubts.values() for note in own[:3]), agreed)


def _label(part: Part, one_file: bool) -> str:
    name, sheet = part.source.name, part.table.sheet
    return name if sheet is None else sheet if one_file else f"{name}#sheet={sheet}"


def _notes_of(parts: Sequence[Part], labels: Sequence[str]) -> list[Note]:
    """Each note once, with the tables that it is about."""
    about = defaultdict(list)
    for part, label in zip(parts, labels, strict=True):
        for note in part.table.notes:
            about[note].append(label)
    return [
        note if len(tables) == len(parts) else note.about(listed(tables, 4))
        for note, tables in about.items()
    ]


def _same_columns(parts: Sequence[Part]) -> list[dict[int, Field]]:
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


def _common_field(parts: Sequence[Part], members: dict[int, Field]) -> Field:
    fields = list(members.values())
    kind, strays = fields[0].type, sum(field.strays for field in fields)
    if any(field.type != kind for field in fields):
        filled = {i: extent_of(parts[i].table.frame, f).filled for i, f in members.items()}
        weights: dict[ColumnType, int] = defaultdict(int)
        for index, field in members.items():
            weights[field.type] += filled[index]
        kind = _common_type(weights)
        texts = [(parts[i].table.frame, f) for i, f in members.items() if f.type == "text"]
        if kind in NUMBERS and any(_holds_codes(frame, field) for frame, field in texts):
            kind = "text"
        strays += sum(filled[i] for i, f in members.items() if not _fits(f.type, kind))
    places = [field.decimals for field in fields if field.type == "number"]
    known = [count for count in places if count is not None]
    decimals = max(known, default=0) if len(known) == len(places) else None
    return Field(fields[0].name, kind, 0 if kind == "text" else strays, decimals)


def _common_type(weights: dict[ColumnType, int]) -> ColumnType:
    """The type of most cells, widened to take in its kin."""
    kind = max(weights, key=lambda one: sum(n for t, n in weights.items() if _fits(t, one)))
    if kind in NUMBERS and weights.get("number"):
        return "number"
    return "datetime" if kind in DATES and weights.get("datetime") else kind


def _holds_codes(frame: pl.LazyFrame, field: Field) -> bool:
    """Digits that one table kept as text, for their leading zeros, are codes in all."""
    return bool(frame.select(field.cells.str.contains(r"^\d+$").any()).collect().item())


def _fits(kind: ColumnType, common: ColumnType) -> bool:
    return kind == common or (kind, common) in (("integer", "number"), ("date", "datetime"))


def _converted(own: Field | None, common: Field) -> list[pl.Expr]:
    value, stray = pl.lit(None), pl.lit(None)
    if own and common.type == "text":
        value = own.as_text
    elif own and _fits(own.type, common.type):
        value, stray = own.cells, own.stray.cells if own.strays else stray
    elif own:
        stray = own.as_text
    cells = [value.cast(DTYPES[common.type]).alias(common.name)]
    return [*cells, stray.cast(pl.String).alias(common.stray.name)] if common.strays else cells
