"""The columns of a query's result: from DuckDB's many types to the few that a table has."""

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from reader.rows.sql.task import apart
from reader.sheets.table import ROW, ColumnType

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


class Output:
    def __init__(self, name: str, type: duckdb.sqltypes.DuckDBPyType) -> None:
        self.name = name
        self.cast, self.kind = _TYPES.get(type.id, ("::VARCHAR", "text"))
        self.decimal = type.id == "decimal"
        self.lost = False
        if self.decimal and str(type).endswith(",0)"):
            self.kind = "integer"

    def take(self, cells: pa.Array) -> pa.Array:
        """The cells to store. They may widen the column's type."""
        if self.kind == "integer" and not pa.types.is_signed_integer(cells.type):
            ends = pc.min_max(cells).as_py().values()
            if any(abs(end or 0) >= 2**63 for end in ends):
                self.kind = "text"  # as a float, a long reference would lose digits
        elif pa.types.is_floating(cells.type):
            cells = self._only(cells, pc.is_finite(cells))
        elif self.kind in ("date", "datetime"):
            day = 1 if cells.type == pa.date32() else _DAY
            ticks = cells.view("int32" if day == 1 else "int64")
            from_first = pc.greater_equal(ticks, _FIRST_DAY * day)
            cells = self._only(cells, pc.and_(from_first, pc.less(ticks, (_LAST_DAY + 1) * day)))
            if day > 1 and pc.any(pc.not_equal(cells, pc.floor_temporal(cells))).as_py():
                self.kind = "datetime"
        return cells

    def _only(self, cells: pa.Array, kept: pa.Array) -> pa.Array:
        if not kept.false_count:
            return cells
        self.lost = True
        return pc.if_else(kept, cells, None)


def outputs_of(rows: duckdb.DuckDBPyRelation) -> list[Output]:
    # The product's own columns start with a control character, and its `_row` is a number.
    types = rows.types
    names = [
        "row" if name == ROW and type.id not in ("bigint", "integer") else name.lstrip("\x1e\x1f")
        for name, type in zip(rows.columns, types, strict=True)
    ]
    return list(map(Output, apart([name or "column" for name in names]), types))
