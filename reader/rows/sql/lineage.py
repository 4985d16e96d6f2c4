"""Which columns of the tables an expression stands on, through the aliases of a query.

Names are followed without regard to their scope, so the answer may hold a column too many.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from reader.language.folding import fold
from reader.rows.sql.task import SqlColumn, SqlTable
from reader.rows.sql.tree import Node, arguments_of, branches_of, function_of, is_column, nodes

_UNNAMED = ("STAR", "POSITIONAL_REFERENCE")  # the classes of node that take columns by no name
_COUNTING = {"count", "approx_count_distinct", "sign", "ntile"}


class Lineage:
    """The names of one query."""

    def __init__(self, query: Node, tables: Sequence[SqlTable]) -> None:
        self._columns: dict[str, list[SqlColumn]] = defaultdict(list)
        self._aliases: dict[str, list[Node]] = defaultdict(list)
        self._united: dict[str, list[Node]] = defaultdict(list)  # under a name, in a UNION
        self._tables: dict[str, set[SqlColumn]] = defaultdict(set)  # by the name in FROM
        self._by_place = False  # some columns get their names by their place, not by AS
        for table in tables:
            for column in table.columns:
                self._columns[fold(column.name)].append(column)
        self._all = {column for table in tables for column in table.columns}
        by_name = {fold(table.name): set(table.columns) for table in tables}
        for node in nodes(query):
            if "class" in node and node["alias"]:
                self._aliases[fold(node["alias"])].append(node)
            elif node.get("type") in ("BASE_TABLE", "SUBQUERY") and "class" not in node:
                name = fold(node.get("table_name", ""))
                self._tables[fold(node["alias"]) or name] |= by_name.get(name, self._all)
            if node.get("type") == "SET_OPERATION_NODE" and node is not query:
                self._by_place = True
                self._unite(branches_of(node))

    def _unite(self, branches: Sequence[Node]) -> None:
        """Notes the items of a UNION under the names that its first branch gives their places."""
        for first, *others in zip(*(b.get("select_list", ()) for b in branches), strict=False):
            if first["alias"] or is_column(first):
                self._united[fold(first["alias"]) or name_of(first)] += others

    def parts(
        self, expression: Node | list[Node], walk: Callable[[Any], Iterator[Node]] = nodes
    ) -> Iterator[Node]:
        """The nodes that `walk` finds in an expression, and in each alias that it uses."""
        waiting, followed = [expression], set()
        while waiting:
            for node in walk(waiting.pop()):
                yield node
                if is_column(node) and (name := name_of(node)) not in followed:
                    followed.add(name)
                    waiting += [*self._aliases.get(name, ()), *self._united.get(name, ())]

    def columns(self, expression: Node | list[Node]) -> set[SqlColumn]:
        """The columns that an expression may stand on: all, where its names do not tell."""
        found: set[SqlColumn] = set()
        for node in self.parts(expression):
            if self._is_unknown(node) or (is_column(node) and self._by_place):
                return self._all
            if is_column(node):
                found |= self._named_by(node)
        return found

    def holds(self, expression: Node, column: SqlColumn) -> bool:
        """Whether an expression's value may be made of the column's, which a count is not."""
        return any(
            self._is_unknown(node) or (is_column(node) and column in self._named_by(node))
            for node in self.parts(expression, value_nodes)
        )

    def names_of(self, column: SqlColumn) -> list[str]:
        """The column's name, and the aliases that stand for it alone, as `upper(x) AS y` does."""
        names = [column.name]
        for item, *_ in self._aliases.values():
            sources = {name_of(node) for node in self.parts(item, value_nodes) if is_column(node)}
            if sources & self._columns.keys() == {fold(column.name)}:
                names.append(item["alias"])
        return names

    def is_alias(self, name: str) -> bool:
        return fold(name) in self._aliases

    def _is_unknown(self, node: Node) -> bool:
        """Whether the node takes columns, and nothing tells which."""
        if is_column(node):
            return name_of(node) not in self._columns and name_of(node) not in self._aliases
        return node.get("class") in _UNNAMED

    def _named_by(self, reference: Node) -> set[SqlColumn]:
        *qualifiers, name = map(fold, reference["column_names"])
        within = self._tables.get(qualifiers[-1], self._all) if qualifiers else self._all
        return within.intersection(self._columns.get(name, ()))


def name_of(reference: Node) -> str:
    """The folded name of the column that a node refers to."""
    return fold(reference["column_names"][-1])


def value_nodes(expression: Node) -> Iterator[Node]:
    """The nodes that an expression's value is made of, unlike those that only choose rows."""
    yield expression
    for inner in operands_of(expression):
        yield from value_nodes(inner)


def operands_of(node: Node) -> list[Node]:
    """The expressions right inside a node that its value is made of."""
    if function_of(node) == "if":
        return arguments_of(node)[1:]
    if function := function_of(node):
        return [] if function in _COUNTING else arguments_of(node)
    if node["class"] == "CASE":
        return [*(check["then_expr"] for check in node["case_checks"]), node["else_expr"]]
    if node["class"] in ("CAST", "COLLATE"):
        return [node["child"]]
    if node["type"] == "OPERATOR_COALESCE":
        return list(node["children"])
    if node.get("subquery_type") == "SCALAR":
        return list(node["subquery"]["node"].get("select_list", ()))
    return []
