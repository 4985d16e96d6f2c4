"""`measures`: what is worked out for each group."""

import re
from dataclasses import dataclass, replace

import polars as pl

from reader.errors import ReaderError
from reader.phrases import quoted
from reader.rows.query.compute import decimals_of, numbers_of
from reader.rows.query.fields import Field, cells_of, read_as_json, without_noise
from reader.rows.query.ordering import RowOrder
from reader.rows.query.selection import Selection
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
_WRITTEN = re.compile(
    r"(?P<function>\w+)\s*\((?P<column>.*)\)(?:\s+as\s+(?P<name>.+))?", re.IGNORECASE | re.DOTALL
)


@dataclass(frozen=True)
class Measure:
    name: str  # as it was written
    function: str
    field: Field | None  # None for count()

    @property
    def counts(self) -> bool:
        return self.function in ("count", "count_distinct")

    def same_as(self, other: "Measure") -> bool:
        names = [measure.field and measure.field.name for measure in (self, other)]
        return self.function == other.function and names[0] == names[1]


def looks_like_measure(text: str) -> bool:
    return bool(_WRITTEN.fullmatch(text.strip())) or text.strip().lower() == "count"


def split_measures(rows: Selection, text: str) -> list[str]:
    """The measures in one string, which may hold several. A column's name may hold "), " too."""
    written = _WRITTEN.fullmatch(text.strip())
    if written and rows.get(written["column"]):
        return [text]
    return re.split(r"(?<=\)),\s*(?=\w+\()", text)


def read_measure(rows: Selection, text: str, argument: str) -> Measure:
    """Parses a measure like "sum(Amount) as total"."""
    text = text.strip()
    if text.lower() == "count":
        return Measure(text, "count", None)
    written = _WRITTEN.fullmatch(text)
    function = written["function"].lower() if written else ""
    function = SYNONYMS.get(function, function)
    if written is None or function not in FUNCTIONS:
        raise ReaderError(
            f'{argument}: {quoted(text)} is not a measure. Write it like "sum(Amount)" or '
            f'"count()", with one of: {" ".join(FUNCTIONS)}.'
        )
    name, inner = (written["name"] or text).strip("\"'"), written["column"].strip()
    if field := rows.get(inner):
        return Measure(name, function, field)
    if function == "count" and (count := _sql_count(rows, name, inner, argument)):
        return count
    if _is_formula(rows, inner):
        raise ReaderError(
            f"{argument}: {quoted(text)} holds a formula. Make its column first, as in "
            'compute=[{"name": "x", "op": "mul", "of": ["A", "B"]}], then ask for '
            f'"{function}(x)".'
        )
    return Measure(name, function, rows.find(inner, argument))


def _sql_count(rows: Selection, name: str, inner: str, argument: str) -> Measure | None:
    """The measure for count(), or for SQL's count(*), count(1) and count(distinct x)."""
    if inner in ("", "*", "1"):
        return Measure(name, "count", None)
    if inner.lower().startswith("distinct "):
        return Measure(name, "count_distinct", rows.find(inner[len("distinct ") :], argument))
    return None


def _is_formula(rows: Selection, text: str) -> bool:
    """Whether the text is arithmetic on some column, like "Stock*Price"."""
    terms = re.split(r"[-+*/]", text)
    return len(terms) > 1 and any(map(rows.get, terms))


def work_out(rows: Selection, measure: Measure, order: RowOrder) -> tuple[Field, list[pl.Expr]]:
    """The measure's column, and the aggregations that fill it and its stray column."""
    name, function, field = measure.name, measure.function, measure.field
    if field is None:
        return Field(name, "integer"), [pl.len().cast(pl.Int64).alias(name)]
    if measure.counts:
        return Field(name, "integer"), [_count(field, function).alias(name)]
    if function in ARITHMETIC:
        made, figure = _arithmetic(measure, field, _numbers(rows, field, function))
        return made, [figure.alias(name)]
    made = replace(field, name=name, part=None)
    if function in ENDS:
        cells = order.end_of(field, last=function == "last")
        return made, [cell.alias(to.name) for cell, to in zip(cells, made.stored, strict=True)]
    return replace(made, strays=0), [_extreme(field, function).alias(name)]


def _count(field: Field, function: str) -> pl.Expr:
    """The count of filled cells or of distinct ones, strays included."""
    counts = [
        (cells.count() if function == "count" else cells.drop_nulls().n_unique()).cast(pl.Int64)
        for cells in cells_of([field])
    ]
    return sum(counts[1:], counts[0])


def _extreme(field: Field, function: str) -> pl.Expr:
    """The min or max. Text is ordered without case or accents."""
    if field.type == "text":
        keys = [alphabetical(field), field.cells]
        return field.cells.sort_by(keys, descending=function == "max", nulls_last=True).first()
    return field.cells.min() if function == "min" else field.cells.max()


def _numbers(rows: Selection, field: Field, function: str) -> pl.Expr:
    """The field's cells as numbers. Times of day are refused, but may be meant as durations."""
    if field.type != "time":
        return numbers_of(rows, field, function)
    remedy = "Name another column."
    if rows.takes_read_as(field):
        read_as = read_as_json(field, "hours")
        remedy = f"If these are durations, add read_as={read_as}; else name another column."
    raise ReaderError(f"{function} needs numbers, and {field.name} is time. {remedy}")


def _arithmetic(measure: Measure, field: Field, numbers: pl.Expr) -> tuple[Field, pl.Expr]:
    """The column and the aggregation for a sum, a mean or a median."""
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
    """The groups with their sums of integers back in 64 bits, and those that had to be floats."""
    floats = []
    for cells in groups:
        if cells.dtype == pl.Int128:
            fitted = cells.cast(pl.Int64, strict=False)
            if fitted.null_count() > cells.null_count():
                fitted = cells.cast(pl.Float64)
                floats.append(cells.name)
            groups = groups.with_columns(fitted)
    return groups, floats
