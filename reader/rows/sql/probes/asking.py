"""Runs a probe: one SELECT of a query with further items, and figures over its rows."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import duckdb

from reader.rows.sql.lineage import Lineage
from reader.rows.sql.pivots import before_pivot
from reader.rows.sql.tree import (
    Node,
    Parser,
    Scope,
    arguments_of,
    calls_in,
    is_adding,
    is_window,
    scopes,
    with_aliases_written_out,
)


class Summand(NamedTuple):
    """An expression that is added up, and over which rows."""

    rows: Scope
    term: Node
    condition: Node | None = None  # the FILTER of its sum


def summands_of(scope: Scope, call: Node) -> list[Summand]:
    """What a call of sum or mean adds up, over all groups of its scope."""
    rows = scope if is_window(call) else scope.ungrouped()
    condition = call.get("filter") or call.get("filter_expr")
    return [Summand(rows, term, condition) for term in arguments_of(call)]


def adding_calls(scope: Scope) -> Iterator[Node]:
    return filter(is_adding, calls_in(scope.select))


class Prober:
    """One query, and the connection on which its probes run."""

    def __init__(
        self, connection: duckdb.DuckDBPyConnection, query: Node, lineage: Lineage
    ) -> None:
        self.query, self.lineage, self.parser = query, lineage, Parser(connection)
        self._connection = connection
        self._answers: dict[str, list[tuple[Any, ...]]] = {}

    def scopes(self) -> Iterator[Scope]:
        """Every SELECT of the query, and the one that each PIVOT stands for."""
        for scope in scopes(self.query):
            yield scope
            if pivoted := before_pivot(self.parser, scope):
                yield pivoted

    def figures(self, scope: Scope, figures: str, **items: Node) -> tuple[Any, ...] | None:
        """The one row of `figures` over a scope with these further items, unless it starts at 0."""
        found = self.rows(scope, figures, **items)
        return found[0] if found and found[0][0] else None

    def rows(self, scope: Scope, figures: str, **items: Node) -> list[tuple[Any, ...]] | None:
        """The `figures`, grouped by all that are no aggregates, over a scope with these items.

        None where the items have no meaning there, as when dates are subtracted.
        """
        named = [item | {"alias": name} for name, item in items.items()]
        probe = scope.alone() | {"select_list": [*scope.select["select_list"], *named]}
        for where in _conditions_to_try(scope):
            with suppress(duckdb.ProgrammingError, duckdb.DataError):
                inner = self.parser.write(probe | {"where_clause": where})
                return self._answer(f"SELECT {figures} FROM ({inner}) GROUP BY ALL")
        return None

    def _answer(self, sql: str) -> list[tuple[Any, ...]]:
        if sql not in self._answers:
            self._answers[sql] = self._connection.sql(sql).fetchall()
        return self._answers[sql]


def _conditions_to_try(scope: Scope) -> list[Node | None]:
    """The scope's WHERE; the same without aliases; and none, since a correlated one cannot run."""
    if not (where := scope.select["where_clause"]):
        return [None]
    written_out = with_aliases_written_out(where, scope.items)
    return [where, None] if written_out == where else [where, written_out, None]
