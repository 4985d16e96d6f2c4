"""A query as the tree that DuckDB's parser gives, to be looked at, changed and written again."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import duckdb

Node = dict[str, Any]

GROUPED_BY_ALL = "FORCE_AGGREGATES"  # a SELECT's `aggregate_handling`

_ADDING = {"sum", "fsum", "kahan_sum", "sumkahan", "list_sum", "avg", "favg", "mean", "list_avg"}


class Scope(NamedTuple):
    """One SELECT, and the tables of WITH that it can see."""

    select: Node
    ctes: Sequence[Node] = ()
    dropped: Sequence[Node] = ()  # the items that `ungrouped` took out of it

    @property
    def items(self) -> Sequence[Node]:
        """The items of the SELECT as it was written."""
        return self.dropped or self.select["select_list"]

    def with_clauses(self, **clauses: Any) -> "Scope":
        return self._replace(select=self.select | clauses)

    def every_group(self) -> "Scope":
        """The scope with the groups and rows that HAVING and QUALIFY would drop."""
        return self.with_clauses(having=None, qualify=None)

    def ungrouped(self) -> "Scope":
        """The scope's rows before they are grouped, with no item."""
        rows = self.every_group().with_clauses(
            select_list=[],
            group_expressions=[],
            group_sets=[],
            aggregate_handling="STANDARD_HANDLING",
        )
        return rows._replace(dropped=self.items)

    def alone(self) -> Node:
        """The SELECT as a query of its own, without DISTINCT, ORDER BY and LIMIT."""
        return self.select | {"cte_map": {"map": self.ctes}, "modifiers": []}


class Parser:
    """Turns SQL into trees and back."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection = connection
        self._answers: dict[tuple[str, str], str] = {}

    def parse(self, sql: str) -> Node | None:
        """The query's tree. DuckDB gives none for a PIVOT that does not list its values."""
        parsed = json.loads(self._ask("json_serialize_sql", sql))
        return None if parsed["error"] else parsed["statements"][0]["node"]

    def write(self, query: Node) -> str:
        statements = {"error": False, "statements": [{"node": query}]}
        return self._ask("json_deserialize_sql", json.dumps(statements))

    def text(self, expression: Node) -> str:
        """An expression as SQL."""
        query = self.query("SELECT 1") | {"select_list": [expression | {"alias": ""}]}
        return self.write(query).removeprefix("SELECT ")

    def name(self, item: Node) -> str:
        """The name that DuckDB gives the column of a SELECT's item."""
        name: str = item["alias"] or (item["column_names"][-1] if is_column(item) else "")
        return name or self.text(item)

    def query(self, template: str, **parts: Node) -> Node:
        """The tree of a query, with `parts` in place of the columns of those names."""

        def filled(node: Node) -> Node:
            part = parts.get(node["column_names"][0]) if is_column(node) else None
            return node if part is None else {**part, "alias": ""}

        if (query := self.parse(template)) is None:
            raise duckdb.SerializationException(template)
        return changed(query, filled)

    def expression(self, template: str, **parts: Node) -> Node:
        """The tree of an expression, with `parts` as in `query`."""
        expression: Node = self.query(f"SELECT {template}", **parts)["select_list"][0]
        return expression

    def column(self, *path: str) -> Node:
        """The reference to a column, by its name or by its table's and its own."""
        return self.expression("x") | {"column_names": list(path)}

    def over(self, select: str, subquery: Node) -> Node:
        """The tree of `select FROM (subquery)`."""
        query = self.query(f"{select} FROM (SELECT 1)")
        query["from_table"]["subquery"]["node"] = subquery
        return query

    def _ask(self, function: str, text: str) -> str:
        if (function, text) not in self._answers:
            found = self._connection.execute(f"SELECT {function}(?)", [text]).fetchall()
            self._answers[function, text] = str(found[0][0])
        return self._answers[function, text]


def nodes(tree: Any, subqueries: bool = True) -> Iterator[Node]:
    """Every node of a tree or of a list of trees, each before those inside it."""
    waiting = [tree]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting += reversed(value)
        elif isinstance(value, dict):
            yield value
            if subqueries or value.get("class") != "SUBQUERY":
                waiting += reversed(value.values())


