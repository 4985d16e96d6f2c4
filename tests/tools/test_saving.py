import os
import time
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import openpyxl
import polars as pl
import pytest
from openpyxl.utils.escape import unescape

from reader import Reader, ReaderError
from reader.paging import workbook
from reader.tools.service import Request, Service
from reader.workspace.quota import DAY
from reader.workspace.workspace import Workspace


@pytest.fixture(autouse=True)
def ledger(root):
    (root / "t.csv").write_text(
        "Date;Text;Amount;Reference\n01/02/2026;=1+1;1'250.50;00042\n"
        "03/02/2026;https://example.org;n/a;00043\n04/02/2026;Rent;3.25;00044\n"
    )


def test_a_workbook_has_real_values_and_says_where_they_come_from(client):
    answer = client.call("filter_rows", file="t.csv", save_as="xlsx")
    assert "nextCursor" not in answer.meta and answer.meta["spillPath"] in answer.text
    result, source = openpyxl.load_workbook(answer.meta["spillPath"])
    assert list(result.values)[:3] == [
        ("_row", "Date", "Text", "Amount", "Reference"),
        (2, datetime(2026, 2, 1), "=1+1", 1250.5, "00042"),
        (3, datetime(2026, 2, 3), "https://example.org", "n/a", "00043"),
    ]
    assert result["C2"].data_type == "s" and result["C3"].hyperlink is None
    assert result.freeze_panes == "A2" and result.column_dimensions["C"].width > 19
    said = dict(source.values)
    assert said["Source"] == answer.meta["ref"] and "filter_rows" in said["Query"]
    assert "day first" in said["Note"]


@pytest.mark.parametrize(("kind", "read"), [("csv", pl.read_csv), ("parquet", pl.read_parquet)])
def test_the_whole_of_a_cut_result_is_saved(reader, root, kind, read):
    (root / "big.csv").write_text("Code,Stock\n" + "".join(f"A{n},{n}\n" for n in range(5000)))
    reply = reader.aggregate_rows("big.csv", group_by="Code", save_as=kind, max_tokens=500)
    assert reply.next_cursor and reply.data["spillPath"] == reply.spill_path
    assert read(reply.spill_path).height == 5000


def test_a_saved_file_is_a_result_and_comes_back_when_named(reader):
    path = Path(reader.filter_rows("t.csv", save_as="xlsx").spill_path)
    path.unlink()
    assert reader.aggregate_rows(path, measures="count()").data["rows"] == [[3]]
    assert openpyxl.load_workbook(path).sheetnames == ["Result", "Source"]


def test_what_cannot_be_saved_says_what_can(reader, monkeypatch):
    with pytest.raises(ReaderError, match="xlsx, csv or parquet"):
        reader.filter_rows("t.csv", save_as="pdf")
    monkeypatch.setattr(workbook, "MAX_CELLS", 5)
    with pytest.raises(ReaderError, match="save it as csv"):
        reader.filter_rows("t.csv", save_as="xlsx")
    assert reader.filter_rows("t.csv", save_as="csv").spill_path.endswith(".csv")


def test_the_command_line_writes_a_workbook(cli, tmp_path):
    assert cli("rows", "t.csv", "--output", tmp_path / "out.xlsx").returncode == 0
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active["C2"].value == 1250.5


def edit(path):
    book = openpyxl.load_workbook(path)
    book.active["F1"] = "My remark"
    book.save(path)
    return path.read_bytes()


def age(state, days):
    for path in state.rglob("*"):
        os.utime(path, (time.time() - days * DAY,) * 2)


def tidy(root, state, **settings):
    """What any second client does, once it has written something."""
    (root / "other.csv").write_text(f"A,B\n1,{time.time_ns()}\n")
    Reader([root], state_dir=state, **settings).filter_rows("other.csv")


def download(root, state, path):
    service = Service(Workspace(state))
    request = Request(service.workspace.local_caller([root]), "download", {})
    return service.spill(request, path.name).read_bytes()


def test_an_edited_file_is_never_rewritten_or_deleted(reader, root, state):
    path = Path(reader.filter_rows("t.csv", save_as="xlsx").spill_path)
    edited = edit(path)
    again = Path(reader.filter_rows("t.csv", save_as="xlsx").spill_path)
    assert again != path and openpyxl.load_workbook(again).active["F1"].value is None
    assert reader.filter_rows("t.csv", save_as="xlsx").spill_path == str(again)
    assert not reader.read_headers(again).doubtful
    named = reader.read_headers(path)
    assert named.doubtful and "without those edits" in named.text
    age(state, 100)
    tidy(root, state, quota_mb=0.001)
    Workspace(state).quota.clear()
    assert not again.exists() and download(root, state, path) == edited


