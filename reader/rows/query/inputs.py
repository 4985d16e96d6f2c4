"""The first step: `file` and `sheet` become rows, from one table, a stack or an earlier result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from reader.call import Call, Earlier, Several, Target
from reader.coercion import as_count, as_mapping, as_names
from reader.errors import NotFound, Pending, ReaderError
from reader.formats import kind_of, stackable
from reader.language.folding import fold
from reader.notes import Note
from reader.paging.results import Result, Rows
from reader.phrases import counted, listed, quoted
from reader.reading import line_sheet
from reader.reading.document_sheets import is_sheet
from reader.reading.sheets import list_sheets
from reader.rows.query.bills import bills_of, names_bills
from reader.rows.query.offloading import Offload
from reader.rows.query.selection import Selection, from_table
from reader.rows.query.sheet_tables import no_table_fits, table_with_columns, table_with_row
from reader.rows.query.stack import SourceTable, single, stack
from reader.rows.query.stack.date_order import with_one_date_order
from reader.rows.query.stack.files import read_files, read_sheets
from reader.rows.query.wrong_names import NoColumn
from reader.rows.thresholds import EXAMPLES
from reader.sheets.table import ReadOptions, Table, plain_name
from reader.workspace.roots import File
from reader.workspace.source import Source

MAX_STACKED = 1_000  # files
NAMING_KEYS = ("file", "sheet", "header_row", "read_as")  # of an object that names a table


@dataclass(frozen=True)
class Input:
    """The table that a call asks for."""

    target: Target
    sheet: str | Sequence[str] | None = None
    options: ReadOptions = field(default_factory=ReadOptions)
    needs: tuple[str, ...] = ()  # columns; they choose among the tables of a sheet
    every_row: bool = False  # the call names `_kind`

    @property
    def file(self) -> str:
        return self.target.name

    @property
    def sheets(self) -> list[str]:
        if not self.sheet:
            return []
        return [self.sheet] if isinstance(self.sheet, str) else list(self.sheet)


@dataclass(frozen=True)
class OpenedInput:
    """The rows of an Input, and where they come from."""

    rows: Selection
    source: Source | None = None  # if there is one file
    table: Table | None = None  # if there is one table
    row: int | None = None  # where the reference points


def named_input(
    call: Call, item: Mapping[str, object], what: str, default: Target | None = None
) -> Input:
    """The table that an object names: the other table of a `lookup`, or one of SQL's `tables`."""
    file, header_row = item.get("file"), item.get("header_row")
    if file and isinstance(file, str):
        target = call.resolve(file)
    elif default and not file:
        target = default
    else:
        raise ReaderError(f"{what}.file is a path, a reference or a result id, not {quoted(file)}.")
    sheets = as_names(item.get("sheet") or None, f"{what}.sheet")
    options = ReadOptions(
        None if header_row in (None, "") else as_count(header_row, f"{what}.header_row"),
        as_mapping(item.get("read_as") or {}, f"{what}.read_as"),
    )
    return Input(target, sheets[0] if len(sheets) == 1 else sheets, options)


def query_input(call: Call, asked: Input, query: Callable[[OpenedInput], Rows]) -> Rows:
    """Runs the query on the input, or on the table of its sheet that has the query's columns.

    Only running a query shows which columns it needs, so each one that is missing is added to the
    needs for another try. When one is missing twice, no table has them all.
    """
    failures: dict[str, NoColumn] = {}
    while True:
        opened = read_input(call, replace(asked, needs=tuple(failures)))
        try:
            return query(opened)
        except NoColumn as missing:
            if not (opened.table and opened.table.regions):
                raise
            if missing.column in failures:
                raise no_table_fits(failures, opened.table.regions) from None
            failures[missing.column] = missing


def read_input(call: Call, asked: Input) -> OpenedInput:
    """Reads an earlier result, the files of a pattern, or one file."""
    target = asked.target
    if isinstance(target, Earlier):
        opened = OpenedInput(_recalled(target.result, asked))
    elif _asks_for_bills(call, target, asked):
        opened = OpenedInput(bills_of(call, target))
    elif isinstance(target, Several):
        opened = OpenedInput(_stack_files(call, target.files, asked))
    else:
        opened = _open_file(call, target, asked)
    rows = replace(opened.rows, offload=Offload(call))
    if not isinstance(target, Earlier):
        routine = tuple(note for note in rows.notes if _is_routine(note, opened))
        rows = replace(rows, routine=routine)
    return replace(opened, rows=rows.with_every_row() if asked.every_row else rows)


def _asks_for_bills(call: Call, target: Source | Several, asked: Input) -> bool:
    """Whether the call names the sheet `invoices`, and no workbook's own sheet of that name."""
    if isinstance(target, Several):
        return names_bills(asked.sheets) and not _is_of_workbooks(call, target.files, asked)
    sheets = asked.sheets or [target.place.sheet or ""]
    return names_bills(sheets) and not _has_sheet(call, target, sheets[0])


