"""Whatever the content and the cap: within it, and everything once, in order."""

import csv
import io
import json
import random
import re
from pathlib import Path

import polars as pl
import pytest

from reader import Reader, ReaderError

WORDS = [
    "vis",
    "Écrou",
    "倉庫の在庫",
    "🔩👩‍🔧",
    "<|endoftext|>",
    'a "b", c',
    "x\ny",
    "\\n",
    "é" * 40,
]


def phrase(draw, most):
    return " ".join(draw.choice(WORDS) for _ in range(draw.randint(1, most)))


def write_table(path, names, rows):
    pl.DataFrame(rows, schema=names, orient="row").write_parquet(path)


def follow(reader, first, count_tokens, tokens, size=39_000):
    replies = [first]
    while replies[-1].next_cursor:
        assert len(replies[-1].next_cursor) <= 40
        replies.append(reader.read_more(replies[-1].next_cursor))
    for reply in replies:
        assert reply.tokens == count_tokens(reply.text) <= tokens
        assert len(reply.text.encode()) <= size
    return replies


def gather(replies, key):
    """The list under `key`, and the header, with fragments joined as the manual says."""
    found, pending = {key: [], "columns": None}, ""
    for reply in replies:
        data = reply.data
        if "fragment" in data:
            pending += data["fragment"]
            if not data["fragment_ends"]:
                continue
            whole, pending = json.loads(pending), ""
            data = {data["fragment_of"]: [whole] if data["fragment_of"] == key else whole}
        found[key] += data.get(key, [])
        found["columns"] = found["columns"] or data.get("columns")
    return found[key], found["columns"]


def csv_text(replies):
    """The CSV that text replies add up to, the header once."""
    text, header = "", None
    for reply in replies:
        body = reply.text.split("\n", 1)[1]
        body = body.rsplit("\n[Cut at ", 1)[0] if reply.next_cursor else body
        if body.startswith("[Fragment: "):
            mark, body = body.split("\n", 1)
            text += body + ("" if "join it" in mark else "\n")
            continue
        first, _, rest = body.partition("\n")
        text += (rest if first == header else body) + "\n"
        header = header or (first if first.startswith("_row,") else None)
    return text


