"""Refuses what is no query, and a query about the engine rather than the tables.

The sandbox already keeps every statement from files and from writing. It cannot hide its own
settings, which hold paths, so these are refused by name. DuckDB gives no tree for a PIVOT, and a
statement's type proves nothing (`COPY (PIVOT ...)` has that of a PIVOT): hence tokens.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import duckdb

from reader.errors import ReaderError

_OPENERS = ("select", "with", "from", "values", "table", "describe", "summarize")
_PIVOTS = ("pivot", "unpivot", "pivot_wider", "pivot_longer")
_GENERATORS = {"range", "generate_series", "unnest", "repeat", "json_each", "json_tree"}
_PRYING = {
    *("current_setting", "getenv", "getvariable", "json_serialize_plan", "write_log"),
    *("current_query_id", "current_connection_id", "current_transaction_id", "txid_current"),
}
ONLY_TABLES = "A query sees only what tables names: give each file there, and use its name."


def check(connection: duckdb.DuckDBPyConnection, sql: str) -> list[str]:
    """Raises unless the query is allowed; gives its tokens in lower case, without quotes."""
    statements = [] if "\0" in sql else connection.extract_statements(sql)
    tokens = _tokens(sql)
    opener = next((token for token in tokens if token != "("), "")
    reads = [s for s in statements if s.type.name in ("SELECT", "MULTI")]
    if len(statements) != 1 or not reads or opener not in (*_OPENERS, *_PIVOTS):
        raise ReaderError(
            "sql is one query that only reads: SELECT, WITH, PIVOT or UNPIVOT. Join its steps "
            "with WITH; to get a file, add save_as."
        )
    functions, views = _denied()
    for token, following in pairwise([*tokens, ""]):
        if token.strip("'") in views or (token in functions and following == "("):
            raise ReaderError(f"{token} cannot be used. {ONLY_TABLES}")
    return tokens


def _tokens(sql: str) -> list[str]:
    # The parser takes some characters outside ASCII for spaces, and others for letters. Either
    # way the strings must be the same, or one could hide a name from this check.
    text = re.sub(r"[^\w\x00-\x7f]", lambda odd: " " * len(odd[0].encode()), sql).encode()
    starts = [*duckdb.tokenize(text.decode()), (len(text), None)]
    if not sql.isascii() and _strings(starts) != _strings(duckdb.tokenize(sql)):
        raise ReaderError("sql has a special character against a quote. Put a plain space there.")
    tokens = [
        text[start:end].decode().strip().lower()
        for (start, kind), (end, _) in pairwise(starts)
        if kind != duckdb.token_type.comment
    ]
    return [token[1:-1].replace('""', '"') if token[:1] == '"' else token for token in tokens]


def _strings(starts: Sequence[tuple[int, object]]) -> list[int]:
    return [start for start, kind in starts if kind == duckdb.token_type.string_const]


@cache
def _denied() -> tuple[set[str], set[str]]:
    """The functions and the views that no query may use.

    They come from the engine's own catalogue, so that those of a later release are denied too.
    """
    with duckdb.connect() as connection:
        listed = connection.sql(
            "SELECT function_name, macro_definition FROM duckdb_functions() "
            "WHERE function_type IN ('table', 'table_macro', 'macro')"
            " AND (function_type != 'macro' OR macro_definition ILIKE '%select%'"
            " OR macro_definition ILIKE '%setting%')"
        ).fetchall()
        views = connection.sql(
            "SELECT if(schema_name = 'information_schema', schema_name, view_name) "
            "FROM duckdb_views()"
        ).fetchall()
    return {name for name, _ in listed} - _GENERATORS | _PRYING, {name for (name,) in views}
