"""`compute`: new columns from the four operations."""

import json
import operator
from dataclasses import replace
from functools import reduce

import polars as pl

from reader.errors import ReaderError
from reader.language.numbers import read_number
from reader.notes import Note
from reader.paging.results import STRAY
from reader.phrases import counted, listed, quoted
from reader.rows.query.extent import extent_of
from reader.rows.query.fields import DATES, NUMBERS, OWN, Field, column, without_noise
from reader.rows.query.selection import Selection
from reader.rows.query.shapes import as_list, checked
from reader.rows.query.values import MAX_VALUE_LENGTH
from reader.sheets.table import ROW

MAX_COMPUTED = 50
MAX_OPERANDS = 200

OPS = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv}
SYNONYMS = {
    **{"+": "add", "sum": "add", "plus": "add", "-": "sub", "subtract": "sub", "minus": "sub"},
    **{"*": "mul", "multiply": "mul", "times": "mul", "/": "div", "divide": "div"},
}
EXAMPLE = '{"name": "Value", "op": "mul", "of": ["Stock", "Price"]}'

_TAKEN_FOR_ZERO = "takes the missing value for 0 in {} that the lookup did not match"
_SKIPPED = {
    **dict.fromkeys(("add", "sub"), "skips {}, where a cell cannot be counted with"),
    "mul": "skips {}, where a cell is empty or not a number",
    "div": "skips {}, where a cell is empty or not a number, or the divisor is 0",
}


def compute(rows: Selection, raw: object) -> Selection:
    items = as_list(raw)
    if len(items) > MAX_COMPUTED:
        raise ReaderError(f"compute makes {MAX_COMPUTED} columns at most. Use two calls.")
    rows = rows.widened(len(items))
    for item in items:
        rows = _add_column(rows, item)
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
        + _remedy(rows, field)
    )


def _remedy(rows: Selection, field: Field) -> str:
    """`read_as` helps only where one table was read, and some cell of its column is a number."""
    numeric = [known.name for known in rows.fields if known.type in NUMBERS]
    remedy = f"Columns of numbers: {listed(numeric)}." if numeric else "No column holds numbers."
    if field.type == "text" and rows.rereads(field):
        plain = field.cells.filter(field.cells.str.contains(r"^-?[0-9]{1,15}([.,][0-9]+)?$"))
        found = rows.collect(rows.frame.select(plain.head(100))).to_series()
        if len(found):
            way = "decimal_comma" if found.str.contains(",").any() else "decimal_point"
            read_as = json.dumps({field.name: way}, ensure_ascii=False)
            return f"To count the cells that are numbers, add read_as={read_as}. {remedy}"
    return remedy


def decimals_of(field: Field) -> int | None:
    return field.decimals if field.type == "number" else 0


def _add_column(rows: Selection, raw: object) -> Selection:
    item = checked(raw, ("name", "op", "of"), "An item of compute", EXAMPLE)
    name, operands = item.get("name"), as_list(item.get("of"))
    if not isinstance(name, str) or not (name := name.strip()) or not name.isprintable():
        raise ReaderError(f'An item of compute needs a "name", as in {EXAMPLE}.')
    if name.startswith((OWN, STRAY)) or rows.named(name):
        raise ReaderError(f"compute: there is a column {quoted(name)} already. Use a new name.")
    op = str(item.get("op")).strip().lower()
    if (op := SYNONYMS.get(op, op)) not in OPS:
        raise ReaderError(f"compute: no op {quoted(item.get('op'))}. Use add, sub, mul or div.")
    if not 2 <= len(operands) <= MAX_OPERANDS:
        raise ReaderError(
            f'compute: "of" lists 2 to {MAX_OPERANDS} columns or numbers, as in {EXAMPLE}.'
        )
    terms = [_operand(rows, operand) for operand in operands]
    if op == "sub" and len(terms) == 2 and all(field.type in DATES for field, _ in terms):
        later, earlier = (cells.dt.date() for _, cells in terms)
        made, cells = Field(name, "integer"), (later - earlier).dt.total_days()
    else:
        made, cells = _arithmetic(rows, name, op, terms)
    frame = rows.frame.with_columns(cells.alias(name))
    missing = [_unmatched(rows, field) for field, _ in terms if field.unmatched]
    notes = []
    fills = op in ("add", "sub") and not any(field.type in DATES for field, _ in terms)
    if missing and fills:
        notes = _counted(rows, frame.filter(pl.any_horizontal(missing)), made, _TAKEN_FOR_ZERO)
    elif missing:  # the result is empty there, and a later sum must know why
        flag = f"{OWN}unmatched {name}"
        made = replace(made, unmatched=flag)
        frame = frame.with_columns(pl.any_horizontal(missing).alias(flag))
    rows = replace(rows, frame=frame, fields=(*rows.fields, made))
    if not fills or any(field.strays for field, _ in terms):
        notes += _counted(rows, frame.filter(made.cells.is_null()), made, _SKIPPED[op])
    return rows.noting(*notes)


