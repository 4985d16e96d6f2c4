"""Conditions as polars expressions. Users' values enter as literals only."""

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import polars as pl

from reader.errors import ReaderError
from reader.language.folding import fold, plain, unaccented
from reader.notes import Note
from reader.phrases import counted, listed, quoted
from reader.rows.query.fields import DATES, NUMBERS, Field, extent_of
from reader.rows.query.selection import Selection
from reader.rows.query.spellings import folded, known_values, where_folded, where_spelt
from reader.rows.query.where.conditions import (
    EMPTINESS,
    MAX_CONDITIONS,
    TEXT_OPS,
    ColumnCondition,
    Condition,
    ConditionGroup,
)
from reader.rows.query.where.values import PART_RANGES, ValueSpan, read_value
from reader.rows.thresholds import LISTED_VALUES
from reader.sheets.dtypes import DTYPES

MAX_PATTERN_LENGTH = 1_000

FORMS = {
    "integer": "a number like 1234",
    "number": "a number like 1234.5",
    "date": 'a day, month or year like "2026-03-31", "2026-03" or "2026"',
    "datetime": 'a period or an instant like "2026-03", "2026-03-31" or "2026-03-31T08:30"',
    "time": 'a time like "08:30"',
    "boolean": "true or false",
}
_TESTS: dict[str, Callable[[pl.Expr, Any], pl.Expr]] = {
    **{name: getattr(operator, name) for name in ("eq", "lt", "le", "gt", "ge")},
    "contains": lambda text, part: text.str.contains(part, literal=True),
    "starts_with": lambda text, part: text.str.starts_with(part),
    "ends_with": lambda text, part: text.str.ends_with(part),
    "matches": lambda text, pattern: text.str.contains(pattern),
}


def any_of(tests: Sequence[pl.Expr]) -> pl.Expr:
    """True where any of the tests is, and so nowhere if there is none."""
    if not tests:
        return pl.lit(False)
    return tests[0] if len(tests) == 1 else pl.any_horizontal(tests)


