"""Counts what the rules of SQL drop or merge in silence, by small queries made from the query."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import duckdb

from reader.language.numbers import figure
from reader.notes import Note
from reader.phrases import clip, counted
from reader.rows.sql.lineage import Lineage
from reader.rows.sql.tree import (
    Node,
    Parser,
    Scope,
    arguments_of,
    changed,
    function_of,
    is_column,
    literal_of,
    nodes,
    scopes,
    with_arguments,
)

ADDING = {"sum", "fsum", "kahan_sum", "sumkahan", "list_sum", "avg", "favg", "mean", "list_avg"}
_NEGATIONS = {"COMPARE_NOTEQUAL", "COMPARE_NOT_IN", "OPERATOR_NOT"}
_NOT_LIKE = {"!~~", "!~~*"}
_GROUPED_BY_ALL = "FORCE_AGGREGATES"
UNGROUPED: Node = {
    "select_list": [],
    "group_expressions": [],
    "group_sets": [],
    "aggregate_handling": "STANDARD_HANDLING",
    "having": None,
    "qualify": None,
}
# A term is 0 where `coalesce(a - b, 0)` hides that it is NULL.
_LOST = "FILTER (coalesce(_term, 0) = 0 AND _filled <> 0 AND _kept)"


class Loss(NamedTuple):
    """What NULL takes out of a result."""

    rows: int
    amount: float


class Probes:
    """The doubts about one query."""

    def __init__(
        self, connection: duckdb.DuckDBPyConnection, query: Node, lineage: Lineage
    ) -> None:
        self._connection, self._query, self._lineage = connection, query, lineage
        self._parser = Parser(connection)

    def doubts(self) -> list[Note]:
        added = {id(part) for part in self._lineage.parts(added_terms(self._query))}
        notes: list[Note] = []
        for scope in map(_before_pivot, scopes(self._query)):
            for rows, term, condition in _terms(scope, added):
                notes += self._dropped_from_sum(rows, term, condition)
            notes += self._emptied_by_a_sum(scope)
            notes += self._dropped_by_negation(scope)
        for scope in scopes(changed(self._query, self._union_as_distinct)):
            notes += self._merged_spellings(scope)
        return list(dict.fromkeys(notes))

    def waiting_doubts(self, names: Sequence[str]) -> Iterator[Note]:
        """The doubts that a later sum would raise, each about a column of the result."""
        scope = next((s for s in scopes(self._query) if s.select is self._query), None)
        if scope is None:  # a UNION
            return
        for item in filter(_addition_in, scope.select["select_list"]):
            if any(map(_is_window, nodes(item))):  # nobody sums a running balance
                continue
            if (name := item["alias"] or self._parser.text(item)) in names:
                notes = self._dropped_from_sum(scope, item, None)
                yield from (note._replace(columns=(name,)) for note in notes)

    def _dropped_from_sum(self, scope: Scope, term: Node, condition: Node | None) -> Iterator[Note]:
        """A doubt about the rows that a sum lacks, since one cell of a `+` or `-` is empty."""
        if lost := self._lost(scope, term, condition):
            yield Note(
                "doubt",
                f"An empty cell makes {clip(self._parser.text(_addition_in(term)))} NULL, so "
                f"{counted(lost.rows, 'row')} dropped out of the sum. With coalesce(column, 0) "
                f"they add {figure(lost.amount)}.",
            )

    def _emptied_by_a_sum(self, scope: Scope) -> Iterator[Note]:
        """Doubts about `sum(a) - sum(b)` in groups where one of the two has no cell."""
        groups = _with(scope, having=None, qualify=None)
        for term in _additions_of_sums(scope.select):
            if lost := self._lost(groups, term, None):
                yield Note(
                    "doubt",
                    f"A sum of no cells makes {clip(self._parser.text(term))} NULL in "
                    f"{counted(lost.rows, 'group')}. With coalesce(sum(column), 0) they add "
                    f"{figure(lost.amount)}.",
                )

    def _lost(self, scope: Scope, term: Node, condition: Node | None) -> Loss | None:
        """The rows in which a term has a value only once its empty operands are taken for 0."""
        if (filled := changed(term, self._empty_as_zero)) == term:
            return None
        kept = condition or self._parser.expression("true")
        figures = f"count(*) {_LOST}, sum(_filled) {_LOST}"
        found = self._ask(scope, figures, _term=term, _filled=filled, _kept=kept)
        return Loss(found[0], float(found[1])) if found else None

    def _empty_as_zero(self, node: Node) -> Node:
        if not _is_addition(node):
            return node
        operands = arguments_of(node)
        if any(function_of(operand) in ("lag", "lead") for operand in operands):
            return node  # the first row has no change, and lacks no cell
        zeroed = [
            operand
            if _is_addition(operand)
            else self._parser.expression("coalesce(x, 0)", x=operand)
            for operand in operands
        ]
        return with_arguments(node, zeroed)

    def _dropped_by_negation(self, scope: Scope) -> Iterator[Note]:
        """A doubt about the rows that `<>`, NOT IN or NOT LIKE drop for an empty cell."""
        where = scope.select["where_clause"]
        if not where or (lenient := self._passing_empties(where)) == where:
            return
        dropped = self._parser.expression("lenient AND x IS NULL", lenient=lenient, x=where)
        every_row = _with(scope, **UNGROUPED, where_clause=None)
        aliased = _with_aliases_written_out(dropped, scope.select)
        figures = "count(*) FILTER (_dropped)"
        found = self._ask(every_row, figures, _dropped=dropped)
        if not found and aliased != dropped:
            found = self._ask(every_row, figures, _dropped=aliased)
        if found:
            yield Note(
                "doubt",
                f"An empty cell fails <> and NOT, so {clip(self._parser.text(where))} dropped "
                f"{counted(found[0], 'row')}. Add OR column IS NULL to keep them, or AND column "
                "IS NOT NULL.",
            )

    def _passing_empties(self, condition: Node) -> Node:
        if condition["class"] == "CONJUNCTION":
            return {**condition, "children": [*map(self._passing_empties, condition["children"])]}
        if condition["type"] not in _NEGATIONS and function_of(condition) not in _NOT_LIKE:
            return condition
        if literal_of(condition.get("right", {})) in ("0", ""):  # an empty cell is nothing too
            return condition
        return self._parser.expression("coalesce(x, true)", x=condition)

    def _union_as_distinct(self, node: Node) -> Node:
        """A UNION as the SELECT DISTINCT of a UNION ALL, whose merges can be counted."""
        if node.get("setop_type") not in ("UNION", "UNION_BY_NAME") or node["setop_all"]:
            return node
        select = self._parser.parse("SELECT DISTINCT * FROM (SELECT 1)") or {}
        select["from_table"]["subquery"]["node"] = node | {"setop_all": True, "modifiers": []}
        return select

    def _merged_spellings(self, scope: Scope) -> Iterator[Note]:
        """Doubts about the spellings that GROUP BY or DISTINCT take for one."""
        groups = _with(scope, having=None, qualify=None)
        if _is_distinct(scope.select) and not scope.select["group_expressions"]:
            groups = _with(groups, aggregate_handling=_GROUPED_BY_ALL)
        for text in (text for key in _keys(groups.select) for text in self._with_twins(key)):
            spare = "count(DISTINCT x COLLATE c) - count(DISTINCT x)"
            if found := self._ask(groups, "sum(_n)", _n=self._parser.expression(spare, x=text)):
                name = clip(self._parser.text(text))
                yield Note(
                    "doubt",
                    f"{name}: {counted(found[0], 'spelling')} merged with another that differs "
                    f"only by case or accents; {name} COLLATE c keeps them apart.",
                )

    def _with_twins(self, key: Node) -> list[Node]:
        """The key, or the columns of a `*`, where they may hold one text in two spellings."""
        twins = sorted({column.name for column in self._lineage.columns(key) if column.twins})
        if key["class"] == "STAR":
            return [self._parser.expression("x") | {"column_names": [name]} for name in twins]
        exact = any(part.get("class") == "COLLATE" for part in self._lineage.parts(key))
        return [key] if twins and not exact else []

    def _ask(self, scope: Scope, figures: str, **items: Node) -> tuple[Any, ...] | None:
        """The `figures` over a scope's rows with these further items, unless the first is 0.

        None too where the items have no meaning, as when dates are subtracted.
        """
        named = [item | {"alias": name} for name, item in items.items()]
        probe = scope.select | {
            "select_list": [*scope.select["select_list"], *named],
            "cte_map": {"map": scope.ctes},
            "modifiers": [],
        }
        # A WHERE cannot run alone if it is correlated, or uses an alias that the probe lacks.
        for attempt in (probe, probe | {"where_clause": None}):
            with suppress(duckdb.ProgrammingError, duckdb.DataError):
                sql = f"SELECT {figures} FROM ({self._parser.write(attempt)})"
                (found,) = self._connection.sql(sql).fetchall()
                return found if found[0] else None
        return None


def added_terms(query: Node) -> list[Node]:
    """The expressions of which a query takes a sum or a mean."""
    calls = (node for node in nodes(query) if function_of(node) in ADDING)
    return [term for call in calls for term in arguments_of(call)]


def _is_addition(node: Node) -> bool:
    return function_of(node) in ("+", "-") and len(arguments_of(node)) > 1


def _addition_in(expression: Node) -> Node:
    """The outermost `+` or `-` of an expression; empty if it has none."""
    return next(filter(_is_addition, nodes(expression)), {})


def _additions_of_sums(select: Node) -> list[Node]:
    """The outermost additions in a SELECT's items and clauses that have a sum as an operand."""
    found: list[Node] = []
    inner: set[int] = set()
    for call in filter(_is_addition, _calls(select)):
        if id(call) not in inner and _adds_sums(call):
            found.append(call)
            inner |= {*map(id, nodes(call))}
    return found


