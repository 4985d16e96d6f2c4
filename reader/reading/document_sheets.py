"""The sheets that every document has."""

from reader.call import Call
from reader.errors import ReaderError
from reader.language.folding import fold
from reader.phrases import listed, quoted
from reader.reading import facts
from reader.sheets.table import ReadOptions, Sheet, Table
from reader.workspace.source import Source


def list_sheets(call: Call, source: Source) -> list[Sheet]:
    return [Sheet(name) for name in facts.SHEETS]


def is_sheet(wanted: str) -> bool:
    return fold(wanted) in facts.SHEETS


def sheet_named(source: Source, wanted: str) -> str:
    if not is_sheet(wanted):
        raise ReaderError(
            f"{source.name} has no sheet {quoted(wanted)}. Sheets: {listed(facts.SHEETS)}."
        )
    return fold(wanted)


def read_sheet(call: Call, source: Source, sheet: str | None, options: ReadOptions) -> Table:
    """`sheet` comes from `sheet_named`; None gives the first."""
    return facts.read_sheet(call, source, sheet, options)