def changed(tree: Node, change: Callable[[Node], Node]) -> Node:
    """A copy of the tree with `change` applied to each node, after those inside it."""

    def copy(value: Any) -> Any:
        if isinstance(value, list):
            return [copy(item) for item in value]
        return changed(value, change) if isinstance(value, dict) else value

    return change({key: copy(value) for key, value in tree.items()})


def scopes(tree: Any, ctes: Sequence[Node] = ()) -> Iterator[Scope]:
    """Every SELECT of a query, each after those that it reads."""
    if isinstance(tree, list):
        for item in tree:
            yield from scopes(item, ctes)
    elif isinstance(tree, dict):
        for cte in tree.get("cte_map", {}).get("map", ()):
            yield from scopes(cte, ctes)
            ctes = [*(outer for outer in ctes if outer["key"] != cte["key"]), cte]
        yield from scopes([value for key, value in tree.items() if key != "cte_map"], ctes)
        if tree.get("type") == "SELECT_NODE":
            yield Scope(tree, ctes)


def tables_in(source: Node) -> list[Node]:
    """The tables and subqueries of a FROM, through its joins and pivots."""
    inner = [source[key] for key in ("left", "right", "source") if key in source]
    return [table for part in inner for table in tables_in(part)] or [source]


def branches_of(query: Node) -> list[Node]:
    """The SELECTs whose rows a query gives: itself, or those of a UNION."""
    inner = query.get("children") or [query[key] for key in ("left", "right") if key in query]
    return [select for part in inner for select in branches_of(part)] or [query]


def sources_of(scope: Scope) -> list[list[Scope]]:
    """For each subquery or table of WITH that a scope selects from, its branches."""
    places = {cte["key"].lower(): at for at, cte in enumerate(scope.ctes)}
    sources = []
    for table in tables_in(scope.select["from_table"]):
        if table["type"] == "SUBQUERY":
            query, ctes = table["subquery"]["node"], scope.ctes
        elif (at := places.get(table.get("table_name", "").lower())) is not None:
            query, ctes = scope.ctes[at]["value"]["query_node"], scope.ctes[:at]
        else:
            continue
        branches = {*map(id, branches_of(query))}
        sources.append([inner for inner in scopes(query, ctes) if id(inner.select) in branches])
    return sources


def calls_in(select: Node) -> list[Node]:
    """The calls of functions in a SELECT's own items and clauses."""
    clauses = [select[key] for key in ("select_list", "having", "qualify", "modifiers")]
    return [node for node in nodes(clauses, subqueries=False) if function_of(node)]


def added_terms(query: Node) -> list[Node]:
    """The expressions of which a query takes a sum or a mean."""
    return [term for call in filter(is_adding, nodes(query)) for term in arguments_of(call)]


def with_aliases_written_out(expression: Node, items: Sequence[Node]) -> Node:
    """The expression with each alias of these items replaced by what it stands for."""
    aliases = {item["alias"].lower(): item for item in items if item["alias"]}

    def written_out(node: Node) -> Node:
        name = ".".join(node["column_names"]).lower() if is_column(node) else ""
        return aliases[name] | {"alias": ""} if name in aliases else node

    return changed(expression, written_out)


def is_column(node: Node) -> bool:
    return node.get("class") == "COLUMN_REF"


def is_window(node: Node) -> bool:
    return node.get("class") == "WINDOW"


def is_adding(node: Node) -> bool:
    """Whether the node takes a sum or a mean."""
    return function_of(node) in _ADDING


def function_of(node: Node) -> str:
    """The name of the function or arithmetic operator that a node calls; empty for other nodes."""
    return str(node.get("function_name", "")).lower()


def arguments_of(call: Node) -> list[Node]:
    return [argument["expression"] for argument in call["arguments"]]


def with_arguments(call: Node, arguments: Sequence[Node]) -> Node:
    pairs = zip(call["arguments"], arguments, strict=True)
    return {**call, "arguments": [{**old, "expression": new} for old, new in pairs]}


def literal_of(node: Node) -> str | None:
    """The text of a number or a string that stands in the query; None for other nodes."""
    return node["literal"].get("text") if node.get("class") == "CONSTANT" else None
