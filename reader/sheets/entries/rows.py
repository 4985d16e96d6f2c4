"""Reads a table's rows: their figures, their label, and what they lack that others have."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from statistics import median_high
from typing import Any

import polars as pl

from reader.paging.results import STRAY
from reader.sheets.entries.row import Row
from reader.sheets.labels import Label, is_label, mentions, read_label
from reader.sheets.sides import side_column, sign_of, signs_of
from reader.sheets.table import ROW, Column

# Of a bigger table, and of a long dated ledger, only the rows that stand out are read one by one.
_MAX_ROWS, _MAX_CELLS = 5_000, 60_000
_MAX_ODD_ROWS = 20_000
_MAX_FIGURES, _MAX_TEXTS = 40, 12  # columns
_HEAD, _TAIL = 40, 15
_FEW_ROWS = 300  # all their labels are read
_FILLER = re.compile(r"[-–—._* ]*")


class Rows:
    """The frame's columns are named by position. `labels` are its texts that may be labels."""

    def __init__(
        self, frame: pl.LazyFrame, columns: Mapping[str, Column], labels: Mapping[str, set[str]]
    ) -> None:
        self.frame, self.columns = frame, columns
        head = frame.head(_FEW_ROWS).collect()
        numbers = [at for at, c in columns.items() if c.type in ("integer", "number")]
        self._rising = next((at for at in numbers[:-1][:1] if _rises(head, at, columns)), None)
        codes = [at for at in numbers[:-1] if at == self._rising or _is_code(head[at], columns[at])]
        amounts = [at for at in numbers if at not in codes]
        self.numeric = (amounts or [at for at in columns if columns[at].type == "time"])[
            :_MAX_FIGURES
        ]
        places = (columns[at].decimals for at in self.numeric)
        self.steps = [10.0 ** -(2 if own is None else own) for own in places]  # the least of each
        others = [at for at in columns if at not in amounts and at not in self.numeric]
        self._others = [at for n, at in enumerate(others) if n < _MAX_TEXTS or at in labels]
        # Whole numbers left of the first text tell rows apart, as a line's number does.
        first = next((int(at) for at in others if columns[at].type == "text"), 0)
        self._codes = [at for at in self.numeric[:-1] if int(at) < first]
        self._strays = [at for at in columns if columns[at].strays]
        self._labels = labels
        self.dated = any(columns[at].type in ("date", "datetime") for at in self._others)
        self._sides = side_column(head, columns)
        self._read_label = cache(read_label)
        self._balances = {at for at in self.numeric if is_label(columns[at].name, "balance")}
        self._parties = {at for at in labels if mentions(columns[at].name, "PARTY_NAMES")}

    def figure(self, at: str) -> pl.Expr:
        if self.columns[at].type == "time":
            return pl.col(at).cast(pl.Int64) / 3.6e12
        return pl.col(at).cast(pl.Float64)

    def signed(self, at: str) -> pl.Expr:
        if self._sides is None:
            return self.figure(at)
        return pl.coalesce(self.figure(at).abs() * signs_of(pl.col(self._sides)), self.figure(at))

    def read(self, height: int, marked: Collection[int]) -> list[Row]:
        """`marked` are rows that stand out in a workbook's markup."""
        shown = [*map(self.figure, self.numeric), *self._others, *(STRAY + a for a in self._strays)]
        table = self.frame.select(ROW, *shown)
        numbers = self.frame.select(ROW).collect().to_series()
        whole = height <= _FEW_ROWS or (
            not self.dated and height <= min(_MAX_ROWS, _MAX_CELLS // len(shown))
        )
        records = table.head(height if whole else _HEAD).collect().rows(named=True)
        self._learn(records[:_FEW_ROWS])
        if not whole:
            odd = self._odd(marked, numbers[_HEAD], numbers[-_TAIL - 1], height)
            if len(odd):
                records += table.filter(pl.col(ROW).is_in(odd.implode())).collect().rows(named=True)
            records += table.slice(height - _TAIL).collect().rows(named=True)
        gaps = numbers.filter(numbers.diff() > 1)
        apart = set(gaps) if 3 * len(gaps) < 2 * height or height < 6 else set()
        closely = 0 if height <= _FEW_ROWS else numbers[-1] + 1 if self.dated else numbers[-_TAIL]
        rows = [self._row(own, own[ROW] in apart, own[ROW] >= closely) for own in records]
        return rows if whole else self._with_runs(rows, numbers)

    def _texts(self, record: Mapping[str, Any]) -> dict[str, str]:
        """By position. Words among dates or figures are texts too, and dashes are none."""
        cells = [(at, record[at]) for at in self._others if isinstance(record[at], str)]
        cells += [(at, text) for at in self._strays if (text := record[STRAY + at])]
        cells.sort(key=lambda cell: int(cell[0]))
        return {at: text for at, text in cells if not _FILLER.fullmatch(text)}

    def _filled(self, record: Mapping[str, Any], texts: Mapping[str, str]) -> set[str]:
        held = (at for at in (*self._others, *self.numeric) if record[at] is not None)
        return {at for at in held if at in texts or not isinstance(record[at], str)}

    def _learn(self, records: Sequence[Mapping[str, Any]]) -> None:
        """What an entry has, from the rows with a figure that have no label or are the fullest."""
        numeric = {*self.numeric}
        seen = [(self._filled(own, texts := self._texts(own)), texts) for own in records]
        seen = [
            (f, texts) for f, texts in seen if f & numeric and (f - numeric or not self._others)
        ]
        most = max((len(filled) for filled, _ in seen), default=0)
        usual = [
            filled
            for filled, texts in seen
            if len(filled) == most or not any(map(self._read_label, list(texts.values())[:2]))
        ]
        common = [
            at for at in self.columns if 2 * sum(at in own for own in usual) >= len(usual) > 0
        ]
        self._naming = [at for at in common if at not in numeric or at in self._codes]
        self._counting = [at for at in common if at not in self._naming]
        self._usual = median_high([len(own & numeric) for own in usual] or [0])

    def _row(self, record: Mapping[str, Any], apart: bool, closely: bool) -> Row:
        cells = [record[at] for at in self.numeric]
        row = Row(record[ROW], cells, [cell or 0.0 for cell in cells], apart=apart)
        filled = self._filled(record, texts := self._texts(record))
        row.is_lone = cells.count(None) == len(cells)
        row.side = sign_of(record[self._sides] or "") if self._sides else 0
        row.has = frozenset(filled.difference(self.numeric) | filled.intersection(self._codes))
        lacks = sum(at not in filled for at in self._naming)
        thin = len(filled & {*self.numeric}) < self._usual and not filled >= {*self._counting}
        row.undated = any(
            self.columns[at].type == "date" for at in self._naming if at not in filled
        )
        row.place = next(iter(texts), "")
        for turn, (at, text) in enumerate(texts.items()):
            if not (lacks or thin) and at not in self._naming and int(at) > int(row.place):
                continue  # a remark at the side of an entry
            if text in self._labels.get(at, ()) or (turn < 2 and (closely or thin or lacks)):
                label = self._read_label(text)
                if label and (not row.label or label.weight > row.label.weight):
                    row.place, row.label = at, label
        if row.label and row.label.weight == 2 and row.place in self._parties:
            row.label = row.label._replace(weight=1)
        row.text = texts.get(row.place, "")
        if lacks and len(filled) == 1 and not texts and filled <= self._balances:
            (row.place,) = filled  # the name of its only column is its label
            row.text, row.label = self.columns[row.place].name, Label("balance", 2)
        named = sum(at in filled and at != row.place for at in self._naming)
        named -= row.kind == "result" and self._rising in filled  # a payslip numbers its net too
        # Its label stands where entries have their date or their number.
        displaced = row.kind in ("total", "balance") and all(
            int(at) > int(row.place) for at in filled
        )
        booked = sum(self.columns[at].type == "date" for at in filled) > 1  # it has a value date
        if displaced or (lacks > named and not booked) or (thin and row.named and not named):
            row.shape = 2
        else:
            row.shape = 1 if lacks or thin else -1 if named else 0
        return row

    def _odd(self, marked: Collection[int], first: int, last: int, height: int) -> pl.Series:
        """The rows that are marked, have a label or lack a cell, unless they are too many."""
        tests = [pl.col(ROW).is_in(list(marked))] if marked else []
        for at, texts in self._labels.items():
            if at in self.columns and (self.columns[at].type == "text" or at in self._strays):
                labels = [t for t in texts if (own := self._read_label(t)) and own.weight]
                tests.append(pl.col(STRAY + at if at in self._strays else at).is_in(labels))
        valued = pl.any_horizontal(pl.col(self.numeric).is_not_null())
        needed = len(tests) + 1
        tests += [pl.col(at).is_null() & valued for at in self._naming[:3]]
        tests += [~valued] * (height <= _MAX_ROWS)  # headings
        inner = self.frame.filter(pl.col(ROW).is_between(first, last))
        while tests:
            found = inner.filter(pl.any_horizontal(tests)).select(ROW).collect().to_series()
            if len(found) <= (_MAX_ODD_ROWS if len(tests) <= needed else _MAX_ROWS // 5):
                return found
            tests.pop()
        return pl.Series(dtype=pl.Int64)

    def _with_runs(self, rows: Sequence[Row], numbers: pl.Series) -> list[Row]:
        """With one Row for each run of the rows between them."""
        places = numbers.search_sorted(pl.Series([row.number for row in rows]))
        running = [
            self.frame.select(self.figure(at).fill_null(0).cum_sum().gather(places))
            .collect()
            .to_series()
            .to_list()
            for at in self.numeric
        ]
        found, at = [rows[0]], places.to_list()
        for turn, row in enumerate(rows[1:], 1):
            if between := at[turn] - at[turn - 1] - 1:
                ends = zip(running, row.figures, strict=True)
                sums = [own[turn] - figure - own[turn - 1] for own, figure in ends]
                found.append(Row(numbers[at[turn - 1] + 1], sums, sums, between, shape=-1))
            found.append(row)
        return found


def _rises(head: pl.DataFrame, at: str, columns: Mapping[str, Column]) -> bool:
    """A first column of whole numbers that only rise numbers the rows."""
    cells, first = head[at].drop_nulls(), at == next(iter(columns))
    return first and columns[at].type == "integer" and len(cells) > 4 and (cells.diff() > 0).all()


def _is_code(cells: pl.Series, column: Column) -> bool:
    """An account or a year, by its name or since it mostly repeats the row above."""
    if column.type != "integer" or mentions(column.name, "AMOUNT_NAMES"):
        return mentions(column.name, "NUMBERING_NAMES")
    cells = cells.filter(cells != 0)
    repeats = len(cells) > 9 and 2 * (cells == cells.shift()).sum() > len(cells)
    return repeats or mentions(column.name, "NUMBERING_NAMES")
