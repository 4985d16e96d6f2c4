"""A table whose dates could be day first or month first follows the others of its stack."""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace

from reader.call import Call
from reader.errors import Disturbed, Pending, ReaderError
from reader.paging.cells import column
from reader.reading.sheets import read_table
from reader.rows.query.fields import DATES
from reader.rows.query.stack.parts import SourceTable
from reader.sheets.table import ReadOptions, Table

_DAY_FIRST, _MONTH_FIRST = "dmy", "mdy"


def with_one_date_order(
    call: Call, parts: Sequence[SourceTable], options: ReadOptions
) -> list[SourceTable]:
    """The tables, read again where they guessed day first and another's dates are month first."""
    guessed = [_guessed_day_first(part.table) for part in parts]
    month_first = set()
    for name in set().union(*guessed):
        sure = [
            part
            for part, names in zip(parts, guessed, strict=True)
            if name not in names and _has_dates(part.table, name)
        ]
        longest = max(sure, key=lambda part: part.table.height, default=None)
        if longest and _is_month_first(call, longest, options, name):
            month_first.add(name)
    return [
        _read_as(call, part, options, wrong, _MONTH_FIRST)
        if (wrong := names & month_first)
        else part
        for part, names in zip(parts, guessed, strict=True)
    ]


def _guessed_day_first(table: Table) -> set[str]:
    """The columns that a note offers to read month first."""
    offers = (note for note in table.notes if note.argument == "read_as" and note.value)
    return {
        name
        for note in offers
        if _MONTH_FIRST in json.loads(note.value).values()
        for name in note.columns
    }


def _has_dates(table: Table, name: str) -> bool:
    return any(known.name == name and known.type in DATES for known in table.columns)


def _is_month_first(call: Call, part: SourceTable, options: ReadOptions, name: str) -> bool:
    """Whether the column has its dates when it is read month first, and only then."""
    dates = part.table.frame.select(column(name)).collect()

    def gives_them(order: str) -> bool:
        try:
            again = _read_as(call, part, options, [name], order)
        except (Pending, Disturbed):
            raise
        except ReaderError:  # no cell fits that order
            return False
        return dates.equals(again.table.frame.select(column(name)).collect())

    return not gives_them(_DAY_FIRST) and gives_them(_MONTH_FIRST)


def _read_as(
    call: Call, part: SourceTable, options: ReadOptions, names: Collection[str], order: str
) -> SourceTable:
    options = replace(options, read_as={**options.read_as, **dict.fromkeys(names, order)})
    return replace(part, table=read_table(call, part.source, part.table.sheet, options))
