import json

import pytest

from fixtures.small_tables import save_text
from reader import ReaderError

RECORDS = [
    {"day": "2026-03-31", "name": "Café", "price": 1.234, "tags": ["é"]},
    {"name": "Thé", "price": 2, "zip": "01400"},
]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS, indent=2),
        json.dumps(RECORDS, ensure_ascii=False).encode("utf-8-sig"),
        json.dumps(RECORDS, ensure_ascii=False).encode("utf-16"),
        json.dumps({"count": 2, "result": {"items": RECORDS}}),
        "\n".join(map(json.dumps, RECORDS)),
    ],
)
def test_records_are_rows_however_they_are_wrapped_or_encoded(text, content):
    seen = text(content, "t.json")
    assert seen.rows == [
        ["2026-03-31", "Café", 1.234, '["é"]', None],
        [None, "Thé", 2, None, "01400"],
    ]
    assert (seen.types[0], seen.numbers, seen.notes) == ("date", [2, 3], "")


@pytest.mark.parametrize(("other", "doubtful"), [([{"url": "x"}], False), (RECORDS[:1], True)])
def test_a_second_array_is_named_and_a_doubt_if_it_is_like_the_first(reader, root, other, doubtful):
    reply = reader.filter_rows(save_text(root, "t.json", json.dumps({"a": other, "b": RECORDS})))
    assert (reply.total, reply.doubtful) == (2, doubtful) and "a (1 record)" in reply.text


@pytest.mark.parametrize(
    ("content", "expected"),
    [('{"debug": true}', "not a JSON array"), ('[{"a": 1},', "cut short"), ("[{}, 2]", "no array")],
)
def test_other_json_is_refused_with_its_cause(reader, root, content, expected):
    with pytest.raises(ReaderError, match=expected):
        reader.filter_rows(save_text(root, "t.json", content))


def test_json_joins_a_stack_only_where_the_glob_names_it(reader, root):
    (root / "in").mkdir()
    save_text(root, "in/t.json", json.dumps(RECORDS))
    with pytest.raises(ReaderError, match="end the glob with their extension"):
        reader.filter_rows("in")
    save_text(root, "in/t.csv", "name,price", "Vin,9")
    totals = [reader.filter_rows(glob).total for glob in ("in", "in/t.*", "in/*.JSON")]
    assert totals == [1, 1, 2]
    assert "t.json" in reader.filter_rows("in").text
