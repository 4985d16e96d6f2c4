import duckdb
import pytest

from reader import Reader, ReaderError
from reader.rows.sql import sandbox
from reader.rows.sql.task import SqlColumn, SqlTable, SqlTask
from reader.workspace import workers
from reader.workspace.state import State

FILES = [
    "SELECT * FROM read_csv('{outside}')",
    "SELECT * FROM '{outside}'",
    "SELECT * FROM read_text('{root}/t.csv')",
    "SELECT * FROM glob('{state}/**')",
    "SELECT * FROM read_blob('{kept}')",
    "COPY t TO '{made}'",
    "COPY t TO '{kept}' (FORMAT csv, USE_TMP_FILE false)",
    "COPY (PIVOT t ON _row USING count(*)) TO '{made}'",
    "WITH a AS (COPY t TO '{made}') SELECT 1",
    "WITH a AS (DELETE FROM _given_0.rows RETURNING *) SELECT * FROM a",
    "SELECT 1; IMPORT DATABASE '{root}'",
    "EXPORT DATABASE '{made}'",
    "ATTACH '{made}'",
    "INSTALL '{outside}'",
    "LOAD '{outside}'",
    "SET enable_external_access = true",
    "SELECT * FROM enable_logging()",
    "SELECT * FROM task",  # a variable of the worker's Python
    "SELECT * FROM (SHOW allowed_paths)",
]
OTHERS = [
    "CREATE TABLE x AS PIVOT t ON Lieu USING sum(Net)",
    "CREATE MACRO sum(x) AS 0",
    "SELECT 1; SELECT 2",
    "PIVOT t ON Lieu USING sum(Net); DROP VIEW t",
    "WITH a AS (PIVOT t ON Lieu USING sum(Net)) INSERT INTO t SELECT * FROM t",
    "PRAGMA database_list",
    "CALL duckdb_settings()",
    "EXPLAIN SELECT * FROM t",
    "SELECT current_setting('allowed_paths')",
    "SELECT 'allowed_paths'.\"CURRENT_SETTING\" /* x */ ()",
    "SELECT\u00a0current_setting\u200b('allowed_paths')",
    "SELECT $€$'$€$, current_setting('allowed_paths'), $€$'$€$",
    "SELECT getenv('HOME')",
    "SELECT * FROM system.main.duckdb_settings()",
    "SELECT * FROM duckdb_databases",
    "SELECT * FROM 'duckdb_databases'",
    "SELECT * FROM query('FROM duckdb_' || 'databases')",
    "SELECT * FROM query_table('duckdb_' || 'databases')",
    "SELECT * FROM histogram('duckdb_' || 'databases', path)",
    "SELECT * FROM pg_catalog.pg_settings",
    "SELECT * FROM information_schema.views",
    "SELECT * FROM sqlite_temp_master",
    "SELECT pg_get_viewdef(1)",
    "PIVOT pragma_database_list ON file",
    "SELECT 1\0; DROP VIEW t",
    "",
]


def contents(*folders):
    return {p: p.read_bytes() for folder in folders for p in folder.rglob("*") if p.is_file()}


@pytest.fixture
def places(ask, root, state, tmp_path):
    (tmp_path / "outside.csv").write_text("secret\nhidden-word\n")
    ask("SELECT count(*) FROM t")
    kept = next(state.rglob("*.duckdb"), root / "t.csv")
    paths = {"outside": tmp_path / "outside.csv", "made": root / "made", "kept": kept}
    return {"root": root, "state": state, **paths}


def test_no_way_out_works_shows_a_path_or_changes_anything(either_way, ask, places, root, state):
    before = contents(root, state / "cache")
    for sql in [*FILES, *OTHERS]:
        with pytest.raises(ReaderError) as error:
            ask(sql.format(**places))
        said = str(error.value)
        assert str(state) not in said and "hidden-word" not in said and "fault" not in said, sql
    assert contents(root, state / "cache") == before
    assert ask("SELECT sum(Net) FROM t").data["rows"] == [[0.2]]


def test_the_engine_itself_refuses_files_and_writing(places, root, state):
    """Without the check of the query's text."""
    import polars as pl

    columns, folder = [SqlColumn("_row", "BIGINT", "c")], state / "cache" / "kept"
    sandbox.write_database(pl.LazyFrame({"c": [1]}), columns, State(state), folder)
    task = SqlTask("", [SqlTable("t", columns, 1, folder)], "", State(state), "")
    before = contents(root, state / "cache")
    for sql in FILES:
        with (
            sandbox.connected(task, sandbox.SqlArithmetic()) as connection,
            pytest.raises(duckdb.Error),
        ):
            connection.execute(sql.format(**places | {"kept": folder / "rows.duckdb"})).fetchall()
    assert contents(root, state / "cache") == before


def test_names_of_the_engines_are_harmless_as_text_and_columns(ask):
    reply = ask("SELECT 'query (open)' AS \"glob (x)\", 1 AS query FROM range(1) -- read_csv()")
    assert reply.data["rows"] == [["query (open)", 1]]


def test_signs_and_spaces_outside_ascii_are_ordinary(ask):
    reply = ask("SELECT\u00a0'l’été – 5 €' AS \"Prix € (n°1)\", 2 AS prix_€ -- « ça »")
    assert reply.data["rows"] == [["l’été – 5 €", 2]]


def test_a_query_sees_no_table_of_an_earlier_one(either_way, ask, reader):
    ask("PIVOT t ON Lieu USING sum(Net)")
    for name in ("t", "_given_0.rows"):
        with pytest.raises(ReaderError, match="not exist"):
            reader.query_rows(f"SELECT * FROM {name}", [])
    assert reader.query_rows("SELECT * FROM (SHOW ALL TABLES)", []).total == 0


@pytest.mark.parametrize(
    ("sql", "said"),
    [
        ("SELECT * FROM range(1000000000000)", "over the limit of 10,000,000 rows"),
        ("SELECT repeat('x', 1000000) FROM range(70)", "cells are too long"),
    ],
)
def test_a_huge_result_is_refused_and_leaves_nothing(ask, state, sql, said):
    with pytest.raises(ReaderError, match=said):
        ask(sql)
    assert not list((state / "drafts").iterdir())
    assert ask("SELECT count(*) FROM t").data["rows"] == [[3]]


def test_an_endless_query_is_stopped_and_the_next_is_answered(root, state, ledger, ask):
    endless = "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r"
    with pytest.raises(ReaderError, match="time limit of 1 s"):
        Reader([root], state_dir=state, max_query_seconds=1).query_rows(endless, ledger)
    assert ask("SELECT count(*) FROM t").data["rows"] == [[3]]


def test_a_query_that_swells_is_stopped_and_the_next_is_answered(client, ledger, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(workers, "MEMORY_LIMIT", 2**29)
        swelling = "SELECT max(repeat('x', 900000000) || range) FROM range(1000)"
        answer = client.call("query_rows", sql=swelling, tables=ledger)
    assert answer.is_error and "memory" in answer.text
    assert "\n3" in client.call("query_rows", sql="SELECT count(*) FROM t", tables=ledger).text
