"""Rows as items."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

import polars as pl

from reader.paging.bodies.body import Body, ReplyFormat, ReplyItem, to_json
from reader.paging.budget import Budget
from reader.paging.cells import column_names, csv_header, csv_lines, json_rows, spreadsheet_csv
from reader.paging.lookalikes import as_rows
from reader.paging.results import Rows

REPEATED_HEADER_SHARE = 0.3  # of the cap: a header that takes more stands on the first page only
TYPICAL_ROW_BYTES = 40  # decides how many rows are fetched for one reply
MOST_WRITTEN_BYTES = 400_000  # of rows written at once, since one row may take a megabyte
FIRST_BATCH_ROWS = 2_000  # of an export; later batches are sized by the rows seen
MOST_BATCH_ROWS, BATCH_BYTES = 100_000, 20e6


class _WrittenRows(NamedTuple):
    """Rows as they were written. A page takes a part of them, and the next one starts there."""

    offset: int
    items: Sequence[ReplyItem]
    header: ReplyItem
    frame: pl.DataFrame


class RowsBody(Body):
    """A header, then rows. A small header is repeated on every page."""

    keys = ("rows",)
    suffix = ".csv"

    def __init__(self, result: Rows, budget: Budget) -> None:
        super().__init__(result, 1 + result.count)
        self._rows, self.advice = result, result.advice
        self._budget = budget
        self._headers: dict[ReplyFormat, ReplyItem] = {}
        # A reply's `data` may be asked for once the source is gone, so its rows are kept.
        self._shown: list[_WrittenRows] = []

    def joined(
        self, start: int, items: Sequence[ReplyItem], format: ReplyFormat
    ) -> Sequence[ReplyItem]:
        if start <= self.lead or not self._headers:
            return items
        header = self._headers.get(format) or self._write(self._rows.count, format).header
        if self._budget.within(header.piece or "", REPEATED_HEADER_SHARE):
            return [header, *items]
        return items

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

    def _content(self, start: int, format: ReplyFormat) -> Iterator[ReplyItem]:
        offset = max(start - 1, 0)
        known: Sequence[_WrittenRows] = self._rows.written.get(format, ())
        used: list[_WrittenRows] = []
        while not used or offset < self._rows.count:
            run = _holding(known, offset) or self._write(offset, format)
            used.append(run)
            self._shown.append(run)
            self._rows.written[format] = used[-2:]  # the next page starts in one of these
            self._headers[format] = run.header
            if start == 0 and len(used) == 1:
                yield run.header
            yield from run.items[offset - run.offset :]
            offset = run.offset + len(run.items)

    def _write(self, offset: int, format: ReplyFormat) -> _WrittenRows:
        """About as many rows as one reply can hold, from `offset` on."""
        length = min(self._budget.reach // TYPICAL_ROW_BYTES + 1, self._rows.count - offset)
        shown = _holding(self._shown, offset)
        frame = shown.frame[offset - shown.offset :] if shown else self._rows.take(offset, length)
        if length and not frame.height:
            raise RuntimeError("a result has fewer rows than it announced")
        while frame.height > 1 and frame.estimated_size() > MOST_WRITTEN_BYTES:
            frame = frame.head(frame.height // 2)
        if format == "text":
            header, *pieces = as_rows([csv_header(frame), *csv_lines(frame)])
        else:
            header, *pieces = map(to_json, [column_names(frame), *json_rows(frame)])
        # A page has hundreds of items, so their constructor, which is Python, is bypassed.
        items = map(tuple.__new__, repeat(ReplyItem), zip(repeat("rows"), pieces, repeat(True)))
        return _WrittenRows(offset, list(items), ReplyItem("columns", header, listed=False), frame)


def _holding(runs: Sequence[_WrittenRows], offset: int) -> _WrittenRows | None:
    return next((run for run in runs if 0 <= offset - run.offset < len(run.items)), None)


def batches(rows: Rows) -> Iterator[pl.DataFrame]:
    """All the rows, in frames of bounded size; one empty frame if there are none."""
    offset, length = 0, FIRST_BATCH_ROWS
    while True:
        frame = rows.take(offset, min(length, rows.count - offset))
        yield frame
        offset += length
        if offset >= rows.count:
            return
        fitting = int(length * BATCH_BYTES / max(frame.estimated_size(), 1))
        length = max(1, min(MOST_BATCH_ROWS, fitting))
