"""The first step: `file` and `sheet` become rows, from one table, a stack or an earlier result."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import polars as pl

from reader.call import Call, Earlier, Several, Target
from reader.errors import NotFound, ReaderError
from reader.formats import kind_of
from reader.language.folding import fold
from reader.notes import Note
from reader.paging.results import Result
from reader.phrases import closest, counted, listed, quoted
from reader.reading.document_sheets import is_sheet, sheet_named
from reader.reading.sheets import list_sheets, read_table
from reader.sheets.table import ROW, ReadOptions, Table
from reader.tables.query.fields import Field
from reader.tables.query.selection import POSITION, Selection, from_frame
from reader.tables.query.stack import Part, single, stack
from reader.workspace.roots import File
from reader.workspace.source import Source

MAX_STACKED = 1_000


@dataclass(frozen=True)
class Input:
    target: Target
    sheet: str | Sequence[str] | None = None
    options: ReadOptions = field(default_factory=ReadOptions)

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
    table = parts[0].table
    here = not asked.sheets or place.sheet in (None, table.sheet)
    return Opened(single(parts[0]), source, table, place.row if here else None)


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
    if kind_of(source) == "document" and list(wanted) != ["*"]:
        return list(dict.fromkeys(sheet_named(source, name) for name in wanted)), []
    sheets = list_sheets(call, source)
    if list(wanted) == ["*"]:
        hidden = [sheet.name for sheet in sheets if sheet.hidden]
        note = (
            f"Hidden sheets of {source.name} were left out: {listed(hidden)}. List them in sheet."
        )
        shown: list[str | None] = [sheet.name for sheet in sheets if not sheet.hidden]
        return shown or [None], [Note("omission", note, "sheet")] if hidden and shown else []
    names = [sheet.name for sheet in sheets]
    return list(dict.fromkeys(_sheet_named(source, names, name) for name in wanted)), []


def _sheet_named(source: Source, names: Sequence[str], wanted: str) -> str:
    alike = [wanted] if wanted in names else [n for n in names if fold(n) == fold(wanted)]
    if len(alike) == 1:
        return alike[0]
    if not names:
        raise ReaderError(f"{source.name} has no sheets. Leave sheet out.")
    near = closest(wanted, names, 3) if len(names) > 5 else []
    guess = f" Closest: {listed(near)}." if near else ""
    raise ReaderError(
        f"{source.name} has no sheet {quoted(wanted)}.{guess} Sheets: {listed(names, 40)}."
    )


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
