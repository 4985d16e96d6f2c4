"""Turns pieces of text cells into typed columns, while it gathers the evidence on their types."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache

import polars as pl

from reader.errors import ReaderError
from reader.notes import Note
from reader.paging.results import STRAY
from reader.phrases import clip, closest
from reader.sheets.columns.dates import ORDERS, from_number, in_the_past, iso_moment
from reader.sheets.columns.inference import (
    HOURS,
    ColumnReading,
    check_requested,
    choose_readings,
    reading_notes,
)
from reader.sheets.columns.numbers import decimal_places
from reader.sheets.columns.shortcuts import Shortcut, find_shortcut
from reader.sheets.columns.spellings import as_shown, read_spellings, tidy
from reader.sheets.columns.tally import Tally, add_up, count_spellings
from reader.sheets.dtypes import DTYPES
from reader.sheets.grid import Grid, positions, without_blank_rows
from reader.sheets.labels import may_be_label, mentions
from reader.sheets.layout.naming import column_names
from reader.sheets.table import ROW, Column, ColumnType, plain_name
from reader.sheets.thresholds import MAX_DECIMALS

_COLUMNS_SUGGESTED = 20  # in the error about an unknown column, if none is close


class ColumnTyper:
    """One pass over a table's pieces. Columns are named by position throughout.

    The first pass goes by what the first piece suggests. If a later cell changes the picture,
    `second_pass` gives one that starts from the evidence of the whole table.
    """

    def __init__(self, grid: Grid, labels: Mapping[int, str], read_as: Mapping[str, str]) -> None:
        self.readings: Mapping[str, ColumnReading] | None = None
        self.height = 0
        self.total_labels: defaultdict[str, set[str]] = defaultdict(set)
        self.tallies: dict[str, Tally] = {}
        self.names: dict[str, str] = {}
        self._grid, self._labels, self._read_as = grid, labels, read_as
        self._counts: list[pl.DataFrame] = []
        self._strays: Counter[str] = Counter()
        self._keeps_strays: list[str] | None = None  # empty columns of strays are slow to write
        self._shortcuts: dict[str, Shortcut] | None = None
        self._declared: dict[str, ColumnType] = {}
        self._places: Counter[str] = Counter()

    def convert(self, piece: pl.DataFrame) -> pl.DataFrame:
        """The piece with typed columns, and with the cells that fit no type beside them."""
        piece = self._record_declared(piece)
        quick = self._take_shortcuts(piece)
        settled = {*self._declared, *quick}
        spellings = read_spellings([piece[at] for at in positions(piece) if at not in settled])
        untidy = spellings.filter(pl.col("raw").ne_missing(pl.col("text")))["position"].unique()
        if len(untidy) and not self._grid.keeps_text:
            piece = without_blank_rows(
                piece.with_columns(tidy(pl.col(at)).alias(at) for at in untidy)
            )
            spellings = spellings.with_columns(raw="text").drop_nulls("raw")
        self._counts.append(count_spellings(spellings))
        self._record_total_labels(spellings)
        if self.readings is None:
            self.readings = self._conclude()
        self.height += piece.height
        return self._typed(piece, spellings, self.readings, quick)

    def second_pass(self) -> "ColumnTyper | None":
        """A new pass, or None if this one was right. Call it after the last piece."""
        used = self.readings or {}
        self.readings = used if len(self._counts) == 1 else self._conclude()
        if used == self.readings and self._keeps_strays == self._columns_with_strays():
            return None
        again = ColumnTyper(self._grid, self._labels, self._read_as)
        again.readings, again.names, again.tallies = self.readings, self.names, self.tallies
        again._keeps_strays = [
            at for at in self.readings if self._strays[at] or self.readings[at] != used.get(at)
        ]
        return again

    def _conclude(self) -> dict[str, ColumnReading]:
        """The readings that the cells seen so far call for."""
        seen = add_up(self._counts)
        used = [*self._labels, *(int(at) for at, tally in seen.items() if tally.filled)]
        self.names = column_names(self._labels, range(min(used), max(used) + 1) if used else ())
        self.tallies = {at: seen.get(at, Tally()) for at in self.names}
        asked = dict.fromkeys(self.names, "text") if self._grid.keeps_text else {}
        readings = choose_readings(
            self.tallies, self.names, asked | self.requested(), self._grid.usual_mark
        )
        timed = {str(at) for at in self._grid.markup.durations} - self.requested().keys()
        readings |= {at: HOURS for at in timed if at in readings and self.tallies[at].hours}
        return readings | {
            at: ColumnReading(kind, "declared") for at, kind in self._declared.items()
        }

    def describe(self) -> tuple[dict[str, Column], list[Note]]:
        """The columns, and notes on how they were read."""
        readings = self.readings or {}
        self._check_requested_names()
        for at, asked in self.requested().items():
            check_requested(self.names[at], self.tallies[at], readings[at], self._strays[at], asked)
        columns = {
            at: Column(self.names[at], reading.type, self._strays[at], self._decimals(at, reading))
            for at, reading in readings.items()
        }
        return columns, reading_notes({self.names[at]: readings[at] for at in readings})

    def _check_requested_names(self) -> None:
        """Refuses a `read_as` that names no column."""
        names = list(self.names.values())
        for name in self._read_as:
            if names and self._position(name) is None:
                options = closest(name, names) or names[:_COLUMNS_SUGGESTED]
                raise ReaderError(
                    f'has no column "{clip(name)}", which read_as names. '
                    f"Closest: {', '.join(map(clip, options))}."
                )

    def _take_shortcuts(self, piece: pl.DataFrame) -> dict[str, Shortcut]:
        """The shortcuts that hold for every cell of this piece, whose cells are then counted."""
        if self._shortcuts is None:
            if not self.height:
                return {}
            self._shortcuts = self._find_shortcuts()
        present = {at: shortcut for at, shortcut in self._shortcuts.items() if at in piece.columns}
        tests = piece.lazy().select(shortcut.fits.alias(at) for at, shortcut in present.items())
        fits = tests.collect(engine="in-memory")
        quick = {at: shortcut for at, shortcut in present.items() if fits[at].item()}
        for at, shortcut in quick.items():
            filled = piece.height - piece[at].null_count()
            self._counts.append(
                pl.DataFrame({"position": at} | dict.fromkeys(shortcut.counts, filled))
            )
        return quick

    def _find_shortcuts(self) -> dict[str, Shortcut]:
        tallies = add_up(self._counts)
        return {
            at: shortcut
            for at, reading in (self.readings or {}).items()
            if at in tallies and (shortcut := find_shortcut(at, reading, tallies[at]))
        }

    def _typed(
        self,
        piece: pl.DataFrame,
        spellings: pl.DataFrame,
        readings: Mapping[str, ColumnReading],
        quick: Mapping[str, Shortcut],
    ) -> pl.DataFrame:
        """The piece converted by these readings, with a column of strays where one is kept."""
        by_column = spellings.partition_by("position", as_dict=True)
        absent = readings.keys() - set(piece.columns)
        piece = piece.with_columns(pl.lit(None, pl.String).alias(at) for at in absent)

        def values_of(at: str) -> pl.Expr:
            if at in quick:
                return quick[at].value.cast(DTYPES[readings[at].type])
            return _values(at, readings[at], by_column.get((at,), spellings.clear()))

        values = (values_of(at).alias(at) for at in readings)
        typed = piece.lazy().select(ROW, *values).collect(engine="in-memory")
        births = [at for at in readings if self._holds_births(at, readings[at])]
        typed = typed.with_columns(in_the_past(pl.col(at), piece[at]).alias(at) for at in births)
        unread = {at: typed[at].null_count() - piece[at].null_count() for at in readings}
        self._strays.update(unread)
        if self._keeps_strays is None:
            self._keeps_strays = self._columns_with_strays()
        return typed.with_columns(
            pl.when(pl.col(at).is_null()).then(as_shown(pl.lit(piece[at]))).alias(STRAY + at)
            for at in self._keeps_strays
        )

    def _holds_births(self, at: str, reading: ColumnReading) -> bool:
        return reading.source in ORDERS and mentions(self.names[at], "BIRTH_NAMES")

    def _columns_with_strays(self) -> list[str]:
        return [at for at, count in self._strays.items() if count]

    def _position(self, name: str) -> str | None:
        """The column of this name, or else of one that differs only in case or accents."""
        exact = (at for at, known in self.names.items() if known == name)
        alike = (at for at, known in self.names.items() if plain_name(known) == plain_name(name))
        return next(exact, None) or next(alike, None)

    def requested(self) -> dict[str, str]:
        """The caller's `read_as`, by position."""
        return {at: how for name, how in self._read_as.items() if (at := self._position(name))}

    def _decimals(self, at: str, reading: ColumnReading) -> int | None:
        tally = self.tallies[at]
        if reading.type not in ("integer", "number") or reading.source == "hours":
            return None
        by_source = {"point": tally.point_places, "comma": tally.comma_places}
        places = by_source.get(reading.source, self._places[at])
        return places if places <= MAX_DECIMALS else None

    def _record_declared(self, piece: pl.DataFrame) -> pl.DataFrame:
        """Records the types that the format declares. Those that `read_as` names become text."""
        if self._grid.names is None:
            return piece
        self.names = column_names(self._labels, map(int, positions(piece)))
        piece = piece.with_columns(pl.col(list(self.requested())).cast(pl.String))
        kinds = {dtype: kind for kind, dtype in DTYPES.items() if kind != "text"}
        self._declared = {at: kinds[t] for at, t in piece.drop(ROW).schema.items() if t in kinds}
        floats = [at for at, kind in self._declared.items() if kind == "number"]
        for places in piece.select(decimal_places(pl.col(at)).alias(at) for at in floats):
            self._places[places.name] = max(self._places[places.name], places.item())
        return piece

    def _record_total_labels(self, spellings: pl.DataFrame) -> None:
        words = spellings.filter(pl.col("plain").is_null()).select("position", "raw")
        for at, label in words.filter(may_be_label(pl.col("raw"))).iter_rows():
            self.total_labels[at].add(label)


