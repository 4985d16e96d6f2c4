"""Changes a query where DuckDB would not compute or compare as a person does on paper."""

import re
from decimal import Decimal, InvalidOperation

from reader.rows.sql.lineage import Lineage
from reader.rows.sql.macros import UNFOLDED
from reader.rows.sql.tree import (
    Node,
    Parser,
    arguments_of,
    changed,
    function_of,
    literal_of,
    nodes,
    scopes,
    with_arguments,
)

# These bring several values to one type. Beside a sum, which takes all 38 digits, DuckDB then
# gives up decimals in silence.
MERGING = {
    *("union", "except", "intersect", "unpivot", "pivot_longer", "case", "if", "coalesce"),
    *("ifnull", "greatest", "least", "[", "list_value", "values", "lag", "lead"),
}
_WIDENING = {"sum", "*", "+", "-"}
_FLOATING = {"/", "avg", "mean"}  # they give floats, even of decimals
_WHOLE_TYPES = {"TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT"}
_DEFAULT_DECIMALS = "3"  # of DuckDB's DECIMAL
_RECIPROCAL_DECIMALS = 6  # at most
_TEXT_TESTS = {
    *("~~", "!~~", "~~*", "!~~*", "contains", "starts_with", "ends_with", "prefix", "suffix"),
}
_PLAIN = str.maketrans(UNFOLDED)


class Rewriter:
    """The changes to one query. Each takes a node, and gives it or another in its place."""

    def __init__(self, parser: Parser, lineage: Lineage, merges: bool, exact: bool) -> None:
        """A query `merges` if it has a word of `MERGING`. If `exact`, quotients may be decimals."""
        self._parser, self._lineage, self._merges, self._exact = parser, lineage, merges, exact

    def rewritten(self, query: Node) -> Node:
        result = changed(query, self._changed)
        for before, after in zip(scopes(query), scopes(result), strict=True):
            self._keep_names(before.select["select_list"], after.select["select_list"])
            old, new = (s.select["from_table"].get("aggregates", []) for s in (before, after))
            if len(old) > 1:  # each then stands in the names of its PIVOT's columns
                self._keep_names(old, new)
        return result

    def _keep_names(self, items: list[Node], rewritten: list[Node]) -> None:
        """Gives each changed item of a SELECT the name that it had."""
        for old, new in zip(items, rewritten, strict=True):
            starred = any(node.get("class") == "STAR" for node in nodes(old))
            if old != new and not new["alias"] and not starred:
                new["alias"] = self._parser.name(old)

    def _changed(self, node: Node) -> Node:
        if "class" not in node:  # no expression
            return node
        alias = node["alias"]
        steps = self._exact_quotient, self._narrowed, self._cast, self._printed, self._compared
        for change in steps:
            node = change(node)
        return {**node, "alias": alias}

    def _exact_quotient(self, node: Node) -> Node:
        """`x / 100` as `x * 0.01`, which stays a decimal."""
        if not self._exact or function_of(node) != "/":
            return node
        dividend, divisor = arguments_of(node)
        factor = _reciprocal(literal_of(divisor))
        return self._parser.expression(f"x * {factor}", x=dividend) if factor else node

    def _narrowed(self, node: Node) -> Node:
        """A result of arithmetic with room left for the decimals of what it is merged with."""
        if not self._merges or function_of(node) not in _WIDENING:
            return node
        # Its operands are narrowed with it, or a long formula would double at each step.
        inner = [_without_narrowing(operand) for operand in arguments_of(node)]
        return self._parser.expression("_narrowed(x)", x=with_arguments(node, inner))

    def _cast(self, node: Node) -> Node:
        """A cast of a quotient to a decimal or a whole number, which rounds like `round`."""
        if node["class"] != "CAST" or not self._floats([node["child"]]):
            return node
        if (places := _places_of(node["type_expr"])) is None:
            return node
        return {**node, "child": self._parser.expression(f"_outward(x, {places})", x=node["child"])}

    def _printed(self, node: Node) -> Node:
        """`printf('%.2f', x)`, which would round the float that is nearest to x."""
        if function_of(node) not in ("printf", "format") or len(arguments_of(node)) != 2:
            return node
        template, number = arguments_of(node)
        if not (places := re.search(r"\.(\d+)f", literal_of(template) or "")):
            return node
        number = self._parser.expression(f"_outward(x::DOUBLE, {places[1]})", x=number)
        return with_arguments(node, [template, number])

    def _compared(self, node: Node) -> Node:
        """A comparison without the noise of quotients, and with `ß` equal to `ss`."""
        sides = _sides_of(node)
        if not sides:
            return node
        if self._floats(sides):
            sides = [self._through("_settled", side) for side in sides]
        if self._has_unfolded(sides):
            sides = [self._through("_plain", _plain_literal(side)) for side in sides]
        return _with_sides(node, sides)

    def _through(self, macro: str, side: Node) -> Node:
        """The side in a macro. A literal stays, so that it can still take the other side's type."""
        if side["class"] in ("CONSTANT", "STAR"):
            return side
        return self._parser.expression(f"{macro}(x)", x=side) | {"alias": side["alias"]}

    def _floats(self, expressions: list[Node]) -> bool:
        return any(function_of(part) in _FLOATING for part in self._lineage.parts(expressions))

    def _has_unfolded(self, sides: list[Node]) -> bool:
        """Whether the sides may hold a character of `UNFOLDED`, and ask for no exact comparison."""
        if any(node.get("class") == "COLLATE" for node in nodes(sides)):
            return False
        in_literals = any(_plain_literal(side) != side for side in sides)
        return in_literals or any(column.unfolded for column in self._lineage.columns(sides))


