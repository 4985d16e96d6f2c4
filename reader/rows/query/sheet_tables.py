"""Which of the several tables on a sheet a query is about."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from reader.call import Call
from reader.errors import ReaderError
from reader.notes import Note
from reader.phrases import listed, quoted
from reader.rows.query.selection import Selection
from reader.rows.query.stack import SourceTable, single
from reader.rows.query.stack.files import read_part
from reader.rows.query.wrong_names import NoColumn, choice_of_tables
from reader.sheets.table import KIND, ReadOptions, Region, plain_name


def table_with_columns(
    call: Call, first: SourceTable, needs: Sequence[str], options: ReadOptions
) -> Selection | None:
    """The rows of the table that has all the needed columns, if the sheet's first lacks some."""
    regions, needs = first.table.regions, [name for name in needs if name != KIND]
    if not regions or all(map(single(first).get, needs)):
        return None
    region = next((r for r in regions if all(_has_column(r, name) for name in needs)), None)
    if region is None:
        return None
    from reader.sheets.splitting.regions import continuation_doubts

    rows = single(read_part(call, first.source, region.sheet, _options_for(region, options)))
    checks = (*rows.checks, *continuation_doubts(regions, region, first.table.sheet))
    says = (
        f"{needs[0]} is in another table than the sheet's first, so {quoted(region.sheet)} is read"
    )
    rows = replace(rows, regions=regions, checks=checks)
    return rows.noting(Note("guess", says, "sheet", "picks one"))


def table_with_row(call: Call, first: SourceTable, row: int, options: ReadOptions) -> SourceTable:
    """The table that has this row; the first if no other does."""
    regions = first.table.regions
    region = next((r for r in regions if r.area.top <= row <= r.area.bottom), None)
    if region is None or region is regions[0]:
        return first
    return read_part(call, first.source, region.sheet, options)


def no_table_fits(failures: Mapping[str, NoColumn], regions: Sequence[Region]) -> ReaderError:
    """The error for columns that are spread over a sheet's tables, or else for the unknown one."""
    names = list(failures)
    if len(names) > 1 and any(_has_column(region, names[-1]) for region in regions):
        return ReaderError(
            f"The columns {listed(names)} are in separate tables. {choice_of_tables(regions)}"
        )
    return failures[names[-1]]


def _has_column(region: Region, name: str) -> bool:
    """Whether the table has that column, or the date of which it names a part."""
    spellings = (plain_name(name), plain_name(name.rpartition(".")[0]))
    return any(plain_name(known) in spellings for known in region.columns)


def _options_for(region: Region, options: ReadOptions) -> ReadOptions:
    """The part of `read_as` that names this table's columns."""
    columns = {plain_name(name): name for name in region.columns}
    asked = {plain_name(name): way for name, way in options.read_as.items()}
    return ReadOptions(None, {columns[name]: way for name, way in asked.items() if name in columns})
