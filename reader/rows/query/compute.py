"""`compute`: new columns from the four operations."""

import operator
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import NamedTuple

import polars as pl

from reader.coercion import as_list, as_object
from reader.errors import ReaderError
from reader.language.numbers import read_number
from reader.notes import Note
from reader.paging.cells import column
from reader.paging.results import STRAY
from reader.phrases import counted, listed, quoted
from reader.rows.query.fields import (
    DATES,
    INTERNAL,
    LARGEST_EXACT_FLOAT,
    NUMBERS,
    Field,
    as_new_name,
    extent_of,
    read_as_json,
    without_noise,
)
from reader.rows.query.qualifiers import currency_columns_of, currency_of
from reader.rows.query.selection import Selection
from reader.rows.query.where.values import MAX_VALUE_LENGTH
from reader.rows.thresholds import COMPUTED_DECIMALS, EXAMPLE_ROWS, EXAMPLES, KNOWN_DECIMALS
from reader.sheets.table import ROW

MAX_COMPUTED = 50  # columns
MAX_OPERANDS = 200

OPS = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv}
SYNONYMS = {
    **{"+": "add", "sum": "add", "plus": "add", "-": "sub", "subtract": "sub", "minus": "sub"},
    **{"*": "mul", "multiply": "mul", "times": "mul", "/": "div", "divide": "div"},
}
EXAMPLE = '{"name": "Value", "op": "mul", "of": ["Stock", "Price"]}'

_ADDITIVE = ("add", "sub")  # these count an empty cell as 0
_TAKEN_FOR_ZERO = "takes the missing value for 0 in {} that the lookup did not match"
_SKIPPED = {
    **dict.fromkeys(_ADDITIVE, "skips {}, where a cell cannot be counted with"),
    "mul": "skips {}, where a cell is empty or not a number",
    "div": "skips {}, where a cell is empty or not a number, or the divisor is 0",
}
_WITH_UNIT = re.compile(r"-?\d[\d'’ .,]*\s?[^\W\d]{1,5}\.?")  # `12.5 kg`, `3 Stk.`


class Operand(NamedTuple):
    """A column, or a number with a nameless field that gives its type."""

    field: Field
    cells: pl.Expr


@dataclass(frozen=True)
class Formula:
    """One item of `compute`."""

    name: str
    op: str
    operands: Sequence[Operand]

    @property
    def fields(self) -> list[Field]:
        return [operand.field for operand in self.operands]

    @property
    def subtracts_dates(self) -> bool:
        """Whether it asks for the days between two dates."""
        dates = all(field.type in DATES for field in self.fields)
        return self.op == "sub" and len(self.operands) == 2 and dates

    @property
    def takes_empty_for_zero(self) -> bool:
        return self.op in _ADDITIVE and not any(field.type in DATES for field in self.fields)


def compute_columns(rows: Selection, raw: object) -> Selection:
    """The rows with a column for each item of `compute`. An item may use those before it."""
    items = as_list(raw)
    if len(items) > MAX_COMPUTED:
        raise ReaderError(f"compute makes {MAX_COMPUTED} columns at most. Use two calls.")
    currency_columns = currency_columns_of(rows) if items else []
    rows = rows.widened(len(items))
    for item in items:
        formula = _read_formula(rows, item)
        rows = _add_column(rows, formula, _currency_of(rows, formula, currency_columns))
    return rows


def numbers_of(rows: Selection, field: Field, subject: str) -> pl.Expr:
    """The cells of a field that arithmetic is asked of. A column with no cell has no type."""
    if field.type in NUMBERS:
        return field.cells
    extent = extent_of(rows.frame, field)
    if not extent.filled:
        return field.cells.cast(pl.Int64, strict=False)
    raise ReaderError(
        f"{subject} needs numbers, and {field.name} is {field.type}, like {quoted(extent.low)}. "
        + " ".join(_remedies(rows, field, str(extent.low)))
    )


