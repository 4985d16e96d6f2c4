from datetime import datetime
from pathlib import Path

import openpyxl
import polars as pl
import pytest

from reader import ReaderError
from reader.paging import workbook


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
