"""The few rows at the top and bottom of a sheet, in a form that layout rules can look at."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import polars as pl

from reader.language.numbers import read_number
from reader.sheets.columns.dates import ORDERS
from reader.sheets.columns.spellings import as_shown, read_spellings
from reader.sheets.labels import LIKELY, LabelKind, read_label
from reader.sheets.table import ROW
from reader.sheets.thresholds import LOOKAHEAD_LINES, MAX_INLINE_AMOUNT_LENGTH

CellKind = Literal["number", "date", "truth", "mark", "word"]  # a mark is like `n/a` or `...`
VALUES: tuple[CellKind, ...] = ("number", "date", "truth")
_INLINE = -1  # as the position of a number that stands in its label's cell


class LineCell(NamedTuple):
    """A filled cell of a line."""

    text: str
    kind: CellKind
    number: float | None = None


@dataclass(frozen=True)
class SheetLine:
    """A row that is not blank."""

    row: int
    cells: Mapping[int, LineCell]  # the filled ones, by position, from left to right

    @property
    def width(self) -> int:
        """The number of filled cells."""
        return len(self.cells)

    @property
    def left(self) -> int:
        """The position of the first filled cell."""
        return next(iter(self.cells))

    @property
    def label(self) -> str:
        """The text of the first filled cell."""
        return self.cells[self.left].text

    @property
    def label_kind(self) -> CellKind:
        return self.cells[self.left].kind

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells.values()]

    @property
    def text(self) -> str:
        return " | ".join(self.texts)

    @property
    def has_values(self) -> bool:
        return any(cell.kind in VALUES for cell in self.cells.values())


def blank_rows_between(upper: SheetLine, lower: SheetLine) -> int:
    """How many blank rows part two lines that follow each other."""
    return lower.row - upper.row - 1


def read_lines(rows: pl.DataFrame) -> list[SheetLine]:
    """The rows that are not blank, with the kind of each cell."""
    cells = rows.unpivot(index=ROW, variable_name="at", value_name="raw").drop_nulls("raw")
    if cells.is_empty():
        return []
    kind = (
        pl.when(pl.col("code") | pl.coalesce("point", "comma").is_not_null())
        .then(pl.lit("number"))
        .when(pl.coalesce(ORDERS).is_not_null() | pl.col("hours").is_not_null())
        .then(pl.lit("date"))
        .when(pl.col("truth").is_not_null())
        .then(pl.lit("truth"))
        .when("mark")
        .then(pl.lit("mark"))
        .otherwise(pl.lit("word"))
    )
    spellings = read_spellings([cells["raw"].alias("0")]).drop_nulls("text")
    known = {
        raw: LineCell(*cell)
        for raw, *cell in spellings.select(
            "raw", as_shown(pl.col("text")), kind, pl.coalesce("point", "comma")
        ).iter_rows()
    }
    found: defaultdict[int, dict[int, LineCell]] = defaultdict(dict)
    for row, position, raw in cells.iter_rows():
        if raw in known:
            found[row][int(position)] = known[raw]
    return [SheetLine(row, found[row]) for row in sorted(found)]


def column_kinds(lines: Sequence[SheetLine]) -> dict[int, CellKind]:
    """What each column mostly holds, leaving out lone labels and the rows before any value."""
    lines = [line for line in lines if line.width > 1] or lines
    start = next((index for index, line in enumerate(lines) if line.has_values), 0)
    counts: defaultdict[int, Counter[CellKind]] = defaultdict(Counter)
    for line in lines[start:]:
        for position, cell in line.cells.items():
            counts[position][cell.kind] += 1
    return {position: _commonest_kind(count) for position, count in sorted(counts.items())}


def _commonest_kind(count: Counter[CellKind]) -> CellKind:
    """The kind of most cells. Values win a tie with words, and marks do not count."""
    kind = max(VALUES, key=count.__getitem__)
    return kind if count[kind] and count[kind] >= count["word"] else "word"


class Fit(NamedTuple):
    """How a line's cells compare with the columns of values that they stand in."""

    matching: int  # cells of their column's kind, as in a row of data
    mismatching: int  # cells of another kind, as in a header; marks count for neither


def fit_of(line: SheetLine, kinds: Mapping[int, CellKind]) -> Fit:
    """How the line fits columns of these kinds. Columns of words tell nothing, and are left out."""
    matching = mismatching = 0
    for position, cell in line.cells.items():
        if (usual := kinds.get(position)) not in VALUES or cell.kind == "mark":
            continue
        if cell.kind == usual:
            matching += 1
        else:
            mismatching += 1
    return Fit(matching, mismatching)


class LineInContext:
    """The line at `at`, with the lines under it, which show what its columns hold."""

    def __init__(self, lines: Sequence[SheetLine], at: int, depth: int = LOOKAHEAD_LINES) -> None:
        self.line = lines[at]
        self.below = lines[at + 1 : at + 1 + depth]

    @cached_property
    def kinds(self) -> dict[int, CellKind]:
        """What each column holds under the line."""
        return column_kinds(self.below)

    @cached_property
    def fit(self) -> Fit:
        return fit_of(self.line, self.kinds)

    @property
    def first_column(self) -> int:
        """The position of the table's first column, which mostly holds the rows' labels."""
        return min(self.kinds)

    @property
    def is_indented(self) -> bool:
        """Whether the line starts to the right of the table's first column."""
        return self.line.left > self.first_column

    def texts_under(self, positions: Collection[int]) -> list[str]:
        """The texts of the lines below, in these columns."""
        return [low.cells[at].text for low in self.below for at in positions if at in low.cells]

    def count_recurring(self) -> int:
        """How many of the line's cells come again in their column, as data does and no name."""
        cells = self.line.cells.items()
        return sum(1 for at, cell in cells if any(low.cells.get(at) == cell for low in self.below))


def labelled_figures(
    lines: Sequence[SheetLine], kind: LabelKind
) -> Iterator[tuple[SheetLine, str, dict[int, float]]]:
    """Lines with a label of that kind, and their numbers by position. `Total: 12.50` is one."""
    for line in lines:
        numbers = {at: cell.number for at, cell in line.cells.items() if cell.number is not None}
        for cell in line.cells.values():
            text, _, rest = cell.text.partition(":")
            if (label := read_label(text)) and label.kind == kind and label.weight >= LIKELY:
                inline = read_number(rest) if len(rest) <= MAX_INLINE_AMOUNT_LENGTH else None
                yield line, text, numbers if inline is None else {_INLINE: float(inline)}
                break
