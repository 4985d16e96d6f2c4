"""Reading the tables of a stack: the sheets that a call names, in the files that a glob matches."""

from collections.abc import Sequence

from reader.call import Call
from reader.errors import Pending, ReaderError
from reader.formats import kind_of
from reader.notes import Note
from reader.phrases import listed
from reader.reading.daily_files import read_together
from reader.reading.sheets import list_sheets, read_table, sheet_named
from reader.rows.query.stack.parts import SourceTable
from reader.sheets.table import ReadOptions
from reader.workspace.source import Source

_Read = tuple[list[SourceTable], list[Note]]


def read_files(
    call: Call, sources: Sequence[Source], sheets: Sequence[str], options: ReadOptions
) -> _Read:
    """These sheets of each file, and notes."""
    if not sheets and options == ReadOptions() and (tables := read_together(call, sources)):
        pairs = zip(sources, tables, strict=True)
        return [SourceTable(source, table, call.memory) for source, table in pairs], []
    if any(kind_of(source) == "document" for source in sources):  # each takes every core
        read = [read_sheets(call, source, sheets, options) for source in sources]
    else:
        read = _read_at_once(call, sources, sheets, options)
    return [part for parts, _ in read for part in parts], [n for _, notes in read for n in notes]


def _read_at_once(
    call: Call, sources: Sequence[Source], sheets: Sequence[str], options: ReadOptions
) -> list[_Read]:
    """Reads several files at a time. The work goes on if the call cannot wait for it."""
    by_name = {source.name: source for source in sources}
    outcomes = call.map(
        lambda own, name: read_sheets(own, by_name[name], sheets, options), [*by_name]
    )
    read: list[_Read] = []
    for outcome in outcomes.values():
        if isinstance(outcome, Pending):
            raise Pending(
                f"The files are being read for the first time ({len(read):,} of {len(sources):,} "
                "so far). The work goes on: make the same call again."
            )
        if isinstance(outcome, ReaderError):
            raise outcome
        read.append(outcome)
    return read


def read_sheets(call: Call, source: Source, sheets: Sequence[str], options: ReadOptions) -> _Read:
    """These sheets of one file, or its default table if none is named; and notes."""
    names, notes = _choose_sheets(call, source, sheets)
    return [read_part(call, source, name, options) for name in names], notes


def read_part(call: Call, source: Source, sheet: str | None, options: ReadOptions) -> SourceTable:
    return SourceTable(source, read_table(call, source, sheet, options), call.memory)


def _choose_sheets(
    call: Call, source: Source, wanted: Sequence[str]
) -> tuple[list[str | None], list[Note]]:
    """The exact names of the sheets to read (None for the default one), and notes."""
    if not wanted:
        return [None], []
    if list(wanted) == ["*"]:
        return _visible_sheets(call, source)
    return list(dict.fromkeys(sheet_named(call, source, name) for name in wanted)), []


def _visible_sheets(call: Call, source: Source) -> tuple[list[str | None], list[Note]]:
    """The sheets that `*` stands for, and a note on the hidden ones."""
    sheets = list_sheets(call, source)
    shown: list[str | None] = [sheet.name for sheet in sheets if not sheet.hidden]
    hidden = [sheet.name for sheet in sheets if sheet.hidden]
    if not shown:
        return [None], []
    if not hidden:
        return shown, []
    says = f"Hidden sheets of {source.name} were left out: {listed(hidden)}. List them in sheet."
    return shown, [Note("omission", says, "sheet")]
