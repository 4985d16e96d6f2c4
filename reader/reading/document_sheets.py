"""The sheets that every document has."""

import re

from reader.call import Call
from reader.errors import ReaderError
from reader.language.folding import fold
from reader.phrases import listed, quoted
from reader.reading import document_tables, facts, line_sheet
from reader.sheets.table import ReadOptions, Sheet, Table
from reader.workspace.source import Source

_NAMES = (*facts.SHEETS, "tables", line_sheet.SHEET)
_TABLE = re.compile(r"table[ _-]*([0-9]{1,6})")


def list_sheets(call: Call, source: Source) -> list[Sheet]:
    """The document's sheets without its tables, which the sheet `tables` lists."""
    return [Sheet(name) for name in _NAMES]


def is_sheet(wanted: str) -> bool:
    """Whether a document may have a sheet of this name."""
    return fold(wanted) in (*_NAMES, facts.UNLISTED) or bool(_TABLE.fullmatch(fold(wanted)))


def sheet_named(source: Source, wanted: str) -> str:
    """The sheet's own spelling of a name: "table 1" for "Table_01"."""
    if not is_sheet(wanted):
        raise ReaderError(
            f"{source.name} has no sheet {quoted(wanted)}. Sheets: {listed(_NAMES)}, and for each "
            'row of tables one like "table 1".'
        )
    table = _TABLE.fullmatch(fold(wanted))
    return f"table {int(table[1])}" if table else fold(wanted)


def read_sheet(call: Call, source: Source, sheet: str | None, options: ReadOptions) -> Table:
    """A table of the document, or a sheet of its facts. `sheet` comes from `sheet_named`."""
    if table := _TABLE.fullmatch(sheet or ""):
        return document_tables.read_table(call, source, int(table[1]), options)
    if options != ReadOptions():
        raise ReaderError(
            f"{source.name} is a document: header_row and read_as are for its tables, like "
            'sheet="table 1".'
        )
    if sheet == "tables":
        return document_tables.list_tables(call, source)
    if sheet == line_sheet.SHEET:
        return line_sheet.read_lines(call, source)
    table_of_facts = facts.read_sheet(call, source, sheet)
    return table_of_facts if sheet else document_tables.with_hint(call, source, table_of_facts)
