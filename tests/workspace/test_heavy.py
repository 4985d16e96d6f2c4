"""Heavy queries: their limits, their sharing, and their fairness."""

import time
from contextlib import contextmanager

import pytest

from fixtures.session import connect
from reader.server.app import build_server
from reader.server.dispatch import Dispatcher
from reader.tools.service import Service
from reader.workspace import heavy, workers
from reader.workspace.workspace import Workspace

TABLES = [{"name": "t", "file": "t.csv"}]


def endless(n=0):
    return {"sql": f"SELECT sum(hash(range + {n})) FROM range(100000000000000)", "tables": TABLES}


@pytest.fixture
def serving(root, state):
    (root / "t.csv").write_text("Code,Stock\n" + "".join(f"A{n},{n}\n" for n in range(999)))

    @contextmanager
    def serve(limit):
        service = Service(Workspace(state, query_seconds=limit))
        caller = service.workspace.local_caller([root])
        with connect(build_server(Dispatcher(service, lambda: caller, seconds=0.3))) as session:
            session.wait_for("read_headers", file="t.csv")
            yield session, service.workspace.pool

    return serve


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert condition()


def test_a_repeated_call_joins_its_run_and_gets_its_time_out(serving):
    with serving(limit=4) as (session, pool):
        for _ in range(3):
            assert session.call("query_rows", **endless()).meta["pending"]
            assert len(pool._busy) == 1
        wait_until(lambda: not pool._busy)
        answer = session.call("query_rows", **endless())
        assert answer.is_error and "time limit of 4 s" in answer.text
        assert not pool._busy


def test_a_query_that_nobody_asks_after_ends(serving, monkeypatch):
    monkeypatch.setattr(heavy, "ABANDONED_SECONDS", 1)
    with serving(limit=600) as (session, pool):
        assert session.call("query_rows", **endless()).meta["pending"]
        assert pool._busy
        wait_until(lambda: not pool._busy)


def test_a_light_query_is_answered_while_the_callers_seats_are_taken(serving, monkeypatch):
    with serving(limit=600) as (session, pool):
        for n in range(heavy.SEATS):
            assert session.call("query_rows", **endless(n)).meta["pending"]
        light = session.wait_for("query_rows", sql="SELECT max(Stock) FROM t", tables=TABLES)
        assert "998" in light.text and len(pool._busy) == heavy.SEATS
        monkeypatch.setattr(heavy, "ABANDONED_SECONDS", 0)
        wait_until(lambda: not pool._busy)


def test_a_query_that_swells_is_stopped_and_the_next_is_answered(serving, monkeypatch):
    with serving(limit=600) as (session, _):
        with monkeypatch.context() as small:
            small.setattr(workers, "MEMORY_LIMIT", 2**20)
            assert "memory" in session.wait_for("query_rows", **endless()).text
        assert (
            "999" in session.wait_for("query_rows", sql="SELECT count() FROM t", tables=TABLES).text
        )


def test_a_finished_run_is_not_served_once_its_file_has_changed(serving, root):
    slow = "SELECT max(Stock) FROM t WHERE (SELECT sum(hash(range)) FROM range(300000000)) > 0"
    with serving(limit=600) as (session, pool):
        assert session.call("query_rows", sql=slow, tables=TABLES).meta["pending"]
        wait_until(lambda: not pool._busy)
        (root / "t.csv").write_text("Code,Stock\nA,12345\n")
        assert "12345" in session.wait_for("query_rows", sql=slow, tables=TABLES).text


WIDE = [{"name": f"c{n}", "op": "mul", "of": ["Stock", n]} for n in range(50)]
GROUPED = {"file": "long.csv", "compute": WIDE, "group_by": ["_row"]}
GROUPED["measures"] = [f"sum(c{n})" for n in range(50)]


@pytest.fixture
def long_table(root):
    (root / "long.csv").write_text("Code,Stock\n" + "".join(f"A,{n}\n" for n in range(170_000)))


def test_a_wide_grouping_has_the_workers_limit(serving, long_table, monkeypatch):
    with serving(limit=600) as (session, _):
        session.wait_for("read_headers", file="long.csv")
        monkeypatch.setattr(workers, "MEMORY_LIMIT", 2**20)
        assert "memory" in session.wait_for("aggregate_rows", **GROUPED).text


def test_a_long_result_is_paged_from_disk_and_outlives_its_file(reader, state, long_table):
    first = reader.aggregate_rows(**GROUPED, limit=10_000)
    stored = list((state / "cache").glob("*-rows"))
    assert stored
    for path in stored:
        path.unlink()
    last = first.data["rows"][-1][0]
    assert reader.read_more(first.next_cursor).data["rows"][0][:3] == [last + 1, 0, last - 1]
