"""What a query does with its tables: the columns that it uses, adds up, and sums whole."""

import re
from collections.abc import Collection

import duckdb

from reader.language.folding import fold
from reader.rows.sql.guard import CheckedQuery
from reader.rows.sql.lineage import Lineage, name_of
from reader.rows.sql.task import QueryFindings, SqlTable, SqlTask
from reader.rows.sql.tree import (
    Node,
    Parser,
    Scope,
    added_terms,
    arguments_of,
    function_of,
    is_column,
    nodes,
    scopes,
)
from reader.sheets.table import KIND, ROW

_STORED_NAME = re.compile(r"c[0-9a-f]{8}_\d+")  # as `handover` makes it
_FINAL_LIMIT = re.compile(r" limit ([0-9]{1,9})( ;)?$")
# With one of these words, a query may not show the sum of each row of its table, once.
_PARTIAL = {
    *("where", "having", "qualify", "limit", "offset", "fetch", "sample", "tablesample"),
    *("distinct", "filter", "over", "rollup", "cube", "grouping", "with"),
}


def findings_of(
    connection: duckdb.DuckDBPyConnection, task: SqlTask, query: CheckedQuery, lineage: Lineage
) -> QueryFindings:
    plan = ""
    if _may_leave_columns_unnamed(query):
        plan = connection.execute(f"EXPLAIN (FORMAT JSON) {task.sql}").fetchall()[0][1]
    scanned, named = {*_STORED_NAME.findall(plan)}, {*map(fold, query.words)}
    used = [_used(table, scanned, named) for table in task.tables]

    def places_of(expressions: list[Node]) -> list[list[int]]:
        """For each table, the places of the columns that the expressions stand on."""
        columns = lineage.columns(expressions)
        return [
            [place for place in places or () if table.columns[place] in columns]
            for table, places in zip(task.tables, used, strict=True)
        ]

    limit = _FINAL_LIMIT.search(" ".join(query.words))
    conditions = nodes([scope.select["where_clause"] for scope in scopes(query.tree)])
    return QueryFindings(
        used,
        added=places_of(added_terms(query.tree)),
        checked=places_of(_whole_sums(query)),
        limit=int(limit[1]) if limit else None,
        filtered_out=_filtered_out(connection, task, query),
        sorts="order" in query.words,
        chooses_kinds=any(is_column(node) and name_of(node) == KIND for node in conditions),
    )


def _filtered_out(
    connection: duckdb.DuckDBPyConnection, task: SqlTask, query: CheckedQuery
) -> list[int]:
    """The doubted rows that the WHERE drops, in a query that reads one table once."""
    where, source = query.tree.get("where_clause"), query.tree.get("from_table", {})
    name = source.get("table_name", "").lower()
    doubted = next((table.doubted for table in task.tables if table.name.lower() == name), ())
    if not (where and doubted) or len([*scopes(query.tree)]) > 1:
        return []
    parser = Parser(connection)
    among = f"{ROW} IN ({', '.join(map(str, doubted))})"
    dropped = parser.expression(f"list({ROW}) FILTER ({among} AND kept IS NOT true)", kept=where)
    rows = Scope(query.tree).ungrouped()
    probe = rows.with_clauses(select_list=[dropped], where_clause=None).alone()
    try:
        return sorted(connection.sql(parser.write(probe)).fetchall()[0][0] or ())
    except (duckdb.BinderException, duckdb.SerializationException):  # an alias, or too deep
        return []


def _whole_sums(query: CheckedQuery) -> list[Node]:
    """The columns whose plain sum over all rows of one table the result shows, maybe in groups."""
    if not _selects_from_one_table(query) or not _PARTIAL.isdisjoint(query.words):
        return []
    sums = [item for item in query.tree["select_list"] if function_of(_unrounded(item)) == "sum"]
    return [term for item in sums for term in arguments_of(_unrounded(item)) if is_column(term)]


def _unrounded(item: Node) -> Node:
    return arguments_of(item)[0] if function_of(item) == "round" else item


def _may_leave_columns_unnamed(query: CheckedQuery) -> bool:
    """Whether only a plan can tell which columns are read. It would slow the plainest by 10%."""
    unnamed = ("STAR", "POSITIONAL_REFERENCE", "SUBQUERY")
    if any(node.get("class") in unnamed for node in nodes(query.tree)):
        return True
    source = query.tree.get("from_table", {})
    return not _selects_from_one_table(query) or bool(source["alias"]) or "with" in query.words


def _selects_from_one_table(query: CheckedQuery) -> bool:
    source = query.tree.get("from_table", {})
    return source.get("type") == "BASE_TABLE" and not source["column_name_alias"]


def _used(table: SqlTable, scanned: Collection[str], named: Collection[str]) -> list[int] | None:
    """The places of the table's columns that the query uses, or None if it leaves the table.

    The plan shows what `*` stands for; the text, what DuckDB answers without a scan.
    """
    used = [
        place
        for place, column in enumerate(table.columns)
        if column.stored in scanned or fold(column.name) in named
    ]
    read = fold(table.name) in named or any(column.stored in scanned for column in table.columns)
    return used if read else None