@pytest.mark.parametrize("kind", ["csv", "xlsx", "parquet"])
def test_a_saved_file_downloads_while_its_source_exists(reader, root, state, tmp_path, kind):
    path = Path(reader.filter_rows("t.csv", save_as=kind).spill_path)
    saved = path.read_bytes()
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere" / "t.csv").write_text("A\n1\n")
    with pytest.raises(ReaderError):
        download(tmp_path / "elsewhere", state, path)
    with (root / "t.csv").open("a") as file:
        file.write("05/02/2026;More;1;00045\n")
    with pytest.raises(ReaderError, match="has changed"):
        reader.read_headers(path)
    assert download(root, state, path) == saved
    (root / "t.csv").unlink()
    with pytest.raises(ReaderError):
        download(root, state, path)
    assert path.read_bytes() == saved


def test_an_untouched_file_stays_for_a_week_from_when_it_was_last_saved(reader, root, state):
    path = Path(reader.filter_rows("t.csv", save_as="xlsx").spill_path)
    saved = path.read_bytes()
    age(state, 8)
    reply = reader.filter_rows("t.csv", save_as="xlsx")
    until = date.fromtimestamp(path.stat().st_mtime + 7 * DAY)
    assert f"Kept until {until}" in reply.text and until > date.today()
    tidy(root, state)
    Workspace(state).quota.clear()
    assert path.read_bytes() == saved
    age(state, 8)
    tidy(root, state)
    assert not path.exists()


def test_the_quota_takes_saved_files_after_all_else(reader, root, state):
    path = Path(reader.filter_rows("t.csv", save_as="xlsx").spill_path)
    age(state, 1)
    readings = list((state / "cache").iterdir())
    Workspace(state, quota_mb=1.2 * path.stat().st_size / 1e6).quota.make_room(root, 0)
    assert path.exists() and not any(reading.exists() for reading in readings)
    tidy(root, state, quota_mb=0.001)
    assert not path.exists()


@pytest.mark.parametrize(("kind", "receipt"), [("csv", "spill"), ("xlsx", "xlsx")])
def test_a_file_saved_by_579788b_is_found_kept_and_downloaded(reader, root, state, kind, receipt):
    path = state / "spill" / f"{reader.filter_rows('t.csv').result}.{kind}"
    path.parent.mkdir()
    path.write_bytes(b"as released")
    stamp = b"%d %d" % (path.stat().st_size, path.stat().st_mtime_ns)
    (state / "queries" / f"{path.stem}.{receipt}").write_bytes(stamp)
    assert not reader.read_headers(path).doubtful
    path.write_bytes(b"edited since")
    assert reader.filter_rows("t.csv", save_as=kind).spill_path != str(path)
    (root / "t.csv").write_text("A\n1\n")
    age(state, 8)
    tidy(root, state)
    assert download(root, state, path) == b"edited since"


def test_a_spill_of_the_same_result_does_not_cost_a_file_that_lost_its_receipt(reader, root, state):
    (root / "big.csv").write_text("Code,Stock\n" + "".join(f"A{n},{n}\n" for n in range(500)))
    path = Path(reader.filter_rows("big.csv", save_as="xlsx").spill_path)
    spill = Path(reader.filter_rows("big.csv", max_tokens=500).spill_path)
    (state / "receipts" / path.name).unlink()
    age(state, 8)
    tidy(root, state)
    assert path.exists() and not spill.exists()


def test_every_kind_of_cell_comes_back_from_a_workbook(tmp_path):
    cells = {
        "text": ([" a<b>&\n", "=1", None], [" a<b>&\n", "=1", None]),
        "flag": ([True, False, None], [True, False, None]),
        "count": ([-7, 10**15, None], [-7, "1000000000000000", None]),
        "float": ([1e21, 1 / 3, float("inf")], [1e21, 1 / 3, "inf"]),
        "decimal": ([Decimal("2.10"), Decimal(10**16), None], [2.1, f"{10**16}.00", None]),
        "day": (
            [date(1900, 2, 1), date(1899, 5, 6), date(2026, 3, 1)],
            [datetime(1900, 2, 1), "1899-05-06", datetime(2026, 3, 1)],
        ),
        "moment": ([datetime(2026, 3, 1, 9, 15, 7), None, None],) * 2,
        "time": ([datetime(2026, 3, 1, 9, 15).time(), None, None],) * 2,
        "^list$": ([[1, 2], None, None], ["[1, 2]", None, None]),
        "odd": (["_x0041_\x07", "x" * 40_000, None], ["_x0041_\x07", "x" * 32_767, None]),
    }
    frame = pl.DataFrame({name: given for name, (given, _) in cells.items()})
    with (tmp_path / "w.xlsx").open("wb") as file:
        workbook.write_workbook(file, iter([frame[:2], frame[2:]]), [])
    result, source = openpyxl.load_workbook(tmp_path / "w.xlsx", read_only=True)
    read = {name: column for name, *column in zip(*result.values, strict=True)}
    read["odd"] = [text and unescape(text) for text in read["odd"]]
    assert read == {name: expected for name, (_, expected) in cells.items()}
    assert "Cells cut at 32,767 characters: 1." in source["B1"].value
