"""Why nothing matched: the condition at fault, and the values that come closest to it."""

import re
from collections.abc import Sequence

import polars as pl

from reader.language.folding import fold, plain
from reader.notes import Note
from reader.phrases import closest, counted, listed, quoted
from reader.rows.query.conditions import EMPTINESS, TEXT_OPS, Comparison, Condition, comparisons
from reader.rows.query.fields import Field
from reader.rows.query.selection import Selection
from reader.rows.query.spellings import known_values, survey
from reader.rows.query.values import read_value

SHOWN = 5
CANDIDATES = 40  # values that are compared letter by letter


def explain(rows: Selection, conditions: Sequence[Condition], tests: Sequence[pl.Expr]) -> Note:
    def passing(some: Sequence[pl.Expr]) -> int:
        count: int = rows.collect(rows.frame.filter(some).select(pl.len())).item()
        return count

    noun, last = "row" if rows.numbered else "group", len(tests) - 1
    at = next((n for n in range(last) if not passing(tests[: n + 1])), last)
    alone = passing([tests[at]]) if at else 0
    if by_itself := not alone:
        frame, problem = rows.frame, f"No {noun} has {conditions[at]}."
    else:
        frame = rows.frame.filter(tests[:at])
        before = conditions[0] if at == 1 else "the conditions before it"
        problem = (
            f"{conditions[at]} leaves none of the {counted(passing(tests[:at]), noun)} with "
            f"{before} (alone it matches {alone:,})."
        )
    hints = []
    for comparison in list(comparisons([conditions[at]]))[:3]:
        field = rows.find(comparison.column, "where")
        if values := _nearest(rows, frame, field, comparison, by_itself):
            hints.append(f"Nearest {field.name}{'' if by_itself else ' there'}: {values}.")
        elif by_itself and values is not None:
            hints.append(f"{field.name} is empty.")
    return Note("hint", " ".join(dict.fromkeys([problem, *hints])))


def _nearest(
    rows: Selection, frame: pl.LazyFrame, field: Field, comparison: Comparison, whole: bool
) -> str | None:
    """Empty if the field has no value in `frame`; None if no value could be called near."""
    if comparison.op in EMPTINESS or not comparison.values:
        return None
    wanted = comparison.values[0]
    if field.type == "text":
        # The stored column's values are those of the rows only if no step has dropped any.
        values = known_values(field) if whole and rows.complete else None
        return _nearest_texts(
            survey(frame, field.name).values if values is None else values, wanted
        )
    cells = field.cells.alias("value")
    span = None if comparison.op in TEXT_OPS else read_value(wanted, field)
    if span is None or field.type == "boolean":
        sides = [cells.min(), cells.max()]
    else:
        below = cells < span.low
        sides = [pl.when(below).then(cells).max(), pl.when(~below).then(cells).min()]
    found = rows.collect(frame.select(low=sides[0], high=sides[1])).row(0)
    return listed([quoted(value) for value in dict.fromkeys(found) if value is not None])


def alike_texts(values: pl.DataFrame, wanted: str) -> list[str]:
    """Those of a column's values that look most like `wanted`, best first."""
    text = fold(wanted)[:100]
    pieces = list({text[start : start + 2] for start in range(max(len(text) - 1, 1))})
    shared = pl.col("folded").str.extract_many(pieces, overlapping=True).list.n_unique()
    order = [shared, pl.col("folded").str.len_bytes(), pl.col("value")]
    ranked = values.lazy().sort(order, descending=[True, False, False]).head(CANDIDATES)
    candidates = ranked.select("value").collect(engine="in-memory").to_series().to_list()
    same_code = [value for value in candidates if _bare(plain(value)) == _bare(text)]
    return list(dict.fromkeys(same_code + closest(text, candidates, SHOWN)))[:SHOWN]


def _bare(code: str) -> str:
    """ART-0042 and "art 42" are one code."""
    return re.sub(r"\W+|(?<!\d)0+(?=\d)", "", code)


def _nearest_texts(values: pl.DataFrame | None, wanted: object) -> str | None:
    if values is None:
        return None
    if alike := alike_texts(values, str(wanted)):
        return listed([quoted(value) for value in alike])
    commonest = values.sort("count", descending=True, maintain_order=True)["value"].head(SHOWN)
    return listed([quoted(value) for value in commonest], SHOWN, values.height)