def _is_of_workbooks(call: Call, files: Sequence[File], asked: Input) -> bool:
    """Whether the sheet is the workbooks' own: each table has it, or one has and all are tables."""
    tables = stackable(files, asked.file)
    have_it = (_has_sheet(call, call.open(file.name), asked.sheets[0]) for file in tables)
    try:
        return any(have_it) if len(tables) == len(files) else bool(tables) and all(have_it)
    except Pending:
        raise
    except ReaderError:  # a workbook that cannot be opened does not keep the bills from being read
        return False


def _has_sheet(call: Call, source: Source, name: str) -> bool:
    """Whether the file is a workbook with a sheet or a range of that name."""
    sheets = list_sheets(call, source) if kind_of(source) == "table" else ()
    return any(plain_name(name) in map(plain_name, (s.name, *s.named)) for s in sheets)


def _is_routine(note: Note, opened: OpenedInput) -> bool:
    """Whether a note of the reading is about the whole table, and raises no doubt."""
    if note.argument == "sheet" and opened.table and opened.table.regions:
        return False  # the sheet's other tables are named in full
    return not note.columns and note.kind in ("guess", "omission", "hint")


def _open_file(call: Call, source: Source, asked: Input) -> OpenedInput:
    """Reads the sheets that the call names, or else the one that its reference names."""
    wanted = asked.sheets
    if not wanted and source.place.sheet is not None:
        wanted = [source.place.sheet]
    parts, notes = read_sheets(call, source, wanted, asked.options)
    if len(wanted) > 1 or wanted == ["*"]:
        return OpenedInput(_stack_filled(call, parts, asked).noting(*notes), source)
    return _open_sheet(call, parts[0], asked)


def _open_sheet(call: Call, first: SourceTable, asked: Input) -> OpenedInput:
    """Picks a sheet's table: that with the needed columns, the reference's row, or the first."""
    if rows := table_with_columns(call, first, asked.needs, asked.options):
        return OpenedInput(rows, first.source, first.table)
    row = _row_referred_to(first, asked)
    chosen = first if row is None else table_with_row(call, first, row, asked.options)
    return OpenedInput(single(chosen), first.source, chosen.table, row)


def _row_referred_to(part: SourceTable, asked: Input) -> int | None:
    """The row that the reference points at, unless `sheet` chose another sheet than its own."""
    place = part.source.place
    if asked.sheets and place.sheet not in (None, part.table.sheet):
        return None
    return place.row


def _recalled(earlier: Result, asked: Input) -> Selection:
    """The rows of an earlier result."""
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
    return rows if isinstance(rows, Selection) else from_table(rows, "the result")


def _stack_files(call: Call, files: Sequence[File], asked: Input) -> Selection:
    """Stacks the tables of the files that a pattern matches."""
    chosen = _files_to_stack(call, files, asked)
    if not chosen:
        advice = "list_files shows the files."
        if unasked := next((file for file in files if kind_of(file) == "table"), None):
            advice = f"To stack files like {unasked.name}, end the glob with their extension."
        raise NotFound(f"No table matches {quoted(asked.file)}. {advice}")
    if len(chosen) > MAX_STACKED:
        raise ReaderError(
            f"{quoted(asked.file)} matches {len(chosen):,} files, and {MAX_STACKED:,} at most can "
            "be stacked. Narrow the pattern."
        )
    sources = [call.open(file.name) for file in chosen]
    parts, notes = read_files(call, sources, asked.sheets, asked.options)
    if others := sorted({file.name for file in files} - {file.name for file in chosen}):
        left_out = f"{counted(len(others), 'file')} of another kind: {listed(others, EXAMPLES)}"
        notes.append(Note("omission", f"Left out, {left_out}."))
    return _stack_filled(call, parts, asked).noting(*notes)


def _files_to_stack(call: Call, files: Sequence[File], asked: Input) -> list[File]:
    """The tables; or the documents, if there is no table or the call names a document's sheet."""
    tables = stackable(files, asked.file)
    documents = [file for file in files if kind_of(file) == "document"]
    names_document_sheets = asked.sheets and all(map(is_sheet, asked.sheets))
    if asked.sheets and fold(asked.sheets[0]) == line_sheet.SHEET:
        names_document_sheets = not _is_of_workbooks(call, files, asked)
    else:
        documents = stackable(files, asked.file, "document") or documents
    return documents if documents and (names_document_sheets or not tables) else tables


def _stack_filled(call: Call, parts: Sequence[SourceTable], asked: Input) -> Selection:
    """Stacks the parts that have columns, which an empty sheet has not."""
    filled = [part for part in parts if part.table.columns]
    if not filled:
        raise ReaderError(f"{asked.file} holds no table. list_files shows the other files.")
    return stack(with_one_date_order(call, filled, asked.options))
