"""`read_headers`: what a table holds, in few enough tokens to always look first."""

import heapq
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, time
from typing import Any

import polars as pl

from reader.call import Call
from reader.notes import Note
from reader.paging.cells import csv_header, csv_lines, json_rows
from reader.paging.results import Entry, Listing
from reader.phrases import clip, counted, listed, quoted
from reader.reading.sheets import list_sheets
from reader.rows.query.cautions import marks_in
from reader.rows.query.extent import Extent, measure
from reader.rows.query.fields import Field
from reader.rows.query.inputs import Input, Opened, read_input
from reader.rows.query.ordering import Order, deliver
from reader.rows.query.selection import Selection
from reader.rows.query.spellings import learn, spellings_of, survey
from reader.sheets.table import ROW, ReadOptions, Table

SAMPLE_ROWS = 3
SAMPLE_CELL_LENGTH = 120
FEW_VALUES = 8  # a column with no more has them all listed
COMMONEST = 3
VALUE_LENGTH = 60
LINE_LENGTH = 300


@dataclass(frozen=True)
class Profile:
    cost: int  # of reading every row, to two digits
    totals: Sequence[str]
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
    # The list of sheets below says the same.
    notes = [note for note in rows.notes if (note.kind, note.argument) != ("hint", "sheet")]
    notes += marks_in(rows, rows.frame)
    if profile.totals:
        notes.append(
            Note(
                "omission",
                f"Total rows, left out of ranges and aggregates: {listed(profile.totals, 5)}.",
            )
        )
    return Listing(
        ref=rows.ref,
        summary=f"{summary}, about {profile.cost:,} tokens",
        total=rows.height,
        notes=notes,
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


def _profile(call: Call, rows: Selection, shown: Sequence[Field]) -> Profile:
    # A result shares its origin with the table that it came from, but not its rows.
    origin = rows.fields[0].origin if rows.complete and rows.fields else None
    kept: Profile | None = origin.learnt("profile") if origin else None
    if kept:
        return kept
    cost = call.cost_of_rows(deliver(rows, shown, Order((), None, ()), ""))
    data, totals = rows.without_totals()
    if data.complete and not data.big:
        learn(data.fields)
    texts = {field.name: _values(data, field) for field in data.fields if field.type == "text"}
    # Text with known values needs no range, which is slow to find.
    ranged = [field for field in data.fields if texts.get(field.name) is None]
    measured = measure(data.frame, [field.cells for field in ranged])
    extents = {field.name: extent for field, extent in zip(ranged, measured, strict=True)}
    for name, values in texts.items():
        if values is not None:
            extents[name] = Extent(int(values["count"].sum()), None, None)
    columns = [_column(data, f, extents[f.name], texts.get(f.name)) for f in data.fields]
    profile = Profile(round(cost, 2 - len(str(cost))), totals, columns, _sample(rows, shown, None))
    if origin:
        origin.learn("profile", profile, 1000 * len(shown))
    return profile


def _header(table: Table) -> str:
    rows = table.header_rows
    if len(rows) > 1:
        return f"header in rows {rows[0]}-{rows[-1]}"
    return f"header in row {rows[0]}" if rows else "no header row"


def _sheets(call: Call, opened: Opened) -> list[Entry]:
    sheetless = opened.table is not None and opened.table.sheet is None
    sheets = list_sheets(call, opened.source) if opened.source and not sheetless else ()
    entries = [
        Entry(
            "sheets",
            "",
            {"name": s.name, "hidden": s.hidden} | ({"named": s.named} if s.named else {}),
        )
        for s in sheets
    ]
    if len(sheets) > 1:
        names = [sheet.name + " (hidden)" * sheet.hidden for sheet in sheets]
        entries.append(Entry("sheets", f"Sheets: {', '.join(names)}", None))
    named = [f"{name} ({s.name}!{cells})" for s in sheets for name, cells in s.named.items()]
    if named:
        entries.append(Entry("sheets", f"Named, for sheet: {listed(named, 10)}", None))
    return entries


def _tables(table: Table | None) -> list[Entry]:
    regions = table.regions if table else ()
    return [
        Entry(
            "tables",
            f"Table {r.sheet}: {counted(r.rows, 'row')}"
            + f", {clip(r.title or '')}" * bool(r.title),
            {"sheet": r.sheet, "title": r.title, "rows": r.rows},
            depth=0 if index < 20 else 2,
        )
        for index, r in enumerate(regions)
    ]


def _lines(side: str, lines: Sequence[tuple[int, str]]) -> list[Entry]:
    """Titles and footnotes. Past the first few of each, they are the first to give way."""
    return [
        Entry(
            side,
            f"{side.capitalize()}, row {row}: {clip(' '.join(text.split()), LINE_LENGTH)}",
            {"row": row, "text": text},
            depth=0 if index < 20 else 2,
        )
        for index, (row, text) in enumerate(lines)
    ]


def _column(rows: Selection, field: Field, extent: Extent, values: pl.DataFrame | None) -> Entry:
    strays = _values(rows, field.stray) if field.strays else None
    stray_count = field.strays if strays is None else int(strays["count"].sum())
    empty = rows.height - extent.filled - stray_count
    data: dict[str, Any] = {"name": field.name, "type": field.type, "empty": empty}
    parts: list[str] = [field.type] if extent.filled else []
    if extent.filled and field.type == "text":
        parts.append(_describe_text(values, extent, data))
    elif extent.filled:
        ends = [extent.low, extent.high]
        data["min"], data["max"] = (
            e.isoformat() if isinstance(e, date | time) else e for e in ends
        )
        parts.append(" to ".join(dict.fromkeys(map(quoted, ends))))
    if empty or not rows.height:
        parts.append("empty" if empty == rows.height else f"{empty:,} empty")
    if stray_count:
        data["strays"] = stray_count
        parts.append(f"{counted(stray_count, 'cell')} of another type")
        if strays is not None:
            data["stray_values"] = _commonest(strays, COMMONEST)
            parts[-1] += f" ({_spelt(data['stray_values'])})"
    return Entry("columns", f"{field.name}: {', '.join(parts)}", data)


def _values(rows: Selection, field: Field) -> pl.DataFrame | None:
    if rows.complete and field.origin:
        return spellings_of(field.origin).values
    return survey(rows.frame, field.name).values


def _describe_text(values: pl.DataFrame | None, extent: Extent, data: dict[str, Any]) -> str:
    if values is None:
        data["min"], data["max"] = (clip(end, VALUE_LENGTH) for end in (extent.low, extent.high))
        return f"very many values, {data['min']} to {data['max']}"
    few = values.height <= FEW_VALUES
    data["distinct"] = values.height
    data["commonest"] = _commonest(values, FEW_VALUES if few else COMMONEST)
    if few:
        return f"only {_spelt(data['commonest'])}"
    if values.height == extent.filled:
        return f"all different, like {_spelt(data['commonest'][:1])}"
    return f"{values.height:,} values, most often {_spelt(data['commonest'])}"


def _commonest(values: pl.DataFrame, count: int) -> list[str]:
    top = heapq.nlargest(count, enumerate(values["count"].to_list()), key=lambda pair: pair[1])
    return [clip(values["value"][at], VALUE_LENGTH) for at, _ in top]


def _spelt(values: Sequence[str]) -> str:
    return ", ".join(quoted(v) if any(mark in v for mark in ',"\n\r') else v for v in values)


def _sample(rows: Selection, shown: Sequence[Field], row: int | None) -> list[Entry]:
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
