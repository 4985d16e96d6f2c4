"""Which columns of the tables an expression stands on, through the aliases of a query.

Names are followed without regard to their scope, so the answer may hold a column too many.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from reader.language.folding import fold
from reader.rows.sql.task import SqlColumn, SqlTable
from reader.rows.sql.tree import Node, is_column, nodes


class Lineage:
    """The names of one query."""

    def __init__(self, query: Node, tables: Sequence[SqlTable]) -> None:
        self._columns: dict[str, list[SqlColumn]] = defaultdict(list)
        self._aliases: dict[str, list[Node]] = defaultdict(list)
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

    def parts(self, expression: Node | list[Node]) -> Iterator[Node]:
        """The nodes of an expression, and those of each alias that it uses."""
        waiting, followed = [expression], set()
        while waiting:
            for node in nodes(waiting.pop()):
                yield node
                if is_column(node) and (name := _name(node)) not in followed:
                    followed.add(name)
                    waiting.append(self._aliases.get(name, []))

    def columns(self, expression: Node | list[Node]) -> set[SqlColumn]:
        """The columns that an expression may stand on: all, where its names do not tell."""
        found: set[SqlColumn] = set()
        for node in self.parts(expression):
            if node.get("class") in ("STAR", "POSITIONAL_REFERENCE"):
                return self._all
            if is_column(node):
                if self._by_place or not self._is_known(_name(node)):
                    return self._all
                found |= self._named_by(node)
        return found

    def _is_known(self, name: str) -> bool:
        return name in self._columns or name in self._aliases

    def _named_by(self, reference: Node) -> set[SqlColumn]:
        *qualifiers, name = map(fold, reference["column_names"])
        within = self._tables.get(qualifiers[-1], self._all) if qualifiers else self._all
        return within.intersection(self._columns.get(name, ()))


def _name(reference: Node) -> str:
    return fold(reference["column_names"][-1])
