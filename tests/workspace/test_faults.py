"""Whatever happens to a parser, the state folder or the file: a right answer or a clear error."""

import os
import random
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from fixtures.session import COMMAND, over_stdio
from reader import Reader
from reader.workspace import workers

SUM = {"file": "stock.xlsx", "measures": "sum(Quantité)"}


@pytest.fixture
def total(root, samples, stock_answers):
    shutil.copy(samples / "stock.xlsx", root)
    return [[stock_answers.net_quantity]]


def drafts(state, test=Path.is_dir):
    return [path for path in (state / "drafts").glob("*") if test(path)]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.001)


@contextmanager
def meanwhile(action):
    """Repeats `action` on another thread until the block ends."""
    ended = threading.Event()

    def repeat():
        while not ended.wait(0.002):
            with suppress(psutil.Error, OSError):
                action()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def to_workers(method):
    def action():
        for child in psutil.Process().children():
            with suppress(psutil.Error):  # it may have ended since it was listed
                if "reader.workspace.worker" in " ".join(child.cmdline()):
                    method(child)

    return action


@pytest.mark.parametrize(
    ("action", "limits", "cause"),
    [
        (to_workers(psutil.Process.kill), {}, "crashed"),
        (to_workers(psutil.Process.suspend), {"STALL_SECONDS": 1}, "no progress in 1 s"),
        (lambda: None, {"MEMORY_LIMIT": 2**20}, "memory"),
    ],
    ids=["crash", "hang", "memory"],
)
def test_a_lost_parser_costs_that_call_only(client, total, action, limits, cause):
    with pytest.MonkeyPatch.context() as patch, meanwhile(action):
        for name, value in limits.items():
            patch.setattr(workers, name, value)
        answer = client.call("aggregate_rows", **SUM)
    to_workers(psutil.Process.resume)()
    assert answer.is_error and answer.text.startswith("stock.xlsx") and cause in answer.text
    assert client.call("aggregate_rows", **SUM, format="json").data["rows"] == total


@pytest.mark.parametrize("writing", [Path.is_dir, Path.is_file], ids=["cache", "spill"])
def test_a_kill_in_mid_write_leaves_nothing_partial(root, state, total, reader, writing):
    command = [*COMMAND, "rows", "stock.xlsx", "--format", "json", "--state-dir", state]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL) as process:

        def begun():
            stored = writing is Path.is_dir or any((state / "queries").glob("*.json"))
            return process.poll() is not None or (stored and drafts(state, writing))

        wait_for(begun)
        process.kill()
    assert reader.aggregate_rows(**SUM).data["rows"] == total
    assert Path(reader.filter_rows("stock.xlsx").spill_path).read_bytes().count(b"\n") == 50_001


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
def test_a_full_disk_gives_a_clear_error_or_an_answer_without_a_spill(root, state, total, reader):
    command = ["sh", "-c", 'ulimit -f 100; exec "$@"', "sh", *COMMAND, "serve"]
    env = {"PYTHONDONTWRITEBYTECODE": "1"}  # the limit would leave cut .pyc files for later runs
    with over_stdio(root, "--state-dir", state, command=command, env=env) as cramped:
        answer = cramped.call("aggregate_rows", **SUM)
        assert answer.is_error and "Free some disk space" in answer.text
        assert reader.aggregate_rows(**SUM).data["rows"] == total
        answer = cramped.call("filter_rows", file="stock.xlsx")
        assert "could not be written" in answer.text and "spillPath" not in answer.meta
        assert not cramped.call("read_more", cursor=answer.meta["nextCursor"]).is_error
    assert not any((state / "spill").glob("*"))


def flip(path):
    content = bytearray(path.read_bytes() or b"x")
    content[random.Random(1).randrange(len(content))] ^= 0x10
    path.write_bytes(content)


@pytest.mark.parametrize("damage", [flip, Path.unlink, lambda path: path.write_bytes(b""), None])
def test_a_damaged_or_deleted_state_folder_is_rebuilt(root, state, reader, damage):
    (root / "t.csv").write_text("Code,Stock\n" + "".join(f"A{n},{n}\n" for n in range(2000)))
    (root / "d.md").write_text("# Durée\n\nLe délai est de six mois.\n", encoding="utf-8")

    def answers(reader):
        rows = reader.filter_rows("t.csv", max_tokens=500)
        more = reader.read_more(rows.next_cursor).text
        return more, Path(rows.spill_path).read_bytes(), reader.search("délai", "d.md").text

    before = answers(reader)
    for later in (reader, Reader([root], state)):
        if damage is None:
            shutil.rmtree(state)
        for path in filter(Path.is_file, list(state.rglob("*"))):
            damage(path)
        assert answers(later) == before


def test_a_file_replaced_in_mid_read_is_never_stored_as_the_old_one(root, state, reader, samples):
    old = (samples / "stock.csv").read_bytes()
    (root / "t.csv").write_bytes(old)
    (root / "new").write_bytes(b"Article,Stock\nVis,4\n")
    with meanwhile(lambda: drafts(state) and (root / "new").replace(root / "t.csv")):
        assert reader.filter_rows("t.csv").total == 1
    (root / "t.csv").write_bytes(old)
    assert reader.filter_rows("t.csv").total == 50_000


def test_ten_callers_of_a_new_file_share_one_reading(root, state, total, tmp_path, cli):
    Reader([root], tmp_path / "alone").aggregate_rows(**SUM)
    entries = len(list((tmp_path / "alone" / "cache").iterdir()))
    readers = [Reader([root], state) for _ in range(5)]  # each as apart as another process is
    begun = set()
    with meanwhile(lambda: begun.update(drafts(state))), ThreadPoolExecutor(10) as threads:
        replies = list(threads.map(lambda reader: reader.aggregate_rows(**SUM), readers * 2))
        assert [reply.data["rows"] for reply in replies] == [total] * 10
        assert 1 <= len(begun) <= entries
        begun.clear()
        restarted = cli("aggregate", "stock.xlsx", "--measures", "sum(Quantité)")
    assert restarted.stdout.endswith(f"\n{total[0][0]}\n")
    assert not begun


def test_cache_and_spills_stay_inside_their_quota_and_age(root, state):
    def used():
        files = (path for part in ("cache", "spill") for path in (state / part).rglob("*"))
        return sum(path.stat().st_size for path in files if path.is_file())

    reader = Reader([root], state, quota_mb=0.4)
    for number in range(12):
        rows = "".join(f"A{n},{n * number}\n" for n in range(3000))
        (root / f"{number}.csv").write_text(f"Code,Stock\n{rows}")
        spill = Path(reader.filter_rows(f"{number}.csv").spill_path)
        assert spill.exists() and used() <= 400_000
    (state / "spill" / "mine.csv").write_text("kept")
    for path in (state / "spill").iterdir():
        os.utime(path, (1e9, 1e9))
    assert Reader([root], state).filter_rows("0.csv").total == 3000
    assert not spill.exists() and (state / "spill" / "mine.csv").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_the_state_folder_is_private(reader, state):
    reader.list_files()
    assert state.stat().st_mode & 0o077 == 0
