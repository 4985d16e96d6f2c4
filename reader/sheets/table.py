"""A sheet once it has been read: typed columns, true row numbers, and what was guessed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from reader.language.folding import fold
from reader.notes import Note
from reader.sheets.areas import Area, read_range
from reader.sheets.statement import Statement

if TYPE_CHECKING:
    import polars as pl

ROW = "_row"
KIND = "_kind"  # the column of each row's `RowKind`, which `Table.kinds` makes
HEADING = "_heading"  # the column that a ledger's headings are filled down into
CELLS = "_cells"  # the sheet that lists a workbook's cells
READ_AS = ("dmy", "mdy", "ymd", "decimal_comma", "decimal_point", "text", "hours")

ColumnType = Literal["integer", "number", "date", "datetime", "time", "boolean", "text"]
RowKind = Literal["entry", "total", "balance", "heading", "other"]  # only entries are summed


def plain_name(name: str) -> str:
    """The form in which two spellings of a column's name are equal."""
    return " ".join(fold(name).split())


@dataclass(frozen=True)
class Column:
    """A column's name and type."""

    name: str  # unique in its table, never empty, never `_row`, `_file` or `_sheet`
    type: ColumnType  # Int64, Float64, Date, Datetime("us"), Time, Boolean, String
    strays: int = 0  # cells of another type; if any, the frame has the column STRAY + name
    decimals: int | None = None  # for numbers, the most that any cell has, if 9 or fewer


def of_type(columns: Mapping[str, Column], *types: ColumnType) -> list[str]:
    """The keys of the columns that have one of these types."""
    return [at for at, column in columns.items() if column.type in types]


@dataclass(frozen=True)
class Sheet:
    """A sheet as its workbook lists it."""

    name: str
    hidden: bool = False
    named: Mapping[str, str] = field(default_factory=dict)  # its tables and ranges: name, "A1:D9"


@dataclass(frozen=True)
class ReadOptions:
    """What a caller overrides of the guesses."""

    header_row: int | None = None  # None to guess, 0 for none
    read_as: Mapping[str, str] = field(default_factory=dict)  # as the caller typed it


class RowMark(NamedTuple):
    """What a person sees in a row, beside its values; or what is amiss with a bill."""

    row: int
    kind: Literal["struck", "comment", "hidden", "filtered", "twice", "unstated"]
    text: str = ""


class LeftOut(NamedTuple):
    """A row of the table that is no entry."""

    row: int
    kind: RowKind
    label: str  # as a note gives it


class TotalCell(NamedTuple):
    """A column's total, or a memo under it, on an entry's row. It is kept as a stray cell."""

    row: int
    column: str  # by position
    figure: float


class Balances(NamedTuple):
    """A chain of balances that the entries were proved to follow, from its start to its end."""

    opening: float  # before the oldest entry
    closing: float  # after the newest
    movers: Mapping[str, int]  # the columns of amounts, each with the sign by which it moves them
    column: str | None = None  # the running balance; None if only the two ends are printed
    oldest_first: bool = True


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
    """Typed rows, with all that their reading found and guessed."""

    # `_row` (Int64, rising), the columns in order, then the stray columns. An empty cell is null.
    frame: "pl.LazyFrame"
    height: int
    columns: Sequence[Column]
    sheet: str | None = None  # None for a format that has no sheets
    header_rows: Sequence[int] = ()  # empty when there is no header
    above: Sequence[tuple[int, str]] = ()  # titles and notes over the header: row, text
    below: Sequence[tuple[int, str]] = ()  # footnotes, which are not in the frame
    left_out: Sequence[LeftOut] = ()  # all rows in the frame that are no entries, in order
    notes: Sequence[Note] = ()
    key: str | None = None  # names its content; None if the same file may give another next time
    # What the audit says of a sum of each note's `columns`. A "check" names what it agrees with.
    checks: Sequence[Note] = ()
    balances: Balances | None = None
    statements: Sequence[Statement] = ()  # of a bank's file; they hold all its rows
    marks: Sequence[RowMark] = ()
    regions: Sequence[Region] = ()  # all tables of its sheet, if there are several

    def kinds(self) -> "pl.Expr":
        """The column `_kind`, for `frame`."""
        import polars as pl

        if not self.left_out:
            return pl.lit("entry").alias(KIND)
        rows, kinds, _ = zip(*self.left_out, strict=True)
        return pl.col(ROW).replace_strict(rows, kinds, default="entry").alias(KIND)
