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
