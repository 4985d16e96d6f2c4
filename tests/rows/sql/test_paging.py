import shutil

import pytest

from fixtures.small_tables import cells, save_text
from reader import Reader, ReaderError
from reader.rows.sql import result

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


def test_a_damaged_copy_of_a_table_is_made_again(reader, root, state):
    save_text(root, "n.csv", "N", *map(str, range(30_000)))
    reader.query_rows("SELECT 1", [{"name": "t", "file": "n.csv"}])
    shutil.copytree(state, moved := state.with_name("moved"))  # no engine has this one open
    [kept] = moved.rglob("*.duckdb")
    kept.write_bytes(kept.read_bytes()[:20_000])
    reply = Reader([root], state_dir=moved).query_rows(
        "SELECT sum(N % 2) FROM t", [{"name": "t", "file": "n.csv"}]
    )
    assert reply.data["rows"] == [[15_000]]


def test_clearing_the_cache_finds_all_that_sql_stored(either_way, ask, cli, state):
    ask("FROM t")
    assert cli("cache", "--clear").returncode == 0
    assert not list((state / "cache").iterdir())
