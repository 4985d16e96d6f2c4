"""`_kind`, and how far a doubt or an agreement about a sum reaches."""

from dataclasses import replace

import pytest

from fixtures.small_tables import cells, save_sheets, save_text, when
from reader.notes import Note
from reader.rows.query.stack import files

ITEMS = ("Item;Group;Net;Qty", "a;x;10.5;1", "b;y;20.25;2", "c;y;7;5")
SUM = {"measures": ["sum(Net)"]}


@pytest.fixture
def sound(root):
    return save_text(root, "sound.csv", *ITEMS, "Total;;37.75;8")


@pytest.fixture
def short(root):
    """A table whose total of Net is not reached, while that of Qty is."""
    return save_text(root, "short.csv", *ITEMS, "Total;;99.75;8")


@pytest.fixture
def sql(reader):
    return lambda text, file: reader.query_rows(text, [{"name": "t", "file": file}])


def test_kind_shows_only_when_it_is_named(reader, root, sql, sound):
    assert "_kind" not in reader.filter_rows(sound).text + sql("FROM t", sound).text
    assert cells(reader.filter_rows(sound, columns=["_kind"]), "_kind") == [*["entry"] * 3, "total"]
    plain = save_text(root, "plain.csv", *ITEMS)
    assert reader.aggregate_rows(plain, group_by=["_kind"]).data["rows"] == [["entry", 3]]
    assert sql("SELECT DISTINCT _kind FROM t", plain).data["rows"] == [["entry"]]
    assert reader.aggregate_rows("*.csv", group_by=["_KIND"]).data["rows"] == [
        ["entry", 6],
        ["total", 1],
    ]


def test_naming_kind_anywhere_shows_every_row(reader, sql, sound):
    both = reader.aggregate_rows(sound, where=[when("_kind", "in", ["entry", "total"])], **SUM)
    assert both.data["rows"] == [[75.5]] and "agree" not in both.text and "1 total row" in both.text
    entries = reader.aggregate_rows(sound, where=[when("_kind", "eq", "entry")], **SUM)
    assert entries.data["rows"] == [[37.75]]
    assert sql("SELECT sum(Net) FROM t WHERE _kind <> 'other'", sound).data["rows"] == [[75.5]]
    assert sql("SELECT sum(Net) FROM t WHERE Item <> '_kind'", sound).data["rows"] == [[37.75]]
    assert reader.aggregate_rows(sound, where=[when("Item", "ne", "_kind")]).data["rows"] == [[3]]
    totals = {"file": sound, "on": ["Item"], "where": [when("_kind", "eq", "total")]}
    assert cells(reader.filter_rows(sound, lookup={**totals, "keep": "matched"})) == [5]


def test_a_result_keeps_a_choice_by_kind_but_showing_it_chooses_nothing(reader, sql, sound):
    chosen = reader.filter_rows(sound, where=[when("_kind", "eq", "total")])
    shown = reader.filter_rows(sound, columns=["_kind", "Net"])
    in_sql = [f"SELECT _kind, Net FROM t {where}" for where in ("", "WHERE _kind = 'total'")]
    for reply in (chosen, shown, *(sql(text, sound) for text in in_sql)):
        assert reader.aggregate_rows(reply.result, **SUM).data["rows"] == [[37.75]]


def test_a_doubt_about_a_sum_reaches_all_that_stands_on_the_column(reader, sql, sound, short):
    double = [{"name": "Twice", "op": "mul", "of": ["Net", 2]}]
    bringing = {"file": short, "on": ["Item"]}
    replies = [
        reader.aggregate_rows(short, **SUM),
        reader.aggregate_rows(short, compute=double, measures=["sum(Twice)"]),
        reader.aggregate_rows(reader.filter_rows(short, columns=["Net"]).result, **SUM),
        reader.aggregate_rows(sound, lookup=bringing, measures=["sum(Net_lookup)"]),
        reader.filter_rows(sound, lookup={"file": short, "on": ["Net"], "once": True}),
        reader.compare_files(sound, short),
        sql("WITH a AS (SELECT Net * 2 AS n FROM t) SELECT sum(n) FROM a", short),
        reader.aggregate_rows(sql("SELECT Net AS n FROM t", short).result, measures=["sum(n)"]),
    ]
    for reply in [*replies, reader.filter_rows(replies[0].result)]:
        assert reply.doubtful and "99.75" in reply.data["notes"][0] and "agree" not in reply.text


def test_a_doubt_about_another_column_does_not(reader, sql, sound, short):
    replies = [
        reader.read_headers(short),
        reader.filter_rows(short),
        reader.aggregate_rows(short, measures=["sum(Qty)", "max(Net)"]),
        reader.aggregate_rows(sound, lookup={"file": short, "on": ["Item"]}, **SUM),
        sql("SELECT sum(Qty) FROM t WHERE Net > 0", short),
    ]
    assert not any(reply.doubtful for reply in replies)
    assert "99.75" in replies[0].text


