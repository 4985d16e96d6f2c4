"""`query_rows`: one SQL query over named tables. Only workers import DuckDB.

In the server, `operation` reads the `tables` and loads the `result`; `task` is what it hands to a
worker. There, `guard` checks the text, `sandbox` runs it and `storing` writes its rows.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reader.call import Call
    from reader.paging.results import Rows


def query_rows(call: "Call", *, sql: str, tables: object) -> "Rows":
    from reader.rows.sql.operation import answer  # with polars, which a worker seldom needs

    return answer(call, sql, tables)
