"""The rows that drop out of a sum or fail a condition only because a cell is empty."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from reader.language.numbers import figure
from reader.notes import Note
from reader.phrases import clip, counted
from reader.rows.sql.probes.asking import Prober, Summand, adding_calls, summands_of
from reader.rows.sql.tree import (
    Node,
    Parser,
    Scope,
    added_terms,
    arguments_of,
    calls_in,
    changed,
    function_of,
    is_window,
    literal_of,
    nodes,
    scopes,
    with_aliases_written_out,
    with_arguments,
)

_NEGATIONS = {"COMPARE_NOTEQUAL", "COMPARE_NOT_IN", "OPERATOR_NOT"}
_NOT_LIKE = {"!~~", "!~~*"}
# A term is 0 where `coalesce(a - b, 0)` hides that it is NULL.
_LOST = "FILTER (coalesce(_term, 0) = 0 AND _filled <> 0 AND _kept)"


class Loss(NamedTuple):
    """What NULL takes out of a result."""

    rows: int
    amount: float


def doubts(prober: Prober) -> Iterator[Note]:
    added = {id(part) for part in prober.lineage.parts(added_terms(prober.query))}
    for scope in prober.scopes():
        for summand in _summands(scope, added):
            yield from _dropped_from_sum(prober, summand)
        yield from _emptied_by_a_sum(prober, scope)
        yield from _dropped_by_negation(prober, scope)


def waiting_doubts(prober: Prober, names: Sequence[str]) -> Iterator[Note]:
    """The doubts that a later sum would raise, each about a column of the result."""
    scope = next((s for s in scopes(prober.query) if s.select is prober.query), None)
    if scope is None:  # a UNION
        return
    for item in filter(_addition_in, scope.items):
        if any(map(is_window, nodes(item))):  # nobody sums a running balance
            continue
        if (name := prober.parser.name(item)) in names:
            notes = _dropped_from_sum(prober, Summand(scope, item))
            yield from (note._replace(columns=(name,)) for note in notes)


def _summands(scope: Scope, added: Collection[int]) -> Iterator[Summand]:
    """What is added up in this scope or, as the ids in `added` tell, further out."""
    for call in adding_calls(scope):
        yield from summands_of(scope, call)
    yield from (Summand(scope, item) for item in scope.select["select_list"] if id(item) in added)


def _dropped_from_sum(prober: Prober, summand: Summand) -> Iterator[Note]:
    """A doubt about the rows that a sum lacks, since one cell of a `+` or `-` is empty."""
    if lost := _lost(prober, summand):
        yield Note(
            "doubt",
            f"An empty cell makes {clip(prober.parser.text(_addition_in(summand.term)))} NULL, so "
            f"{counted(lost.rows, 'row')} dropped out of the sum. With coalesce(column, 0) "
            f"they add {figure(lost.amount)}.",
        )


def _emptied_by_a_sum(prober: Prober, scope: Scope) -> Iterator[Note]:
    """Doubts about `sum(a) - sum(b)` in groups where one of the two has no cell."""
    for term in _additions_of_sums(scope.select):
        if lost := _lost(prober, Summand(scope.every_group(), term)):
            yield Note(
                "doubt",
                f"A sum of no cells makes {clip(prober.parser.text(term))} NULL in "
                f"{counted(lost.rows, 'group')}. With coalesce(sum(column), 0) they add "
                f"{figure(lost.amount)}.",
            )


def _lost(prober: Prober, summand: Summand) -> Loss | None:
    """The rows in which a term has a value only once its empty operands are taken for 0."""
    rows, term, condition = summand
    if (filled := changed(term, partial(_empty_as_zero, prober.parser))) == term:
        return None
    kept = condition or prober.parser.expression("true")
    figures = f"count(*) {_LOST}, sum(_filled) {_LOST}"
    found = prober.figures(rows, figures, _term=term, _filled=filled, _kept=kept)
    return Loss(found[0], float(found[1])) if found else None


def _empty_as_zero(parser: Parser, node: Node) -> Node:
    if not _is_addition(node):
        return node
    operands = arguments_of(node)
    if any(function_of(operand) in ("lag", "lead") for operand in operands):
        return node  # the first row has no change, and lacks no cell
    zeroed = [
        operand if _is_addition(operand) else parser.expression("coalesce(x, 0)", x=operand)
        for operand in operands
    ]
    return with_arguments(node, zeroed)


def _dropped_by_negation(prober: Prober, scope: Scope) -> Iterator[Note]:
    """A doubt about the rows that `<>`, NOT IN or NOT LIKE drop for an empty cell."""
    where = scope.select["where_clause"]
    if not where or (lenient := _passing_empties(prober.parser, where)) == where:
        return
    dropped = prober.parser.expression("lenient AND x IS NULL", lenient=lenient, x=where)
    every_row, count = (
        scope.ungrouped().with_clauses(where_clause=None),
        "count(*) FILTER (_dropped)",
    )
    found = prober.figures(every_row, count, _dropped=dropped)
    if not found and (written_out := with_aliases_written_out(dropped, scope.items)) != dropped:
        found = prober.figures(every_row, count, _dropped=written_out)
    if found:
        yield Note(
            "doubt",
            f"An empty cell fails <> and NOT, so {clip(prober.parser.text(where))} dropped "
            f"{counted(found[0], 'row')}. Add OR column IS NULL to keep them, or AND column "
            "IS NOT NULL.",
        )


def _passing_empties(parser: Parser, condition: Node) -> Node:
    """The condition with each of its negations true for an empty cell."""
    if condition["class"] == "CONJUNCTION":
        return condition | {
            "children": [_passing_empties(parser, c) for c in condition["children"]]
        }
    if condition["type"] not in _NEGATIONS and function_of(condition) not in _NOT_LIKE:
        return condition
    if literal_of(condition.get("right", {})) in ("0", ""):  # an empty cell is nothing too
        return condition
    return parser.expression("coalesce(x, true)", x=condition)


def _is_addition(node: Node) -> bool:
    return function_of(node) in ("+", "-") and len(arguments_of(node)) > 1


def _addition_in(expression: Node) -> Node:
    """The outermost `+` or `-` of an expression; empty if it has none."""
    return next(filter(_is_addition, nodes(expression)), {})


def _additions_of_sums(select: Node) -> list[Node]:
    """The outermost additions in a SELECT's items and clauses that have a sum as an operand."""
    found: list[Node] = []
    inner: set[int] = set()
    for call in filter(_is_addition, calls_in(select)):
        if id(call) not in inner and _adds_sums(call):
            found.append(call)
            inner |= {*map(id, nodes(call))}
    return found


def _adds_sums(node: Node) -> bool:
    if _is_addition(node):
        return any(map(_adds_sums, arguments_of(node)))
    return function_of(node) == "sum" and not is_window(node)