def test_a_doubt_about_other_rows_does_not(reader, sql, sound, monkeypatch):
    doubt = Note("doubt", "Row 2 may be a subtotal.", columns=("Net",), rows=(2,))
    read = files.read_table
    monkeypatch.setattr(files, "read_table", lambda *a: replace(read(*a), checks=[doubt]))
    for group, doubtful in (("x", True), ("y", False)):
        where = [when("Group", "eq", group)]
        listed = reader.filter_rows(sound, where=where)
        assert reader.aggregate_rows(sound, where=where, **SUM).doubtful == doubtful
        assert reader.aggregate_rows(listed.result, **SUM).doubtful == doubtful
        assert (
            sql(f"SELECT sum(Net) FROM t WHERE \"Group\" = '{group}'", sound).doubtful == doubtful
        )


def test_agrees_is_said_only_of_the_sum_that_was_checked(reader, sql, sound):
    assert "Net agrees" in reader.aggregate_rows(sound, group_by=["Group"], **SUM).text
    assert "Qty agrees" in sql("SELECT sum(Qty), max(Net) FROM t", sound).text
    replies = [
        reader.aggregate_rows(sound, where=[when("Qty", "gt", 1)], **SUM),
        reader.aggregate_rows(sound, group_by=["Group"], limit=1, **SUM),
        reader.aggregate_rows(sound, group_by=["Group"], having=[when("count()", "gt", 1)], **SUM),
        reader.aggregate_rows(sound, measures=["mean(Net)"]),
        sql("SELECT sum(Net * Qty) FROM t", sound),
        sql("SELECT sum(Net) FILTER (Qty > 1) FROM t", sound),
        sql("SELECT sum(a.Net) FROM t a, t b", sound),
        sql("SELECT sum(abs(Net)), Qty FROM t GROUP BY Qty", sound),
    ]
    assert not any("agree" in reply.text for reply in replies)


def test_a_changed_total_is_no_plain_no_change(reader, root):
    before = save_text(root, "a.csv", *ITEMS, "Total;;37.75;8")
    after = save_text(root, "b.csv", *ITEMS, "Grand total;;37.75;8")
    assert reader.compare_files(before, after).doubtful
    assert reader.compare_files(before, after, key=["_kind", "Qty"]).total == 1
    assert not reader.compare_files(before, before).doubtful


def test_the_routine_takes_one_line_and_read_headers_has_it_all(reader, root):
    rows = [["Report"], [], ["Item", "Net"], ["a", 10], ["b", 25], ["c", 7], ["Total", 42]]
    book = save_sheets(root, "b.xlsx", {"Cover": [], "Data": rows, "More": [["N"], [1]]})
    (line,) = reader.aggregate_rows(book, **SUM).data["notes"]
    assert "Net agrees" in line and "Row 3" in line and "read_headers" in line
    assert "header_row overrides" in reader.read_headers(book).text


def test_a_one_row_answer_never_comes_under_many_notes(reader, root):
    names = [f"Amount {letter}" for letter in "abcdefghijkl"]
    lines = [";".join([cell] * len(names)) for cell in ("1", "20", "n/a", "3", "9")]
    file = save_text(root, "t.csv", ";".join(names), *lines)
    reply = reader.aggregate_rows(file, measures=[f"sum({name})" for name in names])
    assert len(reply.data["notes"]) <= 8 and "more" in reply.text


@pytest.mark.parametrize(
    ("header", "key", "doubtful"),
    [
        ("Name;{}", "Amount", True),
        ("{};Name", "Betrag", True),
        ("Name;{}", "Paid", True),
        ("Name;{}", "Customer no", False),
        ("Name;{}", "PLZ", False),
        ("{};Name", "Shelf", False),
    ],
)
def test_equal_amounts_that_settle_one_row_are_a_doubt_but_equal_keys_are_none(
    reader, root, header, key, doubtful
):
    lines = [header.format(key), *(header.format(n).replace("Name", f"n{n}") for n in (100, 250))]
    other = save_text(root, "other.csv", *lines)
    file = save_text(root, "t.csv", f"Text;{key}", "p;100", "q;100", "r;250")
    lookup = {"file": other, "on": [key], "keep": "unmatched"}
    assert reader.filter_rows(file, lookup=lookup).doubtful == doubtful
    assert not reader.filter_rows(file, lookup={**lookup, "once": True}).doubtful


def test_a_sum_of_the_first_of_several_tables_with_one_header_is_doubtful(root, reader, sql):
    table = (*ITEMS, "Total;;37.75;8", "", "")
    file = save_text(root, "shops.csv", "Bern", *table, "Sion", *table)
    reply = reader.aggregate_rows(file, **SUM)
    assert reply.doubtful and 'sheet="A2:D14"' in reply.text and "agrees" not in reply.text
    assert sql("SELECT sum(Net) FROM t", file).doubtful
    assert not reader.filter_rows(file).doubtful
    for cells_read, total in (("A2:D6", 37.75), ("A2:D14", 75.5)):
        reply = reader.aggregate_rows(file, sheet=cells_read, format="json", **SUM)
        assert reply.data["rows"] == [[total]] and not reply.doubtful
