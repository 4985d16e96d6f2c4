"""`measures`: what is worked out for each group."""

import re
from dataclasses import dataclass, replace

import polars as pl

from reader.errors import ReaderError
from reader.phrases import quoted
from reader.rows.query.compute import decimals_of, numbers_of
from reader.rows.query.fields import Field, without_noise
from reader.rows.query.remedies import as_hours
from reader.rows.query.selection import Selection
from reader.rows.query.sequence import RowOrder
from reader.rows.query.spellings import alphabetical

MAX_MEASURES = 500

ARITHMETIC = ("sum", "mean", "median")
ENDS = ("first", "last")
FUNCTIONS = ("count", "count_distinct", *ARITHMETIC, "min", "max", *ENDS)
SYNONYMS = {
    **dict.fromkeys(("avg", "average"), "mean"),
    **dict.fromkeys(("distinct", "n_unique", "nunique", "countdistinct"), "count_distinct"),
    **{"total": "sum", "minimum": "min", "maximum": "max"},
}
_WRITTEN = re.compile(r"(\w+)\s*\((.*)\)(?:\s+as\s+(.+))?", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class Measure:
    name: str  # as it was written
    function: str
    field: Field | None  # None for count()

    def same_as(self, other: "Measure") -> bool:
        names = [measure.field and measure.field.name for measure in (self, other)]
        return self.function == other.function and names[0] == names[1]


def looks_like_measure(text: str) -> bool:
    return bool(_WRITTEN.fullmatch(text.strip())) or text.strip().lower() == "count"


def split_measures(rows: Selection, text: str) -> list[str]:
    """Several may come in one string; a column's own name may hold "), " too."""
    written = _WRITTEN.fullmatch(text.strip())
    return [text] if written and rows.get(written[2]) else re.split(r"(?<=\)),\s*(?=\w+\()", text)


def read_measure(rows: Selection, text: str, argument: str) -> Measure:
    text = text.strip()
    if text.lower() == "count":
        return Measure(text, "count", None)
    written = _WRITTEN.fullmatch(text)
    function = written[1].lower() if written else ""
    function = SYNONYMS.get(function, function)
    if written is None or function not in FUNCTIONS:
        raise ReaderError(
            f'{argument}: {quoted(text)} is not a measure. Write it like "sum(Amount)" or '
            f'"count()", with one of: {" ".join(FUNCTIONS)}.'
        )
    name, inner = (written[3] or text).strip("\"'"), written[2].strip()
    if not (field := rows.get(inner)):
        if function == "count" and inner in ("", "*", "1"):
            return Measure(name, function, None)
        if function == "count" and inner.lower().startswith("distinct "):
            function, inner = "count_distinct", inner[len("distinct ") :]
        elif len(terms := re.split(r"[-+*/]", inner)) > 1 and any(map(rows.get, terms)):
            raise ReaderError(
                f"{argument}: {quoted(text)} holds a formula. Make its column first, as in "
                'compute=[{"name": "x", "op": "mul", "of": ["A", "B"]}], then ask for '
                f'"{function}(x)".'
            )
        field = rows.find(inner, argument)
    return Measure(name, function, field)


def work_out(rows: Selection, measure: Measure, order: RowOrder) -> tuple[Field, list[pl.Expr]]:
    """The measure's column, and the aggregations that fill it and its stray column."""
    name, function, field = measure.name, measure.function, measure.field
    if field is None:
        return Field(name, "integer"), [pl.len().cast(pl.Int64).alias(name)]
    if function in ("count", "count_distinct"):
        counts = [
            (cells.count() if function == "count" else cells.drop_nulls().n_unique()).cast(pl.Int64)
            for cells in (stored.cells for stored in field.stored)
        ]
        return Field(name, "integer"), [sum(counts[1:], counts[0]).alias(name)]
    if function in ARITHMETIC:
        if field.type == "time":
            remedy = as_hours(field, rereads=rows.rereads(field))
            raise ReaderError(f"{function} needs numbers, and {field.name} is time. {remedy}")
        made, figure = _arithmetic(measure, field, numbers_of(rows, field, function))
        return made, [figure.alias(name)]
    made = replace(field, name=name, part=None)
    if function in ENDS:
        cells = order.end_of(field, last=function == "last")
        return made, [cell.alias(to.name) for cell, to in zip(cells, made.stored, strict=True)]
    if field.type == "text":
        keys = [alphabetical(field), field.cells]
        figure = field.cells.sort_by(keys, descending=function == "max", nulls_last=True).first()
    else:
        figure = field.cells.min() if function == "min" else field.cells.max()
    return replace(made, strays=0), [figure.alias(name)]


def _arithmetic(measure: Measure, field: Field, numbers: pl.Expr) -> tuple[Field, pl.Expr]:
    name, decimals = measure.name, decimals_of(field)
    if measure.function == "median":
        decimals = None if decimals is None else decimals + 1
        return Field(name, "number", decimals=decimals), without_noise(numbers.median(), decimals)
    if field.type != "number":
        total = numbers.cast(pl.Int128).sum()  # 64 bits would wrap round in silence
    elif decimals is None:
        total = numbers.sum()
    else:
        # Whole cents add up exactly, in any order.
        total = (numbers * 10.0**decimals).round().sum() / 10.0**decimals
    if measure.function == "mean":
        made = Field(name, "number")
        figure = without_noise(total.cast(pl.Float64) / numbers.count(), None)
    elif field.type == "number":
        made, figure = Field(name, "number", decimals=decimals), without_noise(total, decimals)
    else:
        made, figure = Field(name, "integer"), total
    return made, pl.when(numbers.count() > 0).then(figure)


def fit_sums(groups: pl.DataFrame) -> tuple[pl.DataFrame, list[str]]:
    """Sums of integers back in 64 bits, and the names of those that had to become floats."""
    floats = []
    for cells in groups:
        if cells.dtype == pl.Int128:
            narrow = cells.cast(pl.Int64, strict=False)
            if narrow.null_count() > cells.null_count():
                narrow = cells.cast(pl.Float64)
                floats.append(cells.name)
            groups = groups.with_columns(narrow)
    return groups, floats
