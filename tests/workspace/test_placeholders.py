"""Files that a sync client keeps in the cloud, with the attributes of Windows and macOS faked."""

import os
from pathlib import Path

import pytest

from reader import ReaderError
from reader.tools.checkup import check_files
from reader.tools.indexing import index_files
from reader.tools.reading_ahead import _choose, _files_in_roots
from reader.tools.service import Request, Service
from reader.workspace.workspace import Workspace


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
    opened, stat, open_path = [], os.stat, Path.open

    def faked_stat(path, **options):
        status = stat(path, **options)
        return Faked(status, **request.param) if f"{os.sep}cloud." in str(path) else status

    def watched_open(path, *arguments, **options):
        opened.extend([path.name] if path.stem == "cloud" else [])
        return open_path(path, *arguments, **options)

    monkeypatch.setattr(os, "stat", faked_stat)
    monkeypatch.setattr(Path, "open", watched_open)
    return opened


def test_a_placeholder_is_listed_and_counts_as_not_covered_until_it_is_named(reader, downloads):
    assert reader.list_files().text.count("in the cloud") == 3
    total = reader.aggregate_rows("*.csv", measures="sum(Cost)")
    assert total.data["rows"] == [[40]] and total.doubtful and "cloud.csv" in total.text
    absent = reader.search("deposit")
    assert absent.total == 0 and absent.doubtful and "cloud.md" in absent.text
    assert not reader.search("Lab").doubtful
    assert not downloads
    assert reader.filter_rows("cloud.csv").total == 1 and set(downloads) == {"cloud.csv"}


def test_no_upkeep_opens_a_placeholder(root, state, reader, downloads):
    ref = reader.filter_rows("here.csv").ref
    (root / "here.csv").rename(root / "moved.csv")
    assert reader.filter_rows(ref).total == 1
    service = Service(Workspace(state))
    caller = service.workspace.local_caller([root])
    assert not check_files(service, caller, lambda *_: None).faults
    assert index_files(service, caller) == (1, [])
    ahead = service.perform(Request(caller, "", {}), lambda call: _choose(_files_in_roots, call))
    assert [Path(file.path).name for file in ahead] == ["moved.csv"]
    assert not downloads


def test_a_stub_of_icloud_stands_for_its_file(root, reader):
    (root / "here.csv").write_text("Item,Cost\nLab,40\n")
    (root / ".March.csv.icloud").write_bytes(b"bplist00")
    march, _ = reader.list_files("*.csv").data["files"]
    assert march["path"] == "March.csv" and march["placeholder"]
    assert reader.aggregate_rows("*.csv", measures="sum(Cost)").doubtful
    with pytest.raises(ReaderError, match="is in iCloud"):
        reader.filter_rows("March.csv")