def _remedies(rows: Selection, field: Field, example: str) -> Iterator[str]:
    """What to do about a column that is not of numbers, and has a cell like `example`.

    `read_as` helps only where one table was read, and some cell of its column is a number.
    """
    if _WITH_UNIT.fullmatch(example):
        yield "If its cells end in a unit, use query_rows: replace() the unit, and CAST the rest."
    if field.type == "text" and rows.takes_read_as(field):
        plain = field.cells.filter(field.cells.str.contains(r"^-?[0-9]{1,15}([.,][0-9]+)?$"))
        found = rows.collect(rows.frame.select(plain.head(EXAMPLE_ROWS))).to_series()
        if len(found):
            way = "decimal_comma" if found.str.contains(",").any() else "decimal_point"
            yield f"To count the cells that are numbers, add read_as={read_as_json(field, way)}."
    numeric = [known.name for known in rows.fields if known.type in NUMBERS]
    yield f"Columns of numbers: {listed(numeric)}." if numeric else "No column holds numbers."


def decimals_of(field: Field) -> int | None:
    return field.decimals if field.type == "number" else 0


def _read_formula(rows: Selection, raw: object) -> Formula:
    item = as_object(raw, ("name", "op", "of"), "An item of compute", EXAMPLE)
    name, operands = as_new_name(item.get("name")), as_list(item.get("of"))
    if name is None:
        raise ReaderError(f'An item of compute needs a "name", as in {EXAMPLE}.')
    if name.startswith((INTERNAL, STRAY)) or rows.named(name):
        raise ReaderError(f"compute: there is a column {quoted(name)} already. Use a new name.")
    op = str(item.get("op")).strip().lower()
    if (op := SYNONYMS.get(op, op)) not in OPS:
        raise ReaderError(f"compute: no op {quoted(item.get('op'))}. Use add, sub, mul or div.")
    if not 2 <= len(operands) <= MAX_OPERANDS:
        raise ReaderError(
            f'compute: "of" lists 2 to {MAX_OPERANDS} columns or numbers, as in {EXAMPLE}.'
        )
    return Formula(name, op, [_operand(rows, operand) for operand in operands])


def _add_column(rows: Selection, formula: Formula, currency: str | None) -> Selection:
    """The rows with the formula's column, and notes on the rows where an operand is missing."""
    made, cells = _days_between(formula) if formula.subtracts_dates else _arithmetic(rows, formula)
    made = replace(made, currency=currency)
    frame = rows.frame.with_columns(cells.alias(made.name))
    unmatched = [_unmatched(rows, field) for field in formula.fields if field.unmatched]
    notes: list[Note] = []
    if unmatched and formula.takes_empty_for_zero:
        notes = _note_on(rows, frame.filter(pl.any_horizontal(unmatched)), made, _TAKEN_FOR_ZERO)
    elif unmatched:  # the result is empty there, and a later sum must know why
        flag = f"{INTERNAL}unmatched {made.name}"
        made = replace(made, unmatched=flag)
        frame = frame.with_columns(pl.any_horizontal(unmatched).alias(flag))
    rows = replace(rows, frame=frame, fields=(*rows.fields, made))
    rows = rows.with_changed_notes(partial(_passed_on, formula))
    if not formula.takes_empty_for_zero or any(field.strays for field in formula.fields):
        notes += _note_on(rows, frame.filter(made.cells.is_null()), made, _SKIPPED[formula.op])
    return rows.noting(*notes)


def _currency_of(rows: Selection, formula: Formula, choices: Sequence[str]) -> str | None:
    """The column that gives the currency of the formula's amounts, unless it may convert them."""
    columns = [field for field in formula.fields if field.name]
    names = {field.name for field in columns}
    amounts = [field for field in rows.fields if field.name in names and field.type in NUMBERS]
    currencies = {f.name: found for f in amounts if (found := currency_of(rows, f, choices))}
    if formula.op not in _ADDITIVE:  # of several factors, all but a quantity may be a rate
        others = [field for field in columns if field.name not in currencies]
        if len(currencies) > 1 or any(field.type != "integer" for field in others):
            return None
    return next(iter(currencies.values()), None)


