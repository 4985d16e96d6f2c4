"""Files that a sync client keeps in the cloud, with the attributes of Windows and macOS faked."""

import os
from decimal import Decimal
from pathlib import Path

import pytest
from mcp import MCPError, types

from fixtures import bills
from reader import Reader, ReaderError
from reader.cli import main
from reader.client import document_uri

FAKED = ("cloud.csv", "cloud.md", "cloud.xml", "cloud.zip")


class Faked:
    def __init__(self, status, **attributes):
        self._status = status
        vars(self).update(attributes)

    def __getattr__(self, name):
        return getattr(self._status, name)


@pytest.fixture(params=[{"st_file_attributes": 0x400020}, {"st_flags": 0x40000000}], ids=str)
def downloads(request, root, monkeypatch):
    """The names of the placeholders that were opened. Every reading starts with a hash."""
    (root / "here.csv").write_text("Item,Cost\nLab,40\n")
    (root / "cloud.csv").write_text("Item,Cost\nTax,20\n")
    (root / "cloud.xml").write_text("<Document/>")
    (root / "cloud.md").write_text("The deposit is due.")
    (root / "cloud.zip").write_text("PK")
    opened, stat, open_path = [], os.stat, Path.open

    def faked_stat(path, **options):
        status = stat(path, **options)
        return Faked(status, **request.param) if str(path).endswith(FAKED) else status

    def watched_open(path, *arguments, **options):
        opened.extend([path.name] if path.name in FAKED else [])
        return open_path(path, *arguments, **options)

    monkeypatch.setattr(os, "stat", faked_stat)
    monkeypatch.setattr(Path, "open", watched_open)
    return opened


def test_a_placeholder_is_listed_and_counts_as_not_covered_until_it_is_named(reader, downloads):
    assert reader.list_files().text.count("in the cloud") == len(FAKED)
    total = reader.aggregate_rows("*.csv", measures="sum(Cost)")
    assert total.data["rows"] == [[40]] and total.doubtful and "cloud.csv" in total.text
    absent = reader.search("deposit")
    assert absent.total == 0 and absent.doubtful and "cloud.md" in absent.text
    assert not reader.search("Lab").doubtful
    assert not downloads
    assert reader.filter_rows("cloud.csv").total == 1 and set(downloads) == {"cloud.csv"}


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("query_rows", {"sql": "FROM t", "tables": [{"name": "t", "file": "*.csv"}]}),
        ("filter_rows", {"file": "here.csv", "lookup": {"file": "*.csv", "on": "Item"}}),
        ("compare_files", {"file": "here.csv", "other": "*.csv"}),
        ("search", {"file": "*.csv", "query": "Lab", "all": True}),
    ],
)
def test_a_glob_that_meets_a_placeholder_is_doubtful(client, downloads, tool, arguments):
    answer = client.call(tool, **arguments)
    assert answer.meta["doubtful"] and "cloud.csv" in answer.text and not downloads


@pytest.mark.parametrize("file", [".", "*.pdf", "cloud.pdf"])
def test_the_xml_beside_a_bill_is_not_downloaded_unasked(root, reader, downloads, file):
    bills.write_bill(root / "cloud.pdf", bills.Bill("2026-1", Decimal(100)))
    reply = reader.filter_rows(file, sheet="invoices")
    assert reply.total == 1 and reply.doubtful and "cloud.xml" in reply.text and not downloads


def test_no_list_and_no_search_for_a_moved_file_opens_a_placeholder(root, client, downloads):
    ref = client.call("filter_rows", file="here.csv").meta["ref"]
    (root / "here.csv").rename(root / "moved.csv")
    assert client.call("filter_rows", file=ref).meta["total"] == 1
    assert "cloud.zip" in client.call("filter_rows", file="*.zip#attachment=*.csv").text
    assert "in the cloud" in client.ask("list_resources").resources[1].description
    client.ask("read_resource", "docs://documents")
    client.ask(
        "complete", types.PromptReference(name="reconcile_v1"), {"name": "file", "value": ""}
    )
    assert not downloads


@pytest.mark.parametrize(
    ("command", "says"), [("index", "1 of 5 files"), ("doctor", "In the cloud")]
)
def test_upkeep_counts_placeholders_and_opens_none(root, state, downloads, capsys, command, says):
    with pytest.raises(SystemExit, match="0"):
        main([command, str(root), "--state-dir", str(state)])
    assert says in capsys.readouterr().out and not downloads


def test_a_stub_of_icloud_stands_for_its_file(root, reader, client):
    (root / "here.csv").write_text("Item,Cost\nLab,40\n")
    (root / ".March.csv.icloud").write_bytes(b"bplist00")
    march, _ = reader.list_files("*.csv").data["files"]
    assert march["path"] == "March.csv" and march["placeholder"]
    assert reader.aggregate_rows("*.csv", measures="sum(Cost)").doubtful
    with pytest.raises(ReaderError, match="is in iCloud"):
        reader.filter_rows("March.csv")
    with pytest.raises(MCPError, match="is in iCloud"):
        client.ask("read_resource", document_uri("March.csv"))
    [error] = reader.index()
    assert "March.csv" in str(error)


def test_a_stub_counts_where_another_root_has_a_file_of_its_name(root, state, tmp_path):
    (other := tmp_path / "other").mkdir()
    (other / "March.csv").write_text("Item,Cost\nLab,40\n")
    (root / ".March.csv.icloud").write_bytes(b"bplist00")
    assert Reader([root, other], state).aggregate_rows("*.csv", measures="sum(Cost)").doubtful