def _reciprocal(literal: str | None) -> str | None:
    """One over this number as a decimal, if that has few digits."""
    try:
        factor = 1 / Decimal(literal or "")
        rounded = round(factor, _RECIPROCAL_DECIMALS)
    except (InvalidOperation, ArithmeticError):
        return None
    if rounded != factor or not factor:
        return None
    return f"{factor:.1f}" if factor == int(factor) else f"{factor.normalize():f}"


def _without_narrowing(node: Node) -> Node:
    return arguments_of(node)[0] if function_of(node) == "_narrowed" else node


def _places_of(type: Node) -> str | None:
    """The decimals that a type of exact numbers keeps; None for any other type."""
    name = type.get("type_name", "").upper()
    if name in _WHOLE_TYPES:
        return "0"
    if name not in ("DECIMAL", "NUMERIC"):
        return None
    sizes = [size for node in nodes(type) if (size := literal_of(node))]
    if not sizes:
        return _DEFAULT_DECIMALS
    return sizes[1] if len(sizes) > 1 else "0"


def _plain_literal(node: Node) -> Node:
    if (text := literal_of(node)) is None:
        return node
    return {**node, "literal": {**node["literal"], "text": text.translate(_PLAIN)}}


def _side_keys(node: Node) -> tuple[str, ...]:
    keys = {"COMPARISON": ("left", "right"), "BETWEEN": ("input", "lower", "upper")}
    return keys.get(node["class"], ())


def _is_list_test(node: Node) -> bool:
    return node["class"] == "OPERATOR" and node["type"] in ("COMPARE_IN", "COMPARE_NOT_IN")


def _is_subquery_test(node: Node) -> bool:
    """Whether the node is `x IN (SELECT y ...)`."""
    return node.get("subquery_type") == "ANY" and "select_list" in node["subquery"]["node"]


def _sides_of(node: Node) -> list[Node]:
    """What a node compares; nothing if it is no comparison."""
    if function_of(node) in _TEXT_TESTS:
        return arguments_of(node)
    if _is_subquery_test(node):
        return [node["child"], *node["subquery"]["node"]["select_list"]]
    return node["children"] if _is_list_test(node) else [node[key] for key in _side_keys(node)]


def _with_sides(node: Node, sides: list[Node]) -> Node:
    if function_of(node) in _TEXT_TESTS:
        return with_arguments(node, sides)
    if _is_subquery_test(node):
        select = node["subquery"]["node"] | {"select_list": sides[1:]}
        return node | {"child": sides[0], "subquery": node["subquery"] | {"node": select}}
    if _is_list_test(node):
        return {**node, "children": sides}
    return node | dict(zip(_side_keys(node), sides, strict=True))
