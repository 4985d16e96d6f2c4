"""A query as the tree that DuckDB's parser gives, to be looked at, changed and written again."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import duckdb

Node = dict[str, Any]

_VALUES = b"\nIN (NULL) "
_AFTER_PIVOT_COLUMNS = {"using", "group", "order", "limit", "union", ")", ";", ""}
_NESTING = {"(": 1, "[": 1, ")": -1, "]": -1}


class SqlToken(NamedTuple):
    word: str  # in lower case, without double quotes
    start: int  # in the query's UTF-8


class Scope(NamedTuple):
    """One SELECT, and the tables of WITH that it can see."""

    select: Node
    ctes: Sequence[Node]


class Parser:
    """Turns SQL into trees and back."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection = connection
        self._templates: dict[str, Node] = {}

    def parse(self, sql: str) -> Node | None:
        """The query's tree. DuckDB gives none for a PIVOT that does not list its values."""
        parsed = json.loads(self._ask("json_serialize_sql", sql))
        return None if parsed["error"] else parsed["statements"][0]["node"]

    def write(self, query: Node) -> str:
        statements = {"error": False, "statements": [{"node": query}]}
        return self._ask("json_deserialize_sql", json.dumps(statements))

    def text(self, expression: Node) -> str:
        """An expression as SQL, which is also the name that DuckDB gives its column."""
        query = self.parse("SELECT 1") or {}
        written = self.write(query | {"select_list": [expression | {"alias": ""}]})
        return written.removeprefix("SELECT ")

    def expression(self, template: str, **parts: Node) -> Node:
        """The tree of an expression, with `parts` in place of the columns of those names."""

        def filled(node: Node) -> Node:
            part = parts.get(node["column_names"][0]) if is_column(node) else None
            return node if part is None else {**part, "alias": ""}

        if template not in self._templates:
            query = self.parse(f"SELECT {template}")
            assert query
            self._templates[template] = query["select_list"][0]
        return changed(self._templates[template], filled)

    def _ask(self, function: str, text: str) -> str:
        return str(self._connection.execute(f"SELECT {function}(?)", [text]).fetchall()[0][0])


def with_pivot_values(sql: str, tokens: Sequence[SqlToken]) -> str:
    """The query with a stand-in for the values of each PIVOT, which gives it a tree to look at."""
    text = sql.encode()
    pivots = [at for at, token in enumerate(tokens) if token.word in ("pivot", "pivot_wider")]
    ended = [*tokens, SqlToken("", len(text))]
    places = {place for at in pivots for place in _ends_of_pivot_columns(ended[at:])}
    for place in sorted(places, reverse=True):
        text = text[:place] + _VALUES + text[place:]
    return text.decode()


def _ends_of_pivot_columns(tokens: Sequence[SqlToken]) -> Iterator[int]:
    """Where each column after a PIVOT's ON ends, unless it lists its values."""
    level = list(_outside_brackets(tokens))
    ons = [at for at, token in enumerate(level) if token.word == "on"]  # the others are of joins
    listed = False
    for word, start in level[ons[-1] :] if ons else ():
        if word == "," or word in _AFTER_PIVOT_COLUMNS:
            if not listed:
                yield start
            if word != ",":
                return
        listed = word == "in" or (listed and word != ",")


def _outside_brackets(tokens: Sequence[SqlToken]) -> Iterator[SqlToken]:
    """The tokens on the level of the first, up to the bracket that closes it."""
    depth = 0
    for token in tokens:
        if not depth:
            yield token
        if (depth := depth + _NESTING.get(token.word, 0)) < 0:
            return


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
    """Every SELECT of a query."""
    if isinstance(tree, list):
        for item in tree:
            yield from scopes(item, ctes)
    elif isinstance(tree, dict):
        for cte in tree.get("cte_map", {}).get("map", ()):
            yield from scopes(cte, ctes)
            ctes = [*(outer for outer in ctes if outer["key"] != cte["key"]), cte]
        if tree.get("type") == "SELECT_NODE":
            yield Scope(tree, ctes)
        yield from scopes([value for key, value in tree.items() if key != "cte_map"], ctes)


def is_column(node: Node) -> bool:
    return node.get("class") == "COLUMN_REF"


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
