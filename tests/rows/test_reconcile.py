import random
from functools import cache
from itertools import product

import pytest
import xlsxwriter

from fixtures.small_tables import cells, save_sheets, save_text
from reader import ReaderError
from reader.rows.query.lookup import matching
from reader.rows.query.lookup.pairing import pair_days


@pytest.fixture
def reconcile(reader, root):
    """Each side is written as `day:amount`, in March."""

    def run(ours, theirs, **lookup):
        for name, entries in (("ours", ours), ("theirs", theirs)):
            pairs = (entry.split(":") for entry in entries.split())
            lines = (f"{day and f'2026-03-{day:0>2}'},{amount},x" for day, amount in pairs)
            save_text(root, f"{name}.csv", "Date,Amount,Text", *lines)
        return reader.filter_rows(
            "ours.csv", lookup={"file": "theirs.csv", "on": "Amount"} | lookup
        )

    return run


def near(days):
    return {"on": "Date", "days": days}


def test_three_rents_against_two_payments_leave_exactly_one(reconcile):
    sides = "1:1500 2:1500 3:1500 4:80", "1:1500 9:1500 9:70"
    reply = reconcile(*sides, once=True)
    assert cells(reply, "_row_lookup") == [2, 3, None, None]
    assert "2 of 4 rows did not match" in reply.text
    assert "2 pairs; 1 of the other table's 3 rows left over (_row 4)" in reply.text
    assert cells(reconcile(*sides, once=True, keep="unmatched")) == [4, 5]
    assert cells(reconcile(*sides, once="true", keep="matched"), "_row_lookup") == [2, 3]


def test_the_nearer_row_is_preferred_unless_that_would_cost_a_pair(reconcile):
    assert cells(reconcile("1:5 4:5", "3:5", once=True, near=near(3)), "_row_lookup") == [None, 2]
    reply = reconcile("1:5 4:5", "3:5 7:5", once=True, near=near("3"))
    assert cells(reply, "_row_lookup") == [2, 3]


def test_near_alone_takes_the_nearest_row_even_twice_and_the_earlier_of_two(reconcile):
    reply = reconcile("1:5 4:5 5:5 6:5 20:5 3:6", "7:5 3:5", near=near(2))
    assert cells(reply, "_row_lookup") == [3, 3, 3, 2, None, None]
    assert "matched more than once" in reply.text and "once=true" in reply.text


def test_near_without_a_key_finds_the_rate_of_the_nearest_day(reconcile):
    reply = reconcile("1:5 8:6", "2:0.93 9:0.95", on=[], near=near(1), columns=["Amount"])
    assert cells(reply, "Amount_lookup") == [0.93, 0.95]
    with pytest.raises(ReaderError, match="conflicting values"):
        reconcile("1:5", "2:0.93 2:0.95", on=[], near=near(1))


def test_a_row_without_a_date_or_a_key_pairs_with_none(reconcile):
    reply = reconcile(":5 1: 2:5", "1:5 1: 2:5", once=True, near=near(9))
    assert cells(reply, "_row_lookup") == [None, None, 4]
    assert "no date in Date for 1 row here" in reply.text


def test_totals_are_neither_paired_nor_left_over_and_float_noise_is_no_difference(reader, root):
    header = ["Text", "Amount"]
    sheets = {
        "A": [header, ["a", 0.1 + 0.2], ["b", 1234.56 - 1000], ["Total", 234.86]],
        "B": [header, ["c", 234.86], ["d", 0.3], ["e", 234.56]],
    }
    lookup = {"sheet": "B", "on": "Amount", "once": True}
    reply = reader.filter_rows(save_sheets(root, "b.xlsx", sheets), lookup=lookup)
    assert cells(reply, "Text_lookup") == ["d", "e"] and "Total rows were left out" in reply.text


def test_a_struck_row_is_pointed_out_where_it_is_matched_or_compared(reader, root):
    with xlsxwriter.Workbook(root / "p.xlsx") as book:
        sheet = book.add_worksheet()
        for row, values in enumerate([("Réf", "Prix"), ("A", 1.5), ("B", 2.5), ("C", 3.5)]):
            sheet.write_row(row, 0, values, book.add_format({"font_strikeout": row == 2}))
    for key, once in product("AB", (True, False)):
        file = save_text(root, "t.csv", "Réf,Prix", f"{key},1")
        reply = reader.filter_rows(file, lookup={"file": "p.xlsx", "on": "Réf", "once": once})
        assert ("struck" in reply.text) == (key == "B")
    assert "other: Rows that are struck" in reader.compare_files(file, "p.xlsx", key=["Réf"]).text


