"""`read_headers`: what a table holds, in few enough tokens to always look first."""

import heapq
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, time
from typing import Any

import polars as pl

from reader.call import Call
from reader.notes import Note, doubts_in
from reader.paging.cells import csv_header, csv_lines, json_rows
from reader.paging.results import Entry, Listing
from reader.phrases import clip, counted, listed, quoted
from reader.reading.sheets import list_sheets
from reader.rows.query.cautions import marks_in
from reader.rows.query.delivery import deliver
from reader.rows.query.fields import ColumnExtent, Field, extents_of
from reader.rows.query.inputs import Input, OpenedInput, read_input
from reader.rows.query.kinds import NonEntries
from reader.rows.query.ordering import Ordering
from reader.rows.query.selection import Selection
from reader.rows.query.spellings import learn, spellings_of, survey
from reader.rows.thresholds import (
    COST_DIGITS,
    EXAMPLES,
    FEW_VALUES,
    LINE_LENGTH,
    LISTED_RANGES,
    PROMINENT_LINES,
    SAMPLE_CELL_LENGTH,
    SAMPLE_ROWS,
    VALUE_LENGTH,
)
from reader.sheets.table import ROW, ReadOptions, Sheet, Table

_PROFILE_BYTES = 1000  # that each column of a remembered profile is counted as
_GIVES_WAY = 2  # the depth of an entry that is left out first where the budget is short


@dataclass(frozen=True)
class TableProfile:
    """What `read_headers` works out from a table's cells."""

    cost: int  # of reading every row, to two digits
    left_out: NonEntries
    columns: Sequence[Entry]  # without the total rows, which would be every column's maximum
    sample: Sequence[Entry]


def read_headers(
    call: Call,
    *,
    file: str,
    sheet: str | Sequence[str] | None = None,
    header_row: int | None = None,
    read_as: Mapping[str, str] | None = None,
) -> Listing:
    opened = read_input(
        call, Input(call.resolve(file), sheet, ReadOptions(header_row, read_as or {}))
    )
    rows, table = opened.rows, opened.table
    shown = [Field(ROW, "integer"), *rows.fields]
    profile = _profile(call, rows, shown)
    summary = counted(rows.height, "row")
    facts: dict[str, Any] = {"row_count": rows.height, "tokens_to_read": profile.cost}
    if table:
        summary += f", {_header(table)}"
        last = table.header_rows[-1] if table.header_rows else None
        facts |= {"sheet": table.sheet, "header_row": last, "header_rows": list(table.header_rows)}
    else:
        summary += f" in {rows.whole}"
    return Listing(
        ref=rows.ref,
        summary=f"{summary}, about {profile.cost:,} tokens",
        total=rows.height,
        notes=_notes(rows, profile),
        facts=facts,
        entries=[
            *_sheets(call, opened),
            *_tables(table),
            *_lines("above", table.above if table else ()),
            *profile.columns,
            *(profile.sample if opened.row is None else _sample(rows, shown, opened.row)),
            *_lines("below", table.below if table else ()),
        ],
        keys=("sheets", "tables", "columns", "rows"),
        advice="filter_rows takes columns, to show only some",
    )


def _notes(rows: Selection, profile: TableProfile) -> list[Note]:
    """All notes in full, less the hint at other sheets, which the list of sheets replaces.

    Nothing is summed here, so a doubt about a column is only a caution.
    """
    notes = [
        note._replace(kind="caution") if note.kind == "doubt" and note.columns else note
        for note in (*rows.notes, *doubts_in(rows.checks), *rows.details)
        if (note.kind, note.argument) != ("hint", "sheet")
    ]
    if doubts_in([*rows.notes, *rows.checks]):
        notes = [note for note in notes if note.kind != "check"]
    notes += marks_in(rows, rows.frame)
    if (others := profile.left_out).height:
        says = f"{others.subject}, left out of ranges and aggregates: {others.names}."
        notes.append(Note("omission", says))
    return list(dict.fromkeys(notes))