def _adds_sums(node: Node) -> bool:
    if _is_addition(node):
        return any(map(_adds_sums, arguments_of(node)))
    return function_of(node) == "sum" and not _is_window(node)


def _is_window(node: Node) -> bool:
    return node.get("class") == "WINDOW"


def _with(scope: Scope, **clauses: Any) -> Scope:
    return scope._replace(select=scope.select | clauses)


def _before_pivot(scope: Scope) -> Scope:
    """For a scope that selects from a PIVOT, the aggregates of that over its source."""
    pivot = scope.select["from_table"]
    if not pivot.get("aggregates"):
        return scope
    clauses = UNGROUPED | {"select_list": pivot["aggregates"], "where_clause": None}
    return _with(scope, **clauses, from_table=pivot["source"])


def _calls(select: Node) -> list[Node]:
    """The calls of functions in a SELECT's own items and clauses."""
    clauses = [select[key] for key in ("select_list", "having", "qualify", "modifiers")]
    return [node for node in nodes(clauses, subqueries=False) if function_of(node)]


def _terms(scope: Scope, added: Collection[int]) -> Iterator[tuple[Scope, Node, Node | None]]:
    """What is added up here or further out, each with the rows that it is worked out for."""
    for call in _calls(scope.select):
        if function_of(call) in ADDING:
            rows = scope if _is_window(call) else _with(scope, **UNGROUPED)
            condition = call.get("filter") or call.get("filter_expr")
            yield from ((rows, term, condition) for term in arguments_of(call))
    yield from ((scope, item, None) for item in scope.select["select_list"] if id(item) in added)


def _with_aliases_written_out(expression: Node, select: Node) -> Node:
    aliases = {item["alias"].lower(): item for item in select["select_list"] if item["alias"]}

    def written_out(node: Node) -> Node:
        name = ".".join(node["column_names"]).lower() if is_column(node) else ""
        return aliases[name] | {"alias": ""} if name in aliases else node

    return changed(expression, written_out)


def _is_distinct(select: Node) -> bool:
    return any(modifier["type"] == "DISTINCT_MODIFIER" for modifier in select["modifiers"])


def _keys(select: Node) -> Iterator[Node]:
    """The expressions whose equal values a SELECT takes for one."""
    items = select["select_list"]
    if select["aggregate_handling"] == _GROUPED_BY_ALL:
        yield from items
    for key in select["group_expressions"]:
        place = literal_of(key) or ""
        if place.isdigit() and int(place) <= len(items):
            yield items[int(place) - 1]
        else:
            yield _with_aliases_written_out(key, select) if is_column(key) else key
    for call in _calls(select):
        if call["distinct"]:
            yield from arguments_of(call)
