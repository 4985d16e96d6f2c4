"""The few rows at the top and bottom of a sheet, in a form that layout rules can look at."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import polars as pl

from reader.language.numbers import read_number
from reader.sheets.columns.dates import ORDERS
from reader.sheets.columns.spellings import as_shown, read_spellings
from reader.sheets.labels import read_label
from reader.sheets.table import ROW

Kind = Literal["number", "date", "truth", "mark", "word"]
VALUES: tuple[Kind, ...] = ("number", "date", "truth")


class Cell(NamedTuple):
    text: str
    kind: Kind
    number: float | None = None


@dataclass(frozen=True)
class Line:
    """A row that is not blank."""

    row: int
    cells: Mapping[int, Cell]  # the filled ones, by position, from left to right

    @property
    def left(self) -> int:
        return next(iter(self.cells))

    @property
    def label(self) -> str:
        return self.cells[self.left].text

    @property
    def text(self) -> str:
        return " | ".join(cell.text for cell in self.cells.values())

    @property
    def has_values(self) -> bool:
        return any(cell.kind in VALUES for cell in self.cells.values())


def read_lines(rows: pl.DataFrame) -> list[Line]:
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
        raw: Cell(*cell)
        for raw, *cell in spellings.select(
            "raw", as_shown(pl.col("text")), kind, pl.coalesce("point", "comma")
        ).iter_rows()
    }
    found: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
    for row, position, raw in cells.iter_rows():
        if raw in known:
            found[row][int(position)] = known[raw]
    return [Line(row, found[row]) for row in sorted(found)]


def column_kinds(lines: Sequence[Line]) -> dict[int, Kind]:
    """What each column mostly holds, leaving out lone labels and the rows before any value."""
    lines = [line for line in lines if len(line.cells) > 1] or lines
    start = next((index for index, line in enumerate(lines) if line.has_values), 0)
    counts: defaultdict[int, Counter[Kind]] = defaultdict(Counter)
    for line in lines[start:]:
        for position, cell in line.cells.items():
            counts[position][cell.kind] += 1
    order: tuple[Kind, ...] = ("word", *VALUES)
    return {
        position: max(order, key=lambda kind: (count[kind], count[kind] > 0 and kind != "word"))
        for position, count in sorted(counts.items())
    }


def labelled_figures(
    lines: Sequence[Line], kind: str
) -> Iterator[tuple[Line, str, dict[int, float]]]:
    """Lines with a label of that kind, and their numbers by position. `Total: 12.50` is one."""
    for line in lines:
        numbers = {at: c.number for at, c in line.cells.items() if c.number is not None}
        for cell in line.cells.values():
            text, _, rest = cell.text.partition(":")
            if (label := read_label(text)) and label.kind == kind and label.weight > 1:
                inline = read_number(rest) if len(rest) < 30 else None
                yield line, text, numbers if inline is None else {-1: float(inline)}
                break