def _profile(call: Call, rows: Selection, shown: Sequence[Field]) -> TableProfile:
    """The table's profile, which is remembered with its first column."""
    # A result shares its origin with the table that it came from, but not its rows.
    origin = rows.fields[0].origin if rows.complete and rows.fields else None
    kept: TableProfile | None = origin.recall("profile") if origin else None
    if kept:
        return kept
    cost = call.cost_of_rows(deliver(rows, shown, Ordering((), None, ()), ""))
    data = rows.entries()
    rounded = round(cost, COST_DIGITS - len(str(cost)))
    profile = TableProfile(rounded, data.left_out, _columns(data), _sample(rows, shown, None))
    if origin:
        origin.remember("profile", profile, _PROFILE_BYTES * len(shown))
    return profile


def _columns(rows: Selection) -> list[Entry]:
    """An entry that describes each column."""
    if rows.complete and not rows.big:
        learn(rows.fields)
    texts = {field.name: _values(rows, field) for field in rows.fields if field.type == "text"}
    extents = _extents(rows, texts)
    return [_column(rows, f, extents[f.name], texts.get(f.name)) for f in rows.fields]


def _extents(rows: Selection, texts: Mapping[str, pl.DataFrame | None]) -> dict[str, ColumnExtent]:
    """Each column's extent. Text with known values gets no range, which is slow to find."""
    extents = {
        name: ColumnExtent(int(values["count"].sum()), None, None)
        for name, values in texts.items()
        if values is not None
    }
    ranged = {field.name: field.cells for field in rows.fields if field.name not in extents}
    return extents | dict(zip(ranged, extents_of(rows.frame, [*ranged.values()]), strict=True))


def _header(table: Table) -> str:
    rows = table.header_rows
    if len(rows) > 1:
        return f"header in rows {rows[0]}-{rows[-1]}"
    return f"header in row {rows[0]}" if rows else "no header row"


def _sheets(call: Call, opened: OpenedInput) -> list[Entry]:
    """The file's sheets and named ranges: for JSON an entry each, for text a line for all."""
    if not opened.source or (opened.table and opened.table.sheet is None):
        return []
    sheets = list_sheets(call, opened.source)
    entries = [Entry("sheets", "", _sheet_data(sheet)) for sheet in sheets]
    if len(sheets) > 1:
        names = [f"{sheet.name} (hidden)" if sheet.hidden else sheet.name for sheet in sheets]
        entries.append(Entry("sheets", f"Sheets: {', '.join(names)}", None))
    named = [f"{name} ({s.name}!{cells})" for s in sheets for name, cells in s.named.items()]
    if named:
        entries.append(Entry("sheets", f"Named, for sheet: {listed(named, LISTED_RANGES)}", None))
    return entries


def _sheet_data(sheet: Sheet) -> dict[str, Any]:
    data: dict[str, Any] = {"name": sheet.name, "hidden": sheet.hidden}
    if sheet.named:
        data["named"] = sheet.named
    return data


def _tables(table: Table | None) -> list[Entry]:
    """An entry for each table of the sheet, if it has several."""
    entries = []
    for index, region in enumerate(table.regions if table else ()):
        text = f"Table {region.sheet}: {counted(region.rows, 'row')}"
        if region.title:
            text += f", {clip(region.title)}"
        data = {"sheet": region.sheet, "title": region.title, "rows": region.rows}
        entries.append(Entry("tables", text, data, depth=_depth(index)))
    return entries


def _depth(index: int) -> int:
    """The depth of the n-th entry of a list. Past the first few, they are the first to give way."""
    return 0 if index < PROMINENT_LINES else _GIVES_WAY


def _lines(side: str, lines: Sequence[tuple[int, str]]) -> list[Entry]:
    """The titles above a table, or the footnotes below it."""
    return [
        Entry(
            side,
            f"{side.capitalize()}, row {row}: {clip(' '.join(text.split()), LINE_LENGTH)}",
            {"row": row, "text": text},
            depth=_depth(index),
        )
        for index, (row, text) in enumerate(lines)
    ]