def test_a_match_in_a_stack_names_its_file(reconcile, reader, root):
    reconcile("1:5 1:5", "1:5")
    save_text(root, "theirs 2.csv", "Date,Amount", "2026-03-01,5")
    lookup = {"file": "theirs*.csv", "on": "Amount", "once": True, "keep": "matched"}
    reply = reader.filter_rows("ours.csv", lookup=lookup)
    assert sorted(cells(reply, "_file")) == ["theirs 2.csv", "theirs.csv"]
    assert cells(reply, "_row_lookup") == [2, 2]


@pytest.mark.parametrize(
    ("ours", "theirs", "said"),
    [
        ("1:15 2:15 3:15", "1:15 2:15", '"15" (3 rows here, 2 there)'),
        ("1:1.5 2:1.5", "1:1.5 2:2.5", '"1.5" (2 rows here, 1 there)'),
        ("1:A 2:A 3:B", "1:A 2:B", None),
        ("1:A 3:B", "1:A 2:A 2:B", None),
    ],
)
def test_a_plain_lookup_says_when_rows_only_look_reconciled(reconcile, ours, theirs, said):
    text = reconcile(ours, theirs, keep="unmatched").text
    assert (said in text and "once=true" in text) if said else "once" not in text


@pytest.mark.parametrize(
    ("lookup", "said", "mended"),
    [
        ({}, '"once": true', {"once": True}),
        ({}, 'fewer "columns"', {"columns": ["Text"]}),
        ({}, 'add a column to "on"', {"on": ["Amount", "Date"]}),
        ({}, '"where"', {"where": [{"column": "Date", "op": "eq", "value": "2026-03-01"}]}),
        ({"near": {"on": "Text", "days": 1}}, 'Name one of: "Date"', {"near": near(1)}),
        ({"near": {"on": "Date"}}, '"days"', {"near": near(0)}),
        ({"near": near(-1)}, "0 or more", {"near": near(999_999_999)}),
        ({"once": "maybe"}, "false or true", {"once": "True"}),
    ],
)
def test_the_step_that_an_error_proposes_works(reconcile, lookup, said, mended):
    with pytest.raises(ReaderError, match=said):
        reconcile("1:5", "1:5 2:5", **lookup)
    assert "0 of 1 row did not match" in reconcile("1:5", "1:5 2:5", **lookup | mended).text


@pytest.mark.parametrize("here", [0, matching.PAIRED_HERE])
def test_the_leftovers_of_either_side_come_from_one_pairing(reconcile, monkeypatch, here):
    monkeypatch.setattr(matching, "PAIRED_HERE", here)
    draw = random.Random(here)
    one, two = (
        " ".join(f"{draw.randint(1, 28)}:{draw.randint(1, 4)}" for _ in range(n)) for n in (60, 70)
    )
    replies = [reconcile(*sides, once=True, near=near(2)) for sides in ((one, two), (two, one))]
    forth, back = (dict(zip(cells(r), cells(r, "_row_lookup"), strict=True)) for r in replies)
    pairs = {row: partner for row, partner in forth.items() if partner}
    assert pairs == {partner: row for row, partner in back.items() if partner}
    assert 30 < len(pairs) < 60


def best_of_all(ours, theirs, reach):
    """The most pairs and their least distance, from every way to pair."""

    @cache
    def best(at, free):
        if at == len(ours):
            return 0, 0
        ways = [best(at + 1, free)]
        for other in free:
            if (distance := abs(ours[at] - theirs[other])) <= reach:
                count, total = best(at + 1, free - {other})
                ways.append((count + 1, total - distance))
        return max(ways)

    return best(0, frozenset(range(len(theirs))))


def test_no_pairing_has_more_pairs_or_nearer_ones():
    draw = random.Random(1)
    for _ in range(2000):
        span, reach = draw.choice([3, 8, 20]), draw.choice([0, 1, 2, 3, 5, 30])
        ours, theirs = (sorted(draw.choices(range(span), k=draw.randint(0, 8))) for _ in range(2))
        here, there = pair_days(ours, theirs, reach)
        distances = [abs(ours[a] - theirs[b]) for a, b in zip(here, there, strict=True)]
        assert max(distances, default=0) <= reach
        assert (len(distances), -sum(distances)) == best_of_all(ours, theirs, reach)
