"""Refuses what is no query, and a query about the engine rather than the tables.

The sandbox already keeps every statement from files and from writing. It cannot hide its own
settings, which hold paths, so these are refused by name. DuckDB gives no tree for a PIVOT, and a
statement's type proves nothing (`COPY (PIVOT ...)` has that of a PIVOT): hence tokens.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import duckdb

from reader.errors import ReaderError
from reader.rows.sql.pivots import SqlToken, subqueries_in_stand_ins, with_stand_ins
from reader.rows.sql.tree import Node, Parser, function_of, nodes

_OPENERS = ("select", "with", "from", "values", "table", "describe", "summarize")
_PIVOTS = ("pivot", "unpivot", "pivot_wider", "pivot_longer")
_GENERATORS = {"range", "generate_series", "unnest", "repeat", "json_each", "json_tree"}
_AGGREGATES = {"histogram"}  # only the tree tells them from the table function of their name
_PRYING = {
    *("current_setting", "getenv", "getvariable", "json_serialize_plan", "write_log"),
    *("current_query_id", "current_connection_id", "current_transaction_id", "txid_current"),
}
# What is assumed of a PIVOT that has no tree even with stand-ins for its values.
_ANY_PIVOT = "SELECT sum(COLUMNS(*)) FROM (SELECT NULL)"
_ONE_QUERY = (
    "sql is one query that only reads: SELECT, WITH, PIVOT or UNPIVOT. Join its steps with WITH; "
    "to get a file, add save_as."
)
ONLY_TABLES = "A query sees only what tables names: give each file there, and use its name."


class CheckedQuery(NamedTuple):
    """A query that may run."""

    words: Sequence[str]  # its tokens, in lower case and without double quotes
    tree: Node
    is_assumed: bool = False  # the query has no tree, and `tree` is that of _ANY_PIVOT


def check(connection: duckdb.DuckDBPyConnection, sql: str) -> CheckedQuery:
    """Raises unless the query is allowed."""
    statements = [] if "\0" in sql else connection.extract_statements(sql)
    tokens = _tokens(sql)
    words = [token.word for token in tokens]
    opener = next((word for word in words if word != "("), "")
    reads = [s for s in statements if s.type.name in ("SELECT", "MULTI")]
    if len(statements) != 1 or not reads or opener not in (*_OPENERS, *_PIVOTS):
        raise ReaderError(_ONE_QUERY)
    functions, views = _denied()
    for word, following in pairwise([*words, ""]):
        if word.strip("'") in views or (word in functions and following == "("):
            raise ReaderError(f"{word} cannot be used. {ONLY_TABLES}")
    parser = Parser(connection)
    query = _parsed(parser, sql, tokens)
    for node in nodes([query.tree, *subqueries_in_stand_ins(parser, query.tree)]):
        if node.get("type") == "TABLE_FUNCTION" and function_of(node["function"]) in _AGGREGATES:
            raise ReaderError(f"histogram is an aggregate: SELECT histogram(x). {ONLY_TABLES}")
    return query


def _parsed(parser: Parser, sql: str, tokens: Sequence[SqlToken]) -> CheckedQuery:
    words = [token.word for token in tokens]
    if tree := parser.parse(sql) or parser.parse(with_stand_ins(sql, tokens)):
        return CheckedQuery(words, tree)
    if not {*words}.isdisjoint(_PIVOTS) and _AGGREGATES.isdisjoint(words):
        return CheckedQuery(words, parser.query(_ANY_PIVOT), is_assumed=True)
    raise ReaderError(_ONE_QUERY)


def _tokens(sql: str) -> list[SqlToken]:
    # The parser takes some characters outside ASCII for spaces, and others for letters. Either
    # way the strings must be the same, or one could hide a name from this check.
    text = re.sub(r"[^\w\x00-\x7f]", lambda odd: " " * len(odd[0].encode()), sql).encode()
    starts = [*duckdb.tokenize(text.decode()), (len(text), None)]
    if not sql.isascii() and _strings(starts) != _strings(duckdb.tokenize(sql)):
        raise ReaderError("sql has a special character against a quote. Put a plain space there.")
    return [
        SqlToken(_unquoted(text[start:end].decode().strip().lower()), start)
        for (start, kind), (end, _) in pairwise(starts)
        if kind != duckdb.token_type.comment
    ]


def _unquoted(word: str) -> str:
    return word[1:-1].replace('""', '"') if word[:1] == '"' else word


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
    functions = {name for name, _ in listed} - _GENERATORS - _AGGREGATES
    return functions | _PRYING, {name for (name,) in views}
