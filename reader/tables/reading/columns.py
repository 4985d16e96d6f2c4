"""Turns pieces of text cells into typed columns, while it gathers the evidence on their types."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import polars as pl

from reader.errors import ReaderError
from reader.paging.results import STRAY
from reader.tables.reading import totals
from reader.tables.reading.dates import ORDERS, from_number
from reader.tables.reading.grid import STORED, Grid, positions, without_blank_rows
from reader.tables.reading.inference import Reading, check_obeyed, choose_readings
from reader.tables.reading.naming import column_names
from reader.tables.reading.numbers import decimal_places
from reader.tables.reading.spellings import SCHEMA, as_shown, read_spellings, tidy
from reader.tables.reading.tally import Tally, add_up, count_spellings
from reader.tables.table import ROW, Column, ColumnType
from reader.workspace.names import clip, closest, fold

DTYPES: dict[ColumnType, pl.DataType] = {
    "integer": pl.Int64(),
    "number": pl.Float64(),
    "date": pl.Date(),
    "datetime": pl.Datetime("us"),
    "time": pl.Time(),
    "boolean": pl.Boolean(),
    "text": pl.String(),
}


class Typing:
    """One pass over a table's pieces. Columns are named by position throughout.

    Without `readings`, it goes by what the first piece suggests. If `conclude` then gives other
    readings, a later cell changed the picture and the pass must be made again with those.
    """

    def __init__(
        self,
        grid: Grid,
        labels: Mapping[int, str],
        read_as: Mapping[str, str],
        readings: Mapping[str, Reading] | None = None,
    ) -> None:
        self.readings = readings
        self.height = 0
        self.total_labels: defaultdict[str, set[str]] = defaultdict(set)
        self.tallies: dict[str, Tally] = {}
        self.names: dict[str, str] = {}
        self._grid, self._labels, self._read_as = grid, labels, read_as
        self._counts = [count_spellings(SCHEMA.to_frame())]
        self._strays: Counter[str] = Counter()
        self._declared: dict[str, ColumnType] = {}
        self._places: Counter[str] = Counter()

    def convert(self, piece: pl.DataFrame) -> pl.DataFrame:
        piece = self._note_declared(piece)
        spellings = read_spellings(piece.drop(ROW, *self._declared))
        untidy = spellings.filter(pl.col("raw").ne_missing(pl.col("text")))["position"].unique()
        if len(untidy) and not self._grid.keeps_text:
            piece = without_blank_rows(
                piece.with_columns(tidy(pl.col(at)).alias(at) for at in untidy)
            )
            spellings = spellings.with_columns(raw="text").drop_nulls("raw")
        self._counts.append(count_spellings(spellings))
        self._note_total_labels(spellings)
        if self.readings is None:
            self.readings = self.conclude()
        by_column = spellings.partition_by("position", as_dict=True)
        columns = [piece[ROW]]
        for at, reading in self.readings.items():
            cells = piece.get_column(at, default=None)
            if cells is None:
                cells = pl.repeat(None, piece.height, dtype=pl.String, eager=True).alias(at)
            columns += self._read(cells, reading, by_column.get((at,), spellings.clear()))
        self.height += piece.height
        return pl.DataFrame(columns)

    def conclude(self) -> dict[str, Reading]:
        """The readings that the cells seen so far call for."""
        seen = add_up(self._counts)
        used = [*self._labels, *(int(at) for at, tally in seen.items() if tally.filled)]
        self.names = column_names(self._labels, range(min(used), max(used) + 1) if used else ())
        self.tallies = {at: seen.get(at, Tally()) for at in self.names}
        asked = dict.fromkeys(self.names, "text") if self._grid.keeps_text else {}
        readings = choose_readings(
            self.tallies, self.names, asked | self._asked(), self._grid.usual_mark
        )
        return readings | {at: Reading(kind, "declared") for at, kind in self._declared.items()}

    def describe(self, readings: Mapping[str, Reading]) -> dict[str, Column]:
        for name in self._read_as:
            if self._position(name) is None and self.names:
                options = closest(name, self.names.values()) or list(self.names.values())[:20]
                raise ReaderError(
                    f'has no column "{clip(name)}", which read_as names. '
                    f"Closest: {', '.join(map(clip, options))}."
                )
        for at, asked in self._asked().items():
            check_obeyed(self.names[at], self.tallies[at], readings[at], self._strays[at], asked)
        return {
            at: Column(self.names[at], reading.type, self._strays[at], self._decimals(at, reading))
            for at, reading in readings.items()
        }

    def _position(self, name: str) -> str | None:
        exact = (at for at, own in self.names.items() if own == name)
        wanted = fold(name).split()
        alike = (at for at, own in self.names.items() if fold(own).split() == wanted)
        return next(exact, None) or next(alike, None)

    def _asked(self) -> dict[str, str]:
        return {at: way for name, way in self._read_as.items() if (at := self._position(name))}

    def _decimals(self, at: str, reading: Reading) -> int | None:
        tally = self.tallies[at]
        by_way = {"point": tally.point_places, "comma": tally.comma_places}
        places = by_way.get(reading.way, self._places[at])
        return places if reading.type in ("integer", "number") and places <= 9 else None

    def _note_declared(self, piece: pl.DataFrame) -> pl.DataFrame:
        """Columns that the format has typed stay as they are, unless `read_as` names them."""
        if self._grid.names is None:
            return piece
        self.names = column_names(self._labels, map(int, positions(piece)))
        piece = piece.with_columns(pl.col(list(self._asked())).cast(pl.String))
        kinds = {dtype: kind for kind, dtype in DTYPES.items() if kind != "text"}
        self._declared = {at: kinds[t] for at, t in piece.drop(ROW).schema.items() if t in kinds}
        floats = [at for at, kind in self._declared.items() if kind == "number"]
        for places in piece.select(decimal_places(pl.col(at)).alias(at) for at in floats):
            self._places[places.name] = max(self._places[places.name], places.item())
        return piece

    def _note_total_labels(self, spellings: pl.DataFrame) -> None:
        words = spellings.filter(pl.col("plain").is_null()).select("position", "raw")
        found = words.filter(pl.col("raw").str.contains(totals.LABEL))
        for at, label in found.head(totals.MAX_CANDIDATES + 1).iter_rows():
            self.total_labels[at].add(label)

    def _read(self, cells: pl.Series, reading: Reading, spellings: pl.DataFrame) -> list[pl.Series]:
        """The column's values, and for a column of a guessed type its stray cells."""
        if reading.way == "declared":
            return [cells]
        if reading.type == "text":
            marked = spellings["raw"].str.ends_with(STORED).any()
            return [cells.str.strip_suffix(STORED) if marked else cells]
        dtype = DTYPES[reading.type]
        if reading.way == "point" and not spellings["plain"].has_nulls():
            values = cells.cast(pl.Float64).cast(dtype)
        else:
            value = _value(reading).cast(dtype, strict=False)
            known = spellings.select("raw", value=value).unique("raw")
            values = cells.replace_strict(known["raw"], known["value"], default=None).cast(dtype)
        count = values.null_count() - cells.null_count()
        self._strays[cells.name] += count
        strays = cells.clear(len(cells))
        if count:
            strays = pl.select(pl.when(values.is_null()).then(as_shown(pl.lit(cells)))).to_series()
        return [values, strays.alias(STRAY + cells.name)]


def _value(reading: Reading) -> pl.Expr:
    if reading.way in ORDERS:
        return pl.coalesce(reading.way, from_number(pl.col("point")))
    if reading.way in ("point", "comma"):
        # The column's mark settles only the cells that could be read both ways.
        return pl.coalesce(reading.way, "point", "comma")
    return pl.col(reading.way)
