"""The last step: a Selection becomes the rows that a reply pages and a later call can query."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import polars as pl

from reader.notes import Note
from reader.paging.results import Rows
from reader.phrases import listed
from reader.rows.query.cautions import marks_in
from reader.rows.query.fields import DATES, Field, cells_of
from reader.rows.query.kinds import TOTAL
from reader.rows.query.ordering import Ordering
from reader.rows.query.selection import POSITION, Selection, from_frame
from reader.rows.query.unlike import carry_qualifiers
from reader.sheets.table import KIND, ROW, RowMark

MAX_GATHERED_CELLS = 200_000  # of a big table, fetched at once rather than page by page
FIRST_ROW = 2  # of a result that is not numbered, as a spreadsheet would show its spill

_EQUAL_DATES = Note(
    "guess", 'Equal dates keep the file\'s order; add "-_row" to sort to reverse it.', "sort"
)


class OrderedRows(NamedTuple):
    """The rows that `sort` and `limit` leave."""

    height: int
    take: Callable[[int, int], pl.DataFrame]  # the shown columns, by offset and length
    frame: pl.LazyFrame


def deliver(
    rows: Selection,
    shown: Sequence[Field],
    order: Ordering,
    summary: str,
    carry: Callable[[Selection], Selection] | None = None,
) -> Rows:
    """The query's result. `summary` follows the count of rows: "matching (900 in the sheet)".

    `carry` gives the result, as a later query's input, what it must know of its amounts. By default
    that is what the columns which are not shown say about them.
    """
    if parts := [field.cells for field in shown if field.part]:
        rows = replace(rows, frame=rows.frame.with_columns(parts), found=None)
        shown = [replace(field, part=None) for field in shown]
    ordered = _scanned(rows, order, shown) if rows.big else _held(rows, order, shown)
    carry = carry or partial(_with_hidden_qualifiers, rows, order)
    if ordered.height < rows.height:
        within = f" per {listed([field.name for field in order.per])}" if order.per else ""
        summary = f"kept by limit {order.limit}{within}, of {rows.height:,} {summary}"
    return Rows(
        ref=rows.ref,
        summary=summary,
        total=rows.height,
        notes=_reply_notes(rows, ordered, order),
        count=ordered.height,
        take=ordered.take,
        table=lambda: carry(_as_input(rows, ordered, shown, order)),
    )


def _reply_notes(rows: Selection, ordered: OrderedRows, order: Ordering) -> list[Note]:
    """The notes so far, and those on the rows that are delivered."""
    notes = list(rows.notes)
    if not rows.every_row and (others := replace(rows, frame=ordered.frame).non_entries()).height:
        says = f"{others.subject}, not data: {others.names}."
        notes.append(Note("hint", f"{says} aggregate_rows leaves them out."))
    notes += marks_in(rows, ordered.frame)
    cut_short = 0 < ordered.height < rows.height
    if cut_short and order.keys and order.keys[-1].field.type in DATES:
        notes.append(_EQUAL_DATES)
    return notes


def _as_input(
    rows: Selection, ordered: OrderedRows, shown: Sequence[Field], order: Ordering
) -> Selection:
    """The result as a table, for a call that gives its id as `file`."""
    frame, marks = ordered.frame.select(_kept_cells(rows, shown)), rows.marks
    if order.keys:  # positions must rise, so the sorted rows get new ones
        marks = _moved_marks(rows, frame)
        frame = frame.drop(POSITION).with_row_index(POSITION)
    fields = [field for field in shown if field.name != ROW]
    if len(fields) == len(shown):
        frame = frame.with_row_index(ROW, FIRST_ROW).with_columns(pl.col(ROW).cast(pl.Int64))
    ref = rows.ref if rows.numbered else None
    table = from_frame(frame, ordered.height, fields, "the result", ref)
    table = replace(table, has_totals=rows.has_totals, checks=rows.checks, marks=marks)
    if rows.every_row:
        table = table.with_every_row()
    return table.unconfirmed().noting(*_lasting_notes(rows, ordered.height, order))


def _with_hidden_qualifiers(rows: Selection, order: Ordering, result: Selection) -> Selection:
    """The result, with what all columns of its rows say about the amounts that it shows."""
    if [field.name for field in result.fields] == [field.name for field in rows.fields]:
        return result
    delivered = replace(rows, frame=order.apply(rows.frame), found=None).entries()
    return carry_qualifiers(delivered, {field.name: field.name for field in result.fields}, result)


def _kept_cells(rows: Selection, shown: Sequence[Field]) -> list[pl.Expr]:
    """The shown columns, and the internal ones that a later query needs."""
    cells = [*cells_of(shown), pl.col(POSITION)]
    if rows.has_totals:
        cells.append(pl.col(TOTAL))
        if all(field.name != KIND for field in shown):
            cells.append(pl.col(KIND))
    return cells


def _moved_marks(rows: Selection, ordered: pl.LazyFrame) -> tuple[RowMark, ...]:
    """The marks of the rows in `ordered`, by their places there."""
    if not rows.marks:
        return ()
    positions = rows.collect(ordered.select(POSITION))[POSITION]
    places = {old: new for new, old in enumerate(positions)}
    return tuple(mark._replace(row=places[mark.row]) for mark in rows.marks if mark.row in places)


def _lasting_notes(rows: Selection, count: int, order: Ordering) -> list[Note]:
    """What a query on the result must say again: doubts, and the tables or rows that it lacks."""
    notes = [
        note
        for note in rows.notes
        if note.kind in ("doubt", "caution") or (note.kind, note.argument) == ("omission", "sheet")
    ]
    if count < rows.height:
        kept = f"This result holds only the {count:,} of {rows.height:,} rows that limit kept"
        says = f"{kept}; for all, repeat its call without limit."
        notes.append(Note("caution" if order.keys else "doubt", says))  # the top rows are a choice
    return notes


def _held(rows: Selection, order: Ordering, shown: Sequence[Field]) -> OrderedRows:
    """The rows of a small table, all in memory."""
    if order.keys or order.per or rows.found is None:
        held = rows.collect(order.apply(rows.frame))
    else:
        held = rows.found.slice(0, order.limit)
    return OrderedRows(held.height, _only(held, shown).slice, held.lazy())


def _scanned(rows: Selection, order: Ordering, shown: Sequence[Field]) -> OrderedRows:
    """The rows of a big table: in memory if they are few, else fetched page by page."""
    scan = _Scan(rows, order, _kept_cells(rows, shown))
    count = scan.count()
    if count * len(shown) <= MAX_GATHERED_CELLS:
        few = scan.fetch(0, count)
        return OrderedRows(count, _only(few, shown).slice, few.lazy())

    def take(offset: int, length: int) -> pl.DataFrame:
        return _only(scan.fetch(offset, length), shown)

    return OrderedRows(count, take, scan.ordered.select(scan.cells))


class _Scan:
    """Pages of a big table. Only positions are held; a page reads the blocks with its rows."""

    def __init__(self, rows: Selection, order: Ordering, cells: Sequence[pl.Expr]) -> None:
        self.cells = cells
        self.ordered = order.apply(rows.frame)
        self._rows = rows
        self._limit = order.limit
        self._in_file_order = not (order.keys or order.per)
        self._known_positions: pl.Series | None = None

    def count(self) -> int:
        if not self._in_file_order:
            return len(self._positions())
        return self._rows.height if self._limit is None else min(self._rows.height, self._limit)

    def fetch(self, offset: int, length: int) -> pl.DataFrame:
        rows = self._rows
        if self._in_file_order and rows.complete:
            return rows.collect(self.ordered.select(self.cells).slice(offset, length))
        if self._in_file_order and not offset:
            return rows.collect(self.ordered.select(self.cells).head(length))
        return self._at(self._positions().slice(offset, length))

    def _positions(self) -> pl.Series:
        if self._known_positions is None:
            self._known_positions = self._rows.collect(self.ordered.select(POSITION)).to_series()
        return self._known_positions

    def _at(self, wanted: pl.Series) -> pl.DataFrame:
        """The rows at these positions, in that order. The range lets polars skip other blocks."""
        rows, position = self._rows, pl.col(POSITION)
        if wanted.is_empty():
            return rows.frame.clear().select(self.cells).collect()
        plan = rows.frame.filter(position.is_between(pl.lit(wanted.min()), pl.lit(wanted.max())))
        if self._in_file_order:
            return rows.collect(plan.select(self.cells))
        found = rows.collect(plan.filter(position.is_in(wanted.implode())).select(self.cells))
        return found[found[POSITION].search_sorted(wanted)]


def _only(frame: pl.DataFrame, fields: Sequence[Field]) -> pl.DataFrame:
    """These fields of the frame, without the cost of the plan that `select` would make."""
    return pl.DataFrame([frame[stored.name] for field in fields for stored in field.stored])
