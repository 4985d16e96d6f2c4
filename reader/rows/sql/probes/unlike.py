"""The sums that take in several currencies, or both debits and credits.

That a query names such a column proves nothing, so the rows are asked. A probe adds the column to
the SELECT that takes the sum or, if it is not to be seen there, to those that this SELECT reads.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from reader.language.folding import fold
from reader.notes import Note
from reader.rows.sql.lineage import name_of, operands_of, value_nodes
from reader.rows.sql.pivots import before_pivot, pivot_expressions
from reader.rows.sql.probes.asking import Prober, Summand, adding_calls, summands_of
from reader.rows.sql.task import SqlColumn, SqlTable, identifier, literal
from reader.rows.sql.tree import (
    Node,
    Scope,
    function_of,
    is_adding,
    is_column,
    nodes,
    sources_of,
    tables_in,
    with_arguments,
)

if TYPE_CHECKING:  # it imports polars, which a query without a qualifier does not need
    from reader.rows.query.qualifiers import Qualifier, Sums


class QualifiedAmount(NamedTuple):
    """A Qualifier, with its table and its two columns as SQL has them."""

    qualifier: "Qualifier"
    table: SqlTable
    amount: SqlColumn
    column: SqlColumn


def qualified_amounts(
    tables: Sequence[SqlTable], used: Sequence[Sequence[int] | None]
) -> list[QualifiedAmount]:
    """The amounts that have a qualifier, among the places that a query uses in each table."""
    return [
        QualifiedAmount(qualifier, table, table.columns[amount], table.columns[column])
        for table, places in zip(tables, used, strict=True)
        for qualifier, amount, column in table.qualifiers
        if amount in (places or ())
    ]


class UnlikeSums:
    """The probes of one query for one amount and its qualifier."""

    def __init__(self, prober: Prober, qualified: QualifiedAmount) -> None:
        self._prober, self._parser, self._lineage = prober, prober.parser, prober.lineage
        self._qualifier, self._table, self._amount, column = qualified
        self._column = column.name
        self._names = self._lineage.names_of(column)  # of the qualifier, its aliases included

    def doubts(self) -> Iterator[Note]:
        """A doubt for each of the query's sums that takes in unlike amounts."""
        for scope in self._prober.scopes():
            for call in adding_calls(scope):
                yield from self._doubts_on(scope, call)

    def _doubts_on(self, scope: Scope, call: Node) -> Iterator[Note]:
        for summand in summands_of(scope, call):
            sums = self._sums(summand)
            if self._qualifier.differs(sums) and not self._keeps_apart(scope, call, summand, sums):
                yield Note("doubt", self._qualifier.in_one_sum(sums))

    def waiting_doubts(self, names: Sequence[str]) -> Iterator[Note]:
        """The doubts for a later sum of the result's columns, if the qualifier is none of them."""
        if self._column_among(names) is None:
            for name, sums in self._unlike_columns(names):
                yield Note("doubt", self._qualifier.left_behind(sums), columns=(name,))

    def currencies(self, names: Sequence[str]) -> dict[str, str]:
        """For each of the result's columns that holds the amount, that of its currency."""
        if self._qualifier.is_side or not (currency := self._column_among(names)):
            return {}
        return {name: currency for name, _ in self._unlike_columns(names)}

    def _column_among(self, names: Sequence[str]) -> str | None:
        return next((name for name in names if fold(name) in map(fold, self._names)), None)

    def _unlike_columns(self, names: Sequence[str]) -> Iterator[tuple[str, "Sums"]]:
        """The result's columns whose cells are unlike amounts, each with their sums."""
        result = Scope(self._parser.over("SELECT *", self._prober.query))
        for name in names:
            if self._qualifier.differs(sums := self._sums_in_sources(result, name)):
                yield name, sums

    def _sums(self, summand: Summand) -> "Sums":
        """What the summand adds up to for each cell of the qualifier, over all groups."""
        rows, term, _ = summand
        if not self._lineage.holds(term, self._amount) or self._is_correlated(rows):
            return {}
        if (sums := self._asked_sums(summand)) is not None:
            return sums
        if self._converts(term):
            return {}
        if calls := list(filter(is_adding, nodes(term, subqueries=False))):
            return _merged(self._sums(inner) for c in calls for inner in summands_of(rows, c))
        columns = [node for node in value_nodes(term) if is_column(node)]
        if rows.select["select_list"]:  # the scope may have groups, which hide the qualifier
            return _merged(self._sums(Summand(rows.ungrouped(), column)) for column in columns)
        if columns and (sources_of(rows) or before_pivot(self._parser, rows)):
            return _merged(self._sums_in_sources(rows, name_of(column)) for column in columns)
        return self._sums_in_table()

    def _sums_in_sources(self, scope: Scope, name: str) -> "Sums":
        """The sums of one column of what a scope reads, as the inner SELECTs give it."""
        if pivoted := before_pivot(self._parser, scope):
            if self._names_qualifier(pivot_expressions(scope.select["from_table"])):
                return {}  # each value has its own column
            sources = [[pivoted]]
        else:
            sources = sources_of(scope)
        return _merged(
            self._sums(Summand(branch, item))
            for branches in sources
            for branch in branches
            for item in self._items_called(name, branch, branches[0])
        )

    def _items_called(self, name: str, branch: Scope, first: Scope) -> list[Node]:
        """The items of a SELECT that may give a column. In a UNION, the `first` names them."""
        names = [fold(self._parser.name(item)) for item in first.items]
        has_star = any(item["class"] == "STAR" for item in (*first.items, *branch.items))
        if fold(name) in names and (branch is first or not has_star):
            place = names.index(fold(name))
            return list(branch.items[place : place + 1])
        return [self._parser.column(name)] if has_star else list(branch.items)

    def _sums_in_table(self) -> "Sums":
        """The sums over the whole table, for an expression that cannot be followed."""
        whole = Scope(self._parser.query(f"SELECT 1 FROM {identifier(self._table.name)}"))
        return self._asked_sums(Summand(whole, self._parser.column(self._amount.name))) or {}

    def _asked_sums(self, summand: Summand) -> "Sums | None":
        """The sums as the summand's own scope gives them; None if it cannot see the qualifier."""
        rows, term, _ = summand
        for counted in self._counted_cells(summand):
            found = self._prober.rows(rows, "_cell, sum(_term)", _cell=counted, _term=term)
            if found is not None:
                return {cell: float(added) for cell, added in found if cell is not None}
        return None

    def _keeps_apart(
        self, scope: Scope, call: Node, summand: Summand, cells: Iterable[str]
    ) -> bool:
        """Whether the groups or windows of a sum keep the qualifier's values apart."""
        meaning = self._qualifier.meaning
        whens = [f"WHEN {literal(cell)} THEN {literal(meaning(cell))}" for cell in cells]
        template = f"CASE x {' '.join(whens)} END"
        for cell in self._counted_cells(summand):
            same = with_arguments(call, [self._parser.expression(template, x=cell)])
            low, high = (same | _called(name) for name in ("min", "max"))
            mixed = "count(*) FILTER (_low <> _high)"
            if found := self._prober.rows(scope.every_group(), mixed, _low=low, _high=high):
                return not found[0][0]
        return False

    def _counted_cells(self, summand: Summand) -> Iterator[Node]:
        """The qualifier under each name that it may have, and NULL in rows that add nothing.

        Of a term that converts, only the rows that it leaves as they are can be unlike.
        """
        _, term, condition = summand
        parts = {"term": term, "kept": condition or self._parser.expression("true")}
        counts = "term <> 0 AND kept"
        if self._converts(term):
            if self._lineage.is_alias(self._amount.name):  # the name may be the converted one's
                return
            parts["amount"] = self._parser.column(*self._prefix(summand), self._amount.name)
            counts += " AND term = amount"
        paths = [(*self._prefix(summand), self._column), *((name,) for name in self._names)]
        for path in dict.fromkeys(paths):
            cell = self._parser.column(*path)
            yield self._parser.expression(f"CASE WHEN {counts} THEN cell END", cell=cell, **parts)

    def _prefix(self, summand: Summand) -> Sequence[str]:
        """The name under which the amount's table stands in FROM, since a join may have two."""
        for node in value_nodes(summand.term):
            prefix: list[str] = node.get("column_names", [])[:-1]
            if prefix and self._lineage.holds(node, self._amount):
                return prefix
        for table in tables_in(summand.rows.select["from_table"]):
            if fold(table.get("table_name", "")) == fold(self._table.name):
                return [table["alias"] or table["table_name"]]
        return []

    def _converts(self, term: Node) -> bool:
        """Whether a term applies a rate or a sign that the qualifier chooses.

        It does so in the term itself, or through a factor from a table that is joined on it.
        """
        values = list(self._lineage.parts(term, value_nodes))
        operators = ("*", "-") if self._qualifier.is_side else ("*", "/")
        if not any(function_of(node) in operators for node in values):
            return False
        if any(map(self._chooses_a_factor, values)):
            return True
        known = {fold(column.name) for column in self._table.columns}
        names = {name_of(node) for node in values if is_column(node)} - known
        has_other_factor = not all(map(self._lineage.is_alias, names))
        return has_other_factor and self._is_joined_on(nodes(self._prober.query))

    def _chooses_a_factor(self, node: Node) -> bool:
        """Whether the qualifier decides on a factor, or among several forms of the amount.

        Around a single form, as in `CASE WHEN ... THEN price * quantity END`, it only picks rows.
        """
        if not self._names_qualifier(list(self._lineage.parts(node))):
            return False
        forms = [inner for inner in operands_of(node) if self._lineage.holds(inner, self._amount)]
        return len(forms) > 1 or not self._lineage.holds(node, self._amount)

    def _is_correlated(self, scope: Scope) -> bool:
        """Whether a subquery of one table takes only the rows with an outer row's qualifier."""
        conditions = nodes(scope.select["where_clause"], subqueries=False)
        return len(tables_in(scope.select["from_table"])) == 1 and self._is_joined_on(conditions)

    def _is_joined_on(self, among: Iterable[Node]) -> bool:
        """Whether one of the nodes sets the qualifier equal to another column."""
        for node in among:
            if fold(self._column) in map(fold, node.get("using_columns", ())):
                return True
            if node.get("type") == "COMPARE_EQUAL" and self._names_qualifier(node):
                sides = node["left"], node["right"]
                if all(any(map(is_column, nodes(side))) for side in sides):
                    return True
        return False

    def _names_qualifier(self, tree: Node | list[Node]) -> bool:
        names = {*map(fold, self._names)}
        return any(is_column(node) and name_of(node) in names for node in nodes(tree))


def _called(name: str) -> Node:
    """What makes a call that of another function."""
    return {"function_name": name, "qualified_name": {"path": [name]}}


def _merged(parts: Iterable["Sums"]) -> "Sums":
    merged: dict[str, float] = defaultdict(float)
    for sums in parts:
        for cell, added in sums.items():
            merged[cell] += added
    return merged
