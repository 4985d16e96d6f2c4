"""Reading the tables of a stack: the sheets that a call names, in the files that a glob matches."""

from collections.abc import Sequence
from typing import NamedTuple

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


class SheetsRead(NamedTuple):
    parts: list[SourceTable]
    notes: list[Note]  # on the sheets that were left out


def read_files(
    call: Call, sources: Sequence[Source], sheets: Sequence[str], options: ReadOptions
) -> SheetsRead:
    """These sheets of each file."""
    is_default = not sheets and options == ReadOptions()
    together = read_together(call, sources) if is_default else {}
    others = [source for source in sources if source.name not in together]
    if any(kind_of(source) == "document" for source in others):  # each takes every core
        read = {source.name: read_sheets(call, source, sheets, options) for source in others}
    else:
        read = _read_at_once(call, others, sheets, options)
    parts: list[SourceTable] = []
    for source in sources:
        if source.name in together:
            parts.append(SourceTable(source, together[source.name], call.memory))
        else:
            parts += read[source.name].parts
    return SheetsRead(parts, [note for one in read.values() for note in one.notes])


def _read_at_once(
    call: Call, sources: Sequence[Source], sheets: Sequence[str], options: ReadOptions
) -> dict[str, SheetsRead]:
    """Reads several files at a time. The work goes on if the call cannot wait for it."""
    by_name = {source.name: source for source in sources}
    outcomes = call.map(
        lambda aside, name: read_sheets(aside, by_name[name], sheets, options), [*by_name]
    )
    read: dict[str, SheetsRead] = {}
    for name, outcome in outcomes.items():
        if isinstance(outcome, Pending):
            raise Pending(
                f"The files are being read for the first time ({len(read):,} of {len(sources):,} "
                "so far). The work goes on: make the same call again."
            )
        if isinstance(outcome, ReaderError):
            raise outcome
        read[name] = outcome
    return read


def read_sheets(
    call: Call, source: Source, sheets: Sequence[str], options: ReadOptions
) -> SheetsRead:
    """These sheets of one file, or its default table if none is named."""
    names, notes = _choose_sheets(call, source, sheets)
    return SheetsRead([read_part(call, source, name, options) for name in names], notes)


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
