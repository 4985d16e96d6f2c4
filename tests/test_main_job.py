"""The two questions, and every row and page, through a server launched over stdio."""

import csv
import io
import json
import re
from pathlib import Path

import pytest

from fixtures.demo import LEASE_QUESTION, RAN_OUT_IN_MARCH
from fixtures.session import over_stdio


@pytest.fixture(scope="module")
def server(samples, sample_state):
    with over_stdio(samples, "--state-dir", sample_state) as session:
        yield session


@pytest.mark.parametrize("file", ["stock.xlsx", "stock.csv"])
def test_the_article_that_ran_out_costs_under_500_tokens(server, stock_answers, count_tokens, file):
    headers = server.call("read_headers", file=file)
    rows = server.call("filter_rows", file=file, where=RAN_OUT_IN_MARCH)
    assert rows.meta["total"] == 1
    assert rows.text.splitlines()[-1].startswith(
        f"{stock_answers.row},{stock_answers.day},{stock_answers.article},"
    )
    assert count_tokens(headers.text) + count_tokens(rows.text) < 500


def test_the_notice_period_is_the_first_hit_under_500_tokens(server, lease_answers, count_tokens):
    answer = server.call("search", file="bail.pdf", query=LEASE_QUESTION)
    first = answer.text.split("#page=")[1]
    assert first.startswith(f"{lease_answers.page} ")
    assert lease_answers.period in first
    assert answer.meta["tokens"] == count_tokens(answer.text) < 500


def test_cursors_and_the_spill_give_all_50000_rows_once(server, samples, count_tokens):
    parts = server.follow("filter_rows", file="stock.csv")
    for part in parts[:-1]:
        tokens, size = count_tokens(part.text), len(part.text.encode())
        assert tokens <= 10_000 and size <= 39_000
        assert tokens >= 9_000 or size >= 35_100
    lines = [line for part in parts for line in part.text.split("\n") if re.match(r"\d+,", line)]
    rows = list(csv.reader(lines))
    source = list(csv.reader(io.StringIO((samples / "stock.csv").read_text("utf-8-sig"))))[1:]
    assert [row[0] for row in rows] == [str(number) for number in range(2, 50_002)]
    assert [row[1:-1] for row in rows] == [row[:-1] for row in source]
    assert [float(row[-1]) for row in rows] == [float(row[-1]) for row in source]
    assert Path(parts[0].meta["spillPath"]).read_text("utf-8").splitlines()[1:] == lines
    assert not {"nextCursor", "spillPath"} & parts[-1].meta.keys()


def test_cursors_and_the_spill_give_all_400_pages_once(server, count_tokens):
    parts = server.follow("read_pages", file="bail.pdf")
    assert max(count_tokens(part.text) for part in parts) <= 10_000
    bodies = [part.text[part.text.index("\n[page ") :].rsplit("\n[Cut at", 1)[0] for part in parts]
    text = re.sub(r"\n\[page \d+, continued\]", "", "".join(bodies))
    assert re.findall(r"\n\[page (\d+)", text) == [str(number) for number in range(1, 401)]
    assert Path(parts[0].meta["spillPath"]).read_text("utf-8") == text[1:] + "\n"
    alone = server.call("read_pages", file="bail.pdf", pages=287, format="json").data["pages"]
    assert f"[page 287]\n{alone[0]['text'].rstrip()}\n[page 288]" in text


def test_the_tool_list_is_small_flat_and_read_only(server, count_tokens):
    listed = server.ask("list_tools")
    data = listed.model_dump(by_alias=True, exclude_none=True, mode="json")
    text = json.dumps(data, separators=(",", ":"))
    assert len(listed.tools) == 12
    assert count_tokens(text) < 2_900
    assert "$ref" not in text
    assert all(tool.annotations.read_only_hint for tool in listed.tools)
