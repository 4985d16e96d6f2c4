"""A sheet once it has been read: typed columns, true row numbers, and what was guessed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from reader.language.folding import fold
from reader.notes import Note
from reader.sheets.areas import Area, read_range

if TYPE_CHECKING:
    import polars as pl

ROW = "_row"
CELLS = "_cells"  # the sheet that lists a workbook's cells
READ_AS = ("dmy", "mdy", "ymd", "decimal_comma", "decimal_point", "text", "hours")

ColumnType = Literal["integer", "number", "date", "datetime", "time", "boolean", "text"]


def plain_name(name: str) -> str:
    """The form in which two spellings of a column's name are equal."""
    return " ".join(fold(name).split())


@dataclass(frozen=True)
class Column:
    name: str  # unique in its table, never empty, never `_row`, `_file` or `_sheet`
    type: ColumnType  # Int64, Float64, Date, Datetime("us"), Time, Boolean, String
    strays: int = 0  # cells of another type; if any, the frame has the column STRAY + name
    decimals: int | None = None  # for numbers, the most that any cell has, if 9 or fewer


@dataclass(frozen=True)
class Sheet:
    name: str
    hidden: bool = False
    named: Mapping[str, str] = field(default_factory=dict)  # its tables and ranges: name, "A1:D9"


@dataclass(frozen=True)
class ReadOptions:
    header_row: int | None = None  # None to guess, 0 for none
    read_as: Mapping[str, str] = field(default_factory=dict)  # as the caller typed it


class Mark(NamedTuple):
    """What a person sees in a row, beside its values."""

    row: int
    kind: Literal["struck", "comment", "hidden", "filtered"]
    text: str = ""


@dataclass(frozen=True)
class Region:
    """One of the several tables on a sheet."""

    sheet: str  # its range, ready to be asked for
    title: str | None
    rows: int
    columns: Sequence[str]
    above: Sequence[tuple[int, str]]
    below: Sequence[tuple[int, str]]

    @property
    def area(self) -> Area:
        named = read_range(self.sheet)
        assert named
        return named[1]


@dataclass(frozen=True)
class Table:
    # `_row` (Int64, rising), the columns in order, then the stray columns. An empty cell is null.
    frame: "pl.LazyFrame"
    height: int
    columns: Sequence[Column]
    sheet: str | None = None  # None for a format that has no sheets
    header_rows: Sequence[int] = ()  # empty when there is no header
    above: Sequence[tuple[int, str]] = ()  # titles and notes over the header: row, text
    below: Sequence[tuple[int, str]] = ()  # footnotes, which are not in the frame
    totals: Sequence[tuple[int, str]] = ()  # rows in the frame that are no entries: row, label
    notes: Sequence[Note] = ()
    key: str | None = None  # names its content; None if the same file may give another next time
    checks: Sequence[Note] = ()  # what the file's own figures say about sums of some columns
    marks: Sequence[Mark] = ()
    regions: Sequence[Region] = ()  # all tables of its sheet, if there are several
