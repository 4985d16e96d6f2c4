"""A PIVOT that does not list its values has no tree, so it is given a stand-in for them.

The query can then be checked and rewritten like any other. Before it runs, the values are looked up
and put in the stand-in's place.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import duckdb

from reader.errors import ReaderError
from reader.rows.sql.task import identifier, literal
from reader.rows.sql.tree import (
    GROUPED_BY_ALL,
    Node,
    Parser,
    Scope,
    changed,
    is_column,
    literal_of,
    nodes,
    scopes,
)

STAND_IN = "\x1evalues:"  # starts the one listed value; a subquery that gives the values may follow

_AFTER_PIVOT_COLUMNS = {
    *("using", "group", "order", "limit", "offset", "union", "except", "intersect", ")", ";", ""),
}
_QUERY_OPENERS = {"select", "from", "with", "values"}
_NESTING = {"(": 1, "[": 1, ")": -1, "]": -1}
_VALUES = "SELECT DISTINCT x::VARCHAR FROM t WHERE x IS NOT NULL ORDER BY 1"  # as DuckDB finds them


class SqlToken(NamedTuple):
    word: str  # in lower case, without double quotes
    start: int  # in the query's UTF-8


class _PivotColumn(NamedTuple):
    """Where a column after ON stands in the query's UTF-8."""

    start: int
    values: int  # its `IN (SELECT ...)`, or else its end
    end: int


def with_stand_ins(sql: str, tokens: Sequence[SqlToken]) -> str:
    """The query with a stand-in wherever a PIVOT lists no values."""
    text = sql.encode()
    ended = [*tokens, SqlToken("", len(text))]
    pivots = [at for at, token in enumerate(tokens) if token.word in ("pivot", "pivot_wider")]
    columns = {column for at in pivots for column in _unlisted_columns(ended[at:])}
    for start, values, end in sorted(columns, reverse=True):
        expression, subquery = text[start:values].decode(), text[values:end].decode()[len("in") :]
        listed = f"({expression}\n) IN ({literal(STAND_IN + subquery)}) "
        text = text[:start] + listed.encode() + text[end:]
    return text.decode()


def _unlisted_columns(tokens: Sequence[SqlToken]) -> Iterator[_PivotColumn]:
    """The columns after a PIVOT's ON that list no values."""
    level = list(_outside_brackets(tokens))
    following = {token: after.word for token, after in pairwise(tokens)}
    ons = [at for at, token in enumerate(level) if token.word == "on"]  # the others are of joins
    column: list[SqlToken] = []
    for token in level[ons[-1] + 1 :] if ons else ():
        if token.word != "," and token.word not in _AFTER_PIVOT_COLUMNS:
            column.append(token)
            continue
        values = next((word for word in column if word.word == "in"), token)
        if column and (values is token or following[column[-1]] in _QUERY_OPENERS):
            yield _PivotColumn(column[0].start, values.start, token.start)
        if token.word != ",":
            return
        column = []


def _outside_brackets(tokens: Sequence[SqlToken]) -> Iterator[SqlToken]:
    """The tokens on the level of the first, up to the bracket that closes it."""
    depth = 0
    for token in tokens:
        if not depth:
            yield token
        if (depth := depth + _NESTING.get(token.word, 0)) < 0:
            return


def has_stand_ins(tree: Node) -> bool:
    return any(map(_is_stand_in, nodes(tree)))


def _is_stand_in(node: Node) -> bool:
    return (literal_of(node) or "").startswith(STAND_IN)


def subqueries_in_stand_ins(parser: Parser, query: Node) -> list[Node]:
    """The trees of the subqueries that give a PIVOT's values, which the query's own lacks."""
    texts = (_subquery_of(node) for node in nodes(query) if _is_stand_in(node))
    trees = [parser.parse(f"FROM {text}") for text in texts if text]
    if not all(trees):
        raise ReaderError("A PIVOT's values cannot come from another PIVOT. Name that in WITH.")
    return [tree for tree in trees if tree]


def _subquery_of(stand_in: Node) -> str:
    return str(stand_in["literal"]["text"]).removeprefix(STAND_IN)


def with_values(connection: duckdb.DuckDBPyConnection, query: Node) -> Node:
    """The query with each PIVOT's values listed. A stand-in stays where there is no value."""
    if not has_stand_ins(query):
        return query
    query = changed(query, dict)  # a copy
    for scope in scopes(query):
        for pivot in scope.select["from_table"].get("pivots", ()):
            if has_stand_ins(pivot):
                pivot["entries"] = _entries(connection, scope, pivot) or pivot["entries"]
    return query


def _entries(connection: duckdb.DuckDBPyConnection, scope: Scope, pivot: Node) -> list[Node]:
    """The entries that list the values of one of a PIVOT's columns."""
    parser, (entry,) = Parser(connection), pivot["entries"]
    stand_in = entry["star_expr"]
    if subquery := _subquery_of(stand_in):
        select = parser.query(f"SELECT #1::VARCHAR FROM {subquery}")
    else:
        select = parser.query(_VALUES, x=pivot["pivot_expressions"][0])
        select["from_table"] = scope.select["from_table"]["source"]
    found = connection.sql(parser.write(select | {"cte_map": {"map": scope.ctes}})).fetchall()
    literals = (stand_in["literal"] | {"text": value} for (value,) in dict.fromkeys(found))
    return [entry | {"star_expr": stand_in | {"literal": value}} for value in literals]


def without_stand_ins(rows: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """The rows less the columns that a PIVOT without any value made of its stand-in."""
    names = [name for name in rows.columns if STAND_IN not in name]
    return rows if names == rows.columns else rows.select(", ".join(map(identifier, names)))


def pivot_expressions(table: Node) -> list[Node]:
    """The expressions whose values a PIVOT makes columns of."""
    return [key for pivot in table["pivots"] for key in pivot["pivot_expressions"]]


def before_pivot(parser: Parser, scope: Scope) -> Scope | None:
    """For a scope that selects from a PIVOT, the SELECT that has a row for each of its cells."""
    table = scope.select["from_table"]
    if not table.get("aggregates"):
        return None
    items = [*table["aggregates"], *pivot_expressions(table)]
    if table["groups"]:
        groups = list(map(parser.column, table["groups"]))
    else:  # it groups by all other columns
        used = {node["column_names"][-1].lower() for node in nodes(items) if is_column(node)}
        names = ", ".join(map(identifier, sorted(used)))
        groups = [parser.expression(f"* EXCLUDE ({names})" if used else "*")]
    select = scope.ungrouped().select | {
        "select_list": [*items, *groups],
        "from_table": table["source"],
        "where_clause": None,
        "aggregate_handling": GROUPED_BY_ALL,
    }
    return Scope(select, scope.ctes)
