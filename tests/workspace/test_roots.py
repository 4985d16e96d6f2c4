import os
import unicodedata

import pytest

from reader import Reader, ReaderError

TABLE = "Article,Stock\nVis,4\n"


def link(path, target):
    try:
        path.symlink_to(target)
    except OSError:
        pytest.skip("this account may not make symbolic links")


def paths(reply):
    return [file["path"] for file in reply.data["files"]]


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "root-private").mkdir()
    (tmp_path / "root-private" / "secret.csv").write_text("Article,Stock\nconfidentiel,1\n")
    return tmp_path / "root-private"


def test_no_path_leads_outside(client, root, outside):
    (root / "own.csv").write_text(TABLE)
    link(root / "link.csv", outside / "secret.csv")
    link(root / "folder", outside)
    for file in (
        *("../root-private/secret.csv", "..\\root-private\\secret.csv", "link.csv"),
        *("%2E%2E/root-private/secret.csv", str(outside / "secret.csv"), "folder/secret.csv"),
        *("folder/*.csv", "../*/*.csv", str(outside / "*.csv"), "folder", "..", "own.csv\0"),
    ):
        lookup = {"file": file, "on": "Article"}
        for answer in (
            client.call("filter_rows", file=file),
            client.call("filter_rows", file="own.csv", lookup=lookup),
            client.call("search", file=file, query="Article"),
        ):
            assert answer.is_error, file
            assert "confidentiel" not in answer.text
        assert client.call("list_files", pattern=file).meta["total"] == 0
    assert client.call("list_files").meta["total"] == 1


def test_a_file_outside_answers_as_one_that_does_not_exist(client, outside):
    there = client.call("read_headers", file=str(outside / "secret.csv")).text
    absent = client.call("read_headers", file=str(outside / "absent.csv")).text
    assert there.replace("secret", "absent") == absent


def test_a_link_turned_outside_is_refused_at_the_next_call(reader, root, outside):
    (root / "t.csv").write_text(TABLE)
    ref = reader.filter_rows("t.csv").ref
    (root / "t.csv").rename(outside / "t.csv")
    link(root / "t.csv", outside / "t.csv")
    for file in ("t.csv", ref):
        with pytest.raises(ReaderError, match="No file"):
            reader.filter_rows(file)


def test_every_ordinary_spelling_of_a_path_opens(reader, root):
    (root / "dépôt").mkdir()
    (root / "dépôt" / unicodedata.normalize("NFD", "été.csv")).write_text(TABLE)
    (root / "a.csv").write_text(TABLE)
    link(root / "alias.csv", root / "a.csv")
    for file in ("dépôt/été.csv", "dépôt\\été.csv", "./a.csv", root / "a.csv", "alias.csv"):
        assert reader.filter_rows(file).total == 1


def test_the_state_folder_is_no_part_of_a_root(root):
    (root / "t.csv").write_text(TABLE)
    reader = Reader([root], root / "state")
    reader.filter_rows("t.csv")
    (root / "state" / "planted.csv").write_text(TABLE)
    assert paths(reader.list_files()) == ["t.csv"]
    assert paths(reader.list_files("state/**")) == []
    with pytest.raises(ReaderError, match="No file"):
        reader.filter_rows("state/planted.csv")


def test_a_name_that_two_roots_hold_is_not_guessed(root, outside, state):
    (root / "secret.csv").write_text(TABLE)
    reader = Reader([root, outside], state)
    with pytest.raises(ReaderError, match="Several roots"):
        reader.filter_rows("secret.csv")
    replies = [reader.filter_rows(path) for path in paths(reader.list_files())]
    assert {reader.filter_rows(r.ref).data["rows"][0][1] for r in replies} == {
        "Vis",
        "confidentiel",
    }


def test_files_are_listed_by_glob_word_folder_or_date(reader, root):
    (root / "2026" / ".git").mkdir(parents=True)
    for name in ("a.CSV", "2026/Genève.csv", "2026/bail.pdf", "2026/.git/x.csv", "~$a.xlsx"):
        (root / name).write_text(TABLE)
    os.utime(root / "a.CSV", (1e9, 1e9))
    assert paths(reader.list_files()) == ["2026/Genève.csv", "2026/bail.pdf", "a.CSV"]
    assert paths(reader.list_files("*.csv")) == ["2026/Genève.csv", "a.CSV"]
    assert paths(reader.list_files("geneve")) == ["2026/Genève.csv"]
    assert paths(reader.list_files("2026")) == paths(reader.list_files(modified_after="2020"))
    with pytest.raises(ReaderError, match="ISO date"):
        reader.list_files(modified_after="last week")


def test_each_file_that_cannot_be_read_says_why(client, root):
    (root / "stock.csv").write_text(TABLE)
    (root / "empty.csv").touch()
    (root / "broken.xlsx").write_bytes(b"PK\3\4" + bytes(range(256)))
    (root / "broken.pdf").write_bytes(b"%PDF-1.7\n" + bytes(range(256)))
    (root / "plan.dwg").write_bytes(b"x")
    with (root / "huge.csv").open("wb") as file:
        file.truncate(2**31 + 1)
    for tool, file, cause in (
        ("read_headers", "stok.csv", "Closest: stock.csv"),
        ("read_headers", "empty.csv", "is empty"),
        ("read_headers", "broken.xlsx", "damaged"),
        ("read_pages", "broken.pdf", "truncated"),
        ("read_pages", "plan.dwg", "Save it as"),
        ("read_pages", "stock.csv", "filter_rows"),
        ("read_headers", "huge.csv", "limit of 2 GB"),
    ):
        answer = client.call(tool, file=file)
        assert answer.is_error and cause in answer.text, answer.text
    assert client.call("filter_rows", file="stock.csv").meta["total"] == 1


def test_a_locked_file_says_to_close_it(reader, root, monkeypatch):
    """The system's refusal is staged, since no lock or mode stops the root account."""
    (root / "t.csv").write_text(TABLE)

    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(type(root), "open", refuse)
    with pytest.raises(ReaderError, match=r"t\.csv is locked.*Close it"):
        reader.filter_rows("t.csv")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no FIFOs")
def test_a_fifo_is_neither_listed_nor_opened(reader, root):
    os.mkfifo(root / "pipe.csv")
    assert reader.list_files().total == 0
    with pytest.raises(ReaderError, match="pipe or a device"):
        reader.filter_rows("pipe.csv")
