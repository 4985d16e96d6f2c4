"""The first step: `file` and `sheet` become rows, from one table, a stack or an earlier result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import polars as pl

from reader.call import Call, Earlier, Several, Target
from reader.errors import NotFound, ReaderError
from reader.formats import kind_of
from reader.notes import Note
from reader.paging.results import Result, Rows
from reader.phrases import counted, listed, quoted
from reader.reading.document_sheets import is_sheet
from reader.reading.sheets import list_sheets, read_table, sheet_named
from reader.rows.query.fields import Field
from reader.rows.query.neighbours import holding
from reader.rows.query.offloading import Offload
from reader.rows.query.selection import POSITION, NoColumn, Selection, from_frame, plain_name
from reader.rows.query.stack import Part, single, stack
from reader.sheets.table import ROW, ReadOptions, Region, Table
from reader.workspace.roots import File
from reader.workspace.source import Source

MAX_STACKED = 1_000


@dataclass(frozen=True)
class Input:
    target: Target
    sheet: str | Sequence[str] | None = None
    options: ReadOptions = field(default_factory=ReadOptions)
    needs: tuple[str, ...] = ()  # columns; they choose among the tables of a sheet

    @property
    def file(self) -> str:
        return self.target.name

    @property
    def sheets(self) -> list[str]:
        return [self.sheet] if isinstance(self.sheet, str) and self.sheet else [*(self.sheet or ())]


@dataclass(frozen=True)
class Opened:
    rows: Selection
    source: Source | None = None  # if there is one file
    table: Table | None = None  # if there is one table
    row: int | None = None  # where the reference points


def read_input(call: Call, asked: Input) -> Opened:
    opened = _open(call, asked)
    return replace(opened, rows=replace(opened.rows, offload=Offload(call)))


def _open(call: Call, asked: Input) -> Opened:
    source = asked.target
    if isinstance(source, Earlier):
        return Opened(_recalled(source.result, asked))
    if isinstance(source, Several):
        return Opened(_stack_files(call, source.files, asked))
    place = source.place
    wanted = asked.sheets or ([] if place.sheet is None else [place.sheet])
    names, notes = _choose(call, source, wanted)
    parts = [read_part(call, source, name, asked.options) for name in names]
    if len(wanted) > 1 or wanted == ["*"]:
        return Opened(_stack_filled(parts, asked.file).noting(*notes), source)
    part, regions = parts[0], parts[0].table.regions
    row = place.row if not asked.sheets or place.sheet in (None, part.table.sheet) else None

    def read(region: Region, names: Mapping[str, str]) -> Selection:
        own = {plain_name(name): old for name, old in names.items()}
        ways = asked.options.read_as.items()
        read_as = {own[plain_name(name)]: way for name, way in ways if plain_name(name) in own}
        return single(read_part(call, source, region.sheet, ReadOptions(None, read_as)))

    elsewhere = regions and not all(map(single(part).get, asked.needs))
    if elsewhere and (rows := holding(regions, asked.needs, read)):
        return Opened(rows, source, part.table)
    pointed = [r for r in regions if r.area.top <= (row or 0) <= r.area.bottom]
    if pointed and pointed[0] is not regions[0]:
        part = read_part(call, source, pointed[0].sheet, asked.options)
    return Opened(single(part), source, part.table, row)


def query_input(call: Call, asked: Input, query: Callable[[Opened], Rows]) -> Rows:
    """Runs the query on the input, or on the table of its sheet that has the query's columns."""
    failures: list[NoColumn] = []
    while True:
        opened = read_input(call, replace(asked, needs=tuple(own.column for own in failures)))
        try:
            return query(opened)
        except NoColumn as missing:
            if not (opened.table and opened.table.regions):
                raise
            if any(own.column == missing.column for own in failures):
                others = listed([quoted(region.sheet) for region in opened.table.regions], 6)
                raise ReaderError(f"{failures[-1]} The sheet's tables: {others}.") from None
            failures.append(missing)


def read_part(call: Call, source: Source, sheet: str | None, options: ReadOptions) -> Part:
    return Part(source, read_table(call, source, sheet, options), call.memory)


def _recalled(earlier: Result, asked: Input) -> Selection:
    if earlier.table is None:
        raise ReaderError(
            f"{asked.file} is not a result of filter_rows or aggregate_rows, so it has no rows "
            "to query. Give the file's path."
        )
    if asked.sheets or asked.options != ReadOptions():
        raise ReaderError(
            f"{asked.file} is a result, which takes no sheet, header_row or read_as. Leave them "
            'out, or in a lookup give the workbook as its "file".'
        )
    rows: Selection | Table = earlier.table()
    if isinstance(rows, Selection):
        return rows
    frame = rows.frame.with_columns(pl.col(ROW).alias(POSITION))
    fields = [Field(**vars(column)) for column in rows.columns]
    return from_frame(frame, rows.height, fields, "the result").noting(*rows.notes)


def _choose(
    call: Call, source: Source, wanted: Sequence[str]
) -> tuple[list[str | None], list[Note]]:
    """The exact names of the sheets to read (None for the default one), and notes."""
    if not wanted:
        return [None], []
    if list(wanted) != ["*"]:
        return list(dict.fromkeys(sheet_named(call, source, name) for name in wanted)), []
    sheets = list_sheets(call, source)
    hidden = [sheet.name for sheet in sheets if sheet.hidden]
    note = f"Hidden sheets of {source.name} were left out: {listed(hidden)}. List them in sheet."
    shown: list[str | None] = [sheet.name for sheet in sheets if not sheet.hidden]
    return shown or [None], [Note("omission", note, "sheet")] if hidden and shown else []


def _stack_files(call: Call, files: Sequence[File], asked: Input) -> Selection:
    chosen = [file for file in files if kind_of(file) == "table"]
    documents = [file for file in files if kind_of(file) == "document"]
    for_facts = asked.sheets and all(is_sheet(name) for name in asked.sheets)
    if documents and (not chosen or for_facts):
        chosen = documents
    if not chosen:
        raise NotFound(f"No table matches {quoted(asked.file)}. list_files shows the files.")
    if len(chosen) > MAX_STACKED:
        raise ReaderError(
            f"{quoted(asked.file)} matches {len(chosen):,} files, and {MAX_STACKED:,} at most can "
            "be stacked. Narrow the pattern."
        )
    parts, notes = [], []
    for file in chosen:
        source = call.open(file.name)
        names, remarks = _choose(call, source, asked.sheets)
        parts += [read_part(call, source, name, asked.options) for name in names]
        notes += remarks
    if others := [file.name for file in files if kind_of(file) != kind_of(chosen[0])]:
        notes.append(
            Note(
                "omission",
                f"Left out, {counted(len(others), 'file')} of another kind: {listed(others, 3)}.",
            )
        )
    return _stack_filled(parts, asked.file).noting(*notes)


def _stack_filled(parts: Sequence[Part], file: str) -> Selection:
    filled = [part for part in parts if part.table.columns]
    if not filled:
        raise ReaderError(f"{file} holds no table. list_files shows the other files.")
    return stack(filled)
