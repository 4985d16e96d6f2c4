"""A query's stored rows, in the few types that a table has. Many rows are never held at once."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import polars as pl

from reader.notes import Note, from_json
from reader.paging.results import Rows
from reader.phrases import counted
from reader.rows.query.delivery import FIRST_ROW
from reader.rows.query.fields import Field, without_noise
from reader.rows.query.kinds import total_from_kind
from reader.rows.query.selection import POSITION, Selection, from_frame
from reader.rows.sql.first_format import read_findings
from reader.rows.sql.task import REMARKS, digest_of, short_mark
from reader.rows.thresholds import KNOWN_DECIMALS
from reader.sheets.columns.numbers import decimal_places
from reader.sheets.dtypes import DTYPES
from reader.sheets.table import KIND, ROW

MAX_HELD_BYTES = 8 * 2**20


class StoredResult:
    """The file that `storing` wrote for one run of a query."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._digest = digest_of(path)
        self._remarks = json.loads(pl.read_parquet_metadata(str(path))[REMARKS])
        self._count: int = self._remarks["count"]
        self._big = self._remarks["bytes"] > MAX_HELD_BYTES
        self._fields = [Field(name, kind) for name, kind, _ in self._remarks["columns"]]
        notes = from_json(self._remarks["notes"])
        self.notes = [note for note in notes if not note.columns]
        self._waiting = tuple(note for note in notes if note.columns)  # for a later sum of these
        self.findings = read_findings(self._remarks["findings"])

    @classmethod
    def if_marked(cls, path: Path, mark: str) -> "StoredResult | None":
        """The result in that file, or None if it is damaged or does not have this mark."""
        try:
            stored = cls(path)
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError, ValueError):
            return None
        return stored if short_mark(stored._digest, stored._count) == mark else None

    def rows(
        self, ref: str | None, summary: str, notes: Sequence[Note], waiting: Sequence[Note]
    ) -> Rows:
        """The result. The `waiting` doubts are raised by a later sum of any of its columns."""

        def scanned(offset: int, length: int) -> pl.DataFrame:
            return self._frame.slice(offset, length).collect()

        lasting = [
            note._replace(columns=(), rows=())
            for note in notes
            if note.kind in ("doubt", "caution")
        ]
        names = tuple(field.name for field in self._fields)
        checks = self._waiting + tuple(
            note._replace(columns=names, rows=()) for note in waiting if note not in notes
        )
        if self.findings.limit == self._count:
            says = f"This result holds only the {counted(self._count, 'row')} that LIMIT kept"
            says += "; for all, repeat its call without LIMIT."
            lasting.append(Note("caution" if self.findings.sorts else "doubt", says))
        return Rows(
            advice="Narrow or group the SQL",
            ref=ref,
            summary=summary,
            total=self._count,
            notes=notes,
            mark=self._digest,
            count=self._count,
            take=scanned if self._big else self._frame.collect(engine="in-memory").slice,
            table=lambda: replace(self._table(), checks=checks).noting(*lasting),
        )

    @cached_property
    def _frame(self) -> pl.LazyFrame:
        source = self._path if self._big else self._path.read_bytes()
        scan = pl.scan_parquet(
            source, glob=False, hive_partitioning=False, credential_provider=None
        )
        decimals = [decimal for _, _, decimal in self._remarks["columns"]]
        return scan.select(map(_narrowed, self._fields, decimals))

    def _table(self) -> Selection:
        """The result as a table to query. A `_row` that was selected stays the rows' number."""
        frame = self._frame.with_row_index(POSITION).cast({POSITION: pl.Int64})
        fields = [field for field in self._fields if field.name != ROW]
        if len(fields) == len(self._fields):
            frame = frame.with_columns((pl.col(POSITION) + FIRST_ROW).alias(ROW))
        if numbers := [decimal_places(f.cells).alias(f.name) for f in fields if f.type == "number"]:
            found = frame.select(numbers).collect().row(0, named=True)
            places = {name: count for name, count in found.items() if count <= KNOWN_DECIMALS}
            fields = [replace(field, decimals=places.get(field.name)) for field in fields]
        currencies = self.findings.currencies
        fields = [replace(field, currency=currencies.get(field.name)) for field in fields]
        has_totals = Field(KIND, "text") in fields and not self.findings.chooses_kinds
        if has_totals:  # `_kind` is only shown, so a later sum must still take the entries
            frame = frame.with_columns(total_from_kind())
        rows = from_frame(frame, self._count, fields, "the result")
        return replace(rows, big=rows.big or self._big, has_totals=has_totals)


def _narrowed(field: Field, decimal: bool) -> pl.Expr:
    """A stored column in its field's type. `decimal` says that DuckDB's was exact."""
    cells = field.cells
    if field.type != "number":
        return cells.cast(DTYPES[field.type])
    if decimal:  # through text, which gives the float that is nearest to it
        return cells.cast(pl.String).cast(pl.Float64)
    return pl.when(cells == cells.round()).then(cells + 0.0).otherwise(without_noise(cells, None))
