"""`_kind`: why a row is no entry. A call that names this column sees every row."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple, get_args

import polars as pl

from reader.phrases import clip, counted, listed
from reader.rows.query.fields import INTERNAL
from reader.rows.thresholds import EXAMPLES, LABEL_LENGTH
from reader.sheets.table import KIND, ROW, RowKind, Table
from reader.workspace.memory import Memory

TOTAL = INTERNAL + "total"  # names a row that is no entry, and is null on the others
ENTRY = "entry"

_REMEMBERED_FROM = 1_000  # rows that are no entries; fewer are listed again for each call
_TOTALS = {"total", "balance"}
_NAMED = re.compile(rf"(?<!\w){KIND}(?!\w)", re.IGNORECASE)


class NonEntries(NamedTuple):
    """The rows that are no entries, among some rows."""

    kinds: tuple[tuple[str, int], ...] = ()  # each kind, with its count
    first: tuple[str, ...] = ()  # the names of a few: "row 9 (Total)"

    @property
    def height(self) -> int:
        return sum(count for _, count in self.kinds)

    @property
    def subject(self) -> str:
        """What a sentence calls them."""
        if all(kind in _TOTALS for kind, _ in self.kinds):
            return "Total rows"
        return f"Rows of {KIND} {' or '.join(kind for kind, _ in self.kinds)}"

    @property
    def names(self) -> str:
        return listed(self.first, EXAMPLES, self.height)

    @property
    def amount(self) -> str:
        """Their counts: "2 total rows, 1 heading row"."""
        return ", ".join(counted(count, f"{kind} row") for kind, count in self.kinds)


def names_kind(arguments: object) -> bool:
    """Whether `_kind` stands anywhere in these arguments, other than as a value to compare with."""
    if isinstance(arguments, Mapping):
        return any(names_kind(inner) for key, inner in arguments.items() if key != "value")
    if isinstance(arguments, list | tuple):
        return any(map(names_kind, arguments))
    return isinstance(arguments, str) and bool(_NAMED.search(arguments))


def kind_columns(table: Table, memory: Memory[Any], label: str = "") -> list[pl.Expr]:
    """The columns TOTAL and `_kind` of a table's frame. In a stack, `label` names the table."""
    if not table.left_out:
        return [pl.lit(None, pl.String).alias(TOTAL), pl.lit(ENTRY).alias(KIND)]
    known = _non_entries(table, memory)
    names = f"{label} ".lstrip() + known["name"]
    return [
        pl.col(ROW).replace_strict(known[ROW], names, default=None).alias(TOTAL),
        pl.col(ROW).replace_strict(known[ROW], known[KIND], default=ENTRY).alias(KIND),
    ]


def total_from_kind() -> pl.Expr:
    """The column TOTAL, for a frame that has only `_row` and `_kind`."""
    is_other = pl.col(KIND).is_in([kind for kind in get_args(RowKind) if kind != ENTRY])
    return pl.when(is_other).then(pl.format("row {} ({})", ROW, KIND)).alias(TOTAL)


def _non_entries(table: Table, memory: Memory[Any]) -> pl.DataFrame:
    key = f"non-entries {id(table.left_out)}"
    if kept := memory.get(key):
        return pl.DataFrame(kept[0])
    rows = [
        (row, kind, f"row {row} ({clip(text, LABEL_LENGTH)})") for row, kind, text in table.left_out
    ]
    frame = pl.DataFrame(rows, {ROW: pl.Int64, KIND: pl.String, "name": pl.String}, orient="row")
    if frame.height >= _REMEMBERED_FROM:  # with the list, so that no other can take its id
        memory.put(key, (frame, table.left_out), int(frame.estimated_size()))
    return frame


def non_entries_in(found: pl.DataFrame) -> NonEntries:
    """Counts the rows of a frame that holds the TOTAL and `_kind` of rows that are no entries."""
    kinds = found.group_by(KIND, maintain_order=True).len()
    return NonEntries(tuple(kinds.rows()), tuple(found[TOTAL].head(EXAMPLES)))