class Predicates:
    """Builds the tests for one table, and gathers what the reply should say about them."""

    def __init__(self, rows: Selection, argument: str) -> None:
        self.rows = rows
        self.argument = argument
        self.notes: list[Note] = []
        self.fields: list[Field] = []  # those that were tested

    def test(self, condition: Condition) -> pl.Expr:
        """True where the condition holds, and false or null elsewhere."""
        if isinstance(condition, ConditionGroup):
            tests = [self.test(inner) for inner in condition.conditions]
            return any_of(tests) if condition.join == "any" else reduce(operator.and_, tests)
        field, op = self.rows.find(condition.column, self.argument), condition.op
        self.fields.append(field)
        if op in EMPTINESS:
            return field.is_empty if op == "is_empty" else ~field.is_empty
        if op in ("ne", "not_in"):
            # The exact opposite of eq, so that the two share out all rows, empty cells too.
            return ~self._holds(field, "eq", condition).fill_null(False)
        return self._holds(field, "eq" if op == "in" else op, condition)

    def _holds(self, field: Field, op: str, condition: ColumnCondition) -> pl.Expr:
        """The test for a condition, given its op without negation and with `in` as `eq`."""
        values = condition.values
        if condition.value_column is not None:
            other = self.rows.find(condition.value_column, self.argument)
            return self._against_column(field, op, other)
        if op in TEXT_OPS:
            return self._holds_text(field, op, values)
        if op == "eq":
            return self._equal(field, values)
        if field.type == "text":
            return self._ordered_text(field, op, values)
        return self._in_range(field, op, condition)

    def _holds_text(self, field: Field, op: str, values: Sequence[object]) -> pl.Expr:
        parts = [self._pattern(v) if op == "matches" else plain(_text(v)) for v in values]
        return where_folded(field, lambda text: any_of([_TESTS[op](text, p) for p in parts]))

    def _in_range(self, field: Field, op: str, condition: ColumnCondition) -> pl.Expr:
        """The test for lt, le, gt, ge and between, on a column of any type but text."""
        if field.strays:
            says = f"{field.name} has {counted(field.strays, 'cell')} of another type"
            self.notes.append(Note("omission", f"{says}, which no range includes."))
        spans = [self._span(field, value) for value in condition.values]
        if op == "between" and _runs_backwards(*spans):
            raise ReaderError(f"{self.argument}: {condition} runs backwards. Give [low, high].")
        return _ordered(field.cells, op, spans)

    def _equal(self, field: Field, values: Sequence[object]) -> pl.Expr:
        """True on the cells that equal one of the values. A blank value stands for empty cells."""
        filled = [value for value in values if value not in (None, "")]
        if field.type == "text":
            tests = [_among(field, filled)]
        else:
            tests = self._equal_typed(field, filled)
        if len(filled) < len(values):
            tests.append(field.is_empty)
        return any_of(tests)

    def _equal_typed(self, field: Field, values: Sequence[object]) -> list[pl.Expr]:
        """The tests for eq on a column that is not text. A value of another type finds strays."""
        spans, strays = [], []
        for value in values:
            if span := read_value(value, field):
                spans.append(span)
            elif self._is_stray(field, value):
                strays.append(value)
            else:
                raise self._misfit(field, value)
        self.notes += [Note("guess", span.guess) for span in spans if span.guess]
        tests = [_among(field.stray, strays)] if strays else []
        return [*tests, *_at_points(field, spans), *self._in_periods(field, spans)]

    def _in_periods(self, field: Field, spans: Sequence[ValueSpan]) -> list[pl.Expr]:
        """A test for each span that takes in several values, like a month among days."""
        periods = [span for span in spans if span.low < span.high]
        if len(periods) > MAX_CONDITIONS:
            raise ReaderError(f"{self.argument}: more than {MAX_CONDITIONS} periods. Use between.")
        return [field.cells.is_between(span.low, span.high) for span in periods]

    def _ordered_text(self, field: Field, op: str, values: Sequence[object]) -> pl.Expr:
        """The test for a range on text: by size if numbers are given, else by the alphabet."""
        if all(isinstance(value, int | float) for value in values):
            self.notes.append(
                Note(
                    "guess",
                    f"{field.name} is text: only its cells that are plain numbers were compared. "
                    "Give the value as a string for alphabetical order.",
                )
            )
            spans = [self._span(Field(field.name, "number"), value) for value in values]
            return where_folded(
                field, lambda text: _ordered(text.cast(pl.Float64, strict=False), op, spans)
            )
        self.notes.append(
            Note("guess", f"{field.name} is text, so it was compared alphabetically.")
        )
        words = [fold(_text(value)) for value in values]
        return where_folded(
            field, lambda text: _ordered(text, op, [ValueSpan(w, w) for w in words])
        )

    def _against_column(self, field: Field, op: str, other: Field) -> pl.Expr:
        types = {field.type, other.type}
        if op in TEXT_OPS or types == {"text"} or (op == "eq" and "text" in types):
            return _TESTS[op](folded(field), folded(other))
        if len(types) > 1 and types not in (set(NUMBERS), set(DATES)):
            raise ReaderError(
                f"{self.argument}: {field.name} ({field.type}) cannot be compared with "
                f"{other.name} ({other.type}). Name two columns of one type."
            )
        if types == set(DATES):
            return _TESTS[op](field.cells.dt.date(), other.cells.dt.date())
        test = _TESTS[op](field.cells, other.cells)
        if op == "eq" and field.strays and other.strays:
            return test | (folded(field.stray) == folded(other.stray))
        return test

    def _span(self, field: Field, value: object) -> ValueSpan:
        if (span := read_value(value, field)) is None:
            raise self._misfit(field, value)
        if span.guess:
            self.notes.append(Note("guess", span.guess))
        return span

    def _is_stray(self, field: Field, value: object) -> bool:
        """Whether the value may be among the field's cells of another type."""
        if not field.strays:
            return False
        known = known_values(field.stray)
        return known is None or fold(_text(value)) in known["folded"]

    def _misfit(self, field: Field, value: object) -> ReaderError:
        """The error for a value that is not of the field's type, with what would fit."""
        problem = f"{self.argument}: {quoted(value)} does not fit {field.name}"
        if field.part:
            dates, part = field.part
            return ReaderError(
                f"{problem}, a number from 1 to {PART_RANGES[part]}. "
                f'For a period, compare {dates.name} itself, as with "2026-03".'
            )
        message = f"{problem} ({field.type}). Give {FORMS[field.type]}"
        if field.origin and (extent := extent_of(self.rows.frame, field)).filled:
            message += f"; it runs from {quoted(extent.low)} to {quoted(extent.high)}"
        if field.strays and (known := known_values(field.stray)) is not None:
            first = [quoted(text) for text in known["value"].head(LISTED_VALUES)]
            strays = listed(first, LISTED_VALUES, known.height)
            message += f". eq also finds its other cells: {strays}"
        if isinstance(value, str) and self.rows.get(value):
            message += '. To compare two columns, write "value_column" in place of "value"'
        return ReaderError(message + ".")

    def _pattern(self, value: object) -> str:
        """The value as a regular expression for folded text, once polars has accepted it."""
        if len(text := _text(value)) > MAX_PATTERN_LENGTH:
            raise ReaderError(
                f"{self.argument}: a pattern has {MAX_PATTERN_LENGTH:,} characters at most. "
                "For a list of values, use `in`."
            )
        pattern = "(?i)" + unaccented(text)
        try:
            pl.Series([""]).str.contains(pattern)
        except pl.exceptions.PolarsError as error:
            cause = str(error).rpartition("error: ")[2].partition("\n")[0].rstrip(".")
            raise ReaderError(
                f"{self.argument}: {quoted(text)} is not a regular expression that can be run: "
                f"{cause}. For plain text, use contains."
            ) from None
        return pattern


def _at_points(field: Field, spans: Sequence[ValueSpan]) -> list[pl.Expr]:
    """One test for all the spans that are a single value, if there are any."""
    points = [span.low for span in spans if span.low == span.high]
    if not points:
        return []
    if len(points) == 1:
        return [field.cells == points[0]]
    return [field.cells.is_in(pl.Series(points, dtype=DTYPES[field.type]).implode())]


def _runs_backwards(start: ValueSpan, end: ValueSpan) -> bool:
    return bool(start.low > end.high and start.high > end.low)


def _ordered(cells: pl.Expr, op: str, spans: Sequence[ValueSpan]) -> pl.Expr:
    """The test for a range. Before March is before its first day, and after it after its last."""
    if op == "between":
        return cells.is_between(pl.lit(spans[0].low), pl.lit(spans[1].high))
    return _TESTS[op](cells, spans[0].low if op in ("lt", "ge") else spans[0].high)


def _among(field: Field, values: Sequence[object]) -> pl.Expr:
    return where_spelt(field, [fold(_text(value)) for value in values])


def _text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
