"""Rows as items."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

import polars as pl

from reader.paging.bodies.body import Body, Format, Item, to_json
from reader.paging.budget import Budget
from reader.paging.cells import column_names, csv_header, csv_lines, json_rows, spreadsheet_csv
from reader.paging.lookalikes import as_rows
from reader.paging.results import Rows


class _Run(NamedTuple):
    """Rows as they were written. A page takes a part of them, and the next one starts there."""

    offset: int
    items: Sequence[Item]
    header: Item
    frame: pl.DataFrame


class RowsBody(Body):
    """Its first item is the header. A small one is repeated on every page."""

    keys = ("rows",)
    suffix = ".csv"

    def __init__(self, result: Rows, budget: Budget) -> None:
        super().__init__(result, 1 + result.count)
        self._rows, self.advice = result, result.advice
        self._budget = budget
        self._headers: dict[Format, Item] = {}
        self._shown: list[_Run] = []  # a reply's `data` may be asked for once the source is gone

    def joined(self, start: int, items: Sequence[Item], format: Format) -> Sequence[Item]:
        if start <= self.lead or not self._headers:
            return items
        header = self._headers.get(format) or self._write(self._rows.count, format).header
        return [header, *items] if self._budget.within(header.piece or "", 0.3) else items

    def summary(self, start: int, end: int) -> str:
        first, last = max(start - self.lead, 1), end - self.lead - 1
        count = self._rows.count
        if last >= first:
            shown = f"rows {first:,}-{last:,} of {count:,}"
        else:
            shown = f"no row yet of {count:,}" if count else "0 rows"
        return f"{shown} {self.result.summary}".rstrip()

    def export(self) -> Iterable[bytes]:
        for number, frame in enumerate(batches(self._rows)):
            yield spreadsheet_csv(frame, header=number == 0)

    def _own(self, start: int, format: Format) -> Iterator[Item]:
        offset = max(start - 1, 0)
        known: Sequence[_Run] = self._rows.written.get(format, ())
        used: list[_Run] = []
        while not used or offset < self._rows.count:
            used.append(run := _holding(known, offset) or self._write(offset, format))
            self._shown.append(run)
            self._rows.written[format], self._headers[format] = used[-2:], run.header
            if start == 0 and len(used) == 1:
                yield run.header
            yield from run.items[offset - run.offset :]
            offset = run.offset + len(run.items)

    def _write(self, offset: int, format: Format) -> _Run:
        length = min(self._budget.reach // 40 + 1, self._rows.count - offset)
        shown = _holding(self._shown, offset)
        frame = shown.frame[offset - shown.offset :] if shown else self._rows.take(offset, length)
        if length and not frame.height:
            raise RuntimeError("a result has fewer rows than it announced")
        # Rows may be a megabyte each: write only about as many as one reply can hold.
        while frame.height > 1 and frame.estimated_size() > 400_000:
            frame = frame.head(frame.height // 2)
        if format == "text":
            header, *pieces = as_rows([csv_header(frame), *csv_lines(frame)])
        else:
            header, *pieces = map(to_json, [column_names(frame), *json_rows(frame)])
        # A page has hundreds, and `Item` is written in Python.
        items = map(tuple.__new__, repeat(Item), zip(repeat("rows"), pieces, repeat(True)))
        return _Run(offset, list(items), Item("columns", header, listed=False), frame)


def _holding(runs: Sequence[_Run], offset: int) -> _Run | None:
    return next((run for run in runs if 0 <= offset - run.offset < len(run.items)), None)


def batches(rows: Rows) -> Iterator[pl.DataFrame]:
    """All the rows, in frames of bounded size; one empty frame if there are none."""
    offset, length = 0, 2_000
    while True:
        frame = rows.take(offset, min(length, rows.count - offset))
        yield frame
        offset += length
        if offset >= rows.count:
            return
        length = max(1, min(100_000, int(length * 20e6 / max(frame.estimated_size(), 1))))
