"""The spellings of a text that GROUP BY, DISTINCT, UNION or PIVOT take for one."""

from collections.abc import Iterator
from functools import partial

from reader.notes import Note
from reader.phrases import clip, counted
from reader.rows.sql.lineage import Lineage
from reader.rows.sql.pivots import before_pivot
from reader.rows.sql.probes.asking import Prober
from reader.rows.sql.tree import (
    GROUPED_BY_ALL,
    Node,
    Parser,
    Scope,
    arguments_of,
    calls_in,
    changed,
    is_column,
    literal_of,
    scopes,
    with_aliases_written_out,
)

_MERGED = "count(DISTINCT x COLLATE c) - count(DISTINCT x)"


def doubts(prober: Prober) -> Iterator[Note]:
    for scope in scopes(changed(prober.query, partial(_union_as_distinct, prober.parser))):
        yield from _merged_in(prober, before_pivot(prober.parser, scope) or scope)


def _union_as_distinct(parser: Parser, node: Node) -> Node:
    """A UNION as the SELECT DISTINCT of a UNION ALL, whose merges can be counted."""
    if node.get("setop_type") not in ("UNION", "UNION_BY_NAME") or node["setop_all"]:
        return node
    return parser.over("SELECT DISTINCT *", node | {"setop_all": True, "modifiers": []})


def _merged_in(prober: Prober, scope: Scope) -> Iterator[Note]:
    groups, parser = scope.every_group(), prober.parser
    if _is_distinct(scope.select) and not scope.select["group_expressions"]:
        groups = groups.with_clauses(aggregate_handling=GROUPED_BY_ALL)
    for key in _keys(groups.select):
        for text in _texts_with_twins(parser, prober.lineage, key):
            if found := prober.figures(groups, "sum(_n)", _n=parser.expression(_MERGED, x=text)):
                name = clip(parser.text(text))
                yield Note(
                    "doubt",
                    f"{name}: {counted(found[0], 'spelling')} merged with another that differs "
                    f"only by case or accents; {name} COLLATE c keeps them apart.",
                )


def _texts_with_twins(parser: Parser, lineage: Lineage, key: Node) -> list[Node]:
    """The key, or the columns of a `*`, where they may hold one text in two spellings."""
    twins = sorted({column.name for column in lineage.columns(key) if column.twins})
    if key["class"] == "STAR":
        return list(map(parser.column, twins))
    exact = any(part.get("class") == "COLLATE" for part in lineage.parts(key))
    return [key] if twins and not exact else []


def _is_distinct(select: Node) -> bool:
    return any(modifier["type"] == "DISTINCT_MODIFIER" for modifier in select["modifiers"])


def _keys(select: Node) -> Iterator[Node]:
    """The expressions whose equal values a SELECT takes for one."""
    items = select["select_list"]
    if select["aggregate_handling"] == GROUPED_BY_ALL:
        yield from items
    for key in select["group_expressions"]:
        place = literal_of(key) or ""
        if place.isdigit() and int(place) <= len(items):
            yield items[int(place) - 1]
        else:
            yield with_aliases_written_out(key, items) if is_column(key) else key
    for call in calls_in(select):
        if call["distinct"]:
            yield from arguments_of(call)