def _values(at: str, reading: ColumnReading, spellings: pl.DataFrame) -> pl.Expr:
    """The typed cells of a column: cast if all are plain, else looked up by their spelling."""
    cells, dtype = pl.col(at), DTYPES[reading.type]
    if reading.source == "declared":
        return cells
    if reading.type == "text":
        stored = spellings["point"].null_count() < spellings.height
        return as_shown(cells) if stored else cells
    plain = not spellings["plain"].has_nulls()
    if plain and reading.type == "datetime" and not spellings["dmy"].has_nulls():
        return iso_moment(cells)
    if plain and reading.source == "point" and not spellings["point"].has_nulls():
        return cells.cast(pl.Float64).cast(dtype)
    value = _value(reading.source)
    if reading.negates_credits:
        value = pl.when(pl.col("side") == 1).then(-value).otherwise(value)
    known = spellings.select("raw", value=value.cast(dtype, strict=False)).unique("raw")
    return cells.replace_strict(known["raw"], known["value"], default=None).cast(dtype)


@cache
def _value(source: str) -> pl.Expr:
    """A spelling's value, from this column of the spellings or else from the next best."""
    if source in ORDERS:
        return pl.coalesce(source, from_number(pl.col("point")))
    if source in ("point", "comma", "hours"):
        # The column's mark settles only the cells that could be read both ways, and a bare 8 among
        # durations is eight hours.
        return pl.coalesce(source, "point", "comma")
    return pl.col(source)
