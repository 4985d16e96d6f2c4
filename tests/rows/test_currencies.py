"""Which sums are over several currencies, and which only seem so."""

import pytest

from fixtures.small_tables import save_text

CARD = ("Coop;20.50;;", "Fnac;14.05;14.70;EUR", "Apple;9.10;9.99;USD")
PAYMENTS = ("usd;12.50;0.66;11.84", "eur;30.00;1.17;28.83")


@pytest.mark.parametrize(
    ("lines", "column", "doubtful"),
    [
        (("Text;Amount;Original amount;Original currency", *CARD), "Amount", False),
        (("Text;Amount;Original amount;Original currency", *CARD), "Original amount", True),
        (("Text;Betrag;Betrag FW;Fremdwährung", *CARD), "Betrag", False),
        (("Texte;Montant;Devise d'origine", "a;1.50;EUR", "b;2.25;USD"), "Montant", True),
        (("currency;gross;fee;net", *PAYMENTS), "gross", True),
        (("currency;gross;fee;net", *PAYMENTS), "fee", True),
        (("Text;Betrag;Währung", "a;1.50;chf", "b;2.25;CHF"), "Betrag", False),
        (("Text;Soll;Haben;Währung", "a;1.50;;CHF", "b;2.25;;EUR", "c;;4.10;CHF"), "Soll", True),
    ],
)
def test_an_amount_is_in_the_currency_of_its_own_column(root, reader, lines, column, doubtful):
    reply = reader.aggregate_rows(save_text(root, "t.csv", *lines), measures=[f"sum({column})"])
    assert reply.doubtful == doubtful


def test_groups_in_one_currency_each_are_doubted_only_once_they_are_added(root, reader):
    lines = ("Supplier;Kind;Amount;Currency", "A;x;1.50;CHF", "A;y;2.25;Fr.", "B;x;4.10;EUR")
    file = save_text(root, "t.csv", *lines)
    measures = ["sum(Amount) as paid", "count() as bills"]
    assert reader.aggregate_rows(file, group_by=["Kind"], measures=measures).doubtful
    each = reader.aggregate_rows(file, group_by=["Supplier"], measures=measures)
    assert not each.doubtful and "Currency differs between the groups" in each.text
    assert reader.aggregate_rows(each.result, measures=["sum(paid)"]).doubtful
    assert not reader.aggregate_rows(each.result, measures=["sum(bills)"]).doubtful


@pytest.fixture
def bills(root):
    lines = ("Supplier;Amount;Currency", "A;1.50;CHF", "A;2.25;CHF", "B;4.10;EUR")
    return save_text(root, "bills.csv", *lines)


@pytest.mark.parametrize(
    ("sql", "doubtful", "later"),
    [
        ("SELECT sum(Amount) AS paid FROM t", True, True),
        ("SELECT sum(Amount) AS paid FROM t WHERE Amount > 2", True, True),
        ("SELECT sum(Amount) AS paid FROM t GROUP BY ROLLUP (Supplier)", True, True),
        ("SELECT sum(Amount) OVER () AS paid FROM t", True, True),
        ("SELECT sum(Amount) AS paid FROM t WHERE Supplier = 'A'", False, False),
        ("SELECT Supplier, sum(Amount) AS paid FROM t GROUP BY ALL", False, True),
        ("SELECT _row, sum(Amount) AS paid FROM t WHERE Amount < 3 GROUP BY 1", False, False),
    ],
)
def test_sql_doubts_only_the_sums_that_meet_several_currencies(reader, bills, sql, doubtful, later):
    reply = reader.query_rows(sql, [{"name": "t", "file": bills}])
    assert reply.doubtful == doubtful
    assert reader.aggregate_rows(reply.result, measures=["sum(paid)"]).doubtful == later


def test_a_result_without_its_currencies_still_knows_of_them(reader, bills):
    for limit, doubtful in ((3, True), (2, False)):
        chosen = reader.filter_rows(bills, columns=["Amount"], sort=["Amount"], limit=limit)
        assert not chosen.doubtful
        assert reader.aggregate_rows(chosen.result, measures=["sum(Amount)"]).doubtful == doubtful
