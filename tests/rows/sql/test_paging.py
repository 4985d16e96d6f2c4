import errno
import shutil
from functools import partial
from pathlib import Path

import pytest

from fixtures.small_tables import cells, save_text
from reader import Reader, ReaderError
from reader.rows.sql import operation, result
from reader.rows.sql.entry_points import perform
from reader.rows.sql.task import SEAL, SqlTask, digest_of
from reader.workspace.state import State

SHUFFLED = "SELECT N, random() AS r, now() AS moment FROM t ORDER BY r"


@pytest.fixture
def numbers(root):
    save_text(root, "n.csv", "N,Mot", *(f"{n},mot {n % 300}" for n in range(1, 601)))
    return [{"name": "t", "file": "n.csv"}]


def following(reply, root, state):
    """Each page from another reader, as after a restart or on a replica."""
    rows = reply.data["rows"]
    while reply.next_cursor:
        reply = Reader([root], state_dir=state).read_more(reply.next_cursor)
        rows += reply.data["rows"]
    return rows


@pytest.mark.parametrize("held_bytes", [0, result.MAX_HELD_BYTES])
def test_random_rows_page_exactly_and_their_id_stands_for_them(
    reader, root, state, numbers, held_bytes, monkeypatch
):
    monkeypatch.setattr(result, "MAX_HELD_BYTES", held_bytes)
    first = reader.query_rows(SHUFFLED, numbers, max_tokens=4000)
    later = reader.query_rows(SHUFFLED, numbers, max_tokens=4000)
    assert first.next_cursor and later.result != first.result
    assert cells(later, "r") != cells(first, "r")
    rows = following(first, root, state)
    assert sorted(row[0] for row in rows) == list(range(1, 601))
    assert [row[1] for row in rows] == sorted(row[1] for row in rows)
    assert len({row[2] for row in rows}) == 1
    again = Reader([root], state_dir=state).filter_rows(first.result, max_tokens=4000)
    assert [row[1:] for row in following(again, root, state)] == rows


def test_random_rows_on_top_of_random_rows_page_exactly(reader, root, state, numbers):
    half = reader.query_rows("SELECT N FROM t ORDER BY random() LIMIT 300", numbers)
    first = reader.query_rows(SHUFFLED, [{"name": "t", "file": half.result}], max_tokens=4000)
    rows = following(first, root, state)
    assert first.next_cursor and sorted(row[0] for row in rows) == sorted(cells(half, "N"))


def test_groups_without_an_order_go_on_even_once_the_cache_is_gone(reader, root, state, numbers):
    first = reader.query_rows("SELECT Mot, sum(N) FROM t GROUP BY Mot", numbers, max_tokens=900)
    shutil.rmtree(state / "cache")
    words = [row[0] for row in following(first, root, state)]
    assert first.next_cursor and sorted(words) == sorted(f"mot {n}" for n in range(300))


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_bytes(b"x")])
def test_lost_random_rows_are_never_replaced_in_silence(reader, root, state, numbers, harm):
    first = reader.query_rows(SHUFFLED, numbers, max_tokens=900)
    [stored] = [path for path in (state / "cache").iterdir() if path.is_file()]
    harm(stored)
    other = Reader([root], state_dir=state)
    for door in (
        lambda: other.read_more(first.next_cursor),
        lambda: other.filter_rows(first.result),
    ):
        with pytest.raises(ReaderError, match=r"no longer stored.*Repeat query_rows"):
            door()


def test_a_changed_file_gives_a_new_answer(either_way, reader, root, numbers):
    assert reader.query_rows("SELECT max(N) FROM t", numbers).data["rows"] == [[600]]
    save_text(root, "n.csv", "N,Mot", "7,a")
    assert reader.query_rows("SELECT max(N) FROM t", numbers).data["rows"] == [[7]]


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 0xFF
    path.write_bytes(content)


@pytest.mark.parametrize("harm", [flip_a_byte, lambda path: path.write_bytes(b"x"), Path.unlink])
def test_a_damaged_copy_of_a_table_is_made_again(reader, root, state, harm):
    save_text(root, "n.csv", "N", *map(str, range(30_000)))
    query = "SELECT sum(N % 2) FROM t", [{"name": "t", "file": "n.csv"}]
    reader.query_rows(*query)
    [kept] = state.rglob("*.duckdb")
    harm(kept)
    assert reader.query_rows(*query).data["rows"] == [[15_000]]
    assert digest_of(kept) == kept.with_name(SEAL).read_text()


def test_a_refused_write_blames_the_state_folder_and_shows_no_path(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system", str(tmp_path))

    state = State(tmp_path)
    monkeypatch.setattr(Path, "mkdir", refuse)
    with pytest.raises(ReaderError, match="state folder cannot be written") as error:
        perform(SqlTask("SELECT 1", [], "", state, "key"))
    assert str(tmp_path) not in str(error.value)


def test_stored_rows_that_another_call_has_open_are_not_replaced(tmp_path, monkeypatch):
    task = SqlTask("SELECT 1", [], "", State(tmp_path), "key")
    first, move = perform(task), Path.replace

    def as_on_windows(draft, target):
        if target.exists():
            raise PermissionError(errno.EACCES, "The file is used by another process")
        return move(draft, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert perform(task) == first and not list(task.state.drafts.iterdir())


def test_a_mark_of_the_first_format_still_gives_its_rows(reader, root, state, numbers, monkeypatch):
    sql = "SELECT Mot, coalesce(sum(N * 0.5), 0) AS x FROM t GROUP BY Mot"
    with monkeypatch.context() as patch:
        patch.setattr(operation, "SqlTask", partial(SqlTask, first_format=True))
        first = reader.query_rows(sql, numbers, max_tokens=900)
    kept = following(first, root, state)[:]
    shutil.rmtree(state / "cache")
    again = Reader([root], state_dir=state).filter_rows(first.result, max_tokens=9000)
    assert len(kept) == 300 and [row[1:] for row in again.data["rows"]] == kept


def test_clearing_the_cache_finds_all_that_sql_stored(either_way, ask, cli, state):
    ask("FROM t")
    assert cli("cache", "--clear").returncode == 0
    assert not list((state / "cache").iterdir())
