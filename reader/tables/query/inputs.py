"""The first step: `file` and `sheet` become rows, from one table, a stack or an earlier result."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import polars as pl

from reader.errors import NotFound, ReaderError
from reader.paging.call import Call
from reader.paging.results import Result, Rows
from reader.tables.dtypes import DTYPES
from reader.tables.query.selection import Selection
from reader.tables.query.stack import Part, single, stack
from reader.tables.query.wording import listed, quoted
from reader.tables.reading import is_saved_table, list_sheets, read_table
from reader.tables.table import ROW, Column, ReadOptions, Sheet, Table
from reader.workspace.names import closest, counted, fold
from reader.workspace.roots import File
from reader.workspace.source import Source

MAX_STACKED = 1_000


@dataclass(frozen=True)
class Input:
    file: str
    sheet: str | Sequence[str] | None = None
    options: ReadOptions = field(default_factory=ReadOptions)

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
    if (earlier := call.recall(asked.file)) is not None:
        return Opened(_recalled(earlier, asked))
    if (files := call.files(asked.file)) is not None:
        return Opened(_stack_files(call, files, asked))
    source = call.open(asked.file)
    place = source.place
    wanted = asked.sheets or ([] if place.sheet is None else [place.sheet])
    names, notes = _choose(call, source, wanted)
    parts = [read_part(call, source, name, asked.options) for name in names]
    if len(wanted) > 1 or wanted == ["*"]:
        return Opened(_stack_filled(parts, asked.file).noting(*notes), source)
    table = parts[0].table
    here = not asked.sheets or place.sheet in (None, table.sheet)
    return Opened(single(parts[0]), source, table, place.row if here else None)


def sheets_of(call: Call, source: Source) -> Sequence[Sheet]:
    if source.kind == "document":
        from reader.documents.facts import SHEETS

        return [Sheet(name) for name in SHEETS]
    return list_sheets(call, source)


def read_part(call: Call, source: Source, sheet: str | None, options: ReadOptions) -> Part:
    if source.kind == "document" and (sheet or not is_saved_table(source)):
        return Part(source, _document_table(call, source, sheet, options), None)
    table = read_table(call, source, sheet, options)
    return Part(source, table, repr((source.digest, source.path.suffix, table.sheet, options)))


def _document_table(call: Call, source: Source, sheet: str | None, options: ReadOptions) -> Table:
    from reader.documents.facts import SHEETS, fact_sheet

    if options != ReadOptions():
        raise ReaderError(f"{source.name} is a document: leave out header_row and read_as.")
    frame, notes = fact_sheet(call, source, sheet or SHEETS[0])
    if sheet is None:
        notes = [
            f"This is a document's sheet {SHEETS[0]}; it also has {' and '.join(SHEETS[1:])}. "
            "For its text, use search, read_outline or read_pages.",
            *notes,
        ]
    frame = frame.with_columns(pl.selectors.integer().cast(pl.Int64))
    kinds = {dtype: kind for kind, dtype in DTYPES.items()}
    columns = [Column(name, kinds[dtype]) for name, dtype in frame.schema.items()]
    numbered = frame.with_row_index(ROW, 2).with_columns(pl.col(ROW).cast(pl.Int64))
    return Table(numbered.lazy(), frame.height, columns, sheet or SHEETS[0], (1,), notes=notes)


def _recalled(earlier: Result, asked: Input) -> Selection:
    if not isinstance(earlier, Rows) or earlier.table is None:
        raise ReaderError(
            f"{asked.file} is not a result of filter_rows or aggregate_rows, so it has no rows "
            "to query. Give the file's path."
        )
    if asked.sheets or asked.options != ReadOptions():
        raise ReaderError(
            f"{asked.file} is a result, which takes no sheet, header_row or read_as. Leave them "
            'out, or in a lookup give the workbook as its "file".'
        )
    rows: Selection = earlier.table()
    return rows


def _choose(
    call: Call, source: Source, wanted: Sequence[str]
) -> tuple[list[str | None], list[str]]:
    """The exact names of the sheets to read (None for the default one), and notes."""
    if not wanted:
        return [None], []
    sheets = sheets_of(call, source)
    if list(wanted) == ["*"]:
        hidden = [sheet.name for sheet in sheets if sheet.hidden]
        note = (
            f"Hidden sheets of {source.name} were left out: {listed(hidden)}. List them in sheet."
        )
        shown: list[str | None] = [sheet.name for sheet in sheets if not sheet.hidden]
        return shown or [None], [note] if hidden and shown else []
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
    chosen = [file for file in files if file.kind == "table"]
    documents = [file for file in files if file.kind == "document"]
    if documents and (not chosen or _asks_for_facts(asked)):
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
    if others := [file.name for file in files if file.kind != chosen[0].kind]:
        notes.append(
            f"Left out, {counted(len(others), 'file')} of another kind: {listed(others, 3)}."
        )
    return _stack_filled(parts, asked.file).noting(*notes)


def _asks_for_facts(asked: Input) -> bool:
    from reader.documents.facts import SHEETS

    return bool(asked.sheets) and all(fold(name) in SHEETS for name in asked.sheets)


def _stack_filled(parts: Sequence[Part], file: str) -> Selection:
    filled = [part for part in parts if part.table.columns]
    if not filled:
        raise ReaderError(f"{file} holds no table. list_files shows the other files.")
    return stack(filled)
