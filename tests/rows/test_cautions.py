"""What a reply must say, and that the next step which an error proposes works."""

import json
import re

import pytest

from fixtures.small_tables import save_text, when
from reader import ReaderError


def test_a_sum_over_a_preview_says_that_it_holds_only_those_rows(reader, root):
    file = save_text(root, "t.csv", "item,n", *(f"a{n},{n}" for n in range(1, 10)))
    preview = reader.filter_rows(file, limit=2)
    later = reader.filter_rows(preview.result, where=[when("n", "gt", 0)])
    for result in (preview.result, later.result):
        reply = reader.aggregate_rows(result, measures=["sum(n)"])
        assert reply.data["rows"] == [[3]]
        assert "only the 2 of 9 rows that limit kept" in reply.text
    whole = reader.filter_rows(file, limit=20).result
    assert "notes" not in reader.aggregate_rows(whole, measures=["sum(n)"]).data


def test_a_guess_is_said_only_of_the_columns_that_a_figure_uses(reader, root):
    file = save_text(root, "t.csv", "day,n", "03/04/2026,1")
    assert "notes" not in reader.aggregate_rows(file, measures=["sum(n)"]).data
    assert "day first" in reader.aggregate_rows(file, group_by=["DAY.month"]).text


def test_a_stack_names_the_table_that_misses_its_total(reader, root):
    for name, total in (("a", 30), ("b", 30), ("c", 31)):
        save_text(root, f"{name}.csv", "item,n", "x,10", "y,20", f"Total,{total}")
    assert "c.csv: In n" in reader.aggregate_rows("*.csv", measures=["sum(n)"]).text
    assert "n agrees" in reader.aggregate_rows("[ab].csv", measures=["sum(n)"]).text


COLUMNS = [
    ("8:30", "7:15", "6:00"),
    ("12", "open", "closed"),
    ("12 kg", "3 kg", "x"),
    ("a", "b", "c"),
    ("0012", "0013", "0014"),
    ("46112", "46113", "46114"),
    ("5", "6", "7"),
    ("31.03.2026", "soon", "later"),
    ("2026-03", "2026-04", "Q1"),
]


@pytest.mark.parametrize("cells", COLUMNS)
def test_a_read_as_that_an_error_advises_works(reader, root, cells):
    save_text(root, "t.csv", "id;v", *(f"r{n};{cell}" for n, cell in enumerate(cells)))
    save_text(root, "u.csv", "id;v", "r;x")
    refusals = 0
    for file in ("t.csv", "*.csv", reader.filter_rows("t.csv").result):
        for query in ({"measures": ["sum(v)"]}, {"group_by": ["v.month"]}):
            try:
                reader.aggregate_rows(file, **query)
            except ReaderError as error:
                refusals += 1
                if advice := re.search(r"read_as=(\{.*?\})", str(error)):
                    reader.aggregate_rows(file, read_as=json.loads(advice[1]), **query)
    assert refusals >= 3


def test_times_sum_as_hours_where_the_caller_says_so(reader, root):
    file = save_text(root, "t.csv", "id;v", "a;8:30", "b;7:15")
    with pytest.raises(ReaderError, match=r'read_as=\{"v": "hours"\}'):
        reader.aggregate_rows(file, measures=["sum(v)"])
    reply = reader.aggregate_rows(file, measures=["sum(v)"], read_as={"v": "hours"})
    assert reply.data["rows"] == [[15.75]]
