"""The columns of a stack: which of its tables' columns are one, and of what type."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from reader.rows.query.fields import DATES, NUMBERS, Field, extent_of
from reader.rows.query.stack.parts import SourceTable
from reader.sheets.dtypes import DTYPES
from reader.sheets.table import ColumnType, plain_name


class StackedColumn(NamedTuple):
    """One column of a stack."""

    common: Field
    members: dict[int, Field]  # its field in each part that has it, by the part's index

    def cells_of(self, index: int) -> list[pl.Expr]:
        """A part's column in the stack's type, and its strays; empty where the part lacks it."""
        common, member = self.common, self.members.get(index)
        value, stray = pl.lit(None), pl.lit(None)
        if member and common.type == "text":
            value = member.as_text
        elif member and _fits(member.type, common.type):
            value = member.cells
            if member.strays:
                stray = member.stray.cells
        elif member:
            stray = member.as_text
        cells = [value.cast(DTYPES[common.type]).alias(common.name)]
        if common.strays:
            cells.append(stray.cast(pl.String).alias(common.stray.name))
        return cells


def stacked_columns(parts: Sequence[SourceTable]) -> list[StackedColumn]:
    """The columns of all parts, matched by name, in the order in which they first appear."""
    return [StackedColumn(_common_field(parts, same), same) for same in _same_columns(parts)]


def _same_columns(parts: Sequence[SourceTable]) -> list[dict[int, Field]]:
    """For each column of the stack, its field in each part that has it."""
    columns: dict[str, dict[int, Field]] = defaultdict(dict)
    # Names that some table tells apart by their case alone, "Total" and "TOTAL", match exactly.
    uses = [Counter(plain_name(c.name) for c in part.table.columns) for part in parts]
    exact = {name for use in uses for name, count in use.items() if count > 1}
    for index, part in enumerate(parts):
        for field in part.fields:
            name = plain_name(field.name)
            columns[field.name if name in exact else name][index] = field
    return list(columns.values())


def _common_field(parts: Sequence[SourceTable], members: dict[int, Field]) -> Field:
    """The field that holds a column of all parts. Cells that do not fit its type become strays."""
    fields = list(members.values())
    kind, strays = fields[0].type, sum(field.strays for field in fields)
    if any(field.type != kind for field in fields):
        filled = _filled_by_type(parts, members)
        kind = _common_type(filled)
        if kind in NUMBERS and _holds_codes(parts, members):
            kind = "text"
        strays += sum(count for other, count in filled.items() if not _fits(other, kind))
    return Field(fields[0].name, kind, 0 if kind == "text" else strays, _common_decimals(fields))


def _filled_by_type(
    parts: Sequence[SourceTable], members: dict[int, Field]
) -> dict[ColumnType, int]:
    """How many cells of a column have each type."""
    filled: dict[ColumnType, int] = defaultdict(int)
    for index, field in members.items():
        filled[field.type] += extent_of(parts[index].table.frame, field).filled
    return filled


def _common_decimals(fields: Sequence[Field]) -> int | None:
    """The most decimals that any of the fields has, or None if those of one are unknown."""
    places = [field.decimals for field in fields if field.type == "number"]
    known = [count for count in places if count is not None]
    return max(known, default=0) if len(known) == len(places) else None


def _common_type(weights: dict[ColumnType, int]) -> ColumnType:
    """The type of most cells, widened from integer to number or from date to datetime."""
    kind = max(weights, key=lambda one: sum(n for t, n in weights.items() if _fits(t, one)))
    if kind in NUMBERS and weights.get("number"):
        return "number"
    return "datetime" if kind in DATES and weights.get("datetime") else kind


def _holds_codes(parts: Sequence[SourceTable], members: dict[int, Field]) -> bool:
    """Whether some part kept digits as text, for their leading zeros. They are codes in all."""
    return any(
        parts[index].table.frame.select(field.cells.str.contains(r"^\d+$").any()).collect().item()
        for index, field in members.items()
        if field.type == "text"
    )


def _fits(kind: ColumnType, common: ColumnType) -> bool:
    """Whether a column of the `common` type holds cells of this kind without loss."""
    return kind == common or (kind, common) in (("integer", "number"), ("date", "datetime"))
