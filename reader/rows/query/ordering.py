"""`sort`, `limit` and `per`, and the rows that come out of them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import polars as pl

from reader.errors import ReaderError
from reader.notes import Note
from reader.paging.results import Rows
from reader.phrases import listed
from reader.rows.query.cautions import marks_in
from reader.rows.query.fields import DATES, Field, cells_of
from reader.rows.query.selection import POSITION, TOTAL, Selection, from_frame
from reader.rows.query.spellings import alphabetical
from reader.sheets.table import ROW

MAX_GATHERED_CELLS = 200_000  # of a big table, fetched at once rather than page by page
LARGEST_LIMIT = 2**32 - 1
FIRST_ROW = 2  # of a result that is not numbered, as a spreadsheet would show its spill

_OTHER_TABLES = ("omission", "sheet")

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
            if self.limit is None or self.per:
                frame = frame.sort(
                    terms, descending=descending, nulls_last=True, maintain_order=True
                )
            else:  # the same order, in the form that lets polars keep only the top rows
                frame = frame.sort(
                    *terms, POSITION, descending=[*descending, False], nulls_last=True
                )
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
    if rows.has_totals and (totals := replace(rows, frame=ordered).totals()):
        notes.append(
            Note(
                "hint",
                f"Total rows, not data: {listed(totals, 5)}. aggregate_rows leaves them out.",
            )
        )
    notes += marks_in(rows, ordered)
    lasting = [n for n in rows.notes if n.kind == "doubt" or (n.kind, n.argument) == _OTHER_TABLES]
    if count < rows.height:
        kept = f"This result holds only the {count:,} of {rows.height:,} rows that limit kept"
        lasting.append(Note("doubt", f"{kept}; for all, repeat its call without limit."))
        within = f" per {listed([field.name for field in order.per])}" if order.per else ""
        summary = f"kept by limit {order.limit}{within}, of {rows.height:,} {summary}"
        if count and order.keys and order.keys[-1].field.type in DATES:
            notes.append(
                Note(
                    "guess",
                    'Equal dates keep the file\'s order; add "-_row" to sort to reverse it.',
                    "sort",
                )
            )

    def table() -> Selection:
        frame = ordered.select(*cells_of(shown), POSITION, *[TOTAL] * rows.has_totals)
        marks = rows.marks
        if order.keys:
            if marks:
                places = {
                    old: new
                    for new, old in enumerate(rows.collect(frame.select(POSITION))[POSITION])
                }
                marks = tuple(m._replace(row=places[m.row]) for m in marks if m.row in places)
            frame = frame.drop(POSITION).with_row_index(POSITION)
        if all(field.name != ROW for field in shown):
            frame = frame.with_row_index(ROW, FIRST_ROW).with_columns(pl.col(ROW).cast(pl.Int64))
        fields = [field for field in shown if field.name != ROW]
        again = from_frame(frame, count, fields, "the result", rows.ref if rows.numbered else None)
        doubts = tuple(note for note in rows.checks if note.kind != "check")
        again = replace(again, has_totals=rows.has_totals, checks=doubts, marks=marks)
        return again.noting(*lasting)

    return Rows(
        ref=rows.ref,
        summary=summary,
        total=rows.height,
        notes=notes,
        count=count,
        take=take,
        table=table,
    )


def _held(rows: Selection, order: Order, shown: Sequence[Field]) -> tuple[int, Take, pl.LazyFrame]:
    if order.keys or order.per or rows.found is None:
        held = rows.collect(order.apply(rows.frame))
    else:
        held = rows.found.slice(0, order.limit)
    return held.height, _only(held, shown).slice, held.lazy()


def _scanned(
    rows: Selection, order: Order, shown: Sequence[Field]
) -> tuple[int, Take, pl.LazyFrame]:
    """Of a long result only the positions are held; a page reads the blocks that hold its rows."""
    ordered, in_file_order = order.apply(rows.frame), not (order.keys or order.per)
    at = pl.col(POSITION)
    needed = [*cells_of(shown), at, *[pl.col(TOTAL)] * rows.has_totals]

    @cache
    def positions() -> pl.Series:
        return rows.collect(ordered.select(POSITION)).to_series()

    def fetch(offset: int, length: int) -> pl.DataFrame:
        if in_file_order and rows.complete:
            return rows.collect(ordered.select(needed).slice(offset, length))
        if in_file_order and not offset:
            return rows.collect(ordered.select(needed).head(length))
        if (wanted := positions().slice(offset, length)).is_empty():
            return rows.frame.clear().select(needed).collect()
        plan = rows.frame.filter(at.is_between(pl.lit(wanted.min()), pl.lit(wanted.max())))
        if in_file_order:
            return rows.collect(plan.select(needed))
        found = rows.collect(plan.filter(at.is_in(wanted.implode())).select(needed))
        return found[found[POSITION].search_sorted(wanted)]

    if in_file_order:
        count = rows.height if order.limit is None else min(rows.height, order.limit)
    else:
        count = len(positions())
    if count * len(shown) <= MAX_GATHERED_CELLS:
        few = fetch(0, count)
        return count, _only(few, shown).slice, few.lazy()
    return count, lambda *page: _only(fetch(*page), shown), ordered.select(needed)


def _only(frame: pl.DataFrame, fields: Sequence[Field]) -> pl.DataFrame:
    """`select` without the cost of a plan."""
    return pl.DataFrame([frame[stored.name] for field in fields for stored in field.stored])
