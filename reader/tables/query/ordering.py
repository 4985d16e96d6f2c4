"""`sort`, `limit` and `per`, and the rows that come out of them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import polars as pl

from reader.errors import ReaderError
from reader.paging.results import Rows
from reader.tables.query.fields import DATES, Field, cells_of
from reader.tables.query.selection import POSITION, TOTAL, Selection, from_frame
from reader.tables.query.spellings import alphabetical
from reader.tables.query.wording import listed
from reader.tables.table import ROW

MAX_GATHERED_ROWS = 1_000  # of a big table, fetched at once rather than page by page
LARGEST_LIMIT = 2**32 - 1
FIRST_ROW = 2  # of a result that is not numbered, as a spreadsheet would show its spill

Take = Callable[[int, int], pl.DataFrame]


@dataclass(frozen=True)
class Key:
    field: Field
    descending: bool = False

    def __str__(self) -> str:
        return "-" * self.descending + self.field.name

    @property
    def terms(self) -> list[pl.Expr]:
        """With nulls last, these put values first, then strays, then empty cells."""
        stored = self.field.stored
        return [alphabetical(field) if field.type == "text" else field.cells for field in stored]


def split_direction(name: str) -> tuple[str, bool]:
    """The column in "-Stock" or "Stock desc", and whether it is descending."""
    name = name.strip()
    if worded := re.fullmatch(r"(.+) (asc|desc)(ending)?", name, re.IGNORECASE):
        return worded[1], worded[2].lower() == "desc"
    return (name[1:], name[0] == "-") if name.startswith(("-", "+")) else (name, False)


def read_keys(rows: Selection, names: Sequence[str], argument: str) -> list[Key]:
    keys = []
    for name in names:
        bare, descending = (name, False) if rows.get(name) else split_direction(name)
        keys.append(Key(rows.find(bare, argument), descending))
    return keys


def sort_terms(keys: Sequence[Key]) -> tuple[list[pl.Expr], list[bool]]:
    pairs = [(term, key.descending) for key in keys for term in key.terms]
    return [term for term, _ in pairs], [descending for _, descending in pairs]


@dataclass(frozen=True)
class Order:
    keys: Sequence[Key]
    limit: int | None
    per: Sequence[Field]

    def apply(self, frame: pl.LazyFrame) -> pl.LazyFrame:
        if self.keys:
            terms, descending = sort_terms(self.keys)
            frame = frame.sort([*terms, POSITION], descending=[*descending, False], nulls_last=True)
        if self.limit is None:
            return frame
        if self.per:
            return frame.filter(pl.int_range(pl.len()).over(cells_of(self.per)) < self.limit)
        return frame.head(self.limit)


def read_order(
    rows: Selection, sort: Sequence[str], limit: int | None, per: Sequence[str]
) -> Order:
    if per and limit is None:
        raise ReaderError("per needs limit: how many rows to keep in each group.")
    limit = None if limit is None else min(limit, LARGEST_LIMIT)
    return Order(read_keys(rows, sort, "sort"), limit, rows.find_all(per, "per"))


def deliver(rows: Selection, shown: Sequence[Field], order: Order, summary: str) -> Rows:
    """The end of a query. `summary` follows the count of rows: "matching (900 in the sheet)"."""
    if parts := [field.cells for field in shown if field.part]:
        rows = replace(rows, frame=rows.frame.with_columns(parts), found=None)
        shown = [replace(field, part=None) for field in shown]
    count, take, ordered = (_scanned if rows.big else _held)(rows, order, shown)
    notes = list(rows.notes)
    if totals := replace(rows, frame=ordered).totals():
        notes.append(f"Total rows, not data: {listed(totals, 5)}. aggregate_rows leaves them out.")
    if count < rows.height:
        within = f" per {listed([field.name for field in order.per])}" if order.per else ""
        summary = f"kept by limit {order.limit}{within}, of {rows.height:,} {summary}"
        if count and order.keys and order.keys[-1].field.type in DATES:
            notes.append('Equal dates keep the file\'s order; add "-_row" to sort to reverse it.')

    def table() -> Selection:
        frame = ordered.select(*cells_of(shown), *[TOTAL] * rows.has_totals)
        if all(field.name != ROW for field in shown):
            frame = frame.with_row_index(ROW, FIRST_ROW).with_columns(pl.col(ROW).cast(pl.Int64))
        fields = [field for field in shown if field.name != ROW]
        again = from_frame(frame, count, fields, "the result", rows.ref if rows.numbered else None)
        return replace(again, has_totals=rows.has_totals)

    return Rows(
        ref=rows.ref,
        summary=summary,
        total=rows.height,
        notes=notes,
        count=count,
        take=take,
        table=table,
    )


def _found_in_order(rows: Selection, order: Order, plan: pl.LazyFrame) -> pl.DataFrame:
    if order.keys or order.per or rows.found is None:
        return rows.collect(plan)
    return rows.found.slice(0, order.limit)


def _held(rows: Selection, order: Order, shown: Sequence[Field]) -> tuple[int, Take, pl.LazyFrame]:
    held = _found_in_order(rows, order, order.apply(rows.frame))
    return held.height, _only(held, shown).slice, held.lazy()


def _scanned(
    rows: Selection, order: Order, shown: Sequence[Field]
) -> tuple[int, Take, pl.LazyFrame]:
    """Holds only the positions of the result's rows; a page reads the blocks that hold its own."""
    ordered = order.apply(rows.frame)
    positions = _found_in_order(rows, order, ordered.select(POSITION)).to_series()
    needed = cells_of([*shown, Field(POSITION, "integer")]) + [pl.col(TOTAL)] * rows.has_totals

    def fetch(wanted: pl.Series) -> pl.DataFrame:
        if wanted.is_empty():
            return rows.frame.clear().select(needed).collect()
        at = pl.col(POSITION)
        plan = rows.frame.filter(at.is_between(pl.lit(wanted.min()), pl.lit(wanted.max())))
        if not (order.keys or order.per):
            return rows.collect(plan.select(needed))
        found = rows.collect(plan.filter(at.is_in(wanted.implode())).select(needed))
        return found[found[POSITION].search_sorted(wanted)]

    if len(positions) <= MAX_GATHERED_ROWS:
        few = fetch(positions)
        return few.height, _only(few, shown).slice, few.lazy()

    def take(offset: int, length: int) -> pl.DataFrame:
        return _only(fetch(positions.slice(offset, length)), shown)

    return len(positions), take, ordered.select(needed)


def _only(frame: pl.DataFrame, fields: Sequence[Field]) -> pl.DataFrame:
    """`select` without the cost of a plan."""
    return pl.DataFrame([frame[stored.name] for field in fields for stored in field.stored])
