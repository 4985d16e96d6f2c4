import math
import os
import shutil
import threading
import time
from contextlib import contextmanager

import psutil
import pytest

from fixtures.pdfs import scan, write_pdf
from fixtures.session import connect, over_stdio
from fixtures.word import paragraph, write_word
from reader.errors import Disturbed
from reader.reading import documents
from reader.server.app import build_server
from reader.server.dispatch import Dispatcher
from reader.tools import reading_ahead
from reader.tools.service import Service
from reader.workspace import roots
from reader.workspace.jobs import Job
from reader.workspace.threads import in_background
from reader.workspace.versions import digest_of
from reader.workspace.workspace import Workspace

FOOTED = '<w:sectPr><w:footerReference w:type="default" r:id="footer"/></w:sectPr>'


@pytest.fixture(autouse=True)
def files(root, monkeypatch):
    monkeypatch.setattr(reading_ahead, "MOST_SECONDS", 120)  # other tests keep the cores busy
    contents = {"old.csv": "A,B\n1,2\n", "stock.csv": "A,B\n3,4\n", "terms.md": "Notice is due."}
    for day, (name, content) in enumerate(contents.items(), 1):
        (root / name).write_text(content)
        os.utime(root / name, (day * 10**6,) * 2)


def entries(state, path):
    return set(state.glob(f"cache/{digest_of(path)[:32]}-*"))


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def serving(root, state, **settings):
    """A session, and an event that is set after each round of reading ahead."""
    service, ended = Service(Workspace(state, **settings)), threading.Event()
    caller = service.workspace.local_caller([root])

    class Watched(reading_ahead.ReadingAhead):
        def _read_all(self, files):
            super()._read_all(files)
            ended.set()

    server = build_server(Dispatcher(service, lambda: caller, 40), Watched(service, caller))
    with connect(server) as session:
        session.ask("list_tools")
        assert ended.wait(120)
        ended.clear()
        yield session, ended


def test_the_latest_files_are_read_ahead_and_then_those_of_a_list(root, state, monkeypatch):
    monkeypatch.setattr(reading_ahead, "MOST_FILES", 2)
    with serving(root, state) as (session, ended):
        read = set(state.glob("cache/*"))
        assert not entries(state, root / "old.csv")
        assert session.call("filter_rows", file="stock.csv").meta["total"] == 1
        assert session.call("search", file="terms.md", query="notice").meta["total"] == 1
        assert set(state.glob("cache/*")) == read
        session.call("list_files", pattern="old*")
        assert ended.wait(120) and entries(state, root / "old.csv")


def test_a_search_finds_the_index_of_a_document_with_running_lines_ready(root, state):
    write_word(root / "a.docx", paragraph("Notice is due."), FOOTED, footer=paragraph("Pay to us"))
    (root / "latest.md").write_text("It is read first, and so asked the trial question.")
    os.utime(root / "a.docx", (10**7,) * 2)
    with serving(root, state) as (session, _):
        read = entries(state, root / "a.docx")
        assert session.call("search", file="a.docx", query="pay").meta["total"] == 1
        assert entries(state, root / "a.docx") == read


def test_nothing_is_read_ahead_into_a_quota_that_is_nearly_full(root, state):
    with serving(root, state, quota_mb=0.0001):
        assert not list(state.glob("cache/*"))


def test_a_round_ends_once_its_readings_have_used_their_share_of_the_quota(root, state):
    with serving(root, state, quota_mb=0.002):
        assert not entries(state, root / "stock.csv")
        assert list(state.glob("cache/*"))


def test_no_scan_is_recognised_and_no_placeholder_is_read_ahead(root, state, monkeypatch):
    write_pdf(root / "scan.pdf", [[scan("Notice is due.")]])
    in_cloud, sought = (root / "stock.csv").stat().st_ino, []
    monkeypatch.setattr(roots, "is_placeholder", lambda status: status.st_ino == in_cloud)
    monkeypatch.setattr(documents, "find_engine", lambda: sought.append("OCR"))
    with serving(root, state):
        assert entries(state, root / "scan.pdf") and not sought
        assert entries(state, root / "old.csv") and not entries(state, root / "stock.csv")


def test_a_list_does_not_read_again_what_a_round_has_tried(root, state):
    with serving(root, state) as (session, ended):
        shutil.rmtree(state / "cache")
        (root / "old.csv").write_text("A,B\n5,6\n")
        session.call("list_files")
        assert ended.wait(120)
        assert entries(state, root / "old.csv") and not entries(state, root / "stock.csv")


def test_a_task_ahead_is_given_up_when_its_time_is_over(state):
    with pytest.raises(Disturbed):
        Job(Workspace(state).pool, ahead_until=time.monotonic() + 0.5).run(time.sleep, 600)


def test_a_starved_task_that_a_call_joins_starts_again(state, tmp_path):
    job, begun = Job(Workspace(state).pool, ahead_until=math.inf), tmp_path / "begun"
    starving = f"""import os, time
if not os.path.exists(begun := {str(begun)!r}):
    os.mkdir(begun)
    time.sleep(600)"""
    outcome = in_background(lambda: job.run(exec, starving, {}))
    wait_until(begun.exists)
    job.ahead_until = None
    assert outcome.result(120) is None


@pytest.mark.skipif(os.name == "nt", reason="Windows has classes of priority")
def test_work_ahead_has_the_lowest_priority_and_waits_for_a_call_unless_that_joins_it(state):
    pool = Workspace(state).pool
    job, workers = Job(pool, ahead_until=math.inf), []
    assert psutil.Process(lowered := job.run(os.getpid)).nice() == 19
    with pool.foreground.call():
        thread = threading.Thread(target=lambda: workers.append(job.run(os.getpid)))
        thread.start()
        thread.join(0.3)
        assert not workers
        job.ahead_until = None
        thread.join()
    assert workers != [lowered]


def test_a_stdio_server_reads_ahead_unless_it_is_told_not_to(root, state, tmp_path):
    with (
        over_stdio(root, "--state-dir", tmp_path / "idle", "--no-read-ahead") as idle,
        over_stdio(root, "--state-dir", state) as eager,
    ):
        idle.ask("list_tools")
        eager.ask("list_tools")
        wait_until(lambda: entries(state, root / "stock.csv"))
        assert not list(tmp_path.glob("idle/cache/*"))
