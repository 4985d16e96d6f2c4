"""One query in a worker, from its text to its stored rows."""

import re
import sys
from contextlib import suppress
from pathlib import Path

import duckdb

from reader.errors import Disturbed, ReaderError
from reader.notes import Note
from reader.rows.sql import first_format, guard, pivots, sandbox
from reader.rows.sql.faults import explained
from reader.rows.sql.findings import findings_of
from reader.rows.sql.guard import CheckedQuery
from reader.rows.sql.lineage import Lineage
from reader.rows.sql.outputs import outputs_of
from reader.rows.sql.probes import probe
from reader.rows.sql.probes.asking import Prober
from reader.rows.sql.probes.unlike import qualified_amounts
from reader.rows.sql.rewriting import MERGING, Rewriter
from reader.rows.sql.sandbox import SqlArithmetic
from reader.rows.sql.storing import store
from reader.rows.sql.task import SqlTask
from reader.rows.sql.tree import Parser
from reader.sheets.table import ROW

# DuckDB rounds in silence where it interpolates decimals or gives them a default.
_INTERPOLATING = {
    *("median", "mad", "quantile_cont", "percentile_cont", "approx_quantile", "summarize"),
    *("lag", "lead"),
}
_ROW_PLACE = 0  # of `_row`, among a table's columns
_WIDE = "DECIMAL(25,9)"
_FRAMES = 20_000  # of Python, to walk the deepest tree that DuckDB parses
_BY_ZERO = Note("omission", "A division by zero gave NULL, which sums and means skip.")
_TOO_DEEP = Note(
    "doubt",
    "The query is nested too deeply to be checked for dropped rows and lost decimals. Split its "
    "longest expression into steps with WITH.",
)
_STARRED_ROW = Note(
    "doubt", "The query takes in _row without naming it; if that is not meant, EXCLUDE (_row)."
)


def run(task: SqlTask) -> Path:
    """Runs the task's query, and gives the file that holds its rows."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _FRAMES))
    try:
        # Even parsing needs the sandbox: some statements read files to expand into others.
        parser = sandbox.engine(task.caller, (), 1, True)  # no database, one thread, strict
        return _attempts(task, guard.check(parser, task.sql))
    except RecursionError:
        raise ReaderError("sql is nested too deeply. Split it into steps with WITH.") from None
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


def _attempts(task: SqlTask, query: CheckedQuery) -> Path:
    """Runs the query with the quickest arithmetic, and again if an error asks for a wider one."""
    arithmetic = SqlArithmetic(_first_decimals(task, query))
    while True:
        try:
            return _attempt(task, query, arithmetic)
        except duckdb.Error as error:
            wider = _wider_for(str(error), arithmetic)
            if wider == arithmetic:
                raise
            arithmetic = wider


def _first_decimals(task: SqlTask, query: CheckedQuery) -> str:
    """The type in which no decimal is lost. A query without a tree cannot be rewritten."""
    words = {*query.words}
    if task.first_format:
        return _WIDE if words & _INTERPOLATING or first_format.widened_sums(words) else ""
    if query.is_assumed and words & MERGING:
        return "DOUBLE" if query.words.count("sum") > 1 else _WIDE
    return _WIDE if words & _INTERPOLATING else ""


def _wider_for(error: str, arithmetic: SqlArithmetic) -> SqlArithmetic:
    """The arithmetic that may avoid this error, or the same if none would."""
    if "Division by zero" in error:
        return arithmetic._replace(strict=False)
    if re.match("Out of Range.*INT32", error):
        return arithmetic._replace(integers="BIGINT")
    if re.match("(Out of Range|Conversion).*DECIMAL", error):
        return arithmetic._replace(decimals="DOUBLE" if arithmetic.decimals else _WIDE)
    return arithmetic


def _attempt(task: SqlTask, query: CheckedQuery, arithmetic: SqlArithmetic) -> Path:
    notes = [] if arithmetic.strict else [_BY_ZERO]
    with sandbox.connected(task, arithmetic) as connection:
        rows = connection.sql(task.sql)  # so that an error quotes the query as it was written
        names, lineage = rows.columns, Lineage(query.tree, task.tables)
        findings = findings_of(connection, task, query, lineage)
        # `_row` differs in every row, which undoes DISTINCT * and adds a month to an UNPIVOT.
        reads_row = any(places and _ROW_PLACE in places for places in findings.used)
        if reads_row and ROW not in {*query.words, *names} and not _describes(task, query):
            notes.append(_STARRED_ROW)
        if task.first_format:
            stored = first_format.findings_as_stored(findings, query.words)
            return store(task, rows, outputs_of(names, rows.types), stored, notes)
        try:
            if (exact := _as_on_paper(connection, query, lineage, arithmetic)) is not None:
                rows = exact
            if pivots.has_stand_ins(query.tree):  # the rewritten query may find other values
                names = rows.columns
            prober = Prober(connection, pivots.with_values(connection, query.tree), lineage)
            probed = probe(prober, qualified_amounts(task.tables, findings.used), names)
            notes += probed.notes
            findings = findings._replace(currencies=probed.currencies)
        except duckdb.SerializationException:  # DuckDB writes no tree deeper than 256 levels
            notes.append(_TOO_DEEP)
        return store(task, rows, outputs_of(names, rows.types), findings, notes)


def _describes(task: SqlTask, query: CheckedQuery) -> bool:
    """Whether the query gives a line on each column, so that `_row` spoils no other's."""
    return not task.first_format and not {"summarize", "describe"}.isdisjoint(query.words)


def _as_on_paper(
    connection: duckdb.DuckDBPyConnection,
    query: CheckedQuery,
    lineage: Lineage,
    arithmetic: SqlArithmetic,
) -> duckdb.DuckDBPyRelation | None:
    """The rows of the rewritten query, if it needs a change and can take one."""
    if query.is_assumed:
        return None
    # A recursion rounds each step to the type of the first, and widened decimals leave no room.
    exact = not arithmetic.decimals and "recursive" not in query.words
    parser = Parser(connection)
    rewriter = Rewriter(parser, lineage, not MERGING.isdisjoint(query.words), exact)
    if (tree := rewriter.rewritten(query.tree)) != query.tree:
        # As for a comparison of structures, or a product with more than 38 decimals.
        with suppress(duckdb.BinderException, duckdb.OutOfRangeException):
            listed = pivots.with_values(connection, tree)
            return pivots.without_stand_ins(connection.sql(parser.write(listed)))
    return None
