"""The columns of a query's result: from DuckDB's many types to the few that a table has."""

from collections.abc import Sequence

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from reader.rows.sql.task import unique_names
from reader.sheets.table import ROW, ColumnType

_INT64_LIMIT = 2**63
_DAY = 86_400_000_000  # microseconds
_FIRST_DAY, _LAST_DAY = -719_162, 2_932_896  # of the years 1 to 9999; DuckDB also has 'infinity'

# DuckDB's type: the cast that it needs, and the narrowest type that may hold its values.
_TYPES: dict[str, tuple[str, ColumnType]] = {
    **dict.fromkeys(("tinyint", "smallint", "integer", "bigint", "hugeint"), ("", "integer")),
    **dict.fromkeys(("utinyint", "usmallint", "uinteger", "ubigint"), ("", "integer")),
    **dict.fromkeys(("double", "decimal"), ("", "number")),
    "float": ("::VARCHAR::DOUBLE", "number"),  # or 0.1 would become 0.10000000149
    **dict.fromkeys(("date", "timestamp"), ("", "date")),  # date_trunc gives timestamps
    **dict.fromkeys(("timestamp_s", "timestamp_ms", "timestamp_ns"), ("::TIMESTAMP", "date")),
    "timestamp with time zone": ("::TIMESTAMP", "date"),
    "time": (" + INTERVAL 0 SECOND", "time"),  # DuckDB also has 24:00
    "boolean": ("", "boolean"),
    "varchar": ("", "text"),
}


class OutputColumn:
    """One column of a result, whose type is only known once all its cells have been taken."""

    def __init__(self, name: str, type: duckdb.sqltypes.DuckDBPyType) -> None:
        self.name = name
        self.cast, self.kind = _TYPES.get(type.id, ("::VARCHAR", "text"))
        self.decimal = type.id == "decimal"
        self.lost = False  # it had infinite values, which are stored as empty
        if self.decimal and str(type).endswith(",0)"):
            self.kind = "integer"

    def take(self, cells: pa.Array) -> pa.Array:
        """The cells to store. They may widen the column's type."""
        if self.kind == "integer" and not pa.types.is_signed_integer(cells.type):
            ends = pc.min_max(cells).as_py().values()
            if any(abs(end or 0) >= _INT64_LIMIT for end in ends):
                self.kind = "text"  # as a float, a long reference would lose digits
        elif pa.types.is_floating(cells.type):
            cells = self._only(cells, pc.is_finite(cells))
        elif self.kind in ("date", "datetime"):
            cells = self._only(cells, _in_calendar(cells))
            if _has_times(cells):
                self.kind = "datetime"
        return cells

    def _only(self, cells: pa.Array, kept: pa.Array) -> pa.Array:
        """The cells, empty where `kept` is false."""
        if not kept.false_count:
            return cells
        self.lost = True
        return pc.if_else(kept, cells, None)


def _in_calendar(cells: pa.Array) -> pa.Array:
    """True on the dates or timestamps that Python can hold."""
    if cells.type == pa.date32():
        ticks, per_day = cells.view("int32"), 1
    else:
        ticks, per_day = cells.view("int64"), _DAY
    from_first = pc.greater_equal(ticks, _FIRST_DAY * per_day)
    return pc.and_(from_first, pc.less(ticks, (_LAST_DAY + 1) * per_day))


def _has_times(cells: pa.Array) -> bool:
    """Whether any of the dates or timestamps is not at midnight."""
    if cells.type == pa.date32():
        return False
    return bool(pc.any(pc.not_equal(cells, pc.floor_temporal(cells))).as_py())


def outputs_of(
    names: Sequence[str], types: Sequence[duckdb.sqltypes.DuckDBPyType]
) -> list[OutputColumn]:
    # The product's own columns start with a control character, and its `_row` is a number.
    names = [
        "row" if name == ROW and type.id not in ("bigint", "integer") else name.lstrip("\x1e\x1f")
        for name, type in zip(names, types, strict=True)
    ]
    return list(map(OutputColumn, unique_names([name or "column" for name in names]), types))
