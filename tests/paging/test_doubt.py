"""A doubt shows at every door, comes first, and passes on."""

import pytest

SUM = {"file": "*.csv", "measures": ["sum(Amount)"]}


@pytest.fixture
def drifted(root):
    """Two exports, of which the second calls the amounts by another name."""
    rows = "".join(f"Sale {n},{n}.15\n" for n in range(300))
    (root / "a.csv").write_text(f"Text,Amount\n{rows}")
    (root / "b.csv").write_text("Text,Betrag\nRent,20.40\nFee,3.10\n")


def test_a_doubt_is_flagged_at_every_door_and_is_the_first_note(drifted, client, reader):
    answer = client.call("aggregate_rows", **SUM, format="json")
    assert answer.meta["doubtful"] is True and answer.data["doubtful"] is True
    assert "b.csv" in answer.data["notes"][0] and "Amount" in answer.data["notes"][0]
    assert reader.aggregate_rows(**SUM).doubtful


def test_a_reply_without_a_doubt_has_no_flag(drifted, client, reader):
    answer = client.call("aggregate_rows", **SUM | {"file": "a.csv"}, format="json")
    assert "doubtful" not in answer.meta and "doubtful" not in answer.data
    assert not reader.filter_rows("a.csv").doubtful


def test_every_part_of_a_doubtful_result_is_flagged(drifted, client):
    parts = client.follow("aggregate_rows", **SUM, group_by=["Text"], max_tokens=500)
    assert len(parts) > 1 and all(part.meta["doubtful"] for part in parts)


def test_a_doubt_passes_on_to_all_that_stands_on_it(drifted, client):
    first = client.call("aggregate_rows", **SUM, group_by=["Text"], format="json")
    earlier, doubt = first.meta["result"], first.data["notes"][0]
    calls = {
        "filter_rows": {"file": "a.csv", "lookup": {"file": earlier, "on": ["Text"]}, "limit": 1},
        "query_rows": {"sql": "SELECT count(*) FROM t", "tables": [{"name": "t", "file": earlier}]},
        "compare_files": {"file": "a.csv", "other": earlier, "key": ["Text"]},
        "search": {"file": earlier, "query": "Rent"},
    }
    for tool, arguments in calls.items():
        second = client.call(tool, **arguments)
        assert second.meta["doubtful"] and second.text.count(doubt) == 1, tool
    summed = client.call("query_rows", **calls["query_rows"])
    assert client.call("filter_rows", file=summed.meta["result"]).meta["doubtful"]
