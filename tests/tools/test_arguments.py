import inspect

import pytest

from reader import Reader

ZERO = {"column": "Stock", "op": "eq", "value": 0}


@pytest.fixture(autouse=True)
def table(root):
    (root / "t.csv").write_text("Article,Stock\nVis,4\nClou,0\n")


@pytest.mark.parametrize(
    "arguments",
    [
        {"where": ZERO, "columns": "Article"},
        {"where": '[{"column": "Stock", "op": "eq", "value": 0}]', "columns": '["Article"]'},
        {"where": [ZERO], "columns": ["article"], "limit": "5", "sheet": None, "sort": []},
        {"where": [ZERO], "columns": ["Article"], "limit": 5.0, "max_tokens": "600", "sheet": ""},
    ],
)
def test_what_a_model_plausibly_sends_is_accepted(client, arguments):
    answer = client.call("filter_rows", file="t.csv", format="json", **arguments)
    assert answer.data["rows"] == [[3, "Clou"]]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({"file": "t.csv", "colums": ["Stock"]}, 'Did you mean "columns"'),
        ({"where": [ZERO]}, "needs `file`"),
        ({"file": "t.csv", "where": "Stock = 0"}, '{"column": "Stock"'),
        ({"file": "t.csv", "limit": -1}, "whole number"),
        ({"file": "t.csv", "format": "xml"}, '"text" or "json"'),
        ({"file": "t.csv#line=3"}, "#page=287"),
        ({"file": "t.csv", "columns": ["x" * 1_000_001]}, "limit of 1,000,000 bytes"),
        ({"file": "t.csv", "where": "[" * 500 + "]" * 500}, "nested too deeply"),
    ],
)
def test_a_wrong_argument_says_how_to_fix_the_call(client, arguments, advice):
    answer = client.call("filter_rows", **arguments)
    assert answer.is_error and advice in answer.text


def test_the_library_has_each_tool_with_the_same_arguments(client):
    for tool in client.ask("list_tools").tools:
        parameters = inspect.signature(getattr(Reader, tool.name)).parameters
        assert parameters.keys() - {"self", "unknown"} == tool.input_schema["properties"].keys()


@pytest.mark.parametrize("header_row", [1, 1.0, "1", " 1.0 "])
def test_a_count_is_read_alike_at_the_top_and_inside_an_object(client, header_row):
    table = {"file": "t.csv", "header_row": header_row}
    lookup = {**table, "on": "Article", "keep": "matched"}
    assert client.call("filter_rows", **table, lookup=lookup, format="json").data["total"] == 2
