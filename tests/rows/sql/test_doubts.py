"""What SQL would match, drop or merge in silence."""

import pytest

from fixtures.small_tables import save_text
from reader import ReaderError


@pytest.fixture
def ledger(root):
    save_text(
        root,
        "t.csv",
        "Label;Code;Debit;Credit;State",
        "INV-1 Müller;aB1;100.50;;paid",
        "inv-2 Straße;AB1;;30.25;open",
        "TWINT l’été;x7;70.10;20.40;",
        "Loyer;x7;5.00;;open",
    )
    return [{"name": "t", "file": "t.csv"}]


@pytest.mark.parametrize(
    ("condition", "rows"),
    [
        ("regexp_matches(Label, '^INV-')", [2]),
        ("NOT regexp_matches(Label, '^INV-')", [3, 4, 5]),
        ("regexp_matches(Label, 'Müller$')", [2]),
        ("regexp_matches(Label, '^inv-', 'i')", [2, 3]),
        ("regexp_matches(Label, '^[A-Z]{3}')", [2, 4]),
        ("Label ~ 'MULLER'", [2]),
        ("Label SIMILAR TO 'Loyer'", [5]),
        ("Label SIMILAR TO 'loyer'", []),
        ("Label LIKE '%strasse'", [3]),
        ("Label = 'twint l''ete'", [4]),
        ("Label IN ('inv-2 strasse', 'x')", [3]),
        ("Label IN (SELECT 'INV-2 STRASSE')", [3]),
        ("contains(Label, 'L''ÉTÉ')", [4]),
        ("Label COLLATE c = 'inv-2 Strasse'", []),
    ],
)
def test_text_matches_as_the_manual_says(either_way, ask, condition, rows):
    assert [row for (row,) in ask(f"SELECT _row FROM t WHERE {condition}").data["rows"]] == rows


@pytest.mark.parametrize(
    ("sql", "said"),
    [
        ("SELECT sum(Debit - Credit) FROM t", "3 rows dropped out of the sum. With coalesce"),
        ("SELECT State, sum(Debit - Credit) FROM t GROUP BY 1", "they add 75.25"),
        ("SELECT sum(Debit - Credit) FROM t WHERE State = 'open'", "2 rows dropped"),
        ("WITH a AS (SELECT Debit - Credit AS n FROM t) SELECT sum(n) FROM a", "3 rows dropped"),
        ("SELECT sum(Debit - Credit) OVER (ORDER BY _row) FROM t", "3 rows dropped"),
        ("PIVOT t ON State USING sum(Debit - Credit) GROUP BY Label", "3 rows dropped"),
        ("SELECT sum(coalesce(Debit - Credit, 0)) FROM t", "(Debit - Credit) NULL, so 3 rows"),
        ("SELECT kahan_sum(Debit - Credit) FROM t", "3 rows dropped"),
        ("SELECT State, sum(Debit) - sum(Credit) FROM t GROUP BY 1", "they add 100.5"),
        ("SELECT Label FROM t GROUP BY 1 HAVING sum(Debit) - sum(Credit) > 0", "NULL in 3 groups"),
        ("SELECT round(1 + sum(Debit) - sum(Credit), 2) FROM t WHERE _row = 2", "they add 101.5"),
        ("SELECT count(*) FROM t WHERE State <> 'paid'", "dropped 1 row"),
        ("SELECT Label FROM t WHERE 'x' NOT IN (SELECT State FROM t)", "dropped 4 rows"),
        ("SELECT count(DISTINCT Code) FROM t", "Code: 1 spelling merged"),
        ("SELECT DISTINCT Code FROM t", "1 spelling merged"),
        ("SELECT Code AS c, count(*) FROM t GROUP BY c", "1 spelling merged"),
        ("SELECT Code, count(*) FROM t GROUP BY ALL", "1 spelling merged"),
        ("SELECT Code FROM t WHERE _row = 2 UNION SELECT Code FROM t WHERE _row = 3", "1 spelling"),
    ],
)
def test_rows_that_drop_out_and_spellings_that_merge_are_counted(ask, reader, sql, said):
    reply = ask(sql)
    assert reply.doubtful and said in reply.text
    assert reader.filter_rows(reply.result).doubtful


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT sum(coalesce(Debit, 0) - coalesce(Credit, 0)), sum(Debit) - sum(Credit) FROM t",
        "SELECT sum(Debit - Credit) FROM t WHERE Debit > 0 AND Credit > 0",
        "SELECT sum(Debit - Credit) FILTER (_row = 4) FROM t",
        "SELECT Debit - Credit FROM t",
        "SELECT State, coalesce(sum(Debit), 0) - coalesce(sum(Credit), 0) FROM t GROUP BY 1",
        "SELECT sum(coalesce(Debit - Credit, Debit, -Credit)) FROM t",
        "SUMMARIZE t",
        "DESCRIBE t",
        "SELECT count(*) FROM t WHERE Debit <> 0 AND Label <> 'x'",
        "SELECT count(*) FROM t WHERE State <> 'paid' OR State IS NULL",
        "SELECT count(DISTINCT Code COLLATE c), count(DISTINCT State) FROM t",
        "SELECT Code, count(*) FROM t WHERE _row > 2 GROUP BY 1",
        "SELECT DISTINCT Code, Label FROM t",
        "SELECT lower(Code), max(Code) FROM t GROUP BY ALL",
    ],
)
def test_a_query_that_loses_nothing_has_no_doubt(ask, sql):
    assert not ask(sql).doubtful


def test_a_later_sum_counts_the_rows_that_a_difference_left_empty(ask, reader):
    result = ask("SELECT *, Debit - Credit AS Net FROM t").result
    reply = reader.aggregate_rows(result, measures=["sum(Net)"])
    assert reply.doubtful and "they add 75.25" in reply.text
    assert not reader.aggregate_rows(result, measures=["sum(Debit)"]).doubtful


def test_histogram_is_an_aggregate_and_no_table_function(ask):
    assert ask("SELECT histogram(State) FROM t").data["rows"] == [["{open=2, paid=1}"]]
    with pytest.raises(ReaderError, match=r"SELECT histogram\(x\)"):
        ask("SELECT * FROM system.main.histogram(t, State)")


def test_a_sum_of_many_terms_is_answered(ask):
    for count, doubtful in ((50, False), (300, True)):
        reply = ask(f"SELECT sum({' + '.join(['_row / 100'] * count)}) FROM t")
        assert reply.data["rows"] == [[count * 14 / 100]] and reply.doubtful == doubtful
