"""When a cell of one table is the same key as a cell of another."""

import polars as pl

from reader.errors import ReaderError
from reader.rows.query.fields import DATES, NUMBERS, Field
from reader.rows.query.spellings import folded


def can_match(ours: Field, theirs: Field) -> bool:
    types = {ours.type, theirs.type}
    return len(types) == 1 or "text" in types or types in (set(NUMBERS), set(DATES))


def comparable(ours: Field, theirs: Field, argument: str) -> tuple[pl.Expr, pl.Expr]:
    """The two keys in one type."""
    if not can_match(ours, theirs):
        raise ReaderError(
            f"{argument}: {ours.name} ({ours.type}) cannot match {theirs.name} ({theirs.type}). "
            "Name columns of one type."
        )
    types = {ours.type, theirs.type}
    if types == set(DATES):
        return ours.cells.dt.date(), theirs.cells.dt.date()
    if len(types) == 1 and "text" not in types and not (ours.strays or theirs.strays):
        return ours.cells, theirs.cells
    if "text" in types and types & set(NUMBERS):
        # A code kept as text on one side, 0042, is the number 42 on the other.
        zeros = r"^0+(\d+)$"
        return folded(ours).str.replace(zeros, "$1"), folded(theirs).str.replace(zeros, "$1")
    return folded(ours), folded(theirs)
