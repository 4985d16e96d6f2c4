"""Folders as a real office has them: unmounted, locked, oddly named, being written to."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import nullcontext
from types import SimpleNamespace

import polars as pl
import pytest
from reportlab.pdfgen.canvas import Canvas

from fixtures.session import COMMAND
from reader import NotFound, Reader, ReaderError
from reader.workspace import roots, workers


def total(reader, file):
    return reader.aggregate_rows(file, measures="sum(n)")


def test_a_folder_or_link_that_cannot_be_read_is_named(reader, root, monkeypatch):
    for name, number in (("open", 1), ("locked", 100)):
        (root / name).mkdir()
        (root / name / "t.csv").write_text(f"a,n\nx,{number}\n")
    (root / "open" / "lost.csv").symlink_to(root / "gone.csv")
    scan = os.scandir

    def refusing(path):  # the tests may run as root, whom no permission stops
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied")
        return scan(path)

    monkeypatch.setattr(os, "scandir", refusing)
    (root / "d.md").write_text("Rent.")
    for reply in (total(reader, "**/*.csv"), reader.list_files(), reader.search("rent")):
        assert "the folder locked/ (Permission denied)" in reply.text
        assert "open/lost.csv" in reply.text
    assert "locked" not in total(reader, "open/t*.csv").text


@pytest.mark.parametrize("mount_point_stays", [False, True])
def test_a_root_that_has_vanished_is_named(reader, root, mount_point_stays):
    shutil.rmtree(root)
    if mount_point_stays:
        root.mkdir()
    assert f"the root {root}" in reader.list_files().text
    with pytest.raises(NotFound, match="the root"):
        reader.read_pages("lease.pdf")


def test_a_root_that_is_missing_at_the_start_stops_no_other(root, state, tmp_path):
    (root / "a.md").write_text("Rent.")
    reader = Reader([root, tmp_path / "share"], state)
    assert "a.md" in (text := reader.list_files().text) and "share (No such file" in text
    (tmp_path / "share").mkdir()
    (tmp_path / "share" / "b.md").write_text("Rent.")
    assert reader.list_files().total == 2 and "notes" not in reader.list_files().data


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf8_opens_as_it_is_listed(client, root):
    folder = root / os.fsdecode(b"ann\xe9e")
    folder.mkdir()
    (folder / os.fsdecode(b"r\xe9sum\xe9.csv")).write_text("a,n\nx,7\n")
    with (folder / "s.parquet").open("wb") as file:
        pl.DataFrame({"n": [7]}).write_parquet(file)
    canvas = Canvas(None)
    canvas.drawString(100, 700, "Rent is due.")
    (folder / "d.pdf").write_bytes(canvas.getpdfdata())
    pdf, *tables = (f["path"] for f in client.call("list_files", format="json").data["files"])
    assert tables[0] == "ann%E9e/r%E9sum%E9.csv"
    for file in (*tables, "**/*.csv"):
        answer = client.call("aggregate_rows", file=file, measures="sum(n)", format="json")
        assert not answer.is_error, answer.text
        assert answer.data["rows"] == [[7]]
        assert client.call("filter_rows", file=answer.meta["ref"]).meta["total"] == 1
    assert "Rent is due." in client.call("read_pages", file=pdf).text


def test_a_growing_csv_is_read_up_to_a_fixed_length(reader, root):
    path, stop = root / "log.csv", threading.Event()
    path.write_text("a,n\n" + "entry,1\n" * 20_000)

    def append():
        with path.open("a") as file:
            while not stop.wait(0.001):
                file.write("ry,1\nent" if file.tell() % 8 != 4 else "ent")
                file.flush()

    threading.Thread(target=append, daemon=True).start()
    try:
        time.sleep(0.05)
        first = reader.filter_rows("log.csv", max_tokens=500)
        assert "log.csv is still being written: its first" in first.text
        assert reader.read_more(first.next_cursor).total == first.total >= 20_000
        assert total(reader, f"result:{first.result}").data["rows"] == [[first.total]]
    finally:
        stop.set()


@pytest.mark.parametrize("kills", [1, 1000])
def test_a_worker_that_is_killed_from_outside_damages_no_page(
    samples, state, sample_reader, monkeypatch, kills
):
    perform, left = workers.Worker.perform, iter(range(kills))

    def killed_on_pages(worker, task, advance):
        if b"range" in task and next(left, None) is not None:
            os.kill(worker._process.pid, signal.SIGKILL)
        return perform(worker, task, advance)

    reader = Reader(samples, state)
    with monkeypatch.context() as patch, pytest.raises(ReaderError) if kills > 1 else nullcontext():
        patch.setattr(workers.Worker, "perform", killed_on_pages)
        reader.read_outline("bail.pdf")
    assert reader.read_outline("bail.pdf").text == sample_reader.read_outline("bail.pdf").text


def test_a_junction_is_not_entered(reader, root, monkeypatch):
    (root / "junction").mkdir()
    (root / "junction" / "theirs.md").write_text("Secret.")
    entries = roots._entries

    def as_on_windows(entry):
        status = SimpleNamespace(st_reparse_tag=0xA0000003)
        names = ("name", "path", "is_dir", "is_file", "is_symlink")
        return SimpleNamespace(stat=lambda **_: status, **{n: getattr(entry, n) for n in names})

    monkeypatch.setattr(roots, "_entries", lambda folder: list(map(as_on_windows, entries(folder))))
    assert reader.list_files().total == 1
    monkeypatch.setattr(roots, "WINDOWS", True)
    assert reader.list_files().total == 0


def test_a_root_answers_to_the_name_that_it_was_given(root, state, tmp_path):
    """As a mapped drive has another real name."""
    (root / "t.csv").write_text("a,n\nx,7\n")
    (tmp_path / "z").symlink_to(root)
    assert total(Reader(tmp_path / "z", state), tmp_path / "z" / "*.csv").data["rows"] == [[7]]


def test_nothing_is_written_outside_the_state_folder(root, state, tmp_path):
    (root / "a.md").write_text("Rent.")
    (temporary := tmp_path / "temporary").mkdir()
    command = [*COMMAND, "--state-dir", state, "search", root / "a.md", "rent"]
    subprocess.run(command, check=True, env={"TMPDIR": str(temporary), "HOME": str(temporary)})
    assert not list(temporary.iterdir())