def _passed_on(formula: Formula, note: Note) -> Note:
    """A doubt about an operand, as one about the formula's column too."""
    if note.kind == "doubt" and any(field.name in note.columns for field in formula.fields):
        return note._replace(columns=(*note.columns, formula.name))
    return note


def _unmatched(rows: Selection, field: Field) -> pl.Expr:
    """True where the field's lookup found no row. In a result, only the empty cell tells."""
    flag = field.unmatched or ""
    return column(flag) if flag in rows.frame.collect_schema() else field.is_empty


def _operand(rows: Selection, raw: object) -> Operand:
    if isinstance(raw, str) and (field := rows.get(raw)):
        return Operand(field, field.cells)
    number = read_number(str(raw)) if len(str(raw)) <= MAX_VALUE_LENGTH else None
    if number is None:
        if isinstance(raw, str):
            rows.find(raw, "compute")  # raises, with the table's columns
        raise ReaderError(
            f'compute: "of" lists columns and numbers, not {quoted(raw)}. For a longer formula, '
            "compute one column, then use its name in the next."
        )
    decimals = max(-int(number.normalize().as_tuple().exponent), 0)
    if decimals == 0 and abs(number) < LARGEST_EXACT_FLOAT:
        return Operand(Field("", "integer"), pl.lit(int(number), pl.Int64))
    known = decimals if decimals <= KNOWN_DECIMALS else None
    return Operand(Field("", "number", decimals=known), pl.lit(float(number)))


def _days_between(formula: Formula) -> tuple[Field, pl.Expr]:
    later, earlier = (operand.cells.dt.date() for operand in formula.operands)
    return Field(formula.name, "integer"), (later - earlier).dt.total_days()


def _arithmetic(rows: Selection, formula: Formula) -> tuple[Field, pl.Expr]:
    """The formula's field and cells. Sums of integers stay integers; all else is floats."""
    op, terms = formula.op, []
    for field, cells in formula.operands:
        numbers = cells if field.type in NUMBERS else numbers_of(rows, field, f"compute: {op}")
        terms.append(_empty_as_zero(field, numbers) if op in _ADDITIVE else numbers)
    if op in _ADDITIVE and all(field.type != "number" for field in formula.fields):
        return Field(formula.name, "integer"), reduce(OPS[op], terms)
    decimals = _decimals_of_result(formula)
    result = reduce(OPS[op], [term.cast(pl.Float64) for term in terms])
    finite = pl.when(result.is_finite()).then(without_noise(result, decimals))
    return Field(formula.name, "number", decimals=decimals), finite


def _decimals_of_result(formula: Formula) -> int | None:
    """How many decimals the result has on paper, or None if that is unknown."""
    known = [places for field in formula.fields if (places := decimals_of(field)) is not None]
    if formula.op == "div" or len(known) < len(formula.operands):
        return None
    decimals = sum(known) if formula.op == "mul" else max(known)
    return decimals if decimals <= COMPUTED_DECIMALS else None


def _empty_as_zero(field: Field, numbers: pl.Expr) -> pl.Expr:
    if not field.strays:
        return numbers.fill_null(0)
    # A dash is how accounts write "nothing". `n/a` or `#REF!` is an amount that nobody knows.
    unknown = field.stray.cells.str.contains(r"[^\s.\-–—]").fill_null(False)
    return pl.when(~unknown).then(numbers.fill_null(0))


def _note_on(rows: Selection, affected: pl.LazyFrame, made: Field, says: str) -> list[Note]:
    """A note on the affected rows, if there are any. `says` has a place for their count."""
    if not (count := rows.collect(affected.select(pl.len())).item()):
        return []
    first = rows.collect(affected.select(ROW).head(EXAMPLES)).to_series().to_list()
    says = says.format(f"{counted(count, 'row')} of {rows.height:,}")
    return [Note("omission", f"{made.name} {says} (_row {listed(first, EXAMPLES, count)}).")]
