"""What users have stored must open in every later release. Add samples here; never edit one."""

import pytest

from fixtures.session import http_server, over_http

QUERY = (
    b'{"format": 1, "caller": "", "operation": "filter_rows", "arguments": {"file": "t.csv"}, '
    b'"sources": {"t.csv": "t.csv@3rur2rgyja"}, "mark": "abb068cf", "roots": [], "depth": 0}'
)
RESULT = "ctcex2mknk"
CURSOR = "ctcex2mknkaaaaaziaaaaaaaaaapu6swrg5q"
CONFIGURATION = """
calls_per_minute = 600
[groups.all]
roots = ["root"]
[callers.clerk]
groups = ["all"]
[[tokens]]
caller = "clerk"
sha256 = "fe973d2e034811ecf10f7d72cf2005519a2b6caaa49b996e28a774a518f25ed1"
"""


@pytest.fixture(autouse=True)
def stored(root, state):
    (root / "t.csv").write_bytes(
        b"Code,Stock\n" + b"".join(b"A%d,%d\n" % (n, n) for n in range(300))
    )
    (root / "d.md").write_bytes(b"# Term\n\nSix months.\n")
    (state / "queries").mkdir(parents=True)
    (state / "queries" / f"{RESULT}.json").write_bytes(QUERY)


def test_references_open(reader):
    assert reader.filter_rows("t.csv@3rur2rgyja#row=9").data["rows"] == [[9, "A7", 7]]
    assert "Six months." in reader.read_pages("d.md@6xv2yux4tc#page=1").text


def test_a_query_of_format_1_serves_its_cursor_result_id_and_spill(reader, state):
    assert reader.read_more(CURSOR).data["rows"][0] == [102, "A100", 100]
    assert reader.aggregate_rows(f"result:{RESULT}", measures="count()").data["rows"] == [[300]]
    spill = state / "spill" / f"{RESULT}.csv"
    spill.unlink()
    assert reader.filter_rows(spill).total == 300
    assert len(spill.read_bytes().splitlines()) == 301


def test_a_configuration_and_its_token_let_the_caller_in(tmp_path, state):
    (tmp_path / "office.toml").write_text(CONFIGURATION)
    settings = ("--config", tmp_path / "office.toml", "--state-dir", state)
    with http_server(*settings, log=tmp_path / "log") as url, over_http(url, "pr_sample") as clerk:
        assert clerk.call("list_files").meta["total"] == 2
