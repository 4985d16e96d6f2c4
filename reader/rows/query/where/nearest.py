"""Why nothing matched: the condition at fault, and the values that come closest to it."""

import re
from collections.abc import Sequence

import polars as pl

from reader.language.folding import fold, plain
from reader.notes import Note
from reader.phrases import closest, counted, listed, quoted
from reader.rows.query.fields import Field
from reader.rows.query.selection import Selection
from reader.rows.query.spellings import known_values, survey
from reader.rows.query.where.conditions import (
    EMPTINESS,
    TEXT_OPS,
    ColumnCondition,
    Condition,
    comparisons,
)
from reader.rows.query.where.values import ValueSpan, read_value
from reader.rows.thresholds import EXAMPLES, LISTED_VALUES, NEAREST_CANDIDATES, NEAREST_LENGTH


def explain(rows: Selection, conditions: Sequence[Condition], tests: Sequence[pl.Expr]) -> Note:
    """The note for conditions that no row passes. `tests` are their expressions."""
    at = _first_to_leave_none(rows, tests)
    culprit, noun = conditions[at], "row" if rows.numbered else "group"
    alone = _passing(rows, [tests[at]]) if at else 0
    if alone:
        before = conditions[0] if at == 1 else "the conditions before it"
        problem = (
            f"{culprit} leaves none of the {counted(_passing(rows, tests[:at]), noun)} with "
            f"{before} (alone it matches {alone:,})."
        )
        hints = _hints(rows, rows.frame.filter(tests[:at]), culprit, whole=False)
    else:
        problem = f"No {noun} has {culprit}."
        hints = _hints(rows, rows.frame, culprit, whole=True)
    return Note("hint", " ".join(dict.fromkeys([problem, *hints])))


def _first_to_leave_none(rows: Selection, tests: Sequence[pl.Expr]) -> int:
    """The place of the first test that, with those before it, no row passes."""
    last = len(tests) - 1
    return next((at for at in range(last) if not _passing(rows, tests[: at + 1])), last)


def _passing(rows: Selection, tests: Sequence[pl.Expr]) -> int:
    count: int = rows.collect(rows.frame.filter(tests).select(pl.len())).item()
    return count


def _hints(rows: Selection, frame: pl.LazyFrame, condition: Condition, whole: bool) -> list[str]:
    """Sentences on the values in `frame` that come near. `whole` says that it has all the rows."""
    hints = []
    for comparison in list(comparisons([condition]))[:EXAMPLES]:
        field = rows.find(comparison.column, "where")
        if values := _nearest(rows, frame, field, comparison, whole):
            hints.append(f"Nearest {field.name}{'' if whole else ' there'}: {values}.")
        elif whole and values is not None:
            hints.append(f"{field.name} is empty.")
    return hints


def _nearest(
    rows: Selection, frame: pl.LazyFrame, field: Field, comparison: ColumnCondition, whole: bool
) -> str | None:
    """The nearest values, listed: "" if the field is empty, None if none can be called near."""
    if comparison.op in EMPTINESS or not comparison.values:
        return None
    wanted = comparison.values[0]
    if field.type == "text":
        # The stored column's values are those of the rows only if no step has dropped any.
        values = known_values(field) if whole and rows.complete else None
        if values is None:
            values = survey(frame, field.name).values
        return _nearest_texts(values, wanted)
    span = None if comparison.op in TEXT_OPS else read_value(wanted, field)
    return _neighbours(rows, frame, field, span)


def _neighbours(rows: Selection, frame: pl.LazyFrame, field: Field, span: ValueSpan | None) -> str:
    """The values just below and above the span, listed; without one, the column's two ends."""
    cells = field.cells
    if span is None or field.type == "boolean":
        low, high = cells.min(), cells.max()
    else:
        below = cells < span.low
        low, high = pl.when(below).then(cells).max(), pl.when(~below).then(cells).min()
    found = rows.collect(frame.select(low=low, high=high)).row(0)
    return listed([quoted(value) for value in dict.fromkeys(found) if value is not None])


def alike_texts(values: pl.DataFrame, wanted: str) -> list[str]:
    """Those of a column's values that look most like `wanted`, best first."""
    text = fold(wanted)[:NEAREST_LENGTH]
    pieces = list({text[start : start + 2] for start in range(max(len(text) - 1, 1))})
    shared = pl.col("folded").str.extract_many(pieces, overlapping=True).list.n_unique()
    order = [shared, pl.col("folded").str.len_bytes(), pl.col("value")]
    ranked = values.lazy().sort(order, descending=[True, False, False]).head(NEAREST_CANDIDATES)
    candidates = ranked.select("value").collect(engine="in-memory").to_series().to_list()
    same_code = [value for value in candidates if _bare(plain(value)) == _bare(text)]
    return list(dict.fromkeys(same_code + closest(text, candidates, LISTED_VALUES)))[:LISTED_VALUES]


def _bare(code: str) -> str:
    """A code without its punctuation and leading zeros: "art-0042" and "art 42" are one."""
    return re.sub(r"\W+|(?<!\d)0+(?=\d)", "", code)


def _nearest_texts(values: pl.DataFrame | None, wanted: object) -> str | None:
    """The texts most like the wanted one or, if none is alike, the commonest."""
    if values is None:
        return None
    if alike := alike_texts(values, str(wanted)):
        return listed([quoted(value) for value in alike])
    by_count = values.sort("count", descending=True, maintain_order=True)
    commonest = [quoted(value) for value in by_count["value"].head(LISTED_VALUES)]
    return listed(commonest, LISTED_VALUES, values.height)
