"""One query in a worker, from its text to its stored rows."""

import re
from collections.abc import Collection, Sequence
from itertools import product
from pathlib import Path

import duckdb

from reader.errors import Disturbed
from reader.language.folding import fold
from reader.notes import Note
from reader.rows.sql import guard, sandbox
from reader.rows.sql.faults import explained
from reader.rows.sql.sandbox import Arithmetic
from reader.rows.sql.storing import store
from reader.rows.sql.task import Findings, SqlTable, Task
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
_PARTIAL = {
    "where",
    "join",
    "having",
    "qualify",
    "limit",
    "sample",
    "distinct",
    "case",
    "if",
    "union",
}
_WIDE = "DECIMAL(25,9)"
_BY_ZERO = Note("omission", "A division by zero gave NULL, which sums and means skip.")
_STARRED_ROW = Note(
    "doubt", "The query takes in _row without naming it; if that is not meant, EXCLUDE (_row)."
)


def run(task: Task) -> Path:
    try:
        # Even parsing needs the sandbox: some statements read files to expand into others.
        return _attempts(task, guard.check(sandbox.engine(task.caller, (), 1, True), task.sql))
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


def _attempts(task: Task, tokens: Sequence[str]) -> Path:
    """The quickest arithmetic first: an error shows when it is not enough."""
    words = set(tokens)
    rounds = words & _ROUNDING or ("sum" in words and words & _MERGING)
    arithmetic = Arithmetic(_WIDE if rounds else "")
    while True:
        try:
            return _attempt(task, tokens, arithmetic)
        except duckdb.Error as error:
            if arithmetic == (arithmetic := _after(str(error), arithmetic)):
                raise


def _after(error: str, arithmetic: Arithmetic) -> Arithmetic:
    if "Division by zero" in error:
        return arithmetic._replace(strict=False)
    if re.match("Out of Range.*INT32", error):
        return arithmetic._replace(integers="BIGINT")
    if re.match("(Out of Range|Conversion).*DECIMAL", error):
        return arithmetic._replace(decimals="DOUBLE" if arithmetic.decimals else _WIDE)
    return arithmetic


def _attempt(task: Task, tokens: Sequence[str], arithmetic: Arithmetic) -> Path:
    notes = [] if arithmetic.strict else [_BY_ZERO]
    with sandbox.connected(task, arithmetic) as connection:
        plan = ""
        if _may_leave_columns_unnamed(task, tokens):
            connection.sql(task.sql)  # so that an error quotes the query as it was written
            plan = connection.execute(f"EXPLAIN (FORMAT JSON) {task.sql}").fetchall()[0][1]
        rows = connection.sql(task.sql)
        scanned, named = {*re.findall(r"c[0-9a-f]{8}_\d+", plan)}, {*map(fold, tokens)}
        used = [_used(table, scanned, named) for table in task.tables]
        # It differs in every row, which undoes DISTINCT * and adds a month to an UNPIVOT.
        if any(own and 0 in own for own in used) and ROW not in {*named, *rows.columns}:
            notes.append(_STARRED_ROW)
        return store(task, rows, _findings(tokens, used), notes)


def _findings(tokens: Sequence[str], used: Sequence[Sequence[int] | None]) -> Findings:
    whole = sum(own is not None for own in used) == 1 and _PARTIAL.isdisjoint(tokens)
    limit = re.search(r" limit ([0-9]{1,9})( ;)?$", " ".join(tokens))
    return Findings(used, "sum" in tokens, whole, int(limit[1]) if limit else None)


def _may_leave_columns_unnamed(task: Task, tokens: Sequence[str]) -> bool:
    """False for the plainest queries, on which a plan would take a tenth of the time."""
    names = {table.name.lower() for table in task.tables}
    places = [n for n, token in enumerate(tokens) if token in names]
    if len(places) != 1 or tokens[0] != "select" or tokens.count("from") != 1:
        return True
    around = tokens[places[0] - 1], "".join(tokens[places[0] + 1 : places[0] + 2])
    stars = re.search(r"(select|distinct|[,.]) \*|\bcolumns \(|#|pivot", " ".join(tokens))
    return bool(stars) or around not in product(["from"], ["", ";", "where", "group", "order"])


def _used(table: SqlTable, scanned: Collection[str], named: Collection[str]) -> list[int] | None:
    """The plan shows what `*` stands for; the text, what DuckDB answers without a scan."""
    used = [
        place
        for place, column in enumerate(table.columns)
        if column.stored in scanned or fold(column.name) in named
    ]
    read = fold(table.name) in named or any(column.stored in scanned for column in table.columns)
    return used if read else None