def _unmatched(rows: Selection, field: Field) -> pl.Expr:
    """In an earlier result, only the empty cell is left to tell."""
    flag = field.unmatched or ""
    return column(flag) if flag in rows.frame.collect_schema() else field.is_empty


def _operand(rows: Selection, raw: object) -> tuple[Field, pl.Expr]:
    if isinstance(raw, str) and (field := rows.get(raw)):
        return field, field.cells
    number = read_number(str(raw)) if len(str(raw)) <= MAX_VALUE_LENGTH else None
    if number is None:
        if isinstance(raw, str):
            rows.find(raw, "compute")
        raise ReaderError(
            f'compute: "of" lists columns and numbers, not {quoted(raw)}. For a longer formula, '
            "compute one column, then use its name in the next."
        )
    decimals = max(-int(number.normalize().as_tuple().exponent), 0)
    if decimals == 0 and abs(number) < 2**53:
        return Field("", "integer"), pl.lit(int(number), pl.Int64)
    return Field("", "number", decimals=decimals if decimals <= 9 else None), pl.lit(float(number))


def _arithmetic(
    rows: Selection, name: str, op: str, terms: list[tuple[Field, pl.Expr]]
) -> tuple[Field, pl.Expr]:
    operands = []
    for field, cells in terms:
        numbers = cells if field.type in NUMBERS else numbers_of(rows, field, f"compute: {op}")
        operands.append(_empty_as_zero(field, numbers) if op in ("add", "sub") else numbers)
    if op in ("add", "sub") and all(field.type != "number" for field, _ in terms):
        return Field(name, "integer"), reduce(OPS[op], operands)
    known = [places for field, _ in terms if (places := decimals_of(field)) is not None]
    decimals: int | None = sum(known) if op == "mul" else max(known, default=0)
    if op == "div" or len(known) < len(terms) or (decimals or 0) > 12:
        decimals = None
    result = reduce(OPS[op], [operand.cast(pl.Float64) for operand in operands])
    finite = pl.when(result.is_finite()).then(without_noise(result, decimals))
    return Field(name, "number", decimals=decimals), finite


def _empty_as_zero(field: Field, numbers: pl.Expr) -> pl.Expr:
    if not field.strays:
        return numbers.fill_null(0)
    # A dash is how accounts write "nothing". `n/a` or `#REF!` is an amount that nobody knows.
    unknown = field.stray.cells.str.contains(r"[^\s.\-–—]").fill_null(False)
    return pl.when(~unknown).then(numbers.fill_null(0))


def _counted(rows: Selection, some: pl.LazyFrame, made: Field, says: str) -> list[Note]:
    if not (count := rows.collect(some.select(pl.len())).item()):
        return []
    first = rows.collect(some.select(ROW).head(3)).to_series().to_list()
    says = says.format(f"{counted(count, 'row')} of {rows.height:,}")
    return [Note("omission", f"{made.name} {says} (_row {listed(first, 3, count)}).")]
