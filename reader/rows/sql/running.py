"""One query in a worker, from its text to its stored rows."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

import duckdb

from reader.errors import Disturbed
from reader.language.folding import fold
from reader.notes import Note
from reader.rows.sql import guard, sandbox
from reader.rows.sql.faults import explained
from reader.rows.sql.sandbox import SqlArithmetic
from reader.rows.sql.storing import store
from reader.rows.sql.task import QueryFindings, SqlTable, SqlTask
from reader.sheets.table import ROW

# DuckDB rounds in silence where it interpolates decimals or gives them a default, and where it
# brings two sums to one type, which is that of the sum with fewer decimals.
_ROUNDING = {
    *("median", "mad", "quantile_cont", "percentile_cont", "approx_quantile", "summarize"),
    *("lag", "lead"),
}
_MERGING = {
    *("union", "except", "intersect", "unpivot", "pivot_longer", "case", "if", "coalesce"),
    *("ifnull", "greatest", "least", "[", "list_value"),
}
# With one of these words, a query may not take each row of its table once.
_PARTIAL = {
    *("where", "join", "having", "qualify", "limit", "sample", "distinct", "case", "if", "union"),
}
_ROW_PLACE = 0  # of `_row`, among a table's columns
_WIDE = "DECIMAL(25,9)"
_BY_ZERO = Note("omission", "A division by zero gave NULL, which sums and means skip.")
_STARRED_ROW = Note(
    "doubt", "The query takes in _row without naming it; if that is not meant, EXCLUDE (_row)."
)


def run(task: SqlTask) -> Path:
    """Runs the task's query, and gives the file that holds its rows."""
    try:
        # Even parsing needs the sandbox: some statements read files to expand into others.
        parser = sandbox.engine(task.caller, (), 1, True)  # no database, one thread, strict
        return _attempts(task, guard.check(parser, task.sql))
    except (duckdb.IOException, duckdb.SerializationException):
        sandbox.engine.cache_clear()
        for table in task.tables:
            if isinstance(table.rows, Path):
                task.state.remove(table.rows)
        raise Disturbed("The query lost its cache while it ran. Call again.") from None
    except duckdb.Error as error:
        if isinstance(error, duckdb.FatalException | duckdb.InternalException):
            sandbox.engine.cache_clear()
        raise explained(error, task) from None


def _attempts(task: SqlTask, tokens: Sequence[str]) -> Path:
    """Runs the query with the quickest arithmetic, and again if an error asks for a wider one."""
    words = set(tokens)
    rounds = words & _ROUNDING or ("sum" in words and words & _MERGING)
    arithmetic = SqlArithmetic(_WIDE if rounds else "")
    while True:
        try:
            return _attempt(task, tokens, arithmetic)
        except duckdb.Error as error:
            remedy = _after(str(error), arithmetic)
            if remedy == arithmetic:
                raise
            arithmetic = remedy


def _after(error: str, arithmetic: SqlArithmetic) -> SqlArithmetic:
    """The arithmetic that may avoid this error, or the same if none would."""
    if "Division by zero" in error:
        return arithmetic._replace(strict=False)
    if re.match("Out of Range.*INT32", error):
        return arithmetic._replace(integers="BIGINT")
    if re.match("(Out of Range|Conversion).*DECIMAL", error):
        return arithmetic._replace(decimals="DOUBLE" if arithmetic.decimals else _WIDE)
    return arithmetic


def _attempt(task: SqlTask, tokens: Sequence[str], arithmetic: SqlArithmetic) -> Path:
    notes = [] if arithmetic.strict else [_BY_ZERO]
    with sandbox.connected(task, arithmetic) as connection:
        plan = ""
        if _may_leave_columns_unnamed(task, tokens):
            connection.sql(task.sql)  # so that an error quotes the query as it was written
            plan = connection.execute(f"EXPLAIN (FORMAT JSON) {task.sql}").fetchall()[0][1]
        rows = connection.sql(task.sql)
        scanned, named = {*re.findall(r"c[0-9a-f]{8}_\d+", plan)}, {*map(fold, tokens)}
        used = [_used(table, scanned, named) for table in task.tables]
        # `_row` differs in every row, which undoes DISTINCT * and adds a month to an UNPIVOT.
        reads_row = any(places and _ROW_PLACE in places for places in used)
        if reads_row and ROW not in {*named, *rows.columns}:
            notes.append(_STARRED_ROW)
        return store(task, rows, _findings(tokens, used), notes)


def _findings(tokens: Sequence[str], used: Sequence[Sequence[int] | None]) -> QueryFindings:
    read = [places for places in used if places is not None]
    whole = len(read) == 1 and _PARTIAL.isdisjoint(tokens)
    limit = re.search(r" limit ([0-9]{1,9})( ;)?$", " ".join(tokens))
    return QueryFindings(used, "sum" in tokens, whole, int(limit[1]) if limit else None)


def _may_leave_columns_unnamed(task: SqlTask, tokens: Sequence[str]) -> bool:
    """Whether only a plan can tell which columns are read. It would slow the plainest by 10%."""
    stars = re.search(r"(select|distinct|[,.]) \*|\bcolumns \(|#|pivot", " ".join(tokens))
    return bool(stars) or not _selects_from_one_table(task, tokens)


def _selects_from_one_table(task: SqlTask, tokens: Sequence[str]) -> bool:
    """Whether the query is SELECT ... FROM a table, with no alias, join or subquery."""
    names = {table.name.lower() for table in task.tables}
    places = [n for n, token in enumerate(tokens) if token in names]
    if len(places) != 1 or tokens[0] != "select" or tokens.count("from") != 1:
        return False
    (at,) = places
    following = tokens[at + 1] if at + 1 < len(tokens) else ""
    return tokens[at - 1] == "from" and following in ("", ";", "where", "group", "order")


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