@pytest.mark.parametrize("seed", range(12))
def test_rows_come_once_and_in_order_at_any_cap(root, state, count_tokens, seed):
    draw = random.Random(seed)
    names = [f"c{n} {draw.choice(WORDS[:5])}" for n in range(draw.choice([1, 3, 12, 90]))]
    longest = draw.choice([2, 8, 300 // len(names) + 1])
    rows = [[phrase(draw, longest) for _ in names] for _ in range(600 // len(names) // 3 + 5)]
    write_table(root / "t.parquet", names, rows)
    tokens, size = draw.randint(500, 2500), draw.choice([1000, 2500, 39_000])
    reader = Reader([root], state, max_bytes=size)

    def replies(format):
        first = reader.filter_rows("t.parquet", max_tokens=tokens, format=format)
        return follow(reader, first, count_tokens, tokens, size)

    texts = replies("text")
    for found, columns in (gather(replies("json"), "rows"), gather(texts, "rows")):
        assert columns == ["_row", *names]
        assert [row[1:] for row in found] == rows
    assert [row[1:] for row in csv.reader(io.StringIO(csv_text(texts)))] == [names, *rows]
    if texts[0].spill_path:
        assert Path(texts[0].spill_path).read_bytes().decode() == csv_text(texts)


@pytest.mark.parametrize("format", ["text", "json"])
@pytest.mark.parametrize(
    ("names", "rows", "tokens"),
    [
        ([f"colonne {n}" for n in range(2000)], [[f"v{n}" for n in range(2000)]] * 2, 1500),
        (["a", "b"], [["début", "x"], ["mot 倉 " * 125_000 + ".", "y"], ["fin", "z"]], 10_000),
        (["a", "b"], [["x" + " " * 1_000_000 + "y", "after"]], 10_000),
    ],
    ids=["2000 columns", "1 MB cell", "a million spaces"],
)
def test_what_is_too_big_for_a_page_goes_on(
    reader, root, count_tokens, names, rows, tokens, format
):
    write_table(root / "t.parquet", names, rows)
    first = reader.filter_rows("t.parquet", max_tokens=tokens, format=format)
    replies = follow(reader, first, count_tokens, tokens)
    found, columns = gather(replies, "rows")
    assert (columns[1:], [row[1:] for row in found]) == (names, rows)
    assert any("ragment" in reply.text for reply in replies)


@pytest.mark.parametrize("seed", range(6))
def test_text_comes_once_and_in_order_at_any_cap(root, state, count_tokens, seed):
    draw = random.Random(seed)
    lines = [phrase(draw, draw.choice([3, 20, 400])) for _ in range(60)]
    (root / "t.txt").write_text("\n".join(lines), encoding="utf-8")
    whole = Reader([root], state, max_tokens=10**6, max_bytes=10**7).read_pages("t.txt").data
    tokens, size = draw.randint(500, 2500), draw.choice([1500, 39_000])
    reader = Reader([root], state, max_bytes=size)
    for format in ("text", "json"):
        first = reader.read_pages("t.txt", max_tokens=tokens, format=format)
        pages = {}
        for part in gather(follow(reader, first, count_tokens, tokens, size), "pages")[0]:
            pages[part["page"]] = pages.get(part["page"], "") + part["text"]
        assert list(pages.items()) == [(page["page"], page["text"]) for page in whole["pages"]]
    assert re.sub(r"\s", "", "".join(pages.values())) == re.sub(r"\s", "", "".join(lines))


@pytest.mark.parametrize("format", ["text", "json"])
@pytest.mark.parametrize(("tokens", "size"), [(500, 39_000), (3333, 39_000), (10_000, 8_000)])
def test_cut_replies_fill_nine_tenths_of_a_cap(samples, sample_state, tokens, size, format):
    reader = Reader([samples], sample_state, max_tokens=tokens, max_bytes=size)
    for reply in (
        reader.filter_rows("stock.csv", format=format),
        reader.read_pages("bail.pdf", format=format),
    ):
        for _ in range(8):
            assert 0.9 <= max(reply.tokens / tokens, len(reply.text.encode()) / size) <= 1
            reply = reader.read_more(reply.next_cursor)


def test_a_call_can_lower_the_cap_but_not_raise_it(samples, sample_state):
    reader = Reader([samples], sample_state, max_tokens=1000)
    assert 900 <= reader.filter_rows("stock.csv", max_tokens=50_000).tokens <= 1000
    with pytest.raises(ReaderError, match="500 at least"):
        reader.filter_rows("stock.csv", max_tokens=499)


def test_errors_are_capped_too(reader, root, count_tokens):
    write_table(root / "t.parquet", [f"colonne {n} 倉庫" for n in range(2000)], [["x"] * 2000])
    for arguments in ({"columns": "倉" * 50_000}, {"sheet": "x " * 50_000}, {"y" * 9000: 1}):
        with pytest.raises(ReaderError) as error:
            reader.filter_rows("t.parquet", max_tokens=500, **arguments)
        assert count_tokens(str(error.value)) <= 500


def test_long_names_leave_room_for_content(root, tmp_path, count_tokens):
    folder = root / ("倉" * 60) / ("庫" * 60)
    folder.mkdir(parents=True)
    write_table(folder / "t.parquet", ["n"], [[n] for n in range(400)])
    reader = Reader([root], tmp_path / ("在" * 70) / ("在" * 70), max_tokens=500, max_bytes=1000)
    replies = follow(reader, reader.filter_rows(folder / "t.parquet"), count_tokens, 500, 1000)
    assert [row[1] for row in gather(replies, "rows")[0]] == list(range(400))
