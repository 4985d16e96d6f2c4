"""Cursors, result ids and spills: all names for one stored query."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from reader import Reader, ReaderError


@pytest.fixture
def first(reader, root):
    rows = "".join(f"A-{number},{number}\n" for number in range(3000))
    (root / "t.csv").write_text(f"Article,Stock\n{rows}", encoding="utf-8")
    return reader.filter_rows("t.csv", max_tokens=500)


def test_a_cursor_gives_the_same_page_again_in_another_process(reader, first, cli):
    second = reader.read_more(first.next_cursor)
    assert second.data["rows"][0][0] == first.data["rows"][-1][0] + 1
    assert reader.read_more(first.next_cursor).text == second.text
    assert cli("more", first.next_cursor).stdout == second.text + "\n"


def test_a_cursor_keeps_its_format_and_cap_unless_told_otherwise(reader, first):
    cursor = reader.filter_rows("t.csv", format="json", max_tokens=600).next_cursor
    same = reader.read_more(cursor)
    other = reader.read_more(cursor, format="text", max_tokens=2000)
    assert 500 < same.tokens <= 600 < other.tokens <= 2000
    assert json.loads(same.text)["rows"][0] == other.data["rows"][0]


def test_any_altered_character_is_refused(reader, first):
    cursor = first.next_cursor
    for at, old in enumerate(cursor):
        with pytest.raises(ReaderError, match=r"altered.*[Rr]epeat"):
            reader.read_more(cursor[:at] + ("b" if old == "a" else "a") + cursor[at + 1 :])


def test_a_changed_file_names_the_call_to_repeat(reader, root, first):
    (root / "t.csv").write_text("Article,Stock\nB,1\n", encoding="utf-8")
    with pytest.raises(ReaderError, match=r'changed.*Repeat filter_rows\(file="t.csv"\)'):
        reader.read_more(first.next_cursor)
    assert reader.filter_rows("t.csv").total == 1


def test_a_file_that_joins_a_glob_ends_its_cursor(root, state, reader, first):
    cursor = reader.filter_rows("*.csv", max_tokens=500).next_cursor
    (root / "a.csv").write_text("Article,Stock\nB,1\n", encoding="utf-8")
    with pytest.raises(ReaderError, match="Repeat filter_rows"):
        Reader([root], state).read_more(cursor)


def test_a_cursor_follows_a_moved_file(reader, root, first):
    expected = reader.read_more(first.next_cursor).data["rows"][0]
    (root / "t.csv").rename(root / "moved.csv")
    reply = reader.read_more(first.next_cursor)
    assert reply.data["rows"][0] == expected
    assert "t.csv has moved to moved.csv" in reply.text


def test_nothing_of_a_deleted_file_is_served(reader, root, first):
    (root / "t.csv").unlink()
    for file in (first.ref, first.result, first.spill_path):
        with pytest.raises(ReaderError, match=r"deleted|gone"):
            reader.filter_rows(file)
    with pytest.raises(ReaderError, match="gone"):
        reader.read_more(first.next_cursor)
    assert not Path(first.spill_path).exists()


def test_an_expired_query_says_to_repeat_the_call(reader, state, first):
    shutil.rmtree(state / "queries")
    with pytest.raises(ReaderError, match=r"expired.*Repeat"):
        reader.read_more(first.next_cursor)


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text("Stock\n7\n")])
def test_a_spill_path_stands_for_its_query_and_brings_the_spill_back(root, state, first, damage):
    spill = Path(first.spill_path)
    whole = spill.read_bytes()
    damage(spill)
    reply = Reader([root], state).aggregate_rows(spill, measures="sum(Stock)")
    assert reply.data["rows"] == [[sum(range(3000))]]
    assert spill.read_bytes() == whole


def test_a_spill_writes_formulas_as_text(reader, root):
    cells = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "plain", "-"]
    rows = "".join(f"{cell},-5\n" for cell in cells * 100)
    (root / "t.csv").write_text(f"=Note,Qty\n{rows}", encoding="utf-8")
    reply = reader.filter_rows("t.csv", max_tokens=500)
    spilled = list(csv.reader(Path(reply.spill_path).read_text("utf-8").splitlines()))
    assert [row[1] for row in spilled[:7]] == [
        *("'=Note", "'=1+1", "'+SUM(A1)", "'-2+3", "'@cmd", "plain", "-")
    ]
    assert spilled[1][2] == "-5"
    assert [row[1] for row in reply.data["rows"][:6]] == cells


def test_a_result_above_the_spill_limit_says_so_and_still_pages(root, tmp_path, first):
    reader = Reader([root], tmp_path / "small", quota_mb=0.02)
    reply = reader.filter_rows("t.csv", max_tokens=500)
    assert reply.spill_path is None
    assert "over the spill limit" in reply.text
    assert reader.read_more(reply.next_cursor).data["rows"]