def _column(
    rows: Selection, field: Field, extent: ColumnExtent, values: pl.DataFrame | None
) -> Entry:
    """A column's entry. Each `_describe` function gives words, and adds its figures to `data`."""
    strays = _values(rows, field.stray) if field.strays else None
    stray_count = field.strays if strays is None else int(strays["count"].sum())
    empty = rows.height - extent.filled - stray_count
    data: dict[str, Any] = {"name": field.name, "type": field.type, "empty": empty}
    parts: list[str] = []
    if extent.filled and field.type == "text":
        parts += [field.type, _describe_text(values, extent, data)]
    elif extent.filled:
        parts += [field.type, _describe_range(extent, data)]
    if empty == rows.height:
        parts.append("empty")
    elif empty:
        parts.append(f"{empty:,} empty")
    if stray_count:
        parts.append(_describe_strays(strays, stray_count, data))
    return Entry("columns", f"{field.name}: {', '.join(parts)}", data)


def _describe_range(extent: ColumnExtent, data: dict[str, Any]) -> str:
    ends = [extent.low, extent.high]
    data["min"], data["max"] = (e.isoformat() if isinstance(e, date | time) else e for e in ends)
    return " to ".join(dict.fromkeys(map(quoted, ends)))


def _describe_strays(values: pl.DataFrame | None, count: int, data: dict[str, Any]) -> str:
    data["strays"] = count
    says = f"{counted(count, 'cell')} of another type"
    if values is None:
        return says
    data["stray_values"] = _commonest(values, EXAMPLES)
    return f"{says} ({_in_words(data['stray_values'])})"


def _values(rows: Selection, field: Field) -> pl.DataFrame | None:
    """The distinct values of a text field in these rows, or None if there are too many."""
    if rows.complete and field.origin:
        return spellings_of(field.origin).values
    return survey(rows.frame, field.name).values


def _describe_text(values: pl.DataFrame | None, extent: ColumnExtent, data: dict[str, Any]) -> str:
    if values is None:
        data["min"], data["max"] = (clip(end, VALUE_LENGTH) for end in (extent.low, extent.high))
        return f"very many values, {data['min']} to {data['max']}"
    few = values.height <= FEW_VALUES
    data["distinct"] = values.height
    data["commonest"] = _commonest(values, FEW_VALUES if few else EXAMPLES)
    if few:
        return f"only {_in_words(data['commonest'])}"
    if values.height == extent.filled:
        return f"all different, like {_in_words(data['commonest'][:1])}"
    return f"{values.height:,} values, most often {_in_words(data['commonest'])}"


def _commonest(values: pl.DataFrame, count: int) -> list[str]:
    counts = values["count"].to_list()
    top = heapq.nlargest(count, range(len(counts)), key=counts.__getitem__)
    return [clip(values["value"][at], VALUE_LENGTH) for at in top]


def _in_words(values: Sequence[str]) -> str:
    """The values in a list, with quotes only where they would blur into each other."""
    return ", ".join(quoted(v) if any(mark in v for mark in ',"\n\r') else v for v in values)


def _sample(rows: Selection, shown: Sequence[Field], row: int | None) -> list[Entry]:
    """The first rows, or those from `row` on, under their header."""
    frame = rows.frame if row is None else rows.frame.filter(pl.col(ROW) >= row)
    cells = [
        _clipped(stored) if stored.type == "text" else stored.cells
        for field in shown
        for stored in field.stored
    ]
    sample = rows.collect(frame.head(SAMPLE_ROWS).select(cells))
    if sample.is_empty():
        return []
    lines = zip(csv_lines(sample), json_rows(sample), strict=True)
    return [Entry("rows", csv_header(sample), None), *(Entry("rows", *line) for line in lines)]


def _clipped(field: Field) -> pl.Expr:
    long = field.cells.str.len_chars() > SAMPLE_CELL_LENGTH
    cut = field.cells.str.head(SAMPLE_CELL_LENGTH - 1) + "…"
    return pl.when(long).then(cut).otherwise(field.cells).alias(field.name)
